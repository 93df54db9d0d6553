"""Which windows for surprises a person is asked in. A plain turn has about ten, and most are passed for them."""

from typing import Final

from supertrooper.actors.table.orders import stops_at
from supertrooper.ai.driver import is_out
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.snapshot import Snapshot

_USUAL: Final = ("enemy_card", "attack", "combat")

UNTIL: Final = {
    "": ("my_turn",),
    "turn": ("my_turn",),
    "card": ("enemy_card", "my_turn"),
    "attack": ("attack", "my_turn"),
    "end": ("turn_end", "my_turn"),
}
MODES: Final = {
    "all": ("You are asked in every window.", "Zeptám se tě při každé příležitosti."),
    "usual": (
        "You are asked at enemy cards and in combats, whatever you hold.",
        "Zeptám se tě u soupeřových karet a v soubojích, ať držíš cokoli.",
    ),
    "few": (
        "You are asked only when you can answer. A person may notice how fast you pass.",
        "Zeptám se tě, jen když máš čím odpovědět. Člověk si může všimnout, jak rychle to jde.",
    ),
}


class Windows:
    """Passes a seat's windows. Against a person the table does it, whatever is in the hand, so haste tells nothing."""

    def __init__(self, seat: Seat, *, is_local: bool) -> None:
        self._seat, self._is_local = seat, is_local
        self._mode: str | None = None
        self._game: int | None = None
        self._is_ordered = False  # the table holds the usual standing order
        self._until: tuple[str, ...] = ()  # where the player last asked to stop

    def is_against_bot(self, now: Snapshot) -> bool:
        """Whether every opponent is known to be a program, or sits at this screen."""
        others = [each for seat, each in enumerate(now.table.players) if seat != self._seat.number]
        return self._is_local or all(each.bot for each in others)

    async def asks(self, now: Snapshot) -> bool:
        """Whether the player must answer what is pending. If they needn't, it is passed."""
        if now.view is None or self._seat.number is None or is_out(now.view):
            return False
        if self._mode is None:
            self._mode = "few" if self.is_against_bot(now) else "usual"
        if now.game != self._game:
            self._game, self._is_ordered, self._until = now.game, False, ()
        if now.decision is None or now.decision.kind != "priority":
            self._until = () if now.decision and now.decision.kind == "main" else self._until
            if now.passing is None:
                await self._resume()
            return now.decision is not None
        view = now.view
        if self._mode == "few":
            wanted = len(now.decision.options) > 1 and (stops_at(_USUAL, view) or _is_enemy_move(now))
        else:
            wanted = self._mode == "all" or stops_at(_USUAL, view)
        if wanted or (stops_at(self._until, view) and len(now.decision.options) > 1):
            self._until = ()
            return True
        await self._seat.choose(now.decision.options[0])
        return False

    async def _resume(self) -> None:
        """Give the usual order, if it is due. No window may be pending, since an order passes it."""
        if self._mode == "usual" and not self._is_ordered:
            self._is_ordered = True
            await self._seat.pass_until(_USUAL, keep=True)

    async def pass_until(self, stop: str) -> None:
        """Pass the pending window, and every other until one of UNTIL."""
        self._is_ordered, self._until = False, UNTIL[stop]
        await self._seat.pass_until(self._until)

    async def set_mode(self, mode: str | None, lang: str) -> str:
        """Change to one of MODES, if one is given, and say what holds."""
        if mode and mode != "usual" and self._is_ordered:
            self._is_ordered = False
            await self._seat.pass_until(None)
        self._mode = mode or self._mode or "usual"
        return f"{pick(lang, *MODES[self._mode])} (stops {' | '.join(MODES)})"


def _is_enemy_move(now: Snapshot) -> bool:
    return bool(now.view and now.view.queue and now.view.queue[-1].seat != now.view.seat)
