"""One client's connection, on any link: reads its messages, holds it to the limits, and does what it may ask."""

import logging
from contextlib import suppress
from typing import Any, Final, get_args

import trio

from supertrooper.cards.words import Lang
from supertrooper.errors import SupertrooperError
from supertrooper.net.server.limits import Allowance
from supertrooper.net.server.lobby import Lobby
from supertrooper.net.server.peer import Peer
from supertrooper.net.server.room import Presence
from supertrooper.net.transport import keys
from supertrooper.net.transport.link import Link
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import from_document, to_document, unpack, unpack_json
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.names import checked_name
from supertrooper.protocol.stages import Stage, check_allowed
from supertrooper.protocol.updates import UpdateWriter
from supertrooper.version import VERSION

log: Final = logging.getLogger("supertrooper.server")

_FLUSH_SECONDS: Final = 1.0  # for a closing connection to read what is still queued for it
_TABLES_A_PIECE: Final = 50
_REPLAYS_A_PAGE: Final = 50

# What counts as more than one message against the rate, since it is more work to serve.
_COSTS: Final[dict[type | None, int]] = {m.GetCards: 10, m.ListReplays: 10, m.GetReplay: 100}
_WRONG_GUESS: Final = 50


class Connection:
    """The reading side of a connection; its Peer is the writing side."""

    def __init__(self, link: Link, lobby: Lobby) -> None:
        self.peer = Peer(link, lobby.limits)
        self._link = link
        self._lobby = lobby
        self._limits = lobby.limits
        self._unpack = unpack_json if link.json else unpack
        self._greeted = False
        self._presence: Presence | None = None
        self._opened = self._heard = self._pinged = trio.current_time()
        self._serving = False  # A client that is waiting for our answer is not dropped for silence.
        self._allowance = Allowance(lobby.limits, self._opened)

    @property
    def stage(self) -> Stage:
        """Where the connection is."""
        if self._presence is not None and self._presence.room is not None:
            return Stage.WATCHING if self._presence.viewer.seat is None else Stage.SEATED
        return Stage.LOBBY if self._greeted else Stage.GREETING

    async def run(self) -> None:
        """Serves the client until either side hangs up. Whatever goes wrong costs only this connection."""
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write)
                try:
                    with self.peer.reading:
                        await self._read()
                finally:
                    self._part(for_good=False)
                self.peer.outbox.close()
                nursery.cancel_scope.deadline = trio.current_time() + _FLUSH_SECONDS
        finally:
            with suppress(EOFError, OSError):
                await self._link.aclose()

    def tick(self, now: float) -> None:
        """Pings a silent client, and drops one that has been silent for too long."""
        limits = self._limits
        if not self._greeted:
            if now - self._opened >= limits.handshake:
                self.peer.error(ProtocolError("timeout", f"no hello came within {limits.handshake:g} seconds"))
        elif now - self._heard >= 3 * limits.heartbeat and not self._serving:
            self.peer.error(ProtocolError("timeout", f"no message came for {3 * limits.heartbeat:g} seconds"))
        elif now - self._heard >= limits.heartbeat and now - self._pinged >= limits.heartbeat:
            self._pinged = now
            self.peer.send(m.Ping())

    async def _write(self) -> None:
        try:
            await self.peer.outbox.run()
        except EOFError:
            self.peer.reading.cancel()
        except Exception:
            self.peer.crash()

    async def _read(self) -> None:
        peer = self.peer
        while not peer.reading.cancel_called:
            cls = None
            try:
                payload = await self._link.receive()
                self._heard = trio.current_time()
                if len(payload) > self._limits.frame:
                    raise ProtocolError("frame_too_large", f"a message may have at most {self._limits.frame} bytes")
                document = self._unpack(payload)
                cls = m.FROM_CLIENT.get(document["type"])
                if cls is m.Choose and peer.asked and len(payload) < 256:
                    peer.asked = False
                else:
                    self._spend(_COSTS.get(cls, 1) + len(payload) // 1024)
                check_allowed(self.stage, cls)
                self._serving = True
                await self._do(from_document(document, m.FROM_CLIENT))
            except EOFError:
                return
            except ProtocolError as error:
                if error.code in ("bad_password", "bad_deck"):
                    self._allowance.spend(_WRONG_GUESS, self._heard)
                peer.error(error, cls)
            except SupertrooperError as error:  # Only the journal raises these.
                log.error("%s", error)
                peer.error(ProtocolError("storage", "the server can't read its journal"), cls)
            except Exception:
                peer.crash()
            self._serving = False

    def _spend(self, cost: float) -> None:
        if not self._allowance.spend(cost, self._heard):
            raise ProtocolError("rate_limit", f"more than {self._limits.rate:g} messages came a second")

    async def _do(self, message: Any) -> None:
        peer, lobby, presence = self.peer, self._lobby, self._presence
        match message:
            case m.Choose() | m.Back() | m.PassUntil() | m.Concede() if presence and presence.room:
                await presence.room.send(presence, message)
            case m.Rematch() if presence and presence.room:
                presence.room.ask_rematch(presence)
            case m.Hello():
                self._greet(message)
            case m.Ping():
                peer.send(m.Pong())
            case m.Join() | m.Open():
                self._presence = await lobby.sit(peer, message)
            case m.Rejoin():
                self._presence = await lobby.rejoin(peer, message)
            case m.Watch():
                self._presence = lobby.watch(peer, message)
            case m.Leave():
                self._part(for_good=True)
                peer.send(m.Left())
            case m.ListTables():
                self._list_tables()
            case m.GetCards():
                peer.send_pool(lobby.decks.cards, again=True)
            case m.CheckDeck():
                deck = await lobby.decks.get(message.deck, message.rules or lobby.rules)
                peer.send(m.DeckList(name=deck.name, cards=deck.counts))
            case m.ListReplays():
                peer.send(m.Replays(replays=tuple(await lobby.journal.replays(message.before, _REPLAYS_A_PAGE))))
            case m.GetReplay():
                await self._send_replay(message)

    def _greet(self, hello: m.Hello) -> None:
        if hello.version < m.VERSION:
            raise ProtocolError("bad_version", f"this server speaks version {m.VERSION} of the protocol")
        peer = self.peer
        peer.name = checked_name(hello.name, "a player's name", self._limits.name)
        features = tuple(each for each in m.FEATURES if each in hello.features)
        lang = hello.lang if hello.lang in get_args(Lang) else "en"
        peer.lang = lang if "text" in features else None
        peer.hints = "hints" in features
        self._greeted = True
        welcome = m.Welcome(
            version=m.VERSION,
            server=f"supertrooper {VERSION}",
            name=peer.name,
            lang=lang,
            features=features,
            heartbeat=self._limits.heartbeat,
            decks=tuple(self._lobby.decks.decks),
            bots=tuple(self._lobby.bots),
        )
        peer.send(welcome)

    def _part(self, *, for_good: bool) -> None:
        presence, self._presence = self._presence, None
        if presence is not None and presence.room is not None:
            presence.room.part(presence, for_good=for_good)

    def _list_tables(self) -> None:
        tables = tuple(self._lobby.tables())
        self._allowance.spend(len(tables) / 10, self._heard)
        self.peer.stream(
            to_document(m.Tables(tables=tables[at : at + _TABLES_A_PIECE], more=at + _TABLES_A_PIECE < len(tables)))
            for at in range(0, len(tables) or 1, _TABLES_A_PIECE)
        )

    async def _send_replay(self, request: m.GetReplay) -> None:
        if request.seat not in (None, 0, 1):
            raise ProtocolError("bad_value", "a seat is 0 or 1")
        stored = await self._lobby.journal.replay(request.game, request.seat, request.open)
        if stored is None:
            raise ProtocolError("no_replay", f"the server has no finished game {request.game}")
        keys.check_password(request.password, stored.password)
        self.peer.send(m.ReplayStart(replay=stored.info, pool=self.peer.send_pool(stored.cards)))
        self.peer.stream(UpdateWriter(stored.cards, stored.info.names, self.peer.lang).frames(stored.steps))
