"""`supertrooper replay review`."""

import json

import pytest
from support.tactics import position
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app
from supertrooper.testing import Placed, Side


def review(game, folder, *flags, names=("Ada", "Bo\x1b[2J")):
    (folder / "game.replay").write_bytes(st.Replay.from_game(game, names=names).to_bytes())
    return CliRunner().invoke(app, ["replay", "review", str(folder / "game.replay"), "--iterations", "16", *flags])


def missed_win(hand=()):
    """Ada could kill the Seal for the game. She ends her turn instead, and Bo dives past her for his."""
    seal = Placed("Seal", wounded=True)
    scenario = position(Side(battle=["Brute"], reputation=16), Side(battle=[seal], hand=hand, reputation=18))
    game = scenario.game
    while (decision := game.decision) is not None:
        wanted = [
            option
            for option in decision.options
            if option.kind == "direct" or option.sphere == "underwater" or option.kind == "attack"
        ]
        game.choose(wanted[0] if wanted and decision.seat == 1 else decision.options[0])
    return game


def test_it_names_the_move_that_threw_the_game_away(tmp_path):
    found = json.loads(review(missed_win(), tmp_path, "--json").stdout)
    (mistake,) = found["mistakes"]
    assert (mistake["seat"], mistake["choice"]) == (0, 0)
    assert mistake["chance"] < 0.6 < 0.9 < mistake["better_chance"]
    assert "Seal" in mistake["better"]
    assert all(sum(turn["chances"]) == pytest.approx(1) for turn in found["turns"])


def test_a_move_is_judged_without_the_cards_that_its_player_could_not_see(tmp_path):
    one, other = (review(missed_win([card]), tmp_path, "--json", "--seat", "0") for card in ("Duck", "Wall"))
    assert json.loads(one.stdout)["mistakes"] == json.loads(other.stdout)["mistakes"] != []


@pytest.mark.parametrize(("lang", "words"), [("en", "Better: "), ("cs", "Lépe: ")])
def test_it_draws_a_chart_and_keeps_names_as_text(tmp_path, lang, words):
    printed = review(missed_win(), tmp_path, "--lang", lang).stdout
    assert "  50% │" in printed
    assert words in printed
    assert "\x1b" not in printed


def test_a_player_who_leaves_a_larger_table_has_no_chance_from_then_on(tmp_path):
    game = st.Game([st.load_deck("krite")] * 3, seed=1, first=0)
    game.concede(2)
    while game.turn < 3:
        game.choose(game.decision.options[0])
    found = json.loads(review(game, tmp_path, "--json", "--moves", "0", names=("A", "B", "C")).stdout)
    assert found["turns"][-1]["chances"][2] == 0
