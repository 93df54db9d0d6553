"""How a game begins: with the deal, or in a position that was set up."""

from supertrooper.engine.board import derived, moves
from supertrooper.engine.board.settle import settle
from supertrooper.engine.compiled import codes
from supertrooper.engine.play import flow, turn
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import GameSetup, Player, State
from supertrooper.model import Position, PositionSide


def _seat_players(setup: GameSetup, key: str, auto_pass: bool) -> State:
    state = State(setup, key, auto_pass)
    state.players = [Player(seat) for seat in range(len(setup.deck_lists))]
    state.regroup()
    return state


def deal(setup: GameSetup, key: str, first: int | None, auto_pass: bool) -> State:
    state = _seat_players(setup, key, auto_pass)
    by_chance = state.pick(len(state.players))  # always drawn, so that naming the first player changes no shuffle
    setup.first = by_chance if first is None else first
    for player in state.players:
        player.credits = setup.rules.credits
        player.deck = [setup.by_card[card] for card in setup.deck_lists[player.seat]]
        state.shuffle(player.deck)
        moves.draw(state, player, setup.hand_size)
    turn.begin(state, setup.first)
    flow.advance(state)
    return state


def set_up(setup: GameSetup, key: str, position: Position) -> State:
    """A game in the main phase, with nothing under way and no events yet."""
    state = _seat_players(setup, key, False)
    setup.position, setup.first = position, (position.active - position.turn + 1) % len(state.players)
    state.turn, state.active, state.phase = position.turn, position.active, codes.MAIN
    state.actions, state.attacks = turn.ORDINARY_ACTIONS, turn.ATTACK_ACTIONS
    for player in state.players:
        _lay_out(state, player, position.sides[player.seat])
    state.waiting, state.regear, state.recent = (), (), ()  # the cards were there already: none has just arrived
    for unit in state.battle:
        unit.marks = unit.used = 0
    derived.trust_nothing(state)
    settle(state)
    state.log = []
    flow.advance(state)
    return state


def _lay_out(state: State, player: Player, side: PositionSide) -> None:
    by_card = state.setup.by_card
    player.credits, player.reputation = side.credits, side.reputation
    player.deck = [by_card[card] for card in reversed(side.hand + side.deck)]
    moves.draw(state, player, len(side.hand))
    player.grave = tuple([Piece(state.new_id(), by_card[card], player.seat) for card in side.grave])
    for placed in side.battle:
        unit = _arrive(state, player, placed.card, None)
        unit.wounded, unit.sphere = placed.wounded, codes.SPHERES.index(placed.sphere)
        for card in placed.attached:
            _arrive(state, player, card, unit)


def _arrive(state: State, player: Player, card: str, host: Unit | None) -> Unit:
    """A spell's caster is the player's oldest mage."""
    derived.refresh(state)
    definition = state.setup.by_card[card]
    mages = [each.id for each in player.warriors if each.keywords & codes.MAGE and definition.type & codes.SPELL]
    return moves.arrive(state, Piece(0, definition, player.seat), "deck", player.seat, host, mages[0] if mages else 0)
