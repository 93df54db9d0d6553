"""Cards in the form that the rules run: plain classes, made once for a pool and shared by all its games."""

from typing import Final

from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import AS_IT_STANDS, NOBODY, YOU
from supertrooper.engine.compiled.instructions import Continuous, Instruction
from supertrooper.engine.compiled.terms import NOTHING, Selector, Term
from supertrooper.model import Option, Stats


class Step:
    """One thing that must be named before an item enters the Queue."""

    def __init__(self, kind: str, cards: Selector, count: int = 1, up_to: bool = False, pair: bool = False) -> None:
        self.kind: Final = kind
        self.lack: Final = kind if kind in ("recover", "give_up") else f"no_{kind}"  # the Refusal, if nothing will do
        self.discards: Final = kind == "discard"
        self.asks_amount: Final = kind == "amount"
        self.cards: Final = cards
        self.count: Final = count
        self.up_to: Final = up_to
        self.pair: Final = pair
        # What the rules demand of a card in the battle, beyond the selector.
        self.required = 0
        self.forbidden = 0
        self.affiliations = 0
        self.aims = False  # an immunity by filter protects from it


class CompiledAbility:
    """A compiled ability."""

    def __init__(self, index: int) -> None:
        self.index: Final = index  # -1 for the play of a card that prints no such ability
        self.timing = 0  # the bits of its happenings, ACTION_ABILITY or SURPRISE_ABILITY
        self.subject = NOTHING
        self.who = YOU
        self.condition: Term | None = None
        self.once = False
        self.actions = 0
        self.credits = 0
        self.computed_credits: Term | None = None
        self.reputation = 0
        self.priced_step: Step | None = None  # `computed_credits` reads the card that it names
        self.any_amount = ""  # the resource of which the player pays as much as they like
        self.gives_up_self = False
        self.given_up_to = "grave"
        self.needs = 0  # one of these circumstances must hold
        self.needs_opponent = False  # some effect acts on one opponent, who must be named
        self.reads_opponent = False  # that, or some number is about the opponent
        self.steps: tuple[Step, ...] = ()
        self.targets: tuple[Step, ...] = ()  # those of `steps` that are targets
        self.program: tuple[Instruction, ...] = ()


NO_ABILITY: Final = CompiledAbility(-1)


class Static:
    """One effect of an ability that holds always, with that ability's condition."""

    def __init__(self, instruction: Continuous, condition: Term | None) -> None:
        self.instruction: Final = instruction
        self.condition: Final = condition


class CompiledCard:
    """A compiled card definition."""

    def __init__(self, index: int, card: str, type: int) -> None:
        self.index: Final = index
        self.card: Final = card
        self.type: Final = type
        self.immunity: Final = codes.IMMUNITY_TO.get(type, 0)  # the keyword that protects from it
        self.slot = 0
        self.affiliations = 0
        self.tags = 0
        self.stats: tuple[int, ...] = (0, 0, 0, 0)
        self.printed: Stats | None = None
        self.keywords = 0  # its own
        self.gives = 0  # its host's
        self.host: Step | None = None
        self.caster: Step | None = None
        self.play = NO_ABILITY
        self.abilities: tuple[CompiledAbility, ...] = ()
        self.statics: tuple[Static, ...] = ()
        self.about_playing: tuple[Static, ...] = ()  # the statics that hold in the hand and the Queue instead
        self.instructions: list[Instruction] = []
        self.features = 0
        self.local_layers = 0
        # Copied from `play`, to be read a step sooner.
        self.actions = 0
        self.credits = 0
        self.has_fixed_terms = True  # none of its own abilities changes its cost or its timing
        self.needs = 0
        self.needs_in_window = 0
        self.plain = False  # paying for it is all that playing it takes
        self.play_option = Option(kind="play")  # at its printed cost
        self.discard_options: tuple[Option, ...] = ()  # as an earlier step, and as the last
        self.probes: tuple[AbilityScope, ...] = ()  # by seat: the scope in which it is judged while in a hand

    def is_among(self, definitions: list[CompiledCard]) -> bool:
        """Like `in`, which is slow because it must allow for `__eq__`."""
        return any(each is self for each in definitions)


NO_CARD: Final = CompiledCard(-1, "", 0)


class CompiledPool:
    """A pool's definitions, and which of the costlier rules any of them calls for, so that games can skip the rest."""

    def __init__(self, definitions: list[CompiledCard], tags: dict[str, int], affiliations: dict[str, int]) -> None:
        self.definitions: Final = definitions
        self.by_card: Final = {definition.card: definition for definition in definitions}
        self.tag_bits: Final = tags
        self.affiliation_bits: Final = affiliations
        self.layers = 0  # of all its lasting effects
        self.keywords = 0  # all that are printed or granted
        self.recent = 0  # the happenings that some selector looks back on
        self.combat_matters = False  # what a combatant comes to may depend on a rule about its enemy or its war zone


class AbilityScope:
    """What the words of an ability stand for. Cards are held by id, with 0 for none."""

    def __init__(self, seat: int, definition: CompiledCard, source: int = 0, reads: int = AS_IT_STANDS) -> None:
        self.seat: Final = seat
        self.definition: Final = definition
        self.source = source
        self.reads = reads
        self.concerned = seat  # the controller of the first target, or of the subject; perhaps NOBODY
        self.opponent = NOBODY  # the one that it names or attacks
        self.caster = 0
        self.host = 0
        self.subject = 0
        self.other = 0
        self.affected = 0
        self.paid = 0
        self.targets: tuple[tuple[int, ...], ...] = ()
        self.chosen: tuple[int, ...] = ()
        self.moved: tuple[int, ...] = ()

    def copy(self) -> AbilityScope:
        twin = AbilityScope(self.seat, self.definition, self.source)
        twin.caster = self.caster
        twin.host = self.host
        twin.subject = self.subject
        twin.other = self.other
        twin.paid = self.paid
        twin.affected = self.affected
        twin.concerned = self.concerned
        twin.opponent = self.opponent
        twin.targets = self.targets
        twin.chosen = self.chosen
        twin.moved = self.moved
        return twin
