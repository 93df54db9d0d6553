"""A bot of your own, playing one that a server hosts: python clients/python/custom_bot.py [HOST PORT]

The same function runs unchanged in `supertrooper arena` and `supertrooper join --bot`, as custom_bot.py:brawler.
"""

import sys

import trio

import supertrooper as st

LIKING = {"direct": 4, "attack": 3, "play": 2, "mine": 1}


def brawler(view: st.View, decision: st.Decision) -> st.Option:
    """Fields its dearest cards while it has actions to spare, and attacks with the last."""

    def appeal(option: st.Option) -> tuple[int, int]:
        too_soon = option.kind == "attack" and view.actions > 0
        return 0 if too_soon else LIKING.get(option.kind, 0), option.credits

    return max(decision.options, key=appeal)  # of equals, the first: that is passing, or ending the turn


async def main(host: str = "127.0.0.1", port: str = "7254") -> None:
    async with st.connect(host, int(port), name="Brawler") as client:
        result = await client.play(brawler, st.load_deck("megastar"), vs="random")
    print(result)


if __name__ == "__main__":
    trio.run(main, *sys.argv[1:])
