"""A card's definition, and the abilities on it."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import field, frozen

from supertrooper.cards.effects import Effect, PlayRule, Price
from supertrooper.cards.selectors import Condition, Number, Select, names_in
from supertrooper.cards.words import CardType, Happening, Keyword, Owner, Resource, Slot, Timing


@frozen(kw_only=True)
class Target:
    """Cards in the battle, the Queue or a grave, named as an item enters the Queue.

    An ability's targets are independent: one can't refer to another, and two may name the same card.
    Those of a card being played can't refer to itself, its host or its caster either.

    Attributes:
        cards: What may be named.
        count: How many different cards.
        up_to: Fewer will do, even none.
        pair: With a count of 2, they must be warriors that could be linked to each other.
    """

    cards: Select
    count: int = 1
    up_to: bool = False
    pair: bool = False


@frozen(kw_only=True)
class Cost:
    """What activating an ability costs, or what playing a card costs beyond its printed actions and value.

    Attributes:
        actions: Actions.
        credits: Credits, perhaps computed: from the table, and from the first target or the host too.
        reputation: Reputation.
        discard: This many cards from your hand.
        destroy_self: This card is destroyed.
        recover: One of these cards goes from a grave to the bottom of its owner's deck.
        any_amount: You pay as much of this as you like, at least 1. The number `Paid` reads it.
        give_up: One of these cards of yours leaves the battle. The effects know it as "chosen".
        to: Where that card goes.
    """

    actions: int = 0
    credits: Number = 0
    reputation: int = 0
    discard: int = 0
    destroy_self: bool = False
    recover: Select | None = None
    any_amount: Resource | None = None
    give_up: Select | None = None
    to: Literal["grave", "hand", "deck_top", "deck_bottom", "removed"] = "grave"


@frozen(kw_only=True)
class Trigger:
    """What sets off a triggered ability.

    Attributes:
        when: What happens.
        subject: To or by which cards. None is this card; but on an attached card or a war zone it is the host,
            except for "arrives" and "leaves".
        player: Whose turn starts or ends, or who mines.
        also: Other happenings that set it off as well.
    """

    when: Happening
    subject: Select | None = None
    player: Owner = "you"
    also: tuple[Happening, ...] = ()

    @property
    def happenings(self) -> tuple[Happening, ...]:
        """All that set it off."""
        return (self.when, *self.also)


@frozen(kw_only=True)
class Ability:
    """Timing or trigger + condition + cost + targets + effects.

    Attributes:
        timing: When it acts. A card has at most one "play" ability.
        trigger: Set exactly when the timing is "trigger".
        condition: Must hold to play or activate it, at the moment it triggers, or for as long as it is static.
        cost: Only for "play", "action" and "surprise".
        once_per_turn: For activated and triggered abilities.
        targets: At most three, called "target", "target2" and "target3". A static ability has none.
        effects: Done in order. A static ability has only lasting ones.
        name: By language code, for an ability that its set declares and that cards use like a keyword.
    """

    timing: Timing
    trigger: Trigger | None = None
    condition: Condition | None = None
    cost: Cost = Cost()
    once_per_turn: bool = False
    targets: tuple[Target, ...] = ()
    effects: tuple[Effect, ...] = ()
    name: Mapping[str, str] = field(factory=dict, hash=False)


def is_about_playing(ability: Ability) -> bool:
    """Whether it is static, and about playing this very card. It then holds only in the hand and the Queue."""
    return ability.timing == "static" and any(
        isinstance(effect, Price | PlayRule) and effect.cards.which == "self" for effect in ability.effects
    )


def priced_by(ability: Ability) -> Literal["target", "host"] | None:
    """The card that must be named before its cost in credits is known."""
    names = names_in(ability.cost.credits)
    return "target" if "target" in names else "host" if "host" in names and ability.timing == "play" else None


@frozen(kw_only=True)
class Card:
    """What is printed on a card.

    An attached card gives its fight, shoot, defence and keywords (but "unique") to its host, and a war zone
    to the warrior in it. Animals and war zones give their value too, and cost no credits.

    Attributes:
        id: "set:card".
        type: One of the ten card types.
        name: By language code.
        affiliation: An affiliation's id, or None.
        tags: Tag ids, such as "robot".
        actions: The actions that playing it costs. Left out, that is 1, or 0 for a surprise.
        fight: The stat, or the bonus that it gives.
        shoot: The stat, or the bonus that it gives.
        defence: The stat, or the bonus that it gives.
        value: Its price in credits, and for a warrior the reputation that killing it scores.
        keywords: Printed keywords.
        slot: For gear, the limit that it counts against.
        host: What a circumstance or an enchantment is attached to; None stands alone.
            For gear and animals, further demands on your warrior.
        abilities: In printed order.
        flavour: By language code.
        author: Who invented it.
        art: A picture's file name, relative to the set's file.
        meta: Anything else. The engine never reads it.
        note: Its designer's note, by language code. It is printed apart from the rules text, and changes no rule.
    """

    id: str
    type: CardType
    name: Mapping[str, str] = field(hash=False)
    affiliation: str | None = None
    tags: tuple[str, ...] = ()
    actions: int = field()
    fight: int = 0
    shoot: int = 0
    defence: int = 0
    value: int = 0
    keywords: tuple[Keyword, ...] = ()
    slot: Slot | None = None
    host: Select | None = None
    abilities: tuple[Ability, ...] = ()
    flavour: Mapping[str, str] = field(factory=dict, hash=False)
    author: str | None = None
    art: str | None = None
    meta: Mapping[str, Any] = field(factory=dict, hash=False)
    note: Mapping[str, str] = field(factory=dict, hash=False)

    @actions.default
    def _usual_actions(self) -> int:
        return 0 if self.type == "surprise" else 1

    @property
    def price(self) -> int:
        """The credits that its printed value costs."""
        return 0 if self.type in ("zone", "animal") else max(0, self.value)

    def title(self, lang: str = "en") -> str:
        """Its name in `lang`, else in English, else in any language that it has."""
        return in_language(self.name, lang) or self.id


def in_language(texts: Mapping[str, str], lang: str) -> str:
    """The text in `lang`, else in English, else in any language that it is given in, else nothing."""
    return texts.get(lang) or texts.get("en") or next(iter(texts.values()), "")
