"""A view and its decision as NumPy arrays. Nothing else goes in, so nothing hidden can come out."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Final

from supertrooper.ai.learning.columns_v0 import CARD, EFFECT_GROUPS, OPTION, STATE
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.ai.learning.strikes_v0 import strike_features
from supertrooper.cards import Card, CardPool
from supertrooper.cards.effects import walk
from supertrooper.errors import InputError
from supertrooper.model import CardView, Decision, Option, PlayerView, Stats, View

with learn_extra():
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["CARD", "LIMIT", "MAX_CARDS", "MAX_OPTIONS", "OPTION", "STATE", "encode"]

MAX_CARDS: Final = 96
"""The card rows in an observation, by default."""
MAX_OPTIONS: Final = 64
"""The option rows in an observation, and so the number of actions, by default."""
LIMIT: Final = 10.0
"""Every feature lies within plus or minus this. Flags are 0 or 1, and amounts are in tens."""

_Floats = NDArray[np.float32]
_Features = dict[str, float]

_STATE, _CARD, _OPTION = ({name: at for at, name in enumerate(names)} for names in (STATE, CARD, OPTION))
_STATS: Final = ("fight", "shoot", "defence", "value")
_KEYWORDS: Final = [at for name, at in _CARD.items() if name.startswith("keyword:")]


def encode(
    view: View, decision: Decision | None = None, *, max_cards: int = MAX_CARDS, max_options: int = MAX_OPTIONS
) -> dict[str, Any]:
    """What the environment observes. Action `n` is `decision.options[n]`.

    Returns:
        "action_mask", with a 1 for each option, and under "observation":

            state       (len(STATE),)
            cards       (max_cards, len(CARD))      the Queue from its top, the battle, hands, then graves newest first
            card_ids    (max_cards,)                each row's place in `view.cards`, from 1; 0 for none
            options     (max_options, len(OPTION))  the "card:" columns are those of the card that the option names
            option_ids  (max_options,)              that card's place in `view.cards`

        Unused rows are zero. Rows that don't fit are dropped from the end, and counted in the state.
    """
    if view.seat is None:
        raise InputError("features are made from a player's view, not a spectator's")
    numbers, printed = _printed(view.cards)
    rows, ids, row_of = _cards(view, view.seat, numbers, printed)

    offered = decision.options if decision else ()
    options = np.zeros((max_options, len(OPTION)), np.float32)
    option_ids = np.zeros(max_options, np.int32)
    for at, option in enumerate(offered[:max_options]):
        _fill(options[at], _OPTION, _option(view, option))
        option_ids[at] = numbers.get(option.card, 0)
        in_sight = option.target in row_of
        options[at, -len(CARD) :] = rows[row_of[option.target]] if in_sight else printed[option_ids[at]]

    state = np.zeros(len(STATE), np.float32)
    dropped = {"cards_dropped": len(ids) - max_cards, "options_dropped": len(offered) - max_options}
    _fill(state, _STATE, _state(view, view.seat, decision) | {name: max(0, n) / 10 for name, n in dropped.items()})

    cards = np.zeros((max_cards, len(CARD)), np.float32)
    card_ids = np.zeros(max_cards, np.int32)
    cards[: len(ids)], card_ids[: len(ids)] = rows[:max_cards], ids[:max_cards]
    for array in (state, cards, options):
        array.clip(-LIMIT, LIMIT, out=array)
    arrays = {"state": state, "cards": cards, "card_ids": card_ids, "options": options, "option_ids": option_ids}
    return {"observation": arrays, "action_mask": (np.arange(max_options) < len(offered)).astype(np.int8)}


def _fill(row: _Floats, columns: Mapping[str, int], features: _Features) -> None:
    for name, value in features.items():
        if name in columns:
            row[columns[name]] = value


def _flags(prefix: str, words: Iterable[str | None]) -> _Features:
    return {f"{prefix}:{word}": 1 for word in words}


def _stats(stats: Stats | Card) -> _Features:
    return {name: getattr(stats, name) / 10 for name in _STATS}


@lru_cache(maxsize=8)
def _printed(pool: CardPool) -> tuple[dict[str | None, int], _Floats]:
    """Each card's number, and a row for each number with what is printed on that card."""
    table = np.zeros((len(pool) + 1, len(CARD)), np.float32)
    for row, card in zip(table[1:], pool.values(), strict=True):
        effects = (type(effect).__name__ for ability in card.abilities for effect in walk(ability.effects))
        features = {"present": 1, "actions": card.actions / 10, "price": card.price / 10, **_stats(card)}
        features |= {f"type:{card.type}": 1, f"slot:{card.slot}": 1, f"affiliation:{card.affiliation}": 1}
        features |= _flags("keyword", card.keywords) | _flags("timing", (each.timing for each in card.abilities))
        _fill(row, _CARD, features | _flags("effect", map(EFFECT_GROUPS.get, effects)))
    return {card: number for number, card in enumerate(pool, 1)}, table


def _cards(
    view: View, me: int, numbers: Mapping[str | None, int], printed: _Floats
) -> tuple[_Floats, list[int], dict[int | None, int]]:
    """A row for everything in sight, each one's card number, and the row for each id in the view."""
    sides = view.players[me], view.players[1 - me]
    placed = [(card, "battle", side.seat) for side in sides for card in side.battle]
    placed += [(card, "hand", side.seat) for side in sides for card in side.hand]
    buried = [(card, "grave", side.seat) for side in sides for card in side.grave]
    placed += sorted(buried, key=lambda each: -each[0].id)
    queue = view.queue[::-1]
    seen = [(each.id, each.card) for each in queue] + [(card.id, card.card) for card, _, _ in placed]
    ids = [numbers.get(card, 0) for _, card in seen]
    row_of: dict[int | None, int] = {id: at for at, (id, _) in enumerate(seen) if id}

    rows = printed[ids]
    for depth, item in enumerate(queue):
        features = {"present": 1, "place:queue": 1, f"item:{item.kind}": 1, "queue_depth": depth / 10}
        _fill(rows[depth], _CARD, features | {"mine" if item.seat == me else "theirs": 1})
    for at, (card, place, seat) in enumerate(placed, len(queue)):
        rows[at, _CARD["mine" if seat == me else "theirs"]] = rows[at, _CARD[f"place:{place}"]] = 1
        if place == "battle":
            rows[at, _KEYWORDS] = 0
            _fill(rows[at], _CARD, _in_battle(card))

    marks: list[tuple[str, int | None]] = [("targeted", id) for item in queue for id in item.targets]
    if view.combat:
        marks += [("attacker", view.combat.attacker), ("defender", view.combat.defender)]
    if view.draft:
        marks += [("drafted", id) for id in (view.draft.source, *view.draft.picked)]
    for name, id in marks:
        if id in row_of:
            rows[row_of[id], _CARD[name]] = 1
    return rows, ids, row_of


def _in_battle(card: CardView) -> _Features:
    return {
        **(_stats(card.stats) if card.stats else {}),
        **_flags("keyword", card.keywords),
        f"sphere:{card.sphere}": 1,
        "wounded": card.wounded,
        "shields": card.shields / 10,
        "counters": sum(count for _, count in card.counters) / 10,
        "attached": card.host is not None,
        "attachments": len(card.attached) / 10,
        "stowed": card.stowed,
        "linked": card.partner is not None,
    }


def _option(view: View, option: Option) -> _Features:
    return {
        f"kind:{option.kind}": 1,
        f"tactic:{option.tactic}": 1,
        f"to:{option.sphere}": 1,
        "cost:actions": option.actions / 10,
        "cost:credits": option.credits / 10,
        "cost:reputation": option.reputation / 10,
        "commits": option.commits,
        "index": (option.mode or option.ability or 0) / 10,
        **strike_features(view, option),
    }


def _state(view: View, me: int, decision: Decision | None) -> _Features:
    features: _Features = {
        "turn": view.turn / view.rules.max_turns,
        "my_turn": view.active == me,
        "deciding": view.deciding == me,
        "window": view.window,
        "actions": view.actions / 10,
        "attack_actions": view.attack_actions / 10,
        "attacked": view.attacked,
        "recycled": view.recycled,
        "queue": len(view.queue) / 10,
        "attacks_allowed": view.turn >= view.rules.first_attack_turn,
        f"phase:{view.phase}": 1,
        f"decision:{decision and decision.kind}": 1,
    }
    if combat := view.combat:
        features |= _flags("combat", ["mine" if combat.seat == me else "theirs", combat.tactic or "direct"])
    for whose, seat in (("my", me), ("their", 1 - me)):
        features |= {f"{whose}:{name}": value / 10 for name, value in _side(view.players[seat]).items()}
        features[f"{whose}:reputation"] = view.players[seat].reputation / view.rules.goal
    return features


def _side(player: PlayerView) -> dict[str, int]:
    warriors = player.warriors
    return {
        "credits": player.credits,
        "hand": player.hand_size,
        "deck": player.deck_size,
        "grave": len(player.grave),
        "warriors": len(warriors),
        "wounded": sum(warrior.wounded for warrior in warriors),
        **{name: sum(getattr(warrior.stats, name) for warrior in warriors) for name in _STATS},
    }
