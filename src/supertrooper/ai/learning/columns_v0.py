"""The columns of version 0's arrays, by name.

The words are spelled out here, and not taken from the card language, since that may grow and these must not.
A word that isn't listed sets no column.
"""

from typing import Final


def _each(prefix: str, words: str) -> tuple[str, ...]:
    return tuple(f"{prefix}:{word}" for word in words.split())


_SPHERES = "ground air surface underwater"
_SIDE = "credits reputation hand deck grave warriors wounded fight shoot defence value"

EFFECT_GROUPS: Final = {
    effect: group
    for group, effects in {
        "wound": "Wound",
        "remove": "Kill Destroy",
        "protect": "Heal Prevent",
        "move": "Move Transfer",
        "cancel": "Cancel",
        "combat": "EndCombat SwapDefender SetTactic Withdraw",
        "gain": "Gain Take",
        "deny": "Lose Discard Impose",
        "actions": "ExtraActions FollowUp Copy",
        "draw": "Draw Fetch Look",
        "stats": "AddStats SetStats DoubleStats SwapStats GearBonus KillBonus Link",
        "keywords": "Grant Remove",
        "control": "Control",
        "price": "Price",
        "counters": "AddCounters",
    }.items()
    for effect in effects.split()
}

STATE: Final = (
    *("turn", "my_turn", "deciding", "window", "actions", "attack_actions", "attacked", "recycled", "queue"),
    *("attacks_allowed", "cards_dropped", "options_dropped"),
    *_each("phase", "start main combat end over"),
    *_each("decision", "main priority caster host target discard recover defender tactic zone gear"),
    *_each("decision", "choose fetch may mode"),
    *_each("combat", "mine theirs direct fight shoot"),
    *_each("my", _SIDE),
    *_each("their", _SIDE),
)
"""The names of the columns that describe the whole game."""

CARD: Final = (
    *("present", "mine", "theirs", "fight", "shoot", "defence", "value", "actions", "price"),
    *_each("place", "queue battle hand grave"),
    *_each("type", "warrior gear circumstance event surprise incantation enchantment building zone animal"),
    *_each("slot", "weapon two_handed vehicle armour"),
    *_each("affiliation", "megastar capitals canasta wailing krite forest"),
    *_each("keyword", "flying swimming diving mage unique fragile guardian attacks_kin attacks_from_zone"),
    *_each("keyword", "first_strike first_strike_fight first_strike_shoot auto_kill auto_kill_fight auto_kill_shoot"),
    *_each("keyword", "cant_be_wounded cant_attack cant_be_attacked cant_be_targeted"),
    *_each("timing", "static play action surprise trigger"),
    *(f"effect:{group}" for group in dict.fromkeys(EFFECT_GROUPS.values())),
    *_each("sphere", _SPHERES),
    *("wounded", "shields", "counters", "attached", "attachments", "stowed", "linked"),
    *("attacker", "defender", "targeted", "drafted", "queue_depth"),
    *_each("item", "card ability trigger copy mine transfer attack"),
)
"""The names of the columns of a card's row."""

OPTION: Final = (
    *_each("kind", "pass end_turn mine recycle play activate transfer attack defender direct tactic zone caster"),
    *_each("kind", "host target choose recover gear discard fetch yes no mode done"),
    *_each("cost", "actions credits reputation"),
    *("commits", "index"),
    *_each("tactic", "fight shoot"),
    *_each("to", _SPHERES),
    *_each("strike", "direct wounds kills wounded killed"),
    *(f"card:{name}" for name in CARD),
)
"""The names of the columns of an option's row."""
