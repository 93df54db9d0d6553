"""A game's own main loop, as in pygame, against a local bot: python clients/python/frame_loop.py

`poll` never blocks, so the window stays alive while the bot thinks. For a server, use ThreadedSeat.join instead.
"""

import random
import time

import supertrooper as st

FRAME = 1 / 60


def draw(now) -> None:
    """Stands in for your graphics: draw `now.view`, and animate `now.events`."""
    for event in now.events:
        if line := event.describe(now.view.cards, names=now.names):
            print(line)


def clicked(now) -> st.Option | None:
    """Stands in for the mouse. Label each button with `option.describe(now.view)`."""
    return random.choice(now.decision.options) if random.random() < 0.5 else None


def main() -> None:
    decks = [st.load_deck("capitals"), st.load_deck("canasta")]
    with st.ThreadedSeat.local("greedy", decks, name="Ada", rules=st.Rules(goal=6)) as seat:
        asked = None
        seat.pass_until(("enemy_card", "attack"), keep=True)  # no clicks for the windows that seldom matter
        while not (seat.latest and seat.latest.view and seat.latest.view.result):
            while now := seat.poll():
                draw(now)
                asked = now if now.decision else None
            if asked and (option := clicked(asked)):
                seat.choose(option)
                asked = None
            time.sleep(FRAME)


if __name__ == "__main__":
    main()
