"""How abilities are written: on a card, or once in a set under a name that cards use like a keyword."""

from typing import Any, Final, get_args

from supertrooper.cards import limits
from supertrooper.cards import words as w
from supertrooper.cards.card import Ability, Cost, Trigger
from supertrooper.cards.format.reading import BAD, Misfit, Path, Reading
from supertrooper.cards.format.references import CONDITION, FLAG, NEW_KEYWORDS, NUMBER, SELECTOR, TARGET
from supertrooper.cards.format.shapes import Id, Many, Named, Schema, Text, Translated, Whole, Word
from supertrooper.cards.format.tables import Fields, Key, TableOf, changed
from supertrooper.cards.format.verbs import EFFECTS
from supertrooper.cards.words import OF_PLAYERS, TARGETS

NAME: Final = Named("name", lambda: Translated(Text(limits.MAX_NAME)))

_TIMINGS: Final = {"always": "static", "played": "play", "action": "action", "surprise": "surprise"}


class _When(Word):
    """A timing, or a list of happenings. It stands for a tuple of words."""

    def __init__(self) -> None:
        super().__init__(*_TIMINGS, *get_args(w.Happening))
        self._list = Many(Word(*(word for word in get_args(w.Happening) if word != "becomes_true")), least=1)

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not list:
            return BAD if (word := super().read(value, path, reading)) is BAD else (word,)
        if len(value) > 1:
            reading.newer()
            if alone := next((word for word in (*_TIMINGS, "becomes_true") if word in value), None):
                return reading.note(path, f'"{alone}" can\'t be in a list', "Give it an ability of its own.")
        return self._list.read(value, path, reading)

    def write(self, definition: Any) -> Any:
        return definition[0] if len(definition) == 1 else list(definition)

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [super().schema(defs), self._list.schema(defs)]}


class _Ability(TableOf):
    """`when` is the timing or the trigger, and the targets each have a key."""

    def make(self, fields: Fields) -> Any:
        when, *also = whens = fields.pop("when")
        if "player" in fields and not any(each in OF_PLAYERS for each in whens):
            raise Misfit(f'"player" means nothing with when = "{when}"', "Leave it out, or move it.", "player")
        if "subject" in fields and all(each in (*_TIMINGS, *OF_PLAYERS, "becomes_true") for each in whens):
            raise Misfit(f'"subject" means nothing with when = "{when}"', "Leave it out.", "subject")
        given = [name for name in TARGETS if name in fields]
        for name, expected in zip(given, TARGETS, strict=False):
            if name != expected:
                raise Misfit(f'there is a "{name}" but no "{expected}"', f'Call it "{expected}".', name)
        fields["targets"] = tuple(fields.pop(name) for name in given)
        if when not in _TIMINGS:
            about = {name: fields.pop(name) for name in ("subject", "player") if name in fields}
            fields["trigger"] = Trigger(when=when, also=tuple(also), **about)
        fields["timing"] = _TIMINGS.get(when, "trigger")
        return Ability(**fields)

    def split(self, definition: Any) -> Fields:
        fields = changed(definition)
        timing, trigger, targets = definition.timing, definition.trigger, definition.targets
        triggers = type(trigger) is Trigger and trigger.when in get_args(w.Happening)
        if timing == "trigger" and triggers and isinstance(trigger.also, tuple | list):
            fields |= changed(trigger) | {"when": trigger.happenings}
        elif timing in _TIMINGS.values() and trigger is None:
            fields["when"] = [word for word in _TIMINGS if _TIMINGS[word] == timing]
        else:
            raise Misfit("the timing or the trigger is wrong", 'Give a Trigger exactly when the timing is "trigger".')
        if not isinstance(targets, tuple | list) or len(targets) > len(TARGETS):
            raise Misfit("the targets are not a tuple of at most three", "Make them one.")
        if definition.name and "name" not in self.keys:
            raise Misfit("an ability has a name, and its set doesn't declare it", "Add it to the set's abilities.")
        return fields | dict(zip(TARGETS, targets, strict=False))


class _NamedAbility(_Ability):
    """One of a set's `abilities`, which the reading keeps for the cards that use it."""

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if path[-1] in get_args(w.Keyword):
            return reading.note(path, f'"{path[-1]}" is a keyword of the game', "Give yours another id.")
        reading.parts = 0
        ability = super().read(value, path, reading)
        if ability is not BAD:
            for id, (other, _) in reading.abilities.items():
                if other is not BAD and other.name.items() & ability.name.items():
                    ability = reading.note((*path, "name"), f'"{id}" has this name too', "Change one.")
                    break
        reading.abilities[str(path[-1])] = ability, reading.parts
        return ability


class PrintedKeyword(Word):
    """A keyword on a card, or the id of one of its set's abilities, which stands for that ability."""

    def __init__(self) -> None:
        super().__init__(w.Keyword, new=NEW_KEYWORDS)

    def read(self, value: Any, path: Path, reading: Reading) -> Any:
        if type(value) is not str or value not in reading.abilities:
            return super().read(value, path, reading)
        ability, parts = reading.abilities[value]
        reading.parts += parts
        return ability

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [super().schema(defs), Id().schema(defs)]}


_COST: Final = TableOf(
    Cost,
    Key("actions", Whole(0), "Actions."),
    Key("credits", NUMBER, "Credits."),
    Key("reputation", Whole(0), "Reputation."),
    Key("discard", Whole(0, limits.MAX_COUNT), "So many cards from your hand."),
    Key("destroy_self", FLAG, "This card is destroyed."),
    Key("recover", SELECTOR, "One of these cards goes from a grave to the bottom of its owner's deck."),
    Key("any", Word(w.Resource), 'Any amount of this. The number "paid" reads it.', field="any_amount", new=True),
    Key("give_up", SELECTOR, 'One of these cards of yours leaves the battle. It becomes "chosen".', new=True),
    Key("to", Word("grave", "hand", "deck_top", "deck_bottom", "removed"), "Where the card that is given up goes."),
    example="{ actions = 1, credits = 2 }",
)

_KEYS: Final = (
    Key(
        "when",
        _When(),
        'When it acts: "played", "always", "action", "surprise", a trigger such as "arrives", or a list of triggers.',
        required=True,
    ),
    Key("subject", SELECTOR, "The cards that the trigger is about; this card or its host, if left out."),
    Key("player", Word(w.Owner), "Whose turn starts or ends, or who mines; you, if left out."),
    Key("if", CONDITION, "What must hold.", field="condition"),
    Key("cost", _COST, "What it costs."),
    Key("once_per_turn", FLAG, "It acts at most once in a turn."),
    *(Key(name, TARGET, f'What may be named. The effects call it "{name}".') for name in TARGETS),
    Key("do", EFFECTS, "The effects, in order.", field="effects"),
)

ABILITY: Final = Named(
    "ability", lambda: _Ability(Ability, *_KEYS, example='[[card.ability]], with when = "played" on the next line')
)
NAMED_ABILITY: Final = _NamedAbility(
    Ability,
    Key("name", NAME, 'What cards print it as: name = "Regrowth".', required=True),
    *_KEYS,
    example='[abilities.regrowth], with name = "Regrowth" on the next line',
)
