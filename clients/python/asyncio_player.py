"""An asyncio program that plays at a server: python clients/python/asyncio_player.py [HOST PORT]"""

import asyncio
import random
import sys

import supertrooper as st
from supertrooper import aio


async def think(view: st.View, decision: st.Decision) -> st.Option:
    """Await whatever you like here: a chat message, a web request, a model."""
    await asyncio.sleep(0)
    return random.choice(decision.options)


async def main(host: str = "127.0.0.1", port: str = "7254") -> None:
    async with aio.connect(host, int(port), name="Ada") as client:
        print(await client.play(think, "wailing", vs="greedy"))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
