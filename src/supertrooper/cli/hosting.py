"""A server in a terminal: what it tells its host, its log, and how it stops."""

import io
import logging
import queue
import signal
import socket
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final

import trio

from supertrooper.actors.tasks import open_helpers
from supertrooper.cli.garbage import collect_gently
from supertrooper.cli.output import console, say
from supertrooper.harmless import harmless
from supertrooper.net import open_server
from supertrooper.net.discovery import INSTALL, DiscoveryError, advertise, lan_addresses

_log: Final = logging.getLogger("supertrooper.server")

_STOP_SIGNALS: Final = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
_LOG_BACKLOG: Final = 10_000
_OPEN_FILES: Final = 10_240  # the most that macOS grants


async def host(settings: Mapping[str, Any], *, data: Path, lan: bool, name: str | None, web_port: int | None) -> None:
    """Serves until Ctrl-C or a polite kill. `settings` are for `open_server`."""
    _allow_more_sockets()
    with _logging() as log, trio.open_signal_receiver(*_STOP_SIGNALS) as signals:
        async with AsyncExitStack() as stack:
            (await stack.enter_async_context(open_helpers())).start_soon(collect_gently)
            interface = "0.0.0.0" if lan else "127.0.0.1"
            server = await stack.enter_async_context(open_server(interface, data=data, **settings))
            if web_port is not None:
                from supertrooper.net.web.gateway import open_web

                web_port = await stack.enter_async_context(open_web(server, port=web_port))
            with suppress(BrokenPipeError):  # a script may read the first line and no more
                say(f"listening on {interface}:{server.port}")
                _give_directions(server.port, web_port, lan)
                say(f"Games are kept in {data}. Ctrl-C stops the server.")
            log.start()
            async with trio.open_nursery() as nursery:
                if lan:
                    nursery.start_soon(_announce, server.port, name or socket.gethostname(), web_port)
                await anext(signals)
                nursery.cancel_scope.cancel()
            playing = sum(table.state == "playing" for table in server.tables())
        _log.info("stopped%s", f"; games that will go on at the next start: {playing}" if playing else "")


def _allow_more_sockets() -> None:
    """Many systems let a program open only 256 or 1,024 files, until it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _give_directions(port: int, web_port: int | None, lan: bool) -> None:
    addresses = (lan_addresses() if lan else []) or ["127.0.0.1"]
    for address in addresses:
        say(f"  In a terminal:  supertrooper join {address}:{port}")
    if web_port is not None:
        from supertrooper.net.web.gateway import page_url

        for address in addresses:
            say(f"  In a browser:   {page_url(address, web_port)}")
        if addresses != ["127.0.0.1"]:
            _show_qr_code(page_url(addresses[0], web_port))
    if not lan:
        say("Only this machine can connect; --lan lets others in.")
    elif addresses == ["127.0.0.1"]:
        say("No network address was found for this machine. Anyone who can reach it may connect, unencrypted.")
    else:
        say("Anyone on the network can connect, and traffic is not encrypted.")


def _show_qr_code(url: str) -> None:
    if find_spec("segno") is None:
        say(f"For a QR code of the page, {INSTALL}")
        return
    import segno

    blocks = io.StringIO()
    segno.make_qr(url).terminal(blocks, compact=True, border=2)
    try:
        blocks.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return  # with look-alikes for the blocks, no phone could read it
    for line in blocks.getvalue().splitlines():  # the colours are fixed, so that it scans on a light theme too
        console().print(line, style="bright_white on black", crop=False, soft_wrap=True)


async def _announce(port: int, name: str, web_port: int | None) -> None:
    try:
        async with advertise(port, name=name, web_port=web_port):
            _log.info('announced on the LAN as "%s": `supertrooper join` needs no address', name)
            await trio.sleep_forever()
    except DiscoveryError as error:
        _log.warning("players must type the address, since %s", error)


class _Log(logging.Handler):
    """Writes to standard error from a thread, so that a paused terminal or an unread pipe holds up no game."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s  %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write, name="log", daemon=True)

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() < _LOG_BACKLOG:
            self._lines.put(harmless(self.format(record)))

    def start(self) -> None:
        """Until this is called, lines wait: the first thing that a server prints is where it listens."""
        if self._thread.ident is None:
            self._thread.start()

    def stop(self) -> None:
        self._lines.put(None)
        self.start()
        self._thread.join(timeout=2)

    def _write(self) -> None:
        # A stream of its own: if this thread were stuck holding the lock of sys.stderr, Python couldn't exit.
        usual = sys.stderr
        with (
            suppress(OSError),
            open(usual.fileno(), "w", encoding=usual.encoding, errors=usual.errors, closefd=False) as stream,
        ):
            for line in iter(self._lines.get, None):
                print(line, file=stream, flush=True)


@contextmanager
def _logging() -> Iterator[_Log]:
    logger, log = logging.getLogger("supertrooper"), _Log()
    logger.setLevel(logging.INFO)
    logger.addHandler(log)
    try:
        yield log
    finally:
        logger.removeHandler(log)
        log.stop()
