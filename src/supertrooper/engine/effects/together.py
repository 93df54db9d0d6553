"""Effects that happen together (rule 10.4): all is selected and valued first, and then done in one fixed order."""

from typing import Final

from supertrooper.engine.board import harm, moves, names, query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.compiled.terms import Selector
from supertrooper.engine.effects import card_effects, lasting_effects, moving, reach
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import State

_ORIGINS: Final[tuple[str, ...]] = ("battle", "deck", "hand", "grave")

_Key = tuple[int, int, int, int]


def _by_seat_and_age(unit: Unit) -> tuple[int, int]:
    return unit.controller, unit.id


def _in_order(units: list[Unit]) -> list[Unit]:
    return sorted(units, key=_by_seat_and_age)


def _once_each(units: list[Unit]) -> list[Unit]:
    return _in_order(list(dict.fromkeys(units)))


def _key(state: State, piece: Piece) -> _Key:
    """Tells a card from all others, and puts it in the order of moving."""
    origin = _ORIGINS.index(moving.origin_of(piece))
    if piece.id > 0:
        return origin, piece.id, 0, 0
    place = -piece.position if isinstance(piece, moving.DeckCard) else piece.definition.index
    return origin, (piece.owner - state.active) % len(state.players), place, piece.id


class _Plan:
    """What is to be done to which cards. A pair is known by its older member, however each part named it."""

    def __init__(self, state: State, scope: AbilityScope) -> None:
        self._state: Final = state
        self._scope: Final = scope
        self._shielded: list[Unit] = []
        self._healed: list[Unit] = []
        self._wounded: list[Unit] = []
        self._killed: list[Unit] = []
        self._destroyed: list[Unit] = []
        self._counters: dict[Unit, dict[str, int]] = {}
        self._spheres: dict[Unit, int] = {}
        self._errands: dict[_Key, tuple[Piece, ins.Move]] = {}
        self._lasting: list[lasting_effects.Prepared] = []

    def _units(self, cards: Selector) -> list[Unit]:
        return [names.elder(self._state, unit) for unit in reach.units(self._state, self._scope, cards)]

    def _warriors(self, cards: Selector) -> list[Unit]:
        return [unit for unit in self._units(cards) if unit.definition.type == codes.WARRIOR]

    def add(self, part: ins.Instruction) -> None:
        if isinstance(part, ins.Prevent):
            self._shielded += self._warriors(part.cards)
        elif isinstance(part, ins.Heal):
            self._healed += self._warriors(part.cards)
        elif isinstance(part, ins.Wound):
            self._wounded += self._warriors(part.cards)
        elif isinstance(part, ins.Kill):
            self._killed += self._warriors(part.cards)
        elif isinstance(part, ins.Destroy):
            self._destroyed += card_effects.destructible(self._units(part.cards))
        elif isinstance(part, ins.AddCounters):
            amount = query.value(self._state, self._scope, part.amount)
            for unit in self._units(part.cards):
                counters = self._counters.setdefault(unit, {})
                counters[part.name] = counters.get(part.name, 0) + amount
        elif isinstance(part, ins.Transfer):
            for unit in self._warriors(part.cards):
                if moves.can_transfer(unit, part.sphere):
                    self._spheres[unit] = min(part.sphere, self._spheres.get(unit, part.sphere))
        elif isinstance(part, ins.Move):
            self._add_move(part)
        elif isinstance(part, ins.Continuous):
            self._lasting.append(lasting_effects.prepare(self._state, self._scope, part))
        else:
            raise TypeError(f"{type(part).__name__} can't be done together with other effects")

    def _add_move(self, move: ins.Move) -> None:
        rank = codes.DESTINATIONS.index(move.destination)
        for found in moving.find(self._state, self._scope, move):
            piece = names.elder(self._state, found) if isinstance(found, Unit) else found
            earlier = self._errands.get(_key(self._state, piece))
            if earlier is None or rank < codes.DESTINATIONS.index(earlier[1].destination):
                self._errands[_key(self._state, piece)] = (piece, move)

    def carry_out(self, has_move: bool) -> int:
        state, scope = self._state, self._scope
        by = card_effects.doer(state, scope)
        kills = [harm.killing(state, unit, scope.seat, by) for unit in _once_each(self._killed + self._wounded)]
        affected = self._mend_and_mark()
        blows = self._blows(kills)
        dead = [blow.victim for blow in blows if blow.kills]
        destroyed = [unit for unit in _once_each(self._destroyed) if unit not in dead]
        errands = [self._errands[key] for key in sorted(self._errands) if self._errands[key][0] not in dead + destroyed]
        exits = [moves.Exit(unit, "grave", "destroyed") for unit in destroyed] + moving.exits(errands)
        new_ids = harm.land(state, blows, exits)
        affected += len(blows) + len(destroyed) + (moving.finish(state, scope, errands, new_ids) if has_move else 0)
        return affected + sum([lasting_effects.begin(state, prepared) for prepared in self._lasting])

    def _mend_and_mark(self) -> int:
        """All that leaves the cards where they are, and harms none."""
        state = self._state
        for warrior in _in_order(self._shielded):
            card_effects.shield(state, warrior)
        affected = len(_once_each(self._shielded)) + card_effects.heal_all(state, _once_each(self._healed))
        for unit in _in_order(list(self._counters)):
            amounts = self._counters[unit]
            if [name for name in sorted(amounts) if card_effects.change_counters(state, unit, name, amounts[name])]:
                affected += 1
        return affected + moves.transfer(
            state, [(unit, self._spheres[unit]) for unit in _in_order(list(self._spheres))]
        )

    def _blows(self, kills: list[harm.Blow]) -> list[harm.Blow]:
        """For each warrior, the kill that was valued for it, a wound, or nothing."""
        blows: list[harm.Blow] = []
        for kill in kills:
            victim = kill.victim
            suffered = harm.KILL if victim in self._killed else harm.NO_HARM
            for _ in range(self._wounded.count(victim)):
                if suffered < harm.KILL:
                    suffered += harm.get_through(self._state, victim, False)  # two wounds add up to a kill
            if suffered != harm.NO_HARM:
                blows.append(kill if suffered >= harm.KILL else harm.Blow(victim, False, kill.seat, kill.by))
        return blows


def run(state: State, scope: AbilityScope, together: ins.Together) -> int:
    plan = _Plan(state, scope)
    for part in together.parts:
        plan.add(part)
    return plan.carry_out(any(isinstance(part, ins.Move) for part in together.parts))
