"""Who is at a table: the holder of each seat, and each connection's stay. None of it knows of a game."""

from collections.abc import Callable, Iterator
from itertools import count

from attrs import define

from supertrooper.actors.table.viewer import Viewer
from supertrooper.cards import Deck
from supertrooper.net.server.peer import Peer
from supertrooper.protocol.parts import PlayerInfo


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

    def info(self, grace: float | None) -> PlayerInfo:
        """What anybody may know of them."""
        is_bot = self.bot is not None
        return PlayerInfo(
            name=self.name, present=self.present, bot=is_bot, rematch=self.rematch, left=self.left, grace=grace
        )


class Seats:
    """A table's holders, by seat, and the connections that are at it.

    Attributes:
        presences: Those of players and of spectators.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self.presences: list[Presence] = []
        self._holders: list[SeatHolder] = []
        self._now = now

    def __iter__(self) -> Iterator[SeatHolder]:
        return iter(self._holders)

    def __len__(self) -> int:
        return len(self._holders)

    def __getitem__(self, seat: int) -> SeatHolder:
        return self._holders[seat]

    @property
    def names(self) -> tuple[str, ...]:
        """The holders' names."""
        return tuple(holder.name for holder in self)

    @property
    def bots(self) -> int:
        """How many seats hosted bots have."""
        return sum(holder.bot is not None for holder in self)

    @property
    def decks(self) -> tuple[Deck, ...]:
        """A deck for each seat; none if nobody has one. Whoever was kicked before bringing one borrows another's."""
        spare = next((holder.deck for holder in self if holder.deck is not None), None)
        return () if spare is None else tuple(spare if holder.deck is None else holder.deck for holder in self)

    def append(self, holder: SeatHolder) -> None:
        """Gives a holder the next seat, as they are. They count as away from now on."""
        holder.away_since = self._now()
        self._holders.append(holder)

    def fill(self, holder: SeatHolder) -> None:
        """Gives a newcomer the first free seat, and a number after their name if another has it."""
        taken = {other.name for other in self if not other.left}
        if holder.name in taken:
            holder.name = next(name for number in count(2) if (name := f"{holder.name} ({number})") not in taken)
        self.append(holder)
        if (free := next((seat for seat, other in enumerate(self) if other.left), None)) is not None:
            self._holders[free] = self._holders.pop()

    def enter(self, presence: Presence) -> None:
        """A connection comes, to watch or to a seat that has none."""
        self.presences.append(presence)
        if (seat := presence.viewer.seat) is not None:
            self[seat].presence, self[seat].has_come = presence, True

    def leave(self, presence: Presence) -> None:
        """A connection goes."""
        self.presences.remove(presence)
        if (seat := presence.viewer.seat) is not None:
            self[seat].presence, self[seat].away_since = None, self._now()

    def gone(self, grace: float) -> list[int]:
        """The seats of the people who have left, or been away for so long, in the order in which they went."""
        since = self._now() - grace
        absent = sorted((holder.away_since, seat) for seat, holder in enumerate(self) if not holder.present)
        return [seat for away_since, seat in absent if away_since <= since or self[seat].left]

    def grace_left(self, seat: int, grace: float) -> float:
        """The seconds until an absent player is gone."""
        return round(max(0.0, self[seat].away_since + grace - self._now()), 1)

    def renew_grace(self) -> None:
        """Whoever is away counts as having gone just now."""
        for holder in self:
            holder.away_since = self._now()
