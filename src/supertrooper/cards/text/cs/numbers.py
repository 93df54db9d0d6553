"""Czech for computed numbers and comparisons."""

from typing import Final, assert_never

from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Affected, Amount, Count, CountersOn, Half, Number, Select, StatOf, Sum, Times
from supertrooper.cards.text.cs import phrases
from supertrooper.cards.text.cs.grammar import NOUNS, Case, Form, agree
from supertrooper.cards.text.names import tag_name
from supertrooper.cards.text.scope import Scope
from supertrooper.cards.text.shapes import Countable, factored, is_bare, is_named, spaced
from supertrooper.cards.words import Comparison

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


def compared(op: Comparison, value: Number, scope: Scope, form: Form) -> str:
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
    return f"{agree(adjective, form)} {joiner} {number(value, scope)}"


def form_of(value: Number) -> Form:
    """What agrees with `number(value)`."""
    if isinstance(value, StatOf):
        return NOUNS[value.stat].form("nom")
    feminine = isinstance(value, Half) or (isinstance(value, Amount) and value.resource == "reputation")
    return Form("feminine" if feminine else "inanimate", False, "nom")


def belonging(thing: str, select: Select, scope: Scope, form: Form) -> str:
    """Such as "jeho hodnota" or "hodnota cíleného bojovníka", for a `thing` of `form`."""
    if is_bare(select) and scope.resolved(select.which) == scope.last and scope.last_gender:
        owner = phrases.form_of(select, scope, "gen")
        scope.last_was_subject = False
        return f"{'jejich' if owner.plural else agree('její', form) if owner.gender == 'feminine' else 'jeho'} {thing}"
    return f"{thing} {phrases.cards(select, scope, 'gen', 'warrior')}"


def number(value: Number, scope: Scope, case: Case = "nom", *, inner: bool = False) -> str:
    """A number in the nominative or the genitive; `inner` if it is part of a bigger one."""
    acting, scope.you_act = scope.you_act, False
    text = _number(value, scope, case, inner)
    scope.you_act = acting
    return text


def _number(value: Number, scope: Scope, case: Case, inner: bool) -> str:
    genitive = case == "gen"
    count = "počtu" if genitive else "počet"
    match value:
        case int():
            return str(value)
        case StatOf(cards=select, stat=stat):
            form = NOUNS[stat].form(case)
            total = spaced(agree("celkový", form) * scope.is_plural(select), NOUNS[stat].say(case))
            return belonging(total, select, scope, form)
        case Count(cards=select) if is_named(select) and is_bare(select):
            return belonging(count, select, scope, Form("inanimate", False, case))
        case Count() | CountersOn() | Affected():
            return f"{count} {units(value, scope, 'gen', plural=True)}"
        case Amount(resource="credits", player=player):
            return f"{count} {phrases.whose(player, NOUNS['credits'].form('gen', True), scope)} kreditů"
        case Amount(player=player):
            return f"{phrases.whose(player, Form('feminine', False, case), scope)} reputace"
        case Half():
            half = f"{'poloviny' if genitive else 'polovina'} {number(value.number, scope, 'gen', inner=True)}"
            return f"{half} (zaokrouhleno {'nahoru' if value.round == 'up' else 'dolů'})"
        case Times(factor=-1):
            return f"minus {number(value.number, scope, inner=True)}"
        case Times(factor=factor):
            multiple = {2: "dvoj", 3: "troj", 4: "čtyř"}.get(factor, str(factor))
            return f"{multiple}násob{'ku' if genitive else 'ek'} {number(value.number, scope, 'gen', inner=True)}"
        case Sum(numbers=terms):
            text = " ".join(_term(term, scope) for term in terms).removeprefix("plus ") or "0"
            return f"{'součtu ' * genitive}({text})" if inner else text
    assert_never(value)


def _term(term: Number, scope: Scope) -> str:
    factor, rest = factored(term)
    if isinstance(term, int) and term < 0:
        return f"minus {-term}"
    return f"minus {number(rest, scope, inner=True)}" if factor == -1 else f"plus {number(term, scope, inner=True)}"


def units(unit: Countable, scope: Scope, case: Case, *, plural: bool = False) -> str:
    """The things that a number counts; in the singular, "each" of them."""
    each = "" if plural else "každý"
    if isinstance(unit, Count):
        return phrases.kind(unit.cards, scope, case, plural=plural, first=each)
    if isinstance(unit, CountersOn):
        counter = NOUNS["counter"].say(case, plural)
        return spaced(
            each, f"{counter} „{tag_name(unit.name, scope.pool, 'cs')}“ na {phrases.cards(unit.cards, scope, 'loc')}"
        )
    noun = NOUNS["warrior" if isinstance(scope.latest, fx.Wound | fx.Heal | fx.Kill | fx.Transfer) else "card"]
    form = noun.form(case, plural)
    done = agree(_DONE.get(type(scope.latest), "zasažený"), form)
    return spaced(agree(each, form), "takto", done, noun.say(case, plural))
