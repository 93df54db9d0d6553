"""Who is at a table: the holder of each seat, and each connection's stay."""

from collections.abc import Iterable
from itertools import count

from attrs import define

from supertrooper.actors.table.viewer import Viewer
from supertrooper.cards import Deck
from supertrooper.net.server.peer import Peer


@define(eq=False)
class Presence:
    """One connection's stay at a table, in a seat or watching."""

    peer: Peer
    viewer: Viewer


@define(kw_only=True, eq=False)
class SeatHolder:
    """Whoever holds a seat, which outlives the connections that use it.

    Attributes:
        name: What the table calls them.
        deck: What they play with. None only until they bring one, on a server that has none to lend.
        brings_deck: Whether the host of a reserved table has left the deck to them.
        token: The digest of their token; empty for a bot.
        bot: The hosted bot, as the host named it.
        presence: Their connection, if they have one.
        has_come: Whether they ever had one.
        away_since: Since when they have had none.
        rematch: Whether they have asked for another game.
        left: Whether they have given up the seat, or were kicked from it.
    """

    name: str
    deck: Deck | None
    brings_deck: bool = False
    token: str = ""
    bot: str | None = None
    presence: Presence | None = None
    has_come: bool = False
    away_since: float = 0
    rematch: bool = False
    left: bool = False

    @property
    def present(self) -> bool:
        """Whether they could answer now."""
        return self.presence is not None or self.bot is not None


def unique_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if another player has it."""
    taken = set(taken)
    return name if name not in taken else next(each for n in count(2) if (each := f"{name} ({n})") not in taken)
