"""A seat's observation for learning, as 16-bit numbers, written straight from the state with no view made.

It reads only what that seat's view has: `ai.learning.features_v1` writes the same numbers from a view, and says what
they mean. The words are spelled out here, since the game's may grow and these must not. One that isn't listed is 0.
"""

from array import array
from typing import Any, Final

from supertrooper.engine.board import stats
from supertrooper.engine.compiled import codes
from supertrooper.engine.play import queue
from supertrooper.engine.state.pieces import IN_HAND, Item, Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Option


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


STATE: Final = _words(
    "turn turns_left goal active decision phase actions attack_actions attacked recycled attacks_allowed "
    "attacker defender tactic drafted picked cards_dropped options_dropped "
    "my_credits my_reputation my_hand my_deck my_grave their_credits their_reputation their_hand their_deck their_grave"
)
CARD: Final = _words("card place side source target fight shoot defence value sphere keywords status counters")
OPTION: Final = _words("kind card actions credits reputation commits tactic sphere index side row")

PHASES: Final = _words("start main combat end over")
DECISIONS: Final = _words(
    "main priority caster host target discard recover defender tactic zone gear choose fetch may mode opponent"
)
KINDS: Final = _words(
    "pass end_turn mine recycle play activate transfer attack defender direct tactic zone caster host target choose "
    "recover gear discard fetch yes no mode done opponent"
)
PLACES: Final = _words("battle hand card ability trigger copy mine transfer attack")
TACTICS: Final = _words("fight shoot")
SPHERES: Final = _words("ground air surface underwater")
STATUS: Final = _words("wounded shielded stowed linked")
KEYWORDS: Final = _words(
    "flying swimming diving mage first_strike_fight first_strike_shoot auto_kill_fight auto_kill_shoot fragile "
    "cant_be_wounded cant_attack cant_be_attacked cant_be_targeted guardian attacks_kin"
)

LIMIT: Final = 32767


def number_of(word: str | None, words: tuple[str, ...]) -> int:
    """A word's place in its list, from 1."""
    return words.index(word) + 1 if word is not None and word in words else 0


def clipped(amount: int) -> int:
    return amount if -LIMIT <= amount <= LIMIT else LIMIT if amount > 0 else -LIMIT


def option_numbers(option: Option, card: int) -> list[int]:
    """The columns of an option's row that are the same in every position."""
    index = option.mode if option.mode is not None else option.ability
    return [
        number_of(option.kind, KINDS),
        card,
        clipped(option.actions),
        clipped(option.credits),
        clipped(option.reputation),
        1 if option.commits else 0,
        number_of(option.tactic, TACTICS),
        number_of(option.sphere, SPHERES),
        0 if index is None else index + 1,
    ]


_DECISION_NUMBERS: Final = {word: number_of(word, DECISIONS) for word in DECISIONS}
_ITEM_PLACES: Final = [number_of(word, PLACES) for word in codes.ITEMS]
_KEYWORD_BITS: Final = [codes.KEYWORD_BITS[word] for word in KEYWORDS]
_CARD_BYTES: Final = 2 * len(CARD)
_OPTION_BYTES: Final = 2 * len(OPTION)
_NO_DETAILS: Final = bytes(_CARD_BYTES - 2 * CARD.index("source"))
_NO_STATS: Final = bytes(_CARD_BYTES - 2 * CARD.index("fight"))
_MOST_REMEMBERED: Final = 20_000


def _packed(numbers: list[int]) -> bytes:
    return array("h", numbers).tobytes()


# An observation is joined from ready-made pieces, which is far quicker than packing each number.
_SHORTS: Final = [_packed([number]) for number in range(256)]


def _short(number: int) -> bytes:
    return _SHORTS[number] if 0 <= number < 256 else _packed([clipped(number)])


class _KnownOption:
    def __init__(self, option: Option, card: int) -> None:
        self.option: Final = option  # held, so that its id stays its own
        self.start: Final = _packed(option_numbers(option, card))
        self.seat: Final[int] = -1 if option.seat is None else option.seat
        self.target: Final[int] = option.target or 0


class Encoder:
    """Encodes games of one card pool. An observation's bytes are its state, cards, hand, options and mask."""

    def __init__(self, max_cards: int, max_hand: int, max_options: int) -> None:
        self._max_cards: Final = max_cards
        self._max_hand: Final = max_hand
        self._max_options: Final = max_options
        self._zeros: Final = bytes(max_cards * _CARD_BYTES + 2 * max_hand + max_options * _OPTION_BYTES)
        self._ones: Final = b"\1" * max_options
        self._options: Final[dict[int, _KnownOption]] = {}
        self._keywords: Final[dict[int, bytes]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self._max_cards, self._max_hand, self._max_options)

    def encode(self, game: Any, seat: int) -> bytearray:
        state: State = game._state
        seats = len(state.players)
        items: list[Item] = [] if state.frame is None else [state.frame.item]
        for at in range(len(state.queue) - 1, -1, -1):
            items.append(state.queue[at])
        units: list[Unit] = []
        for side in range(seats):
            for unit in state.battle:
                if unit.controller == (seat + side) % seats:
                    units.append(unit)
        known = _known_cards(state, seat) if state.facts else []
        dropped = max(0, len(items) + len(units) + len(known) - self._max_cards)
        if dropped:
            items = items[: self._max_cards]
            units = units[: self._max_cards - len(items)]
            known = known[: self._max_cards - len(items) - len(units)]
        ids = [item.id for item in items] + [unit.id for unit in units]
        options = state.options if state.result is None and state.asking == seat else ()

        parts: list[bytes] = []
        _add_state(parts, state, seat, ids, dropped, max(0, len(options) - self._max_options))
        for item in items:
            _add_item(parts, item, (item.owner - seat) % seats, ids)
        for unit, numbers in zip(units, stats.of_each(state, units)):  # noqa: B905 (strict is not compiled)
            self._add_unit(parts, unit, numbers, (unit.controller - seat) % seats, ids)
        for side, card in known:
            parts += [_short(state.setup.by_card[card].index + 1), _SHORTS[2], _SHORTS[side], _NO_DETAILS]
        parts.append(self._zeros[: (self._max_cards - len(ids) - len(known)) * _CARD_BYTES])

        hand = state.players[seat].hand
        shown = min(len(hand), self._max_hand)
        for at in range(shown):
            parts.append(_short(hand[at].definition.index + 1))
        parts.append(self._zeros[: 2 * (self._max_hand - shown)])

        shown = min(len(options), self._max_options)
        for at in range(shown):
            option = self._known_option(state, options[at])
            parts.append(option.start)
            parts.append(_SHORTS[0 if option.seat < 0 else (option.seat - seat) % seats + 1])
            parts.append(_row(ids, option.target))
        parts.append(self._zeros[: (self._max_options - shown) * _OPTION_BYTES])
        parts.append(self._ones[:shown])
        parts.append(self._zeros[: self._max_options - shown])
        return bytearray(b"".join(parts))

    def _add_unit(self, parts: list[bytes], unit: Unit, numbers: list[int], side: int, ids: list[int]) -> None:
        parts.append(_short(unit.definition.index + 1))
        parts.append(_SHORTS[1])
        parts.append(_SHORTS[side])
        parts.append(_row(ids, unit.partner))
        parts.append(_row(ids, unit.host))
        for stat in range(4):
            parts.append(_short(numbers[stat] if numbers else 0))
        parts.append(_SHORTS[unit.sphere + 1 if numbers else 0])
        keywords = self._keywords.get(unit.keywords)
        if keywords is None:
            bits = sum([1 << at for at, bit in enumerate(_KEYWORD_BITS) if unit.keywords & bit])
            keywords = self._keywords[unit.keywords] = _short(bits)
        parts.append(keywords)
        status = int(unit.wounded) + 2 * int(unit.shields > 0) + 4 * int(unit.stowed) + 8 * int(unit.partner != 0)
        parts.append(_SHORTS[status])
        parts.append(_short(sum([count for _, count in unit.counters]) if unit.counters else 0))

    def _known_option(self, state: State, option: Option) -> _KnownOption:
        """The engine offers the same objects again and again, so each is read once."""
        known = self._options.get(id(option))
        if known is None:
            if len(self._options) >= _MOST_REMEMBERED:
                self._options.clear()
            card = 0 if option.card is None else state.setup.by_card[option.card].index + 1
            known = self._options[id(option)] = _KnownOption(option, card)
        return known


def _row(ids: list[int], id: int) -> bytes:
    if id:
        for at in range(len(ids)):
            if ids[at] == id:
                return _short(at + 1)
    return _SHORTS[0]


def _known_cards(state: State, seat: int) -> list[tuple[int, str]]:
    """The cards that this seat knows to be in other hands."""
    facts = [fact for fact in state.facts if fact.viewer == seat and fact.seat != seat and fact.position == IN_HAND]
    return sorted([((fact.seat - seat) % len(state.players), fact.definition.card) for fact in facts])


def _add_item(parts: list[bytes], item: Item, side: int, ids: list[int]) -> None:
    targets = queue.named_by(item)
    parts.append(_short(item.definition.index + 1))
    parts.append(_SHORTS[_ITEM_PLACES[item.what]])
    parts.append(_SHORTS[side])
    parts.append(_row(ids, item.scope.source))
    parts.append(_row(ids, targets[0] if targets else 0))
    parts.append(_NO_STATS)


def _add_state(parts: list[bytes], state: State, seat: int, ids: list[int], cards: int, options: int) -> None:
    setup, combat = state.setup, state.combat
    over = state.result is not None
    deciding = not over and state.asking == seat
    parts.append(_short(state.turn))
    parts.append(_short(setup.max_turns - state.turn))
    parts.append(_short(setup.goal))
    parts.append(_SHORTS[(state.active - seat) % len(state.players)])
    parts.append(_SHORTS[_DECISION_NUMBERS.get(state.question, 0) if deciding else 0])
    parts.append(_SHORTS[5 if over else 3 if combat is not None else 4 if state.phase > 1 else state.phase + 1])
    parts.append(_short(state.actions))
    parts.append(_short(state.attacks))
    parts.append(_SHORTS[int(state.attacked)])
    parts.append(_SHORTS[int(state.recycled)])
    parts.append(_SHORTS[int(state.turn >= setup.first_attack_turn)])
    parts.append(_row(ids, 0 if combat is None else combat.attacker))
    parts.append(_row(ids, 0 if combat is None else combat.defender))
    parts.append(_SHORTS[0 if combat is None else combat.tactic + 1])
    drafted = picked = 0
    if deciding and state.picks and state.occasion in ("main", "window"):
        drafted = state.picks[0].target or 0
        for pick in state.picks[1:]:
            picked = pick.target or picked
    parts.append(_row(ids, drafted))
    parts.append(_row(ids, picked))
    parts.append(_short(cards))
    parts.append(_short(options))
    _add_player(parts, state.players[seat])
    rival = state.players[(seat + 1) % len(state.players)]
    for side in range(2, len(state.players)):
        other = state.players[(seat + side) % len(state.players)]
        if not other.left and (rival.left or other.reputation > rival.reputation):
            rival = other
    _add_player(parts, rival)


def _add_player(parts: list[bytes], player: Player) -> None:
    parts.append(_short(player.credits))
    parts.append(_short(player.reputation))
    parts.append(_short(len(player.hand)))
    parts.append(_short(len(player.deck)))
    parts.append(_short(len(player.grave)))
