"""Czech for conditions: the clauses that follow "pokud"."""

from typing import Final

from attrs import evolve

from supertrooper.cards.selectors import AllOf, Amount, AnyOf, Compare, Condition, Count, During, Exists, Select
from supertrooper.cards.text.cs import naming, phrases
from supertrooper.cards.text.cs.grammar import Case, agree, counted, governed
from supertrooper.cards.text.cs.phrases import BOUNDS, kind
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import bare, combat_kind, is_bare, is_named, listed, simplest, spaced

_MOMENTS: Final = {
    "your_turn": ("jsi na tahu", "nejsi na tahu"),
    "opponents_turn": ("je na tahu soupeř", "není na tahu soupeř"),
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
_HAS: Final = {"you": "máš", "opponent": "má soupeř"}
_PLAYERS: Final = {"you": "ty", "opponent": "soupeř"}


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
                if said[index].startswith(("máš", "nemáš")) and " soupeř " in said[index - 1]:
                    said[index] = f"ty {said[index]}"
            text = listed(said, joiner)
            return f"({text})" if inner else text


def _having(select: Select, *, negated: bool = False, several: bool = False) -> tuple[str, Case, Select]:
    """How to start saying that there are such cards, the case that they follow in, and what is left to say."""
    if select.owner != "anyone" and select.place in ("battle", "hand") and not is_named(select):
        start = spaced("ne" * negated + _HAS[select.owner], "v ruce" * (select.place == "hand"))
        return start, "acc", evolve(select, owner="anyone", place="battle")
    verb = "není" if negated else "jsou" if several else "je"
    return spaced(verb, "v bitvě" * (select.place == "battle" and not is_named(select))), "nom", select


def _comparison(test: Compare, prose: Prose) -> str:
    left, op, right = test.left, test.op, test.right
    match left, right:
        case Amount(), int() if right == 0 and op in ("=", "<="):
            return f"ne{_HAS[left.player]} {'žádné kredity' if left.resource == 'credits' else 'žádnou reputaci'}"
        case Amount(), int() if op != "!=":
            return f"{_HAS[left.player]} {BOUNDS[op]} {counted(right, left.resource)}"
        case Count(cards=select), int() if not is_named(select) and op != "!=":
            start, case, rest = _having(select, several=right in (2, 3, 4))
            case, plural = governed(right, case)
            return f"{start} {BOUNDS[op]} {right} {kind(rest, prose, case, plural=plural)}"
        case Amount(), Amount() if left.resource == right.resource and left.player != right.player and op in ("<", ">"):
            what = "kreditů" if left.resource == "credits" else "reputace"
            return f"{_HAS[left.player]} {'více' if op == '>' else 'méně'} {what} než {_PLAYERS[right.player]}"
        case Count(cards=mine), Count(cards=theirs) if op in ("<", ">") and prose.are_rivals(mine, theirs):
            start, _, rest = _having(mine)
            what = kind(rest, prose, "gen", plural=True)
            return f"{start} {'více' if op == '>' else 'méně'} {what} než {_PLAYERS[theirs.owner]}"
    return f"je {phrases.number(left, prose)} {phrases.compared(op, right, prose, phrases.number_form(left))}"


def _is_such(select: Select, prose: Prose, negated: bool) -> str:
    """That a named card passes its filters."""
    form = phrases.form_of(bare(select), prose, "nom")
    subject = phrases.subject(bare(select), prose)
    filters = evolve(select, which="all", place="battle")
    owned = Select(keywords=select.keywords, stats=select.stats, counter=select.counter)
    verb = "není" if negated else "je"
    if is_bare(select):
        predicate = "na svém místě"
    elif filters == Select(wounded=select.wounded):
        predicate = agree("zraněný" if select.wounded else "nezraněný", form)
    elif filters == Select(owner=select.owner):
        predicate = naming.whose(select.owner, form, prose)
    elif filters == Select(spheres=select.spheres, in_combat=select.in_combat, attached_to=select.attached_to):
        predicate = phrases.situation(filters, prose, form)
    elif filters == Select(tags=select.tags):
        predicate = naming.allegiance(filters, prose)
    elif filters == evolve(owned, affiliations=select.affiliations) and "none" not in select.affiliations:
        verb, predicate = "nemá" if negated else "má", listed(phrases.possessions(filters, prose, "acc"), "a")
    else:
        predicate = kind(filters, prose, "ins", default=prose.noun(prose.resolved(select.which)))
    prose.last, prose.last_gender, prose.last_was_subject = prose.resolved(select.which), form.gender, True
    return spaced(verb, subject, predicate)
