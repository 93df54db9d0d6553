"""Which server `join` goes to: the one that was typed, or else one that can be found, and how to get in."""

import ipaddress
import re
import ssl
from pathlib import Path
from typing import Self

import trio
from attrs import frozen

from supertrooper.cli.terminal.dialogue import Dialogue
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.net.discovery import DiscoveryError, find_servers
from supertrooper.protocol.messages import DEFAULT_PORT

_ADDRESS = re.compile(r"(?:\[(?P<v6>[^\]]+)\]|(?P<host>[^\s:/\[\]]*))(?::(?P<port>[0-9]{1,5}))?")


@frozen
class Destination:
    """A server's address, if one was given, its password, and what to check its certificate with."""

    address: tuple[str, int] | None
    password: str | None = None
    tls: ssl.SSLContext | None = None

    @classmethod
    def from_flags(cls, address: str | None, password: str | None, *, tls: bool, trust: Path | None) -> Self:
        """What `join` was told. A certificate to `trust` implies `tls`."""
        try:
            context = ssl.create_default_context(cafile=trust) if tls or trust else None
        except ssl.SSLError:
            raise InputError(
                f"{trust}: this is not a certificate in PEM form, such as the host gave to --tls"
            ) from None
        except OSError as error:
            raise InputError(f"{trust}: {error.strerror}") from None
        return cls(None if address is None else parse_address(address), password, context)


def parse_address(text: str) -> tuple[str, int]:
    """The host and port of HOST:PORT, HOST, :PORT, PORT or [IPv6]:PORT."""
    text = text.strip()
    if _is_ipv6(text):
        return text, DEFAULT_PORT
    match = _ADDRESS.fullmatch(f":{text}" if text.isdecimal() else text)
    if not text or match is None or not 0 < int(match["port"] or DEFAULT_PORT) <= 65535:
        hint = "; a page's address is for the browser" if text.startswith("http") else ""
        raise InputError(f'"{text}" is not an address such as 192.168.1.20:{DEFAULT_PORT}{hint}')
    host = match["v6"] or match["host"]
    return "127.0.0.1" if host in ("", "0.0.0.0") else host, int(match["port"] or DEFAULT_PORT)


def _is_ipv6(text: str) -> bool:
    try:
        return ipaddress.ip_address(text).version == 6
    except ValueError:
        return False


async def find_on_lan(dialogue: Dialogue | None) -> tuple[str, int]:
    """The server that announces itself. Of several, the person picks one; without a `dialogue`, that is an error."""
    advice = "Give its address, or start one with: supertrooper serve"
    try:
        found = await trio.to_thread.run_sync(find_servers, abandon_on_cancel=True)
    except DiscoveryError as error:
        raise SupertrooperError(f"No server is on this machine, and {error}. {advice}") from None
    if not found:
        raise SupertrooperError(f"No server was found on this machine or on the LAN. {advice}")
    labels = [f"{each.name} ({each.host}:{each.port})" for each in found]
    if len(found) > 1 and dialogue is None:
        raise InputError(f"Several servers answered, so give the address of one: {', '.join(labels)}")
    index = await dialogue.choose("Which server?", "Který server?", labels) if dialogue and len(found) > 1 else 0
    return found[index].host, found[index].port
