"""The engine's public face. It checks what callers pass in, and is never compiled, so both builds behave alike."""

from collections.abc import Sequence
from typing import Any, Self

from supertrooper.cards import CardPool, Deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.engine.board import settle
from supertrooper.engine.export import advice, checks, history, pickling, tally
from supertrooper.engine.export.forecast import forecast
from supertrooper.engine.export.sampling import Sketch
from supertrooper.engine.export.views import ViewMaker
from supertrooper.engine.play import flow, start
from supertrooper.engine.state import chance, log
from supertrooper.engine.state.state import GameSetup, State
from supertrooper.errors import InputError
from supertrooper.model import (
    Decision,
    Event,
    Forecast,
    IllegalChoice,
    Option,
    Position,
    Refusal,
    Result,
    Rules,
    Tally,
    View,
)
from supertrooper.model.view import Memo

_DEFAULT_RULES = Rules()


class Game:
    """One game: a synchronous, deterministic state machine that is either over or has one pending decision.

    Args:
        decks: A deck for each seat, of which there are from two to ten.
        seed: Decides every shuffle and pick. Left out, it is 128 secret random bits.
        rules: Left out, the rulebook's.
        first: The seat that starts. Left out, chance decides.
        auto_pass: Skip the windows in which a player can only pass. For rollouts: it shows who holds a surprise.
        cards: The table's card pool, which every view carries. Left out, it is the pools of the decks together.
    """

    def __init__(
        self,
        decks: Sequence[Deck],
        *,
        seed: int | None = None,
        rules: Rules | None = None,
        first: int | None = None,
        auto_pass: bool = False,
        cards: CardPool | None = None,
    ) -> None:
        rules = _DEFAULT_RULES if rules is None else rules
        decks = tuple(decks)
        checks.decks(decks, rules)
        seed = checks.seed(seed)
        setup = GameSetup(rules, pool_of(decks, cards), tuple(deck.cards for deck in decks))
        first = None if first is None else checks.seat(first, len(decks))
        state = start.deal(setup, chance.key_of(seed), first, bool(auto_pass))
        if auto_pass:
            log.note_intervention(state, "auto_pass", None, "on")
        self._adopt(state, seed, [0] * len(decks), None)

    @classmethod
    def from_position(
        cls, position: Position, *, cards: CardPool, rules: Rules | None = None, seed: int | None = None
    ) -> Self:
        """A game that starts in a position instead of with the deal. Its sides need not be legal decks."""
        rules, seed = _DEFAULT_RULES if rules is None else rules, checks.seed(seed)
        setup = GameSetup(rules, cards, checks.position(position, rules, cards))
        return cls._of(start.set_up(setup, chance.key_of(seed), position), seed, [0] * len(position.sides))

    def _adopt(self, state: State, seed: int, asked: list[int], decision: Decision | None) -> None:
        self._state = state
        self._seed = seed
        self._asked = asked
        self._views: ViewMaker | None = None
        self._chronicle: log.Chronicle | None = None
        self._decision = decision or flow.pose(state, asked)

    @classmethod
    def _of(cls, state: State, seed: int, asked: list[int], decision: Decision | None = None) -> Self:
        game = cls.__new__(cls)
        game._adopt(state, seed, asked, decision)
        return game

    @property
    def decision(self) -> Decision | None:
        """The pending decision; None once the game is over."""
        return self._decision

    @property
    def result(self) -> Result | None:
        """How the game ended; None until it has."""
        return self._state.result

    @property
    def turn(self) -> int:
        """The number of the current turn, from 1."""
        return self._state.turn

    @property
    def active(self) -> int:
        """The seat whose turn it is."""
        return self._state.active

    @property
    def first(self) -> int:
        """The seat that started."""
        return self._state.setup.first

    @property
    def seats(self) -> int:
        """How many seats the table has."""
        return len(self._asked)

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that have not left."""
        leavers = self._state.leavers
        seats = tuple(range(len(self._asked)))
        return tuple([seat for seat in seats if seat not in leavers]) if leavers else seats

    @property
    def position(self) -> Position | None:
        """The position that it was set up in; None if it began with the deal."""
        return self._state.setup.position

    @property
    def seed(self) -> int:
        """The seed. With it a player could work out every hidden card."""
        return self._seed

    @property
    def rules(self) -> Rules:
        """The rules that it is played by."""
        return self._state.setup.rules

    @property
    def cards(self) -> CardPool:
        """The table's card pool."""
        return self._state.setup.pool

    @property
    def decks(self) -> tuple[Deck, ...]:
        """The decks, by seat. In a sample, one that the viewer may not know is empty."""
        return tuple(Deck(cards=cards, pool=self.cards) for cards in self._state.setup.deck_lists)

    @property
    def auto_pass(self) -> bool:
        """Whether it skips the windows in which a player can only pass."""
        return self._state.auto_pass

    @property
    def choices(self) -> list[Option]:
        """Every option chosen so far by any seat, less those gone back on."""
        return log.choices(self._state) + list(self._state.picks)

    @property
    def moves(self) -> list[tuple[int | None, str, Option | None, str | None]]:
        """The calls that repeat the game from its start, without `auto_pass`, as (seat, kind, option, reason).

        The kind is "choose", "concede" or "adjudicate", whose seat is the winner. It takes as long as playing them.
        """
        if self._state.setup.sampled:
            raise InputError("a sample began in the middle of a game, so no moves lead to it")
        return history.moves(self._state)

    def choose(self, option: Option) -> None:
        """Answer the pending decision. Anything but one of its options raises IllegalChoice and changes nothing."""
        try:
            self._decision = flow.answer(self._state, option, self._asked)
        except flow.NotOffered:
            raise self._not_offered(option) from None

    def _not_offered(self, option: object) -> IllegalChoice:
        if self._decision is None:
            return IllegalChoice("the game is over, so there is nothing to choose")
        if not isinstance(option, Option):
            return IllegalChoice(
                f"a choice must be one of decision.options, and this is of type {type(option).__name__}"
            )
        return IllegalChoice(f"{option!r} is not among the options of the pending decision")

    def back(self) -> None:
        """Undo the last step of an unfinished choice. Raises IllegalChoice unless `decision.can_back`."""
        if not self._state.picks:
            raise IllegalChoice("there is no step to go back to: a finished choice can't be undone")
        flow.back(self._state)
        self._decision = flow.pose(self._state, self._asked)

    def concede(self, seat: int, reason: str = "concession") -> None:
        """Take `seat` out of the game, whoever is deciding. A table names other reasons, such as "timeout".

        The last player left wins. Until then the others play on, from a new `decision`.
        """
        checks.seat(seat, len(self._asked))
        if self._decision is None:
            raise IllegalChoice("the game is over, so nobody can concede")
        if seat in self._state.leavers:
            raise IllegalChoice(f"seat {seat} has left the game already")
        flow.concede(self._state, seat, str(reason) or "concession")
        self._decision = flow.pose(self._state, self._asked)

    def adjudicate(self, winner: int | None, reason: str = "adjudication") -> None:
        """End the game now with this winner. None is a draw among all who still play."""
        if self._decision is None:
            raise IllegalChoice("the game is over, so it can't be adjudicated")
        if winner is not None and checks.seat(winner, len(self._asked)) in self._state.leavers:
            raise IllegalChoice(f"seat {winner} has left the game, and so can't win it")
        log.note_intervention(self._state, "adjudicate", winner, str(reason))
        settle.end(self._state, winner, str(reason), winner is None)
        self._decision = None

    def view(self, seat: int | None) -> View:
        """All that a seat may know now; None is a spectator."""
        if self._views is None:
            self._views = ViewMaker(self._state)
        return self._views.view(self._state, checks.viewer(seat, len(self._asked)))

    def events(self, seat: int | None, since: int = 0, until: int | None = None) -> list[Event]:
        """What a seat, or a spectator, has seen happen, from event number `since` on, and before `until`."""
        if type(since) is not int or since < 0:
            raise InputError(f"since must be an event's number, from 0 up, not {since!r}")
        if until is not None and (type(until) is not int or until < 0):
            raise InputError(f"until must be an event's number, from 0 up, or None, not {until!r}")
        if self._chronicle is None:
            self._chronicle = log.Chronicle()
        return self._chronicle.events(self._state, checks.viewer(seat, len(self._asked)), since, until)

    def why_not(self, seat: int, id: int) -> Refusal | None:
        """Why the seat can't play this card of its hand, or attack with this warrior, now. None if it can."""
        if type(id) is not int:
            raise InputError(f"id must be that of a card in the view, not {id!r}")
        return advice.why_not(self._state, checks.seat(seat, len(self._asked)), id)

    def forecast(self, option: Option) -> Forecast | None:
        """What the attack that this option completes would do if nobody interfered. None for any other option."""
        index = flow.index_of(self._state, option)
        if index < 0:
            raise self._not_offered(option)
        if option.kind not in ("tactic", "direct"):
            return None
        return forecast(Game.sample(self.view(self._state.asking), seed=0, auto_pass=True)._state, index)

    def tally(self, seat: int) -> Tally:
        """A quick summary of how a seat stands, for searches. It shows the seat's hand."""
        return tally.tally(self._state, checks.seat(seat, len(self._asked)))

    def clone(self, *, auto_pass: bool | None = None) -> Self:
        """An independent game with the same past and the same future. `auto_pass` may be changed for it."""
        state, decision = self._state.clone(), self._decision
        if auto_pass is not None and bool(auto_pass) != state.auto_pass:
            state.auto_pass = bool(auto_pass)
            log.note_intervention(state, "auto_pass", None, "on" if auto_pass else "off")
            if auto_pass and decision is not None and decision.kind == "priority" and len(decision.options) == 1:
                flow.advance(state)
                decision = None
        return self._of(state, self._seed, self._asked.copy(), decision)

    @classmethod
    def sample(
        cls,
        view: View,
        *,
        seed: int | None = None,
        decks: Sequence[Deck | None] | None = None,
        auto_pass: bool = False,
    ) -> Self:
        """A game that `view` could be of, with no past events.

        Hidden places are filled from the deck lists that the view holds, then from `decks`, then from the pool.
        An entry of `decks` may be None, or only a guess.
        """
        seed = checks.seed(seed)
        if not isinstance(view, View):
            raise InputError(f"a sample is made from a View, not from a {type(view).__name__}")
        seats = len(view.players)
        guesses: tuple[tuple[str, ...], ...] = ()
        if decks is not None:
            if len(decks) != seats or not all(deck is None or isinstance(deck, Deck) for deck in decks):
                raise InputError(f"decks must hold a Deck, or None, for each of the {seats} seats")
            guesses = tuple([() if deck is None else deck.cards for deck in decks])
        memo = view.__dict__["_memo"] = view._memo or Memo()
        if memo.value is None:
            memo.value = Sketch(view)
        return cls._of(memo.value.sample(seed, guesses, bool(auto_pass)), seed, [0] * seats)

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __getstate__(self) -> tuple[Any, ...]:
        return pickling.freeze(self._state), self._seed, self._asked, self._decision

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._adopt(pickling.thaw(saved[0]), *saved[1:])

    def __repr__(self) -> str:
        score = ":".join(str(player.reputation) for player in self._state.players)
        if self._decision is None:
            return f"<Game over in turn {self.turn}, reputation {score}>"
        return f"<Game in turn {self.turn}, reputation {score}, seat {self._decision.seat} to decide>"
