"""Czech for conditions: the clauses that follow "pokud"."""

from typing import Final

from attrs import evolve

from supertrooper.cards.selectors import (
    AllOf,
    Amount,
    AnyOf,
    Compare,
    Condition,
    Count,
    During,
    Exists,
    Select,
    selectors_in,
)
from supertrooper.cards.text.cs import naming, phrases
from supertrooper.cards.text.cs.grammar import Case, agree, counted, governed
from supertrooper.cards.text.cs.phrases import BOUNDS, kind
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import bare, combat_kind, is_bare, is_named, listed, simplest, spaced

_MOMENTS: Final = {
    "your_turn": ("jsi na tahu", "nejsi na tahu"),
    "opponents_turn": ("je na tahu některý soupeř", "není na tahu žádný soupeř"),
    "combat": ("probíhá souboj", "neprobíhá souboj"),
    "you_attack": ("právě útočíš", "právě neútočíš"),
    "you_defend": ("právě čelíš útoku", "právě nečelíš útoku"),
    "direct_attack": ("probíhá přímý útok", "neprobíhá přímý útok"),
    "fight": ("probíhá zápas", "neprobíhá zápas"),
    "shoot": ("probíhá souboj střelbou", "neprobíhá souboj střelbou"),
}
_SITUATIONS: Final = {
    "you_are_raided": "právě čelíš přímému útoku",
    "your_warrior_defends": "se právě brání tvůj bojovník",
    "warriors_fight": "probíhá souboj dvou bojovníků",
}


def condition(test: Condition, prose: Prose, *, inner: bool = False) -> str:
    """A condition as a clause; `inner` if it is part of a bigger one."""
    prose.you_act = False
    test, negated = simplest(test)
    if situation := combat_kind(test):
        return _SITUATIONS[situation]
    match test:
        case During(moment=moment):
            return _MOMENTS[moment][negated]
        case Exists(cards=select) if is_named(select) and not prose.is_plural(select):
            return _is_such(select, prose, negated)
        case Exists(cards=select):
            start, case, rest = _having(select, negated=negated)
            return f"{start} {kind(rest, prose, case, first='žádný' if negated else 'nějaký')}"
        case Compare():
            return _comparison(test, prose)
        case AllOf(conditions=parts) | AnyOf(conditions=parts):
            joiner = "a" if isinstance(test, AllOf) else "nebo"
            said = [condition(part, prose, inner=True) for part in parts]
            for index in range(1, len(said)):  # after the opponent, "you" needs saying
                if said[index].startswith(("máš", "nemáš")) and " soupeř" in said[index - 1]:
                    said[index] = f"ty {said[index]}"
            text = listed(said, joiner)
            return f"({text})" if inner else text


def _having(
    select: Select, *, negated: bool = False, several: bool = False, total: bool = False
) -> tuple[str, Case, Select]:
    """How to start saying that there are such cards, the case that they follow in, and what is left to say."""
    if select.owner != "anyone" and select.place in ("battle", "hand") and not is_named(select):
        rivals = "mají soupeři dohromady" if total else "má žádný soupeř" if negated else "má některý soupeř"
        start = spaced(
            "ne" * negated + ("máš" if select.owner == "you" else rivals), "v ruce" * (select.place == "hand")
        )
        return start, "acc", evolve(select, owner="anyone", place="battle")
    verb = "není" if negated else "jsou" if several else "je"
    return spaced(verb, "v bitvě" * (select.place == "battle" and not is_named(select))), "nom", select


def _comparison(test: Compare, prose: Prose) -> str:
    left, op, right = test.left, test.op, test.right
    match left, right:
        case Amount(), int() if right == 0 and op in ("=", "<="):
            return f"ne{_has(left, prose)} {'žádné kredity' if left.resource == 'credits' else 'žádnou reputaci'}"
        case Amount(), int() if op != "!=":
            return f"{_has(left, prose)} {BOUNDS[op]} {counted(right, left.resource)}"
        case Count(cards=select), int() if not is_named(select) and op != "!=":
            start, case, rest = _having(select, several=right in (2, 3, 4), total=True)
            case, plural = governed(right, case)
            return f"{start} {BOUNDS[op]} {right} {kind(rest, prose, case, plural=plural, total=True)}"
        case Amount(), Amount() if left.resource == right.resource and left.player != right.player and op in ("<", ">"):
            what = "kreditů" if left.resource == "credits" else "reputace"
            other = "ty" if right.player == "you" else naming.rival(right.resource, prose)
            return f"{_has(left, prose)} {'více' if op == '>' else 'méně'} {what} než {other}"
        case Count(cards=mine), Count(cards=theirs) if op in ("<", ">") and prose.are_rivals(mine, theirs):
            start, _, rest = _having(mine, total=True)
            what, other = kind(rest, prose, "gen", plural=True), "ty" if theirs.owner == "you" else "soupeři dohromady"
            return f"{start} {'více' if op == '>' else 'méně'} {what} než {other}"
        case Count(cards=mine), Count(cards=others) if op in ("<", ">") and prose.are_both_yours(mine, others):
            these, those = (kind(evolve(each, owner="anyone"), prose, "gen", plural=True) for each in (mine, others))
            return f"máš {'více' if op == '>' else 'méně'} {these} než {those}"
    return f"je {phrases.number(left, prose)} {phrases.compared(op, right, prose, phrases.number_form(left))}"


def _has(amount: Amount, prose: Prose) -> str:
    return "máš" if amount.player == "you" else f"má {naming.rival(amount.resource, prose)}"


def _is_such(select: Select, prose: Prose, negated: bool) -> str:
    """That a named card passes its filters."""
    form = phrases.form_of(bare(select), prose, "nom")
    subject = phrases.subject(bare(select), prose)
    filters = evolve(select, which="all", place="battle")
    constant = tuple(test for test in select.stats if isinstance(test.number, int))
    owned = Select(keywords=select.keywords, stats=constant, counter=select.counter, ability=select.ability)
    verb = "není" if negated else "je"
    if is_bare(select):
        predicate = "na svém místě"
    elif filters == Select(wounded=select.wounded):
        predicate = agree("zraněný" if select.wounded else "nezraněný", form)
    elif filters == Select(owner=select.owner):
        predicate = naming.whose(select.owner, form, prose)
    elif filters == Select(spheres=select.spheres, in_combat=select.in_combat):
        predicate = phrases.situation(filters)
    elif filters == Select(tags=select.tags):
        predicate = naming.allegiance(filters, prose)
    elif filters == evolve(owned, affiliations=select.affiliations) and "none" not in select.affiliations:
        verb, predicate = "nemá" if negated else "má", listed(phrases.possessions(select, prose, "acc"), "a")
    else:
        predicate = kind(filters, prose, "ins", default=prose.plain_noun(select.which))
    prose.last = None if len(selectors_in(select)) > 1 else prose.resolved(select.which)
    prose.last_gender, prose.last_was_subject = form.gender, True
    return spaced(verb, subject, predicate)
