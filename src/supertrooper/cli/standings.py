"""A tournament's standings in the terminal, as JSON and as CSV."""

import csv
import io
from typing import Any

from attrs import asdict
from rich.console import Group
from rich.table import Table
from rich.text import Text

from supertrooper.cli.terminal.layout import joined, plain
from supertrooper.harmless import as_cell, one_line
from supertrooper.model.wording.labels import pick
from supertrooper.protocol.tournament import Match, TournamentInfo


def standings_page(info: TournamentInfo, lang: str) -> Group:
    """A heading, the table with its tie-breaks explained, and the matches of the round."""
    heading = _heading(info, lang)
    if info.state == "entering":
        return Group(heading, plain(", ".join(row.name for row in info.standings)))
    columns = pick(
        lang, "#|Entrant|Points|W-D-L|Byes|Opp.|Games|Opp. games", "#|Hráč|Body|V-R-P|Volna|Soup.|Hry|Hry soup."
    )
    table = Table(*columns.split("|"), box=None, pad_edge=False)
    for column in (table.columns[0], *table.columns[2:]):
        column.justify, column.no_wrap = "right", True
    table.columns[1].overflow = "fold"
    for row in info.standings:
        name = joined(plain(row.name), plain(pick(lang, "(out)", "(mimo hru)") if row.withdrawn else "", "dim"), by=" ")
        record, shares = f"{row.wins}-{row.draws}-{row.losses}", [f"{share:.1%}" for share in row.tiebreaks]
        style = "bold" if info.you is not None and info.you.name == row.name else ""
        table.add_row(str(row.place), name, str(row.points), record, str(row.byes or ""), *shares, style=style)
    legend = pick(
        lang,
        "A win or a bye is 3 points, and a draw 1. Ties go by the opponents' share of points, then one's own share of "
        "games, then the opponents'.",
        "Výhra nebo volno jsou 3 body, remíza 1. Při shodě rozhoduje podíl bodů soupeřů, pak vlastní podíl her a "
        "nakonec podíl her soupeřů.",
    )
    matches = [] if info.state == "over" else [Text(), *(_match(each, lang) for each in info.matches)]
    return Group(heading, table, plain(legend, "dim"), *matches)


def _heading(info: TournamentInfo, lang: str) -> Text:
    system = pick(lang, "Swiss", "Švýcarský systém")
    if info.system != "swiss":
        system = pick(lang, "Round robin", "Každý s každým")
    if info.state == "entering":
        entered = len(info.standings)
        stage = pick(lang, f"{entered} of {info.entrants} have entered", f"přihlášeno {entered} z {info.entrants}")
    elif info.state == "over":
        stage = pick(lang, "final standings", "konečné pořadí")
    else:
        stage = pick(lang, f"round {info.round} of {info.rounds}", f"kolo {info.round} z {info.rounds}")
    length = pick(lang, f"best of {info.best_of}", f"nejvýš her v zápase: {info.best_of}") if info.best_of > 1 else ""
    return joined(plain(system, "bold"), length, plain(stage, "bold"))


def _match(match: Match, lang: str) -> Text:
    if len(match.players) == 1:
        return plain(pick(lang, f"{match.players[0]} has a bye", f"{match.players[0]} má volno"))
    score = plain(f"{match.players[0]}  {':'.join(map(str, match.wins))}  {match.players[1]}")
    return joined(score, plain("" if match.over else match.table or pick(lang, "playing", "hraje se"), "dim"))


def standings_document(info: TournamentInfo) -> dict[str, Any]:
    """What `standings --json` and `join --tournament --json` have in common."""
    return {
        "system": info.system,
        "state": info.state,
        "entrants": info.entrants,
        "round": info.round,
        "best_of": info.best_of,
        "tiebreaks": info.tiebreaks,
        "standings": [asdict(row) for row in info.standings],
    }


def standings_csv(info: TournamentInfo) -> str:
    """A row for each entrant, under a row of headers."""
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(["place", "name", "points", "wins", "draws", "losses", "byes", *info.tiebreaks, "withdrawn"])
    for row in info.standings:
        counts = (row.points, row.wins, row.draws, row.losses, row.byes)
        rows.writerow([row.place, as_cell(one_line(row.name)), *counts, *row.tiebreaks, str(row.withdrawn).lower()])
    return text.getvalue()
