"""The things that a game is made of. They refer to each other by id, so that copying one copies nothing else.

Nothing that they hold leads back to them, so the compiled ones are spared the garbage collector.
"""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import DIRECT, GROUND, NOBODY
from supertrooper.engine.compiled.instructions import Continuous
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility, CompiledCard
from supertrooper.model import CardView, Option

Cause = tuple[Any, ...]
"""A Queue item's id and card, as the log names it."""


@mypyc_attr(acyclic=True)
class Piece:
    """A card in a hand, a grave or out of the game. It never changes: a card that moves is a new piece."""

    shown: CardView | None = None

    def __init__(self, id: int, definition: CompiledCard, owner: int) -> None:
        self.id: Final = id
        self.definition: Final = definition
        self.owner: Final = owner
        self.controller = owner


@mypyc_attr(acyclic=True)
class Lasting:
    """A lasting effect with its numbers worked out. It never changes."""

    def __init__(
        self,
        instruction: Continuous,
        definition: CompiledCard,
        stamp: int,
        seat: int,
        source: int,
        numbers: tuple[int, ...],
    ) -> None:
        self.instruction: Final = instruction
        self.definition: Final = definition
        self.stamp: Final = stamp  # ids and stamps share one counter, so a smaller one is older
        self.seat: Final = seat
        self.source: Final = source
        self.numbers: Final = numbers
        self.opponent = NOBODY  # the only player that it is on, if it names one
        self.stopped_by = 0  # for a static ability of another card, the immunity to that card

    def covers(self, seat: int) -> bool:
        """Whether this effect on players is on that one."""
        return codes.concerns(self.instruction.who, self.seat, seat) and (
            self.opponent == NOBODY or self.opponent == seat
        )


@mypyc_attr(acyclic=True)
class Unit(Piece):
    """A card in the battle. Linked warriors hold the same tags, affiliations, keywords, sphere and wound."""

    def __init__(self, id: int, definition: CompiledCard, owner: int, controller: int) -> None:
        Piece.__init__(self, id, definition, owner)
        self.controller = controller
        self.side = controller  # who controls it when no effect says otherwise
        self.keywords = definition.keywords
        self.tags = definition.tags
        self.affiliations = definition.affiliations
        self.sphere = GROUND
        self.wounded = False
        self.stowed = False
        self.shields = 0
        self.host = 0
        self.partner = 0
        self.caster = 0
        self.used = 0  # a bit for each once-per-turn ability
        self.latched = 0  # a bit for each "becomes true" ability whose condition holds
        self.slain = 0  # a bit for each seat that has lost a warrior to it
        self.free_attacks = 0
        self.marks = 0
        self.attached: tuple[int, ...] = ()
        self.counters: tuple[tuple[str, int], ...] = ()
        self.lasting: tuple[Lasting, ...] = ()
        self.attack_option: Option | None = None  # for an ordinary attack, once it has been offered
        self.defender_option: Option | None = None
        self.transfer_options: tuple[Option, ...] = ()
        self.offered_for = -1  # the controller, sphere and keywords that those two were made for
        self.last_stats: tuple[int, ...] = ()  # once it has left

    def copy(self) -> Unit:
        twin = Unit(self.id, self.definition, self.owner, self.controller)
        twin.side = self.side
        twin.keywords = self.keywords
        twin.tags = self.tags
        twin.marks = self.marks
        twin.affiliations = self.affiliations
        twin.sphere = self.sphere
        twin.wounded = self.wounded
        twin.stowed = self.stowed
        twin.shields = self.shields
        twin.host = self.host
        twin.partner = self.partner
        twin.caster = self.caster
        twin.used = self.used
        twin.latched = self.latched
        twin.slain = self.slain
        twin.free_attacks = self.free_attacks
        twin.attached = self.attached
        twin.counters = self.counters
        twin.lasting = self.lasting
        twin.attack_option = self.attack_option
        twin.defender_option = self.defender_option
        twin.transfer_options = self.transfer_options
        twin.offered_for = self.offered_for
        return twin

    def follows(self) -> bool:
        """Whether it is the younger of a linked pair, for which the older one acts."""
        return 0 < self.partner < self.id

    def is_or_joins(self, id: int) -> bool:
        """Whether `id` is this card's or its partner's."""
        return id != 0 and (self.id == id or self.partner == id)

    def is_bare(self) -> bool:
        """Whether only other cards' static abilities, or a war zone, could make it differ from what is printed."""
        return len(self.attached) + len(self.lasting) + self.partner + self.definition.local_layers == 0

    def counters_of(self, name: str) -> int:
        for each, count in self.counters:
            if each == name:
                return count
        return 0


@mypyc_attr(acyclic=True)
class Item(Piece):
    """Something in the Queue, or a trigger on its way there. It never changes once it has entered.

    An attack's scope has the attacker as `source`, the defender as `other` and the defending player as `opponent`.
    """

    def __init__(self, id: int, what: int, ability: CompiledAbility, scope: AbilityScope) -> None:
        Piece.__init__(self, id, scope.definition, scope.seat)
        self.shows_card: Final = what == codes.CARD or what == codes.COPY  # so a filter on cards can pass it
        waits = (
            scope.definition.type << codes.CARD_WAITS_SHIFT if self.shows_card else 1 << what + codes.ITEM_WAITS_SHIFT
        )
        self.signal: Final = waits  # tells cards that target such an item that one waits
        self.tag: Final[Cause] = (id, scope.definition.card)
        self.what: Final = what
        self.ability: Final = ability
        self.scope: Final = scope
        self.sphere = GROUND
        self.tactic = DIRECT
        self.zone = 0
        self.follow_up = False


@mypyc_attr(acyclic=True)
class Frame:
    """An item that is resolving, and how far it has got."""

    def __init__(self, item: Item, scope: AbilityScope) -> None:
        self.item: Final = item
        self.scope: Final = scope
        self.position = 0
        # Progress within an instruction that asks more than once.
        self.round = 0
        self.left = 0
        self.low = 0
        self.high = 0
        self.cards: tuple[int, ...] = ()
        self.afterwards = "grave"  # where its card goes when it is done

    def go_to(self, position: int) -> None:
        self.position = position
        self.round = self.left = self.low = self.high = 0

    def copy(self) -> Frame:
        twin = Frame(self.item, self.scope.copy())
        twin.position = self.position
        twin.round = self.round
        twin.left = self.left
        twin.low = self.low
        twin.high = self.high
        twin.cards = self.cards
        twin.afterwards = self.afterwards
        return twin


@mypyc_attr(acyclic=True)
class Combat:
    """The combat under way. A combatant that has withdrawn is 0."""

    def __init__(self, item: Item) -> None:
        self.item: Final = item
        self.defending: Final = item.scope.opponent
        self.attacker = item.scope.source
        self.defender = item.scope.other
        self.tactic = item.tactic
        self.attacker_zone = item.zone
        self.defender_zone = 0
        self.step = 0

    def copy(self) -> Combat:
        twin = Combat(self.item)
        twin.attacker = self.attacker
        twin.defender = self.defender
        twin.tactic = self.tactic
        twin.attacker_zone = self.attacker_zone
        twin.defender_zone = self.defender_zone
        twin.step = self.step
        return twin


@mypyc_attr(acyclic=True)
class Fact:
    """A hidden card that one viewer can place."""

    def __init__(self, viewer: int, seat: int, position: int, definition: CompiledCard) -> None:
        self.viewer: Final = viewer  # a seat, or SPECTATOR
        self.seat: Final = seat
        self.position: Final = position  # from the deck's bottom, or IN_HAND
        self.definition: Final = definition


IN_HAND: Final = -1
