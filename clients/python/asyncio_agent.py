"""An agent that plays in words, through any function from a prompt to a reply: python clients/python/asyncio_agent.py

Here that function is you, at the keyboard. Put a call to a language model or a chat in its place.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable

import supertrooper as st
from supertrooper import aio

TRIES = 3


class Agent(st.Actor):
    def __init__(self, ask: Callable[[str], Awaitable[str]], lang: str = "en") -> None:
        self.ask, self.lang = ask, lang

    async def start(self, info: st.GameInfo) -> None:
        self.info, self.news = info, list[str]()

    async def observe(self, event: st.Event) -> None:
        if line := event.describe(self.info.cards, self.lang, names=self.info.names):
            self.news.append(line)

    async def decide(self, view: st.View, decision: st.Decision) -> st.Option:
        if len(decision.options) == 1:  # Most decisions are such, and not worth a question.
            return decision.options[0]
        menu = [f"{number}. {option.describe(view, self.lang)}" for number, option in enumerate(decision.options, 1)]
        position, question = view.describe(self.lang, self.info.names), decision.describe(view, self.lang)
        prompt = "\n".join([*self.news, "", position, "", question, *menu, "End your reply with an option's number."])
        self.news.clear()
        for _ in range(TRIES):
            numbers = re.findall(r"\d{1,9}", await self.ask(prompt))
            if numbers and 1 <= int(numbers[-1]) <= len(menu):
                return decision.options[int(numbers[-1]) - 1]
            prompt += f"\nThat was no number from 1 to {len(menu)}."
        return decision.options[0]


async def keyboard(prompt: str) -> str:
    return await asyncio.to_thread(input, f"\n{prompt}\n> ")


async def main() -> None:
    decks, names = [st.load_deck("krite"), st.load_deck("forest")], ["Agent", "Greedy"]
    result = await aio.play([Agent(keyboard), "greedy"], decks, names=names)
    print(result.describe(names=names))


if __name__ == "__main__":
    asyncio.run(main())
