"""Playing one game between two bots inside a worker, and judging what they do.

A bot is told what a served table would tell it: every decision, even one with a single option, and for an Actor
every event. The game is one coroutine, which needs trio only if a bot is asynchronous.
"""

import inspect
import pickle
import random
import reprlib
import sys
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any

from supertrooper.ai import BotError, load_bot
from supertrooper.ai.bot import GameInfo
from supertrooper.arena.plan import Fixture, Plan
from supertrooper.arena.processes.recorder import Recorder, Wreck
from supertrooper.arena.records import Failure, GameRecord, Played
from supertrooper.engine import Game
from supertrooper.model import Decision, Option

_SEATS = range(2)
_OURS = {Path(__file__), Path(inspect.getfile(load_bot))}


def loading_limit(plan: Plan) -> float:
    """The seconds in which a bot must load: imports and weights take longer than decisions."""
    return 6 * max(plan.timeout, 10)


def too_slow(limit: float) -> str:
    return f"took more than {limit:g} s"


class Referee:
    """What a worker can be asked to do."""

    def __init__(self, plan: Plan, recorder: Recorder) -> None:
        self._plan = plan
        self._recorder = recorder

    def check(self, index: int) -> None:
        """Load a bot once. A bad name then stops the run, and its imports are over before any game is seeded."""
        self._recorder.enter(0, loading_limit(self._plan))
        try:
            _load(self._plan, index, seed=0)
        finally:
            self._recorder.leave()

    def play(self, number: int) -> Played:
        match = _Match(self._plan, self._plan.fixture(number), self._recorder)
        match.play()
        return match.outcome()

    def reenact(self, number: int, wreck: Wreck, failure: Failure) -> Played:
        """Bring a game back to where it was when a bot took its worker down, and end it there."""
        match = _Match(self._plan, self._plan.fixture(number), self._recorder)
        for index in wreck.choices:
            match.choose(index)
        match.fail(failure, loser=wreck.conceded)
        return match.outcome()


class _Foul(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class _Match:
    def __init__(self, plan: Plan, fixture: Fixture, recorder: Recorder) -> None:
        self._plan = plan
        self._fixture = fixture
        self._recorder = recorder
        self._decks = [plan.decks[index] for index in fixture.decks]
        self._names = tuple(plan.names[index] for index in fixture.bots)
        self._game = Game(self._decks, seed=fixture.seed, rules=plan.rules, first=0, cards=plan.cards)
        self._dealt = tuple(self._hand(seat) for seat in _SEATS if plan.by_deck)
        self._failure: Failure | None = None
        self._bots: list[Any] = []
        self._heard: dict[int, int] = {}  # for each Actor that is still in the game, how many events it has had
        self._decisions = [0, 0]
        self._seconds = [0.0, 0.0]

    def play(self) -> None:
        _seed_globals(self._fixture.global_seed)
        try:
            for seat in _SEATS:
                self._bots.append(self._make(seat))
        except _Foul as foul:
            self.fail(foul.failure)
            return
        if any(map(_is_async, self._bots)):
            import trio

            trio.run(self._run)
        else:
            with suppress(StopIteration):
                self._run().send(None)

    def choose(self, index: int) -> None:
        assert self._game.decision
        self._game.choose(self._game.decision.options[index])

    def fail(self, failure: Failure, loser: int | None = None) -> None:
        self._failure = self._failure or failure
        self._heard.pop(failure.seat, None)
        if self._game.result is None:
            loser = failure.seat if loser is None else loser
            self._game.concede(loser, "forfeit")
            self._recorder.conceded(loser)

    def outcome(self) -> Played:
        self._recorder.rest()
        game, fixture = self._game, self._fixture
        assert game.result
        cards = [self._cards_of(seat) for seat in _SEATS] if self._plan.by_deck else []
        record = GameRecord(
            number=fixture.number,
            seed=fixture.seed,
            entrants=fixture.entrants,
            bots=self._names,
            decks=tuple(deck.name for deck in self._decks),
            result=game.result,
            failure=self._failure,
            decisions=tuple(self._decisions),
            seconds=tuple(self._seconds),
            dealt=self._dealt,
            drawn=tuple(drawn for drawn, _ in cards),
            played=tuple(played for _, played in cards),
        )
        if not self._plan.replays:
            return record, None
        from supertrooper.replays import Replay

        return record, Replay.from_game(game, names=self._names).to_bytes()

    async def _run(self) -> None:
        game = self._game
        try:
            for seat in _SEATS:
                await self._start(seat)
            while decision := game.decision:
                for seat in self._heard:
                    await self._tell(seat)
                index = await self._ask(decision)
                self.choose(index)
                self._recorder.chose(index)
        except _Foul as foul:
            self.fail(foul.failure)
        for seat in list(self._heard):
            try:
                await self._tell(seat)
                await self._notify(seat, "finish", game.result)
            except _Foul as foul:
                self.fail(foul.failure)

    def _make(self, seat: int) -> object:
        self._recorder.enter(seat, loading_limit(self._plan))
        try:
            return _load(self._plan, self._fixture.bots[seat], self._fixture.bot_seeds[seat])
        except BaseException as error:
            raise _Foul(_raised(seat, error.__cause__ or error)) from None
        finally:
            self._recorder.leave()

    async def _start(self, seat: int) -> None:
        if hasattr(self._bots[seat], "decide"):
            info = GameInfo(
                seat=seat,
                rules=self._plan.rules,
                deck=self._decks[seat],
                cards=self._plan.cards,
                names=self._names,
                seed=self._fixture.bot_seeds[seat],
            )
            self._heard[seat] = 0
            await self._notify(seat, "start", info)

    async def _tell(self, seat: int) -> None:
        for event in self._game.events(seat, since=self._heard[seat]):
            self._heard[seat] += 1
            await self._notify(seat, "observe", event)

    async def _notify(self, seat: int, method: str, news: object) -> None:
        if listener := getattr(self._bots[seat], method, None):
            await self._call(seat, listener, news)

    async def _ask(self, decision: Decision) -> int:
        seat, options = decision.seat, decision.options
        bot = self._bots[seat]
        answer, seconds = await self._call(seat, getattr(bot, "decide", bot), self._game.view(seat), decision)
        if len(options) > 1:
            self._decisions[seat] += 1
            self._seconds[seat] += seconds
        if isinstance(answer, Option):
            for index, option in enumerate(options):
                if option is answer:  # far quicker than comparing
                    return index
            if answer in options:
                return options.index(answer)
        shown = repr(answer) if isinstance(answer, Option) else reprlib.repr(answer)
        message = f'answered a "{decision.kind}" decision with {shown}, which is not one of decision.options'
        raise _Foul(Failure(seat=seat, kind="illegal", message=message))

    async def _call(self, seat: int, function: Callable[..., Any], *arguments: object) -> tuple[object, float]:
        """Run some of a bot's code. Returns its answer and the seconds that it took."""
        limit = self._plan.timeout
        self._recorder.enter(seat, limit)
        began = perf_counter()
        try:
            answer = function(*arguments)
            if type(answer) is not Option and inspect.isawaitable(answer):
                answer = await _within(limit, answer, seat)
        except _Foul:
            raise
        except BaseException as error:  # even SystemExit and KeyboardInterrupt, which here can only be the bot's
            raise _Foul(_raised(seat, error)) from None
        finally:
            self._recorder.leave()
        if (seconds := perf_counter() - began) > limit:
            raise _Foul(Failure(seat=seat, kind="timeout", message=too_slow(limit)))
        return answer, seconds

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


def _is_async(bot: Any) -> bool:
    return hasattr(bot, "decide") or any(map(inspect.iscoroutinefunction, (bot, type(bot).__call__)))


async def _within(limit: float, answer: Awaitable[object], seat: int) -> object:
    import trio

    where = ""
    with trio.move_on_after(limit):
        try:
            return await answer
        except trio.Cancelled as cancelled:
            where = _traceback(cancelled)
            raise
    raise _Foul(Failure(seat=seat, kind="timeout", message=too_slow(limit), traceback=where))


def _raised(seat: int, error: BaseException) -> Failure:
    summary = traceback.format_exception_only(error)[-1].strip().partition("\n")[0]
    kind = "exit" if isinstance(error, SystemExit) else "error"
    return Failure(seat=seat, kind=kind, message=f"raised {summary[:200]}", traceback=_traceback(error))


def _traceback(error: BaseException) -> str:
    """The traceback from where the bot's own code begins."""
    frames = error.__traceback__
    while frames and Path(frames.tb_frame.f_code.co_filename) in _OURS:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
