"""What abilities do. An effect skips any card that it can't apply to, and never fails."""

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from supertrooper.cards.selectors import Condition, Number, Select
from supertrooper.cards.words import Destination, Duration, Keyword, PlayerRule, Resource, Sphere, Stat, Tactic, Who

__all__ = [
    "AddCounters",
    "AddStats",
    "AttackNow",
    "Cancel",
    "CardRule",
    "Choose",
    "Control",
    "Copy",
    "Destroy",
    "Discard",
    "DoubleStats",
    "Draw",
    "Drawing",
    "EndCombat",
    "ExtraActions",
    "Fetch",
    "FollowUp",
    "Gain",
    "GearBonus",
    "Grant",
    "Heal",
    "Identity",
    "If",
    "Impose",
    "Kill",
    "KillBonus",
    "Link",
    "Look",
    "Lose",
    "May",
    "Move",
    "OneOf",
    "PlayRule",
    "PlayerImmunity",
    "Prevent",
    "Price",
    "Remove",
    "Scoring",
    "SetStats",
    "SetTactic",
    "SwapDefender",
    "SwapStats",
    "Take",
    "Together",
    "Transfer",
    "Withdraw",
    "Wound",
]

# Effects on cards in public places.


@frozen(kw_only=True)
class Wound:
    """Wound warriors. A second wound kills, and scores for you."""

    cards: Select


@frozen(kw_only=True)
class Heal:
    """Heal wounded warriors."""

    cards: Select


@frozen(kw_only=True)
class Kill:
    """Kill warriors, scoring for those of the opponent."""

    cards: Select


@frozen(kw_only=True)
class Destroy:
    """Send cards from the battle to the grave, scoring nothing."""

    cards: Select


@frozen(kw_only=True)
class Prevent:
    """Prevent the next wound that each of these warriors would take this turn."""

    cards: Select


@frozen(kw_only=True)
class Move:
    """Move cards from the battle, a grave, a hand or a deck. No one chooses: all that match are moved.

    Into the battle they come under your control, and only if they are of a type that stays there.
    One that needs a host is attached to the first card of `onto` that can take it, or doesn't move.
    Every other destination is the owner's. A card that acts once and moves "self" goes there in place of the grave.

    With `choose_host`, you pick each card's host among `onto`. With `random`, chance picks so many of the cards.
    """

    cards: Select
    to: Destination
    onto: Select | None = None
    choose_host: bool = False
    random: int = 0


@frozen(kw_only=True)
class Transfer:
    """Move warriors to a sphere, if they have the keyword that it needs."""

    cards: Select
    to: Sphere


@frozen(kw_only=True)
class AddCounters:
    """Put counters called `name` on cards in the battle; a negative amount takes them off."""

    cards: Select
    name: str
    amount: Number = 1


@frozen(kw_only=True)
class Link:
    """Link the first two of `cards` and `to`, if they are unlinked warriors of one player in one sphere."""

    cards: Select
    to: Select | None = None


@frozen(kw_only=True)
class FollowUp:
    """Let each of these warriors attack the opponent directly once this turn, covered or not, for no action."""

    cards: Select


@frozen(kw_only=True)
class AttackNow:
    """Have each of these warriors of the active player attack for no action, once the Queue and any combat are over."""

    cards: Select


@frozen(kw_only=True)
class Copy:
    """Put a copy of each of these events, which lie in a grave, into the Queue. You name its targets."""

    cards: Select


@frozen(kw_only=True)
class Cancel:
    """Cancel items in the Queue. A cancelled card goes `to` its owner's grave, or elsewhere."""

    cards: Select
    to: Literal["grave", "hand", "deck_top", "deck_bottom", "removed"] = "grave"


# Effects on the combat.


@frozen(kw_only=True)
class EndCombat:
    """Cancel the combat."""


@frozen(kw_only=True)
class SwapDefender:
    """Make the first of these, a warrior of the defending player, the defender. Not in a direct attack."""

    cards: Select


@frozen(kw_only=True)
class SetTactic:
    """Change the combat's tactic."""

    to: Literal["fight", "shoot", "other"]


@frozen(kw_only=True)
class Withdraw:
    """Take these warriors out of the combat, which then has no strikes."""

    cards: Select


# Effects on players.


@frozen(kw_only=True)
class Gain:
    """A player gains credits or reputation."""

    resource: Resource
    amount: Number
    player: Who = "you"


@frozen(kw_only=True)
class Lose:
    """A player loses credits or reputation, down to 0."""

    resource: Resource
    amount: Number
    player: Who = "opponent"


@frozen(kw_only=True)
class Take:
    """The opponent loses credits or reputation, and you gain what was lost."""

    resource: Resource
    amount: Number


@frozen(kw_only=True)
class ExtraActions:
    """A player gets more actions: in this turn, if it is theirs, or in their next one."""

    amount: Number = 1
    kind: Literal["ordinary", "attack"] = "ordinary"
    turn: Literal["this", "next"] = "this"
    player: Who = "you"


@frozen(kw_only=True)
class Draw:
    """A player draws cards."""

    amount: Number = 1
    player: Who = "you"


@frozen(kw_only=True)
class Discard:
    """A player discards cards of their choice, or at random."""

    amount: Number = 1
    player: Who = "opponent"
    random: bool = False


@frozen(kw_only=True)
class Look:
    """You look at one player's hand, or at the top of their deck. `cards` has no filters."""

    cards: Select


@frozen(kw_only=True)
class Fetch:
    """You look at one player's hand, deck top or whole deck, and move up to `count` matching cards of your choice.

    A whole deck is shuffled afterwards, so it can't be fetched to itself. `to` and `onto` are as in Move.
    `rest` is where the remainder of a deck's top goes. With `must`, you can't stop while a card matches.
    """

    cards: Select
    to: Destination
    count: int = 1
    onto: Select | None = None
    rest: Literal["stay", "deck_bottom", "grave"] = "stay"
    must: bool = False


# Lasting effects. In a static ability they hold while the card is in the battle, and `until` is None.
# Anywhere else they need `until`, and their cards and numbers are fixed as they resolve.


@frozen(kw_only=True)
class AddStats:
    """Add to warriors' stats; with `against`, only while each is in combat with such a warrior."""

    cards: Select
    fight: Number = 0
    shoot: Number = 0
    defence: Number = 0
    value: Number = 0
    until: Duration | None = None
    against: Select | None = None


@frozen(kw_only=True)
class SetStats:
    """Replace warriors' printed stats; None leaves one alone."""

    cards: Select
    fight: Number | None = None
    shoot: Number | None = None
    defence: Number | None = None
    value: Number | None = None
    until: Duration | None = None


@frozen(kw_only=True)
class DoubleStats:
    """Double warriors' stats."""

    cards: Select
    stats: tuple[Stat, ...]
    until: Duration | None = None


@frozen(kw_only=True)
class SwapStats:
    """Swap two stats of warriors."""

    cards: Select
    stats: tuple[Stat, Stat]
    until: Duration | None = None


@frozen(kw_only=True)
class GearBonus:
    """Change each positive printed bonus that these pieces of gear give: add to it, then perhaps double it."""

    cards: Select
    add: int = 0
    double: bool = False
    until: Duration | None = None


@frozen(kw_only=True)
class KillBonus:
    """Kills by these warriors score more reputation."""

    cards: Select
    amount: Number
    until: Duration | None = None


@frozen(kw_only=True)
class Grant:
    """Give keywords to cards in the battle; with `against`, only while each is in combat with such a warrior."""

    cards: Select
    keywords: tuple[Keyword, ...]
    until: Duration | None = None
    against: Select | None = None


@frozen(kw_only=True)
class Remove:
    """Take keywords from cards in the battle. Removal beats any grant."""

    cards: Select
    keywords: tuple[Keyword, ...]
    until: Duration | None = None


@frozen(kw_only=True)
class Control:
    """You control these cards. Gear and animals always follow their user. If static, `cards` is the host."""

    cards: Select
    until: Duration | None = None


@frozen(kw_only=True)
class Price:
    """Playing cards costs more, or less. `cards` holds the player as `owner`, and filters on what is printed.

    In a static ability it may be "self": the card's own price, which holds while it is in the hand.
    """

    cards: Select
    credits: Number = 0
    actions: int = 0
    until: Duration | None = None


@frozen(kw_only=True)
class Impose:
    """Put a player under a special rule."""

    rule: PlayerRule
    player: Literal["you", "opponent", "everyone"]
    until: Duration | None = None


@frozen(kw_only=True)
class PlayRule:
    """Cards can't be played, can be played whenever a surprise can, or can't be cancelled. `cards` is as in Price."""

    rule: Literal["cant_play", "as_surprise", "cant_cancel"]
    cards: Select
    until: Duration | None = None


@frozen(kw_only=True)
class CardRule:
    """A rule between `cards` in the battle and any card that passes the filters of `matching`.

    Attributes:
        rule: Matching cards can neither target nor affect them ("immune_to"), or can't be attached to them
            ("cant_attach"). They can't cast matching spells ("cant_cast"), or use matching cards whatever their
            affiliation ("may_use"). They can't attack matching warriors, or can't be attacked by them.
        cards: The cards that are under the rule.
        matching: It names no card, and is tested whenever the rule matters.
        tactic: For the rules about attacks, the only tactic that is barred.
        until: How long it lasts.
    """

    rule: Literal["immune_to", "cant_attach", "cant_cast", "may_use", "cant_attack", "cant_be_attacked_by"]
    cards: Select
    matching: Select
    tactic: Tactic | None = None
    until: Duration | None = None


@frozen(kw_only=True)
class PlayerImmunity:
    """The abilities of `matching` cards pass over a player, and that player's hand and deck."""

    matching: Select
    player: Literal["you", "opponent", "everyone"] = "you"
    until: Duration | None = None


@frozen(kw_only=True)
class Identity:
    """Give tags or affiliations to cards in the battle, or take them. Removal beats any grant."""

    cards: Select
    kind: Literal["tag", "affiliation"]
    names: tuple[str, ...]
    removes: bool = False
    until: Duration | None = None


@frozen(kw_only=True)
class Scoring:
    """Say who scores the kills in which these warriors have this `role`: you, the victim's controller, or nobody."""

    cards: Select
    role: Literal["victim", "killer"]
    player: Literal["you", "victim", "nobody"]
    until: Duration | None = None


@frozen(kw_only=True)
class Drawing:
    """Add to the hand size that a player draws up to as their turn starts, or to the number of cards then drawn."""

    kind: Literal["hand_size", "turn_draw"]
    amount: Number
    player: Literal["you", "opponent", "everyone"] = "you"
    until: Duration | None = None


# Effects that steer others.


@frozen(kw_only=True)
class Choose:
    """A player, or chance, picks cards in the battle or a grave without targeting them. They become "chosen".

    Exactly `count` are picked, or as many as there are; with `up_to`, a player may stop sooner.
    """

    cards: Select
    count: int = 1
    up_to: bool = False
    by: Literal["you", "opponent", "random"] = "you"


@frozen(kw_only=True)
class If:
    """Do one list of effects or the other."""

    condition: Condition
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()


@frozen(kw_only=True)
class May:
    """You choose whether to do these effects, paying `pay` credits if so."""

    effects: tuple[Effect, ...]
    pay: int = 0


@frozen(kw_only=True)
class OneOf:
    """You, or chance, choose one list of effects as the ability resolves."""

    modes: tuple[tuple[Effect, ...], ...]
    random: bool = False


@frozen(kw_only=True)
class Together:
    """Select the cards for all these effects before doing any of them. Lasting ones begin last."""

    effects: tuple[CardEffect | LastingEffect, ...]


CardEffect = Wound | Heal | Kill | Destroy | Prevent | Move | Transfer | AddCounters
LastingEffect = (
    AddStats
    | SetStats
    | DoubleStats
    | SwapStats
    | GearBonus
    | KillBonus
    | Grant
    | Remove
    | Control
    | Price
    | Impose
    | PlayRule
    | CardRule
    | PlayerImmunity
    | Identity
    | Scoring
    | Drawing
)
Effect = (
    CardEffect
    | LastingEffect
    | Link
    | FollowUp
    | AttackNow
    | Copy
    | Cancel
    | EndCombat
    | SwapDefender
    | SetTactic
    | Withdraw
    | Gain
    | Lose
    | Take
    | ExtraActions
    | Draw
    | Discard
    | Look
    | Fetch
    | Choose
    | If
    | May
    | OneOf
    | Together
)


def walk(effects: tuple[Effect, ...]) -> Iterator[Effect]:
    """Yield every effect, each before those inside it. `Option.effect` counts in this order."""
    for effect in effects:
        yield effect
        if isinstance(effect, If):
            yield from walk(effect.then + effect.otherwise)
        elif isinstance(effect, May | Together):
            yield from walk(effect.effects)
        elif isinstance(effect, OneOf):
            for mode in effect.modes:
                yield from walk(mode)
