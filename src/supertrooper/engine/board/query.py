"""Reads the state through the card language: which cards a selector means, and what a number or condition comes to.

This is where a linked pair becomes one warrior: it is found once, and passes a filter as a whole.
"""

from typing import cast

from supertrooper.engine.board import names, recent, stats
from supertrooper.engine.compiled import codes, terms
from supertrooper.engine.compiled.codes import AS_IT_STANDS, BATTLE, OTHERS, QUEUE, WARRIOR, clamp, concerns
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.compiled.terms import Selector, Term
from supertrooper.engine.state.pieces import Item, Piece, Unit
from supertrooper.engine.state.state import State, remembering


def _is_own(state: State, scope: AbilityScope, piece: Piece) -> bool:
    """Whether "others" leaves it out."""
    return isinstance(piece, Unit) and (
        piece.is_or_joins(scope.source) or piece.is_or_joins(names.host_of(state, scope))
    )


def select(state: State, scope: AbilityScope, cards: Selector, ghosts: bool = False) -> list[Piece]:
    """The public cards and items that a selector means; with `ghosts`, named cards that have left the battle too."""
    if (cards.stats or cards.tests_others) and state.searches is None:
        with remembering(state):
            return select(state, scope, cards, ghosts)
    if cards.which > OTHERS:
        return _select_named(state, scope, cards, ghosts)
    found: list[Piece] = []
    if cards.place == QUEUE:
        for item in state.queue:
            if matches(state, scope, cards, item):
                found.append(item)
    elif cards.place == BATTLE and cards.types != WARRIOR:
        for unit in state.battle:
            if not unit.follows() and matches(state, scope, cards, unit):
                found.append(unit)
    else:
        for player in state.players:
            if not concerns(cards.owner, scope.seat, player.seat):
                continue
            if cards.place == BATTLE:
                for unit in player.warriors:
                    if not unit.follows() and (cards.plain or matches(state, scope, cards, unit)):
                        found.append(unit)
            elif cards.place == codes.GRAVE:
                for dead in player.grave:
                    if matches(state, scope, cards, dead):
                        found.append(dead)
    if cards.which == OTHERS:
        return [each for each in found if not _is_own(state, scope, each)]
    return found


def _select_named(state: State, scope: AbilityScope, cards: Selector, ghosts: bool) -> list[Piece]:
    found: list[Piece] = []
    for id in names.named(state, scope, cards.which):
        piece = names.find(state, id)
        if piece is None and ghosts:
            piece = names.unit_or_ghost(state, id)
        if isinstance(piece, Unit) and piece.partner and piece.partner in [each.id for each in found]:
            continue
        if piece is not None and matches(state, scope, cards, piece):
            found.append(piece)
    return found


def includes(state: State, scope: AbilityScope, cards: Selector, unit: Unit) -> bool:
    """Whether `select` would find this card of the battle, or its partner, without looking at any other."""
    if cards.which > OTHERS:
        for id in names.named(state, scope, cards.which):
            if unit.is_or_joins(id):
                return matches(state, scope, cards, unit)
        return False
    return (
        cards.place == BATTLE
        and matches(state, scope, cards, unit)
        and not (cards.which == OTHERS and _is_own(state, scope, unit))
    )


def matches(state: State, scope: AbilityScope, cards: Selector, piece: Piece) -> bool:
    """Whether it passes the selector's filters."""
    if cards.types and not cards.types & piece.definition.type:
        return False
    if not concerns(cards.owner, scope.seat, piece.controller):
        return False
    if isinstance(piece, Item):
        if cards.items and not cards.items >> piece.what & 1:
            return False
        if not piece.shows_card and (cards.types or cards.tests_print):
            return False
    if cards.tests_battle and not (isinstance(piece, Unit) and _matches_in_battle(state, scope, cards, piece)):
        return False
    return not cards.tests_print or _matches_print(state, scope, cards, piece)


def _matches_print(state: State, scope: AbilityScope, cards: Selector, piece: Piece) -> bool:
    definition = piece.definition
    affiliations, tags, keywords = definition.affiliations, definition.tags, definition.keywords
    if isinstance(piece, Unit):
        affiliations, tags = piece.affiliations, piece.tags
        if scope.reads == codes.ALL_PRINTED:
            tags, affiliations = names.printed_identity(state, piece)
        if scope.reads < codes.PRINTED_KEYWORDS:
            keywords = piece.keywords
        elif piece.partner:
            keywords |= names.members(state, piece)[-1].definition.keywords
    if cards.slots and not cards.slots & definition.slot:
        return False
    if cards.affiliations and not cards.affiliations & affiliations:
        return False
    if (cards.tags and not cards.tags & tags) or (cards.keywords and not cards.keywords & keywords):
        return False
    if cards.not_affiliations & affiliations or cards.not_tags & tags or cards.not_keywords & keywords:
        return False
    for test in cards.stats:
        if not terms.compare(_stat(state, scope, piece, test.stat), test.comparison, value(state, scope, test.bound)):
            return False
    if cards.ids and cards.ids.isdisjoint(_card_ids(state, piece)):
        return False
    return not cards.tests_others or _matches_among_others(state, scope, cards, piece)


def _card_ids(state: State, piece: Piece) -> list[str]:
    if isinstance(piece, Unit):
        return [member.definition.card for member in names.members(state, piece)]
    return [piece.definition.card] if not isinstance(piece, Item) or piece.shows_card else []


def _namesakes(state: State, scope: AbilityScope, cards: Selector) -> set[str]:
    searches = state.searches if cards.which <= OTHERS else None
    found: set[str] | None = None if searches is None else searches.get((cards, scope.source))
    if found is None:
        found = {card for each in select(state, scope, cards, True) for card in _card_ids(state, each)}
        if searches is not None:
            searches[cards, scope.source] = found
    return found


def _matches_among_others(state: State, scope: AbilityScope, cards: Selector, piece: Piece) -> bool:
    if cards.just and not recent.has_happened(state, cards.just, piece):
        return False
    if cards.same_name is not None and _namesakes(state, scope, cards.same_name).isdisjoint(_card_ids(state, piece)):
        return False
    excluded = cards.excluding
    if excluded is None:
        return True
    if isinstance(piece, Unit):
        return not includes(state, scope, excluded, piece)
    is_meant = excluded.which <= OTHERS or (piece.id > 0 and piece.id in names.named(state, scope, excluded.which))
    return not (is_meant and matches(state, scope, excluded, piece))


def _matches_in_battle(state: State, scope: AbilityScope, cards: Selector, unit: Unit) -> bool:
    is_warrior = unit.definition.type == WARRIOR
    if cards.wounded is not None and not (is_warrior and unit.wounded == cards.wounded):
        return False
    if cards.spheres and not (is_warrior and cards.spheres >> unit.sphere & 1):
        return False
    if cards.in_combat is not None and names.in_combat(state, unit) != cards.in_combat:
        return False
    if cards.killed_yours and not unit.slain >> scope.seat & 1:
        return False
    if cards.in_use is not None and not (
        unit.definition.type & (codes.GEAR | codes.ZONE) and names.is_in_use(state, unit) == cards.in_use
    ):
        return False
    if cards.counter and not names.counters_on(state, unit, cards.counter):
        return False
    if cards.attached_to is not None:
        host = names.unit_or_ghost(state, unit.host)
        if host is None or not includes(state, scope, cards.attached_to, host):
            return False
    if cards.can_link:
        warrior = names.warrior_of(state, scope)
        return warrior is not None and warrior.id in state.units and names.can_link(warrior, unit)
    return True


def _stat(state: State, scope: AbilityScope, piece: Piece, stat: int) -> int:
    if isinstance(piece, Item) and not piece.shows_card:
        return 0
    if not isinstance(piece, Unit) or piece.definition.type != WARRIOR:
        return piece.definition.stats[stat]
    return stats.of(state, piece)[stat] if scope.reads == AS_IT_STANDS else stats.printed(state, piece)[stat]


def holds(state: State, scope: AbilityScope, condition: Term | None) -> bool:
    return condition is None or value(state, scope, condition) != 0


def value(state: State, scope: AbilityScope, term: Term) -> int:
    """A number's value; for a condition, 0 if it is false."""
    if isinstance(term, terms.Constant):
        return term.value
    if isinstance(term, terms.HasWarrior):
        return state.players[scope.seat].warrior_presence & codes.of_players(term.who, codes.HAS_WARRIOR)
    if isinstance(term, terms.InCombat):
        return int(_in_combat(state, scope.seat, term.moment))
    if isinstance(term, terms.InTurn):
        return int(concerns(term.who, scope.seat, state.active))
    if isinstance(term, terms.Not):
        return 0 if value(state, scope, term.condition) else 1
    if isinstance(term, terms.AllOf):
        return int(all(value(state, scope, part) != 0 for part in term.conditions))
    if isinstance(term, terms.AnyOf):
        return int(any(value(state, scope, part) != 0 for part in term.conditions))
    if isinstance(term, terms.Compare):
        return int(terms.compare(value(state, scope, term.left), term.comparison, value(state, scope, term.right)))
    if isinstance(term, terms.Search):
        if state.searches is None or term.cards.which > OTHERS:
            return _search(state, scope, term)
        if (term, scope.source) not in state.searches:
            state.searches[term, scope.source] = _search(state, scope, term)
        return cast(int, state.searches[term, scope.source])
    return _arithmetic(state, scope, term)


def _arithmetic(state: State, scope: AbilityScope, term: Term) -> int:
    if isinstance(term, terms.Affected):
        return scope.affected
    if isinstance(term, terms.Paid):
        return scope.paid
    if isinstance(term, terms.Amount):
        highest = 0
        for player in [state.players[scope.seat]] if term.who == codes.YOU else names.opponents_meant(state, scope):
            highest = max(highest, player.holding(term.resource))
        return highest
    if isinstance(term, terms.PileSize):
        players = [player for player in state.players if concerns(term.who, scope.seat, player.seat)]
        return sum([len(player.hand) if term.place == codes.HAND else len(player.deck) for player in players])
    if isinstance(term, terms.Half):
        return (value(state, scope, term.number) + int(term.rounds_up)) // 2
    if isinstance(term, terms.Times):
        return clamp(value(state, scope, term.number) * term.factor)
    if isinstance(term, terms.Sum):
        return clamp(sum([value(state, scope, part) for part in term.numbers]))
    raise TypeError(f"the engine has no rule for {type(term).__name__}")


def _in_combat(state: State, seat: int, moment: str) -> bool:
    combat = state.combat
    if combat is None or moment == "combat":
        return combat is not None
    if moment == "you_attack" or moment == "you_defend":
        return seat == (combat.item.owner if moment == "you_attack" else combat.defending)
    return moment == ("direct_attack" if combat.tactic == codes.DIRECT else codes.STATS[combat.tactic])


def _search(state: State, scope: AbilityScope, term: terms.Search) -> int:
    # A card that has left doesn't exist, but numbers read it as it last stood.
    pieces = select(state, scope, term.cards, not isinstance(term, terms.Exists))
    if isinstance(term, terms.CountersOn):
        return clamp(sum([names.counters_on(state, each, term.name) for each in pieces if isinstance(each, Unit)]))
    if isinstance(term, terms.StatOf):
        with remembering(state):
            return clamp(sum([_stat(state, scope, piece, term.stat) for piece in pieces]))
    return len(pieces)
