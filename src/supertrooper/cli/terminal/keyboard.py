"""Lines of input, awaited without holding up the connection."""

import sys
import threading
from contextlib import suppress
from typing import Final

import trio

from supertrooper.harmless import harmless

_LONGEST: Final = 4096


class Keyboard:
    """Standard input. A line that is read for a cancelled call goes to the next one."""

    def __init__(self) -> None:
        self.is_live = sys.stdin is not None and sys.stdin.isatty()
        self._arrived: trio.Event | None = None
        self._line = ""

    async def read(self) -> str:
        """The next line, stripped. Raises EOFError when there will be no more."""
        if self._arrived is None:
            self._arrived = trio.Event()
            arguments = (trio.lowlevel.current_trio_token(), self._arrived)
            threading.Thread(target=self._wait, args=arguments, name="keyboard", daemon=True).start()
        await self._arrived.wait()
        self._arrived = None
        if not self._line:
            raise EOFError
        return harmless(self._line.strip())

    def _wait(self, token: trio.lowlevel.TrioToken, arrived: trio.Event) -> None:
        try:
            self._line = _read_line()
        except OSError, ValueError:
            self._line = ""
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(arrived.set)


def _read_line() -> str:
    if sys.stdin is None:
        return ""
    # Beneath the buffer: Python aborts on exit if a waiting thread holds the buffer's lock.
    raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    return bytes(raw.readline(_LONGEST) or b"").decode(sys.stdin.encoding or "utf-8", "replace")
