"""Sets up a position and saves it as a puzzle: python clients/python/puzzle.py [FILE]

The file holds its own cards, so anybody can play it with `supertrooper play --resume FILE`.
"""

import sys

import supertrooper as st
from supertrooper.testing import Placed, Scenario, Side

CARDS = """
format = 1
id = "puzzle"
card = [
  { id = "scout", name = "Lone Scout", type = "warrior", fight = 3, shoot = 3, defence = 2, value = 2 },
  { id = "guard", name = "Gate Guard", type = "warrior", fight = 6, shoot = 0, defence = 5, value = 4 },
  { id = "maul", name = "Iron Maul", type = "gear", fight = 1 },
  { id = "bow", name = "Long Bow", type = "gear", shoot = 2, value = 1 },
]
"""


def main(path: str = "puzzle.replay") -> None:
    you = Side(battle=["Lone Scout"], hand=["Iron Maul", "Long Bow"], credits=0, reputation=16)
    rival = Side(battle=[Placed("Gate Guard", wounded=True)], reputation=19)
    scenario = Scenario(you, rival, cards=CARDS)
    st.save_replay(st.Replay.from_game(scenario.game, names=["Solver", "Greedy"]), path)
    print(f"Win in this turn: supertrooper play --resume {path}")


if __name__ == "__main__":
    main(*sys.argv[1:])
