"""What a card offers, as numbers that add up over a hand, a table or a grave. They are read from its definition."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from supertrooper.ai.bots.appraisal import acts_on_arrival, force
from supertrooper.cards import Ability, Card, CardPool, walk
from supertrooper.cards import effects as fx


class Traits(NamedTuple):
    """Most are 0 or 1 for one card.

    Attributes:
        boost: What its stats are worth to a warrior that carries it.
        counter: It cancels a surprise or some other card.
        shield: A surprise that stops an attack, or the harm that one would do.
        trick: Any other surprise.
        relief: It gives credits, but only on a condition or a choice.
        from_grave: It needs, or makes use of, a card in a grave.
    """

    warrior: float
    gear: float
    boost: float
    zone: float
    fixture: float
    spell: float
    counter: float
    shield: float
    trick: float
    income: float
    relief: float
    harm: float
    heal: float
    wreck: float
    tempo: float
    fame: float
    mage: float
    link: float
    from_grave: float


def _shields(ability: Ability, effect: fx.Effect) -> bool:
    match effect:
        case fx.Prevent() | fx.EndCombat() | fx.Withdraw():
            return True
        case fx.Cancel():
            return any("attack" in target.cards.items for target in ability.targets)
        case fx.Grant():
            return any(word.startswith(("first_strike", "cant_be_")) for word in effect.keywords)
        case fx.AddStats():
            return any(isinstance(each, int) and each < 0 for each in (effect.fight, effect.shoot, _negated(effect)))
    return False


def _negated(bonus: fx.AddStats) -> int:
    return -bonus.defence if isinstance(bonus.defence, int) else -1


def _uses_a_grave(ability: Ability) -> bool:
    selectors = [target.cards for target in ability.targets]
    selectors += [effect.cards for effect in walk(ability.effects) if isinstance(effect, fx.Choose | fx.Move)]
    return ability.cost.recover is not None or any(select.place == "grave" for select in selectors)


def _traits(card: Card, abilities: list[Ability]) -> Traits:
    effects = [(ability, effect) for ability in abilities for effect in walk(ability.effects)]

    def has(*kinds: type[fx.Effect]) -> bool:
        return any(isinstance(effect, kinds) for _, effect in effects)

    def gives(resource: str) -> bool:
        return any(isinstance(effect, fx.Gain | fx.Take) and effect.resource == resource for _, effect in effects)

    carried = card.type in ("gear", "animal") or (card.type == "enchantment" and card.host is not None)
    shield = card.type == "surprise" and any(_shields(*each) for each in effects)
    counter = has(fx.Cancel) and not shield
    sure = not has(fx.If, fx.May, fx.OneOf) and all(ability.condition is None for ability, _ in effects)
    return Traits(
        warrior=card.type == "warrior",
        gear=carried,
        boost=max(0.0, force(card.fight, card.shoot, card.defence)) if carried else 0,
        zone=card.type == "zone",
        fixture=card.type in ("building", "circumstance"),
        spell=card.type in ("incantation", "enchantment"),
        counter=counter,
        shield=shield,
        trick=card.type == "surprise" and not shield and not counter,
        income=gives("credits") and sure,
        relief=gives("credits") and not sure,
        harm=has(fx.Wound, fx.Kill, fx.Control) or any(word.startswith("auto_kill") for word in card.keywords),
        heal=has(fx.Heal),
        wreck=has(fx.Destroy),
        tempo=has(fx.ExtraActions, fx.FollowUp, fx.Impose, fx.Price),
        fame=gives("reputation") or has(fx.KillBonus),
        mage="mage" in card.keywords,
        link=has(fx.Link),
        from_grave=any(map(_uses_a_grave, abilities)),
    )


class PoolTraits:
    """The traits of one pool's cards.

    Attributes:
        cards: The pool.
        whole: Each card's traits.
        in_battle: Those that still count once it has been played.
    """

    def __init__(self, cards: CardPool) -> None:
        self.cards = cards
        self.whole = {id: _traits(card, list(card.abilities)) for id, card in cards.items()}
        self.in_battle = {
            id: _traits(card, [each for each in card.abilities if not acts_on_arrival(each)])
            for id, card in cards.items()
        }


@lru_cache(maxsize=8)
def traits_of(cards: CardPool) -> PoolTraits:
    return PoolTraits(cards)


_NONE = (0,) * len(Traits._fields)


def total(traits: Iterable[Traits]) -> Traits:
    return Traits._make(map(sum, zip(_NONE, *traits, strict=True)))
