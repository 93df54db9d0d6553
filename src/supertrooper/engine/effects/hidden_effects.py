"""The effects that reach into hands and decks.

Whether they ask, and what they log for others, depends only on how many cards are there, never on which.
"""

from supertrooper.engine.board import moves, query
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.codes import HAND, PUBLIC
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard, Op, Selector
from supertrooper.engine.effects.card_effects import can_go, deliver
from supertrooper.engine.effects.offers import discard_options
from supertrooper.engine.effects.player_effects import amount_of, players_of
from supertrooper.engine.state import knowledge
from supertrooper.engine.state.log import note
from supertrooper.engine.state.pieces import IN_HAND, Frame, Piece
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Option


def is_hidden(cards: Selector) -> bool:
    return cards.which <= codes.OTHERS and cards.place in (HAND, codes.DECK)


def _index(definition: CompiledCard) -> int:
    return definition.index


def _lowest(player: Player, cards: Selector) -> int:
    return max(0, len(player.deck) - cards.top) if cards.top else 0


def _whose(state: State, scope: AbilityScope, cards: Selector) -> Player | None:
    """The player whose hand or deck is looked at, unless they have left."""
    players = players_of(state, scope, codes.OPPONENT if cards.owner == codes.OPPONENT else codes.YOU)
    return players[0] if players else None


def _wanted(state: State, scope: AbilityScope, op: Op, piece: Piece) -> bool:
    return query.matches(state, scope, op.cards, piece) and can_go(state, scope, op, piece.definition)


def _move_from_hand(state: State, scope: AbilityScope, op: Op, piece: Piece, seen: int) -> list[int]:
    seen = PUBLIC if op.word in ("battle", "grave", "removed") else seen | 1 << piece.owner
    moves.take_from_hand(state, piece, seen)
    return deliver(state, scope, op, piece, "hand", seen)


def _take_from_deck(state: State, player: Player, position: int) -> tuple[Piece, int]:
    """The card, and the viewers who know what it is."""
    return Piece(0, player.deck.pop(position), player.seat), knowledge.left_deck(state, player.seat, position)


def move(state: State, scope: AbilityScope, op: Op) -> int:
    """Move every matching card of a hand or a deck."""
    count, moved = 0, []
    for player in state.in_turn_from(state.active):
        if not codes.concerns(op.cards.owner, scope.seat, player.seat):
            continue
        if op.cards.place == HAND:
            # Sorted, since the order in which a hand was drawn is a secret.
            for piece in sorted(player.hand, key=lambda piece: piece.definition.index):
                if op.word != "hand" and _wanted(state, scope, op, piece):
                    moved += _move_from_hand(state, scope, op, piece, 0)
                    count += 1
            continue
        if op.cards.types or op.cards.tests_print or op.word == "battle":
            # Nobody is told from which places the cards were taken.
            knowledge.forget(state, PUBLIC, player.seat, 0, len(player.deck))
        sunk = 0  # cards put under the deck push the rest up
        for position in range(len(player.deck) - 1, _lowest(player, op.cards) - 1, -1):
            if _wanted(state, scope, op, Piece(0, player.deck[position + sunk], player.seat)):
                piece, seen = _take_from_deck(state, player, position + sunk)
                moved += deliver(state, scope, op, piece, "deck", seen)
                sunk += op.word == "deck_bottom"
                count += 1
    scope.moved = tuple(moved)
    return count


def look(state: State, scope: AbilityScope, op: Op) -> None:
    player, viewer = _whose(state, scope, op.cards), 1 << scope.seat
    if player is None:
        return
    if op.cards.place == HAND:
        if player.seat == scope.seat:
            return
        definitions = sorted([piece.definition for piece in player.hand], key=_index)
        knowledge.forget(state, viewer, player.seat, IN_HAND, 0)
        for definition in definitions:
            knowledge.learn(state, viewer, player.seat, IN_HAND, definition)
    else:
        low = _lowest(player, op.cards)
        definitions = player.deck[low:][::-1]
        knowledge.forget(state, viewer, player.seat, low, len(player.deck))
        for position in range(low, len(player.deck)):
            knowledge.learn(state, viewer, player.seat, position, player.deck[position])
    origin, cards = codes.PLACES[op.cards.place], tuple([definition.card for definition in definitions])
    note(
        state,
        "look",
        seat=scope.seat,
        other=player.seat,
        origin=origin,
        after=len(definitions),
        cards=cards,
        seen=viewer,
    )


def ask_fetch(state: State, frame: Frame, op: Op) -> bool:
    """Look, then ask for one card at a time. The frame's `low` and `high` bound the part of the deck in view."""
    scope, from_hand = frame.scope, op.cards.place == HAND
    if frame.round == 0:
        scope.affected, scope.moved = 0, ()
    if (player := _whose(state, scope, op.cards)) is None:
        return False
    if frame.round == 0:
        frame.round, frame.left = 1, op.count
        if not from_hand:
            frame.low, frame.high = _lowest(player, op.cards), len(player.deck)
            # Only the searcher will know from which places cards are taken.
            knowledge.forget(state, ~(1 << scope.seat), player.seat, frame.low, frame.high)
            if not op.cards.top:
                player.deck.sort(key=_index, reverse=True)  # it will be shuffled, and its order till now stays secret
        look(state, scope, op)
    definitions = [piece.definition for piece in player.hand] if from_hand else player.deck[frame.low : frame.high]
    if frame.left and definitions:
        place = codes.PLACES[op.cards.place]
        offered = [
            options.fetch(definition.card, player.seat, place, op.word)
            for definition in sorted(set(definitions), key=_index)
            if _wanted(state, scope, op, Piece(0, definition, player.seat))
        ]
        state.ask(scope.seat, "fetch", [*offered, options.DONE], scope.definition.card)
        return True
    if not from_hand:
        _put_back(state, frame, op, player)
    return False


def _put_back(state: State, frame: Frame, op: Op, player: Player) -> None:
    if not op.cards.top:
        moves.shuffle(state, player)
    elif op.rest != "stay":
        for taken in range(frame.high - frame.low):
            piece, seen = _take_from_deck(state, player, frame.high - 1 - (taken if op.rest == "grave" else 0))
            moves.put(state, piece, "deck", op.rest, "effect", seen)


def abandon_fetch(state: State, frame: Frame, op: Op) -> None:
    """The searcher has left. A deck that was sorted for the search must still be shuffled."""
    player = _whose(state, frame.scope, op.cards)
    if player is not None and not player.left and op.cards.place == codes.DECK and not op.cards.top:
        moves.shuffle(state, player)


def answer_fetch(state: State, frame: Frame, op: Op, option: Option) -> None:
    scope = frame.scope
    if option.seat is None:  # done
        frame.left = 0
        return
    player = state.players[option.seat]
    if op.cards.place == HAND:
        moved = _move_from_hand(state, scope, op, moves.in_hand(player, option.card), 1 << scope.seat)
    else:
        position = max(place for place in range(frame.low, frame.high) if player.deck[place].card == option.card)
        piece, seen = _take_from_deck(state, player, position)
        moved = deliver(state, scope, op, piece, "deck", seen)
        if op.word == "deck_bottom":
            frame.low += 1
        else:
            frame.high -= 1
    scope.moved += tuple(moved)
    scope.affected += 1
    frame.left -= 1


def ask_discard(state: State, frame: Frame, op: Op) -> bool:
    """Have each player meant discard in turn. The frame's `round` counts them from 1."""
    scope = frame.scope
    if frame.round == 0:
        frame.round, frame.left, scope.affected = 1, amount_of(state, scope, op), 0
    # Those who have left stay in the count, with empty hands, so that a departure makes nobody miss their turn.
    everyone = state.players[state.active :] + state.players[: state.active]
    for player in (everyone if op.who == codes.EVERYONE else players_of(state, scope, op.who))[frame.round - 1 :]:
        if not op.random and 0 < frame.left < len(player.hand):
            last = len(state.picks) + 1 == frame.left
            state.ask(player.seat, "discard", discard_options(player, state.picks, last), scope.definition.card)
            return True
        for _ in range(min(frame.left, len(player.hand))):
            # Sorted, since the order in which a hand was drawn is a secret.
            hand = sorted(player.hand, key=lambda piece: piece.definition.index)
            moves.discard(state, hand[state.pick(len(hand)) if op.random else 0], "discard")
            scope.affected += 1
        frame.round += 1
    return False


def answer_discard(state: State, frame: Frame, picks: tuple[Option, ...]) -> None:
    for pick in picks:
        moves.discard(state, moves.in_hand(state.players[state.asking], pick.card), "discard")
    frame.scope.affected += len(picks)
    frame.round += 1
