"""Running a tournament: taking entries, and playing round after round. Nothing is told before it is on the disk."""

import hashlib
import logging
import secrets
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Final, Self

import trio
from attrs import evolve

from supertrooper.actors.tasks import open_helpers, run_together, under_trio
from supertrooper.cards import Deck
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Result
from supertrooper.net import Entrant, Organizer, ProtocolError, Server, ServerTable, TournamentInfo
from supertrooper.tournaments.files import FILE, FORMAT, load_ledger, save_ledger
from supertrooper.tournaments.ledger import SYSTEMS, Entry, Ledger, PlayedGame
from supertrooper.tournaments.matches import deck_of, open_next_game, referee
from supertrooper.tournaments.pairing import next_round, usual_length
from supertrooper.tournaments.standings import info_of

_log: Final = logging.getLogger("supertrooper.server")

MAX_ENTRANTS: Final = 128
_RETRY_SECONDS: Final = 2.0
_DROPPING_OUT: Final = ("abandoned", "kicked")  # Whoever loses a game for one of these reasons is out.


class Tournament(Organizer):
    """A tournament of two-player matches. Give it to `open_server` as the `organizer`, and then `run` it.

    Args:
        system: "swiss" or "round-robin".
        entrants: It begins as soon as this many have entered, from 2 to 128.
        rounds: By default, enough to leave one unbeaten in a Swiss, or for all to meet in a round robin.
        best_of: The most games in a match. The loser of one starts the next.
        data: The server's data folder. An unfinished tournament in it goes on, and must have these same terms.
            Without it the tournament lives only in memory.
        no_show: The seconds that an entrant has for coming to a game, before they are withdrawn.
    """

    def __init__(
        self,
        system: str,
        *,
        entrants: int,
        rounds: int | None = None,
        best_of: int = 1,
        data: str | PathLike[str] | None = None,
        no_show: float = 180,
    ) -> None:
        if not no_show > 0:
            raise InputError(f"no_show must be more than 0 seconds, not {no_show!r}")
        self._no_show = no_show
        self._folder = None if data is None else Path(data)
        ledger = _new_ledger(system, entrants, rounds, best_of)
        stored = None if self._folder is None else load_ledger(self._folder)
        # A finished tournament is remembered, since its entrants may not have heard the end before a restart.
        self._earlier = self._unshelved = stored if stored is not None and stored.over else None
        self._ledger = ledger if stored is None or stored.over else self._go_on(stored, ledger)
        self._tables: dict[int, ServerTable] = {}  # of this round's games that are waiting or playing, by match
        self._info: TournamentInfo | None = None
        self._server: Server | None = None
        self._saving = trio.Lock()
        self._changed = trio.Event()

    @classmethod
    def unfinished(cls, data: str | PathLike[str], *, no_show: float = 180) -> Self | None:
        """The tournament that has begun in a data folder and is not over, if there is one."""
        stored = load_ledger(Path(data))
        if stored is None or stored.state != "playing":
            return None
        terms = {"entrants": stored.size, "rounds": stored.length, "best_of": stored.best_of}
        return cls(stored.system, data=data, no_show=no_show, **terms)

    def _go_on(self, stored: Ledger, wanted: Ledger) -> Ledger:
        """Until a tournament begins its terms may change, as when fewer people have come than were expected."""
        if stored.state == "entering" and len(stored.entries) > wanted.size:
            raise InputError(f"{len(stored.entries)} have entered the tournament already, which is over {wanted.size}")
        if stored.state == "entering":
            return evolve(wanted, entries=stored.entries)
        if _terms(stored) != _terms(wanted):
            raise InputError(
                f"another tournament is under way ({_terms(stored)}). Go on with those terms, or give it up by "
                f"deleting {Path(self._folder or '') / FILE}"
            )
        return stored

    async def enter(self, name: str, deck: Deck, token: str) -> None:
        entry = Entry(name=name, token=_digest(token), deck=dict(deck.counts), deck_name=deck.name)

        def add(ledger: Ledger) -> Ledger:
            if ledger.find(entry.token) is not None:
                return ledger
            if ledger.state != "entering" or len(ledger.entries) >= ledger.size:
                raise ProtocolError("entry_refused", f"the tournament {'is over' if ledger.over else 'has begun'}")
            return ledger.with_entry(entry)

        entries = (await self._change(add)).entries
        _log.info("%s enters the tournament: %d of %d", entries[-1].name, len(entries), self._ledger.size)

    async def withdraw(self, token: str) -> None:
        await self._change(lambda ledger: ledger.without(ledger.find(_digest(token))))

    def info(self, token: str | None = None) -> TournamentInfo:
        ledger = self._ledger
        if self._info is None:
            info, names = info_of(ledger), {match: table.name for match, table in self._tables.items()}
            matches = tuple(evolve(each, table=names.get(at)) for at, each in enumerate(info.matches))
            self._info = evolve(info, matches=matches)
        if token is None:
            return self._info
        if (entrant := ledger.find(_digest(token))) is not None:
            return evolve(self._info, you=self._entrant(entrant))
        if self._earlier is not None and (entrant := self._earlier.find(_digest(token))) is not None:
            entry = self._earlier.entries[entrant]
            return evolve(info_of(self._earlier), you=Entrant(name=entry.name, withdrawn=entry.withdrawn))
        return self._info

    def _entrant(self, entrant: int) -> Entrant:
        entry = self._ledger.entries[entrant]
        for match, table in self._tables.items():
            players = self._ledger.rounds[-1][match].players
            if entrant in players and not self._withdrawn_seats(match):
                return Entrant(name=entry.name, table=table.name, token=table.tokens[players.index(entrant)])
        return Entrant(name=entry.name, withdrawn=entry.withdrawn)

    async def run(self, server: Server) -> TournamentInfo:
        """Waits for the entrants, plays every round at this server, and gives the final standings."""
        return await under_trio(self._run, server)

    async def _run(self, server: Server) -> TournamentInfo:
        self._check_decks(server)
        self._server = server
        async with open_helpers() as helpers:
            await helpers.start(self._withdraw_the_kicked, server)
            if self._folder is not None and self._unshelved is None:
                await self._insist(lambda ledger: ledger)  # so that `standings` has something to show
            while not self._ledger.over:
                ledger = self._ledger
                if ledger.state == "entering" and len(ledger.entries) < ledger.size:
                    await self._changed.wait()
                elif all(each.is_over(ledger.best_of) for pairings in ledger.rounds[-1:] for each in pairings):
                    await self._insist(_advanced, in_thread=True)
                    self._log_the_round()
                else:
                    await run_together(partial(self._play_match, server, at) for at in range(len(ledger.rounds[-1])))
        return self.info()

    def _check_decks(self, server: Server) -> None:
        for entry in self._ledger.entries:
            if faults := server.rules.deck_faults(deck_of(entry, server)):
                raise InputError(
                    f"the tournament can't go on with these cards and rules, since {entry.name}'s deck doesn't fit "
                    f"them: {faults[0]}. Start the server as it was started before"
                )

    async def _withdraw_the_kicked(self, server: Server, task_status: trio.TaskStatus[None]) -> None:
        async with server.news() as news:
            task_status.started()
            async for item in news:
                if item.kind == "kicked":
                    await self._insist(partial(_without_name, name=item.player or ""))

    async def _play_match(self, server: Server, match: int) -> None:
        while not self._ledger.rounds[-1][match].is_over(self._ledger.best_of):
            try:
                table = await open_next_game(server, self._ledger, match)
                result = await self._see_through(table, match)
            except SupertrooperError as error:  # The disk or the server is full, or the game was aborted.
                _log.error("match %d of the tournament is held up: %s", match + 1, error)
                await trio.sleep(_RETRY_SECONDS)
            else:
                await self._insist(partial(_scored, match=match, number=table.game, result=result))

    async def _see_through(self, table: ServerTable, match: int) -> Result:
        players = self._ledger.rounds[-1][match].players

        async def withdraw(seats: list[int]) -> None:
            await self._insist(lambda ledger: ledger.without(*(players[seat] for seat in seats)))

        self._tables[match] = table
        self._publish()
        try:
            async with open_helpers() as helpers:
                helpers.start_soon(referee, table, self._no_show, partial(self._withdrawn_seats, match), withdraw)
                result = await table.wait()
        finally:
            del self._tables[match]
            self._info = None
        return result

    def _withdrawn_seats(self, match: int) -> list[int]:
        players = self._ledger.rounds[-1][match].players
        return [seat for seat, player in enumerate(players) if self._ledger.entries[player].withdrawn]

    async def _change(self, change: Callable[[Ledger], Ledger], *, in_thread: bool = False) -> Ledger:
        """Changes the ledger and publishes it. If it can't be saved, this raises and changes nothing."""
        async with self._saving:
            old = self._ledger
            new = await trio.to_thread.run_sync(change, old) if in_thread else change(old)
            if self._folder is not None:
                await trio.to_thread.run_sync(partial(save_ledger, self._folder, new, earlier=self._unshelved))
            self._ledger, self._unshelved = new, None
        for entry in new.entries:
            if entry.withdrawn and entry not in old.entries:
                _log.info("%s is out of the tournament", entry.name)
        self._publish()
        return new

    async def _insist(self, change: Callable[[Ledger], Ledger], *, in_thread: bool = False) -> None:
        """Makes a change, for however long the disk is full."""
        while True:
            try:
                await self._change(change, in_thread=in_thread)
                return
            except SupertrooperError as error:
                _log.error("%s", error)
                await trio.sleep(_RETRY_SECONDS)

    def _publish(self) -> None:
        self._info = None
        self._changed.set()
        self._changed = trio.Event()
        if self._server is not None:
            self._server.publish_standings()

    def _log_the_round(self) -> None:
        info = self.info()
        if info.state == "over":
            winners = ", ".join(row.name for row in info.standings if row.place == 1)
            _log.info("the tournament is over, and won by %s: see `supertrooper standings`", winners)
        elif info.round:
            matches = (
                " - ".join(each.players) if each.wins else f"a bye for {each.players[0]}" for each in info.matches
            )
            _log.info("round %d of %d: %s", info.round, info.rounds, "; ".join(matches))


def _new_ledger(system: str, entrants: int, rounds: int | None, best_of: int) -> Ledger:
    if system not in SYSTEMS:
        raise InputError(f"a tournament's system is {' or '.join(SYSTEMS)}, not {system!r}")
    for what, value, least, most in (
        ("entrants", entrants, 2, MAX_ENTRANTS),
        ("rounds", 1 if rounds is None else rounds, 1, 2 * MAX_ENTRANTS),
        ("games in a match", best_of, 1, 999),
    ):
        if type(value) is not int or not least <= value <= most:
            raise InputError(f"a tournament has from {least} to {most} {what}, not {value!r}")
    length = usual_length(system, entrants) if rounds is None else rounds
    secret = secrets.token_hex(32)
    return Ledger(format=FORMAT, system=system, size=entrants, length=length, best_of=best_of, secret=secret)


def _terms(ledger: Ledger) -> str:
    return f"{ledger.system}, {ledger.size} entrants, {ledger.length} rounds, best of {ledger.best_of}"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _advanced(ledger: Ledger) -> Ledger:
    """With the next round paired, or at its end."""
    if ledger.state == "entering":
        if len(ledger.entries) < ledger.size:  # Somebody withdrew at the last moment.
            return ledger
        ledger = evolve(ledger, entries=tuple(secrets.SystemRandom().sample(ledger.entries, ledger.size)))
    if len(ledger.rounds) >= ledger.length or len(ledger.active) < 2:
        return evolve(ledger, over=True)
    return evolve(ledger, rounds=(*ledger.rounds, next_round(ledger)))


def _scored(ledger: Ledger, match: int, number: int | None, result: Result) -> Ledger:
    if result.reason in _DROPPING_OUT and result.winner is not None:
        ledger = ledger.without(ledger.rounds[-1][match].players[1 - result.winner])
    return ledger.with_game(match, PlayedGame(number=number, winner=result.winner))


def _without_name(ledger: Ledger, name: str) -> Ledger:
    return ledger.without(*(at for at, entry in enumerate(ledger.entries) if entry.name.casefold() == name.casefold()))
