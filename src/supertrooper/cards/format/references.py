"""How selectors, numbers and conditions are written."""

from typing import Any, Final, get_args

from supertrooper.cards import selectors as s
from supertrooper.cards import words as w
from supertrooper.cards.card import Target
from supertrooper.cards.faults import either, quote
from supertrooper.cards.format.reading import BAD, Misfit, Path, Reading
from supertrooper.cards.format.shapes import (
    AbilityId,
    CardId,
    Declared,
    Flag,
    Many,
    Named,
    Schema,
    Text,
    Whole,
    Word,
    Yes,
)
from supertrooper.cards.format.tables import Choice, Fields, Key, TableOf, changed
from supertrooper.cards.limits import MAX_COUNT, MAX_ID

STATS: Final[tuple[w.Stat, ...]] = get_args(w.Stat)
RESOURCES: Final[tuple[w.Resource, ...]] = get_args(w.Resource)
_TESTS: Final = {"below": "<", "at_most": "<=", "is": "=", "is_not": "!=", "at_least": ">=", "above": ">"}

FLAG: Final = Flag()
COUNT: Final = Whole(1, MAX_COUNT)
COUNTER: Final = Text(MAX_ID)
NEW_KEYWORDS: Final = ("cant_be_destroyed", "cant_activate", "cant_attack_directly", "must_attack")
KEYWORD: Final = Named("keyword", lambda: _Keyword(w.Keyword, new=NEW_KEYWORDS))
SELECTOR: Final[Named] = Named("selector", lambda: _Selector(s.Select, *_filters(), example='{ type = "warrior" }'))
TARGET: Final = Named("target", lambda: _target())
NUMBER: Final[Named] = Named("number", lambda: _number())
CONDITION: Final[Named] = Named("condition", lambda: _condition())


def head(name: str, shape: Any, field: str, doc: str, *, new: bool = False) -> Key:
    """The key that says what a table is."""
    return Key(name, shape, doc, field=field, required=True, new=new)


class _Keyword(Word):
    """A keyword of the game, where a named ability looks as if it would do as well."""

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not str or value in self.words or value not in reading.declared("ability", value):
            return super().read(value, path, reading)
        advice = f'To look for it, write ability = "{value}". It can\'t be granted or removed: say what it would do.'
        return reading.note(path, f"{quote(value)} is a named ability, and no keyword of the game", advice)


def _tests() -> list[Key]:
    return [Key(name, NUMBER, f"It is {op} this.", field=op) for name, op in _TESTS.items()]


class _StatTests(TableOf):
    """`3`, or `{ at_least = 2, at_most = 4 }`. It stands for a dict from comparison to number."""

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not int:
            return super().read(value, path, reading)
        return BAD if Whole().read(value, path, reading) is BAD else {"=": value}

    def make(self, fields: Fields) -> Any:
        if not fields:
            raise Misfit("this tests nothing", f"Write it like {self.example}.")
        return {op: fields[op] for op in _TESTS.values() if op in fields}

    def split(self, definition: Any) -> Fields:
        return dict(definition)

    def write(self, definition: Any) -> Any:
        return definition["="] if [*definition] == ["="] and type(definition["="]) is int else super().write(definition)

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [Whole().schema(defs), {**super().schema(defs), "minProperties": 1}]}


def _filters() -> list[Key]:
    affiliations = Many(Declared("affiliation", w.NO_AFFILIATION), least=1)
    tags, keywords = Many(Declared("tag"), least=1), Many(KEYWORD, least=1)
    tests = Named("stat_test", lambda: _StatTests(dict, *_tests(), example="3 or { at_most = 3 }"))
    return [
        Key("which", Word(w.Which), 'A named card, or "all" or "others".'),
        Key("in", Word(w.Place), "Where to look; the battle, if left out.", field="place"),
        Key("top", Whole(1), "In a deck, only so many cards from its top."),
        Key("owner", Word(w.Owner), "Whose cards."),
        Key("item", Many(Word(w.ItemKind), least=1), "In the Queue, the kinds of item.", field="items"),
        Key("type", Many(Word(w.CardType), least=1), "It is of one of these types.", field="types"),
        Key("slot", Many(Word(w.Slot), least=1), "It is one of these kinds of gear.", field="slots"),
        Key("affiliation", affiliations, 'It has one of these, or "none".', field="affiliations"),
        Key("not_affiliation", affiliations, "It has none of these.", field="not_affiliations"),
        Key("tag", tags, "It has one of these tags.", field="tags"),
        Key("not_tag", tags, "It has none of these tags.", field="not_tags"),
        Key("keyword", keywords, "It has one of these keywords.", field="keywords"),
        Key("not_keyword", keywords, "It has none of these keywords.", field="not_keywords"),
        *(Key(stat, tests, f"A test of its {stat}.") for stat in STATS),
        Key("wounded", FLAG, "Whether it is wounded."),
        Key("sphere", Many(Word(w.Sphere), least=1), "It is in one of these spheres.", field="spheres"),
        Key("in_combat", FLAG, "Whether it is the attacker or the defender."),
        Key("killed_yours", Yes(), "It has killed one of your warriors."),
        Key("counter", COUNTER, "It has a counter of this name."),
        Key("attached_to", SELECTOR, "It is attached to one of these cards."),
        Key("can_link", Yes(), "This warrior, or this card's host, could be linked to it."),
        Key("in_use", FLAG, "Whether it is gear that isn't stowed, or a war zone with a warrior in it.", new=True),
        Key("card", Many(CardId(), least=1), "It is one of these cards, by id.", field="ids", new=True),
        Key("ability", AbilityId(), "It has this named ability of the set.", new=True),
        Key("same_name", SELECTOR, "It has the same name as one of these cards.", new=True),
        Key("just", Many(Word(w.Recent), least=1), "One of these has just happened to it.", new=True),
        Key("except", SELECTOR, "It is not one of these.", field="excluding", new=True),
    ]


def _select(fields: Fields) -> s.Select:
    if "ids" in fields and "ability" in fields:
        raise Misfit('"card" says which cards already', "Keep one of the two.", "ability")
    tests = [s.StatTest(stat=stat, op=op, number=n) for stat in STATS for op, n in fields.pop(stat, {}).items()]
    return s.Select(**fields, stats=tuple(tests))


def _select_fields(select: Any) -> Fields:
    if type(select) is not s.Select:
        raise Misfit(f"expected a Select, not {quote(select)}", "Build one.")
    fields = changed(select)
    tests = fields.pop("stats", ())
    for test in tests if isinstance(tests, tuple | list) else [tests]:
        if type(test) is not s.StatTest or test.stat not in STATS or test.op not in _TESTS.values():
            raise Misfit("a test of a stat is malformed", "Use a StatTest with a stat and a comparison.")
        if test.op in fields.setdefault(test.stat, {}):
            raise Misfit(f"{test.stat} is tested with {test.op} twice", "Keep one test.")
        fields[test.stat][test.op] = test.number
    return fields


class _Selector(TableOf):
    """A table of filters, or just the word for `which`."""

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not str:
            return super().read(value, path, reading)
        if value in get_args(w.CardType):
            cause = f"{quote(value)} doesn't say which cards"
            return reading.note(path, cause, f'For all of them write {{ type = "{value}" }}; for one, name a target.')
        if (which := self.keys["which"].shape.read(value, path, reading)) is BAD:
            return BAD
        select = s.Select(which=which)
        reading.made(select, path)
        return select

    def make(self, fields: Fields) -> Any:
        return _select(fields)

    def split(self, definition: Any) -> Fields:
        return _select_fields(definition)

    def write(self, definition: Any) -> Any:
        table = super().write(definition)
        return table.get("which", "all") if type(table) is dict and table.keys() <= {"which"} else table

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [self.keys["which"].shape.schema(defs), super().schema(defs)]}


class _Target(TableOf):
    """A selector's table, with the target's own keys among the filters."""

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        target = super().read(value, path, reading)
        if target is not BAD:
            reading.made(target.cards, path)
        return target

    def make(self, fields: Fields) -> Any:
        own = {name: fields.pop(name) for name in ("count", "up_to", "pair") if name in fields}
        return Target(cards=_select(fields), **own)

    def split(self, definition: Any) -> Fields:
        return changed(definition) | _select_fields(definition.cards)


def _target() -> TableOf:
    return _Target(
        Target,
        *_filters(),
        Key("count", COUNT, "How many different cards."),
        Key("up_to", FLAG, "Fewer will do, even none."),
        Key("pair", FLAG, "With a count of 2: warriors that could be linked to each other."),
        example='{ type = "warrior", owner = "opponent" }',
    )


def _number() -> Choice:
    player = Word("you", "opponent")
    return Choice(
        "a number",
        '2 or { count = { type = "warrior" } }',
        *(TableOf(s.StatOf, head(f"{x}_of", SELECTOR, "cards", f"The {x} of these cards."), stat=x) for x in STATS),
        TableOf(s.Count, head("count", SELECTOR, "cards", "How many such cards there are.")),
        TableOf(
            s.CountersOn,
            head("counters", COUNTER, "name", "How many counters of this name there are."),
            head("on", SELECTOR, "cards", "The cards that the counters are on."),
        ),
        *(TableOf(s.Amount, head(f"{x}_of", player, "player", f"A player's {x}."), resource=x) for x in RESOURCES),
        TableOf(
            s.Half,
            head("half", NUMBER, "number", "Half of a number."),
            Key("round", Word("up", "down"), "Which way to round; up, if left out."),
        ),
        TableOf(
            s.Times,
            head("multiply", NUMBER, "number", "A number times a constant."),
            head("by", Whole(), "factor", "The constant: 2 doubles, and -1 subtracts."),
        ),
        TableOf(s.Sum, head("sum", Many(NUMBER, least=2), "numbers", "Numbers added up.")),
        words={"affected": s.Affected(), "paid": s.Paid()},
        whole=Whole(),
    )


class _Compare(TableOf):
    """A number and exactly one test of it."""

    def make(self, fields: Fields) -> Any:
        left = fields.pop("left")
        if len(fields) != 1:
            raise Misfit('"compare" needs exactly one test', f"Use one of {either(list(_TESTS))}.")
        op: Any = next(iter(fields))
        return s.Compare(left=left, op=op, right=fields[op])

    def split(self, definition: Any) -> Fields:
        return {"left": definition.left, str(definition.op): definition.right}

    def schema(self, defs: Schema) -> Schema:
        return {**super().schema(defs), "minProperties": 2, "maxProperties": 2}


def _condition() -> Choice:
    conditions = Many(CONDITION, least=1)
    return Choice(
        "a condition",
        '"your_turn" or { exists = { type = "building" } }',
        _Compare(s.Compare, head("compare", NUMBER, "left", "The number to test."), *_tests()),
        TableOf(s.Exists, head("exists", SELECTOR, "cards", "There is such a card.")),
        TableOf(s.AllOf, head("all", conditions, "conditions", "Every one of these holds.")),
        TableOf(s.AnyOf, head("any", conditions, "conditions", "At least one of these holds.")),
        TableOf(s.Not, head("not", CONDITION, "condition", "This doesn't hold.")),
        words={moment: s.During(moment=moment) for moment in get_args(w.Moment)},
    )
