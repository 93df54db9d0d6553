"""Where a tournament plugs into a server: what runs one, and the connections that follow it."""

from abc import ABC, abstractmethod

import trio

from supertrooper.cards import Deck
from supertrooper.net.server.lobby import Lobby
from supertrooper.net.server.peer import Peer
from supertrooper.net.transport import keys
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.tournament import TournamentInfo


class Organizer(ABC):
    """What runs a tournament, for `open_server(organizer=...)`.

    The server brings it entrants and shows them its `info`. It plays its matches with `Server.open_table`, and calls
    `Server.publish_standings` after each change. Until its state is "over", replays show nobody's hand.
    """

    @abstractmethod
    async def enter(self, name: str, deck: Deck, token: str) -> None:
        """Registers a new entrant, whose deck fits the server's rules, or raises ProtocolError "entry_refused"."""

    @abstractmethod
    async def withdraw(self, token: str) -> None:
        """Has an entrant drop out."""

    @abstractmethod
    def info(self, token: str | None) -> TournamentInfo:
        """How things stand. Its `you` is the entrant who has this token, if there is one."""


class Followers:
    """Answers the tournament's messages, and keeps those who have asked up to date."""

    def __init__(self, organizer: Organizer | None, lobby: Lobby) -> None:
        self.organizer = organizer
        self._lobby = lobby
        self._told: dict[Peer, tuple[str | None, TournamentInfo]] = {}  # its token, and what it last heard
        self._outdated = trio.Event()

    @property
    def under_way(self) -> bool:
        """Whether there is a tournament that is not over."""
        return self.organizer is not None and self.organizer.info(None).state != "over"

    async def handle(self, peer: Peer, message: m.Enter | m.Follow | m.Withdraw) -> None:
        """Does what a client asks, and tells it how things stand."""
        organizer, lobby = self.organizer, self._lobby
        if "tournament" not in peer.features:
            raise ProtocolError("needs_feature", 'a tournament needs the feature "tournament" in hello')
        if organizer is None:
            raise ProtocolError("no_tournament", "this server holds no tournament")
        token = self._told.get(peer, (None,))[0] if isinstance(message, m.Withdraw) else message.token
        if isinstance(message, m.Enter):
            keys.check_token(message.token)
            if organizer.info(token).you is None:
                peer.check_can_show(2, lobby.decks.cards)
                deck = await lobby.decks.get(message.deck, lobby.terms.rules, peer.host)
                if organizer.info(token).you is None:  # Another connection may have entered it meanwhile.
                    await organizer.enter(peer.name, deck, message.token)
        elif organizer.info(token).you is None and (token is not None or isinstance(message, m.Withdraw)):
            raise ProtocolError("bad_token", "no entrant has this token")
        elif token is not None and isinstance(message, m.Withdraw):
            await organizer.withdraw(token)
        self._tell(peer, token, organizer.info(token))

    def name_of(self, peer: Peer) -> str:
        """What the standings call an entrant, and anybody else's own name."""
        you = self._told[peer][1].you if peer in self._told else None
        return peer.name if you is None else you.name

    def forget(self, peer: Peer) -> None:
        """A connection has closed."""
        self._told.pop(peer, None)

    def publish(self) -> None:
        """Has `run` tell the followers what has changed."""
        self._outdated.set()

    async def run(self) -> None:
        """Tells one follower at a time, so that a large tournament holds no game up."""
        while self.organizer is not None:
            await self._outdated.wait()
            self._outdated = trio.Event()
            for peer in tuple(self._told):
                if peer in self._told:
                    token, told = self._told[peer]
                    if (info := self.organizer.info(token)) != told:
                        self._tell(peer, token, info)
                await trio.lowlevel.checkpoint()

    def _tell(self, peer: Peer, token: str | None, info: TournamentInfo) -> None:
        self._told[peer] = (token, info)
        peer.send(m.TournamentState(tournament=info))
