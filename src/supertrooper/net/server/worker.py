"""The process in which a hosted bot thinks. Its server sends it calls on standard input, and reads the answers."""

import os
import pickle
import queue
import sys
import threading
import traceback
from typing import Any, BinaryIO

import trio
from attrs import evolve

from supertrooper.actors.actor import as_actor, index_of
from supertrooper.protocol.framing import FrameReader, frame


def main() -> None:
    """Serves one game after another, until the server hangs up."""
    # Keep both pipes to ourselves: what a bot prints goes to standard error, and it has nothing to read.
    source, answers = os.dup(0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    letters: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, letters), daemon=True).start()
    trio.run(_serve, letters, answers)


def _listen(source: int, letters: "queue.SimpleQueue[bytes]") -> None:
    frames = FrameReader(limit=2**32)
    while data := os.read(source, 65_536):
        for payload in frames.feed(data):
            letters.put(payload)
    os._exit(0)  # The server is gone, perhaps killed, and the bot may be in an endless loop.


async def _serve(letters: "queue.SimpleQueue[bytes]", answers: BinaryIO) -> None:
    while True:
        answer: Any = None
        failure = None
        try:
            for name, *args in pickle.loads(letters.get()):  # This blocks, but the loop has nothing else to do.
                if name == "start":
                    spec, info = args
                    actor = as_actor(spec, seed=info.seed)
                    await actor.start(info)
                elif name == "decide":
                    view, decision = args
                    answer = index_of(await actor.decide(evolve(view, cards=info.cards), decision), decision)
                else:
                    await getattr(actor, name)(*args)
        except Exception:
            failure = traceback.format_exc()[-20_000:]
        answers.write(frame(pickle.dumps((failure, answer))))
        answers.flush()
