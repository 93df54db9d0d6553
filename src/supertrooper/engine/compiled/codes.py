"""The card language's words as small integers and bits, which the rules compare far faster than strings."""

from collections.abc import Iterable
from typing import Final, get_args

from supertrooper.cards import words

SEATS: Final = 2

# Card types, one bit each.
WARRIOR: Final = 1
GEAR: Final = 2
CIRCUMSTANCE: Final = 4
EVENT: Final = 8
SURPRISE: Final = 16
INCANTATION: Final = 32
ENCHANTMENT: Final = 64
BUILDING: Final = 128
ZONE: Final = 256
ANIMAL: Final = 512
ACTS_ONCE: Final = EVENT | SURPRISE | INCANTATION
SPELL: Final = INCANTATION | ENCHANTMENT
CARRIED: Final = GEAR | ANIMAL
TYPE_BITS: Final[dict[str, int]] = {name: 1 << place for place, name in enumerate(get_args(words.CardType))}

# Gear slots.
WEAPON: Final = 1
TWO_HANDED: Final = 2
VEHICLE: Final = 4
ARMOUR: Final = 8
SLOT_BITS: Final[dict[str, int]] = {"weapon": WEAPON, "two_handed": TWO_HANDED, "vehicle": VEHICLE, "armour": ARMOUR}

# Keywords. One that depends on the tactic is `bit << tactic`; immunity to a type is `type << IMMUNITY_SHIFT`.
FLYING: Final = 1
SWIMMING: Final = 2
DIVING: Final = 4
MAGE: Final = 8
UNIQUE: Final = 16
FIRST_STRIKE: Final = 32
AUTO_KILL: Final = 128
FRAGILE: Final = 512
CANT_BE_WOUNDED: Final = 1024
CANT_ATTACK: Final = 2048
CANT_BE_ATTACKED: Final = 4096
CANT_BE_TARGETED: Final = 8192
GUARDIAN: Final = 16384
ATTACKS_KIN: Final = 32768
ATTACKS_FROM_ZONE: Final = 65536
IMMUNITY_SHIFT: Final = 17
MOBILE: Final = FLYING | SWIMMING | DIVING
KEYWORD_BITS: Final[dict[str, int]] = {
    "flying": FLYING,
    "swimming": SWIMMING,
    "diving": DIVING,
    "mage": MAGE,
    "unique": UNIQUE,
    "first_strike": FIRST_STRIKE * 3,
    "first_strike_fight": FIRST_STRIKE,
    "first_strike_shoot": FIRST_STRIKE << 1,
    "auto_kill": AUTO_KILL * 3,
    "auto_kill_fight": AUTO_KILL,
    "auto_kill_shoot": AUTO_KILL << 1,
    "fragile": FRAGILE,
    "cant_be_wounded": CANT_BE_WOUNDED,
    "cant_attack": CANT_ATTACK,
    "cant_be_attacked": CANT_BE_ATTACKED,
    "cant_be_targeted": CANT_BE_TARGETED,
    "guardian": GUARDIAN,
    "attacks_kin": ATTACKS_KIN,
    "attacks_from_zone": ATTACKS_FROM_ZONE,
} | {f"immune_to_{name}": bit << IMMUNITY_SHIFT for name, bit in TYPE_BITS.items()}

# Stats. The first two are also the tactics.
FIGHT: Final = 0
SHOOT: Final = 1
DEFENCE: Final = 2
VALUE: Final = 3
KILL_BONUS: Final = 4
DIRECT: Final = -1
STATS: Final[tuple[str, ...]] = get_args(words.Stat)
LIMIT: Final = 9999

GROUND: Final = 0
SPHERES: Final[tuple[str, ...]] = get_args(words.Sphere)
SPHERE_NEEDS: Final[tuple[int, ...]] = (0, FLYING, SWIMMING, DIVING)

# Which cards a selector starts from.
ALL: Final = 0
OTHERS: Final = 1
SELF: Final = 2
HOST: Final = 3
CASTER: Final = 4
ENEMY: Final = 5
ATTACKER: Final = 6
DEFENDER: Final = 7
TARGET: Final = 8  # and the next two
SUBJECT: Final = 11
CHOSEN: Final = 12
MOVED: Final = 13
WHICH: Final[tuple[str, ...]] = get_args(words.Which)

BATTLE: Final = 0
QUEUE: Final = 1
HAND: Final = 2
GRAVE: Final = 3
DECK: Final = 4
PLACES: Final[tuple[str, ...]] = get_args(words.Place)

YOU: Final = 0
OPPONENT: Final = 1
EVERYONE: Final = 2
CONTROLLER: Final = 3
WHO: Final[dict[str, int]] = {
    "you": YOU,
    "opponent": OPPONENT,
    "anyone": EVERYONE,
    "everyone": EVERYONE,
    "controller": CONTROLLER,
}

# What a Queue item is.
CARD: Final = 0
ABILITY: Final = 1
TRIGGER: Final = 2
COPY: Final = 3
MINE: Final = 4
TRANSFER: Final = 5
ATTACK: Final = 6
ITEMS: Final[tuple[str, ...]] = ("card", "ability", "trigger", "copy", "mine", "transfer", "attack")
ITEM_BITS: Final[dict[str, int]] = {
    "card": 1 << CARD,
    "ability": 1 << ABILITY | 1 << TRIGGER | 1 << COPY,
    "mine": 1 << MINE,
    "transfer": 1 << TRANSFER,
    "attack": 1 << ATTACK,
}

# Features: the triggers, layers and abilities that a card has. `State.features` joins those of all cards in the battle,
# so one test of a bit shows that no card cares about something.
TURN_START: Final = 1
TURN_END: Final = 2
MINES: Final = 4
ARRIVES: Final = 8
TRANSFERS: Final = 16
ATTACKS: Final = 32
ATTACKED: Final = 64
WOUNDS: Final = 128
WOUNDED: Final = 256
KILLS: Final = 512
KILLED: Final = 1024
LEAVES: Final = 2048
BECOMES_TRUE: Final = 4096
HAPPENING_BITS: Final[dict[str, int]] = {name: 1 << place for place, name in enumerate(get_args(words.Happening))}
# Layers of lasting effects. As a feature, a layer means that the card reaches beyond itself and its host.
CONTROL_LAYER: Final = 1 << 13
KEYWORD_LAYER: Final = 1 << 14
STAT_LAYER: Final = 1 << 15
GEAR_LAYER: Final = 1 << 16
PRICE_LAYER: Final = 1 << 17
RULE_LAYER: Final = 1 << 18
RESTLESS: Final = 1 << 19  # it sets control or keywords by a condition, so they must be checked after any change
ACTION_ABILITY: Final = 1 << 20
SURPRISE_ABILITY: Final = 1 << 21
NEEDS_CASTER: Final = 1 << 22
IS_ZONE: Final = 1 << 23

# How long an effect lasts.
FOR_TURN: Final = 0
FOR_COMBAT: Final = 1
UNTIL_NEXT_TURN: Final = 2
WHILE_SOURCE: Final = 3
FOREVER: Final = 4
DURATIONS: Final[tuple[str, ...]] = get_args(words.Duration)

NO_SURPRISES: Final = 1
NO_ATTACKS: Final = 2
NO_MINING: Final = 4
MASS_ATTACK: Final = 8
RULE_BITS: Final[dict[str, int]] = {name: 1 << place for place, name in enumerate(get_args(words.PlayerRule))}

# Attacks that cost no action.
FREE_ATTACK: Final = 1
FOLLOW_UP: Final = 2

# What a selector or number reads. Lasting effects can't read what they decide themselves.
AS_IT_STANDS: Final = 0
PRINTED_STATS: Final = 1
ALL_PRINTED: Final = 2

# Circumstances in which a card has any chance of being playable. Most cards are ruled out by one test of these.
ALWAYS: Final = 1
IN_COMBAT: Final = 2
# The rest are a seat's, and are shifted by SEAT_SHIFT for each seat before it.
HAS_WARRIOR: Final = 4
CARD_WAITS_SHIFT: Final = 3  # of the type of a card that it has in the Queue
ITEM_WAITS_SHIFT: Final = 13  # of the bit for any other item that it has there
HAS_NO_WARRIOR: Final = 1 << 20
SEAT_SHIFT: Final = 21

START: Final = 0
MAIN: Final = 1
END_WINDOW: Final = 2
END_TRIGGERS: Final = 3

PUBLIC: Final = -1
"""As a mask of viewers: every seat, and spectators."""


def concerns(who: int, you: int, seat: int) -> bool:
    """Whether "you", "opponent" or "everyone", said by `you`, covers `seat`."""
    return who == EVERYONE or (seat == you) == (who == YOU)


def of_seats(who: int, you: int, circumstances: int) -> int:
    """Some circumstances of a seat, for each seat that "you", "opponent" or "everyone" covers."""
    if who == EVERYONE:
        return circumstances | circumstances << SEAT_SHIFT
    return circumstances << SEAT_SHIFT * (you if who == YOU else (you + 1) % SEATS)


def mask(names: Iterable[str], bits: dict[str, int]) -> int:
    total = 0
    for name in names:
        total |= bits[name]
    return total
