"""Version 1's observations: a few small arrays of whole numbers, which name cards by their rows in one table.

Everything is seen from the observer's seat. Words are numbered from 1 in the order of their lists, and so are the rows
of `cards` where another column names one; 0 is always "none".
"""

from __future__ import annotations  # so that inspect.signature needn't know Replay

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

from supertrooper.ai.learning.cards_v1 import FEATURES, card_table, has_keyword
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.ai.learning.inputs_v1 import OPTION_INPUTS, STATE_INPUTS, network_inputs
from supertrooper.ai.learning.rewards import reward_of
from supertrooper.cards import CardPool
from supertrooper.engine.export import encoding
from supertrooper.engine.export.encoding import clipped, number_of, option_numbers
from supertrooper.model import CardView, Decision, QueueItem, View

with learn_extra():
    import numpy as np

if TYPE_CHECKING:
    from supertrooper.replays import Replay

__all__ = [
    "CARD", "DECISIONS", "FEATURES", "KEYWORDS", "KINDS", "OPTION", "OPTION_INPUTS", "PHASES", "PLACES", "SPHERES",
    "STATE", "STATE_INPUTS", "STATUS", "TACTICS", "card_table", "encode", "examples", "network_inputs",
]  # fmt: skip

STATE: Final = encoding.STATE
"""The names of the columns that describe the whole game."""

CARD: Final = encoding.CARD
"""The names of the columns of a card's row."""

OPTION: Final = encoding.OPTION
"""The names of the columns of an option's row."""

DECISIONS: Final = encoding.DECISIONS
"""The kinds of decision, which observations number from 1."""

KINDS: Final = encoding.KINDS
"""The kinds of option, which observations number from 1."""

PHASES: Final = encoding.PHASES
"""The phases, which observations number from 1."""

PLACES: Final = encoding.PLACES
"""Where a row's card is, or which kind of Queue item it is, numbered from 1."""

SPHERES: Final = encoding.SPHERES
"""The spheres, which observations number from 1."""

TACTICS: Final = encoding.TACTICS
"""The tactics, which observations number from 1."""

KEYWORDS: Final = encoding.KEYWORDS
"""What the bits of a card's "keywords" column stand for, from the lowest."""

STATUS: Final = encoding.STATUS
"""What the bits of a card's "status" column stand for, from the lowest."""

MAX_CARDS: Final = 48
MAX_HAND: Final = 16
MAX_OPTIONS: Final = 48


def encode(
    view: View, decision: Decision | None, *, max_cards: int = MAX_CARDS, max_options: int = MAX_OPTIONS
) -> dict[str, Any]:
    """What the environment would observe for this seat, with its own pending decision or with None."""
    seat, seats, numbers = view.seat or 0, len(view.players), _card_numbers(view.cards)
    sides = view.players[seat:] + view.players[:seat]
    placed: list[tuple[QueueItem | CardView, str, int]] = [
        *((item, item.kind, (item.seat - seat) % seats) for item in reversed(view.queue)),
        *((card, "battle", side) for side, player in enumerate(sides) for card in player.battle),
        *((card, "hand", side) for side, player in enumerate(sides) if side for card in player.hand),
    ]
    rows: dict[int | None, int] = {each.id: at for at, (each, _, _) in enumerate(placed[:max_cards], 1) if each.id}
    options = decision.options if decision else ()
    cards = [
        [numbers[each.card], number_of(place, PLACES), side, *_details(each, rows)]
        for each, place, side in placed[:max_cards]
    ]
    option_rows = [
        [
            *option_numbers(option, numbers[option.card]),
            0 if option.seat is None else (option.seat - seat) % seats + 1,
            rows.get(option.target, 0),
        ]
        for option in options[:max_options]
    ]
    state = [*_moment(view, decision, rows), max(0, len(placed) - max_cards), max(0, len(options) - max_options)]
    rival = max([each for each in sides[1:] if not each.left] or [sides[1]], key=lambda each: each.reputation)
    for player in (sides[0], rival):
        state += player.credits, player.reputation, player.hand_size, player.deck_size, len(player.grave)
    arrays = {
        "state": np.array([clipped(each) for each in state], np.int16),
        "cards": _padded(cards, max_cards, len(CARD)),
        "hand": _padded([numbers[card.card] for card in sides[0].hand[:MAX_HAND]], MAX_HAND),
        "options": _padded(option_rows, max_options, len(OPTION)),
    }
    return {"observation": arrays, "action_mask": (np.arange(max_options) < len(options)).astype(np.int8)}


def examples(replay: Replay, **sizes: int) -> Iterator[tuple[dict[str, Any], int, float | None]]:
    """For each real choice of a game: what its player observed, the action taken, and how the game ended for them.

    That is 1 for a win, 0 for a draw, -1 for a loss, and None if it never ended. `sizes` are as for `encode`.
    """
    game, result = replay.game_at(choices=0), replay.result
    for seat, kind, option, reason in replay.game_at().moves:
        if game.result is not None or seat is None or kind == "adjudicate":
            return
        if option is None or game.decision is None:
            game.concede(seat, reason or "concession")
            continue
        if len(game.decision.options) > 1:
            seen, action = encode(game.view(seat), game.decision, **sizes), game.decision.options.index(option)
            if action < len(seen["action_mask"]):
                yield seen, action, None if result is None else reward_of(result, seat)
        game.choose(option)


@lru_cache(maxsize=8)
def _card_numbers(cards: CardPool) -> dict[str | None, int]:
    return {None: 0} | {card: number for number, card in enumerate(cards, 1)}


def _moment(view: View, decision: Decision | None, rows: dict[int | None, int]) -> list[int]:
    """The state's columns up to "picked"."""
    seats, combat = len(view.players), view.combat
    draft = view.draft if view.draft and view.draft.kind in ("play", "activate", "attack") else None
    return [
        view.turn,
        view.rules.last_turn(seats) - view.turn,
        view.rules.goal,
        (view.active - (view.seat or 0)) % seats,
        number_of(decision.kind if decision else None, DECISIONS),
        number_of(view.phase, PHASES),
        view.actions,
        view.attack_actions,
        view.attacked,
        view.recycled,
        view.turn >= view.rules.first_attack(seats),
        rows.get(combat.attacker, 0) if combat else 0,
        rows.get(combat.defender, 0) if combat else 0,
        number_of(combat.tactic if combat else None, TACTICS),
        rows.get(draft.source, 0) if draft else 0,
        rows.get(draft.picked[-1], 0) if draft and draft.picked else 0,
    ]


def _details(each: QueueItem | CardView, rows: dict[int | None, int]) -> list[int]:
    """A row's columns from "source" on."""
    if isinstance(each, QueueItem):
        return [rows.get(each.source, 0), rows.get(each.targets[0], 0) if each.targets else 0, *[0] * 8]
    stats = each.stats
    status = (each.wounded, each.shields > 0, each.stowed, each.partner is not None)
    return [
        rows.get(each.partner, 0),
        rows.get(each.host, 0),
        *(map(clipped, (stats.fight, stats.shoot, stats.defence, stats.value)) if stats else [0] * 4),
        number_of(each.sphere, SPHERES),
        sum(has_keyword(each.keywords, word) << at for at, word in enumerate(KEYWORDS)),
        sum(flag << at for at, flag in enumerate(status)),
        clipped(sum(count for _, count in each.counters)),
    ]


def _padded(rows: list[Any], *shape: int) -> Any:
    array = np.zeros(shape, np.int16)
    if rows:
        array[: len(rows)] = rows
    return array
