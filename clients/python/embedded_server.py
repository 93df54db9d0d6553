"""A server inside your own program, with two bots and a spectator: python clients/python/embedded_server.py"""

import trio

import supertrooper as st


async def compete(port: int, name: str, deck: str, task_status=trio.TASK_STATUS_IGNORED) -> None:
    async with st.connect(port=port, name=name) as client:
        seat = await client.join(deck, table="final")
        task_status.started()
        await seat.play("greedy")


async def main() -> None:
    # With data="some/folder", the games would outlive this program.
    async with st.open_server(port=0, rules=st.Rules(goal=8)) as server, trio.open_nursery() as players:
        await players.start(compete, server.port, "Ada", "krite")
        async with st.connect(port=server.port, name="Reporter") as client:
            stand = await client.watch("final")
            players.start_soon(compete, server.port, "Bo", "forest")
            async for now in stand:
                for event in now.events:
                    if event.kind in ("reputation", "end"):
                        print(event.describe(now.view.cards, names=now.names))
                if now.view and now.view.result:
                    break


if __name__ == "__main__":
    trio.run(main)
