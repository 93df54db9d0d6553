"""Reads the state through the card language: which cards a selector means, and what a number or condition comes to."""

from supertrooper.engine.board import layers
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import AS_IT_STANDS, BATTLE, LIMIT, OTHERS, QUEUE, WARRIOR, YOU
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard, Selector, Term
from supertrooper.engine.state.pieces import Item, Piece, Unit
from supertrooper.engine.state.state import Player, State, remembering


def clamp(number: int) -> int:
    return LIMIT if number > LIMIT else -LIMIT if number < -LIMIT else number


def unit_or_ghost(state: State, id: int) -> Unit | None:
    """A card in the battle, or one that has left it, as it last stood."""
    unit = state.units.get(id)
    if unit is None:
        for ghost in state.gone:
            if ghost.id == id:
                return ghost
    return unit


def find(state: State, id: int) -> Piece | None:
    """The public card or Queue item with this id, if it is still where it was."""
    unit = state.units.get(id)
    if unit is not None:
        return unit
    for item in state.queue:
        if item.id == id:
            return item
    for player in state.players:
        for piece in reversed(player.grave):
            if piece.id == id:
                return piece
            if piece.id < id:
                break
    return None


def is_pair(unit: Unit, id: int) -> bool:
    """Whether `id` is this warrior or its partner."""
    return id != 0 and (unit.id == id or unit.partner == id)


def in_combat(state: State, unit: Unit) -> bool:
    combat = state.combat
    return combat is not None and (is_pair(unit, combat.attacker) or is_pair(unit, combat.defender))


def can_link(one: Unit, other: Unit) -> bool:
    return (
        one is not other
        and one.definition.type == other.definition.type == WARRIOR
        and one.partner == other.partner == 0
        and one.controller == other.controller
        and one.sphere == other.sphere
    )


def admits(definition: CompiledCard, warrior: Unit) -> bool:
    """Whether gear, a spell or a war zone of this definition accepts the warrior's affiliation."""
    return definition.affiliations == 1 or definition.affiliations & warrior.affiliations != 0


def zone_of(state: State, warrior: Unit) -> Unit | None:
    """The war zone that this combatant is in."""
    combat = state.combat
    if combat is None or warrior.id not in (combat.attacker, combat.defender):
        return None
    zone = state.units.get(combat.attacker_zone if warrior.id == combat.attacker else combat.defender_zone)
    return (
        zone
        if zone is not None and zone.controller == warrior.controller and admits(zone.definition, warrior)
        else None
    )


def _host(state: State, scope: AbilityScope) -> int:
    source = unit_or_ghost(state, scope.source)
    combat = state.combat
    if source is None or source.definition.type != codes.ZONE:
        return scope.host if source is None else source.host
    if combat is not None:
        for id in (combat.attacker, combat.defender):
            warrior = state.units.get(id)
            if warrior is not None and zone_of(state, warrior) is source:
                return id
    return scope.host


def _caster(state: State, scope: AbilityScope) -> int:
    source = unit_or_ghost(state, scope.source)
    return scope.caster if source is None else source.caster


def warrior_of(state: State, scope: AbilityScope) -> Unit | None:
    """The warrior behind an ability: its card, else that card's host, else its caster."""
    if scope.definition.type == WARRIOR:
        return unit_or_ghost(state, scope.source)
    return unit_or_ghost(state, _host(state, scope) or _caster(state, scope))


def _enemy(state: State, scope: AbilityScope) -> int:
    combat = state.combat
    if scope.other or combat is None:
        return scope.other
    warrior = warrior_of(state, scope)
    if warrior is None:
        return 0
    if is_pair(warrior, combat.attacker):
        return combat.defender
    return combat.attacker if is_pair(warrior, combat.defender) else 0


def _named(state: State, scope: AbilityScope, which: int) -> tuple[int, ...]:
    if which == codes.SELF:
        return (scope.source,)
    if codes.TARGET <= which <= codes.LAST_TARGET:
        return scope.targets[which - codes.TARGET] if which - codes.TARGET < len(scope.targets) else ()
    if which == codes.HOST:
        return (_host(state, scope),)
    if which == codes.CASTER:
        return (_caster(state, scope),)
    if which == codes.ENEMY:
        return (_enemy(state, scope),)
    if which == codes.SUBJECT:
        return (scope.subject,)
    if which == codes.CHOSEN:
        return scope.chosen
    if which == codes.MOVED:
        return scope.moved
    if state.combat is None:
        return ()
    return (state.combat.attacker if which == codes.ATTACKER else state.combat.defender,)


def _is_own(state: State, scope: AbilityScope, piece: Piece) -> bool:
    """Whether "others" leaves it out."""
    return isinstance(piece, Unit) and (is_pair(piece, scope.source) or is_pair(piece, _host(state, scope)))


def select(state: State, scope: AbilityScope, cards: Selector, ghosts: bool = False) -> list[Piece]:
    """The public cards and items that a selector means; with `ghosts`, named cards that have left the battle too."""
    if cards.stats and state.searches is None:
        with remembering(state):
            return select(state, scope, cards, ghosts)
    found: list[Piece] = []
    if cards.which > OTHERS:
        for id in _named(state, scope, cards.which):
            piece = find(state, id)
            if piece is None and ghosts:
                piece = unit_or_ghost(state, id)
            if piece is not None and matches(state, scope, cards, piece):
                found.append(piece)
        return found
    if cards.place == QUEUE:
        for item in state.queue:
            if matches(state, scope, cards, item):
                found.append(item)
    elif cards.place == BATTLE and cards.types != WARRIOR:
        for unit in state.units.values():
            if (not cards.types or cards.types & unit.definition.type) and matches(state, scope, cards, unit):
                found.append(unit)
    else:
        for player in state.players:
            if not codes.concerns(cards.owner, scope.seat, player.seat):
                continue
            if cards.place == BATTLE:
                for unit in player.warriors:
                    if cards.plain or matches(state, scope, cards, unit):
                        found.append(unit)
            elif cards.place == codes.GRAVE:
                for dead in player.grave:
                    if (not cards.types or cards.types & dead.definition.type) and matches(state, scope, cards, dead):
                        found.append(dead)
    if cards.which == OTHERS:
        return [each for each in found if not _is_own(state, scope, each)]
    return found


def includes(state: State, scope: AbilityScope, cards: Selector, unit: Unit) -> bool:
    """Whether `select` would find this card of the battle, without looking at any other."""
    if cards.which > OTHERS:
        return unit.id in _named(state, scope, cards.which) and matches(state, scope, cards, unit)
    return (
        cards.place == BATTLE
        and matches(state, scope, cards, unit)
        and not (cards.which == OTHERS and _is_own(state, scope, unit))
    )


def as_one(pieces: list[Piece]) -> list[Piece]:
    """The same cards, with a linked pair only once."""
    once = pieces
    for piece in pieces:
        if (
            isinstance(piece, Unit)
            and 0 < piece.partner < piece.id
            and any(each.id == piece.partner for each in pieces)
        ):
            once = [each for each in once if each is not piece]
    return once


def matches(state: State, scope: AbilityScope, cards: Selector, piece: Piece) -> bool:
    """Whether it passes the selector's filters."""
    if cards.types and not cards.types & piece.definition.type:
        return False
    if not codes.concerns(cards.owner, scope.seat, piece.controller):
        return False
    if isinstance(piece, Item):
        if cards.items and not cards.items >> piece.what & 1:
            return False
        if piece.what != codes.CARD and (cards.types or cards.tests_print):
            return False
    if cards.tests_battle and not (isinstance(piece, Unit) and _matches_in_battle(state, scope, cards, piece)):
        return False
    return not cards.tests_print or _matches_print(state, scope, cards, piece)


def _matches_print(state: State, scope: AbilityScope, cards: Selector, piece: Piece) -> bool:
    definition = piece.definition
    affiliations, keywords = definition.affiliations, definition.keywords
    if isinstance(piece, Unit):
        affiliations = piece.affiliations
        if scope.reads != codes.ALL_PRINTED:
            keywords = piece.keywords
    if (cards.slots and not cards.slots & definition.slot) or (
        cards.affiliations and not cards.affiliations & affiliations
    ):
        return False
    if (cards.tags and not cards.tags & definition.tags) or (cards.keywords and not cards.keywords & keywords):
        return False
    if cards.not_affiliations & affiliations or cards.not_tags & definition.tags or cards.not_keywords & keywords:
        return False
    for test in cards.stats:
        if not _compare(_stat(state, scope, piece, test.constant), test.word, value(state, scope, test.parts[0])):
            return False
    return True


def _matches_in_battle(state: State, scope: AbilityScope, cards: Selector, unit: Unit) -> bool:
    is_warrior = unit.definition.type == WARRIOR
    if cards.wounded is not None and not (is_warrior and unit.wounded == cards.wounded):
        return False
    if cards.spheres and not (is_warrior and cards.spheres >> unit.sphere & 1):
        return False
    if cards.in_combat is not None and in_combat(state, unit) != cards.in_combat:
        return False
    if cards.killed_yours and not unit.slain >> scope.seat & 1:
        return False
    if cards.counter and not unit.counters_of(cards.counter):
        return False
    if cards.attached_to is not None:
        host = unit_or_ghost(state, unit.host)
        if host is None or not includes(state, scope, cards.attached_to, host):
            return False
    if cards.can_link:
        warrior = warrior_of(state, scope)
        return warrior is not None and warrior.id in state.units and can_link(warrior, unit)
    return True


def _stat(state: State, scope: AbilityScope, piece: Piece, stat: int) -> int:
    if isinstance(piece, Unit) and piece.definition.type == WARRIOR and scope.reads == AS_IT_STANDS:
        return piece.last_stats[stat] if piece.last_stats else layers.stats_of(state, piece)[stat]
    return piece.definition.stats[stat]


def _compare(left: int, op: str, right: int) -> bool:
    if left == right:
        return op == "=" or op == "<=" or op == ">="
    return op == "!=" or op[0] == ("<" if left < right else ">")


def opponents_meant(state: State, scope: AbilityScope) -> list[Player]:
    """The opponent that an ability names, unless they have left; if it names none, all of them."""
    return [each for each in state.opponents(scope.seat) if scope.opponent in (codes.NOBODY, each.seat)]


def _amount(state: State, scope: AbilityScope, who: int, resource: str) -> int:
    players = [state.players[scope.seat]] if who == YOU else opponents_meant(state, scope)
    return max([0] + [player.credits if resource == "credits" else player.reputation for player in players])


def _pile_size(state: State, scope: AbilityScope, who: int, pile: str) -> int:
    players = [player for player in state.players if codes.concerns(who, scope.seat, player.seat)]
    return sum([len(player.hand) if pile == "hand" else len(player.deck) for player in players])


def _during(state: State, seat: int, moment: str) -> bool:
    if moment == "your_turn" or moment == "opponents_turn":
        return (state.active == seat) == (moment == "your_turn")
    combat = state.combat
    if combat is None:
        return False
    if moment == "you_attack" or moment == "you_defend":
        return seat == (combat.item.owner if moment == "you_attack" else combat.defending)
    if combat.tactic == codes.DIRECT:
        return moment == "combat" or moment == "direct_attack"
    return moment == "combat" or moment == codes.STATS[combat.tactic]


def holds(state: State, scope: AbilityScope, condition: Term | None) -> bool:
    return condition is None or value(state, scope, condition) != 0


def value(state: State, scope: AbilityScope, term: Term) -> int:
    """A number's value; for a condition, 0 if it is false."""
    code, parts = term.code, term.parts
    if code == "constant":
        return term.constant
    if code == "has_warrior":
        return state.players[scope.seat].warrior_presence & codes.of_players(term.constant, codes.HAS_WARRIOR)
    if code == "during":
        return int(_during(state, scope.seat, term.word))
    if code == "count" or code == "stat" or code == "counters":
        if state.searches is None or term.cards.which > OTHERS:
            return _search(state, scope, term)
        if (term, scope.source) not in state.searches:
            state.searches[term, scope.source] = _search(state, scope, term)
        return state.searches[term, scope.source]
    if code == "compare":
        return int(_compare(value(state, scope, parts[0]), term.word, value(state, scope, parts[1])))
    if code == "not":
        return 0 if value(state, scope, parts[0]) else 1
    if code == "all" or code == "any":
        decisive = code == "any"
        for part in parts:
            if (value(state, scope, part) != 0) == decisive:
                return int(decisive)
        return int(not decisive)
    if code == "affected":
        return scope.affected
    if code == "amount":
        return _amount(state, scope, term.constant, term.word)
    if code == "pile":
        return _pile_size(state, scope, term.constant, term.word)
    if code == "half":
        return (value(state, scope, parts[0]) + term.constant) // 2
    if code == "times":
        return clamp(value(state, scope, parts[0]) * term.constant)
    return clamp(sum(value(state, scope, part) for part in parts))


def _search(state: State, scope: AbilityScope, term: Term) -> int:
    if term.code == "count":
        return len(as_one(select(state, scope, term.cards, True)))
    pieces = select(state, scope, term.cards, True)
    if term.code == "counters":
        return clamp(sum(piece.counters_of(term.word) for piece in pieces if isinstance(piece, Unit)))
    if scope.reads == AS_IT_STANDS:
        pieces = as_one(pieces)  # each member shows the pair's sum
    with remembering(state):
        return clamp(sum(_stat(state, scope, piece, term.constant) for piece in pieces))
