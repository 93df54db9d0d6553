"""What a card does, with the ways of writing it that make no difference ironed out. Each rule here says why not."""

import attrs

from supertrooper.cards import Ability, Card, Cost, Trigger
from supertrooper.cards import effects as e
from supertrooper.cards import selectors as s
from supertrooper.cards.card import is_about_playing

ONLY_ON_WARRIORS = (
    *(e.Wound, e.Heal, e.Kill, e.Prevent, e.Transfer, e.Link, e.FollowUp, e.AttackNow, e.SwapDefender, e.Withdraw),
    *(e.AddStats, e.SetStats, e.DoubleStats, e.SwapStats, e.KillBonus, e.Scoring),
)
OPPOSITE = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
MIRRORED = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}


def meaning(part):
    if isinstance(part, tuple):
        # A list of words is a set.
        return tuple(sorted(part)) if all(isinstance(each, str) for each in part) else tuple(map(meaning, part))
    if not attrs.has(type(part)):
        return part
    part = narrowed(part)
    return simplified(attrs.evolve(part, **{f.name: meaning(getattr(part, f.name)) for f in attrs.fields(type(part))}))


def stage(ability):
    return (not is_about_playing(ability), ability.timing != "play")


def only(kind, select, **known):
    """The selector, where nothing but cards of this type can matter."""
    return select and attrs.evolve(select, types=(kind,), **known)


def with_subject(ability, card):
    """With the subject that its trigger has if it names none. If that is this card or its host, so is "subject"."""
    if (trigger := ability.trigger) is None:
        return ability
    attached = card.host is not None or card.type in ("gear", "animal", "zone")
    which = "host" if attached and {"arrives", "leaves"}.isdisjoint(trigger.happenings) else "self"
    subject = trigger.subject or s.Select(which=which)
    ability = attrs.evolve(ability, trigger=attrs.evolve(trigger, subject=subject))
    return renamed(ability, subject.which) if subject.which in ("self", "host") else ability


def renamed(part, name):
    if isinstance(part, tuple):
        return tuple(renamed(each, name) for each in part)
    if not attrs.has(type(part)):
        return part
    fields = {field.name: renamed(getattr(part, field.name), name) for field in attrs.fields(type(part))}
    return type(part)(**fields | ({"which": name} if fields.get("which") == "subject" else {}))


def narrowed(part):
    """With the filters that the rules add anyway."""
    if isinstance(part, Card):
        part = attrs.evolve(part, abilities=tuple(with_subject(each, part) for each in part.abilities))
    match part:
        case Card(type="gear" | "animal"):
            return attrs.evolve(part, host=only("warrior", part.host or s.Select(), owner="you"))
        case Cost(give_up=s.Select(which="all" | "others")):
            return attrs.evolve(part, give_up=attrs.evolve(part.give_up, owner="you"))
        case Ability(trigger=trigger) if trigger and {"arrives", "leaves"}.isdisjoint(trigger.happenings):
            return attrs.evolve(part, trigger=attrs.evolve(trigger, subject=only("warrior", trigger.subject)))
        case e.GearBonus():
            return attrs.evolve(part, cards=only("gear", part.cards))
        case e.Copy():
            return attrs.evolve(part, cards=only("event", part.cards))
        case e.CardRule(rule="cant_attack" | "cant_be_attacked_by"):
            return attrs.evolve(part, cards=only("warrior", part.cards), matching=only("warrior", part.matching))
        case e.CardRule(rule="cant_cast" | "may_use"):
            return attrs.evolve(part, cards=only("warrior", part.cards))
        case s.Select() if part.slots:
            return only("gear", part)
        case s.Select() if part.wounded or part.spheres or part.in_combat or part.killed_yours or part.can_link:
            return only("warrior", part)
    if getattr(part, "against", None):
        part = attrs.evolve(part, against=only("warrior", part.against))
    if isinstance(part, e.Link):
        part = attrs.evolve(part, to=only("warrior", part.to))
    return attrs.evolve(part, cards=only("warrior", part.cards)) if isinstance(part, ONLY_ON_WARRIORS) else part


def simplified(part):
    """By arithmetic and logic."""
    match part:
        case Card():  # a card is played before any other ability acts, wherever that is written
            return attrs.evolve(part, abilities=tuple(sorted(part.abilities, key=stage)))
        case Trigger():
            when, *also = sorted(part.happenings)
            return attrs.evolve(part, when=when, also=tuple(also))
        case s.AllOf(conditions=(one,)) | s.AnyOf(conditions=(one,)) | s.Not(condition=s.Not(condition=one)):
            return one
        case s.Not(condition=s.Compare() as test):
            return simplified(attrs.evolve(test, op=OPPOSITE[test.op]))
        case s.Not(condition=s.AllOf() | s.AnyOf() as group):
            dual = s.AnyOf if isinstance(group, s.AllOf) else s.AllOf
            return dual(conditions=tuple(simplified(s.Not(condition=each)) for each in group.conditions))
        case s.Compare(left=int(), right=right) if not isinstance(right, int):
            return simplified(s.Compare(left=right, op=MIRRORED[part.op], right=part.left))
        case s.Compare(left=s.Count(cards=cards), op=op, right=right) if (op, right) in (("=", 0), ("<=", 0), ("<", 1)):
            return s.Not(condition=s.Exists(cards=cards))
        case s.Compare(left=s.Count(cards=cards), op=op, right=right) if (op, right) in (
            ("!=", 0),
            (">", 0),
            (">=", 1),
        ):
            return s.Exists(cards=cards)
        case s.Times(number=int()):
            return part.number * part.factor
        case s.Times(number=s.Times() as inner):
            return simplified(s.Times(number=inner.number, factor=inner.factor * part.factor))
        case s.Times(factor=1):
            return part.number
    return part
