"""A whole state as plain values, for pickle: the deciding seat's view, and the secrets that it leaves out."""

from typing import Any

from supertrooper.engine.export.sampling import Sketch
from supertrooper.engine.export.views import Viewer
from supertrooper.engine.state import log
from supertrooper.engine.state.pieces import Fact, Piece
from supertrooper.engine.state.state import State


def freeze(state: State) -> dict[str, Any]:
    return {
        "view": Viewer().view(state, state.asking),
        "deck_lists": state.setup.deck_lists,
        "hands": [[(piece.id, piece.kind.index) for piece in player.hand] for player in state.players],
        "decks": [[kind.index for kind in player.deck] for player in state.players],
        "facts": [(fact.viewer, fact.seat, fact.position, fact.kind.index) for fact in state.facts],
        "chance": (state.key, state.chances),
        "auto_pass": state.auto_pass,
        "log": log.records(state, 0),
        "choices": log.choices(state),
    }


def thaw(frozen: dict[str, Any]) -> State:
    sketch = Sketch(frozen["view"])
    state = sketch.state
    kinds = state.setup.kinds
    state.setup.deck_lists = frozen["deck_lists"]
    for player in state.players:
        player.hand = [Piece(id, kinds[index], player.seat) for id, index in frozen["hands"][player.seat]]
        player.deck = [kinds[index] for index in frozen["decks"][player.seat]]
    state.facts = tuple([Fact(viewer, seat, place, kinds[index]) for viewer, seat, place, index in frozen["facts"]])
    state.key, state.chances = frozen["chance"]
    state.log, state.choices = frozen["log"], frozen["choices"]
    sketch.resume(state, frozen["auto_pass"])
    return state
