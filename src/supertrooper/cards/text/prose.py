"""What a reader knows part-way through an ability: which cards have come up, and what "it" would mean."""

from collections import Counter
from typing import Final, Literal

from attrs import Factory, define, evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Ability, Card, Target
from supertrooper.cards.pool import CardPool
from supertrooper.cards.selectors import Number, Select
from supertrooper.cards.text.shapes import Countable, bare, factored, has_host, is_bare, is_named, rate
from supertrooper.cards.words import TARGETS, Which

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
        return self.buried or 0 in counts or (len(counts) > 1 and max(counts) > 1)

    def resolved(self, which: Which) -> Which:
        """The plainest name for the same card: a trigger's subject is often this card, or its host."""
        trigger = self.ability.trigger
        if trigger and (which == "subject" or (which == "moved" and self.moved is None)):
            if trigger.subject is not None:
                return trigger.subject.which if is_named(trigger.subject) else "subject"
            return "host" if has_host(self.card) and trigger.when not in ("arrives", "leaves") else "self"
        return which

    @property
    def controlled(self) -> Select:
        """The card whose controller an effect means."""
        return Select(which="target" if self.ability.targets else "subject")

    def nouns(self, select: Select, default: str = "card") -> tuple[str, ...]:
        """The kinds of thing that `select` picks: card types, slots, Queue items, "spell", "mage" or `default`."""
        types = tuple(each for each in select.types if not (each == "gear" and select.slots))
        if set(types) == {"incantation", "enchantment"}:
            return ("spell",)
        if select.keywords == ("mage",) and types in ((), ("warrior",)):
            return ("mage",)
        if select.slots or types:
            return select.slots or types
        if select.place == "queue":
            only_cards = not is_bare(evolve(select, items=(), which="all"))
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
            source, default = trigger.subject, "card" if trigger.when in ("arrives", "leaves") else "warrior"
        elif which == "chosen":
            source = self.chosen.cards if self.chosen else None
        elif which != "moved":
            return "warrior"
        nouns = self.nouns(source, default) if source else (default,)
        return nouns[0] if len(nouns) == 1 else "item" if source and source.items else "card"

    def is_plural(self, select: Select) -> bool:
        """Whether `select` may be several cards."""
        which = self.resolved(select.which)
        if target := self.target(which):
            return target.count > 1
        if which == "chosen":
            return self.chosen is not None and self.chosen.count > 1
        if which == "moved" and isinstance(self.moved, fx.Fetch):
            return self.moved.count > 1
        if which == "moved" and self.moved:
            return self.moved.cards.which == "moved" or self.is_plural(self.moved.cards)
        return not is_named(select) and not (select.top == 1 and is_bare(select) and select.owner != "anyone")

    def guarded(self, run: list[fx.Effect]) -> list[fx.Effect] | None:
        """For effects on one named card with filters, the same effects on the bare card, to go after an "if"."""
        select = getattr(run[0], "cards", None)
        if select is None or not is_named(select) or is_bare(select) or self.is_plural(select):
            return None
        return [evolve(effect, cards=bare(select)) for effect in run]  # type: ignore[arg-type]

    def branches(self, run: list[fx.Effect]) -> bool:
        """Whether the clause for these effects has an "if" or a choice of its own."""
        return isinstance(run[0], fx.If | fx.May | fx.OneOf) or self.guarded(run) is not None

    @property
    def is_permanent(self) -> bool:
        """Whether the card stays in the battle, so that its text must say when a "play" ability acts."""
        return not self.brief and self.card.type not in ("event", "surprise", "incantation")

    @staticmethod
    def are_rivals(one: Select, other: Select) -> bool:
        """Whether these are the same cards of the two players, in the battle or in hand."""
        owners = {one.owner, other.owner} == {"you", "opponent"}
        return (
            owners and one == evolve(other, owner=one.owner) and not is_named(one) and one.place in ("battle", "hand")
        )

    def surely_reaches(self, transfer: fx.Transfer) -> bool:
        """Whether its warriors have the keyword that the sphere needs, so that the text needn't say "if able"."""
        needed = _NEEDS.get(transfer.to)
        target = self.target(transfer.cards.which)
        own = transfer.cards.which in ("self", "host") and needed in self.card.keywords
        return needed is None or own or (target.cards if target else transfer.cards).keywords == (needed,)

    def is_yours(self, select: Select) -> bool:
        """Whether these cards surely go to the reader's own hand or deck."""
        target = self.target(select.which)
        source = target.cards if target else self.chosen.cards if select.which == "chosen" and self.chosen else select
        return source.owner == "you" and source.place not in ("battle", "queue")

    def note(self, effect: fx.Effect) -> None:
        """Remember what later words may refer back to."""
        self.explaining = False
        if isinstance(effect, fx.Choose):
            self.chosen, self.last, self.last_was_subject = effect, "chosen", False
        if isinstance(effect, fx.Move | fx.Fetch):
            self.moved = effect
        if isinstance(effect, fx.CardEffect | fx.Fetch | fx.Cancel | fx.Discard | fx.Draw | fx.Together):
            self.latest = effect

    def amounts(self, *numbers: Number | None) -> list[tuple[bool, int | str]]:
        """For each number, whether it is negative, and its size or the letter that stands for it."""
        self.unit = rate(numbers)
        return [self._amount(number or 0) for number in numbers]

    def amount(self, number: Number) -> int | str:
        """The size of a clause's only number, where a negative one has no word of its own."""
        return self.letter(number) if factored(number)[0] < 0 else self.amounts(number)[0][1]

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
