"""How cards and sets are written."""

from collections.abc import Mapping
from typing import Any, Final

import attrs

from supertrooper.cards import limits
from supertrooper.cards import words as w
from supertrooper.cards.card import Ability, Card
from supertrooper.cards.faults import quote
from supertrooper.cards.format.abilities import ABILITY, NAME, NAMED_ABILITY, PrintedKeyword
from supertrooper.cards.format.reading import Misfit, Path, Reading
from supertrooper.cards.format.references import SELECTOR, STATS
from supertrooper.cards.format.shapes import (
    Anything,
    Declared,
    Entries,
    Id,
    ImageName,
    Many,
    Named,
    Schema,
    Text,
    Translated,
    Whole,
    Word,
)
from supertrooper.cards.format.tables import Fields, Key, TableOf

FORMAT: Final = 2
"""The newest format. Each has all the words of the one before, and a set is written in the oldest that will do."""


class _Card(TableOf):
    """A warrior states all its stats, so that a forgotten one isn't a silent 0."""

    stand_ins = {"id": "", "name": {}}  # noqa: RUF012

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        reading.parts = 0
        card = super().read(value, path, reading)
        if reading.parts > limits.MAX_PARTS:
            return reading.note(path, f"the card has more than {limits.MAX_PARTS} tables", "Make it simpler.")
        return card

    def make(self, fields: Fields) -> Any:
        printed = fields.get("keywords", ())
        if named := tuple(dict.fromkeys(each for each in printed if type(each) is Ability)):
            fields["keywords"] = tuple(each for each in printed if type(each) is str)
            fields["abilities"] = named + fields.get("abilities", ())
            if len(fields["abilities"]) > limits.MAX_ABILITIES:
                raise Misfit(f"it has more than {limits.MAX_ABILITIES} abilities", "Take some out.", "keywords")
        return super().make(fields)

    def wanted(self, table: dict[Any, Any]) -> list[Key]:
        return self.required + [self.keys[stat] for stat in STATS if table.get("type") == "warrior"]

    def hint(self, name: object, table: dict[Any, Any]) -> str:
        if name in ("text", "when", "do", "target"):
            return "Write what the card does under [[card.ability]]; its text is generated from that."
        return super().hint(name, table)

    def split(self, definition: Any) -> Fields:
        fields = super().split(definition)
        if type(definition.actions) is int and definition.actions == (definition.type != "surprise"):
            del fields["actions"]
        return fields | {stat: getattr(definition, stat) for stat in STATS if definition.type == "warrior"}

    def schema(self, defs: Schema) -> Schema:
        warrior = {"if": {"properties": {"type": {"const": "warrior"}}}, "then": {"required": list(STATS)}}
        return super().schema(defs) | warrior


class _Set(TableOf):
    """It stands for the fields of a CardSet. Its cards' ids are written without the set's, and get it once checked."""

    stand_ins = {"format": 1, "id": ""}  # noqa: RUF012

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is dict and type(version := value.get("format")) is int and version > FORMAT:
            cause = f"it is in format {quote(version)}, and this version reads up to format {FORMAT}"
            return reading.note(("format",), cause, "Get a newer supertrooper.")
        if type(value) is dict and "abilities" in value:
            value = {"abilities": None} | value  # read before the cards that use them
        return super().read(value, path, reading)

    def make(self, fields: Fields) -> Any:
        return {"cards": (), **fields}

    def split(self, definition: Any) -> Fields:
        fields = {"format": FORMAT, **definition}
        if isinstance(fields["cards"], tuple | list):
            fields["cards"] = [_as_written(card, fields) if type(card) is Card else card for card in fields["cards"]]
        return fields


def _as_written(card: Card, fields: Fields) -> Card:
    """The card without its set's id, and with its named abilities among its keywords."""
    if type(card.id) is str:
        card = attrs.evolve(card, id=card.id.removeprefix(f"{fields['id']}:"))
    declared = fields.get("abilities")
    if isinstance(declared, Mapping) and type(card.abilities) is tuple and type(card.keywords) is tuple:
        ids = [next((id for id in sorted(declared) if declared[id] == each), None) for each in card.abilities]
        own = tuple(each for each, id in zip(card.abilities, ids, strict=True) if id is None)
        card = attrs.evolve(card, keywords=(*card.keywords, *filter(None, ids)), abilities=own)
    return card


_AUTHOR: Final = Key("author", Text(limits.MAX_NAME), "Who made it.")

CARD: Final = _Card(
    Card,
    Key("id", Id(), 'A short name that never changes, such as "reef-diver".', required=True),
    Key("name", NAME, 'Its name: "Diver", or { en = "Diver", cs = "Potápěč" }.', required=True),
    Key("type", Word(w.CardType), 'Its type, such as "warrior", "gear" or "event".', required=True),
    Key("affiliation", Declared("affiliation"), "Its affiliation, if it has one."),
    Key("tags", Many(Declared("tag")), "Its tags."),
    Key("actions", Whole(0), "The actions that playing it costs; if left out, 1, or 0 for a surprise."),
    *(Key(stat, Whole(), f"A warrior's {stat}, or a bonus to it.") for stat in STATS[:3]),
    Key("value", Whole(), "Its price in credits, and what killing a warrior scores."),
    Key(
        "keywords",
        Many(PrintedKeyword()),
        "Its keywords, which an attached card gives to its host; its named abilities.",
    ),
    Key("slot", Word(w.Slot), "For gear, the limit that it counts against."),
    Key("host", SELECTOR, "What it is attached to."),
    Key("flavour", Translated(Text(limits.MAX_TEXT, lines=True)), "A line of story."),
    Key("note", Translated(Text(limits.MAX_TEXT, lines=True)), "Its designer's note, printed apart.", new=True),
    _AUTHOR,
    Key("art", ImageName(200), "A picture's file name, relative to this file."),
    Key("meta", Anything().table, "Anything else. The game never reads it."),
    Key(
        "ability",
        Many(ABILITY, most=limits.MAX_ABILITIES, lenient=True),
        "What it does.",
        field="abilities",
    ),
    example='[[card]], with id = "reef-diver" on the next line',
)

SET: Final = _Set(
    dict,
    Key("format", Whole(1, FORMAT), "The file begins with format = 1.", required=True),
    Key("id", Id(), 'A short name for the set, above the first card: id = "mine".', required=True),
    Key("name", NAME, "The set's name."),
    _AUTHOR,
    Key("affiliations", Entries(Id(), NAME, '{ pirates = "Pirates" }'), "New affiliations, and their names."),
    Key("tags", Entries(Id(), NAME, '{ ghost = "ghost" }'), "New tags, and their names."),
    Key("abilities", Entries(Id(), NAMED_ABILITY, "[abilities.regrowth]"), "Abilities that cards use by id.", new=True),
    Key("card", Many(Named("card", lambda: CARD), most=limits.MAX_CARDS, lenient=True), "The cards.", field="cards"),
    example='{ format = 1, id = "mine" }',
)


def set_schema() -> dict[str, Any]:
    """The JSON Schema of a set file, for editors. It knows the keys and words; only the checker knows their sense."""
    defs: Schema = {}
    top = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A supertrooper card set"}
    return top | SET.schema(defs) | {"$defs": dict(sorted(defs.items()))}
