"""Describes a position, and builds the game that stands in it."""

from collections.abc import Sequence

from attrs import field, frozen

from supertrooper.cards import CardPool
from supertrooper.engine import Game
from supertrooper.engine.board import layers, moves, settle
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import CompiledCard
from supertrooper.engine.play import flow
from supertrooper.engine.state import chance
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import GameSetup, Player, State
from supertrooper.model import Rules


@frozen
class Placed:
    """A card in the battle, with more than its name.

    Attributes:
        card: Its name or id.
        wounded: Whether it is wounded.
        sphere: Its sphere.
        attached: The cards attached to it, which are its controller's. Gear over the limit is stowed.
    """

    card: str
    wounded: bool = field(default=False, kw_only=True)
    sphere: str = field(default="ground", kw_only=True)
    attached: Sequence[str] = field(default=(), kw_only=True)


@frozen(kw_only=True)
class Side:
    """What one player has. Cards are given by name or id.

    Attributes:
        battle: Their cards in the battle, oldest first.
        hand: Their hand.
        deck: Their deck, top first.
        grave: Their grave.
        credits: Their credits.
        reputation: Their reputation.
    """

    battle: Sequence[str | Placed] = ()
    hand: Sequence[str] = ()
    deck: Sequence[str] = ()
    grave: Sequence[str] = ()
    credits: int = 10
    reputation: int = 0


def build(sides: Sequence[Side], pool: CardPool, rules: Rules, turn: int, active: int, seed: int) -> Game:
    """A game in the main phase of `active`, with nothing under way and no events yet."""
    deck_lists = tuple(tuple(sorted(pool.find(name).id for name in _names(side))) for side in sides)
    state = State(GameSetup(rules, pool, deck_lists), chance.key_of(seed), False)
    state.players = [Player(seat) for seat in range(len(sides))]
    state.turn, state.active, state.phase, state.actions, state.attacks = turn, active, codes.MAIN, 2, 1
    for player, side in zip(state.players, sides, strict=True):
        _lay_out(state, player, side)
    state.waiting, state.regear = (), ()  # the cards were there already, so nothing has just arrived
    settle.settle(state)
    state.log = []
    flow.advance(state)
    return Game._of(state, seed, [0] * len(sides))


def _placed(side: Side) -> list[Placed]:
    return [Placed(card) if isinstance(card, str) else card for card in side.battle]


def _names(side: Side) -> list[str]:
    in_battle = [name for placed in _placed(side) for name in (placed.card, *placed.attached)]
    return [*in_battle, *side.hand, *side.deck, *side.grave]


def _definition(state: State, name: str) -> CompiledCard:
    return state.setup.by_card[state.setup.pool.find(name).id]


def _lay_out(state: State, player: Player, side: Side) -> None:
    player.credits, player.reputation = side.credits, side.reputation
    player.deck = [_definition(state, name) for name in reversed([*side.hand, *side.deck])]
    moves.draw(state, player, len(side.hand))
    player.grave = tuple(Piece(state.new_id(), _definition(state, name), player.seat) for name in side.grave)
    for placed in _placed(side):
        unit = _arrive(state, player, placed.card, None)
        unit.wounded, unit.sphere = placed.wounded, codes.SPHERES.index(placed.sphere)
        for name in placed.attached:
            _arrive(state, player, name, unit)
    state.stale = state.unsettled = True
    layers.refresh(state)


def _arrive(state: State, player: Player, name: str, host: Unit | None) -> Unit:
    """A spell's caster is the player's oldest mage."""
    definition = _definition(state, name)
    mages = [
        warrior.id for warrior in player.warriors if warrior.keywords & codes.MAGE and definition.type & codes.SPELL
    ]
    return moves.arrive(state, Piece(0, definition, player.seat), "deck", player.seat, host, mages[0] if mages else 0)
