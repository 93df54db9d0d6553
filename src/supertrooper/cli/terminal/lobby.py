"""The lobby: the list of a server's tables, and the questions that settle where a person sits."""

from collections.abc import Sequence

from attrs import asdict, evolve, frozen
from rich.table import Table
from rich.text import Text

from supertrooper.cli.options import load_rules
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.layout import joined, plain
from supertrooper.cli.terminal.screen import Screen
from supertrooper.errors import InputError
from supertrooper.harmless import harmless
from supertrooper.model import Rules
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.client import Client
from supertrooper.protocol.parts import Clock, TableInfo


@frozen(kw_only=True)
class Wish:
    """Where to sit, and with what. With no table, bot or watching, it is to be paired."""

    table: str | None = None
    password: str | None = None
    deck: str | None = None
    vs: str | None = None
    watch: bool = False
    rules: Rules | None = None
    clock: Clock | None = None


@frozen
class Dialogue:
    """Questions to a person, each given in English and Czech."""

    screen: Screen
    keyboard: Keyboard
    lang: str

    def tell(self, text: str, style: str = "") -> None:
        """Print a line."""
        self.screen.console.print(Text(harmless(text), style), soft_wrap=True)

    async def ask(self, english: str, czech: str) -> str:
        """The line that they type."""
        self.screen.prompt(f"{pick(self.lang, english, czech)} ")
        line = await self.keyboard.read()
        self.screen.answered(line, echoed=self.keyboard.is_live)
        return line

    async def choose(self, english: str, czech: str, labels: Sequence[str]) -> int:
        """The index of the label that they pick, by its number or its name."""
        for number, label in enumerate(labels, 1):
            self.screen.console.print(Text.assemble((f"{number:>2} ", "bold bright_cyan"), plain(label)))
        while True:
            answer = (await self.ask(english, czech)).casefold()
            for index, label in enumerate(labels):
                if answer in (str(index + 1), label.casefold()):
                    return index


def table_list(tables: Sequence[TableInfo], lang: str) -> Table | Text:
    """The tables, numbered, with their players and whatever is unusual about them."""
    if not tables:
        return plain(pick(lang, "No table is open.", "Není otevřený žádný stůl."), "dim")
    grid = Table.grid(padding=(0, 2))
    for number, table in enumerate(tables, 1):
        state = ("waiting", "čeká") if table.state == "waiting" else ("playing", "hraje se")
        grid.add_row(
            Text(f"{number:>2}", "bold bright_cyan"),
            plain(table.name, "bold"),
            plain(pick(lang, *state), "green" if table.state == "waiting" else "dim"),
            plain(" × ".join(each.name for each in table.players)),
            joined(*_terms(table, lang)),
        )
    return grid


def _terms(table: TableInfo, lang: str) -> list[str]:
    usual, clock = asdict(Rules()), table.clock
    terms = [f"{name}={value}" for name, value in asdict(table.rules).items() if value != usual[name]]
    if clock.total:
        terms.append(f"{clock.total / 60:.3g} min" + f" + {clock.increment:g} s" * bool(clock.increment))
    if clock.decision:
        terms.append(f"{clock.decision:g} s {pick(lang, 'a choice', 'na volbu')}")
    return terms + [pick(lang, "password", "heslo")] * table.locked


async def browse(client: Client, wish: Wish, dialogue: Dialogue) -> Wish | None:
    """Show the lobby until the person has picked a place; None if they quit."""
    lang = dialogue.lang
    while True:
        tables = await client.tables()
        deck = wish.deck or pick(lang, "any", "libovolný")
        dialogue.screen.console.print(Text(), table_list(tables, lang), Text(), sep="\n")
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
            return await _open(wish, dialogue)
        elif answer == "b" and client.bots:
            return evolve(wish, vs=client.bots[await dialogue.choose("Which bot?", "Který bot?", client.bots)])
        elif answer == "d":
            dialogue.tell(", ".join(client.decks))
            wish = evolve(
                wish, deck=await dialogue.ask("One of these, or a file:", "Jeden z nich, nebo soubor:") or None
            )
        elif table:
            password = await dialogue.ask("Password:", "Heslo:") if table.locked else None
            return evolve(wish, table=table.name, password=password, watch=table.state != "waiting")
        elif answer:
            dialogue.tell(pick(lang, "That is not on offer.", "To v nabídce není."), "yellow")


async def _open(wish: Wish, dialogue: Dialogue) -> Wish:
    name = ""
    while not name:
        name = await dialogue.ask("The table's name:", "Jméno stolu:")
    password = await dialogue.ask("Password (Enter for none):", "Heslo (Enter = žádné):")
    while True:
        try:
            rules = await dialogue.ask(
                "Rules, as in goal=30 (Enter for none):", "Pravidla, např. goal=30 (Enter = běžná):"
            )
            wish = evolve(wish, rules=load_rules(rules.replace(",", " ").split()) or wish.rules)
            break
        except InputError as error:
            dialogue.tell(str(error), "yellow")
    while minutes := await dialogue.ask("Minutes each (Enter for no clock):", "Minut na hráče (Enter = bez hodin):"):
        try:
            wish = evolve(wish, clock=evolve(wish.clock or Clock(), total=float(minutes.replace(",", ".")) * 60))
            break
        except ValueError:
            dialogue.tell(pick(dialogue.lang, "Type a number, up to 1440.", "Napiš číslo, nejvýše 1440."), "yellow")
    return evolve(wish, table=name, password=password or None)
