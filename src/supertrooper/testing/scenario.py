"""Scripts a game by naming cards and moves instead of picking options."""

from typing import Self

from attrs import evolve

from supertrooper.cards import CardPool, load_cards, parse_set
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import (
    CardView,
    Decision,
    Event,
    IllegalChoice,
    Option,
    PlayerView,
    Position,
    Rules,
    Stats,
    View,
)
from supertrooper.testing.position import Side, with_ids

Word = str | int | CardView
"""Names an option: a card's name, an id or a CardView; or a kind, tactic or sphere, such as "done" or "shoot"."""


class Scenario:
    """A game that starts in a given position, in the main phase of seat `active`.

    Every move is made through `Game.choose`, and one that isn't on offer raises IllegalChoice with what is.
    Moves return the scenario, so that they chain.

    Args:
        first: Seat 0's side.
        second: Seat 1's side.
        more: The sides of any further seats.
        cards: A pool, or the text of a set file to add to the built-in set.
        rules: Left out, the rulebook's.
        turn: The turn's number. Left out, the first in which the rulebook allows attacks: 3 at two seats.
        active: Whose turn it is.
        seed: For shuffles and random picks.

    Attributes:
        game: The game itself.
    """

    def __init__(
        self,
        first: Side | None = None,
        second: Side | None = None,
        *more: Side | None,
        cards: CardPool | str | None = None,
        rules: Rules | None = None,
        turn: int | None = None,
        active: int = 0,
        seed: int = 0,
    ) -> None:
        if not isinstance(cards, CardPool):
            cards = load_cards() if cards is None else load_cards(parse_set(cards))
        sides = tuple(with_ids(side or Side(), cards) for side in (first, second, *more))
        position = Position(sides=sides, turn=Rules().first_attack(len(sides)) if turn is None else turn, active=active)
        self.game: Game = Game.from_position(position, cards=cards, rules=rules, seed=seed)

    @property
    def decision(self) -> Decision:
        """The pending decision."""
        if self.game.decision is None:
            raise IllegalChoice(f"the game is over: {self.game.result}")
        return self.game.decision

    def view(self, seat: int | None = None) -> View:
        """A seat's view, or a spectator's."""
        return self.game.view(seat)

    def side(self, seat: int) -> PlayerView:
        """A player's side as they see it."""
        return self.view(seat).players[seat]

    def names(self, seat: int, place: str) -> list[str]:
        """The names of a player's cards in "battle", "hand", "grave" or "removed"."""
        return [self._title(card.card) for card in getattr(self.side(seat), place)]

    def card(self, name: str, seat: int | None = None) -> CardView:
        """The oldest card of this name in the battle, on any side or on the given one."""
        wanted = self.game.cards.find(name).id
        sides = [side for side in self.view().players if seat in (None, side.seat)]
        found = [card for side in sides for card in side.battle if card.card == wanted]
        if not found:
            raise InputError(f"{name} is not in the battle")
        return min(found, key=lambda card: card.id)

    def stats(self, name: str, seat: int | None = None) -> tuple[int, int, int, int]:
        """A warrior's fight, shoot, defence and value, with every modifier."""
        match self.card(name, seat).stats:
            case Stats(fight=fight, shoot=shoot, defence=defence, value=value):
                return fight, shoot, defence, value
        raise InputError(f"{name} is not a warrior")

    def events(self, kind: str, seat: int | None = None) -> list[Event]:
        """The events of one kind so far, as a seat or a spectator saw them."""
        return [event for event in self.game.events(seat) if event.kind == kind]

    def offered(self, kind: str | None = None) -> list[str]:
        """A word for each option on offer, or for each of one kind."""
        return [self._word(option) for option in self.decision.options if kind in (None, option.kind)]

    def pick(self, *words: Word) -> Self:
        """Answer one decision for each word. A whole number picks the card with that id, or that mode or opponent."""
        for word in words:
            self.game.choose(self._option(None, word))
        return self

    def play(self, card: str, *words: Word) -> Self:
        """Play a card and pick its caster, host, targets and payments. Windows are passed until it is offered."""
        return self._begin("play", card).pick(*words)

    def activate(self, card: Word, *words: Word) -> Self:
        """Activate a card's first usable ability. Windows are passed until it is offered."""
        return self._begin("activate", card).pick(*words)

    def attack(
        self, attacker: Word, defender: Word | None = None, tactic: str = "fight", *, seat: int | None = None
    ) -> Self:
        """Declare an attack; with no defender, on the player. `seat` says which opponent, if several would do."""
        self._begin("attack", attacker, seat)
        self.game.choose(self._option(None, "direct" if defender is None else defender, seat))
        return self if defender is None else self.pick(tactic)

    def transfer(self, warrior: Word, sphere: str) -> Self:
        """Put a transfer into the Queue."""
        for option in self._matching("transfer", warrior):
            if option.sphere == sphere:
                self.game.choose(option)
                return self
        raise self._refusal(f"a transfer of {warrior} to {sphere}")

    def resolve(self) -> Self:
        """Pass every window, until some other decision is pending or the game is over."""
        while self.game.decision is not None and self.game.decision.kind == "priority":
            self.pick("pass")
        return self

    def end_turn(self) -> Self:
        """Resolve what is waiting, end the turn, and pass on to the next real decision."""
        return self.resolve().pick("end_turn").resolve()

    def _begin(self, kind: str, word: Word, seat: int | None = None) -> Self:
        while self.decision.kind == "priority" and not self._matching(kind, word):
            self.pick("pass")
        self.game.choose(self._option(kind, word, seat))
        return self

    def _title(self, card: str) -> str:
        return self.game.cards[card].title()

    def _word(self, option: Option) -> str:
        if option.card is not None and option.effect is None:
            return self._title(option.card)
        if option.place == "queue":
            return next(item.kind for item in self.view().queue if item.id == option.target)
        return option.tactic or option.kind

    def _means(self, word: Word, option: Option) -> bool:
        if isinstance(word, str):
            return word.casefold() == self._word(option).casefold() or self._is_card(word, option)
        if option.kind in ("opponent", "direct"):
            return word == option.seat
        return (word.id if isinstance(word, CardView) else word) in (option.target, option.mode)

    def _is_card(self, word: str, option: Option) -> bool:
        """Whether `word` names the option's card in any of the ways that a Side takes."""
        card = option.card if option.effect is None else None
        try:
            return card is not None and (word.casefold() == card or self.game.cards.find(word).id == card)
        except InputError:
            return False

    def _matching(self, kind: str | None, word: Word) -> list[Option]:
        options = [option for option in self.decision.options if kind in (None, option.kind)]
        return [option for option in options if self._means(word, option)] or [
            option for option in options if self._means(word, self._for_partner(option))
        ]

    def _for_partner(self, option: Option) -> Option:
        """A linked pair is offered as its older member, and answers to the other's name too."""
        view = self.view()
        card = view.find(option.target)
        partner = None if card is None or option.kind == "activate" else view.find(card.partner)
        return option if partner is None else evolve(option, card=partner.card, target=partner.id)

    def _option(self, kind: str | None, word: Word, seat: int | None = None) -> Option:
        found = [option for option in self._matching(kind, word) if seat is None or option.seat in (None, seat)]
        if not found:
            raise self._refusal(f"{kind} {word}" if kind else str(word))
        return found[0]

    def _refusal(self, wanted: str) -> IllegalChoice:
        decision = self.decision
        offer = ", ".join(f"{option.kind} ({self._word(option)})" for option in decision.options)
        return IllegalChoice(f"{wanted} is not on offer; seat {decision.seat}'s {decision.kind} decision has: {offer}")
