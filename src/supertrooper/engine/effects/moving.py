"""The effect that moves cards between places, and the delivery of a card that it shares with a fetch."""

from typing import Final

from supertrooper.engine.board import derived, layers, moves, names, query, targets
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import PUBLIC
from supertrooper.engine.compiled.instructions import Delivery, Move, MoveOntoChosen
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard
from supertrooper.engine.compiled.terms import Selector
from supertrooper.engine.effects import reach
from supertrooper.engine.effects.offers import Picks, naming_options
from supertrooper.engine.state import knowledge
from supertrooper.engine.state.pieces import Frame, Item, Piece, Unit
from supertrooper.engine.state.state import Player, State


class DeckCard(Piece):
    """A card that was found in a deck, so many places from its bottom."""

    def __init__(self, player: Player, position: int) -> None:
        super().__init__(0, player.deck[position], player.seat)
        self.position: Final = position


def origin_of(piece: Piece) -> str:
    if isinstance(piece, Unit):
        return "battle"
    return "deck" if isinstance(piece, DeckCard) else "hand" if piece.id < 0 else "grave"


def _by_definition(piece: Piece) -> int:
    return piece.definition.index


def sorted_hand(player: Player) -> list[Piece]:
    """The order in which a hand was drawn is a secret, so whatever goes through one takes it in this order."""
    return sorted(player.hand, key=_by_definition)


def lowest(player: Player, cards: Selector) -> int:
    """The lowest position in a deck that a selector reaches."""
    return max(0, len(player.deck) - cards.top) if cards.top else 0


def find(state: State, scope: AbilityScope, move: Delivery) -> list[Piece]:
    """The cards that a move is about, less those that are where it would take them."""
    cards = move.cards
    found: list[Piece] = []
    if cards.which <= codes.OTHERS and cards.place in (codes.HAND, codes.DECK):
        for player in state.in_turn_from(state.active):
            is_meant = codes.concerns(cards.owner, scope.seat, player.seat)
            if is_meant and not layers.is_player_immune(state, player.seat, scope):
                found += [each for each in _pile(state, player, move) if query.matches(state, scope, cards, each)]
    elif move.destination == "battle":
        found = reach.in_order(state, scope, cards)
    else:
        found = reach.pieces(state, scope, cards)
    return [piece for piece in found if not isinstance(piece, Item) and origin_of(piece) != move.destination]


def _pile(state: State, player: Player, move: Delivery) -> list[Piece]:
    cards = move.cards
    if cards.place == codes.HAND:
        return sorted_hand(player)
    if cards.types or cards.tests_print or move.destination == "battle" or (isinstance(move, Move) and move.random):
        # Nobody is told from which places the cards were taken.
        knowledge.forget(state, PUBLIC, player.seat, 0, len(player.deck))
    return [DeckCard(player, position) for position in range(len(player.deck) - 1, lowest(player, cards) - 1, -1)]


def _hosts_for(state: State, scope: AbilityScope, delivery: Delivery, definition: CompiledCard) -> list[Unit]:
    step, onto = definition.host, delivery.onto
    if step is None or onto is None:
        return []
    found = query.select(state, scope, onto)
    return [
        piece
        for piece in (found if onto.which > codes.OTHERS else reach.oldest_first(found))
        if isinstance(piece, Unit) and targets.is_legal(state, definition.probes[scope.seat], step, piece.id)
    ]


def _caster_for(state: State, scope: AbilityScope, definition: CompiledCard) -> int:
    step = definition.caster
    mages = [] if step is None else targets.candidates(state, definition.probes[scope.seat], step)
    return mages[0].id if mages else 0


def can_go(state: State, scope: AbilityScope, delivery: Delivery, definition: CompiledCard) -> bool:
    """Whether a card of this definition can be put where a move or a fetch says."""
    if delivery.destination != "battle":
        return True
    if definition.type & codes.ACTS_ONCE:
        return False
    derived.refresh(state)
    if definition.host is not None:
        return bool(_hosts_for(state, scope, delivery, definition))
    return definition.caster is None or _caster_for(state, scope, definition) != 0


def deliver(state: State, scope: AbilityScope, delivery: Delivery, piece: Piece, seen: int, sunk: int = 0) -> None:
    """Take a card that `can_go` from a hand, a deck or a grave to its new place; in a public one it is "moved".

    `seen` is the viewers who know which card it is. `sunk` cards have been put under its deck since it was found.
    """
    origin, destination = origin_of(piece), delivery.destination
    caster = _caster_for(state, scope, piece.definition) if destination == "battle" else 0
    host = next(iter(_hosts_for(state, scope, delivery, piece.definition)), None) if destination == "battle" else None
    if isinstance(piece, DeckCard):
        seen = moves.take_from_deck(state, state.players[piece.owner], piece.position + sunk)
    elif origin == "hand":
        seen = PUBLIC if destination in ("battle", "grave", "removed") else seen | 1 << piece.owner
        moves.take_from_hand(state, piece, seen)
    else:
        seen = PUBLIC
        moves.take_from_grave(state, piece)
    if destination == "battle":
        _bring_in(state, scope, piece, host, caster)
    elif new_id := moves.put(state, piece, origin, destination, "effect", seen):
        scope.moved += (new_id,)


def _bring_in(state: State, scope: AbilityScope, piece: Piece, host: Unit | None, caster: int) -> None:
    scope.moved += (moves.arrive(state, piece, origin_of(piece), scope.seat, host, caster).id,)


def exits(errands: list[tuple[Piece, Move]]) -> list[moves.Exit]:
    """The ways out for those of the cards that are in the battle."""
    return [moves.Exit(piece, move.destination, "effect") for piece, move in errands if isinstance(piece, Unit)]


def finish(state: State, scope: AbilityScope, errands: list[tuple[Piece, Move]], new_ids: dict[int, int]) -> int:
    """Once the `exits` have been taken, move the other cards, each deck from the top down. Return how many moved."""
    sunk = [0] * len(state.players)
    scope.moved, count = (), 0
    for piece, move in errands:
        if isinstance(piece, Unit):
            for member in names.members(state, piece):
                sunk[member.owner] += int(move.destination == "deck_bottom")
                if new_ids.get(member.id):
                    scope.moved += (new_ids[member.id],)
        elif can_go(state, scope, move, piece.definition):
            deliver(state, scope, move, piece, 0, sunk[piece.owner])
            sunk[piece.owner] += int(move.destination == "deck_bottom")
        else:
            continue
        count += 1
    return count


def move_cards(state: State, scope: AbilityScope, move: Move) -> int:
    found = find(state, scope, move)
    if move.random:
        able = [piece for piece in found if can_go(state, scope, move, piece.definition)]
        picked = {able.pop(state.pick(len(able))) for _ in range(min(move.random, len(able)))}
        found = [piece for piece in found if piece in picked]
    errands = [(piece, move) for piece in found]
    return finish(state, scope, errands, moves.depart(state, exits(errands)))


def ask_for_host(state: State, frame: Frame, move: MoveOntoChosen) -> bool:
    """Bring in the frame's `cards` one by one, asking wherever a card has a choice of hosts."""
    scope = frame.scope
    if frame.round == 0:
        frame.round = 1
        frame.cards = tuple([piece.id for piece in find(state, scope, move) if origin_of(piece) == "grave"])
        scope.affected, scope.moved = 0, ()
    while frame.cards:
        piece = names.find(state, frame.cards[0])
        if piece is not None and can_go(state, scope, move, piece.definition):
            hosts: list[Piece] = []
            for host in _hosts_for(state, scope, move, piece.definition):
                hosts += names.members(state, host)
            if len(hosts) > 1:
                state.ask(scope.seat, "host", naming_options("host", hosts, (), True), piece.definition.card)
                return True
            deliver(state, scope, move, piece, PUBLIC)
            scope.affected += 1
        frame.cards = frame.cards[1:]
    return False


def answer_host(state: State, frame: Frame, move: MoveOntoChosen, picks: Picks) -> None:
    scope, piece = frame.scope, names.find(state, frame.cards[0])
    assert piece is not None
    caster = _caster_for(state, scope, piece.definition)
    moves.take_from_grave(state, piece)
    _bring_in(state, scope, piece, state.units[picks[-1].target or 0], caster)
    scope.affected += 1
    frame.cards = frame.cards[1:]
