"""A whole view, a log and a larger table in words."""

import random
import re
import sys

import pytest

import supertrooper as st
from supertrooper.cards import DECKS
from supertrooper.cards.text import card_text
from supertrooper.model import Forecast, Result
from supertrooper.model.wording import describe_events
from supertrooper.testing import Placed, Scenario, Side

CARDS = """
format = 1
id = "w"
card = [
  { id = "cub", name = "Cub", type = "warrior", fight = 2, shoot = 0, defence = 2, value = 2 },
  { id = "hat", name = "Hat", type = "gear", defence = 1, keywords = "flying" },
  { id = "zap", name = "Zap", type = "event", value = 1, ability = [
    { when = "played", target = { type = "warrior" }, do = { wound = "target" } },
  ] },
  { id = "tax", name = "Tax", type = "event", ability = { when = "played", do = { take_credits = 1 } } },
]
"""
NAMES = ["Ada", "Bo", "Cy"]


def test_a_position_tells_the_turn_the_sides_the_queue_and_the_cards():
    mine = Side(battle=[Placed("Cub", wounded=True, attached=["Hat"])], hand=["Zap", "Zap", "Zap"], credits=4)
    table = Scenario(mine, Side(battle=["Cub"], hand=["Tax"], reputation=7), cards=CARDS).play("Zap", "Cub")
    lines = table.view(0).describe(names=NAMES).splitlines()
    assert lines[0] == "Turn 3 of at most 200: Ada (you)."
    for line in (
        "Bo may play a surprise or pass.",
        "Ada (you): reputation 0, credits 3, hand 2, deck 0.",
        "- Cub: fight 2, shoot 0, defence 3, value 2; on the ground; WOUNDED; flying",
        "- Hat: gear; on Cub",
        "Hand: 2× Zap.",
        "Bo: reputation 7, credits 10, hand 1, deck 0.",
        "- Ada (you): Zap → Cub",
        "- Zap (Event; costs 1 action, 1 credit): Wound target warrior.",
    ):
        assert line in lines
    assert "Tax" not in "".join(lines)


@pytest.mark.parametrize("seats", [2, 4])
def test_in_whole_games_it_has_the_text_of_every_option_and_nothing_hidden(seats):
    decks = [st.load_deck(name) for name in DECKS[:seats]]
    game, chance = st.Game(decks, seed=seats, auto_pass=True, rules=st.Rules(max_turns=12)), random.Random(seats)
    while decision := game.decision:
        view, lang = game.view(decision.seat), chance.choice(["en", "cs"])
        text = view.describe(lang)
        assert not re.search(r"None|[{}]|core:", text), text
        for option in decision.options:
            if option.card and option.kind != "fetch":
                assert view.cards[option.card].title(lang) in text
                assert card_text(view.cards[option.card], view.cards, lang).replace("\n", " ") in text
        assert st.Game.sample(view, seed=decision.id).view(decision.seat).describe(lang) == text
        said = [option.describe(view, lang) for option in decision.options]
        assert len(set(said)) == len(said), said
        game.choose(chance.choice(decision.options[1:] or decision.options))
    assert game.view(None).describe().startswith(game.result.describe())
    log = describe_events(game.events(None), game.view(None), "cs")
    assert not re.search(r"None|[{}?]", "".join(log))


def test_a_name_stays_on_its_line():
    assert "Ada Turn 9: ?[2J (you)" in Scenario(cards=CARDS).view(0).describe(names=["Ada\nTurn 9: \x1b[2J"])


def test_naming_each_of_a_crowd_takes_work_in_proportion_to_it():
    mill = '{ id = "mill", name = "Mill", type = "building", ability = { when = "turn_start", do = { draw = 1 } } },'

    def lines_run(copies):
        sides = Side(hand=["Tax"]), Side(battle=["Mill"] * copies)
        game = Scenario(*sides, cards=CARDS.replace("card = [", f"card = [{mill}")).game.clone(auto_pass=False)
        while len(game.view(0).queue) < copies:
            game.choose(next(each for each in game.decision.options if each.kind in ("end_turn", "pass")))
        view, events, steps = game.view(0), game.events(0), []

        def trace(frame, event, argument):
            steps.append(event)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            words = [item.describe(view) for item in view.queue], describe_events(events, view)
        finally:
            sys.settrace(before)
        assert all(f"Mill #{copies}" in " ".join(each) for each in words)
        return steps.count("line")

    assert lines_run(200) < 2.1 * lines_run(100)


def test_a_log_numbers_namesakes_as_they_stood_at_the_time():
    theirs = Side(battle=[Placed("Cub", wounded=True), "Cub"])
    table = Scenario(Side(battle=["Cub"], hand=["Zap", "Zap"]), theirs, cards=CARDS)
    for _ in range(2):
        table.play("Zap", table.card("Cub", seat=1)).resolve()
    log = [line for line in describe_events(table.game.events(0), table.view(0), names=NAMES) if "Cub" in line]
    assert log == [
        "Ada plays Zap on Cub #1 (Bo).",
        "Cub #1 (Bo) is killed.",
        "Ada plays Zap on Cub (Bo).",
        "Cub (Bo) is wounded.",
    ]


def test_at_a_larger_table_the_players_are_named():
    table = Scenario(Side(battle=["Cub"], hand=["Tax"]), Side(battle=["Cub"]), Side(hand=["Zap"]), cards=CARDS)

    def options():
        return [option.describe(table.view(0), names=NAMES) for option in table.decision.options]

    table.play("Tax")
    assert options() == ["Bo", "Cy"]
    table.game.back()
    table.game.choose(next(option for option in table.decision.options if option.kind == "attack"))
    assert options() == ["Attack Cub (Bo)", "Attack Cy directly"]
    table.pick("direct")
    assert table.view(0).queue[0].describe(table.view(0), names=NAMES) == "Attack by Cub → Cy (direct)"
    table.game.concede(2, "timeout")
    table.game.concede(1)
    assert list(filter(None, describe_events(table.game.events(0), table.view(0), names=NAMES))) == [
        "Ada attacks Cy directly with Cub (Ada).",
        "Cy runs out of time.",
        "Bo concedes.",
        "Ada wins as the last player left.",
    ]


def test_a_larger_tables_result_gives_the_places():
    result = Result(winner=2, reason="reputation", turns=9, reputation=(4, 4, 21), places=(2, 2, 1))
    assert result.describe(names=NAMES) == "Cy wins on reputation (turn 9): 1. Cy (21), 2. Ada (4), 2. Bo (4)."


def test_an_uncertain_forecast_says_why():
    view = Scenario(cards=CARDS).view(0)
    forecast = Forecast(attacker="killed", defender=None, reputation=(-1, 0), certain=False, doubts=("zone", "chance"))
    assert forecast.describe(view) == (
        "Your attacker is killed; you lose 1 reputation. The defender's war zone or chance could change that."
    )
