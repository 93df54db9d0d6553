"""The shapes of tables: one that stands for a class, and a choice among several."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import attrs

from supertrooper.cards import limits
from supertrooper.cards.faults import quote
from supertrooper.cards.format.hints import guess, suggest
from supertrooper.cards.format.reading import BAD, Misfit, Path, Reading
from supertrooper.cards.format.shapes import Schema, Shape, Whole, label, too_deep, wrong

Fields = dict[str, Any]


class Key:
    """A key of a table, and the field that it fills: the one of the same name, unless `field` says otherwise.

    A `new` key is one that format 1 lacks.
    """

    def __init__(
        self, name: str, shape: Shape, doc: str, *, field: str = "", required: bool = False, new: bool = False
    ) -> None:
        self.name, self.shape, self.doc, self.field, self.required = name, shape, doc, field or name, required
        self.new = new


@cache
def _defaults(cls: type) -> Fields:
    return {
        field.name: {} if isinstance(field.default, attrs.Factory) else field.default  # type: ignore[arg-type]
        for field in attrs.fields(cls)
    }


def changed(definition: Any) -> Fields:
    """The fields of an attrs object that differ from their defaults. Types count too: False differs from 0."""
    cls: type = type(definition)
    fields = ((name, getattr(definition, name), usual) for name, usual in _defaults(cls).items())
    return {name: value for name, value, usual in fields if type(value) is not type(usual) or value != usual}


class TableOf(Shape):
    """A table with a closed list of keys, which stands for an instance of `cls` with the `fixed` fields."""

    stand_ins: Mapping[str, Any] | None = None
    """If set, a faulty table is still made, to be checked further; these replace its faulty required fields."""

    def __init__(self, cls: type, *keys: Key, example: str = "", **fixed: Any) -> None:
        self.cls, self.fixed, self.example = cls, fixed, example
        self.keys = {key.name: key for key in keys}
        self.required = [key for key in keys if key.required]

    def make(self, fields: Fields) -> Any:
        """The definition with these fields. May raise Misfit."""
        return self.cls(**fields, **self.fixed)

    def split(self, definition: Any) -> Fields:
        """The inverse of `make`."""
        always = {key.field: getattr(definition, key.field) for key in self.required if hasattr(definition, key.field)}
        return changed(definition) | always

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not dict:
            return wrong(value, path, reading, "a table", f"Write it like {self.example}.")
        if reading.depth == limits.MAX_DEPTH:
            return too_deep(path, reading)
        reading.parts += 1
        reading.depth += 1
        fields, whole = self._fields(value, path, reading)
        reading.depth -= 1
        if not whole:
            if self.stand_ins is None:
                return BAD
            fields = {**self.stand_ins, **fields}
            if any(key.field not in fields for key in self.required):
                return BAD
        try:
            definition = self.make(fields)
        except Misfit as misfit:
            return reading.note((*path, misfit.key) if misfit.key else path, misfit.cause, misfit.suggestion)
        reading.made(definition, path)
        return definition

    def _fields(self, table: dict[Any, Any], path: Path, reading: Reading) -> tuple[Fields, bool]:
        fields: Fields = {}
        whole = True
        offered = ""
        for name, value in table.items():
            if (key := self.keys.get(name)) is None:
                suggestion = self.hint(name, table)
                reading.note((*path, str(name)), f"unknown key {quote(name)}", suggestion)
                offered += suggestion
                whole = False
            elif (field := key.shape.read(value, (*path, name), reading)) is BAD:
                whole = False
            else:
                fields[key.field] = field
                if key.new and field != {}:
                    reading.newer()
        for key in self.wanted(table):
            if key.name not in table:
                whole = False
                if quote(key.name) not in offered:  # a misspelt key is one fault, not two
                    reading.note(path, f"{quote(key.name)} is missing", f"Add it. {key.doc}", missing=key.name)
        return fields, whole

    def wanted(self, table: dict[Any, Any]) -> list[Key]:
        """The keys that `table` must have."""
        return self.required

    def hint(self, name: object, table: dict[Any, Any]) -> str:
        """What to do about an unknown key."""
        return suggest(name, [each for each in self.keys if each not in table] or self.keys)

    def write(self, definition: Any) -> Any:
        if type(definition) is not self.cls:
            return definition
        try:
            fields = self.split(definition)
        except Misfit as misfit:
            return misfit
        return {name: key.shape.write(fields[key.field]) for name, key in self.keys.items() if key.field in fields}

    def schema(self, defs: Schema) -> Schema:
        keys = {name: {"description": key.doc, **key.shape.schema(defs)} for name, key in self.keys.items()}
        required = {"required": [key.name for key in self.required]} if self.required else {}
        return {"type": "object", "properties": keys, **required, "additionalProperties": False}


class Choice(Shape):
    """A table whose first key says which of `forms` it is, one of `words`, or perhaps a plain number."""

    def __init__(
        self, noun: str, example: str, *forms: TableOf, words: Mapping[str, Any], whole: Whole | None = None
    ) -> None:
        self.noun, self.example, self.words, self.whole = noun, example, words, whole
        self.forms = {next(iter(form.keys)): form for form in forms}
        self._by_class: dict[type, list[TableOf]] = {}
        for form in forms:
            self._by_class.setdefault(form.cls, []).append(form)

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is dict:
            heads = [key for key in value if key in self.forms]
            if len(heads) == 1:
                return self.forms[heads[0]].read(value, path, reading)
            if heads:
                cause = f"{quote(heads[0])} and {quote(heads[1])} are in one table"
                return reading.note(path, cause, "Give each its own { }, in a list: [{ ... }, { ... }].")
            if value:
                return self._unknown(next(iter(value)), path, reading)
        elif type(value) is str and value in self.words:
            definition = attrs.evolve(self.words[value])  # its own object, since faults are traced by identity
            reading.made(definition, path)
            return definition
        elif self.whole and (type(value) in (int, float) or (type(value) is str and value.lstrip("+-").isdecimal())):
            return self.whole.read(value, path, reading)
        elif type(value) is str:
            return self._unknown(value, path, reading)
        return wrong(value, path, reading, self.noun, f"Write it like {self.example}.")

    def _unknown(self, word: object, path: Path, reading: Reading) -> Any:
        if word in self.words:
            suggestion = f"Write just {quote(word)}, with no braces."
        elif word in self.forms:
            suggestion = f"Write {{ {word} = ... }}."
        else:
            suggestion = guess(str(word), [*self.forms, *self.words]) or f"Write it like {self.example}."
        return reading.note(path, f"{label(path)} needs {self.noun}, and {quote(word)} is not one", suggestion)

    def name_of(self, definition: Any) -> str | None:
        """The first key, or the word, that `definition` is written with."""
        for form in self._by_class.get(type(definition), ()):
            if all(getattr(definition, name) == value for name, value in form.fixed.items()):
                return next(iter(form.keys))
        return next((word for word, meant in self.words.items() if meant == definition), None)

    def write(self, definition: Any) -> Any:
        if (name := self.name_of(definition)) is None:
            return definition
        return self.forms[name].write(definition) if name in self.forms else name

    def schema(self, defs: Schema) -> Schema:
        plain = [self.whole.schema(defs)] if self.whole else []
        return {"anyOf": [*plain, {"enum": list(self.words)}, *(form.schema(defs) for form in self.forms.values())]}
