"""What a reader knows part-way through an ability: which cards have come up, and what "it" would mean."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Final, Literal, get_args

from attrs import Factory, define, evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Ability, Card, Target, is_about_playing
from supertrooper.cards.pool import CardPool
from supertrooper.cards.selectors import Number, Select
from supertrooper.cards.text.shapes import (
    Compound,
    Countable,
    Printed,
    bare,
    factored,
    has_host,
    is_bare,
    is_named,
    rate,
    read_as_printed,
    runs,
)
from supertrooper.cards.words import OF_PLAYERS, ONE_OFF, TARGETS, Slot, Which

Gender = Literal["animate", "inanimate", "feminine", "neuter"]

_LETTERS: Final = "XYZW"
_NEEDS: Final = {"air": "flying", "surface": "swimming", "underwater": "diving"}


@define
class Prose:
    """One ability's text as it is being written. Phrases must be made in the order in which they are read.

    Attributes:
        brief: Only what the ability does is wanted.
        announced: The targets are listed first, and not described where each comes up.
        mentions: How often each named card has come up.
        explaining: The clause is over, and its X is being defined.
        buried: A target first came up in the definition of an X, where it is easy to miss.
        last: The named card that a pronoun would refer to.
        last_was_subject: It was its clause's subject, which Czech can then leave out.
        last_gender: The Czech gender of the noun that it went by; None where a Czech pronoun would be ambiguous.
        you_act: The clause is an order to the reader, where Czech says "svůj" for "tvůj".
        chosen: The latest Choose.
        moved: The latest Move or Fetch.
        latest: The latest effect on cards, which `Affected` counts.
        unit: What the current clause's amounts are "for each" of.
        unknowns: The computed numbers that the current clause has called X, Y and so on.
        printed: What the current phrase reads as it is printed, and must say so.
        resolving: The effects are being worded, and no longer the condition or the cost.
    """

    card: Card
    pool: CardPool
    ability: Ability
    brief: bool = False
    announced: bool = False
    mentions: Counter[str] = Factory(Counter)
    explaining: bool = False
    buried: bool = False
    last: Which | None = None
    last_was_subject: bool = False
    last_gender: Gender | None = None
    you_act: bool = False
    chosen: fx.Choose | None = None
    moved: fx.Move | fx.Fetch | None = None
    latest: fx.Effect | None = None
    unit: Countable | None = None
    unknowns: list[Number] = Factory(list)
    printed: Printed = frozenset()
    resolving: bool = False

    @contextmanager
    def reading(self, printed: Iterable[str]) -> Iterator[None]:
        """For the phrases that are made inside it, what is read as printed."""
        outer, self.printed = self.printed, frozenset(printed)
        yield
        self.printed = outer

    def printed_for(self, effect: fx.Effect) -> Printed:
        """What this effect of the ability reads as printed."""
        holds = self.ability.timing == "static" and not is_about_playing(self.ability)
        return read_as_printed(effect) if holds else frozenset()

    def says_printed(self, what: str, select: Select) -> bool:
        """Whether to call this of these cards "printed". Outside the battle, nothing else could be meant."""
        kinds = {self.noun(select.which)} if is_named(select) else set(select.slots or select.types or ["card"])
        can_change = what != "stats" or not kinds.isdisjoint({"warrior", "mage", "card"})
        return what in self.printed and select.place == "battle" and can_change

    @property
    def knows_opponent(self) -> bool:
        """Whether a number about "the opponent" can mean a particular one here, and not just the highest."""
        it, trigger = self.ability, self.ability.trigger
        if trigger and (trigger.player != "you" or not {*trigger.happenings} <= {*OF_PLAYERS, "becomes_true"}):
            return True
        if it.timing == "static" or not self.resolving:
            return False
        aimed = [target.cards for target in it.targets] + [self.card.host] * (it.timing == "play")
        in_combat = it.timing == "surprise" or self.card.type == "surprise"
        return (
            in_combat
            or any(each and each.owner != "you" for each in aimed)
            or any(map(_needs_one, fx.walk(it.effects)))
        )

    def target(self, which: Which) -> Target | None:
        """The target that `which` names, if it names one."""
        return dict(zip(TARGETS, self.ability.targets, strict=False)).get(which)

    def introduces(self, which: Which) -> Target | None:
        """Note a mention; if it is a target's first, return that target, to be described in full."""
        self.mentions[which] += 1
        target = self.target(which) if self.mentions[which] == 1 and not self.announced else None
        self.buried |= self.explaining and target is not None
        return target

    def needs_announcing(self) -> bool:
        """After a trial run: would describing each target where it comes up leave the reader in doubt?"""
        counts = [self.mentions[which] for which in TARGETS[: len(self.ability.targets)]]
        met = [which for which in self.mentions if which in TARGETS]
        return self.buried or 0 in counts or (len(counts) > 1 and max(counts) > 1) or met != sorted(met)

    def resolved(self, which: Which) -> Which:
        """The plainest name for the same card: a trigger's subject is often this card, or its host."""
        trigger = self.ability.trigger
        if trigger is None or which != "subject":
            return which
        if trigger.subject is not None:
            return trigger.subject.which if trigger.subject.which in ("self", "host") else "subject"
        return "host" if has_host(self.card) and not self.watches_any_card else "self"

    @property
    def watches_any_card(self) -> bool:
        """Whether the trigger is about cards of any type, and not only warriors."""
        return self.ability.trigger is not None and not {"arrives", "leaves"}.isdisjoint(
            self.ability.trigger.happenings
        )

    @property
    def departed(self) -> Which | None:
        """While "moved" is still the card that the trigger sent to the grave, the name of who that was."""
        trigger = self.ability.trigger
        if trigger is None or self.moved is not None:
            return None
        return "enemy" if trigger.happenings == ("kills",) else self.resolved("subject")

    def is_after_use(self, effect: fx.Effect) -> bool:
        """Whether it says where a card that acts once goes afterwards."""
        return isinstance(effect, fx.Move) and effect.cards.which == "self" and self.card.type in ONE_OFF

    @property
    def controlled(self) -> Select:
        """The card whose controller an effect means."""
        return Select(which="target" if self.ability.targets else "subject")

    def nouns(self, select: Select, default: str = "card") -> tuple[str, ...]:
        """The kinds of thing that `select` picks: card types, slots, Queue items, "spell", "mage" or `default`."""
        types = tuple(each for each in select.types if not (each == "gear" and select.slots))
        if not select.slots and set(types) == {"incantation", "enchantment"}:
            return ("spell",)
        warriors = types == ("warrior",) or (not types and not select.slots and default == "warrior")
        if select.keywords == ("mage",) and warriors and "keywords" not in self.printed:
            return ("mage",)
        if select.slots or types:
            return select.slots or types
        if select.place == "queue" or select.items:
            only_cards = not is_bare(evolve(select, items=(), which="all", excluding=None))
            return ("card",) if only_cards else select.items or ("item",)
        if select.wounded or select.spheres or select.in_combat or select.killed_yours or select.can_link:
            return ("warrior",)
        return (default,)

    def noun(self, which: Which) -> str:
        """What kind of thing a named card is."""
        trigger = self.ability.trigger
        source, default = None, "card"
        if which == "self":
            return self.card.type
        elif which == "host" and self.card.type in ("circumstance", "enchantment"):
            source = self.card.host
        elif target := self.target(which):
            source = target.cards
        elif which == "subject" and trigger:
            source, default = trigger.subject, "card" if self.watches_any_card else "warrior"
        elif which == "chosen":
            source = self.chosen.cards if self.chosen else self.ability.cost.give_up
        elif which != "moved":
            return "warrior"
        nouns = self.nouns(source, default) if source else (default,)
        return nouns[0] if len(nouns) == 1 else "item" if source and source.items else "card"

    def plain_noun(self, which: Which) -> str:
        """As `noun`, but claiming nothing that the card could have lost since it was named."""
        return {"mage": "warrior", "item": "card"}.get(noun := self.noun(self.resolved(which)), noun)

    def is_plural(self, select: Select) -> bool:
        """Whether `select` may be several cards."""
        which = self.resolved(select.which)
        if target := self.target(which):
            return target.count > 1
        if which == "chosen":
            return self.chosen is not None and self.chosen.count > 1
        if which == "moved" and isinstance(self.moved, fx.Fetch):
            return self.moved.count > 1
        if which == "moved" and isinstance(self.moved, fx.Move) and self.moved.random:
            return self.moved.random > 1
        if which == "moved" and self.moved:
            return self.moved.cards.which == "moved" or self.is_plural(self.moved.cards)
        return not is_named(select) and not (select.top == 1 and is_bare(select) and select.owner == "you")

    def guarded(self, run: list[fx.Effect]) -> list[fx.Effect] | None:
        """For effects on one named card with filters, the same effects on the bare card, to go after an "if"."""
        select = getattr(run[0], "cards", None)
        if select is None or not is_named(select) or is_bare(select) or self.is_plural(select):
            return None
        if isinstance(run[0], fx.Choose | fx.Move | fx.Link):  # these do something even when the card fails the test
            return None
        return [evolve(effect, cards=bare(select)) for effect in run]  # type: ignore[arg-type]

    def branches(self, run: list[fx.Effect]) -> bool:
        """Whether the clause for these effects has an "if" or a choice of its own."""
        return isinstance(run[0], Compound) or self.guarded(run) is not None

    @property
    def opens_with_if(self) -> bool:
        """Whether the first thing that is said of the effects is a condition."""
        run = next(runs(self.ability.effects), None)
        listed_first = self.announced and bool(self.ability.targets)
        return run is not None and not listed_first and (isinstance(run[0], fx.If) or self.guarded(run) is not None)

    @property
    def given_up(self) -> Select | None:
        """The cards of which the cost gives one up: the reader's own, whether or not the selector says so."""
        select = self.ability.cost.give_up
        return select if select is None or is_named(select) else evolve(select, owner="you")

    @property
    def is_permanent(self) -> bool:
        """Whether the card stays in the battle, so that its text must say when a "play" ability acts."""
        return not self.brief and self.card.type not in ONE_OFF

    @staticmethod
    def are_rivals(one: Select, other: Select) -> bool:
        """Whether these are the same cards of the two players, in the battle or in hand."""
        owners = {one.owner, other.owner} == {"you", "opponent"}
        return (
            owners and one == evolve(other, owner=one.owner) and not is_named(one) and one.place in ("battle", "hand")
        )

    @staticmethod
    def are_both_yours(one: Select, other: Select) -> bool:
        """Whether these are two kinds of the reader's cards in the battle, and no clause ends the first."""
        plain = one == Select(owner="you", types=one.types, slots=one.slots, tags=one.tags)
        return plain and (other.owner, other.place) == ("you", "battle") and not is_named(other)

    def surely_reaches(self, transfer: fx.Transfer) -> bool:
        """Whether its warriors have the keyword that the sphere needs, so that the text needn't say "if able"."""
        needed = _NEEDS.get(transfer.to)
        target = self.target(transfer.cards.which)
        own = transfer.cards.which in ("self", "host") and needed in self.card.keywords
        return needed is None or own or (target.cards if target else transfer.cards).keywords == (needed,)

    def trails_off(self, effect: fx.Move | fx.Fetch | fx.Cancel, things: str) -> bool:
        """Whether `things` describes the moved cards by a clause that would swallow a destination put after it."""
        select = target.cards if (target := self.target(effect.cards.which)) else effect.cards
        computed = any(not isinstance(test.number, int) for test in select.stats)
        described = isinstance(effect, fx.Move) and not effect.random and len(things.split()) > 4
        return described and bool(computed or select.same_name or select.attached_to or select.just)

    def is_yours(self, select: Select) -> bool:
        """Whether these cards surely go to the reader's own hand or deck."""
        target = self.target(select.which)
        source = target.cards if target else self.chosen.cards if select.which == "chosen" and self.chosen else select
        return source.owner == "you" and source.place not in ("battle", "queue")

    def may_stand_alone(self, select: Select) -> bool:
        """Whether some of these cards could come into the battle with no host."""
        nouns = (self.noun(select.which),) if is_named(select) and is_bare(select) else self.nouns(select)
        return not {*nouns} <= {"gear", "animal", *get_args(Slot)}

    def note(self, effect: fx.Effect) -> None:
        """Remember what later words may refer back to."""
        self.explaining = False
        if isinstance(effect, fx.Choose):
            self.chosen, self.last, self.last_was_subject = effect, "chosen", False
        if isinstance(effect, fx.Move | fx.Fetch) and not self.is_after_use(effect):
            self.moved = effect
            self.last = None if self.last == "moved" else self.last
        if any(map(self._is_counted, fx.walk((effect,)))):
            self.latest = effect

    def _is_counted(self, effect: fx.Effect) -> bool:
        """Whether it sets the number `Affected`."""
        uncounted = isinstance(effect, fx.Look | fx.Choose | fx.Price | fx.PlayRule) or self.is_after_use(effect)
        return isinstance(effect, fx.Discard) or (hasattr(effect, "cards") and not uncounted)

    def amounts(self, *numbers: Number | None) -> list[tuple[bool, int | str]]:
        """For each number, whether it is negative, and its size or the letter that stands for it."""
        self.unit = rate(numbers)
        return [self._amount(number or 0) for number in numbers]

    def amount(self, number: Number) -> int | str:
        """The size of a clause's only number, where a negative one has no word of its own."""
        factor, rest = factored(number)
        negative = factor < 0 or (isinstance(rest, int) and rest < 0)
        return self.letter(number) if negative else self.amounts(number)[0][1]

    def _amount(self, number: Number) -> tuple[bool, int | str]:
        factor, rest = factored(number)
        if isinstance(rest, int):
            return factor * rest < 0, abs(factor * rest)
        if self.unit:
            return factor < 0, abs(factor)
        return factor == -1, self.letter(rest if factor == -1 else number)

    def letter(self, number: Number) -> int | str:
        """A constant as it is, and a letter for anything computed."""
        if isinstance(number, int):
            return number
        if number not in self.unknowns:
            self.unknowns.append(number)
        return _LETTERS[self.unknowns.index(number)]

    def take_unknowns(self) -> list[tuple[str, Number]]:
        """The letters that the clause has used, with their numbers; the next clause starts afresh."""
        taken = list(zip(_LETTERS, self.unknowns, strict=False))
        self.unknowns, self.unit, self.explaining = [], None, bool(taken)
        return taken


def _needs_one(effect: fx.Effect) -> bool:
    """Whether it acts on one opponent, who is then named if need be."""
    whose = effect.cards.owner if isinstance(effect, fx.Look | fx.Fetch) else getattr(effect, "player", "")
    return isinstance(effect, fx.Take) or "opponent" in (whose, getattr(effect, "by", ""))
