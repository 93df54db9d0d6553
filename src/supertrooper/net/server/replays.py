"""Finished games for clients: listing them, and sending one as far as it gives no secret away."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final

from attrs import evolve

from supertrooper.model import Event, View
from supertrooper.net.server.peer import Peer
from supertrooper.net.server.room import Room
from supertrooper.net.server.rooms import Rooms
from supertrooper.net.transport import keys
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import ReplayInfo
from supertrooper.protocol.updates import UpdateWriter

_PAGE: Final = 50

_Steps = Iterable[tuple[Sequence[Event], View]]


class ReplayShelf:
    """A game's hands stay secret while its table plays a rematch, and every game's during a tournament.

    Between two games at a table they are shown, but not the deck lists, since those decks may meet again.
    """

    def __init__(self, rooms: Rooms, in_tournament: Callable[[], bool]) -> None:
        self._rooms = rooms
        self._journal = rooms.services.journal
        self._in_tournament = in_tournament

    async def page(self, before: int | None) -> m.Replays:
        """The newest games with lower numbers."""
        found = await self._journal.replays(before, _PAGE + 1)
        return m.Replays(replays=tuple([await self._marked(each) for each in found[:_PAGE]]), older=len(found) > _PAGE)

    async def send(self, peer: Peer, request: m.GetReplay, own_token: str | None) -> None:
        """Sends a game. `own_token` is the digest of the token of the seat that the client sits in."""
        missing = ProtocolError("no_replay", f"the server has no finished game {request.game}")
        header = await self._journal.replay_header(request.game)
        if header is None:
            raise missing
        keys.check_password(request.password, header.password)
        seats = len(header.info.names)
        peer.check_can_show(seats)
        if request.seat is not None and not 0 <= request.seat < seats:
            raise ProtocolError("bad_value", f"this game's seats are 0 to {seats - 1}")
        own = header.tokens.index(own_token) if own_token and own_token in header.tokens else None
        closed = self._closed(header.tokens)
        if closed and (request.open or request.seat not in (None, own)):
            until = "the tournament" if self._in_tournament() else "its rematch"
            raise ProtocolError("replay_closed", f"until {until} is over, this game is shown only as to a spectator")
        stored = await self._journal.replay(request.game, request.seat, request.open)
        if stored is None:
            raise missing
        peer.check_can_show(seats, stored.cards)
        steps, room = stored.steps, self._room(header.tokens)
        if room is not None and room.may_play_again and not room.terms.rules.open_decklists:
            steps = _without_deck_lists(steps, but=own)
        peer.send(m.ReplayStart(replay=evolve(header.info, closed=closed), pool=peer.send_pool(stored.cards)))
        peer.stream(UpdateWriter(header.info.names, peer.lang, splices=request.splices).frames(steps))

    async def _marked(self, info: ReplayInfo) -> ReplayInfo:
        room = self._rooms.named(info.table)
        header = None if room is None else await self._journal.replay_header(info.game)
        return evolve(info, closed=self._closed(() if header is None else header.tokens))

    def _closed(self, tokens: Sequence[str]) -> bool:
        room = self._room(tokens)
        return (room is not None and room.state == "playing") or self._in_tournament()

    def _room(self, tokens: Sequence[str]) -> Room | None:
        return next((found[0] for digest in tokens if (found := self._rooms.seat_of(digest))), None)


def _without_deck_lists(steps: _Steps, but: int | None) -> Iterator[tuple[Sequence[Event], View]]:
    for events, view in steps:
        sides = tuple(side if side.seat == but else evolve(side, deck_list=()) for side in view.players)
        yield events, evolve(view, players=sides)
