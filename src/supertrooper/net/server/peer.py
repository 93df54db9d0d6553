"""What the server sends to one client: messages and a table's reports, in its encoding and language."""

import logging
from collections.abc import Iterable
from typing import Final

import trio

from supertrooper.cards import CardPool
from supertrooper.harmless import harmless
from supertrooper.net.server.limits import Limits
from supertrooper.net.transport.link import Link
from supertrooper.net.transport.outbox import Outbox
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import TYPE_NAMES, Document, pack, pack_json, to_document
from supertrooper.protocol.errors import FATAL, ProtocolError
from supertrooper.protocol.pools import packed_pool, pool_id
from supertrooper.protocol.updates import Briefing, UpdateWriter
from supertrooper.replays.record import Setup

log: Final = logging.getLogger("supertrooper.server")


class Peer:
    """All that is sent to one connection goes through here. It is the connection's mailbox at a table.

    Attributes:
        address: Where it connects from.
        host: That, without the port.
        name: The player's name.
        features: Those that it has been granted.
        card_format: The newest format of card sets that it reads, if it reads them.
        lang: The language for texts; None if it wants none.
        hints: Whether it wants forecasts and refusals.
        asked: Whether it has been sent a decision since its last answer.
        claim: Where its latest request for a seat stands in the order of all such.
        reading: The scope in which its messages are read; cancelled to hang up.
    """

    def __init__(self, link: Link, limits: Limits) -> None:
        self.address = link.peer
        self.host = link.peer.rpartition(":")[0]
        self.name = ""
        self.features: tuple[str, ...] = ()
        self.card_format: int | None = None
        self.lang: str | None = None
        self.hints = False
        self.asked = False
        self.claim = 0
        self.reading = trio.CancelScope()
        self.outbox = Outbox(link, limits.backlog)
        self._pack = pack_json if link.json else pack
        self._pool: tuple[CardPool, str | None] | None = None  # the last that was sent, and in what language
        self._writer: UpdateWriter | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.address})" if self.name else self.address

    def check_can_show(self, seats: int, cards: CardPool | None = None) -> None:
        """Raises unless the client has said that it can deal with a game of so many seats, and with these cards."""
        if seats > 2 and "seats" not in self.features:
            raise ProtocolError("needs_feature", f"this table has {seats} seats, and needs a newer client")
        if cards is not None and self.card_format is not None and cards.format > self.card_format:
            raise ProtocolError("newer_cards", "this table's cards need a newer supertrooper than yours")

    def send(self, message: object) -> None:
        """Sends a message."""
        if not self.outbox.put(self._pack(to_document(message))):
            self._overflow()

    def stream(self, documents: Iterable[Document | None]) -> None:
        """Sends messages that are made only as the client reads them. None is a moment at which others may run."""
        if not self.outbox.put_stream(b"" if each is None else self._pack(each) for each in documents):
            self._overflow()

    def send_pool(self, pool: CardPool, *, again: bool = False) -> str:
        """Sends a pool, unless it was the last one sent, and gives its id."""
        if again or self._pool != (pool, self.lang):
            self._pool = (pool, self.lang)
            if not self.outbox.put_stream(iter(packed_pool(pool, self.lang, self._pack))):
                self._overflow()
        return pool_id(pool)

    def start(self, number: int, setup: Setup, since: int) -> None:
        self._writer = UpdateWriter(setup.names, self.lang)
        self.send(m.Start(game=number, pool=self.send_pool(setup.cards), since=since))

    def report(self, report: Briefing) -> None:
        assert self._writer is not None
        try:
            earlier, update = self._writer.write(report)
            payload = self._pack(update)
        except Exception:  # This runs in the table's task, and the game must outlive a fault in wording it.
            self.crash()
            return
        if earlier is not None:
            self.stream(earlier)
        self.asked = report.decision is not None
        if not self.outbox.put(payload):
            self._overflow()

    def passing(self, order: m.Passing) -> None:
        self.send(order)

    def error(self, error: ProtocolError, about: type | None = None) -> None:
        """Sends an error, and hangs up if it is a fatal one."""
        fatal = error.code in FATAL
        message = m.Error(
            code=error.code, message=harmless(str(error), 4000), about=TYPE_NAMES[about] if about else None, fatal=fatal
        )
        if not fatal:
            self.send(message)
        elif not self.reading.cancel_called:
            if error.code not in ("replaced", "kicked", "shutdown"):
                log.warning("dropped %s: %s", self, message.message)
            self.outbox.close(self._pack(to_document(message)))
            self.reading.cancel()

    def crash(self) -> None:
        """Logs the exception that is being handled, and hangs up."""
        log.exception("a bug while serving %s", self)
        self.error(ProtocolError("internal", "the server has a bug; its log says more"))

    def _overflow(self) -> None:
        self.error(ProtocolError("backlog", "the client does not read what it is sent"))
