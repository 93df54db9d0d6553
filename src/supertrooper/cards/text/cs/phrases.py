"""Czech for selectors and numbers, each of which can hold the other: the noun phrases of rules text, in any case."""

from typing import Final, assert_never

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Target
from supertrooper.cards.selectors import (
    Affected,
    Amount,
    Count,
    CountersOn,
    Half,
    Number,
    Paid,
    Select,
    StatOf,
    StatTest,
    Sum,
    Times,
)
from supertrooper.cards.text.cs.grammar import NOUNS, Case, Form, after, agree, governed
from supertrooper.cards.text.cs.naming import allegiance, definite, keyword, location, name_parts, place, whose
from supertrooper.cards.text.names import IN_SPHERE, affiliation_name, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import Countable, bare, factored, is_bare, is_named, listed, spaced
from supertrooper.cards.words import NO_AFFILIATION, Comparison, Which

BOUNDS: Final = {"<": "méně než", "<=": "nejvýše", "=": "právě", "!=": "jinak než", ">=": "alespoň", ">": "více než"}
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
    fx.Draw: "přibraný",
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
        named = cards(bare(select), prose, case)
        return f"{named} (jde-li o {kind(evolve(select, which='all'), prose, 'acc')})"
    if select.top and is_bare(select):
        prose.last = None
        return place(select, prose, case)
    owned = select.owner != "anyone" and select.place in ("battle", "queue")
    every = "" if owned and case == "nom" else "všechen"
    return kind(select, prose, case, plural=True, first=every, default=default, source=source, joiner="a")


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


def some(select: Select, count: int, up_to: bool, prose: Prose, case: Case, label: str = "", source: str = "v") -> str:
    """So many of the cards that `select` picks: "až 2 cílené bojovníky"."""
    if is_named(select) and not prose.is_plural(select):
        return cards(select, prose, case)
    inner, plural = governed(count, case)
    numeral = "jeden" if count == 2 or (count == 1 and up_to) else "" if count == 1 else str(count)
    phrase = kind(select, prose, inner, plural=plural, first=numeral, label=label, source=source)
    return spaced(("až" if count > 1 else "nejvýše") * up_to, phrase)


def wanted(target: Target, prose: Prose, case: Case, label: str = "", source: str = "v") -> str:
    """What a target must be."""
    phrase = some(target.cards, target.count, target.up_to, prose, case, label, source)
    return f"{phrase} ve stejné sféře" if target.pair else phrase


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
    joiner: str = "nebo",
) -> str:
    """A description, after the determiner `first`: "jiného svého zraněného bojovníka s létáním"."""
    nouns = prose.nouns(select, default)
    form = NOUNS[nouns[0]].form(case, plural)
    owner = whose(select.owner, form, prose) if select.place in ("battle", "queue") else ""
    other = agree("ostatní" if plural and first in ("", "všechen") else "jiný", form) * (select.which == "others")
    order = (owner, other, agree(label, form)) if select.owner == "you" else (other, agree(label, form), owner)
    wounded = agree({True: "zraněný", False: "nezraněný", None: ""}[select.wounded], form)
    head = listed((NOUNS[each].say(case, plural) for each in nouns), joiner)
    having = possessions(evolve(select, keywords=()) if nouns == ("mage",) else select, prose, "ins")
    lacking = [keyword(word, "gen") for word in select.not_keywords]
    tail = [
        allegiance(select, prose),
        after("s", listed(having, "a")) if having else "",
        f"bez {listed(lacking, 'i')}" if lacking else "",
        situation(select, prose, form),
    ]
    if is_named(select):
        tail.append(f"mezi {cards(bare(select), prose, 'ins')}")
    elif select.place != "battle" and not set(nouns) <= {"attack", "transfer", "mine"}:
        tail.append(location(select, prose, source, every=first == "všechen"))
    phrase = spaced(agree(first, form), *order, wounded, head, *tail) + _relative(select, prose, form)
    prose.last, prose.last_gender = None, form.gender
    return phrase


def possessions(select: Select, prose: Prose, case: Case) -> list[str]:
    """What it must have, in the accusative or the instrumental."""
    affiliation = "příslušnost" if case == "acc" else "příslušností"
    having = []
    if select.affiliations and select.affiliations != (NO_AFFILIATION,):
        names = [affiliation_name(each, prose.pool, "cs") for each in select.affiliations if each != NO_AFFILIATION]
        having.append(f"{affiliation} {listed(names + ['žádnou'] * (NO_AFFILIATION in select.affiliations), 'nebo')}")
    if NO_AFFILIATION in select.not_affiliations:
        having.append(f"nějakou {affiliation}")
    if select.keywords:
        having.append(listed((keyword(word, case) for word in select.keywords), "nebo"))
    having += [_stat_test(test, prose, case) for test in select.stats]
    if select.counter:
        having.append(f"{NOUNS['counter'].say(case)} „{tag_name(select.counter, prose.pool, 'cs')}“")
    return having


def situation(select: Select, prose: Prose, form: Form) -> str:
    """Where it must be."""
    return spaced(
        listed((IN_SPHERE[sphere][1] for sphere in select.spheres), "nebo"),
        {True: "v souboji", False: "mimo souboj", None: ""}[select.in_combat],
        f"{agree('přidělený', form)} {one(select.attached_to, prose, 'dat')}" if select.attached_to else "",
    )


def _relative(select: Select, prose: Prose, form: Form) -> str:
    clauses = []
    if select.killed_yours:
        endings = {"animate": ("", "i"), "inanimate": ("", "y"), "feminine": ("a", "y"), "neuter": ("o", "a")}
        clauses.append(f"zabil{endings[form.gender][form.plural]} tvého bojovníka")
    if select.can_link:
        partner = definite("self" if prose.card.type == "warrior" else "host", prose, "ins")
        clauses.append(f"{'mohou' if form.plural else 'může'} vstoupit do spojení {after('s', partner)}")
    return f", {agree('který', form._replace(case='nom'))} {listed(clauses, 'a')}," if clauses else ""


def _stat_test(test: StatTest, prose: Prose, case: Case) -> str:
    stat = NOUNS[test.stat]
    prose.last = None
    return f"{stat.say(case)} {compared(test.op, test.number, prose, stat.form(case))}"


def _named(which: Which, prose: Prose, case: Case, source: str) -> str:
    if target := prose.introduces(which):
        phrase = wanted(target, prose, case, "cílený", source)
    else:
        phrase = definite(which, prose, case)
        prose.last_gender = name_parts(which, prose)[1].gender
    prose.last, prose.last_was_subject = which, False
    return phrase


def compared(op: Comparison, value: Number, prose: Prose, form: Form) -> str:
    """How something of `form` compares with `value`: "nejvýše 3", "vyšší než jeho hodnota"."""
    if isinstance(value, int) and op in ("<=", ">=", "="):
        return spaced(BOUNDS[op] * (op != "="), str(value))
    adjective, joiner = {
        "<": ("nižší", "než"),
        ">": ("vyšší", "než"),
        "=": ("stejný", "jako"),
        "!=": ("jiný", "než"),
        "<=": ("stejný", f"nebo {agree('nižší', form)} než"),
        ">=": ("stejný", f"nebo {agree('vyšší', form)} než"),
    }[op]
    return f"{agree(adjective, form)} {joiner} {number(value, prose)}"


def number_form(value: Number) -> Form:
    """What agrees with `number(value)`."""
    if isinstance(value, StatOf):
        return NOUNS[value.stat].form("nom")
    feminine = isinstance(value, Half) or (isinstance(value, Amount) and value.resource == "reputation")
    return Form("feminine" if feminine else "inanimate", False, "nom")


def belonging(thing: str, select: Select, prose: Prose, form: Form) -> str:
    """Such as "jeho hodnota" or "hodnota cíleného bojovníka", for a `thing` of `form`."""
    if is_bare(select) and prose.resolved(select.which) == prose.last and prose.last_gender:
        owner = form_of(select, prose, "gen")
        prose.last_was_subject = False
        return f"{'jejich' if owner.plural else agree('její', form) if owner.gender == 'feminine' else 'jeho'} {thing}"
    return f"{thing} {cards(select, prose, 'gen', 'warrior')}"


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
        case StatOf(cards=select, stat=stat):
            form = NOUNS[stat].form(case)
            total = spaced(agree("celkový", form) * prose.is_plural(select), NOUNS[stat].say(case))
            return belonging(total, select, prose, form)
        case Count(cards=select) if is_named(select) and is_bare(select):
            return belonging(count, select, prose, Form("inanimate", False, case))
        case Count() | CountersOn() | Affected():
            return f"{count} {units(value, prose, 'gen', plural=True)}"
        case Amount(resource="credits", player=player):
            return f"{count} {whose(player, NOUNS['credits'].form('gen', True), prose)} kreditů"
        case Amount(player=player):
            return f"{whose(player, Form('feminine', False, case), prose)} reputace"
        case Paid():
            return "zaplacené částky" if genitive else "zaplacená částka"
        case Half():
            half = f"{'poloviny' if genitive else 'polovina'} {number(value.number, prose, 'gen', inner=True)}"
            return f"{half} (zaokrouhleno {'nahoru' if value.round == 'up' else 'dolů'})"
        case Times(factor=-1):
            return f"minus {number(value.number, prose, inner=True)}"
        case Times(factor=factor):
            multiple = {2: "dvoj", 3: "troj", 4: "čtyř"}.get(factor, str(factor))
            return f"{multiple}násob{'ku' if genitive else 'ek'} {number(value.number, prose, 'gen', inner=True)}"
        case Sum(numbers=terms):
            text = " ".join(_term(term, prose) for term in terms).removeprefix("plus ") or "0"
            return f"{'součtu ' * genitive}({text})" if inner else text
    assert_never(value)


def _term(term: Number, prose: Prose) -> str:
    factor, rest = factored(term)
    if isinstance(term, int) and term < 0:
        return f"minus {-term}"
    return f"minus {number(rest, prose, inner=True)}" if factor == -1 else f"plus {number(term, prose, inner=True)}"


def units(unit: Countable, prose: Prose, case: Case, *, plural: bool = False) -> str:
    """The things that a number counts; in the singular, "each" of them."""
    each = "" if plural else "každý"
    if isinstance(unit, Count):
        return kind(unit.cards, prose, case, plural=plural, first=each)
    if isinstance(unit, CountersOn):
        counter = NOUNS["counter"].say(case, plural)
        return spaced(each, f"{counter} „{tag_name(unit.name, prose.pool, 'cs')}“ na {cards(unit.cards, prose, 'loc')}")
    noun = NOUNS["warrior" if isinstance(prose.latest, fx.Wound | fx.Heal | fx.Kill | fx.Transfer) else "card"]
    form = noun.form(case, plural)
    done = agree(_DONE.get(type(prose.latest), "zasažený"), form)
    return spaced(agree(each, form), "takto", done, noun.say(case, plural))
