"""The true state of a game: flat data with no rules in it, and no form that could be sent anywhere."""

from typing import Any, Final

from supertrooper.cards.pool import CardPool
from supertrooper.engine.compiled.catalog import compile_pool
from supertrooper.engine.compiled.codes import ALWAYS, HAS_NO_WARRIOR, HAS_WARRIOR, START, THEIRS_SHIFT
from supertrooper.engine.compiled.program import CompiledCard, CompiledPool
from supertrooper.engine.state import chance
from supertrooper.engine.state.pieces import Cause, Combat, Fact, Frame, Item, Lasting, Piece, Unit
from supertrooper.model import Option, Position, Result, Rules

Intervention = tuple[int, str, int | None, str]
"""A change that was no choice: how many choices came before it, its kind, its seat and its reason."""


def take_out[P: Piece](pieces: list[P], piece: P) -> None:
    """Like `remove`, which is slow because it must allow for `__eq__`."""
    place = 0
    while pieces[place] is not piece:
        place += 1
    pieces.pop(place)


class GameSetup:
    """What is fixed for a whole game, and shared by its clones."""

    def __init__(self, rules: Rules, pool: CardPool, deck_lists: tuple[tuple[str, ...], ...]) -> None:
        self.rules: Final = rules
        self.pool: Final = pool
        self.compiled: Final[CompiledPool] = compile_pool(pool)
        self.deck_lists = deck_lists
        self.first = 0
        self.position: Position | None = None  # where it began, if not with the deal
        self.sampled = False  # it began as a guess at a view, so no moves lead to it
        # Compiled code reads these much faster from here than from `rules`, and a step sooner than from `compiled`.
        self.definitions: Final = self.compiled.definitions
        self.by_card: Final = self.compiled.by_card
        self.layers: Final = self.compiled.layers
        self.keywords: Final = self.compiled.keywords
        self.goal: Final = rules.goal
        self.hand_size: Final = rules.hand_size
        self.first_attack_turn: Final = rules.first_attack(len(deck_lists))
        self.max_turns: Final = rules.last_turn(len(deck_lists))
        self.max_items: Final = rules.max_items_per_turn
        self.kin_covers: Final = rules.kin_covers


class History:
    """The past as it stood when a game was cloned. Its lists only grow, so a length stands in for a copy."""

    def __init__(self, earlier: History | None, log: list[Any], choices: list[Option]) -> None:
        self.earlier: Final = earlier
        self.log: Final = log
        self.start: Final[int] = 0 if earlier is None else earlier.end
        self.end: Final[int] = self.start + len(log)
        self.choices: Final = choices
        self.chosen: Final = len(choices)
        self.all_chosen: Final[int] = len(choices) + (0 if earlier is None else earlier.all_chosen)


class Player:
    """One seat's belongings. A deck's top is its last card."""

    def __init__(self, seat: int) -> None:
        self.seat: Final = seat
        self.left = ""  # why they have left the game
        self.credits = 0
        self.reputation = 0
        self.next_actions = 0
        self.next_attacks = 0
        self.last_hand_id = 0
        self.deck: list[CompiledCard] = []
        self.hand: list[Piece] = []
        self.grave: tuple[Piece, ...] = ()
        self.removed: tuple[Piece, ...] = ()
        self.warriors: list[Unit] = []  # those it controls, oldest first
        self.warrior_presence = 0  # ALWAYS, and whether they and their opponents have any, as circumstances
        self.alert = -1  # outside these circumstances no surprise in the hand is playable, so a window can skip it

    def holding(self, resource: str) -> int:
        return self.credits if resource == "credits" else self.reputation

    def copy(self, units: dict[int, Unit]) -> Player:
        twin = Player(self.seat)
        twin.left = self.left
        twin.warrior_presence = self.warrior_presence
        twin.credits = self.credits
        twin.reputation = self.reputation
        twin.next_actions = self.next_actions
        twin.next_attacks = self.next_attacks
        twin.last_hand_id = self.last_hand_id
        twin.deck = self.deck.copy()
        twin.hand = self.hand.copy()
        twin.grave = self.grave
        twin.removed = self.removed
        twin.alert = self.alert
        twin.warriors = [units[unit.id] for unit in self.warriors]
        return twin


class State:
    """A whole game. The pending question follows from the rest, so rebuilding the rest is enough to ask it again."""

    # CPython reads attributes more slowly from an object that has over thirty, unless they are slots.
    __slots__ = (
        "about", "actions", "active", "admitting", "all_in_doubt", "asking", "attacked", "attacks", "auto_pass",
        "battle", "cause", "chances", "choices", "combat", "entries", "facts", "features", "frame", "gone", "history",
        "in_doubt", "interventions", "key", "last_id", "lasting", "leavers", "log", "occasion", "options", "ordered",
        "passes", "path", "phase", "picks", "players", "question", "queue", "recent", "recycled", "regear", "result",
        "searches", "setup", "special", "turn", "units", "untidy", "waiting",
    )  # fmt: skip

    def __init__(self, setup: GameSetup, key: str, auto_pass: bool) -> None:
        self.setup: Final = setup
        self.key = key
        self.auto_pass = auto_pass
        self.chances = 0
        self.result: Result | None = None
        self.players: list[Player] = []
        self.leavers: tuple[int, ...] = ()  # the seats that have left, earliest first
        self.last_id = 0

        self.turn = 0
        self.active = 0
        self.phase = START
        self.actions = 0
        self.attacks = 0
        self.attacked = False
        self.recycled = False
        self.entries = 0

        self.battle: list[Unit] = []  # oldest first
        self.units: dict[int, Unit] = {}  # the same, by id
        self.gone: tuple[Unit, ...] = ()  # those that have left while something may still refer to them
        self.lasting: tuple[Lasting, ...] = ()  # on players; those on cards are kept by the cards
        self.facts: tuple[Fact, ...] = ()
        self.recent: tuple[tuple[int, int], ...] = ()  # ids, with what has just happened to each

        # Half-done work, innermost first.
        self.picks: tuple[Option, ...] = ()  # the steps of an unfinished choice
        self.path: tuple[int, ...] = ()  # the same, as indexes into each step's options
        self.frame: Frame | None = None
        self.regear: tuple[int, ...] = ()  # warriors whose gear must be chosen
        self.waiting: tuple[Item, ...] = ()
        self.queue: tuple[Item, ...] = ()
        self.passes = 0
        self.combat: Combat | None = None
        self.ordered: tuple[tuple[int, int], ...] = ()  # warriors that are to attack now, with the actions to pay

        # Short cuts, which can all be worked out from the above.
        self.special: list[Unit] = []  # the units with any feature
        self.features = 0
        self.in_doubt: tuple[Unit, ...] = ()  # these three belong to `board.derived`
        self.all_in_doubt = False
        self.untidy = False
        self.searches: dict[tuple[object, int], Any] | None = None  # see `remembering`
        self.admitting = False  # see `names.admits`

        self.asking = 0
        self.occasion = ""  # what the first step of the pending question was about
        self.question = ""
        self.about = ""
        self.options: tuple[Option, ...] = ()

        self.cause: Cause | None = None
        self.history: History | None = None
        self.log: list[Any] = []
        self.choices: list[Option] = []  # the finished ones
        self.interventions: tuple[Intervention, ...] = ()

    def clone(self) -> State:
        twin = State(self.setup, self.key, self.auto_pass)
        units = twin.units
        for unit in self.battle:
            copy = units[unit.id] = unit.copy()
            twin.battle.append(copy)
        twin.players = [player.copy(units) for player in self.players]
        twin.special = [units[unit.id] for unit in self.special]
        twin.frame = None if self.frame is None else self.frame.copy()
        twin.combat = None if self.combat is None else self.combat.copy()
        twin.history = History(self.history, self.log, self.choices) if self.log or self.choices else self.history
        twin.chances = self.chances
        twin.result = self.result
        twin.last_id = self.last_id
        twin.turn = self.turn
        twin.active = self.active
        twin.phase = self.phase
        twin.actions = self.actions
        twin.attacks = self.attacks
        twin.attacked = self.attacked
        twin.recycled = self.recycled
        twin.entries = self.entries
        twin.gone = self.gone
        twin.lasting = self.lasting
        twin.recent = self.recent
        twin.ordered = self.ordered
        twin.facts = self.facts
        twin.picks = self.picks
        twin.path = self.path
        twin.regear = self.regear
        twin.waiting = self.waiting
        twin.queue = self.queue
        twin.passes = self.passes
        twin.leavers = self.leavers
        twin.interventions = self.interventions
        twin.features = self.features
        twin.untidy = self.untidy  # nothing else is in doubt while a question is pending
        twin.asking = self.asking
        twin.occasion = self.occasion
        twin.question = self.question
        twin.about = self.about
        twin.options = self.options
        return twin

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def pick(self, among: int) -> int:
        """A random number below `among`."""
        self.chances += 1
        return chance.words(self.key, self.chances, 1)[0] % among

    def shuffle(self, deck: list[CompiledCard]) -> None:
        self.chances += 1
        chance.shuffle(deck, self.key, self.chances)

    def add_unit(self, unit: Unit) -> None:
        self.units[unit.id] = unit
        self.battle.append(unit)
        if unit.definition.printed is not None:
            warriors = self.players[unit.controller].warriors
            warriors.append(unit)
            if len(warriors) == 1:
                self._note_who_has_warriors()
        if unit.definition.features:
            self.special.append(unit)
            self.features |= unit.definition.features

    def remove_unit(self, unit: Unit) -> None:
        del self.units[unit.id]
        take_out(self.battle, unit)
        if unit.definition.printed is not None:
            warriors = self.players[unit.controller].warriors
            take_out(warriors, unit)
            if not warriors:
                self._note_who_has_warriors()
        if unit.definition.features:
            take_out(self.special, unit)
            self.features = 0
            for other in self.special:
                self.features |= other.definition.features

    def attached_to(self, unit: Unit) -> tuple[int, ...]:
        """The cards attached to a card in the battle, or to either member of its pair."""
        return unit.attached + self.units[unit.partner].attached if unit.partner else unit.attached

    def regroup(self) -> None:
        """Sort the warriors by controller again."""
        for player in self.players:
            player.warriors = [
                unit for unit in self.battle if unit.definition.printed is not None and unit.controller == player.seat
            ]
        self._note_who_has_warriors()

    def _note_who_has_warriors(self) -> None:
        armies = len([player for player in self.players if player.warriors])
        for player in self.players:
            theirs = HAS_WARRIOR if armies > (1 if player.warriors else 0) else HAS_NO_WARRIOR
            player.warrior_presence = (
                ALWAYS | (HAS_WARRIOR if player.warriors else HAS_NO_WARRIOR) | theirs << THEIRS_SHIFT
            )

    def in_turn_from(self, seat: int) -> list[Player]:
        """Those who still play, round the table from this seat."""
        return [player for player in self.players[seat:] + self.players[:seat] if not player.left]

    def opponents(self, seat: int) -> list[Player]:
        """The others who still play, in turn after this seat."""
        found: list[Player] = []
        seats = len(self.players)
        for step in range(1, seats):
            player = self.players[(seat + step) % seats]
            if not player.left:
                found.append(player)
        return found

    def ask(self, seat: int, question: str, options: list[Option], about: str = "") -> None:
        self.asking = seat
        self.question = question
        self.options = tuple(options)
        self.about = about
        self.cause = None


class remembering:
    """While nothing changes, has each search of the table made only once for each source.

    Without it, a crowd of cards that each count the crowd for each of the crowd would take seconds to read.
    """

    def __init__(self, state: State) -> None:
        self._state: Final = state
        self._before: Final = state.searches

    def __enter__(self) -> None:
        if self._before is None:
            self._state.searches = {}

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self._state.searches = self._before
