"""The line between `supertrooper host` and a running `serve`: a port on loopback, whose key lies in the data folder.

So whoever can read that folder is the host. A request and its answer are one frame each.
"""

import json
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, Final

import trio

from supertrooper.actors.tasks import open_helpers
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.net import Server
from supertrooper.net.transport import keys
from supertrooper.net.transport.link import SocketLink
from supertrooper.net.transport.tcp import listen, open_link
from supertrooper.protocol.codec import Document, pack, unpack
from supertrooper.protocol.data import to_data
from supertrooper.protocol.errors import ProtocolError

FILE: Final = "host.json"

_LOOPBACK: Final = "127.0.0.1"
_LONGEST_REQUEST: Final = 65_536
_PATIENCE: Final = 30.0  # seconds

_Commands = dict[str, Callable[..., Awaitable[Any]]]


@asynccontextmanager
async def open_host_line(server: Server, folder: Path, join: str) -> AsyncIterator[None]:
    """Takes the host's commands for as long as the block lasts. `join` is what a player types to reach the server."""
    commands: _Commands = {
        "tables": partial(_tables, server),
        "reserve": partial(_reserve, server, join),
        "end": partial(_end, server),
        "kick": server.kick,
        "say": server.announce,
    }
    [listener], key, path = await listen(_LOOPBACK, 0), keys.new_token(), folder / FILE
    async with listener, open_helpers() as helpers:
        _write_private(path, json.dumps({"port": listener.socket.getsockname()[1], "key": key}))
        try:
            await helpers.start(trio.serve_listeners, partial(_answer, commands, key), [listener])
            yield
        finally:
            with suppress(OSError):
                path.unlink()


async def ask_server(folder: Path, command: str, **arguments: object) -> Any:
    """Has the server that is running on a folder carry out a command, and gives its answer."""
    gone = SupertrooperError(f"no server is running on the folder {folder}; name its folder with --data")
    try:
        line = json.loads(await trio.Path(folder / FILE).read_bytes())
        port, request = int(line["port"]), pack({"type": command, "key": line["key"], "arguments": arguments})
    except FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError:
        raise gone from None
    with trio.move_on_after(_PATIENCE):
        try:  # A server that was killed leaves its file behind, and anything may have its port by now.
            link = await open_link(_LOOPBACK, port)
            try:
                await link.send([request])
                answer = unpack(await link.receive())
            finally:
                await link.aclose()
        except EOFError, ProtocolError:
            raise gone from None
        if answer["type"] == "done":
            return answer["answer"]
        if answer["type"] == "refused":
            raise (InputError if answer["input"] else SupertrooperError)(answer["why"])
        raise gone
    raise SupertrooperError(f"the server did not answer within {_PATIENCE:g} seconds")


def _write_private(path: Path, text: str) -> None:
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    path.write_text(text, encoding="ascii")


async def _answer(commands: _Commands, key: str, stream: trio.SocketStream) -> None:
    link = SocketLink.of(stream, _LONGEST_REQUEST)
    try:
        with suppress(EOFError, ProtocolError), trio.move_on_after(_PATIENCE):
            request = unpack(await link.receive())
            if secrets.compare_digest(str(request.get("key")).encode(), key.encode()):
                await link.send([pack(await _carry_out(commands, request))])
    finally:
        await link.aclose()


async def _carry_out(commands: _Commands, request: Document) -> Document:
    try:
        return {"type": "done", "answer": await commands[request["type"]](**request["arguments"])}
    except Exception as error:  # No command, even one from another version, may stop the server.
        why = str(error) if isinstance(error, SupertrooperError) else f"the server can't do that: {error!r}"
        return {"type": "refused", "why": why, "input": isinstance(error, InputError)}


async def _tables(server: Server) -> Any:
    return [to_data(table) for table in server.tables()]


async def _reserve(server: Server, join: str, table: str, players: list[str], first: str | None) -> Any:
    reserved = await server.open_table(table, players, first=_seat(first, players))
    seats = [
        {"name": player.name, "token": token, "command": f"{join} --token {token}", "link": link}
        for player, token, link in zip_longest(reserved.info.players, reserved.tokens, reserved.links)
    ]
    return {"table": reserved.name, "seats": seats}


async def _end(server: Server, table: str, winner: str | None) -> Any:
    found = server.table(table)
    names = [player.name for player in found.info.players]
    if found.result is not None:
        raise InputError(f'the game at table "{found.name}" is over already')
    return (await found.end(_seat(winner, names))).describe("en", names)


def _seat(player: str | None, names: list[str]) -> int | None:
    """The seat of a player who is given by name, or else by the seat's number."""
    if player is None:
        return None
    for spellings in (names, [name.casefold() for name in names], list(map(str, range(len(names))))):
        for wanted in (player, player.strip().casefold()):
            if wanted in spellings:
                return spellings.index(wanted)
    raise InputError(f'"{player}" is not at this table; its players are {", ".join(names)}')
