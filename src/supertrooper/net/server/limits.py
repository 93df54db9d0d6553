"""How much a server lets its clients ask of it."""

import sys
from typing import Final

from attrs import evolve, fields, frozen

from supertrooper.errors import InputError

OWN_ADDRESSES: Final = ("127.0.0.1", "::1", "[::1]", "")
"""The server's own machine, which has no share: it may be a proxy for everybody."""
BEING_REFUSED: Final = 16
"""How many sockets past the limit may be open at once, in order to be told so."""

_FILES_FOR_THE_REST: Final = 64  # the journal, the page's files, the log, and the program around the server
_FILES_FOR_A_BOT: Final = 4


@frozen(kw_only=True)
class Limits:
    """A server's limits. The defaults are well above what people and fast bots need.

    Attributes:
        frame: The most bytes in a client's frame.
        handshake: The seconds that a new connection has to say hello.
        heartbeat: The seconds of a client's silence before it is pinged. After three times as many it is dropped.
        rate: The messages that a client may send a second. Answers to its decisions are free, and requests that
            are long or hard to serve count as several.
        burst: How many it may send at once.
        connections: The most connections.
        connections_per_host: The most from one address, other than the server's own.
        tables: The most tables.
        tables_per_host: The most that were opened from one address, other than the server's own.
        watchers: The most spectators at a table.
        bots: The most hosted bots at once. Each is a process.
        bots_per_host: The most at the tables of one address, other than the server's own.
        bot_time: The seconds that a hosted bot may take over one decision before it forfeits.
        name: The most characters in the name of a player or a table.
        backlog: The most bytes that may wait for a client to read them. Pools, logs and replays don't count.
    """

    frame: int = 256 * 1024
    handshake: float = 10
    heartbeat: float = 10
    rate: float = 200
    burst: int = 1000
    connections: int = 4096
    connections_per_host: int = 256
    tables: int = 2048
    tables_per_host: int = 256
    watchers: int = 64
    bots: int = 32
    bots_per_host: int = 12
    bot_time: float = 60
    name: int = 40
    backlog: int = 1024 * 1024

    def __attrs_post_init__(self) -> None:
        for each in fields(Limits):
            value = getattr(self, each.name)
            if isinstance(value, bool) or not isinstance(value, int | float) or not value > 0:
                raise InputError(f"the limit {each.name} must be a number above 0, not {value!r}")


def fit_to_open_files(limits: Limits) -> Limits:
    """The limits, with no more connections than the process can open beside its other files."""
    if sys.platform == "win32":
        return limits
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return limits
    others = min(files // 2, _FILES_FOR_THE_REST + BEING_REFUSED + _FILES_FOR_A_BOT * limits.bots)
    return evolve(limits, connections=min(limits.connections, files - others))


class Allowance:
    """A client's share of messages: a bucket that refills at a steady rate."""

    __slots__ = ("_at", "_left", "_limits")

    def __init__(self, limits: Limits, now: float) -> None:
        self._limits = limits
        self._left: float = limits.burst
        self._at = now

    def spend(self, cost: float, now: float) -> bool:
        """Whether there was anything left to spend. A costly request may leave a debt."""
        left = min(self._limits.burst, self._left + (now - self._at) * self._limits.rate)
        self._left, self._at = left - cost, now
        return left >= 1

    @property
    def seconds_until_half_full(self) -> float:
        """From the last spending."""
        return max(0.0, self._limits.burst / 2 - self._left) / self._limits.rate
