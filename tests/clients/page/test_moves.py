"""The page makes no move that the player didn't mean, and offers every one that they could."""

import time

import pytest
from support.browser import PHONE
from support.browser_cards import card

from supertrooper.testing import Placed, Side

HAND, NEAR, FAR = ".hand-cards", ".side.near", ".side.far"


def centre(tab, selector):
    box = tab.page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def answer(tab, selector):
    """Presses something that answers the question, and gives the next one."""
    tab.answered = tab.question()["decision"]
    tab.press(selector)
    return tab.question()


def play_by_touch(tab, selector):
    tab.press(selector)
    return answer(tab, ".menu .answer")


def log(tab):
    return tab.page.locator(".log").text_content()


def twice(tab, spot, *, touch, counted=False):
    """Two clicks or taps that the browser dates 0.15 s apart, with the page's answer to the first in between."""
    devtools, start, at = tab.context.new_cdp_session(tab.page), time.time(), {"x": spot[0], "y": spot[1]}
    tab.answered = tab.question()["decision"]
    for number in (1, 2):
        when = {"timestamp": start + 0.15 * (number - 1)}
        if touch:
            devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [at], **when})
            devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], **when})
        else:
            press = {"button": "left", "clickCount": number if counted else 1, **at, **when}
            for kind in ("mousePressed", "mouseReleased"):
                devtools.send("Input.dispatchMouseEvent", {"type": kind, **press})
        tab.question()


def test_a_tap_reads_a_lit_target_and_a_tap_beside_the_card_only_closes_it(sit_at, expect):
    tab = sit_at(Side(battle=["Mage"], hand=["Lash"]), Side(battle=["Cadet"]), **PHONE)
    page = tab.page
    question = play_by_touch(tab, card("lash", HAND))
    if question["kind"] == "caster":
        question = play_by_touch(tab, card("mage", NEAR))
    assert question["kind"] == "target"

    target = centre(tab, card("cadet", FAR))
    for opened in (card("cadet", FAR), card("mage", NEAR)):
        tab.press(opened)
        expect(page.locator(".menu .full")).to_be_visible()
        assert target[1] < page.locator(".menu").bounding_box()["y"]
        time.sleep(0.4)  # so that this is no double tap, which would be dropped for another reason
        page.touchscreen.tap(*target)
        expect(page.locator(".menu")).to_be_hidden()
        time.sleep(0.4)
    assert "Lash" not in log(tab)

    tab.press(card("cadet", FAR))
    tab.press(".menu .answer")
    expect(page.locator(f"{FAR} .wounded")).to_have_count(1)


def test_a_tap_on_the_opponents_bar_declares_no_attack(sit_at, expect):
    tab = sit_at(Side(battle=["Cadet"]), Side(), **PHONE)
    assert play_by_touch(tab, card("cadet", NEAR))["kind"] == "defender"
    tab.press(".status.far .who")
    assert answer(tab, '[data-move="back"]')["kind"] == "main"
    assert "attacks" not in log(tab)


def test_a_double_tap_on_play_does_not_end_the_turn_beneath_it(sit_at, expect):
    tab = sit_at(Side(hand=["Cadet"]), Side(), **PHONE)
    spot = centre(tab, '[data-move="end_turn"]')
    tab.press(card("cadet", HAND))
    twice(tab, spot, touch=True)
    expect(tab.page.locator(f"{NEAR} .unit")).to_have_count(1)
    answer(tab, '[data-move="mine"]')
    expect(tab.page.locator(".beacon .turn")).to_have_text("Turn 3")


@pytest.mark.parametrize("counted", [True, False])
def test_a_double_click_on_mine_mines_once(sit_at, expect, counted):
    tab = sit_at(Side(hand=["Cadet"], credits=5), Side())
    twice(tab, centre(tab, '[data-move="mine"]'), touch=False, counted=counted)
    answer(tab, card("cadet", HAND))
    expect(tab.page.locator(f"{NEAR} .unit")).to_have_count(1)
    assert log(tab).count("Ada mines") == 1


# Every button of the question, and the turn's, must be whole on the screen with nothing over it; and so must its words.
OUT_OF_SIGHT = """() => [...document.querySelectorAll(":is(.prompt, .moves) button, .question > *")].filter(element => {
    const box = element.getBoundingClientRect();
    const corners = [[box.left + 6, box.top + 3], [box.right - 6, box.bottom - 3]];
    const squeezed = element.scrollWidth > element.clientWidth + 1 || box.height > 1.5 * box.width;
    return squeezed || corners.some(([x, y]) => !element.contains(document.elementFromPoint(x, y)));
}).map(element => element.textContent)"""


@pytest.mark.parametrize("language", ["en", "cs"])
def test_every_kind_of_question_has_its_buttons_in_sight_on_a_phone(sit_at, language):
    def attacks(view, decision):
        wanted = [option for option in decision.options if option.kind in ("attack", "defender")]
        return (wanted or decision.options)[0]

    tab = sit_at(
        Side(
            battle=[Placed("Mage", attached=["Rifle"]), "Mage", "Cadet", "Trench", "drill:markup"],
            hand=["Titan", "Twin", "Quiz", "Knife", "Lash", "Veto", "Titan"],
            deck=["Cadet"] * 9,
            grave=["Pilot"],
            credits=20,
        ),
        Side(battle=["Cadet", "Twin"]),
        Side(),
        bot=attacks,
        locale=language,
        **PHONE,
    )
    seen = set()

    def look(question):
        seen.add(question["kind"])
        assert (question["kind"], tab.evaluate(OUT_OF_SIGHT)) == (question["kind"], [])
        return question

    def finish(question):
        """Gives the first answer to every question, until the player has a move again."""
        while look(question)["kind"] != "main":
            if tab.page.locator(".prompt .answer").count():
                question = answer(tab, ".prompt .answer")
            else:
                question = play_by_touch(tab, ".board .lit")

    for name in ("quiz", "twin", "knife"):
        finish(play_by_touch(tab, card(name, HAND)))
    finish(answer(tab, '[data-move="end_turn"]'))
    finish(play_by_touch(tab, card("lash", HAND)))
    look(play_by_touch(tab, card("cadet", NEAR)))
    finish(play_by_touch(tab, f"{FAR} .lit"))
    playing = {"main", "priority", "caster", "host", "target", "opponent", "discard", "recover", "give_up", "amount"}
    assert seen == playing | {"defender", "tactic", "zone", "gear", "choose", "fetch", "may", "mode"}


@pytest.mark.parametrize(("move", "stowed"), [("done", ["knife"]), ("stow", ["rifle", "knife"])])
def test_done_leaves_gear_as_it_is_shown(sit_at, move, stowed):
    tab = sit_at(Side(battle=[Placed("Cadet", attached=["Rifle"])], hand=["Knife"]), Side())
    question = answer(tab, card("knife", HAND))
    if question["kind"] == "host":
        question = answer(tab, card("cadet", NEAR))
    assert question["kind"] == "gear"
    assert answer(tab, f'[data-move="{move}"]')["kind"] == "main"
    shown = tab.page.locator(".tab.stowed").evaluate_all("tabs => tabs.map(tab => tab.dataset.card)")
    assert shown == [f"drill:{name}" for name in stowed]


@pytest.mark.parametrize("kind", ["mine", "transfer"])
def test_the_table_stops_at_an_opponents_mining_and_transfer(sit_at, expect, kind):
    def moves_once(view, decision):
        wanted = [option for option in decision.options if option.kind == kind and view.actions == 2]
        return (wanted or decision.options)[0]

    tab = sit_at(Side(hand=["Spanner"]), Side(battle=["Pilot"]), bot=moves_once)
    assert answer(tab, '[data-move="end_turn"]')["kind"] == "priority"
    answer(tab, card("spanner", HAND))
    tab.press(".item .lit")
    expect(tab.page.locator(".log")).to_contain_text("is cancelled by Spanner")


def test_a_question_whose_only_answer_is_done_is_not_asked(sit_at, expect):
    tab = sit_at(Side(hand=["Twin"]), Side())
    assert answer(tab, card("twin", HAND))["kind"] == "main"
    expect(tab.page.locator(f"{NEAR} .unit")).to_have_count(1)


def test_either_card_of_a_linked_pair_takes_a_click(sit_at, expect):
    tab = sit_at(Side(battle=["Cadet"], hand=["Twin"]), Side())
    answer(tab, card("twin", HAND))
    answer(tab, card("cadet", NEAR))
    expect(tab.page.locator(".pair .lit")).to_have_count(2)
    for name in ("twin", "cadet"):
        assert answer(tab, card(name, ".pair"))["kind"] == "defender"
        answer(tab, '[data-move="back"]')
