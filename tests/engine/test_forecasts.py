"""A forecast comes true, knows no secret, and says when it can't be sure."""

import random
from collections import Counter

from plain.tables import Table

import supertrooper as st
from supertrooper.cards import DECKS
from supertrooper.testing import Placed, Scenario, Side

CARDS = """
format = 1
id = "f"
card = [
  { id = "ace", name = "Ace", type = "warrior", fight = 3, shoot = 0, defence = 4, value = 2 },
  { id = "cub", name = "Cub", type = "warrior", fight = 1, shoot = 0, defence = 3, value = 3 },
  { id = "pest", name = "Pest", type = "warrior", fight = 0, shoot = 0, defence = 1, value = 1, ability = [
    { when = "killed", do = { wound = "enemy" } },
  ] },
  { id = "sly", name = "Sly", type = "warrior", fight = 0, shoot = 0, defence = 3, value = 1, ability = [
    { when = "attacked", do = { may = { add_stats = "self", defence = 1, until = "combat" } } },
  ] },
  { id = "dicer", name = "Dicer", type = "warrior", fight = 0, shoot = 0, defence = 3, value = 1, ability = [
    { when = "attacked", do = { one_of = [{ withdraw = "self" }, { draw = 1 }], random = true } },
  ] },
  { id = "digger", name = "Digger", type = "warrior", fight = 0, shoot = 0, defence = 3, value = 1, ability = [
    { when = "attacked", do = { move = { in = "deck", owner = "you", top = 1 }, to = "battle", onto = "self" } },
  ] },
  { id = "wall", name = "Wall", type = "zone", defence = 1 },
  { id = "view", name = "View", type = "zone", shoot = 1 },
]
"""


def forecast(attacker, *defence):
    table = Scenario(Side(battle=[attacker]), Side(battle=defence, deck=["Cub"]), cards=CARDS)
    for kind in ("attack", "defender"):
        table.game.choose(next(option for option in table.decision.options if option.kind == kind))
    found = table.game.forecast(next(option for option in table.decision.options if option.tactic == "fight"))
    assert found.certain == (not found.doubts)
    return found.attacker, found.defender, found.reputation, found.doubts


def test_a_compulsory_trigger_is_part_of_the_forecast():
    assert forecast(Placed("Ace", wounded=True), Placed("Pest", wounded=True)) == ("killed", "killed", (1, 2), ())


def test_a_war_zone_is_a_doubt_only_if_it_could_matter():
    assert forecast("Ace", "Cub", "Wall") == ("unharmed", "wounded", (0, 0), ("zone",))
    assert forecast("Ace", "Cub", "View") == ("unharmed", "wounded", (0, 0), ())


def test_choices_chance_and_hidden_cards_are_named():
    assert [forecast("Ace", name)[3] for name in ("Sly", "Dicer", "Digger")] == [("choice",), ("chance",), ("hidden",)]


def played_out(game, option, chance):
    """The attack with no surprises, and any answers at all to its other questions."""
    before, after = game.view(None), game.clone()
    after.choose(option)
    attack = next(event for event in after.events(None, len(game.events(None))) if event.detail == "attack")
    while after.decision and after.decision.kind != "main":
        options = after.decision.options
        after.choose(options[0] if after.decision.kind == "priority" else chance.choice(options))
    now = after.view(None)

    def fate(id):
        if now.find(id) is None:
            return "killed"
        return "wounded" if now.find(id).wounded > before.find(id).wounded else "unharmed"

    gains = tuple(side.reputation - was.reputation for side, was in zip(now.players, before.players, strict=True))
    return fate(attack.other), fate(attack.targets[0]) if attack.targets else None, gains


def check_forecasts(game, pick, chance, tally):
    while game.decision:
        for option in game.decision.options:
            if told := game.forecast(option):
                twin = st.Game.sample(game.view(game.decision.seat), seed=chance.getrandbits(32))
                assert twin.forecast(option) == told
                tally[told.certain] += 1
                for possible in (game, twin) if told.certain else ():
                    assert played_out(possible, option, chance) == (told.attacker, told.defender, told.reputation)
        game.choose(pick(game.decision.options))


def test_with_the_built_in_cards_most_forecasts_are_certain_and_those_come_true():
    tally, chance = Counter(), random.Random(1)
    for seed in range(12):
        decks = [st.load_deck(name) for name in chance.sample(DECKS, 2 + seed % 2)]
        game = st.Game(decks, seed=seed, auto_pass=True, rules=st.Rules(credits=20, max_turns=24))
        check_forecasts(game, lambda options: chance.choice(options[1:] or options), chance, tally)
    assert tally[True] > 3 * tally[False] > 0


def test_with_invented_cards_every_certain_forecast_comes_true():
    tally = Counter()
    for seed in range(100):
        table = Table(seed)
        check_forecasts(table.game().clone(auto_pass=True), table.pick, table.chance, tally)
    assert tally[True] > 150
