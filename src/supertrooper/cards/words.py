"""The closed lists of words that cards are written in. Later versions may add to them."""

from typing import Final, Literal

Lang = Literal["en", "cs"]

CardType = Literal[
    "warrior",
    "gear",
    "circumstance",
    "event",
    "surprise",
    "incantation",
    "enchantment",
    "building",
    "zone",
    "animal",
]
Slot = Literal["weapon", "two_handed", "vehicle", "armour"]
Stat = Literal["fight", "shoot", "defence", "value"]
Sphere = Literal["ground", "air", "surface", "underwater"]
Tactic = Literal["fight", "shoot"]
Resource = Literal["credits", "reputation"]
Comparison = Literal["<", "<=", "=", "!=", ">=", ">"]

Keyword = Literal[
    "flying",
    "swimming",
    "diving",
    "mage",
    "unique",  # printed only: can't be played while a copy is in the battle
    "first_strike",
    "first_strike_fight",
    "first_strike_shoot",
    "auto_kill",
    "auto_kill_fight",
    "auto_kill_shoot",
    "fragile",  # any wound kills it
    "cant_be_wounded",
    "cant_attack",
    "cant_be_attacked",
    "cant_be_targeted",
    "guardian",  # while it could be the defender, its controller's other warriors can't
    "attacks_kin",
    "attacks_from_zone",
    # Cards of that type can neither target it nor affect it with their abilities.
    "immune_to_warrior",
    "immune_to_gear",
    "immune_to_circumstance",
    "immune_to_event",
    "immune_to_surprise",
    "immune_to_incantation",
    "immune_to_enchantment",
    "immune_to_building",
    "immune_to_zone",
    "immune_to_animal",
    "cant_be_destroyed",  # by the effect "destroy"
    "cant_activate",  # its "action" and "surprise" abilities can't be used
    "cant_attack_directly",
    "must_attack",
]

Place = Literal["battle", "queue", "hand", "grave", "deck"]
Destination = Literal["battle", "hand", "grave", "deck_top", "deck_bottom", "removed"]
ItemKind = Literal["card", "ability", "attack", "transfer", "mine"]  # "ability" covers triggered ones

Owner = Literal["you", "opponent", "anyone"]
Who = Literal[
    "you",
    "opponent",
    "everyone",
    "controller",  # of the first target; with no target, of the trigger's subject
]

Which = Literal[
    "all",
    "others",  # all but this card, its user and their linked partners
    "self",
    "host",  # the card that this is attached to; for a war zone, the warrior in it
    "caster",
    "enemy",  # the other party of the trigger; else whom this warrior, or its host, is in combat with
    "attacker",
    "defender",
    "target",
    "target2",
    "target3",
    "subject",  # the card that the trigger is about
    "chosen",  # by the latest Choose; at first, the card that was given up as a cost
    "moved",  # what the latest Move or Fetch made public; at first, a trigger's dead or departed card
]

Timing = Literal[
    "static",  # holds while the card is in the battle
    "play",  # acts as the card resolves
    "action",  # activated in one's own turn, with an empty Queue and no combat
    "surprise",  # activated whenever a surprise could be played
    "trigger",
]
Happening = Literal[
    "turn_start",
    "turn_end",
    "mines",
    "arrives",
    "transfers",
    "attacks",
    "attacked",
    "wounds",  # a wound that kills counts as a kill alone
    "wounded",
    "kills",
    "killed",
    "leaves",
    "becomes_true",  # the ability's condition turns from false to true
]
Recent = Literal["arrives", "transfers", "wounds", "wounded", "kills", "killed", "leaves"]
"""The happenings that a selector can look back on. The last two are found on the card in the grave."""

Duration = Literal[
    "turn",
    "combat",  # outside a combat, the effect does nothing
    "next_turn",  # until your next turn starts
    "source_leaves",  # while this card stays in the battle
    "forever",  # while the affected card stays in the battle; for a player, the rest of the game
]
Moment = Literal[
    "your_turn",
    "opponents_turn",
    "combat",  # from an attack's resolving until its strikes; so are all below
    "you_attack",
    "you_defend",
    "direct_attack",
    "fight",
    "shoot",
]
PlayerRule = Literal[
    "no_surprises",
    "no_attacks",
    "no_mining",
    "mass_attack",  # one attack action lets each of the player's warriors attack once
]

ONE_OFF: Final = frozenset({"event", "surprise", "incantation"})
"""The types that act once, and never stay in the battle."""

TARGETS: Final[tuple[Which, ...]] = ("target", "target2", "target3")

OF_PLAYERS: Final = ("turn_start", "turn_end", "mines")
"""The happenings that are about a player, not a card."""

AFFILIATIONS: Final = ("megastar", "capitals", "canasta", "wailing", "krite", "forest")

NO_AFFILIATION: Final = "none"
"""Stands for unaffiliated cards in a selector."""

MAX_AMOUNT: Final = 9999
"""Every computed number, stat and resource is held within plus or minus this."""


def suits_any_card(keyword: str) -> bool:
    """Whether a keyword means something on a card that is no warrior."""
    return keyword in ("cant_be_targeted", "cant_be_destroyed", "cant_activate") or keyword.startswith("immune_to_")
