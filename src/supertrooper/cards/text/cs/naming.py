"""Czech names for keywords, places and named cards: the words that hold no selector or number of their own."""

from typing import Final

from attrs import evolve

from supertrooper.cards.selectors import Select
from supertrooper.cards.text.cs.grammar import NOUNS, Case, Form, Noun, after, agree, governed
from supertrooper.cards.text.names import affiliation_name, keyword_name, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import listed, spaced
from supertrooper.cards.words import NO_AFFILIATION, TARGETS, Owner, Which

# The first words of keywords that are nouns, in the genitive, accusative and instrumental.
_KEYWORD_NOUNS: Final = {
    "létání": ("létání", "létání", "létáním"),
    "plavání": ("plavání", "plavání", "plaváním"),
    "potápění": ("potápění", "potápění", "potápěním"),
    "první útok": ("prvního útoku", "první útok", "prvním útokem"),
    "automatické zabíjení": ("automatického zabíjení", "automatické zabíjení", "automatickým zabíjením"),
    "imunita": ("imunity", "imunitu", "imunitou"),
}
# Who "enemy" is in a trigger: an adjective, a noun and what follows.
_OTHER_PARTY: Final = {
    "attacks": ("", "defender", ""),
    "attacked": ("", "attacker", ""),
    "wounds": ("zasažený", "warrior", ""),
    "wounded": ("", "culprit", "zranění"),
    "kills": ("zabitý", "warrior", ""),
    "killed": ("jeho", "killer", ""),
}


def keyword(word: str, case: Case) -> str:
    """A keyword in the genitive, accusative or instrumental; those that aren't nouns are quoted."""
    name = keyword_name(word, "cs")
    for start, forms in _KEYWORD_NOUNS.items():
        if name.startswith(start):
            return forms[("gen", "acc", "ins").index(case)] + name.removeprefix(start)
    return f"{NOUNS['property'].say(case)} „{name}“"


def whose(owner: Owner, form: Form, prose: Prose) -> str:
    """The possessive for an owner; none for anyone."""
    yours = "svůj" if prose.you_act and form.case != "nom" else "tvůj"
    return agree({"you": yours, "opponent": "soupeřův", "anyone": ""}[owner], form)


def allegiance(select: Select, prose: Prose) -> str:
    """Its tags, and the affiliations that it lacks. Those that it has are among its possessions."""
    tags = [tag_name(each, prose.pool, "cs") for each in select.tags]
    not_tags = [tag_name(each, prose.pool, "cs") for each in select.not_tags]
    foreign = [affiliation_name(each, prose.pool, "cs") for each in select.not_affiliations if each != NO_AFFILIATION]
    return spaced(
        f"typu {listed(tags, 'nebo')}" if tags else "",
        f"jiného typu než {listed(not_tags, 'či')}" if not_tags else "",
        "bez příslušnosti" if select.affiliations == (NO_AFFILIATION,) else "",
        f"mimo příslušnost {listed(foreign, 'či')}" if foreign else "",
    )


def place(select: Select, prose: Prose, case: Case, *, every: bool = False) -> str:
    """Such as "svůj hrob" or "3 vrchní karty soupeřova balíčku"."""
    if select.top:
        inner, plural = governed(select.top, case)
        top = f"{agree('vrchní', NOUNS['card'].form(inner, plural))} {NOUNS['card'].say(inner, plural)}"
        return spaced(str(select.top) * plural, top, place(evolve(select, top=None), prose, "gen"))
    noun = NOUNS[select.place]
    form = noun.form(case)
    owner = whose(select.owner, form, prose) or agree("každý" if every or select.place == "deck" else "libovolný", form)
    return f"{owner} {noun.say(case)}"


def location(select: Select, prose: Prose, preposition: str, *, every: bool) -> str:
    """Where it is ("v") or where it comes from ("z")."""
    if select.place == "queue":
        return "ve Frontě"
    if select.top and preposition == "v":
        return f"mezi {place(select, prose, 'ins')}"
    return after(preposition, place(select, prose, "loc" if preposition == "v" else "gen", every=every))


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
            return "tento", NOUNS["card"] if own_type in ("event", "surprise", "incantation") else thing, ""
        case "host" if own_type == "zone":
            return "", thing, "v této zóně"
        case "host" if own_type == "enchantment":
            return "očarovaný", thing, ""
        case "host":
            return "", NOUNS["bearer" if own_type == "circumstance" else "user"], ""
        case "enemy" if trigger and trigger.when in _OTHER_PARTY:
            adjective, noun, tail = _OTHER_PARTY[trigger.when]
            return adjective, NOUNS[noun], tail
        case "enemy":
            fighter = definite("self" if own_type == "warrior" else "host", prose, "gen")
            return "", NOUNS["enemy"], f"{fighter} v souboji"
        case "target" | "target2" | "target3" if len(prose.ability.targets) > 1:
            return ("první", "druhý", "třetí")[TARGETS.index(which)], NOUNS["target"], ""
        case "target" | "target2" | "target3":
            return ("", NOUNS["target"], "") if trigger and trigger.subject else ("ten", thing, "")
        case "subject" | "chosen" | "moved":
            return {"subject": "ten", "chosen": "vybraný", "moved": "přesunutý"}[which], thing, ""
    return "", NOUNS[which], ""
