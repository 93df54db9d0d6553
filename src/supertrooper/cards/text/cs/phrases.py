"""Czech for selectors and numbers, each of which can hold the other: the noun phrases of rules text, in any case."""

import re
from typing import Final, assert_never

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards import selectors as s
from supertrooper.cards.card import Target
from supertrooper.cards.selectors import Number, Select
from supertrooper.cards.text.cs import naming
from supertrooper.cards.text.cs.grammar import NOUNS, Case, Form, after, agree, governed, past
from supertrooper.cards.text.cs.naming import definite, keyword, name_parts, place, whose
from supertrooper.cards.text.names import IN_SPHERE, ability_name, affiliation_name, card_name, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import (
    Countable,
    bare,
    combat_needs_clause,
    fenced,
    is_bare,
    is_named,
    listed,
    signed,
    spaced,
)
from supertrooper.cards.words import NO_AFFILIATION, Comparison, Which

BOUNDS: Final = {"<": "méně než", "<=": "nejvýše", "=": "právě", "!=": "jinak než", ">=": "alespoň", ">": "více než"}
# A star marks a participle, which takes its subject's gender.
_JUST: Final = {
    "arrives": "vstoupil* do bitvy",
    "transfers": "změnil* sféru",
    "wounds": "někoho zranil*",
    "wounded": "utrpěl* zranění",
    "kills": "někoho zabil*",
    "killed": "byl* zabit*",
    "leaves": "opustil* bitvu",
}
_DONE: Final[dict[type, str]] = {
    fx.Wound: "zraněný",
    fx.Heal: "vyléčený",
    fx.Kill: "zabitý",
    fx.Destroy: "zničený",
    fx.Move: "přesunutý",
    fx.Fetch: "přesunutý",
    fx.Transfer: "přesunutý",
    fx.Cancel: "zrušený",
    fx.Discard: "odhozený",
}


def form_of(select: Select, prose: Prose, case: Case, default: str = "card") -> Form:
    """What agrees with `cards(select)`. Ask before making that phrase, which may use up a target's first mention."""
    plural = prose.is_plural(select)
    if not is_named(select) or (plural and not is_bare(select)):
        return NOUNS[prose.nouns(select, default)[0]].form(case, plural)
    which = prose.resolved(select.which)
    target = prose.target(which)
    if target and not prose.mentions[which] and not prose.announced:
        return NOUNS[prose.nouns(target.cards)[0]].form(case, plural)
    if which == prose.last and prose.last_gender:
        return Form(prose.last_gender, plural, case)
    return name_parts(which, prose)[1].form(case, plural)


def cards(select: Select, prose: Prose, case: Case, default: str = "card", source: str = "v") -> str:
    """All that `select` picks."""
    if is_named(select) and is_bare(select):
        return _named(prose.resolved(select.which), prose, case, source)
    if is_named(select) and not prose.is_plural(select):
        named, gender = cards(bare(select), prose, case), prose.last_gender
        test = kind(evolve(select, which="all"), prose, "acc")
        prose.last_gender = gender
        return f"{named} (jde-li o {test})"
    if select.top and is_bare(select):
        prose.last = None
        return place(select, prose, case)
    owned = select.owner != "anyone" and select.place in ("battle", "queue")
    every = "" if owned and case == "nom" else "všechen"
    return kind(select, prose, case, plural=True, first=every, default=default, source=source, every=True)


def one(select: Select, prose: Prose, case: Case, default: str = "card", source: str = "v") -> str:
    """Any one of the cards that `select` picks."""
    if is_named(select) and (is_bare(select) or not prose.is_plural(select)):
        return cards(select, prose, case)
    return kind(select, prose, case, default=default, source=source)


def subject(select: Select, prose: Prose, default: str = "card") -> str:
    """`select` as a clause's subject; nothing, if it was the last clause's subject too."""
    which = prose.resolved(select.which)
    if is_bare(select) and which == prose.last and prose.last_was_subject:
        return ""
    phrase = cards(select, prose, "nom", default)
    prose.last_was_subject = True
    return phrase


def direct_object(select: Select, prose: Prose, default: str = "card", source: str = "v") -> str:
    """`select` straight after a verb, the one place where a pronoun can always stand."""
    if is_bare(select) and prose.resolved(select.which) == prose.last and prose.last_gender:
        form = form_of(select, prose, "acc")
        prose.last_was_subject = False
        return "je" if form.plural else "ji" if form.gender == "feminine" else "ho"
    return cards(select, prose, "acc", default, source)


def first(select: Select, prose: Prose, case: Case, *, two: bool = False, default: str = "warrior") -> str:
    """The card, or the two, that an effect takes when it asks nobody."""
    if not prose.is_plural(select):
        return cards(select, prose, case)
    if is_named(select):
        form = form_of(select, prose, case)._replace(plural=two)
        return spaced(agree("první", form), agree("jeden", form) * two, after("z", cards(select, prose, "gen")))
    return kind(select, prose, case, plural=two, first="jeden" * two, label="nejstarší", default=default)


def some(select: Select, count: int, up_to: bool, prose: Prose, case: Case, label: str = "", source: str = "v") -> str:
    """So many of the cards that `select` picks: "až 2 cílené bojovníky"."""
    if is_named(select) and not prose.is_plural(select) and count == 1:
        return spaced(cards(select, prose, case), "(nebo nic)" * up_to, "(jako cíl)" * bool(label))
    inner, plural = governed(count, case)
    numeral = "jeden" if count == 2 or (count == 1 and up_to) else "" if count == 1 else str(count)
    phrase = kind(select, prose, inner, plural=plural, first=numeral, label=label, source=source)
    return spaced(("až" if count > 1 else "nejvýše") * up_to, phrase)


def wanted(target: Target, prose: Prose, case: Case, label: str = "", source: str = "v") -> str:
    """What a target must be."""
    resolving, prose.resolving = prose.resolving, False
    phrase = some(target.cards, target.count, target.up_to, prose, case, label, source)
    prose.resolving = resolving
    return f"{phrase}, které lze spolu spojit," if target.pair else phrase


def kind(
    select: Select,
    prose: Prose,
    case: Case,
    *,
    plural: bool = False,
    first: str = "",
    default: str = "card",
    label: str = "",
    source: str = "v",
    every: bool = False,
    total: bool = False,
) -> str:
    """A description, after the determiner `first`: "jiného svého zraněného bojovníka s létáním".

    It is of `every` such card, or of those that a number adds up to a `total`, or else of any of them.
    """
    nouns = prose.nouns(select, default)
    form = NOUNS[nouns[0]].form(case, plural)
    owned = select.place in ("battle", "queue")
    of_rivals = owned and select.owner == "opponent" and (plural or total)  # "soupeřovi" would be one player's
    owner = whose(select.owner, form, prose) if owned and not of_rivals else ""
    other = agree("ostatní" if plural and first in ("", "všechen") else "jiný", form) * (select.which == "others")
    order = (owner, other, agree(label, form)) if select.owner == "you" else (other, agree(label, form), owner)
    wounded = agree({True: "zraněný", False: "nezraněný", None: ""}[select.wounded], form)
    used = agree({True: "používaný", False: "nepoužívaný", None: ""}[select.in_use], form)
    head = listed((NOUNS[each].say(case, plural) for each in nouns), "a" if every else "nebo")
    having = possessions(evolve(select, keywords=()) if nouns == ("mage",) else select, prose, "ins")
    lacking = [keyword(word, "gen", printed=prose.says_printed("keywords", select)) for word in select.not_keywords]
    names = [f"„{card_name(each, prose.pool, 'cs')}“" for each in select.ids]
    tail = [
        "soupeřů" * of_rivals,
        f"jménem {listed(names, 'nebo')}" if names else "",
        naming.allegiance(select, prose),
        after("s", listed(having, "a")) if having else "",
        listed((f"bez {each}" for each in lacking), "a"),
        situation(evolve(select, in_combat=None) if combat_needs_clause(select) else select),
    ]
    if not is_named(select) and select.place != "battle" and not set(nouns) <= {"attack", "transfer", "mine"}:
        tail.append(naming.location(select, prose, source, "each" if every else "all" if total else "any"))
    if select.excluding is not None:
        tail.append(f"(kromě {_excluded(select.excluding, nouns[0] if len(nouns) == 1 else 'card', prose)})")
    phrase = spaced(agree(first, form), *order, wounded, used, head, *tail, _relative(select, prose, form))
    prose.last, prose.last_gender = None, form.gender
    return phrase


def _excluded(select: Select, default: str, prose: Prose) -> str:
    if is_named(select):
        return cards(select, prose, "gen")
    return kind(select, prose, "gen", plural=True, default="card" if default == "mage" else default, every=True)


def possessions(select: Select, prose: Prose, case: Case) -> list[str]:
    """What it must have, in the accusative or the instrumental; but for stats compared with something computed."""
    affiliation = "příslušnost" if case == "acc" else "příslušností"
    if prose.says_printed("identity", select):
        affiliation = f"vytištěnou {affiliation}"
    having = []
    if select.affiliations and select.affiliations != (NO_AFFILIATION,):
        names = [affiliation_name(each, prose.pool, "cs") for each in select.affiliations if each != NO_AFFILIATION]
        having.append(f"{affiliation} {listed(names + ['žádnou'] * (NO_AFFILIATION in select.affiliations), 'nebo')}")
    if NO_AFFILIATION in select.not_affiliations:
        having.append(f"nějakou {affiliation}")
    if select.keywords:
        printed = prose.says_printed("keywords", select)
        having.append(listed((keyword(word, case, printed=printed) for word in select.keywords), "nebo"))
    if select.ability:
        having.append(f"{NOUNS['ability'].say(case)} „{ability_name(select.ability, prose.pool, 'cs')}“")
    having += [_stat_test(test, select, prose, case) for test in select.stats if isinstance(test.number, int)]
    if select.counter:
        having.append(f"{NOUNS['counter'].say(case)} „{tag_name(select.counter, prose.pool, 'cs')}“")
    return having


def situation(select: Select) -> str:
    """Where it must be."""
    return spaced(
        listed((IN_SPHERE[sphere][1] for sphere in select.spheres), "nebo"),
        {True: "v souboji", False: "mimo souboj", None: ""}[select.in_combat],
    )


def _relative(select: Select, prose: Prose, form: Form) -> str:
    """The demands that need a verb, and then those that end in a phrase of their own, which nothing may follow."""
    clauses = [f"{past('zabil', form)} tvého bojovníka"] if select.killed_yours else []
    if combat_needs_clause(select):
        verbs = ("je", "jsou") if select.in_combat else ("není", "nejsou")
        clauses.append(f"{verbs[form.plural]} v souboji")
    if select.just:
        done = (re.sub(r"(\w+)\*", lambda verb: past(verb[1], form), _JUST[word]) for word in select.just)
        clauses.append(f"právě {listed(done, 'nebo')}")
    if select.can_link:
        clauses.append(f"se {'mohou' if form.plural else 'může'} spojit {after('s', naming.own_warrior(prose, 'ins'))}")
    computed = [test for test in select.stats if not isinstance(test.number, int)]
    alone = not clauses and len(computed) + bool(select.same_name) + bool(select.attached_to) + is_named(select) == 1
    subject, prose.last = form._replace(case="nom"), None
    has, is_ = ("", "") if alone else ("mají", "jsou") if form.plural else ("má", "je")
    having = [_stat_test(test, select, prose, "ins" if alone else "acc") for test in computed]
    if select.same_name:
        having.append(f"{'stejným jménem' if alone else 'stejné jméno'} jako {one(select.same_name, prose, 'nom')}")
    nested = [after("s", each) if alone else f"{has} {each}" for each in having]
    if select.attached_to:
        nested.append(
            spaced(is_, agree("přidělený", form if alone else subject), one(select.attached_to, prose, "dat"))
        )
    if is_named(select):
        nested.append(spaced(is_, "mezi", cards(bare(select), prose, "ins")))
    if alone:
        return nested[0]
    clauses += fenced(nested)
    return f", {agree('který', subject)} {listed(clauses, 'a')}," if clauses else ""


def _stat_test(test: s.StatTest, select: Select, prose: Prose, case: Case) -> str:
    stat = NOUNS[test.stat]
    prose.last = None
    printed = agree("vytištěný", stat.form(case)) * prose.says_printed("stats", select)
    return spaced(printed, stat.say(case), compared(test.op, test.number, prose, stat.form(case), inner=True))


def _named(which: Which, prose: Prose, case: Case, source: str) -> str:
    if target := prose.introduces(which):
        phrase = wanted(target, prose, case, "cílený", source)
    else:
        phrase = definite(which, prose, case)
        prose.last_gender = name_parts(which, prose)[1].gender
    prose.last, prose.last_was_subject = which, False
    return phrase


def compared(op: Comparison, value: Number, prose: Prose, form: Form, *, inner: bool = False) -> str:
    """How something of `form` compares with `value`: "nejvýše 3", "vyšší než jeho hodnota"."""
    if isinstance(value, int) and op in ("<=", ">=", "="):
        return spaced(BOUNDS[op] * (op != "="), str(value))
    adjective, joiner = {
        "<": ("nižší", "než"),
        ">": ("vyšší", "než"),
        "=": ("stejný", "jako"),
        "!=": ("jiný", "než"),
        "<=": ("stejný", f"jako nebo {agree('nižší', form)} než"),
        ">=": ("stejný", f"jako nebo {agree('vyšší', form)} než"),
    }[op]
    return f"{agree(adjective, form)} {joiner} {number(value, prose, inner=inner)}"


def number_form(value: Number) -> Form:
    """What agrees with `number(value)`."""
    if isinstance(value, s.StatOf):
        return NOUNS[value.stat].form("nom")
    feminine = isinstance(value, s.Half | s.Paid) or (isinstance(value, s.Amount) and value.resource == "reputation")
    return Form("feminine" if feminine else "inanimate", False, "nom")


def belonging(thing: str, select: Select, prose: Prose, form: Form, default: str = "warrior") -> str:
    """Such as "jeho hodnota" or "hodnota cíleného bojovníka", for a `thing` of `form`."""
    if is_bare(select) and prose.resolved(select.which) == prose.last and prose.last_gender:
        owner = form_of(select, prose, "gen")
        prose.last_was_subject = False
        return f"{'jejich' if owner.plural else agree('její', form) if owner.gender == 'feminine' else 'jeho'} {thing}"
    return f"{thing} {cards(select, prose, 'gen', default)}"


def number(value: Number, prose: Prose, case: Case = "nom", *, inner: bool = False) -> str:
    """A number in the nominative or the genitive; `inner` if it is part of a bigger one."""
    acting, prose.you_act = prose.you_act, False
    text = _number(value, prose, case, inner)
    prose.you_act = acting
    return text


def _number(value: Number, prose: Prose, case: Case, inner: bool) -> str:
    genitive = case == "gen"
    count = "počtu" if genitive else "počet"
    match value:
        case int():
            return str(value)
        case s.StatOf(cards=select, stat=stat):
            form = NOUNS[stat].form(case)
            printed = agree("vytištěný", form) * prose.says_printed("stats", select)
            total = spaced(agree("celkový", form) * prose.is_plural(select), printed, NOUNS[stat].say(case))
            return belonging(total, select, prose, form, "card")
        case s.Count(cards=select) if is_named(select) and is_bare(select):
            return belonging(count, select, prose, Form("inanimate", False, case))
        case s.Count() | s.CountersOn() | s.Affected():
            return f"{count} {units(value, prose, 'gen', plural=True)}"
        case s.Amount(resource=resource, player="opponent"):
            what = f"{count} kreditů" if resource == "credits" else "reputace"
            return f"{what} {naming.rival(resource, prose, 'gen')}"
        case s.Amount(resource=resource):
            return f"{count} tvých kreditů" if resource == "credits" else f"{'tvé' if genitive else 'tvoje'} reputace"
        case s.Paid():
            return "zaplacené částky" if genitive else "zaplacená částka"
        case s.Half():
            half = f"{'poloviny' if genitive else 'polovina'} {number(value.number, prose, 'gen', inner=True)}"
            return f"{half} (zaokrouhleno {'nahoru' if value.round == 'up' else 'dolů'})"
        case s.Times(factor=-1):
            return f"minus {number(value.number, prose, inner=True)}"
        case s.Times(factor=factor):
            multiple = {2: "dvoj", 3: "troj", 4: "čtyř"}.get(factor, str(factor))
            return f"{multiple}násob{'ku' if genitive else 'ek'} {number(value.number, prose, 'gen', inner=True)}"
        case s.Sum():
            terms = (f"{sign} {number(term, prose, inner=True)}" for sign, term in signed(value))
            text = " ".join(terms).removeprefix("plus ")
            return f"{'součtu ' * genitive}({text})" if inner else text
    assert_never(value)


def units(unit: Countable, prose: Prose, case: Case, *, plural: bool = False) -> str:
    """The things that a number counts; in the singular, "each" of them."""
    each = "" if plural else "každý"
    if isinstance(unit, s.Count):
        return kind(unit.cards, prose, case, plural=plural, first=each, total=True)
    if isinstance(unit, s.CountersOn):
        counter = NOUNS["counter"].say(case, plural)
        return spaced(each, f"{counter} „{tag_name(unit.name, prose.pool, 'cs')}“ na {cards(unit.cards, prose, 'loc')}")
    noun = NOUNS["warrior" if isinstance(prose.latest, fx.Wound | fx.Heal | fx.Kill | fx.Transfer) else "card"]
    form = noun.form(case, plural)
    done = agree(_DONE.get(type(prose.latest), "zasažený"), form)
    return spaced(agree(each, form), "takto", done, noun.say(case, plural))
