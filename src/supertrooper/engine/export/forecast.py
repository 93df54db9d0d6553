"""What an attack would come to: it is played out, with everybody passing, in a sample of the attacker's view.

A sample holds nothing that the attacker doesn't know. Wherever the outcome may hang on something else, be it a hidden
card, chance or somebody's choice, the forecast says so.
"""

from typing import Final

from supertrooper.cards import Card, effects
from supertrooper.engine.play import flow
from supertrooper.engine.state.log import Chronicle
from supertrooper.engine.state.state import State
from supertrooper.model import Forecast, Option

_MOST_BRANCHES: Final = 48
"""Once so many answers have been tried, any further choice is taken to matter."""

_DOUBTS: Final = ("zone", "choice", "hidden", "chance")

_Outcome = tuple[str, str | None, tuple[int, ...]]


def forecast(sample: State, index: int) -> Forecast:
    """The attack that option number `index` completes."""
    trial = _Trial(sample)
    attacker, defender, reputation = trial.play_out(sample.clone(), index)
    doubts = tuple(doubt for doubt in _DOUBTS if doubt in trial.doubts)
    return Forecast(attacker=attacker, defender=defender, reputation=reputation, certain=not doubts, doubts=doubts)


class _Trial:
    def __init__(self, before: State) -> None:
        named = {pick.kind: pick.target for pick in before.picks}
        self._before = before
        self._attacker, self._defender = named.get("attack") or before.ordered[0][0], named.get("defender")
        self._branches = 0
        self.doubts: set[str] = set()

    def play_out(self, state: State, index: int) -> _Outcome:
        """Where this answer leads if every later question gets its usual one."""
        flow.choose(state, index)
        while state.result is None and state.question != "main":
            if state.question == "priority" or len(state.options) == 1:
                flow.choose(state, 0)
                continue
            usual = state.options.index(_usual_answer(state))
            doubt = "zone" if state.question == "zone" else "choice"
            self._branches += len(state.options)
            if self._branches > _MOST_BRANCHES:
                self.doubts.add(doubt)
                flow.choose(state, usual)
                continue
            outcomes = [self.play_out(state.clone(), each) for each in range(len(state.options))]
            if len(set(outcomes)) > 1:
                self.doubts.add(doubt)
            return outcomes[usual]
        return self._outcome(state)

    def _outcome(self, after: State) -> _Outcome:
        before = self._before
        for event in Chronicle().events(after, before.asking, 0):
            if event.kind == "resolve" and event.detail != "attack" and event.card:
                self.doubts |= _doubts_of(before.setup.pool[event.card], event.detail == "copy")
        gains = tuple(player.reputation - before.players[player.seat].reputation for player in after.players)
        return self._fate(after, self._attacker), self._fate(after, self._defender) if self._defender else None, gains

    def _fate(self, after: State, id: int) -> str:
        if id not in after.units:
            return "killed"
        return "wounded" if after.units[id].wounded and not self._before.units[id].wounded else "unharmed"


def _usual_answer(state: State) -> Option:
    """Leave things as they are: keep the gear that is in use, and decline whatever can be declined."""
    for option in state.options:
        if option.kind == "gear" and not state.units[option.target or 0].stowed:
            return option
    return state.options[-1] if state.options[-1].kind in ("done", "no") else state.options[0]


def _doubts_of(card: Card, is_copy: bool) -> set[str]:
    """What the card's triggers, or its copy, depend on that no player decides."""
    doubts = set()
    for ability in card.abilities:
        for effect in effects.walk(ability.effects) if is_copy or ability.trigger else ():
            match effect:
                case effects.OneOf(random=True) | effects.Choose(by="random"):
                    doubts.add("chance")
                case effects.Move(cards=cards) if cards.place in ("hand", "deck"):
                    doubts.add("hidden")
                case effects.Fetch() | effects.Discard():
                    doubts.add("hidden")
    return doubts
