"""Cards in the form that the rules run: plain classes, made once for a pool and shared by all its games."""

from typing import Final

from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import ALL, AS_IT_STANDS, BATTLE, EVERYONE, FOREVER, NOBODY, WARRIOR, YOU
from supertrooper.model import Option, Stats


class Selector:
    """A compiled `Select`. A mask of 0 lets everything pass."""

    def __init__(self, which: int = ALL, types: int = 0, owner: int = EVERYONE) -> None:
        self.which = which
        self.types = types
        self.owner: Final = owner
        self.place = BATTLE
        self.top = 0
        self.items = 0
        self.slots = 0
        self.affiliations = 0
        self.not_affiliations = 0
        self.tags = 0
        self.not_tags = 0
        self.keywords = 0
        self.not_keywords = 0
        self.stats: tuple[Term, ...] = ()
        self.wounded: bool | None = None
        self.spheres = 0
        self.in_combat: bool | None = None
        self.killed_yours = False
        self.counter = ""
        self.attached_to: Selector | None = None
        self.can_link = False
        self.among_warriors = which == ALL and types == WARRIOR  # it picks from the warriors in the battle
        self.plain = True  # type and owner are its only filters
        self.tests_print = False  # some filter beyond type and owner applies to cards anywhere
        self.tests_battle = False  # some filter passes only cards in the battle


NOTHING: Final = Selector()


class Term:
    """A compiled number, condition (0 is false) or test of a stat."""

    def __init__(
        self, code: str, constant: int = 0, cards: Selector = NOTHING, parts: tuple["Term", ...] = (), word: str = ""
    ) -> None:
        self.code: Final = code
        self.constant: Final = constant
        self.cards: Final = cards
        self.parts: Final = parts
        self.word: Final = word


class Op:
    """One instruction of an ability. Branches are jumps, so a half-done ability is just a position."""

    def __init__(self, code: str) -> None:
        self.code: Final = code
        self.address = 0  # in its card's `ops`
        self.ability = 0
        self.effect = 0
        self.cards = NOTHING
        self.other: Selector | None = None
        self.numbers: tuple[Term, ...] = ()
        self.constants: tuple[int, ...] = ()  # their values, if none is computed
        self.who = YOU
        self.word = ""
        self.rest = ""
        self.count = 0
        self.mask = 0
        self.stats: tuple[int, ...] = ()
        self.flag = False
        self.random = False
        self.jumps: tuple[int, ...] = ()
        self.inner: tuple[Op, ...] = ()
        self.layer = 0
        self.rank = 0  # the order within a layer
        self.until = FOREVER
        self.local = False  # it reaches only its own card or that card's host


class Step:
    """One thing that must be named before an item enters the Queue."""

    def __init__(self, kind: str, cards: Selector, count: int = 1, up_to: bool = False, pair: bool = False) -> None:
        self.kind: Final = kind
        self.lack: Final = "recover" if kind == "recover" else f"no_{kind}"  # the Refusal, if nothing can be named
        self.cards: Final = cards
        self.count: Final = count
        self.up_to: Final = up_to
        self.pair: Final = pair
        # What the rules demand of a card in the battle, beyond the selector.
        self.required = 0
        self.forbidden = 0
        self.affiliations = 0


class CompiledAbility:
    """A compiled ability."""

    def __init__(self, index: int) -> None:
        self.index: Final = index  # -1 for the play of a card that prints no such ability
        self.timing = 0  # a happening's bit, ACTION_ABILITY or SURPRISE_ABILITY
        self.subject = NOTHING
        self.who = YOU
        self.condition: Term | None = None
        self.once = False
        self.actions = 0
        self.credits = 0
        self.computed_credits: Term | None = None
        self.reputation = 0
        self.destroy_self = False
        self.needs = 0  # one of these circumstances must hold
        self.needs_opponent = False  # some effect acts on one opponent, who must be named
        self.reads_opponent = False  # that, or some number is about the opponent
        self.steps: tuple[Step, ...] = ()
        self.targets: tuple[Step, ...] = ()  # those of `steps` that are targets
        self.program: tuple[Op, ...] = ()


NO_ABILITY: Final = CompiledAbility(-1)


class CompiledCard:
    """A compiled card definition."""

    def __init__(self, index: int, card: str, type: int) -> None:
        self.index: Final = index
        self.card: Final = card
        self.type: Final = type
        self.immunity: Final = codes.IMMUNITY_TO.get(type, 0)  # the keyword that protects from it
        self.slot = 0
        self.affiliations = 0  # bit 0 is "none"
        self.tags = 0
        self.stats: tuple[int, ...] = (0, 0, 0, 0)
        self.printed: Stats | None = None
        self.keywords = 0  # its own
        self.gives = 0  # its host's
        self.host: Step | None = None
        self.caster: Step | None = None
        self.play = NO_ABILITY
        self.abilities: tuple[CompiledAbility, ...] = ()
        self.statics: tuple[CompiledAbility, ...] = ()
        self.ops: list[Op] = []
        self.features = 0
        self.local_layers = 0
        # Copied from `play`, to be read a step sooner.
        self.actions = 0
        self.credits = 0
        self.has_computed_cost = False
        self.needs = 0
        self.needs_in_window = 0
        self.plain = False  # paying for it is all that playing it takes
        self.play_option = Option(kind="play")  # at its printed cost
        self.discard_options: tuple[Option, ...] = ()  # as an earlier step, and as the last
        self.probes: tuple[AbilityScope, ...] = ()  # by seat: the scope in which it is judged while in a hand


NO_CARD: Final = CompiledCard(-1, "", 0)


class AbilityScope:
    """What the words of an ability stand for. Cards are held by id, with 0 for none."""

    def __init__(self, seat: int, definition: CompiledCard, source: int = 0, reads: int = AS_IT_STANDS) -> None:
        self.seat: Final = seat
        self.definition: Final = definition
        self.source = source
        self.reads = reads
        self.concerned = seat  # the controller of the first target, or of the subject
        self.opponent = NOBODY  # the one that it names or attacks
        self.caster = 0
        self.host = 0
        self.subject = 0
        self.other = 0
        self.affected = 0
        self.targets: tuple[tuple[int, ...], ...] = ()
        self.chosen: tuple[int, ...] = ()
        self.moved: tuple[int, ...] = ()

    def copy(self) -> "AbilityScope":
        twin = AbilityScope(self.seat, self.definition, self.source)
        twin.caster = self.caster
        twin.host = self.host
        twin.subject = self.subject
        twin.other = self.other
        twin.affected = self.affected
        twin.concerned = self.concerned
        twin.opponent = self.opponent
        twin.targets = self.targets
        twin.chosen = self.chosen
        twin.moved = self.moved
        return twin
