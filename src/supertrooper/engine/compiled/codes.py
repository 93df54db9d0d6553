"""The card language's words as small integers and bits, which the rules compare far faster than strings.

Every position follows from the lists in `cards.words`, so a new word can't collide with another.
"""

from collections.abc import Iterable
from typing import Final, get_args

from supertrooper.cards import words
from supertrooper.model import MAX_SEATS


def _bits(names: Iterable[str], first: int = 1) -> dict[str, int]:
    return {name: first << place for place, name in enumerate(names)}


def mask(names: Iterable[str], bits: dict[str, int]) -> int:
    total = 0
    for name in names:
        total |= bits[name]
    return total


NOBODY: Final = -1
"""In place of a seat."""

SPECTATOR: Final = MAX_SEATS
"""As a viewer. The other viewers are the seats."""

PUBLIC: Final = -1
"""As a mask of viewers: every seat, and spectators."""

TYPE_BITS: Final = _bits(get_args(words.CardType))
WARRIOR: Final = TYPE_BITS["warrior"]
GEAR: Final = TYPE_BITS["gear"]
EVENT: Final = TYPE_BITS["event"]
SURPRISE: Final = TYPE_BITS["surprise"]
ENCHANTMENT: Final = TYPE_BITS["enchantment"]
ZONE: Final = TYPE_BITS["zone"]
ANIMAL: Final = TYPE_BITS["animal"]
ACTS_ONCE: Final = EVENT | SURPRISE | TYPE_BITS["incantation"]
SPELL: Final = ENCHANTMENT | TYPE_BITS["incantation"]
CARRIED: Final = GEAR | ANIMAL

SLOT_BITS: Final = _bits(get_args(words.Slot))
WEAPON: Final = SLOT_BITS["weapon"]
TWO_HANDED: Final = SLOT_BITS["two_handed"]


def _keyword_bits() -> dict[str, int]:
    """A keyword that has a form for each tactic, such as "first_strike", is the two forms together."""
    bits = _bits(get_args(words.Keyword))
    for name in bits:
        if f"{name}_fight" in bits:
            bits[name] = bits[f"{name}_fight"] | bits[f"{name}_shoot"]
    return bits


KEYWORD_BITS: Final = _keyword_bits()
FLYING: Final = KEYWORD_BITS["flying"]
SWIMMING: Final = KEYWORD_BITS["swimming"]
DIVING: Final = KEYWORD_BITS["diving"]
MOBILE: Final = FLYING | SWIMMING | DIVING
MAGE: Final = KEYWORD_BITS["mage"]
UNIQUE: Final = KEYWORD_BITS["unique"]
# These two go by tactic.
FIRST_STRIKE: Final[tuple[int, ...]] = (KEYWORD_BITS["first_strike_fight"], KEYWORD_BITS["first_strike_shoot"])
AUTO_KILL: Final[tuple[int, ...]] = (KEYWORD_BITS["auto_kill_fight"], KEYWORD_BITS["auto_kill_shoot"])
FRAGILE: Final = KEYWORD_BITS["fragile"]
CANT_BE_WOUNDED: Final = KEYWORD_BITS["cant_be_wounded"]
CANT_ATTACK: Final = KEYWORD_BITS["cant_attack"]
CANT_BE_ATTACKED: Final = KEYWORD_BITS["cant_be_attacked"]
CANT_BE_TARGETED: Final = KEYWORD_BITS["cant_be_targeted"]
GUARDIAN: Final = KEYWORD_BITS["guardian"]
ATTACKS_KIN: Final = KEYWORD_BITS["attacks_kin"]
ATTACKS_FROM_ZONE: Final = KEYWORD_BITS["attacks_from_zone"]
CANT_BE_DESTROYED: Final = KEYWORD_BITS["cant_be_destroyed"]
CANT_ACTIVATE: Final = KEYWORD_BITS["cant_activate"]
CANT_ATTACK_DIRECTLY: Final = KEYWORD_BITS["cant_attack_directly"]
MUST_ATTACK: Final = KEYWORD_BITS["must_attack"]
IMMUNITY_TO: Final = {bit: KEYWORD_BITS[f"immune_to_{name}"] for name, bit in TYPE_BITS.items()}
IMMUNITIES: Final = sum(IMMUNITY_TO.values())

UNAFFILIATED: Final = 1  # among the bits of affiliations, which each pool numbers for itself

# Indexes into a warrior's numbers. The first two are also the tactics.
STATS: Final[tuple[str, ...]] = get_args(words.Stat)
FIGHT: Final = 0
SHOOT: Final = 1
DEFENCE: Final = 2
VALUE: Final = 3
KILL_BONUS: Final = 4
DIRECT: Final = -1  # in place of a tactic
LIMIT: Final = words.MAX_AMOUNT

SPHERES: Final[tuple[str, ...]] = get_args(words.Sphere)
SPHERE_NEEDS: Final[tuple[int, ...]] = (0, FLYING, SWIMMING, DIVING)
GROUND: Final = 0

# Which cards a selector starts from. The first two search a place, and all the rest name cards.
WHICH: Final[tuple[str, ...]] = get_args(words.Which)
ALL: Final = 0
OTHERS: Final = 1
SELF: Final = WHICH.index("self")
HOST: Final = WHICH.index("host")
CASTER: Final = WHICH.index("caster")
ENEMY: Final = WHICH.index("enemy")
ATTACKER: Final = WHICH.index("attacker")
DEFENDER: Final = WHICH.index("defender")
TARGET: Final = WHICH.index("target")
LAST_TARGET: Final = WHICH.index("target3")
SUBJECT: Final = WHICH.index("subject")
CHOSEN: Final = WHICH.index("chosen")
MOVED: Final = WHICH.index("moved")
WHOEVER_DEFENDS: Final = -1  # in place of the id of a trigger's other card

PLACES: Final[tuple[str, ...]] = get_args(words.Place)
BATTLE: Final = PLACES.index("battle")
QUEUE: Final = PLACES.index("queue")
HAND: Final = PLACES.index("hand")
GRAVE: Final = PLACES.index("grave")
DECK: Final = PLACES.index("deck")
DESTINATIONS: Final[tuple[str, ...]] = get_args(words.Destination)

YOU: Final = 0
OPPONENT: Final = 1
EVERYONE: Final = 2
CONTROLLER: Final = 3
WHO: Final = {"you": YOU, "opponent": OPPONENT, "anyone": EVERYONE, "everyone": EVERYONE, "controller": CONTROLLER}

# What a Queue item is.
ITEMS: Final[tuple[str, ...]] = ("card", "ability", "trigger", "copy", "mine", "transfer", "attack")
CARD: Final = 0
ABILITY: Final = 1
TRIGGER: Final = 2
COPY: Final = 3
MINE: Final = 4
TRANSFER: Final = 5
ATTACK: Final = 6
ITEM_BITS: Final[dict[str, int]] = {
    "card": 1 << CARD | 1 << COPY,
    "ability": 1 << ABILITY | 1 << TRIGGER,
    "mine": 1 << MINE,
    "transfer": 1 << TRANSFER,
    "attack": 1 << ATTACK,
}

# Features: the layers, abilities and triggers that a card has. `State.features` joins those of all cards in the battle,
# so one test of a bit shows that no card cares about something.
# As a feature, a layer of lasting effects means that the card reaches beyond itself and its host.
CONTROL_LAYER: Final = 1
IDENTITY_LAYER: Final = CONTROL_LAYER << 1  # tags and affiliations
IMMUNITY_LAYER: Final = IDENTITY_LAYER << 1  # to the cards that pass a filter; immunity to a type is a keyword
KEYWORD_LAYER: Final = IMMUNITY_LAYER << 1
STAT_LAYER: Final = KEYWORD_LAYER << 1
GEAR_LAYER: Final = STAT_LAYER << 1
CARD_RULE_LAYER: Final = GEAR_LAYER << 1
SCORING_LAYER: Final = CARD_RULE_LAYER << 1
PLAYER_IMMUNITY_LAYER: Final = SCORING_LAYER << 1  # this and the next three are on players
PLAY_LAYER: Final = PLAYER_IMMUNITY_LAYER << 1
DRAWING_LAYER: Final = PLAY_LAYER << 1
RULE_LAYER: Final = DRAWING_LAYER << 1
KEPT_LAYERS: Final = CONTROL_LAYER | IDENTITY_LAYER | IMMUNITY_LAYER | KEYWORD_LAYER  # `derived` keeps their results
RESTLESS: Final = RULE_LAYER << 1  # it has an effect of those with a condition, which any change may affect
ACTION_ABILITY: Final = RESTLESS << 1
SURPRISE_ABILITY: Final = ACTION_ABILITY << 1
NEEDS_CASTER: Final = SURPRISE_ABILITY << 1
IS_ZONE: Final = NEEDS_CASTER << 1
HAPPENING_BITS: Final = _bits(get_args(words.Happening), IS_ZONE << 1)
TURN_START: Final = HAPPENING_BITS["turn_start"]
TURN_END: Final = HAPPENING_BITS["turn_end"]
MINES: Final = HAPPENING_BITS["mines"]
ARRIVES: Final = HAPPENING_BITS["arrives"]
TRANSFERS: Final = HAPPENING_BITS["transfers"]
ATTACKS: Final = HAPPENING_BITS["attacks"]
ATTACKED: Final = HAPPENING_BITS["attacked"]
WOUNDS: Final = HAPPENING_BITS["wounds"]
WOUNDED: Final = HAPPENING_BITS["wounded"]
KILLS: Final = HAPPENING_BITS["kills"]
KILLED: Final = HAPPENING_BITS["killed"]
LEAVES: Final = HAPPENING_BITS["leaves"]
BECOMES_TRUE: Final = HAPPENING_BITS["becomes_true"]

DURATIONS: Final[tuple[str, ...]] = get_args(words.Duration)
FOR_TURN: Final = DURATIONS.index("turn")
FOR_COMBAT: Final = DURATIONS.index("combat")
UNTIL_NEXT_TURN: Final = DURATIONS.index("next_turn")
WHILE_SOURCE: Final = DURATIONS.index("source_leaves")
FOREVER: Final = DURATIONS.index("forever")
ANY_DURATION: Final = -1

RULE_BITS: Final = _bits(get_args(words.PlayerRule))
NO_SURPRISES: Final = RULE_BITS["no_surprises"]
NO_ATTACKS: Final = RULE_BITS["no_attacks"]
NO_MINING: Final = RULE_BITS["no_mining"]
MASS_ATTACK: Final = RULE_BITS["mass_attack"]

# Attacks that cost no action.
FREE_ATTACK: Final = 1
FOLLOW_UP: Final = 2

# Marks: things that are remembered about a card in the battle.
CAME_TO_A_PAIR: Final = 1  # it controls its host, and arrived when that was linked
AWAITS_ARRIVAL: Final = 2  # it is gear that has just arrived stowed, and would trigger if put in use
HAS_ATTACKED: Final = 4  # in this turn; noted only in pools where a warrior can be made to

# What a selector or number reads. Lasting effects can't read what they decide themselves.
AS_IT_STANDS: Final = 0
PRINTED_STATS: Final = 1
PRINTED_KEYWORDS: Final = 2  # and stats
ALL_PRINTED: Final = 3  # those, and tags and affiliations

# Circumstances in which a card has any chance of being playable, as its player sees them. Most cards are ruled out by
# one test of these. They tell only "yours" from "theirs", so they fit in a word at a table of any size.
ALWAYS: Final = 1
IN_COMBAT: Final = 2
HAS_WARRIOR: Final = 4
HAS_NO_WARRIOR: Final = 8
ITEM_WAITS_SHIFT: Final = 4  # shifts the bit of an item that is in the Queue
CARD_WAITS_SHIFT: Final = ITEM_WAITS_SHIFT + len(ITEMS)  # shifts the type of a card that is there
THEIRS_SHIFT: Final = CARD_WAITS_SHIFT + len(TYPE_BITS)  # turns any of the last four from yours into the opponents'

# The parts of a turn.
START: Final = 0
MAIN: Final = 1
END_WINDOW: Final = 2
END_TRIGGERS: Final = 3


def clamp(number: int) -> int:
    return LIMIT if number > LIMIT else -LIMIT if number < -LIMIT else number


def concerns(who: int, you: int, seat: int) -> bool:
    """Whether "you", "opponent" or "everyone", said by `you`, covers `seat`."""
    return who == EVERYONE or (seat == you) == (who == YOU)


def of_players(who: int, circumstances: int) -> int:
    """Some circumstances, as those of "you", of "opponent" or of either."""
    if who == YOU:
        return circumstances
    return circumstances << THEIRS_SHIFT | (circumstances if who == EVERYONE else 0)
