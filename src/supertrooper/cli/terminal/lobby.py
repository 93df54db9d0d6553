"""The lobby: the list of a server's tables, and the questions that settle where a person sits."""

from collections.abc import Sequence

from attrs import evolve
from rich.table import Table
from rich.text import Text

from supertrooper.cli.options import clock_changes, rule_changes
from supertrooper.cli.terminal.dialogue import Dialogue
from supertrooper.cli.terminal.layout import joined, plain
from supertrooper.cli.terminal.terms import server_terms, table_terms
from supertrooper.cli.terminal.wish import Wish
from supertrooper.errors import InputError
from supertrooper.model import MAX_SEATS
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.client import Client
from supertrooper.protocol.parts import TableInfo


def table_list(tables: Sequence[TableInfo], client: Client, lang: str) -> Table | Text:
    """The tables, numbered, with their players and how their terms differ from the server's."""
    if not tables:
        return plain(pick(lang, "No table is open.", "Není otevřený žádný stůl."), "dim")
    grid = Table.grid(padding=(0, 2))
    for number, table in enumerate(tables, 1):
        state = ("reserved", "zadaný") if table.reserved else ("waiting", "čeká")
        state = state if table.state == "waiting" else ("playing", "hraje se")
        filled = f" {table.seats - table.free}/{table.seats}" if table.free and table.seats > 2 else ""
        away = pick(lang, " (away)", " (pryč)")
        grid.add_row(
            Text(f"{number:>2}", "bold bright_cyan"),
            plain(table.name, "bold"),
            plain(pick(lang, *state) + filled, "green" if table.free else "dim"),
            plain(" × ".join(each.name + away * (not each.present) for each in table.players if not each.left)),
            joined(
                *(plain(term, "yellow") for term in table_terms(table, client, lang)),
                pick(lang, "password", "heslo") * table.locked,
            ),
        )
    return grid


def introduce(client: Client, dialogue: Dialogue) -> None:
    """Say how the server's terms differ from the rulebook's, if they do."""
    if terms := server_terms(client, dialogue.lang):
        dialogue.tell(pick(dialogue.lang, "The server's terms: ", "Podmínky serveru: ") + " · ".join(terms))


async def browse(client: Client, wish: Wish, dialogue: Dialogue) -> Wish | None:
    """Show the lobby until the person has picked a place; None if they quit."""
    lang = dialogue.lang
    while True:
        tables = await client.tables()
        deck = wish.deck or pick(lang, "any", "libovolný")
        dialogue.screen.console.print(Text(), table_list(tables, client, lang), Text(), sep="\n")
        for notice in client.notices[-3:]:
            dialogue.tell(f"{pick(lang, 'The host:', 'Pořadatel:')} {notice}", "bold magenta")
        for key, english, czech in (
            ("1, 2...", "sit down at a table, or watch its game", "přisednout ke stolu, nebo sledovat hru"),
            ("p", "be paired with the next player", "hrát s dalším, kdo přijde"),
            ("o", "open a table", "otevřít stůl"),
            ("b", "play a bot", "hrát proti botovi"),
            ("d", f"change your deck (now: {deck})", f"změnit balíček (teď: {deck})"),
            ("Enter", "look again; q quits", "obnovit seznam; q končí"),
        )[not tables :]:
            keys = (f"{key:>7}  ", "bold bright_cyan")
            dialogue.screen.console.print(Text.assemble(keys, plain(pick(lang, english, czech))))
        answer = (await dialogue.ask(">", ">")).casefold()
        by_name = {table.name.casefold(): table for table in tables}
        table = {str(number): table for number, table in enumerate(tables, 1)}.get(answer) or by_name.get(answer)
        if answer in ("q", "quit"):
            return None
        elif answer == "p":
            return wish
        elif answer == "o":
            return await _open(wish, client, dialogue)
        elif answer == "b" and client.bots:
            return evolve(wish, vs=(client.bots[await dialogue.choose("Which bot?", "Který bot?", client.bots)],))
        elif answer == "d":
            dialogue.tell(", ".join(client.decks))
            wish = evolve(
                wish, deck=await dialogue.ask("One of these, or a file:", "Jeden z nich, nebo soubor:") or None
            )
        elif table:
            password = await dialogue.ask("Password:", "Heslo:") if table.locked else None
            return Wish(table=table.name, existing=True, password=password, deck=wish.deck, watch=not table.free)
        elif answer:
            dialogue.tell(pick(lang, "That is not on offer.", "To v nabídce není."), "yellow")


async def _open(wish: Wish, client: Client, dialogue: Dialogue) -> Wish:
    name = ""
    while not name:
        name = await dialogue.ask("The table's name:", "Jméno stolu:")
    password = await dialogue.ask("Password (Enter for none):", "Heslo (Enter = žádné):")
    if not client.fixed_rules:
        wish = await _ask_terms(wish, dialogue)
    while wish.seats is None and client.rules is not None:  # A 1.0 server has only tables for two.
        seats = await dialogue.ask(f"Seats, up to {MAX_SEATS} (Enter for 2):", f"Míst, až {MAX_SEATS} (Enter = 2):")
        wish = evolve(wish, seats={str(n): n for n in range(2, MAX_SEATS + 1)}.get(seats or "2"))
    return evolve(wish, table=name, password=password or None)


async def _ask_terms(wish: Wish, dialogue: Dialogue) -> Wish:
    while rules := await dialogue.ask(
        "Rules to change, as in goal=30 (Enter for none):", "Změny pravidel, např. goal=30 (Enter = žádné):"
    ):
        try:
            wish = evolve(wish, rules={**wish.rules, **rule_changes(rules.replace(",", " ").split())})
            break
        except InputError as error:
            dialogue.tell(str(error), "yellow")
    while minutes := await dialogue.ask(
        "Minutes each (Enter for the usual):", "Minut na hráče (Enter = jako obvykle):"
    ):
        try:
            return evolve(wish, clock={**wish.clock, **clock_changes(total=float(minutes.replace(",", ".")) * 60)})
        except ValueError:
            dialogue.tell(pick(dialogue.lang, "Type a number, up to 1440.", "Napiš číslo, nejvýše 1440."), "yellow")
    return wish
