"""How players find a server on the LAN: the addresses that reach it, and its announcement by mDNS."""

import ipaddress
import queue
import socket
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Final

import trio
from attrs import frozen

from supertrooper.errors import SupertrooperError

if TYPE_CHECKING:
    from zeroconf import Zeroconf

SERVICE: Final = "_supertrooper._tcp.local."
INSTALL: Final = 'in a clone of supertrooper, run: pip install ".[lan]"'

_ELSEWHERE: Final = "198.51.100.1"  # reserved for examples, so that only the default route leads to it
_MDNS_GROUP: Final = "224.0.0.251"
_STRAGGLERS: Final = 0.5  # seconds to wait for more servers once one has answered

# Bridges to this machine's own containers and virtual machines, which lead to no other player.
_PRIVATE_ADAPTERS: Final = ("docker", "br-", "virbr", "lxcbr", "lxdbr", "podman", "cni", "vmnet", "vboxnet")
_PRIVATE_WORDS: Final = ("vmware", "virtualbox", "hyper-v")


class DiscoveryError(SupertrooperError):
    """A server could not be announced, or looked for."""


@frozen(kw_only=True)
class Found:
    """A server that answered.

    Attributes:
        name: What its host calls it. This is a stranger's text.
        host: The address most likely to reach it from here.
        port: Its TCP port.
    """

    name: str
    host: str
    port: int


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses that others can use, best first."""
    # The multicast route comes second, since on Windows it is often a virtual machine's or a VPN's.
    usual = _source_address(_ELSEWHERE) or _source_address(_MDNS_GROUP)
    found = [str(each.ip) for each in _interfaces()] or ([usual] if usual else [])
    usable = [each for each in dict.fromkeys(found) if not ipaddress.ip_address(each).is_loopback]
    return sorted(usable, key=lambda each: (ipaddress.ip_address(each).is_link_local, each != usual))


def _interfaces() -> list[ipaddress.IPv4Interface]:
    """The adapters that are up and lead off this machine. Without the extra, none are known."""
    if find_spec("ifaddr") is None:
        return []
    import ifaddr

    interfaces = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        if name.startswith(_PRIVATE_ADAPTERS) or any(word in name for word in _PRIVATE_WORDS):
            continue
        for address in adapter.ips:
            if isinstance(address.ip, str):
                interface = ipaddress.IPv4Interface(f"{address.ip}/{address.network_prefix}")
                if not interface.is_loopback and _is_up(interface):
                    interfaces.append(interface)
    return interfaces


def _is_up(interface: ipaddress.IPv4Interface) -> bool:
    """An adapter that is down keeps its address, but the way to its neighbours no longer starts on its network."""
    neighbour = next((each for each in interface.network.hosts() if each != interface.ip), interface.ip)
    source = _source_address(str(neighbour))
    return source is not None and ipaddress.ip_address(source) in interface.network


def _source_address(destination: str) -> str | None:
    """The address that this machine would send from. Connecting a UDP socket looks up the route and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((destination, 9))
        except OSError:
            return None
        address: str = probe.getsockname()[0]
    return None if address == "0.0.0.0" else address


def _open_zeroconf() -> Zeroconf:
    if find_spec("zeroconf") is None:
        raise DiscoveryError(f"finding servers on the LAN needs zeroconf: {INSTALL}")
    from zeroconf import IPVersion, Zeroconf

    try:
        return Zeroconf(ip_version=IPVersion.V4Only)
    except (OSError, RuntimeError) as error:
        raise DiscoveryError(f"mDNS doesn't work on this machine's network: {error}") from None


@asynccontextmanager
async def advertise(port: int, *, name: str, web_port: int | None = None) -> AsyncIterator[None]:
    """Announce a server for as long as the block lasts. Entering takes about two seconds."""
    zeroconf = _open_zeroconf()
    try:
        await trio.to_thread.run_sync(_register, zeroconf, port, name, web_port)
        yield
    finally:
        with trio.CancelScope(shield=True):  # closing says goodbye, so that no one finds a server that has gone
            await trio.to_thread.run_sync(zeroconf.close)


def _register(zeroconf: Zeroconf, port: int, name: str, web_port: int | None) -> None:
    from zeroconf import Error, ServiceInfo

    addresses = lan_addresses()
    if not addresses:
        raise DiscoveryError("this machine is on no network, so there is no address to announce")
    # A label holds 63 bytes and no dot; zeroconf adds a number if the name is taken.
    label = "".join(each if each.isprintable() and each != "." else " " for each in name)
    label = label.encode()[:56].decode(errors="ignore").strip() or "Super Trooper"
    service = ServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port=port,
        parsed_addresses=addresses,
        server=f"supertrooper-{addresses[0].replace('.', '-')}-{port}.local.",
        properties={} if web_port is None else {"web": str(web_port)},
    )
    try:
        zeroconf.register_service(service, allow_name_change=True)
    except (Error, OSError) as error:
        raise DiscoveryError(f"the server could not be announced: {error!r}") from None


def find_servers(timeout: float = 3.0) -> list[Found]:
    """The servers that answer within `timeout` seconds, in order of name. It returns soon after the first answer."""
    zeroconf = _open_zeroconf()
    from zeroconf import Error, ServiceBrowser

    names: queue.SimpleQueue[str] = queue.SimpleQueue()

    def heard(name: str, **_: Any) -> None:
        names.put(name)

    found: dict[str, Found] = {}
    deadline = time.monotonic() + timeout
    with zeroconf, suppress(queue.Empty):
        ServiceBrowser(zeroconf, SERVICE, handlers=[heard])
        while (left := deadline - time.monotonic()) > 0:
            name = names.get(timeout=left)
            try:
                service = zeroconf.get_service_info(SERVICE, name, timeout=1500)
            except Error:  # someone else's malformed announcement
                continue
            if service and service.port and (addresses := service.parsed_addresses()):
                found[name] = Found(name=name.removesuffix(f".{SERVICE}"), host=_nearest(addresses), port=service.port)
                deadline = min(deadline, time.monotonic() + _STRAGGLERS)
    return sorted(found.values(), key=lambda each: each.name)


def _nearest(addresses: Sequence[str]) -> str:
    """A server on several networks announces them all: prefer one that this machine is on too."""
    ours = [each.network for each in _interfaces()]
    return max(addresses, key=lambda each: any(ipaddress.ip_address(each) in network for network in ours))
