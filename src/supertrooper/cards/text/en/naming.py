"""English names for keywords, places and named cards: the words that hold no selector or number of their own."""

from typing import Final

from supertrooper.cards.card import is_about_playing
from supertrooper.cards.selectors import Select
from supertrooper.cards.text.names import affiliation_name, keyword_name, slot_name, tag_name, type_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import has_identity, listed, spaced
from supertrooper.cards.words import ONE_OFF, TARGETS, Resource, Which

_NOUN_KEYWORDS: Final = ("flying", "swimming", "diving", "first_strike", "auto_kill")
_OTHER_PARTY: Final = {
    "attacks": "the defending warrior",
    "attacked": "the attacking warrior",
    "wounds": "the warrior that was wounded",
    "wounded": "whoever dealt the wound",
    "kills": "the victim",
    "killed": "the killer",
}


def counted(amount: int | str, noun: str) -> str:
    """Such as "1 credit", "X cards" or "2 reputation"."""
    return f"{amount} {noun}" if amount == 1 or noun == "reputation" else f"{amount} {noun}s"


def article(phrase: str) -> str:
    """`phrase` after "a" or "an"."""
    if phrase.startswith("other "):
        return "an" + phrase
    return f"{'an' if phrase[:1].lower() in 'aeiou' and not phrase.startswith('uni') else 'a'} {phrase}"


def keyword(word: str) -> str:
    """A keyword as a noun. Others are quoted, so that "when fighting" can't seem to cover its neighbours too."""
    return keyword_name(word) if word in _NOUN_KEYWORDS else f"“{keyword_name(word)}”"


def noun(kind: str, *, plural: bool = False, definite: bool = False) -> str:
    """The word for a kind of thing. Gear and armour can't be counted, so there "card" is."""
    name = {"mine": "mining action", "two_handed": slot_name(kind)}.get(kind) or type_name(kind)
    if kind in ("gear", "armour") and (plural or not definite):
        name += " card"
    return (name[:-1] + "ies" if name.endswith("y") else name + "s") if plural else name


def allegiance(select: Select, prose: Prose) -> list[str]:
    """The adjectives for its affiliations and tags."""
    pool = prose.pool
    return [
        listed((affiliation_name(each, pool) for each in select.affiliations), "or"),
        *(
            "affiliated" if each == "none" else f"non-{affiliation_name(each, pool)}"
            for each in select.not_affiliations
        ),
        *(f"non-{tag_name(each, pool)}" for each in select.not_tags),
        listed((tag_name(each, pool) for each in select.tags), "or"),
        "(as printed)" if has_identity(select) and prose.says_printed("identity", select) else "",
    ]


def holder(player: str, resource: Resource, prose: Prose) -> str:
    """The player whose credits or reputation a number reads."""
    if player == "you":
        return "you"
    return (
        "the opponent" if prose.knows_opponent else f"the {'richest' if resource == 'credits' else 'leading'} opponent"
    )


def place(select: Select, how_many: str = "any") -> str:
    """Such as "your grave". Of several players' piles, `how_many` are meant: "the" one, "any", "each" or "all"."""
    if select.place == "queue":
        return "the Queue"
    how_many = "each" if select.top and how_many != "the" else how_many
    if select.owner == "you":
        pile = f"your {select.place}"
    elif how_many == "all":
        pile = f"""{"your opponents'" if select.owner == "opponent" else "all"} {select.place}s"""
    else:
        pile = spaced(how_many, "opponent's" * (select.owner == "opponent"), select.place)
    return f"the top {'card' if select.top == 1 else f'{select.top} cards'} of {pile}" if select.top else pile


def definite(which: Which, prose: Prose) -> str:
    """A named card that has come up before."""
    plural = prose.is_plural(Select(which=which))
    thing = noun(prose.noun(which), plural=plural, definite=True)
    trigger = prose.ability.trigger
    match which:
        case "self":
            return "this card" if prose.card.type in ONE_OFF or is_about_playing(prose.ability) else f"this {thing}"
        case "host" if prose.card.type == "zone":
            return "the warrior in this war zone"
        case "host":
            return {"circumstance": f"the host {thing}", "enchantment": f"the enchanted {thing}"}.get(
                prose.card.type, "the user"
            )
        case "enemy" if trigger and not _OTHER_PARTY.keys().isdisjoint(trigger.happenings):
            return "the other party" if trigger.also else _OTHER_PARTY[trigger.when]
        case "enemy":
            return f"the enemy in combat with {own_warrior(prose)}"
        case "target" | "target2" | "target3":
            ordinal = ("first", "second", "third")[TARGETS.index(which)] if len(prose.ability.targets) > 1 else ""
            return spaced("the", ordinal, "targets" if plural else "target")
        case "subject":
            return f"that {thing}"
        case "chosen" if prose.chosen is None:
            return f"the {thing} given up"
        case "moved" if trigger and trigger.also and "kills" in trigger.happenings and prose.departed:
            return "the card that went to the grave"
        case "moved" if prose.departed:
            return "its card" if prose.departed == prose.last else f"{definite(prose.departed, prose)}'s card"
        case "chosen" | "moved":
            return f"the {which} {thing}"
    return f"the {which}"


def own_warrior(prose: Prose) -> str:
    """This warrior, or the one that this card is on."""
    return definite("self" if prose.card.type == "warrior" else "host", prose)
