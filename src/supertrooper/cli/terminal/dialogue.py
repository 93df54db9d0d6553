"""Questions to a person, away from the table."""

from collections.abc import Sequence

from attrs import frozen
from rich.text import Text

from supertrooper.cli.terminal.answers import NO, YES
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.layout import plain
from supertrooper.cli.terminal.screen import Screen
from supertrooper.harmless import harmless
from supertrooper.model.wording.labels import pick


@frozen
class Dialogue:
    """Each question is given in English and Czech."""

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

    async def agrees(self, english: str, czech: str) -> bool:
        """Whether they say yes."""
        while (answer := (await self.ask(f"{english} (y/n)", f"{czech} (a/n)")).casefold()) not in (*YES, *NO):
            pass
        return answer in YES

    async def choose(self, english: str, czech: str, labels: Sequence[str]) -> int:
        """The index of the label that they pick, by its number or its name."""
        for number, label in enumerate(labels, 1):
            self.screen.console.print(Text.assemble((f"{number:>2} ", "bold bright_cyan"), plain(label)))
        while True:
            answer = (await self.ask(english, czech)).casefold()
            for index, label in enumerate(labels):
                if answer in (str(index + 1), label.casefold()):
                    return index
