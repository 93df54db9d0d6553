"""What the terminal table shows."""

import random

import pytest
from support.terminal import POOL, screen_of

import supertrooper as st
from supertrooper.cards import DECKS
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.menu import Menu
from supertrooper.cli.terminal.narrator import Narrator
from supertrooper.testing import Placed, Scenario, Side

NAMES = ("Ada", "Bob", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ida", "Jo")


def picture(game, seat, lang="en", width=80, height=24, opened=None):
    names = NAMES[: game.seats]
    screen, shown = screen_of(width, height)
    view, narrator = game.view(seat), Narrator(game.cards, names, lang)
    narrator.tell(game.events(seat)[-30:], view)
    decision = game.decision if game.decision.seat == seat else None
    forecasts = {option: game.forecast(option) for option in decision.options} if decision else {}
    board = Board(view, names, [""] * game.seats, lang, width, opened)
    screen.draw(narrator.lines, 0, board, Menu(view, decision, forecasts, lang, screen.console, names), [])
    return [line.rstrip() for line in shown().split("\n")]


def test_a_warrior_shows_its_effective_stats_wound_and_gear():
    table = Scenario(Side(battle=[Placed("Cub", wounded=True, attached=["Axe"]), "Cub"]), cards=POOL)
    lines = picture(table.game, 1)
    assert " ground     Cub #1  F5 S0 D2 V2  WOUNDED · + Axe" in lines
    assert " ground     Cub #2  F2 S0 D2 V2" in lines


def test_only_playable_cards_in_the_hand_have_a_number():
    lines = picture(Scenario(Side(hand=["Cub", "tt:ox", "Cub"], credits=3), cards=POOL).game, 0)
    assert " 3 Cub ×2  2c  F2 S0 D2 V2" in lines
    assert "   [red]Ox 12c F5 S0 D5 V12" in lines


def test_the_queue_is_a_stack_and_answers_are_indented_in_the_log():
    table = Scenario(Side(hand=["Cub", "Nope", "Axe"]), Side(hand=["Nope", "Axe"]), cards=POOL)
    lines = picture(table.play("Cub").play("Nope", "Cub").play("Nope", "Nope").game, 1)
    top = lines.index(" Queue   1. Ada: Nope → Nope")
    assert lines[top + 1 : top + 3] == ["         2. Bob: Nope → Cub", "         3. Ada: Cub"]
    start = lines.index("  Ada plays Cub.")
    assert lines[start + 1 : start + 3] == [
        "    Bob springs a surprise: Nope on Cub!",
        "      Ada springs a surprise: Nope on Nope!",
    ]


def test_an_attack_shows_its_forecast():
    table = Scenario(Side(battle=["tt:ox"]), Side(battle=[Placed("Cub", wounded=True)]), cards=POOL)
    lines = picture(table.pick("tt:ox", "Cub").game, 0, width=120)
    assert "How does [red]Ox attack Cub?" in lines
    assert " 1 Fight – The defender is killed, your attacker is unharmed; you gain 2 reputation." in lines


def test_forecasts_go_only_where_that_makes_the_table_fit():
    game = Scenario(Side(battle=["tt:ox"]), Side(battle=["Cub"]), cards=POOL).pick("tt:ox", "Cub").game
    kinds = set()
    for height in range(4, 25):
        lines = picture(game, 0, width=40, height=height)
        kinds.add(("fits" if len(lines) < height else "scrolls", any("Fight –" in line for line in lines)))
    assert kinds == {("fits", True), ("fits", False), ("scrolls", True)}


def test_a_name_cannot_steer_the_terminal():
    screen, _ = screen_of()
    table = Scenario(Side(hand=["Cub"]), cards=POOL).play("Cub")
    names = ("\x1b]0;owned\x07", "[bold]\u202eBob\n")
    narrator = Narrator(POOL, names, "en")
    narrator.tell(table.game.events(0))
    lines = [*narrator.lines, *Board(table.view(0), names, ("", ""), "en", screen.console.width).lines()]
    assert "[bold]" in "".join(map(str, lines))
    assert all(line.plain.isprintable() for line in lines)


def test_a_crowded_table_fits_80_by_24_with_every_option():
    side = Side(battle=["Cub"] * 8, hand=["Cub", "tt:ox", "Axe", "Nope"], credits=20)
    table = Scenario(side, side, cards=POOL)
    lines = picture(table.game, 0, "cs")
    assert len(lines) <= 23
    text = "\n".join(lines)
    assert all(f"{number:>2} " in text for number in range(1, len(table.decision.options) + 1))
    assert text.count("Z2 S0 O2 H2") == 17


@pytest.mark.parametrize(("lang", "width", "height"), [("en", 80, 24), ("cs", 80, 24), ("cs", 40, 60)])
def test_real_games_fit_the_screen(lang, width, height):
    game, chance = st.Game([st.load_deck("wailing"), st.load_deck("forest")], seed=1), random.Random(1)
    while game.decision and game.turn < 12:
        if game.decision.kind != "priority":
            lines = picture(game, game.decision.seat, lang, width, height)
            assert len(lines) == height - 1
            assert max(map(len, lines)) <= width
        game.choose(chance.choice(game.decision.options))


def test_a_larger_table_shows_every_opponent_at_a_glance_and_one_in_full():
    sides = Side(), Side(battle=[Placed("Cub", wounded=True), "tt:ox"]), Side(battle=["Cub"], reputation=9), Side()
    game = Scenario(*sides, cards=POOL).game
    game.concede(3)
    lines = picture(game, 0)
    first = next(at for at, line in enumerate(lines) if line.startswith("  2 Bob"))
    assert lines[first].endswith("5/0/5/12 2/0/2/2!")
    assert lines[first + 1].startswith("  3 Cy   9/20")
    assert lines[first + 2].endswith("is out")
    assert lines[first + 3].startswith("── Cy ")  # the leader
    assert any(line.startswith("── Bob ") for line in picture(game, 0, opened=1))


def test_a_larger_table_says_whose_turn_and_whose_priority_it_is():
    table = Scenario(Side(hand=["Cub"]), Side(hand=["Nope"]), Side(hand=["Nope"]), cards=POOL).play("Cub")
    lines = picture(table.game, 2)
    assert [line[:7] for line in lines if "hand" in line and "──" not in line] == ["▸ 1 Ada", " ?2 Bob"]
    assert any("· Ada · priority: Bob" in line for line in lines)


@pytest.mark.parametrize(("seats", "lang"), [(4, "en"), (8, "cs"), (10, "en")])
def test_larger_games_fit_80_by_24_with_every_player_and_option(seats, lang):
    decks = [st.load_deck(DECKS[seat % len(DECKS)]) for seat in range(seats)]
    game, chance = st.Game(decks, seed=seats), random.Random(1)
    while game.decision and game.turn < 2 * seats + 4:
        if game.decision.kind != "priority":
            lines = picture(game, game.decision.seat, lang)
            text = "\n".join(lines)
            assert (len(lines), max(map(len, lines)) <= 80) == (23, True), text
            assert all(name in text for name in NAMES[:seats])
            assert all(f"{number:>2} " in text for number in range(1, len(game.decision.options) + 1))
        game.choose(chance.choice(game.decision.options))


def test_a_redraw_leaves_a_half_typed_answer_alone():
    screen, _ = screen_of()
    view = Scenario(cards=POOL).view(0)
    menu = Menu(view, None, {}, "en", screen.console)
    screen.draw([], 0, Board(view, NAMES[:2], ("1:00", ""), "en", 80), menu, [])
    before = len(screen.console.file.getvalue())
    screen.draw([], 0, Board(view, NAMES[:2], ("0:59", ""), "en", 80), menu, [])
    written = screen.console.file.getvalue()[before:]
    assert (written[:2], written[-2:]) == ("\x1b7", "\x1b8")
    assert "0:59" in written
    assert "Bob" not in written
    assert "\n" not in written
