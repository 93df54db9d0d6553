"""The shapes of plain values. Each shape reads a value, writes one, and describes itself as JSON Schema.

Reading checks exact types and coerces nothing. Writing checks nothing: what doesn't fit is passed on
as it is, so that reading it back names the fault. That is how definitions built in Python are checked.
"""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Final, get_args

from supertrooper.cards import limits
from supertrooper.cards.faults import did_you_mean, nearest, quote, slug
from supertrooper.cards.format.hints import guess, suggest
from supertrooper.cards.format.reading import BAD, Misfit, Path, Reading
from supertrooper.cards.words import Lang
from supertrooper.harmless import UNSAFE

Schema = dict[str, Any]


class Shape(ABC):
    """What a value may be."""

    @abstractmethod
    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        """The definition that `value` stands for, or BAD once its faults are noted."""

    def write(self, definition: Any) -> Any:
        """The canonical plain form of `definition`."""
        return definition

    @abstractmethod
    def schema(self, defs: Schema) -> Schema:
        """Its JSON Schema. Named parts go to `defs`."""


def label(path: Path) -> str:
    """The key that the value at `path` stands under, other than a language."""
    keys = (step for step in reversed(path) if isinstance(step, str) and step not in get_args(Lang))
    return next(map(quote, keys), "a set")


def wrong(value: Any, path: Path, reading: Reading, wanted: str, suggestion: str) -> Any:
    """Note that `value` is not what was wanted."""
    if isinstance(value, Misfit):
        return reading.note(path, value.cause, value.suggestion)
    return reading.note(path, f"{label(path)} must be {wanted}, not {quote(value)}", suggestion)


def too_deep(path: Path, reading: Reading) -> Any:
    """Note that the limit on nesting is passed."""
    return reading.note(path, f"this is nested more than {limits.MAX_DEPTH} levels deep", "Make it simpler.")


class Whole(Shape):
    """A whole number in a range."""

    def __init__(self, low: int = -limits.MAX_NUMBER, high: int = limits.MAX_NUMBER) -> None:
        self.low, self.high = low, high

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not int:
            quoted = isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,9}\s*", value)
            suggestion = f"Write {int(value)} without quotes." if quoted else "Write a number such as 2."
            return wrong(value, path, reading, "a whole number", suggestion)
        if not self.low <= value <= self.high:
            return wrong(value, path, reading, f"from {self.low} to {self.high}", "Pick a number in that range.")
        return value

    def schema(self, defs: Schema) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


class Flag(Shape):
    """True or false."""

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not bool:
            return wrong(value, path, reading, "true or false", "Write true or false, without quotes.")
        return value

    def schema(self, defs: Schema) -> Schema:
        return {"type": "boolean"}


class Yes(Flag):
    """A key with no opposite, where false would look like one and do nothing."""

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if value is False:
            return reading.note(path, f"{label(path)} can only be true", "Leave it out.")
        return super().read(value, path, reading)

    def schema(self, defs: Schema) -> Schema:
        return {"const": True}


class Word(Shape):
    """One of a closed list, given as a Literal type or as words. The `new` ones are those that format 1 lacks."""

    def __init__(self, *words: Any, noun: str = "", new: tuple[str, ...] = ()) -> None:
        self.new = new
        self.noun = noun  # what faults call it, if not by its key
        self.words: tuple[str, ...] = words if isinstance(words[0], str) else get_args(words[0])

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not str:
            return wrong(value, path, reading, "one word in quotes", suggest(value, self.words))
        if value not in self.words:
            return reading.note(path, f"{self.noun or label(path)} can't be {quote(value)}", suggest(value, self.words))
        if value in self.new:
            reading.newer()
        return self.words[self.words.index(value)]  # the interned one, which compares faster

    def schema(self, defs: Schema) -> Schema:
        return {"enum": list(self.words)}


class Text(Shape):
    """Text that is safe to show."""

    def __init__(self, longest: int, *, lines: bool = False, empty: bool = False) -> None:
        self.longest, self.lines, self.empty = longest, lines, empty

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not str:
            return wrong(value, path, reading, "text", "Put it in quotes.")
        if len(value) > self.longest:
            return reading.note(path, f"{label(path)} is longer than {self.longest} characters", "Shorten it.")
        if not self.empty and not value.strip():
            return reading.note(path, f"{label(path)} is empty", "Write something between the quotes.")
        if found := UNSAFE.search(value.replace("\n", "") if self.lines else value):
            return reading.note(path, f"{label(path)} has the control character {quote(found[0])}", "Take it out.")
        return unicodedata.normalize("NFC", value)

    def schema(self, defs: Schema) -> Schema:
        return {"type": "string", "minLength": 0 if self.empty else 1, "maxLength": self.longest}


class ImageName(Text):
    """The name of a picture in the set's folder, or below it."""

    _PATTERN: Final = r"([^./\\:][^/\\:]*/)*[^./\\:][^/\\:]*\.([pP][nN][gG]|[jJ][pP][eE]?[gG]|[gG][iI][fF]|webp|svg)"

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        text = super().read(value, path, reading)
        if text is not BAD and not re.fullmatch(self._PATTERN, text):
            wanted = "a PNG, JPEG, GIF, WebP or SVG file in the set's folder or below it"
            return wrong(value, path, reading, wanted, 'Write it like "art/diver.png", with forward slashes.')
        return text

    def schema(self, defs: Schema) -> Schema:
        return {**super().schema(defs), "pattern": f"^{self._PATTERN}$"}


class Id(Shape):
    """The id of a set, card, tag or affiliation."""

    PATTERN: Final = re.compile(f"[a-z0-9][a-z0-9_-]{{0,{limits.MAX_ID - 1}}}")

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not str:
            return wrong(value, path, reading, "an id in quotes", 'Write one like "reef-diver".')
        if not self.PATTERN.fullmatch(value):
            better = slug(value[:200].rpartition(":")[2])[: limits.MAX_ID] or "reef-diver"
            rule = f"an id has up to {limits.MAX_ID} of a-z, 0-9, - and _"
            return reading.note(path, f"{quote(value)} can't be an id: {rule}", f"Write {quote(better)}.")
        return value

    def schema(self, defs: Schema) -> Schema:
        return {"type": "string", "pattern": f"^{self.PATTERN.pattern}$"}


class Declared(Id):
    """A tag or an affiliation that this set, or the built-in one, declares."""

    def __init__(self, kind: str, *also: str) -> None:
        self.kind, self.also = kind, also

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not str:
            return super().read(value, path, reading)
        if value not in self.also and value not in (known := reading.declared(self.kind, value)):
            declare = f'Declare it under [{self.kind}s]: {slug(value[:80])} = "Its name".'
            meant = guess(value, known) if len(known) * len(reading.notes) < 20_000 else ""  # guessing is slow
            suggestion = f'Leave "{self.kind}" out.' if value == "none" else meant or declare
            reading.note(path, f"no {self.kind} is called {quote(value)}", suggestion)
        return value


class CardId(Text):
    """A card of this set by its id, or of any set as "set:card". It stands for the second form."""

    _PATTERN: Final = f"({Id.PATTERN.pattern}:)?{Id.PATTERN.pattern}"

    def __init__(self) -> None:
        super().__init__(2 * limits.MAX_ID + 1)

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not str or not re.fullmatch(self._PATTERN, value):
            example = slug(value[:80]) if type(value) is str else ""
            return wrong(value, path, reading, "a card's id", f'Write it like "{example or "core:reef-diver"}".')
        set_id, _, card = value.rpartition(":")
        if set_id in ("", reading.set_id) and card not in (known := reading.declared("card", card)):
            meant = did_you_mean(nearest(card, known)) if len(known) * len(reading.notes) < 20_000 else ""
            suggestion = meant or f'For a card of another set, write it like "core:{card}".'
            return reading.note(path, f"this set has no card {quote(card)}", suggestion)
        return f"{set_id or reading.set_id}:{card}"

    def schema(self, defs: Schema) -> Schema:
        return {"type": "string", "pattern": f"^{self._PATTERN}$"}


class AbilityId(Id):
    """A named ability that some card of this set has. It stands for "set:id"."""

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if super().read(value, path, reading) is BAD:
            return BAD
        if value not in (known := reading.declared("ability", value)):
            declare = f'Declare it under [abilities.{value}], and put it among a card\'s "keywords".'
            cause = f"no card of this set has a named ability {quote(value)}"
            return reading.note(path, cause, did_you_mean(nearest(value, known)) or declare)
        return f"{reading.set_id}:{value}"

    def write(self, definition: Any) -> Any:
        return definition.rpartition(":")[2] if type(definition) is str else definition


class Many(Shape):
    """A list, or one value in its place. A lenient list keeps its good entries, so that they are checked further."""

    def __init__(self, entry: Shape, *, least: int = 0, most: int = limits.MAX_LIST, lenient: bool = False) -> None:
        self.entry, self.least, self.most, self.lenient = entry, least, most, lenient

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        size = len(value) if type(value) is list else 1
        if size > self.most:
            return reading.note(path, f"{label(path)} has {size} entries; the limit is {self.most}", "Take some out.")
        if size < self.least:
            return reading.note(path, f"{label(path)} has too few entries", f"Give it at least {self.least}.")
        if type(value) is not list:
            entries = [self.entry.read(value, path, reading)]
        else:
            entries = [self.entry.read(each, (*path, at), reading) for at, each in enumerate(value)]
        for at, each in enumerate(entries):
            if type(each) is str and each in entries[:at]:
                return reading.note((*path, at), f"{label(path)} lists {quote(each)} twice", "Take one out.")
        good = tuple(each for each in entries if each is not BAD)
        return good if self.lenient or len(good) == size else BAD

    def write(self, definition: Any) -> Any:
        return [self.entry.write(each) for each in (definition if type(definition) in (tuple, list) else [definition])]

    def schema(self, defs: Schema) -> Schema:
        entry = self.entry.schema(defs)
        many = {"type": "array", "items": entry, "minItems": self.least, "maxItems": self.most}
        return many if self.least > 1 else {"anyOf": [entry, many]}


class Entries(Shape):
    """A table whose keys the author picks."""

    def __init__(self, key: Shape, entry: Shape, example: str) -> None:
        self.key, self.entry, self.example = key, entry, example

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not dict:
            return wrong(value, path, reading, "a table", f"Write it like {self.example}.")
        if len(value) > limits.MAX_ENTRIES:
            return reading.note(path, f"{label(path)} has more than {limits.MAX_ENTRIES} entries", "Take some out.")
        pairs = [
            (self.key.read(key, (*path, str(key)), reading), self.entry.read(each, (*path, str(key)), reading))
            for key, each in value.items()
        ]
        return BAD if any(key is BAD or each is BAD for key, each in pairs) else dict(pairs)

    def write(self, definition: Any) -> Any:
        if not isinstance(definition, Mapping):
            return definition
        return {key: self.entry.write(definition[key]) for key in sorted(definition, key=str)}

    def schema(self, defs: Schema) -> Schema:
        keys, entries = self.key.schema(defs), self.entry.schema(defs)
        return {"type": "object", "propertyNames": keys, "additionalProperties": entries}


class Translated(Entries):
    """Text by language. Bare text is English."""

    def __init__(self, text: Text) -> None:
        super().__init__(Word(Lang, noun="a language"), text, '"Diver" or { en = "Diver", cs = "Potápěč" }')

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is str:
            return BAD if (text := self.entry.read(value, path, reading)) is BAD else {"en": text}
        if value == {}:
            return reading.note(path, f"{label(path)} is empty", f"Write it like {self.example}.")
        return super().read(value, path, reading)

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [self.entry.schema(defs), {**super().schema(defs), "minProperties": 1}]}


class Anything(Shape):
    """Whatever JSON and msgpack both carry unchanged."""

    def __init__(self) -> None:
        self._text = Text(limits.MAX_TEXT, lines=True, empty=True)
        self.table = Entries(Text(limits.MAX_NAME), self, '{ rarity = "rare" }')

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) in (dict, list):
            if len(path) > limits.MAX_DEPTH:
                return too_deep(path, reading)
            if type(value) is dict:
                return self.table.read(value, path, reading)
            if len(value) > limits.MAX_ENTRIES:
                return reading.note(path, f"{label(path)} has more than {limits.MAX_ENTRIES} entries", "Take some out.")
            entries = [self.read(each, (*path, at), reading) for at, each in enumerate(value)]
            return BAD if any(each is BAD for each in entries) else entries
        if type(value) in (int, float, bool):
            if abs(value) < 2**53 and not math.isnan(value):
                return value
            return wrong(value, path, reading, "a number below 2^53", "Put it in quotes.")
        return self._text.read(value, path, reading)

    def write(self, definition: Any) -> Any:
        if isinstance(definition, list | tuple):
            return [self.write(each) for each in definition]
        return self.table.write(definition)

    def schema(self, defs: Schema) -> Schema:
        return {}


class Named(Shape):
    """A shape under a name, which lets it contain itself and makes it one definition in the schema."""

    def __init__(self, name: str, make: Callable[[], Shape]) -> None:
        self.name, self._make = name, make

    @cached_property
    def shape(self) -> Shape:
        """The shape that the name stands for."""
        return self._make()

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        return self.shape.read(value, path, reading)

    def write(self, definition: Any) -> Any:
        return self.shape.write(definition)

    def schema(self, defs: Schema) -> Schema:
        if self.name not in defs:
            defs[self.name] = {}
            defs[self.name] = self.shape.schema(defs)
        return {"$ref": f"#/$defs/{self.name}"}
