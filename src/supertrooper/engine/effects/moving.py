"""The effect that moves cards between places, and the delivery of a card that it shares with a fetch."""

from typing import Final

from supertrooper.engine.board import derived, moves, names, query, targets
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import PUBLIC
from supertrooper.engine.compiled.instructions import Delivery, Move
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard
from supertrooper.engine.compiled.terms import Selector
from supertrooper.engine.effects import reach
from supertrooper.engine.state import knowledge
from supertrooper.engine.state.pieces import Item, Piece, Unit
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


def find(state: State, scope: AbilityScope, move: Move) -> list[Piece]:
    """The cards that a move is about, less those that are where it would take them."""
    cards = move.cards
    found: list[Piece] = []
    if cards.which > codes.OTHERS or cards.place not in (codes.HAND, codes.DECK):
        found = [piece for piece in reach.pieces(state, scope, cards) if not isinstance(piece, Item)]
    else:
        for player in state.in_turn_from(state.active):
            if codes.concerns(cards.owner, scope.seat, player.seat):
                found += [each for each in _pile(state, player, move) if query.matches(state, scope, cards, each)]
    return [piece for piece in found if origin_of(piece) != move.destination]


def _pile(state: State, player: Player, move: Move) -> list[Piece]:
    cards = move.cards
    if cards.place == codes.HAND:
        return sorted_hand(player)
    if cards.types or cards.tests_print or move.destination == "battle":
        # Nobody is told from which places the cards were taken.
        knowledge.forget(state, PUBLIC, player.seat, 0, len(player.deck))
    return [DeckCard(player, position) for position in range(len(player.deck) - 1, lowest(player, cards) - 1, -1)]


def _host_for(state: State, scope: AbilityScope, delivery: Delivery, definition: CompiledCard) -> Unit | None:
    if definition.host is not None and delivery.onto is not None:
        for piece in query.select(state, scope, delivery.onto):
            if isinstance(piece, Unit) and targets.is_legal(
                state, definition.probes[scope.seat], definition.host, piece.id
            ):
                return piece
    return None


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
        return _host_for(state, scope, delivery, definition) is not None
    return definition.caster is None or _caster_for(state, scope, definition) != 0


def deliver(state: State, scope: AbilityScope, delivery: Delivery, piece: Piece, seen: int, sunk: int = 0) -> None:
    """Take a card that `can_go` from a hand, a deck or a grave to its new place; in a public one it is "moved".

    `seen` is the viewers who know which card it is. `sunk` cards have been put under its deck since it was found.
    """
    origin, destination = origin_of(piece), delivery.destination
    host, caster = None, 0
    if destination == "battle":
        host, caster = _host_for(state, scope, delivery, piece.definition), _caster_for(state, scope, piece.definition)
    if isinstance(piece, DeckCard):
        seen = moves.take_from_deck(state, state.players[piece.owner], piece.position + sunk)
    elif origin == "hand":
        seen = PUBLIC if destination in ("battle", "grave", "removed") else seen | 1 << piece.owner
        moves.take_from_hand(state, piece, seen)
    else:
        seen = PUBLIC
        moves.take_from_grave(state, piece)
    if destination == "battle":
        scope.moved += (moves.arrive(state, piece, origin, scope.seat, host, caster).id,)
    elif new_id := moves.put(state, piece, origin, destination, "effect", seen):
        scope.moved += (new_id,)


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
    errands = [(piece, move) for piece in find(state, scope, move)]
    return finish(state, scope, errands, moves.depart(state, exits(errands)))
