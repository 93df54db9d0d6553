"""The effects that show or pick cards in hands and decks.

Whether they ask, and what they log for others, depends only on how many cards are there, never on which.
"""

from supertrooper.engine.board import layers, moves, query
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.codes import HAND
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard
from supertrooper.engine.compiled.terms import Selector
from supertrooper.engine.effects import moving, reach
from supertrooper.engine.effects.offers import Picks, discard_options
from supertrooper.engine.effects.player_effects import amount_of
from supertrooper.engine.state import knowledge
from supertrooper.engine.state.log import note
from supertrooper.engine.state.pieces import IN_HAND, Frame, Piece
from supertrooper.engine.state.state import Player, State


def _index(definition: CompiledCard) -> int:
    return definition.index


def _whose(state: State, scope: AbilityScope, cards: Selector) -> Player | None:
    """The player whose hand or deck is looked at, unless they have left."""
    players = reach.meant(state, scope, codes.OPPONENT if cards.owner == codes.OPPONENT else codes.YOU)
    return players[0] if players else None


def look(state: State, scope: AbilityScope, effect: ins.OnCards) -> None:
    player, viewer = _whose(state, scope, effect.cards), 1 << scope.seat
    if player is None or layers.is_player_immune(state, player.seat, scope):
        return
    if effect.cards.place == HAND:
        if player.seat == scope.seat:
            return
        seen = [piece.definition for piece in moving.sorted_hand(player)]
        knowledge.forget(state, viewer, player.seat, IN_HAND, 0)
        for definition in seen:
            knowledge.learn(state, viewer, player.seat, IN_HAND, definition)
    else:
        low = moving.lowest(player, effect.cards)
        seen = player.deck[low:][::-1]
        knowledge.forget(state, viewer, player.seat, low, len(player.deck))
        for position in range(low, len(player.deck)):
            knowledge.learn(state, viewer, player.seat, position, player.deck[position])
    origin, cards = codes.PLACES[effect.cards.place], tuple([definition.card for definition in seen])
    note(state, "look", seat=scope.seat, other=player.seat, origin=origin, after=len(seen), cards=cards, seen=viewer)


def ask_fetch(state: State, frame: Frame, fetch: ins.Fetch) -> bool:
    """Look, then ask for one card at a time. The frame's `low` and `high` bound the part of the deck in view."""
    scope, from_hand = frame.scope, fetch.cards.place == HAND
    if frame.round == 0:
        scope.affected, scope.moved = 0, ()
    if (player := _whose(state, scope, fetch.cards)) is None:
        return False
    if frame.round == 0:
        if layers.is_player_immune(state, player.seat, scope):
            return False
        frame.round, frame.left = 1, fetch.count
        if not from_hand:
            frame.low, frame.high = moving.lowest(player, fetch.cards), len(player.deck)
            # Only the searcher will know from which places cards are taken.
            knowledge.forget(state, ~(1 << scope.seat), player.seat, frame.low, frame.high)
            if not fetch.cards.top:
                player.deck.sort(key=_index, reverse=True)  # it will be shuffled, and its order till now stays secret
        look(state, scope, fetch)
    in_view = [piece.definition for piece in player.hand] if from_hand else player.deck[frame.low : frame.high]
    if frame.left and in_view:
        place = codes.PLACES[fetch.cards.place]
        offered = [
            options.fetch(definition.card, player.seat, place, fetch.destination)
            for definition in sorted(set(in_view), key=_index)
            if query.matches(state, scope, fetch.cards, Piece(0, definition, player.seat))
            and moving.can_go(state, scope, fetch, definition)
        ]
        if not (offered and fetch.must):
            offered.append(options.DONE)
        state.ask(scope.seat, "fetch", offered, scope.definition.card)
        return True
    if not from_hand:
        _put_back(state, frame, fetch, player)
    return False


def _put_back(state: State, frame: Frame, fetch: ins.Fetch, player: Player) -> None:
    if not fetch.cards.top:
        moves.shuffle(state, player)
    elif fetch.rest != "stay":
        for taken in range(frame.high - frame.low):
            card = moving.DeckCard(player, frame.high - 1 - (taken if fetch.rest == "grave" else 0))
            moves.put(state, card, "deck", fetch.rest, "effect", moves.take_from_deck(state, player, card.position))


def abandon_fetch(state: State, frame: Frame, fetch: ins.Fetch) -> None:
    """The searcher has left. A deck that was sorted for the search must still be shuffled."""
    player = _whose(state, frame.scope, fetch.cards)
    if player is not None and not player.left and fetch.cards.place == codes.DECK and not fetch.cards.top:
        moves.shuffle(state, player)


def answer_fetch(state: State, frame: Frame, fetch: ins.Fetch, picks: Picks) -> None:
    scope, option = frame.scope, picks[-1]
    if option.seat is None:  # done
        frame.left = 0
        return
    player = state.players[option.seat]
    if fetch.cards.place == HAND:
        moving.deliver(state, scope, fetch, moves.in_hand(player, option.card), 1 << scope.seat)
    else:
        position = max(place for place in range(frame.low, frame.high) if player.deck[place].card == option.card)
        moving.deliver(state, scope, fetch, moving.DeckCard(player, position), 0)
        if fetch.destination == "deck_bottom":
            frame.low += 1
        else:
            frame.high -= 1
    scope.affected += 1
    frame.left -= 1


def ask_discard(state: State, frame: Frame, discard: ins.Discard) -> bool:
    """Have each player meant discard in turn. The frame's `round` counts them from 1."""
    scope = frame.scope
    if frame.round == 0:
        frame.round, frame.left, scope.affected = 1, amount_of(state, scope, discard), 0
    meant = reach.players(state, scope, discard.who)
    # With "everyone", those who have left stay in the count, so that a departure makes nobody miss their turn.
    in_turn = state.players[state.active :] + state.players[: state.active] if discard.who == codes.EVERYONE else meant
    for player in in_turn[frame.round - 1 :]:
        wanted = frame.left if player in meant else 0
        if not discard.random and 0 < wanted < len(player.hand):
            last = len(state.picks) + 1 == wanted
            state.ask(player.seat, "discard", discard_options(player, state.picks, last), scope.definition.card)
            return True
        for _ in range(min(wanted, len(player.hand))):
            hand = moving.sorted_hand(player)
            moves.discard(state, hand[state.pick(len(hand)) if discard.random else 0], "discard")
            scope.affected += 1
        frame.round += 1
    return False


def answer_discard(state: State, frame: Frame, discard: ins.Discard, picks: Picks) -> None:
    for pick in picks:
        moves.discard(state, moves.in_hand(state.players[state.asking], pick.card), "discard")
    frame.scope.affected += len(picks)
    frame.round += 1
