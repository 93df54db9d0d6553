"""A worker process from the inside: the requests that it answers, and the playing of one game."""

import pickle
import random
import shutil
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from queue import SimpleQueue
from typing import Any

from attrs import evolve

from supertrooper.ai import BotError, load_bot
from supertrooper.ai.bot import GameInfo
from supertrooper.ai.driver import game_info, play_on
from supertrooper.ai.processes import HUNG_UP, Parent
from supertrooper.arena.plan import Plan
from supertrooper.arena.processes.judging import Foul, JudgedDriver, raised, run
from supertrooper.arena.processes.recorder import Recorder
from supertrooper.arena.records import Failure, GameRecord, Played
from supertrooper.engine import Game
from supertrooper.errors import SupertrooperError
from supertrooper.protocol.parts import Clock


def main() -> None:
    """The first request is the plan and a folder. Each later one names a method of `Referee`, and its arguments."""
    requests: SimpleQueue[Any] = SimpleQueue()
    parent = Parent(requests.put)
    plan, folder = requests.get()
    parent.clean_up = partial(shutil.rmtree, folder, ignore_errors=True)  # A parent that was killed can't.
    recorder = Recorder(folder)
    recorder.watch_for_crashes()
    for method, arguments in iter(requests.get, HUNG_UP):
        try:
            reply = getattr(Referee(plan, recorder), method)(*arguments)
        except SupertrooperError as error:
            reply = error
        except Exception:
            reply = RuntimeError(f"a worker failed in {method}{arguments}:\n{traceback.format_exc()}")
        recorder.rest()
        parent.send(reply)
    parent.clean_up()


class Referee:
    """What a worker can be asked to do."""

    def __init__(self, plan: Plan, recorder: Recorder) -> None:
        self._plan = plan
        self._recorder = recorder

    def check(self, index: int) -> None:
        """Load a bot once. A bad name then stops the run, and its imports are over before any game is seeded."""
        self._recorder.enter(0, self._plan.loading_limit)
        try:
            _load(self._plan, index, seed=0)
        finally:
            self._recorder.leave()

    def play(self, number: int, moves: Sequence[int], failure: Failure | None) -> Played:
        """Play a game. If a bot took its last worker down, these are the moves until then, and what it did."""
        match = _Match(self._plan, number, self._recorder, failure)
        for move in moves:
            match.move(move)
        return match.play()


class _Match:
    def __init__(self, plan: Plan, number: int, recorder: Recorder, failure: Failure | None) -> None:
        self._plan = plan
        self._seats = range(plan.seats)
        self._fixture = fixture = plan.fixture(number)
        self._recorder = recorder
        self._decks = [plan.decks[index] for index in fixture.decks]
        self._names = tuple(plan.names[index] for index in fixture.bots)
        self._game = Game(self._decks, seed=fixture.seed, rules=plan.rules, first=0, cards=plan.cards)
        self._dealt = tuple(self._hand(seat) for seat in self._seats if plan.by_deck)
        self._failure = failure
        self._forfeited: list[int] = []
        self._drivers: dict[int, JudgedDriver] = {}
        self._playing: dict[int, JudgedDriver] = {}  # those that have started, and not failed

    def play(self) -> Played:
        _seed_globals(self._fixture.global_seed)
        for seat in self._seats:
            if self._game.result is None and seat not in self._forfeited:
                self._make(seat)
        try:
            run(self._run())
        finally:
            for driver in self._drivers.values():
                driver.close()
        return self._outcome()

    def move(self, move: int) -> None:
        """Make a move, given as the recorder keeps it, unless the game is over."""
        if (decision := self._game.decision) is None:
            return
        self._recorder.moved(move)
        if move < 0:
            self._forfeited.append(~move)
            self._game.concede(~move, "forfeit")
        else:
            self._game.choose(decision.options[move])

    def _fail(self, failure: Failure) -> None:
        self._failure = self._failure or failure
        self._playing.pop(failure.seat, None)
        self.move(~failure.seat)

    def _outcome(self) -> Played:
        self._recorder.rest()
        game, fixture = self._game, self._fixture
        assert game.result
        cards = [self._cards_of(seat) for seat in self._seats] if self._plan.by_deck else []
        drivers = [self._drivers.get(seat) for seat in self._seats]
        record = GameRecord(
            number=fixture.number,
            seed=fixture.seed,
            entrants=fixture.entrants,
            bots=self._names,
            decks=tuple(deck.name for deck in self._decks),
            result=game.result,
            failure=self._failure,
            forfeited=tuple(self._forfeited),
            decisions=tuple(each.decisions if each else 0 for each in drivers),
            seconds=tuple(each.seconds if each else 0.0 for each in drivers),
            dealt=self._dealt,
            drawn=tuple(drawn for drawn, _ in cards),
            played=tuple(played for _, played in cards),
        )
        if not self._plan.replays:
            return record, None
        from supertrooper.replays import Replay

        return record, Replay.from_game(game, names=self._names).to_bytes()

    def _make(self, seat: int) -> None:
        self._recorder.enter(seat, self._plan.loading_limit)
        try:
            bot = _load(self._plan, self._fixture.bots[seat], self._fixture.bot_seeds[seat])
            self._drivers[seat] = JudgedDriver(bot, seat, self._plan.timeout, self._recorder)
        except BaseException as error:
            self._fail(raised(seat, error.__cause__ or error))
        finally:
            self._recorder.leave()

    async def _run(self) -> None:
        unstarted = list(self._drivers)
        while True:
            try:
                while unstarted and self._game.result is None:
                    seat = unstarted.pop(0)
                    await self._drivers[seat].start(self._info(seat))
                    self._playing[seat] = self._drivers[seat]
                await play_on(self._game, self._playing)
                return
            except Foul as foul:
                self._fail(foul.failure)

    def _info(self, seat: int) -> GameInfo:
        clock = Clock(decision=max(self._plan.timeout, 0.001))
        info = game_info(self._game.view(seat), self._names, self._fixture.bot_seeds[seat], clock)
        return evolve(info, deck=self._decks[seat])  # which has its name

    def _hand(self, seat: int) -> tuple[str, ...]:
        return tuple(sorted({card.card for card in self._game.view(seat).players[seat].hand}))

    def _cards_of(self, seat: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The cards that reached this seat's hand, and those that it played."""
        own = [event for event in self._game.events(seat) if event.seat == seat]
        drawn = set(self._dealt[seat])
        drawn.update(each.card for each in own if each.card and each.kind == "move" and each.destination == "hand")
        played = tuple(each.card for each in own if each.card and each.kind == "queue" and each.detail == "card")
        return tuple(sorted(drawn)), played


def _load(plan: Plan, index: int, seed: int) -> object:
    bot = plan.bots[index]
    try:
        source = pickle.loads(bot) if isinstance(bot, bytes) else bot
    except Exception as error:
        raise BotError(f"can't load bot {plan.names[index]} in a worker: {type(error).__name__}: {error}") from error
    return load_bot(source, seed=seed)


def _seed_globals(seed: int) -> None:
    """So that even a bot that calls `random.choice` plays the same game in any worker."""
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed)
