"""The small print of the table: who is away, the clocks, and what can be typed now."""

import time
from typing import Final

from rich.text import Text

from supertrooper.cli.terminal.layout import joined, plain
from supertrooper.model.wording.labels import pick, player
from supertrooper.net.client.snapshot import Snapshot

_LONGEST_COUNTDOWN: Final = 3600  # seconds; nobody waits for more


def seat_notes(now: Snapshot, elapsed: float, lang: str) -> list[str]:
    """What to show beside each player's name, `elapsed` seconds after the clocks were read."""
    notes = []
    for seat, info in enumerate(now.table.players):
        away = pick(lang, "left", "pryč") if info.left else "" if info.present else pick(lang, "away", "bez spojení")
        is_running = now.view is not None and now.view.deciding == seat and now.connected
        clock = _minutes(now.clocks[seat] - elapsed * is_running) if now.clocks else ""
        notes.append(" ".join(filter(None, (clock, away, _countdown(info.grace, now)))))
    return notes


def is_ticking(now: Snapshot) -> bool:
    """Whether anything on the table counts down."""
    return bool(now.clocks or now.time_left or any(each.grace for each in now.table.players))


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(int(seconds), 0), 60))


def _countdown(seconds: float | None, now: Snapshot) -> str:
    if seconds is None or seconds > _LONGEST_COUNTDOWN or not now.connected:
        return ""
    return f"({_minutes(seconds - (time.monotonic() - now.made_at))})"


def status(now: Snapshot, seat: int | None, is_asked: bool, lang: str, *, rematch: bool = True) -> Text:
    """The line above the prompt."""

    def say(english: str, czech: str, style: str = "dim") -> Text:
        return plain(pick(lang, english, czech), style)

    if not now.connected:
        return say("The connection is lost. Trying again...", "Spojení se přerušilo. Zkouším to znovu...", "bold red")
    if now.view is None:
        return say(*_waiting(now), "")
    if now.view.result:
        outcome = plain(now.view.result.describe(lang, now.names), "bold")
        return Text.assemble(outcome, " ", say(*_rematch(now, seat), "")) if seat is not None and rematch else outcome
    if seat is not None and now.view.players[seat].left:
        return say("You are out, and can watch the rest; q quits.", "Už nehraješ, ale můžeš se dívat; q končí.", "")
    hints = [("o NAME opens a side", "o JMÉNO ukáže stranu")] * (len(now.view.players) > 2)
    if not is_asked or now.decision is None:
        who = player(now.view.deciding, now.names, lang)
        hints[:0] = [(f"Waiting for {who}...", f"Rozhoduje se {who}...")] * (now.view.deciding != seat)
    elif now.decision.kind == "priority":
        hints = [("Enter passes · u passes until your turn", "Enter pokračuje · u až do tvého tahu")]
    else:
        is_forced = len(now.decision.options) == 1 and now.decision.kind != "main"
        hints = [
            *[("Enter takes it", "Enter ji zvolí")] * is_forced,
            *[("b back", "b zpět")] * now.decision.can_back,
            ("h reads your hand", "h ukáže ruku"),
            *(hints or [("? NAME reads a card", "? JMÉNO ukáže kartu")]),
        ]
    limit = plain(_countdown(now.time_left, now) if now.table.clock.decision else "", "yellow")
    return joined(limit, joined(*(say(*hint) for hint in hints), say("? help", "? nápověda")), by=" ")


def _waiting(now: Snapshot) -> tuple[str, str]:
    table = now.table
    if table.seats == 2 and not table.reserved:
        return (
            f'Waiting for an opponent at table "{table.name}"; q quits.',
            f"Stůl „{table.name}“ čeká na soupeře; q končí.",
        )
    here = [each.name for each in table.players if not each.left and (each.present or not table.reserved)]
    who = f"{len(here)}/{table.seats}: {', '.join(here)}"
    return (
        f'Waiting for the others at table "{table.name}" ({who}); q quits.',
        f"Stůl „{table.name}“ čeká na ostatní ({who}); q končí.",
    )


def _rematch(now: Snapshot, seat: int) -> tuple[str, str]:
    others = [each for at, each in enumerate(now.table.players) if at != seat and not each.bot]
    if gone := next((each.name for each in others if each.left), None):
        return f"{gone} has left; q quits.", f"{gone} už u stolu není; q končí."
    if now.table.players[seat].rematch:
        who = ", ".join(each.name for each in others if not (each.rematch and each.present))
        return f"Waiting for {who} to agree; q quits.", f"Čeká se na souhlas: {who}; q končí."
    if who := next((each.name for each in others if each.rematch), ""):
        return f"{who} wants a rematch: r agrees, q quits.", f"{who} chce odvetu: r přijme, q končí."
    return "r for a rematch, q quits.", "r odveta, q konec."
