"""A whole state as plain values, for pickle: the deciding seat's view, and the secrets that it leaves out."""

from typing import Any

from supertrooper.engine.export.sampling import Sketch
from supertrooper.engine.export.views import ViewMaker
from supertrooper.engine.state import log
from supertrooper.engine.state.pieces import Fact, Piece
from supertrooper.engine.state.state import State


def freeze(state: State) -> dict[str, Any]:
    return {
        "view": ViewMaker(state).view(state, state.asking),
        "deck_lists": state.setup.deck_lists,
        "hands": [[(piece.id, piece.definition.index) for piece in player.hand] for player in state.players],
        "decks": [[definition.index for definition in player.deck] for player in state.players],
        "facts": [(fact.viewer, fact.seat, fact.position, fact.definition.index) for fact in state.facts],
        "chance": (state.key, state.chances),
        "start": (state.setup.position, state.setup.sampled),
        "interventions": state.interventions,
        "left": (state.leavers, [player.left for player in state.players]),
        "auto_pass": state.auto_pass,
        "log": log.records(state, 0, log.length(state)),
        "choices": log.choices(state),
    }


def thaw(frozen: dict[str, Any]) -> State:
    sketch = Sketch(frozen["view"])
    state = sketch.state
    definitions = state.setup.definitions
    state.setup.deck_lists = frozen["deck_lists"]
    state.setup.position, state.setup.sampled = frozen["start"]
    state.interventions, state.leavers = frozen["interventions"], frozen["left"][0]
    for player in state.players:
        player.left = frozen["left"][1][player.seat]
        player.hand = [Piece(id, definitions[index], player.seat) for id, index in frozen["hands"][player.seat]]
        player.deck = [definitions[index] for index in frozen["decks"][player.seat]]
    state.facts = tuple(
        [Fact(viewer, seat, place, definitions[index]) for viewer, seat, place, index in frozen["facts"]]
    )
    state.key, state.chances = frozen["chance"]
    state.log, state.choices = frozen["log"], frozen["choices"]
    sketch.resume(state, frozen["auto_pass"])
    return state
