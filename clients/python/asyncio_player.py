"""An asyncio program that plays at a server: python clients/python/asyncio_player.py [HOST PORT]

A ThreadedSeat keeps the connection on a thread of its own. Only sitting down and waiting for news can block.
"""

import asyncio
import random
import sys

import supertrooper as st


async def think(view: st.View, decision: st.Decision) -> st.Option:
    """Await whatever you like here: a chat message, a web request, a model."""
    await asyncio.sleep(0)
    return random.choice(decision.options)


async def main(host: str = "127.0.0.1", port: str = "7254") -> None:
    with await asyncio.to_thread(st.ThreadedSeat.open, host, int(port), "wailing", name="Ada", vs="greedy") as seat:
        while True:
            now = await asyncio.to_thread(seat.poll, 0.5)  # a short wait, so that the task can be cancelled
            if now is None or now.view is None:
                continue
            if now.view.result:
                print(now.view.result)
                return
            if now.decision:
                seat.choose(await think(now.view, now.decision))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
