"""The small print of the table: who is away, the clocks, and what can be typed now."""

from rich.text import Text

from supertrooper.cli.terminal.layout import plain
from supertrooper.model.wording import describe_result
from supertrooper.model.wording.labels import pick, player
from supertrooper.net.client.snapshot import Snapshot


def seat_notes(now: Snapshot, elapsed: float, lang: str) -> list[str]:
    """What to show beside each player's name, `elapsed` seconds after the clocks were read."""
    notes = []
    for seat, info in enumerate(now.table.players):
        away = pick(lang, "left", "pryč") if info.left else "" if info.present else pick(lang, "away", "bez spojení")
        notes.append(" ".join(filter(None, (_clock(now, seat, elapsed), away))))
    return notes


def _clock(now: Snapshot, seat: int, elapsed: float) -> str:
    if not now.clocks or now.view is None:
        return ""
    left = now.clocks[seat] - elapsed * (now.view.deciding == seat and now.connected)
    return "{}:{:02}".format(*divmod(max(int(left), 0), 60))


def status(now: Snapshot, seat: int | None, is_asked: bool, lang: str) -> Text:
    """The line above the prompt."""

    def say(english: str, czech: str, style: str = "dim") -> Text:
        return plain(pick(lang, english, czech), style)

    if not now.connected:
        return say("The connection is lost. Trying again...", "Spojení se přerušilo. Zkouším to znovu...", "bold red")
    if now.view is None:
        name = now.table.name
        return say(
            f'Waiting for an opponent at table "{name}"; q quits.', f"Stůl „{name}“ čeká na soupeře; q končí.", ""
        )
    if now.view.result:
        outcome = plain(describe_result(now.view.result, lang, now.names), "bold")
        return outcome if seat is None else Text.assemble(outcome, " ", say(*_rematch(now, seat), ""))
    if not is_asked or now.decision is None:
        who = player(now.view.deciding, now.names, lang)
        waiting = pick(lang, f"Waiting for {who}... ", f"Rozhoduje se {who}... ") * (now.view.deciding != seat)
        return say(f"{waiting}? help", f"{waiting}? nápověda")
    if now.decision.kind == "priority":
        return say(
            "Enter passes · u passes until your turn · ? help", "Enter pokračuje · u až do tvého tahu · ? nápověda"
        )
    hints = [
        ("Enter takes it", "Enter ji zvolí") * (len(now.decision.options) == 1 and now.decision.kind != "main"),
        ("b back", "b zpět") * now.decision.can_back,
        ("h reads your hand · ? NAME reads a card · ? help", "h ukáže ruku · ? JMÉNO ukáže kartu · ? nápověda"),
    ]
    return plain(" · ".join(pick(lang, *hint) for hint in hints if hint), "dim")


def _rematch(now: Snapshot, seat: int) -> tuple[str, str]:
    mine, theirs = now.table.players[seat], now.table.players[1 - seat]
    if theirs.left:
        return f"{theirs.name} has left; q quits.", f"{theirs.name} už u stolu není; q končí."
    if mine.rematch:
        return f"Waiting for {theirs.name} to agree; q quits.", f"Čeká se, zda {theirs.name} přijme; q končí."
    if theirs.rematch and not theirs.bot:
        return f"{theirs.name} wants a rematch: r agrees, q quits.", f"{theirs.name} chce odvetu: r přijme, q končí."
    return "r for a rematch, q quits.", "r odveta, q konec."
