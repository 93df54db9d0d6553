"""What a player is asked, and what they may answer."""

from __future__ import annotations  # so that inspect.signature needn't know View

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, cast

from attrs import NOTHING, fields, frozen

from supertrooper.errors import InputError
from supertrooper.model.reprs import brief

if TYPE_CHECKING:
    from supertrooper.model.view import View


class IllegalChoice(InputError):
    """The game was asked for something that isn't on offer. It has not changed."""


def _with_class_defaults[T](cls: type[T]) -> type[T]:
    """The engine makes these without their constructor, and with this it may leave out what is at its default."""
    for each in fields(cast(Any, cls)):
        if each.default is not NOTHING:
            setattr(cls, each.name, each.default)
    return cls


@_with_class_defaults
@frozen(kw_only=True, repr=False, slots=False)
class Option:
    """One answer to a decision. Copies of a card in a hand, deck or grave share one option.

    The kinds, with the fields that each sets (more kinds may come):

        pass, end_turn
        mine       actions
        recycle    a "discard" follows
        play       card, actions, credits, reputation
        activate   card, target (the card with the ability), ability, actions, credits, reputation
        transfer   card, target, sphere, actions
        attack     card, target (the attacker), actions (0 for a free attack); for a follow-up, seat too
        defender   card, target, seat
        direct     seat (the player attacked)
        opponent   seat (the player that an ability's "opponent" means)
        tactic     tactic
        zone       card, target
        caster, host, target, choose, recover, give_up
                   card (None for an attack, transfer or mining in the Queue), target, seat, place;
                   credits, where the cost depends on this card
        amount     credits or reputation; mode (the same number)
        gear       card, target (the piece to use)
        discard    card
        fetch      card, seat, place, to
        yes, no    card, ability, effect; "yes" has credits too
        mode       card, ability, effect, mode
        done       no more targets, cards or gear; no war zone

    Attributes:
        kind: What it does.
        card: The id of a card's definition, such as "core:reef-diver".
        target: The id of a card or Queue item in the view.
        seat: Whose card it names, or which player.
        place: Where that card is: "battle", "queue", "grave", "hand" or "deck".
        to: Where a fetched card goes.
        sphere: Where a transfer goes.
        tactic: "fight" or "shoot".
        ability: An index into the card's abilities.
        effect: An index into the ability's effects, in the order of `supertrooper.cards.walk`.
        mode: An index into that effect's modes.
        actions: The actions that the whole choice costs.
        credits: The credits that the whole choice costs. A later step that has any adds them.
        reputation: The reputation likewise.
        commits: Whether this is the last step. Until then nothing is paid or shown, and the player can go back.
    """

    kind: str
    card: str | None = None
    target: int | None = None
    seat: int | None = None
    place: str | None = None
    to: str | None = None
    sphere: str | None = None
    tactic: str | None = None
    ability: int | None = None
    effect: int | None = None
    mode: int | None = None
    actions: int = 0
    credits: int = 0
    reputation: int = 0
    commits: bool = True

    @property
    def key(self) -> Hashable:
        """Equal for the same move in every sample of a view, and for interchangeable copies of a card."""
        target = None if self.place == "grave" else self.target
        return (self.kind, self.card, target, self.seat, self.sphere, self.tactic, self.ability, self.mode)

    def describe(self, view: View, lang: str = "en", names: Sequence[str] = ()) -> str:
        """What it does, for the player whose view this is."""
        from supertrooper.model.wording import describe_option

        return describe_option(self, view, lang, names)

    __repr__ = brief


@_with_class_defaults
@frozen(kw_only=True, repr=False, slots=False)
class Decision:
    """The one question that a game is waiting on.

    Attributes:
        id: Counts this seat's decisions from 1. Going back makes a new one.
        seat: Who answers.
        kind: "main" (your turn, with nothing under way) or "priority" (a window for surprises); a step of a bigger
            choice: "caster", "host", "target", "discard", "recover", "give_up", "amount", "opponent", "defender",
            "tactic", "zone" or "gear"; or a question from a resolving effect: "choose", "discard", "fetch", "host",
            "may" or "mode". More may come.
        options: At least one. In "main" the first is "end_turn", and in "priority" it is "pass".
        card: The definition of the card that is being played or is asking, or of the warrior concerned.
        can_back: Whether there is an earlier step to go back to.
    """

    id: int
    seat: int
    kind: str
    options: tuple[Option, ...]
    card: str | None = None
    can_back: bool = False

    def describe(self, view: View, lang: str = "en", names: Sequence[str] = ()) -> str:
        """The question, for the player whose view this is."""
        from supertrooper.model.wording import describe_decision

        return describe_decision(self, view, lang, names)

    __repr__ = brief


@frozen(kw_only=True, repr=False)
class Forecast:
    """What an attack would do if nobody played anything, with the triggers that it sets off.

    Attributes:
        attacker: "unharmed", "wounded" or "killed", which stands for any way of leaving the battle.
        defender: The same, or None in a direct attack.
        reputation: What each seat would gain; a loss is negative.
        certain: False where a choice, chance or a hidden card could change the outcome.
        doubts: Why it isn't certain: any of "zone" (the defender's war zone), "choice", "hidden" and "chance".
    """

    attacker: str
    defender: str | None
    reputation: tuple[int, ...]
    certain: bool = True
    doubts: tuple[str, ...] = ()

    def describe(self, view: View, lang: str = "en", names: Sequence[str] = ()) -> str:
        """The outcome, for the player whose view this is."""
        from supertrooper.model.wording import describe_forecast

        return describe_forecast(self, view, lang, names)

    __repr__ = brief


@frozen(kw_only=True, repr=False)
class Refusal:
    """Why a card in the hand can't be played now, or why a warrior can't attack.

    Attributes:
        code: For both: "game_over", "not_your_decision", "mid_choice" (another question must be answered first) and
            "timing" (it needs your own turn, an empty Queue and no combat).
            For a card: "after_attack" (actions now buy only attacks), "actions", "credits", "reputation", "discard",
            "recover", "give_up", "no_surprises", "banned", "unique", "condition", "no_caster", "no_host" and
            "no_target".
            For a warrior: "too_early", "no_attack_action", "no_attacks", "cant_attack" and "no_defender".
            More may come.
        card: The card's definition.
        need: The actions, credits, reputation or discards needed; for "too_early", the first turn for attacks.
        have: How many the player has.
    """

    code: str
    card: str
    need: int | None = None
    have: int | None = None

    def describe(self, view: View, lang: str = "en") -> str:
        """The reason, for the player whose view this is."""
        from supertrooper.model.wording import describe_refusal

        return describe_refusal(self, view, lang)

    __repr__ = brief
