"""From a batch of version 1's compact observations to the floats that a network reads."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from supertrooper.ai.learning.cards_v1 import FEATURES
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.engine.export.encoding import (
    CARD,
    DECISIONS,
    KEYWORDS,
    KINDS,
    OPTION,
    SPHERES,
    STATE,
    STATUS,
    TACTICS,
)

with learn_extra():
    import numpy as np
    from numpy.typing import NDArray

_Array = NDArray[Any]

_STATS: Final = ("fight", "shoot", "defence", "value")
_AMOUNTS: Final = {"turn": 30, "actions": 2, "attack_actions": 1, "attacked": 1, "recycled": 1, "attacks_allowed": 1}
_AMOUNTS.update({f"{whose}_{what}": 10 for whose in ("my", "their") for what in ("credits", "hand")})
_SIDE: Final = ("warriors", "wounded", *_STATS, *(f"best_{stat}" for stat in _STATS[:3]), "others", "queued")
_HAND: Final = [at for at, name in enumerate(FEATURES) if name.startswith("type:") or name == "price"]
_AFFILIATIONS: Final = [at for at, name in enumerate(FEATURES) if name.startswith("affiliation:")]

# For the attacker's sphere and then the defender's, each counted from 1: whether they may fight, and shoot.
_REACH: Final = np.zeros((5, 5, 2), bool)
_REACH[1:, 1:] = [
    [(1, 1), (0, 1), (0, 1), (0, 0)],
    [(1, 1), (1, 1), (1, 1), (0, 0)],
    [(0, 1), (0, 1), (1, 1), (0, 1)],
    [(0, 0), (0, 0), (1, 1), (1, 1)],
]

STATE_INPUTS: Final = (
    *_AMOUNTS,
    *("my_reputation", "their_reputation", "my_turn", "in_combat"),
    *(f"decision:{word}" for word in DECISIONS),
    *(f"{whose}:{name}" for whose in ("my", "their") for name in _SIDE),
    *(f"hand:{FEATURES[at]}" for at in _HAND),
)
"""The names of the columns of the states that `network_inputs` gives."""

OPTION_INPUTS: Final = (
    *(f"kind:{word}" for word in KINDS),
    *("actions", "credits", "reputation", "commits", "mine", "theirs", "in_combat"),
    *(f"tactic:{word}" for word in TACTICS),
    *(f"to:{word}" for word in SPHERES),
    *(f"index:{index}" for index in range(3)),
    *(f"now:{name}" for name in (*_STATS, *STATUS, *SPHERES)),
    *(f"strike:{name}" for name in ("wounds", "kills", "wounded", "killed", "gain", "loss", "unopposed")),
    *(f"card:{name}" for name in FEATURES),
)
"""The names of the columns of the options that `network_inputs` gives."""


def network_inputs(observations: Sequence[Mapping[str, Any]], table: _Array) -> tuple[_Array, _Array, _Array]:
    """Three arrays: a row of `STATE_INPUTS` for each observation; a row of `OPTION_INPUTS` for each legal option of
    each in turn; and their masks, as booleans. `table` is the pool's `card_table`.
    """
    arrays = [each.get("observation", each) for each in observations]
    state, cards, hand, options = (
        np.array([each[key] for each in arrays]) for key in ("state", "cards", "hand", "options")
    )
    masks = np.array([each["action_mask"] for each in observations], bool)
    used = int(cards[:, :, 1].any(axis=0).sum())
    cards = np.concatenate([np.zeros_like(cards[:, :1]), cards[:, :used]], axis=1)  # so that row 0 is "none"
    named = _columns(STATE, state), _columns(CARD, cards)
    return _states(*named, table[hand][:, :, _HAND]), _options(*named, options, masks, table), masks


def _columns(names: Sequence[str], array: _Array) -> dict[str, _Array]:
    return {name: array[..., at] for at, name in enumerate(names)}


def _one_hot(numbers: _Array, count: int) -> _Array:
    found: _Array = numbers[:, None] == np.arange(1, count + 1)
    return found


def _joined(columns: Sequence[_Array]) -> _Array:
    joined: _Array = np.concatenate(
        [each if each.ndim == 2 else each[:, None] for each in columns], 1, dtype=np.float32
    )
    return joined.clip(-10, 10, out=joined)


def _states(state: dict[str, _Array], cards: dict[str, _Array], hand: _Array) -> _Array:
    columns: list[_Array] = [state[name] / scale for name, scale in _AMOUNTS.items()]
    columns += state["my_reputation"] / state["goal"], state["their_reputation"] / state["goal"]
    columns += state["active"] == 0, state["attacker"] > 0, _one_hot(state["decision"], len(DECISIONS))
    for side in (cards["side"] == 0, cards["side"] > 0):
        warriors = side & (cards["sphere"] > 0)
        stats = [cards[stat] * warriors for stat in _STATS]
        columns += warriors.sum(1) / 4, (warriors * (cards["status"] & 1)).sum(1) / 2
        columns += [each.sum(1) / 20 for each in stats] + [each.max(1) / 10 for each in stats[:3]]
        columns += (side & ~warriors & (cards["place"] == 1)).sum(1) / 4, (side & (cards["place"] > 2)).sum(1)
    return _joined([*columns, hand.sum(1) / 4])


def _options(
    state: dict[str, _Array], cards: dict[str, _Array], options: _Array, masks: _Array, table: _Array
) -> _Array:
    game = np.nonzero(masks)[0]  # for each option, whose observation it is in
    option = _columns(OPTION, options[masks])
    row = option["row"]
    now = {name: column[game, row] for name, column in cards.items()}
    in_combat = (row > 0) & ((row == state["attacker"][game]) | (row == state["defender"][game]))
    return _joined(
        [
            _one_hot(option["kind"], len(KINDS)),
            *(option["actions"], option["credits"] / 10, option["reputation"] / 10, option["commits"]),
            *(option["side"] == 1, option["side"] > 1, in_combat),
            *(_one_hot(option["tactic"], 2), _one_hot(option["sphere"], 4), _one_hot(option["index"], 3)),
            *(now[stat] / 10 for stat in _STATS),
            now["status"][:, None] >> np.arange(len(STATUS)) & 1,
            _one_hot(now["sphere"], 4),
            _strikes(state, cards, option, game, table),
            table[option["card"]],
        ]
    )


def _strikes(
    state: dict[str, _Array], cards: dict[str, _Array], option: dict[str, _Array], game: _Array, table: _Array
) -> _Array:
    """A guess at the best attack that each option begins or continues, from stats and keywords and no ability."""
    strikes = np.zeros((len(game), 7))
    begins, names, ends = (option["kind"] == KINDS.index(kind) + 1 for kind in ("attack", "defender", "tactic"))
    if not len(at := np.flatnonzero(begins | names | ends)):
        return strikes
    game, row = game[at], option["row"][at]
    # The axes are the option, the defender's row and the tactic.
    attacker = np.where(begins[at], row, state["drafted"][game])
    defender = np.where(names[at], row, np.where(ends[at], state["picked"][game], 0))[:, None, None]
    mine = {name: column[game, attacker][:, None, None] for name, column in cards.items()}
    theirs = {name: column[game][:, :, None] for name, column in cards.items()}
    kin = (table[:, _AFFILIATIONS][mine["card"]] * table[:, _AFFILIATIONS][theirs["card"]]).any(-1)
    able = _REACH[mine["sphere"][..., 0], theirs["sphere"][..., 0]] & (theirs["side"] > 0)
    able &= np.where(defender > 0, defender == np.arange(able.shape[1])[:, None], ~kin | _has(mine, "attacks_kin"))
    able &= option["tactic"][at, None, None] != np.array([2, 1])
    dealt, taken = _harm(mine, theirs), _harm(theirs, mine)
    first, second = (_has(each, "first_strike_fight", "first_strike_shoot") for each in (mine, theirs))
    dealt, taken = dealt * ~(second & ~first & (taken > 0)), taken * ~(first & ~second & (dealt > 0))
    gain, loss = dealt**2 * theirs["value"], taken**2 * mine["value"]
    best = np.where(able, gain - loss, -np.inf).reshape(len(at), -1).argmax(1)
    dealt, taken, gain, loss, able = (
        each.reshape(len(at), -1)[range(len(at)), best] for each in (dealt, taken, gain, loss, able)
    )
    found = np.stack([dealt == 1, dealt == 2, taken == 1, taken == 2, gain / 20, loss / 20], axis=1)
    strikes[at] = np.column_stack([found * able[:, None], ~able])
    return strikes


def _has(cards: dict[str, _Array], *keywords: str) -> _Array:
    found: _Array = cards["keywords"] >> np.array([KEYWORDS.index(word) for word in keywords]) & 1 == 1
    return found


def _harm(striker: dict[str, _Array], victim: dict[str, _Array]) -> _Array:
    """0 for none, 1 for a wound and 2 for a kill."""
    hits = np.concatenate([striker["fight"], striker["shoot"]], axis=-1) >= victim["defence"]
    fatal = (victim["status"] & 1 == 1) | _has(victim, "fragile") | _has(striker, "auto_kill_fight", "auto_kill_shoot")
    harm: _Array = (hits & ~_has(victim, "cant_be_wounded")) * (1 + fatal)
    return harm
