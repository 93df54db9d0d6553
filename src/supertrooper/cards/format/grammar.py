"""How abilities, cards and sets are written."""

from typing import Any, Final, get_args

import attrs

from supertrooper.cards import limits
from supertrooper.cards import words as w
from supertrooper.cards.card import Ability, Card, Cost, Trigger
from supertrooper.cards.faults import quote
from supertrooper.cards.format.reading import BAD, Misfit, Path, Reading
from supertrooper.cards.format.references import CONDITION, FLAG, KEYWORD, NUMBER, SELECTOR, STATS, TARGET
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
    Whole,
    Word,
    label,
)
from supertrooper.cards.format.tables import Fields, Key, TableOf, changed
from supertrooper.cards.format.verbs import EFFECTS

FORMAT: Final = 1
TARGETS: Final = ("target", "target2", "target3")
OF_PLAYERS: Final = ("turn_start", "turn_end", "mines")
"""The happenings that are about a player, not a card."""

_TIMINGS: Final = {"always": "static", "played": "play", "action": "action", "surprise": "surprise"}


class _Translated(Entries):
    """Text by language. Bare text is English."""

    def __init__(self, text: Text) -> None:
        super().__init__(Word(w.Lang, noun="a language"), text, '"Diver" or { en = "Diver", cs = "Potápěč" }')

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is str:
            return BAD if (text := self.entry.read(value, path, reading)) is BAD else {"en": text}
        if value == {}:
            return reading.note(path, f"{label(path)} is empty", f"Write it like {self.example}.")
        return super().read(value, path, reading)

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [self.entry.schema(defs), {**super().schema(defs), "minProperties": 1}]}


class _Ability(TableOf):
    """`when` is the timing or the trigger, and the targets each have a key."""

    def make(self, fields: Fields) -> Any:
        when = fields.pop("when")
        if "player" in fields and when not in OF_PLAYERS:
            raise Misfit(f'"player" means nothing with when = "{when}"', "Leave it out, or move it.", "player")
        if "subject" in fields and (when in _TIMINGS or when in (*OF_PLAYERS, "becomes_true")):
            raise Misfit(f'"subject" means nothing with when = "{when}"', "Leave it out.", "subject")
        given = [name for name in TARGETS if name in fields]
        for name, expected in zip(given, TARGETS, strict=False):
            if name != expected:
                raise Misfit(f'there is a "{name}" but no "{expected}"', f'Call it "{expected}".', name)
        fields["targets"] = tuple(fields.pop(name) for name in given)
        if when not in _TIMINGS:
            about = {name: fields.pop(name) for name in ("subject", "player") if name in fields}
            fields["trigger"] = Trigger(when=when, **about)
        fields["timing"] = _TIMINGS.get(when, "trigger")
        return Ability(**fields)

    def split(self, definition: Any) -> Fields:
        fields = changed(definition)
        timing, trigger, targets = definition.timing, definition.trigger, definition.targets
        if timing == "trigger" and type(trigger) is Trigger and trigger.when in get_args(w.Happening):
            fields |= changed(trigger)
        elif timing in _TIMINGS.values() and trigger is None:
            fields["when"] = next(word for word in _TIMINGS if _TIMINGS[word] == timing)
        else:
            raise Misfit("the timing or the trigger is wrong", 'Give a Trigger exactly when the timing is "trigger".')
        if not isinstance(targets, tuple | list) or len(targets) > len(TARGETS):
            raise Misfit("the targets are not a tuple of at most three", "Make them one.")
        return fields | dict(zip(TARGETS, targets, strict=False))


class _Card(TableOf):
    """A warrior states all its stats, so that a forgotten one isn't a silent 0."""

    stand_ins = {"id": "", "name": {}}  # noqa: RUF012

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        reading.parts = 0
        card = super().read(value, path, reading)
        if reading.parts > limits.MAX_PARTS:
            return reading.note(path, f"the card has more than {limits.MAX_PARTS} tables", "Make it simpler.")
        return card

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

    stand_ins = {"format": FORMAT, "id": ""}  # noqa: RUF012

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is dict and type(version := value.get("format")) is int and version > FORMAT:
            cause = f"it is in format {quote(version)}, and this version reads format {FORMAT}"
            return reading.note(("format",), cause, "Get a newer supertrooper.")
        return super().read(value, path, reading)

    def make(self, fields: Fields) -> Any:
        del fields["format"]
        return {"cards": (), **fields}

    def split(self, definition: Any) -> Fields:
        fields = {**definition, "format": FORMAT}
        if isinstance(fields["cards"], tuple | list):
            prefix = f"{fields['id']}:"
            fields["cards"] = [
                attrs.evolve(card, id=card.id.removeprefix(prefix))
                if type(card) is Card and type(card.id) is str
                else card
                for card in fields["cards"]
            ]
        return fields


_NAME: Final = Named("name", lambda: _Translated(Text(limits.MAX_NAME)))
_AUTHOR: Final = Key("author", Text(limits.MAX_NAME), "Who made it.")

_COST: Final = TableOf(
    Cost,
    Key("actions", Whole(0), "Actions."),
    Key("credits", NUMBER, "Credits."),
    Key("reputation", Whole(0), "Reputation."),
    Key("discard", Whole(0, limits.MAX_COUNT), "So many cards from your hand."),
    Key("destroy_self", FLAG, "This card is destroyed."),
    Key("recover", SELECTOR, "One of these cards goes from a grave to the bottom of its owner's deck."),
    example="{ actions = 1, credits = 2 }",
)

_ABILITY: Final = _Ability(
    Ability,
    Key(
        "when",
        Word(*_TIMINGS, *get_args(w.Happening)),
        'When it acts: "played", "always", "action", "surprise", or a trigger such as "arrives".',
        required=True,
    ),
    Key("subject", SELECTOR, "The cards that the trigger is about; this card or its host, if left out."),
    Key("player", Word(w.Owner), "Whose turn starts or ends, or who mines; you, if left out."),
    Key("if", CONDITION, "What must hold.", field="condition"),
    Key("cost", _COST, "What it costs."),
    Key("once_per_turn", FLAG, "It acts at most once in a turn."),
    *(Key(name, TARGET, f'What may be named. The effects call it "{name}".') for name in TARGETS),
    Key("do", EFFECTS, "The effects, in order.", field="effects"),
    example='[[card.ability]], with when = "played" on the next line',
)

_CARD: Final = _Card(
    Card,
    Key("id", Id(), 'A short name that never changes, such as "reef-diver".', required=True),
    Key("name", _NAME, 'Its name: "Diver", or { en = "Diver", cs = "Potápěč" }.', required=True),
    Key("type", Word(w.CardType), 'Its type, such as "warrior", "gear" or "event".', required=True),
    Key("affiliation", Declared("affiliation"), "Its affiliation, if it has one."),
    Key("tags", Many(Declared("tag")), "Its tags."),
    Key("actions", Whole(0), "The actions that playing it costs; if left out, 1, or 0 for a surprise."),
    *(Key(stat, Whole(), f"A warrior's {stat}, or a bonus to it.") for stat in STATS[:3]),
    Key("value", Whole(), "Its price in credits, and what killing a warrior scores."),
    Key("keywords", Many(KEYWORD), "Its keywords. An attached card gives them to its host."),
    Key("slot", Word(w.Slot), "For gear, the limit that it counts against."),
    Key("host", SELECTOR, "What it is attached to."),
    Key("flavour", _Translated(Text(limits.MAX_TEXT, lines=True)), "A line of story."),
    _AUTHOR,
    Key("art", ImageName(200), "A picture's file name, relative to this file."),
    Key("meta", Anything().table, "Anything else. The game never reads it."),
    Key(
        "ability",
        Many(Named("ability", lambda: _ABILITY), most=limits.MAX_ABILITIES, lenient=True),
        "What it does.",
        field="abilities",
    ),
    example='[[card]], with id = "reef-diver" on the next line',
)

SET: Final = _Set(
    dict,
    Key("format", Whole(FORMAT, FORMAT), f"The file begins with format = {FORMAT}.", required=True),
    Key("id", Id(), 'A short name for the set, above the first card: id = "mine".', required=True),
    Key("name", _NAME, "The set's name."),
    _AUTHOR,
    Key("affiliations", Entries(Id(), _NAME, '{ pirates = "Pirates" }'), "New affiliations, and their names."),
    Key("tags", Entries(Id(), _NAME, '{ ghost = "ghost" }'), "New tags, and their names."),
    Key("card", Many(Named("card", lambda: _CARD), most=limits.MAX_CARDS, lenient=True), "The cards.", field="cards"),
    example='{ format = 1, id = "mine" }',
)


def set_schema() -> dict[str, Any]:
    """The JSON Schema of a set file, for editors. It knows the keys and words; only the checker knows their sense."""
    defs: Schema = {}
    top = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A supertrooper card set"}
    return top | SET.schema(defs) | {"$defs": dict(sorted(defs.items()))}
