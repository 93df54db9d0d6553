"""Czech names for keywords, places and named cards: the words that hold no selector or number of their own."""

from typing import Final

from attrs import evolve

from supertrooper.cards.card import is_about_playing
from supertrooper.cards.selectors import Select
from supertrooper.cards.text.cs.grammar import NOUNS, Case, Form, Noun, after, agree, governed
from supertrooper.cards.text.names import affiliation_name, keyword_name, tag_name
from supertrooper.cards.text.prose import Gender, Prose
from supertrooper.cards.text.shapes import listed, spaced
from supertrooper.cards.words import NO_AFFILIATION, ONE_OFF, TARGETS, Owner, Resource, Which

# The first words of keywords that are nouns: their gender, and their genitive, accusative and instrumental.
_KEYWORD_NOUNS: Final[dict[str, tuple[Gender, str, str, str]]] = {
    "létání": ("neuter", "létání", "létání", "létáním"),
    "plavání": ("neuter", "plavání", "plavání", "plaváním"),
    "potápění": ("neuter", "potápění", "potápění", "potápěním"),
    "první útok": ("inanimate", "prvního útoku", "první útok", "prvním útokem"),
    "automatické zabíjení": ("neuter", "automatického zabíjení", "automatické zabíjení", "automatickým zabíjením"),
    "imunita": ("feminine", "imunity", "imunitu", "imunitou"),
}
# Who "enemy" is in a trigger: an adjective, a noun and what follows.
_OTHER_PARTY: Final = {
    "attacks": ("napadený", "warrior", ""),
    "attacked": ("útočící", "warrior", ""),
    "wounds": ("zasažený", "warrior", ""),
    "wounded": ("", "culprit", "zranění"),
    "kills": ("", "victim", ""),
    "killed": ("", "killer", ""),
}


def keyword(word: str, case: Case, *, printed: bool = False) -> str:
    """A keyword in the genitive, accusative or instrumental.

    Those that aren't nouns are quoted, and so is one with a tactic, which could seem to cover its neighbours too.
    """
    name = keyword_name(word, "cs")
    gender: Gender = "feminine"
    phrase = f"{NOUNS['property'].say(case)} „{name}“"
    for start, (own_gender, *forms) in _KEYWORD_NOUNS.items():
        if name.startswith(start):
            gender, phrase = own_gender, forms[("gen", "acc", "ins").index(case)] + name.removeprefix(start)
    if word.endswith(("_fight", "_shoot")):
        phrase = f"„{phrase}“"
    return spaced(agree("vytištěný", Form(gender, False, case)) * printed, phrase)


def rival(resource: Resource, prose: Prose, case: Case = "nom") -> str:
    """The opponent whose credits or reputation a number reads, in the nominative or the genitive."""
    which = "" if prose.knows_opponent else "nejbohatší" if resource == "credits" else "vedoucí"
    return spaced(agree(which, Form("animate", False, case)), "soupeře" if case == "gen" else "soupeř")


def whose(owner: Owner, form: Form, prose: Prose) -> str:
    """The possessive for an owner; none for anyone."""
    yours = "svůj" if prose.you_act and form.case != "nom" else "tvůj"
    return agree({"you": yours, "opponent": "soupeřův", "anyone": ""}[owner], form)


def allegiance(select: Select, prose: Prose) -> str:
    """Its tags, and the affiliations that it lacks. Those that it has are among its possessions."""
    tags = [tag_name(each, prose.pool, "cs") for each in select.tags]
    not_tags = [tag_name(each, prose.pool, "cs") for each in select.not_tags]
    foreign = [affiliation_name(each, prose.pool, "cs") for each in select.not_affiliations if each != NO_AFFILIATION]
    said = spaced(
        f"typu {listed(tags, 'nebo')}" if tags else "",
        f"jiného typu než {listed(not_tags, 'či')}" if not_tags else "",
        "bez příslušnosti" if select.affiliations == (NO_AFFILIATION,) else "",
        f"mimo příslušnost {listed(foreign, 'či')}" if foreign else "",
    )
    return f"{said} (podle tisku)" if said and prose.says_printed("identity", select) else said


def place(select: Select, prose: Prose, case: Case, how_many: str = "any") -> str:
    """Such as "svůj hrob". Of several players' piles, `how_many` are meant: "the" one, "any", "each" or "all"."""
    if select.top:
        inner, plural = governed(select.top, case)
        top = f"{agree('vrchní', NOUNS['card'].form(inner, plural))} {NOUNS['card'].say(inner, plural)}"
        deck = place(evolve(select, top=None), prose, "gen", "the" if how_many == "the" else "each")
        return spaced(str(select.top) * plural, top, deck)
    noun = NOUNS[select.place]
    if select.owner == "you" or how_many == "the":
        return f"{whose(select.owner, noun.form(case), prose)} {noun.say(case)}"
    plural = how_many == "all"
    if select.owner == "opponent":
        rivals = {"any": "některého soupeře", "each": "každého soupeře", "all": "soupeřů"}[how_many]
        return f"{noun.say(case, plural)} {rivals}"
    determiner = {"any": "libovolný", "each": "každý", "all": "všechen"}[how_many]
    return f"{agree(determiner, noun.form(case, plural))} {noun.say(case, plural)}"


def location(select: Select, prose: Prose, preposition: str, how_many: str) -> str:
    """Where it is ("v") or where it comes from ("z")."""
    if select.place == "queue":
        return "ve Frontě"
    if select.top and preposition == "v":
        return f"mezi {place(select, prose, 'ins')}"
    return after(preposition, place(select, prose, "loc" if preposition == "v" else "gen", how_many))


def own_warrior(prose: Prose, case: Case) -> str:
    """This warrior, or the one that this card is on."""
    return definite("self" if prose.card.type == "warrior" else "host", prose, case)


def definite(which: Which, prose: Prose, case: Case) -> str:
    """A named card that has come up before."""
    adjective, noun, tail = name_parts(which, prose)
    plural = prose.is_plural(Select(which=which))
    return spaced(agree(adjective, noun.form(case, plural)), noun.say(case, plural), tail)


def name_parts(which: Which, prose: Prose) -> tuple[str, Noun, str]:
    """What a named card is called: an adjective, a noun and what follows."""
    thing, trigger, own_type = NOUNS[prose.noun(which)], prose.ability.trigger, prose.card.type
    match which:
        case "self":
            return "tento", NOUNS["card"] if own_type in ONE_OFF or is_about_playing(prose.ability) else thing, ""
        case "host" if own_type == "zone":
            return "", thing, "v této zóně"
        case "host" if own_type == "enchantment":
            return "očarovaný", thing, ""
        case "host":
            return "", NOUNS["bearer" if own_type == "circumstance" else "user"], ""
        case "enemy" if trigger and not _OTHER_PARTY.keys().isdisjoint(trigger.happenings):
            adjective, noun, tail = ("druhý", "party", "") if trigger.also else _OTHER_PARTY[trigger.when]
            return adjective, NOUNS[noun], tail
        case "enemy":
            return "", NOUNS["enemy"], f"{own_warrior(prose, 'gen')} v souboji"
        case "target" | "target2" | "target3" if len(prose.ability.targets) > 1:
            return ("první", "druhý", "třetí")[TARGETS.index(which)], NOUNS["target"], ""
        case "target" | "target2" | "target3":
            return ("", NOUNS["target"], "") if trigger and trigger.subject else ("ten", thing, "")
        case "chosen" if prose.chosen is None:
            return "obětovaný", thing, ""
        case "moved" if trigger and trigger.also and "kills" in trigger.happenings and prose.departed:
            return "padlý", NOUNS["card"], ""
        case "moved" if prose.departed:
            return "", NOUNS["card"], definite(prose.departed, prose, "gen")
        case "subject" | "chosen" | "moved":
            return {"subject": "ten", "chosen": "vybraný", "moved": "přesunutý"}[which], thing, ""
    return "", NOUNS[which], ""
