"""Cards' rules text, generated from their data in English and Czech, and the names of the game's words.

Every function takes a language code; any but "cs" gives English.
"""

from supertrooper.cards.text.compose import ability_text, card_text, effect_text, target_text, type_line
from supertrooper.cards.text.names import (
    affiliation_name,
    keyword_help,
    keyword_name,
    rule_name,
    slot_name,
    sphere_name,
    stat_name,
    tag_name,
    type_help,
    type_name,
)

__all__ = [
    "ability_text",
    "affiliation_name",
    "card_text",
    "effect_text",
    "keyword_help",
    "keyword_name",
    "rule_name",
    "slot_name",
    "sphere_name",
    "stat_name",
    "tag_name",
    "target_text",
    "type_help",
    "type_line",
    "type_name",
]
