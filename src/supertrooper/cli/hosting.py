"""A server in a terminal: what it tells its host, its log, and how it stops."""

import io
import logging
import signal
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final

import trio

from supertrooper.actors.tasks import open_helpers
from supertrooper.cli.garbage import collect_gently
from supertrooper.cli.host_line import open_host_line
from supertrooper.cli.output import console, say
from supertrooper.harmless import harmless
from supertrooper.net import Server, open_server
from supertrooper.net.discovery import INSTALL, DiscoveryError, advertise, lan_addresses
from supertrooper.net.server.logs import logging_off_the_loop

_log: Final = logging.getLogger("supertrooper.server")

_STOP_SIGNALS: Final = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
_OPEN_FILES: Final = 10_240  # the most that macOS grants


async def host(
    settings: Mapping[str, Any],
    *,
    data: Path,
    lan: bool,
    name: str | None,
    web_port: int | None,
    beside: Callable[[Server], Awaitable[object]] | None = None,
) -> None:
    """Serves until Ctrl-C or a polite kill. `settings` are for `open_server`, and `beside` runs while it serves."""
    _allow_more_sockets()
    with _logging() as log, trio.open_signal_receiver(*_STOP_SIGNALS) as signals:
        async with AsyncExitStack() as stack:
            interface = "0.0.0.0" if lan else "127.0.0.1"
            server = await stack.enter_async_context(open_server(interface, data=data, **settings))
            if web_port is not None:
                from supertrooper.net.web.gateway import open_web

                web_port = await stack.enter_async_context(open_web(server, port=web_port))
            addresses = (lan_addresses() if lan else []) or ["127.0.0.1"]
            await stack.enter_async_context(open_host_line(server, data, _join(addresses[0], server, settings)))
            with suppress(BrokenPipeError):  # a script may read the first line and no more
                say(f"listening on {interface}:{server.port}")
                _give_directions(server, addresses, web_port, settings, lan)
                say(f"Games are kept in {data}. Ctrl-C stops the server.")
            log.begun.set()
            async with open_helpers() as helpers:
                helpers.start_soon(collect_gently, lambda: len(server.tables()))
                if lan:
                    helpers.start_soon(_announce, server.port, name or socket.gethostname(), web_port)
                if beside is not None:
                    helpers.start_soon(beside, server)
                await anext(signals)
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


def _join(address: str, server: Server, settings: Mapping[str, Any]) -> str:
    needs = {"tls": " --tls", "password": " --server-password PASSWORD"}
    flags = "".join(flag for setting, flag in needs.items() if settings.get(setting) is not None)
    return f"supertrooper join {address}:{server.port}{flags}"


def _give_directions(
    server: Server, addresses: list[str], web_port: int | None, settings: Mapping[str, Any], lan: bool
) -> None:
    entering = "" if settings.get("organizer") is None else " --tournament"
    for address in addresses:
        say(f"  In a terminal:  {_join(address, server, settings)}{entering}")
    if web_port is not None:
        from supertrooper.net.web.gateway import page_url

        pages = [page_url(address, web_port, tls=server.tls is not None) for address in addresses]
        for page in pages:
            say(f"  In a browser:   {page}")
        if addresses != ["127.0.0.1"]:
            _show_qr_code(pages[0])
    if not lan:
        say("Only this machine can connect; --lan lets others in.")
        return
    if addresses == ["127.0.0.1"]:
        say("No network address was found for this machine.")
    who = "Anyone on the network" if settings.get("password") is None else "Anyone with the password"
    say(f"{who} can connect, and traffic is {'not ' if server.tls is None else ''}encrypted.")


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
    """Writes to standard error. The server calls it from a thread, where it may wait for as long as it must.

    Attributes:
        begun: Until this is set, lines wait: the first thing that a server prints is where it listens.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s  %(message)s", "%Y-%m-%d %H:%M:%S"))
        self.begun = threading.Event()

    def handle(self, record: logging.LogRecord) -> bool:
        # It takes no lock, ours or that of sys.stderr: if its thread were stuck holding one, Python couldn't exit.
        self.begun.wait()
        usual = sys.stderr
        with (
            suppress(OSError),
            open(usual.fileno(), "w", encoding=usual.encoding, errors=usual.errors, closefd=False) as stream,
        ):
            print(harmless(self.format(record)), file=stream)
        return True


@contextmanager
def _logging() -> Iterator[_Log]:
    loggers, log = [logging.getLogger("supertrooper"), logging.getLogger("trio")], _Log()
    loggers[0].setLevel(logging.INFO)
    for logger in loggers:
        logger.addHandler(log)
    try:
        with logging_off_the_loop():
            try:
                yield log
            finally:
                log.begun.set()
    finally:
        for logger in loggers:
            logger.removeHandler(log)
