"""What the gateway answers over HTTP: the page's files and the cards' pictures, to requests meant for this machine."""

import ipaddress
import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Final
from urllib.parse import unquote

import trio
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from supertrooper.cards import CardPool

SOCKET_PATH: Final = "/ws"

_TYPES: Final = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "gif": "image/gif",
    "webp": "image/webp",
}
_HOST: Final = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[0-9a-z._-]+))(?::[0-9]{1,5})?")

# Pictures are painted by the page into data: URLs. Safari doesn't count a WebSocket as 'self', so it is named.
_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src {socket}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
# A set's SVG is somebody else's document, and may be opened by itself.
_INERT: Final = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"


class Site:
    """Answers every request but the one that opens the WebSocket."""

    def __init__(self, host: str, cards: CardPool, *, tls: bool) -> None:
        # Listed once, so that no path in a request ever reaches the file system.
        self._files = dict(_read(files("supertrooper.webpage"), "/"))
        self._files["/"] = self._files["/index.html"]
        self._pictures = {f"/pictures/{id}": trio.Path(path) for id in cards if (path := cards.art_file(id))}
        self._tls = tls
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", host.lower(), machine, short, f"{short}.local"}

    async def answer(self, _: object, request: Request) -> Response | None:
        """The response to a request, or None to go on with the WebSocket handshake."""
        host = ",".join(request.headers.get_all("Host")).lower()
        if not self._is_ours(host):
            return _refusal(HTTPStatus.MISDIRECTED_REQUEST, "Open this page by the address that the server printed.")
        # A browser always says which page opens a socket. Other programs say nothing, and could use TCP anyway.
        page, sockets = ("https", "wss") if self._tls else ("http", "ws")
        if [origin.lower() for origin in request.headers.get_all("Origin")] not in ([], [f"{page}://{host}"]):
            return _refusal(HTTPStatus.FORBIDDEN, "Only the server's own page may connect to it.")
        path = request.path.partition("?")[0]
        if path == SOCKET_PATH:
            return None
        if picture := self._pictures.get(unquote(path)):
            with suppress(OSError):
                content_type = _TYPES.get(picture.suffix[1:].lower(), "application/octet-stream")
                return _response(HTTPStatus.OK, content_type, await picture.read_bytes(), _INERT)
        if path not in self._files:
            return _refusal(HTTPStatus.NOT_FOUND, "There is no such file.")
        # A policy can't name an IPv6 address.
        policy = _POLICY.format(socket="'self'" if host.startswith("[") else f"{sockets}://{host}")
        return _response(HTTPStatus.OK, *self._files[path], policy)

    def _is_ours(self, host: str) -> bool:
        """Any site can point its own name at this machine and so count as our origin. It can't do so with these."""
        if not (match := _HOST.fullmatch(host)):
            return False
        try:
            ipaddress.ip_address(match["address"] or match["name"])
        except ValueError:
            # With TLS the browser has checked the name against the host's certificate.
            return self._tls or match["name"] in self._names
        return True


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, tuple[str, bytes]]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif content_type := _TYPES.get(entry.name.rpartition(".")[2]):
            yield prefix + entry.name, (content_type, entry.read_bytes())


def _refusal(status: HTTPStatus, why: str) -> Response:
    return _response(status, "text/plain; charset=utf-8", f"{why}\n".encode(), _INERT)


def _response(status: HTTPStatus, content_type: str, body: bytes, policy: str) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Content-Security-Policy": policy,
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
