"""Options, questions, events and outcomes in words."""

import random
import re

import pytest

import supertrooper as st
from supertrooper.cards import DECKS
from supertrooper.model import Event, Forecast, Option, Refusal, Result
from supertrooper.model.wording import describe_result
from supertrooper.testing import Scenario, Side

CARDS = """
format = 1
id = "w"
card = [
  { id = "cub", name = { en = "Cub", cs = "Mládě" }, type = "warrior", fight = 2, shoot = 0, defence = 2, value = 2 },
  { id = "ox", name = "Ox", type = "warrior", fight = 5, shoot = 0, defence = 5, value = 12 },
  { id = "zap", name = "Zap", type = "event", value = 1, ability = [
    { when = "played", target = { type = "warrior" }, do = { wound = "target" } },
  ] },
  { id = "nope", name = "Nope", type = "surprise", ability = [
    { when = "played", target = { in = "queue", item = "card" }, do = { cancel = "target" } },
  ] },
  { id = "rock", name = "Rock", type = "building" },
  { id = "rock-2", name = "Rock", type = "building" },
]
"""


def texts(table, lang="en"):
    return [option.describe(table.view(table.decision.seat), lang) for option in table.decision.options]


def test_warriors_of_one_name_are_told_apart_by_side_and_number():
    table = Scenario(Side(battle=["Cub", "Cub"], hand=["Zap"]), Side(battle=["Cub"]), cards=CARDS).play("Zap")
    assert table.decision.describe(table.view(0)) == "Zap: choose a warrior."
    assert [text.partition(" (1 action")[0] for text in texts(table)] == [
        "Cub #1 (yours)",
        "Cub #2 (yours)",
        "Cub (enemy)",
    ]


def test_different_cards_of_one_name_are_told_apart_by_id():
    table = Scenario(Side(hand=["w:rock", "w:rock-2"]), cards=CARDS)
    assert {"Play Rock (w:rock) (1 action)", "Play Rock (w:rock-2) (1 action)"} <= set(texts(table))


def test_a_log_of_a_cancelled_card():
    table = Scenario(Side(hand=["Zap"]), Side(battle=["Cub"], hand=["Nope"]), cards=CARDS)
    table.play("Zap", "Cub").play("Nope", "Zap").resolve()

    def log(lang):
        said = (event.describe(table.game.cards, lang, names=["Ada", "{Bob}"]) for event in table.game.events(None))
        return sorted(filter(None, said))

    assert log("en") == [
        "Ada pays 1 credit, leaving 9.",
        "Ada plays Zap on Cub.",
        "Nope takes effect.",
        "Zap is cancelled by Nope.",
        "{Bob} springs a surprise: Nope on Zap!",
    ]
    assert "Ada hraje kartu Zap (cíl: Mládě)." in log("cs")


def test_a_refusal_names_the_card_and_the_cause():
    table = Scenario(Side(hand=["Ox"], credits=3), cards=CARDS)
    view = table.view(0)
    refusal = table.game.why_not(0, view.players[0].hand[0].id)
    assert refusal.describe(view) == "Can't play Ox: it costs 12 credits, and you have 3."
    assert refusal.describe(view, "cs") == "Kartu Ox nelze zahrát: stojí 12 kreditů a ty máš 3."


def test_every_documented_refusal_has_its_own_words():
    view = Scenario(cards=CARDS).view(0)
    codes = set(re.findall(r'"([a-z_]+)"', Refusal.__doc__))
    for lang in ("en", "cs"):
        said = {Refusal(code=code, card="w:ox", need=2, have=1).describe(view, lang) for code in codes}
        assert len(said) == len(codes) > 15
        assert not [text for text in said for code in codes if text.endswith(f": {code.replace('_', ' ')}.")]


def test_a_forecast_is_from_the_attackers_side():
    view = Scenario(cards=CARDS).view(1)
    forecast = Forecast(attacker="killed", defender="wounded", reputation=(2, 0))
    assert (
        forecast.describe(view) == "The defender is wounded, your attacker is killed; the opponent gains 2 reputation."
    )
    assert (
        Forecast(attacker="unharmed", defender=None, reputation=(0, 5)).describe(view, "cs")
        == "Získáš 5 bodů reputace."
    )


@pytest.mark.parametrize(
    ("winner", "reason", "lang", "text"),
    [
        (1, "reputation", "en", "Bob wins on reputation (21:4, turn 9)."),
        (0, "concession", "en", "Ada wins as Bob concedes (4:21, turn 9)."),
        (None, "turn_limit", "cs", "Hra končí remízou po vyčerpání limitu tahů (4:21, 9. tah)."),
        (0, "meteor", "en", "Ada wins (meteor) (4:21, turn 9)."),
    ],
)
def test_results(winner, reason, lang, text):
    assert (
        describe_result(Result(winner=winner, reason=reason, turns=9, reputation=(4, 21)), lang, ["Ada", "Bob"]) == text
    )


def test_kinds_from_a_later_version_still_get_words():
    view = Scenario(cards=CARDS).view(0)
    assert Option(kind="bury_alive", card="w:ox").describe(view) == "Bury alive Ox"
    assert Event(number=0, kind="sea_change", card="new:card").describe(view.cards) == "Sea change: new:card."
    assert st.Decision(id=1, seat=0, kind="bid", options=(Option(kind="pass"),)).describe(view, "cs") == "Vyber."


@pytest.mark.parametrize("seed", range(len(DECKS)))
def test_in_whole_games_options_differ_and_every_event_is_known(seed):
    decks = [st.load_deck(DECKS[seed]), st.load_deck(DECKS[seed - 1])]
    game, chance = st.Game(decks, seed=seed, rules=st.Rules(credits=40, max_turns=40)), random.Random(seed)
    while decision := game.decision:
        view = game.view(decision.seat)
        for lang in ("en", "cs"):
            said = [decision.describe(view, lang), *(option.describe(view, lang) for option in decision.options)]
            assert len(set(said)) == len(said), said
            assert not re.search(r"None|[{}]|\?\B[^\n]", "\n".join(said[1:])), said
        game.choose(chance.choice(decision.options[1:] or decision.options))
    for event in game.events(0):
        english, czech = event.describe(game.cards), event.describe(game.cards, "cs")
        assert english != czech or english == "", event
        assert not re.search(r"None|[{}?]", english + czech), event
