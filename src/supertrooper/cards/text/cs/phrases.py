"""Czech for selectors: the noun phrases of rules text, in any case."""

from typing import Final

from attrs import evolve

from supertrooper.cards.card import Target
from supertrooper.cards.selectors import Select, StatTest
from supertrooper.cards.text.cs import numbers
from supertrooper.cards.text.cs.grammar import NOUNS, Case, Form, Noun, after, agree, governed
from supertrooper.cards.text.names import IN_SPHERE, affiliation_name, keyword_name, tag_name
from supertrooper.cards.text.scope import TARGETS, Scope
from supertrooper.cards.text.shapes import bare, is_bare, is_named, listed, spaced
from supertrooper.cards.words import NO_AFFILIATION, Owner, Which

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


def whose(owner: Owner, form: Form, scope: Scope) -> str:
    """The possessive for an owner; none for anyone."""
    yours = "svůj" if scope.you_act and form.case != "nom" else "tvůj"
    return agree({"you": yours, "opponent": "soupeřův", "anyone": ""}[owner], form)


def form_of(select: Select, scope: Scope, case: Case, default: str = "card") -> Form:
    """What agrees with `cards(select)`. Ask before making that phrase, which may use up a target's first mention."""
    plural = scope.is_plural(select)
    if not is_named(select) or (plural and not is_bare(select)):
        return NOUNS[scope.nouns(select, default)[0]].form(case, plural)
    which = scope.resolved(select.which)
    target = scope.target(which)
    if target and not scope.mentions[which] and not scope.announced:
        return NOUNS[scope.nouns(target.cards)[0]].form(case, plural)
    if which == scope.last and scope.last_gender:
        return Form(scope.last_gender, plural, case)
    return _parts(which, scope)[1].form(case, plural)


def cards(select: Select, scope: Scope, case: Case, default: str = "card", source: str = "v") -> str:
    """All that `select` picks."""
    if is_named(select) and is_bare(select):
        return _named(scope.resolved(select.which), scope, case, source)
    if is_named(select) and not scope.is_plural(select):
        named = cards(bare(select), scope, case)
        return f"{named} (jde-li o {kind(evolve(select, which='all'), scope, 'acc')})"
    if select.top and is_bare(select):
        scope.last = None
        return place(select, scope, case)
    owned = select.owner != "anyone" and select.place in ("battle", "queue")
    every = "" if owned and case == "nom" else "všechen"
    return kind(select, scope, case, plural=True, first=every, default=default, source=source, joiner="a")


def one(select: Select, scope: Scope, case: Case, default: str = "card", source: str = "v") -> str:
    """Any one of the cards that `select` picks."""
    if is_named(select) and (is_bare(select) or not scope.is_plural(select)):
        return cards(select, scope, case)
    return kind(select, scope, case, default=default, source=source)


def subject(select: Select, scope: Scope, default: str = "card") -> str:
    """`select` as a clause's subject; nothing, if it was the last clause's subject too."""
    which = scope.resolved(select.which)
    if is_bare(select) and which == scope.last and scope.last_was_subject:
        return ""
    phrase = cards(select, scope, "nom", default)
    scope.last_was_subject = True
    return phrase


def direct_object(select: Select, scope: Scope, default: str = "card", source: str = "v") -> str:
    """`select` straight after a verb, the one place where a pronoun can always stand."""
    if is_bare(select) and scope.resolved(select.which) == scope.last and scope.last_gender:
        form = form_of(select, scope, "acc")
        scope.last_was_subject = False
        return "je" if form.plural else "ji" if form.gender == "feminine" else "ho"
    return cards(select, scope, "acc", default, source)


def some(select: Select, count: int, up_to: bool, scope: Scope, case: Case, label: str = "", source: str = "v") -> str:
    """So many of the cards that `select` picks: "až 2 cílené bojovníky"."""
    if is_named(select) and not scope.is_plural(select):
        return cards(select, scope, case)
    inner, plural = governed(count, case)
    numeral = "jeden" if count == 2 or (count == 1 and up_to) else "" if count == 1 else str(count)
    phrase = kind(select, scope, inner, plural=plural, first=numeral, label=label, source=source)
    return spaced(("až" if count > 1 else "nejvýše") * up_to, phrase)


def wanted(target: Target, scope: Scope, case: Case, label: str = "", source: str = "v") -> str:
    """What a target must be."""
    phrase = some(target.cards, target.count, target.up_to, scope, case, label, source)
    return f"{phrase} ve stejné sféře" if target.pair else phrase


def kind(
    select: Select,
    scope: Scope,
    case: Case,
    *,
    plural: bool = False,
    first: str = "",
    default: str = "card",
    label: str = "",
    source: str = "v",
    joiner: str = "nebo",
) -> str:
    """A description, after the determiner `first`: "jiného svého zraněného bojovníka s létáním"."""
    nouns = scope.nouns(select, default)
    form = NOUNS[nouns[0]].form(case, plural)
    owner = whose(select.owner, form, scope) if select.place in ("battle", "queue") else ""
    other = agree("ostatní" if plural and first in ("", "všechen") else "jiný", form) * (select.which == "others")
    order = (owner, other, agree(label, form)) if select.owner == "you" else (other, agree(label, form), owner)
    wounded = agree({True: "zraněný", False: "nezraněný", None: ""}[select.wounded], form)
    head = listed((NOUNS[each].say(case, plural) for each in nouns), joiner)
    having = possessions(evolve(select, keywords=()) if nouns == ("mage",) else select, scope, "ins")
    lacking = [keyword(word, "gen") for word in select.not_keywords]
    tail = [
        allegiance(select, scope),
        after("s", listed(having, "a")) if having else "",
        f"bez {listed(lacking, 'i')}" if lacking else "",
        situation(select, scope, form),
    ]
    if is_named(select):
        tail.append(f"mezi {cards(bare(select), scope, 'ins')}")
    elif select.place != "battle" and not set(nouns) <= {"attack", "transfer", "mine"}:
        tail.append(location(select, scope, source, every=first == "všechen"))
    phrase = spaced(agree(first, form), *order, wounded, head, *tail) + _relative(select, scope, form)
    scope.last, scope.last_gender = None, form.gender
    return phrase


def allegiance(select: Select, scope: Scope) -> str:
    """Its tags, and the affiliations that it lacks. Those that it has are among its possessions."""
    tags = [tag_name(each, scope.pool, "cs") for each in select.tags]
    not_tags = [tag_name(each, scope.pool, "cs") for each in select.not_tags]
    foreign = [affiliation_name(each, scope.pool, "cs") for each in select.not_affiliations if each != NO_AFFILIATION]
    return spaced(
        f"typu {listed(tags, 'nebo')}" if tags else "",
        f"jiného typu než {listed(not_tags, 'či')}" if not_tags else "",
        "bez příslušnosti" if select.affiliations == (NO_AFFILIATION,) else "",
        f"mimo příslušnost {listed(foreign, 'či')}" if foreign else "",
    )


def possessions(select: Select, scope: Scope, case: Case) -> list[str]:
    """What it must have, in the accusative or the instrumental."""
    affiliation = "příslušnost" if case == "acc" else "příslušností"
    having = []
    if select.affiliations and select.affiliations != (NO_AFFILIATION,):
        names = [affiliation_name(each, scope.pool, "cs") for each in select.affiliations if each != NO_AFFILIATION]
        having.append(f"{affiliation} {listed(names + ['žádnou'] * (NO_AFFILIATION in select.affiliations), 'nebo')}")
    if NO_AFFILIATION in select.not_affiliations:
        having.append(f"nějakou {affiliation}")
    if select.keywords:
        having.append(listed((keyword(word, case) for word in select.keywords), "nebo"))
    having += [_stat_test(test, scope, case) for test in select.stats]
    if select.counter:
        having.append(f"{NOUNS['counter'].say(case)} „{tag_name(select.counter, scope.pool, 'cs')}“")
    return having


def situation(select: Select, scope: Scope, form: Form) -> str:
    """Where it must be."""
    return spaced(
        listed((IN_SPHERE[sphere][1] for sphere in select.spheres), "nebo"),
        {True: "v souboji", False: "mimo souboj", None: ""}[select.in_combat],
        f"{agree('přidělený', form)} {one(select.attached_to, scope, 'dat')}" if select.attached_to else "",
    )


def _relative(select: Select, scope: Scope, form: Form) -> str:
    clauses = []
    if select.killed_yours:
        endings = {"animate": ("", "i"), "inanimate": ("", "y"), "feminine": ("a", "y"), "neuter": ("o", "a")}
        clauses.append(f"zabil{endings[form.gender][form.plural]} tvého bojovníka")
    if select.can_link:
        partner = _definite("self" if scope.card.type == "warrior" else "host", scope, "ins")
        clauses.append(f"{'mohou' if form.plural else 'může'} vstoupit do spojení {after('s', partner)}")
    return f", {agree('který', form._replace(case='nom'))} {listed(clauses, 'a')}," if clauses else ""


def _stat_test(test: StatTest, scope: Scope, case: Case) -> str:
    stat = NOUNS[test.stat]
    scope.last = None
    return f"{stat.say(case)} {numbers.compared(test.op, test.number, scope, stat.form(case))}"


def place(select: Select, scope: Scope, case: Case, *, every: bool = False) -> str:
    """Such as "svůj hrob" or "3 vrchní karty soupeřova balíčku"."""
    if select.top:
        inner, plural = governed(select.top, case)
        top = f"{agree('vrchní', NOUNS['card'].form(inner, plural))} {NOUNS['card'].say(inner, plural)}"
        return spaced(str(select.top) * plural, top, place(evolve(select, top=None), scope, "gen"))
    noun = NOUNS[select.place]
    form = noun.form(case)
    owner = whose(select.owner, form, scope) or agree("každý" if every or select.place == "deck" else "libovolný", form)
    return f"{owner} {noun.say(case)}"


def location(select: Select, scope: Scope, preposition: str, *, every: bool) -> str:
    """Where it is ("v") or where it comes from ("z")."""
    if select.place == "queue":
        return "ve Frontě"
    if select.top and preposition == "v":
        return f"mezi {place(select, scope, 'ins')}"
    return after(preposition, place(select, scope, "loc" if preposition == "v" else "gen", every=every))


def _named(which: Which, scope: Scope, case: Case, source: str) -> str:
    if target := scope.introduces(which):
        phrase = wanted(target, scope, case, "cílený", source)
    else:
        phrase = _definite(which, scope, case)
        scope.last_gender = _parts(which, scope)[1].gender
    scope.last, scope.last_was_subject = which, False
    return phrase


def _definite(which: Which, scope: Scope, case: Case) -> str:
    adjective, noun, tail = _parts(which, scope)
    plural = scope.is_plural(Select(which=which))
    return spaced(agree(adjective, noun.form(case, plural)), noun.say(case, plural), tail)


def _parts(which: Which, scope: Scope) -> tuple[str, Noun, str]:
    """What a named card is called: an adjective, a noun and what follows."""
    thing, trigger, own_type = NOUNS[scope.noun(which)], scope.ability.trigger, scope.card.type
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
            fighter = _definite("self" if own_type == "warrior" else "host", scope, "gen")
            return "", NOUNS["enemy"], f"{fighter} v souboji"
        case "target" | "target2" | "target3" if len(scope.ability.targets) > 1:
            return ("první", "druhý", "třetí")[TARGETS.index(which)], NOUNS["target"], ""
        case "target" | "target2" | "target3":
            return ("", NOUNS["target"], "") if trigger and trigger.subject else ("ten", thing, "")
        case "subject" | "chosen" | "moved":
            return {"subject": "ten", "chosen": "vybraný", "moved": "přesunutý"}[which], thing, ""
    return "", NOUNS[which], ""
