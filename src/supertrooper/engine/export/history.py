"""The moves that repeat a game, found by playing its choices and interventions again from its start."""

from supertrooper.engine.compiled.options import PASS
from supertrooper.engine.play import flow, start
from supertrooper.engine.state import log
from supertrooper.engine.state.state import State
from supertrooper.model import Option

Move = tuple[int | None, str, Option | None, str | None]


class _Rerun:
    """A game that skips no window, so that the passes which the original skipped become moves."""

    def __init__(self, original: State) -> None:
        setup, key = original.setup, original.key
        position = setup.position
        self.state = (
            start.deal(setup, key, setup.first, False) if position is None else start.set_up(setup, key, position)
        )
        self.moves: list[Move] = []
        self.skipping = False

    def choose(self, option: Option) -> None:
        self.moves.append((self.state.asking, "choose", option, None))
        flow.choose(self.state, flow.index_of(self.state, option))

    def intervene(self, kind: str, seat: int | None, reason: str) -> None:
        if kind == "auto_pass":
            self.skipping = reason == "on"
        else:
            self.moves.append((seat, kind, None, reason))
        if kind == "concede" and seat is not None:
            flow.concede(self.state, seat, reason)
        self.catch_up()

    def catch_up(self) -> None:
        while self.skipping and self.state.options == (PASS,):
            self.choose(PASS)


def moves(state: State) -> list[Move]:
    rerun, choices, done = _Rerun(state), log.choices(state) + list(state.picks), 0
    for before, kind, seat, reason in (*state.interventions, (len(choices), "", None, "")):
        for option in choices[done:before]:
            rerun.choose(option)
            rerun.catch_up()
        done = before
        if kind:
            rerun.intervene(kind, seat, reason)
    return rerun.moves
