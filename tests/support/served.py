"""`supertrooper serve` as a real process."""

import subprocess
import sys
from contextlib import asynccontextmanager

import trio

COMMAND = (sys.executable, "-m", "supertrooper")
PATIENCE = 150  # less than pytest's timeout, which would leave the process behind


class Served:
    """A server's process, and all that it has printed so far, its log included."""

    def __init__(self, process):
        self.process, self.output, self.port = process, "", None
        self._news, self._ended = trio.Event(), False

    async def read(self):
        printed = b""
        async for data in self.process.stdout:
            printed += data
            self.output = printed.decode(errors="replace").replace("\r\n", "\n")
            self._news.set()
            self._news = trio.Event()
        self._ended = True
        self._news.set()

    async def says(self, words):
        """Waits until it has printed these words."""
        while words not in self.output:
            assert not self._ended, f"the server ended without saying {words!r}:\n{self.output}"
            await self._news.wait()

    async def kill(self):
        self.process.kill()
        await self.process.wait()


@asynccontextmanager
async def served(data, *flags, within=()):
    """A server on a free port, which is killed when the block ends. `within` is a command to run it under."""
    command = [*within, *COMMAND, "serve", "--port", "0", "--data", str(data), *map(str, flags)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    server = Served(await trio.lowlevel.open_process(command, **pipes))
    try:
        async with server.process.stdout, trio.open_nursery() as nursery:
            nursery.start_soon(server.read)
            with trio.fail_after(PATIENCE):
                await server.says("Ctrl-C stops the server.\n")
                server.port = int(server.output.partition("\n")[0].rpartition(":")[2])
                yield server
            nursery.cancel_scope.cancel()
    finally:
        with trio.CancelScope(shield=True):
            await server.kill()
        print(server.output)  # for a test that fails
