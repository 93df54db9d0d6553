"""Everything on the page can be found and read."""

import json
import re

import pytest
from support.browser import PHONE, Served
from support.browser_cards import CARDS, DRILL, card, idle, join

import supertrooper as st
from supertrooper.cards import parse_deck, parse_set
from supertrooper.cards.text import card_text
from supertrooper.net import Clock
from supertrooper.testing import Placed, Side


def award_games(served, count):
    for number in range(1, count + 1):
        table = served.call(served.server.open_table, f"game {number}", [f"Ada {number}", "Bo"], decks=["cadets"] * 2)
        served.call(table.end, winner=0)


@pytest.mark.parametrize(("language", "screen"), [("en", {}), ("cs", {}), ("cs", PHONE)], ids=["en", "cs", "phone"])
def test_the_way_to_a_game_fits_one_screen_however_many_decks_there_are(open_tab, expect, language, screen):
    with Served(decks={f"deck {number}": st.load_deck("krite") for number in range(14)}) as served:
        page = open_tab(f"{served.url}#table=gone", locale=language, **screen).page
        expect(page.locator(".deck .art")).to_have_count(14)
        for part in (".first", ".deck", ".rivals", '[name="name"]', ".button.big"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=1)
        page.close()


def test_a_long_text_is_marked_as_cut_and_given_whole_with_the_designers_note_apart(sit_at, expect):
    tab = sit_at(Side(hand=["Tome", "Lash"]), Side())
    tab.page.locator(card("tome")).hover()
    whole = card_text(CARDS["drill:tome"], CARDS, "en")
    assert len(whole) > 800
    expect(tab.page.locator(".zoom .whole-text")).to_have_text(whole)
    expect(tab.page.locator(".zoom .designers-note")).to_have_text("Designer's note – Too long by half.")

    def foot_is_marked():
        """Whether hiding the dots changes what the card looks like."""
        face = tab.page.locator(".zoom .text")
        with_dots = face.screenshot()
        face.evaluate("text => text.style.setProperty('--gold', 'transparent')")
        return with_dots != face.screenshot()

    assert foot_is_marked()
    tab.page.locator(card("lash")).hover()
    expect(tab.page.locator(".zoom .name")).to_have_text("Lash")
    assert not foot_is_marked()


def test_czech_capitals_keep_their_accents_on_small_cards(sit_at):
    tab = sit_at(Side(battle=["Mage"]), Side(), locale="cs")
    room_above_the_ink = """name => {
        const [style, pen] = [getComputedStyle(name), document.createElement("canvas").getContext("2d")];
        pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
        const { actualBoundingBoxAscent: ink, fontBoundingBoxAscent: ascent } = pen.measureText(name.textContent);
        const range = document.createRange();
        range.selectNodeContents(name);
        return range.getClientRects()[0].top + ascent - ink - name.getBoundingClientRect().top;
    }"""
    name = tab.page.locator(".side.near .name span")
    assert (name.text_content(), name.evaluate(room_above_the_ink) >= 0) == ("Čaroděj Řehoř", True)


def test_an_open_lobby_learns_of_cards_that_the_host_has_added(open_tab, expect):
    with Served(**DRILL) as served:
        tab = open_tab(served.url)
        expect(tab.page.locator(".deck .art")).to_have_count(3)
    more = parse_set('format = 1\nid = "more"\n[[card]]\nid = "shed"\nname = "Garden Shed"\ntype = "building"')
    cards = CARDS.merge(st.load_cards(more))
    with Served(served.web_port, **DRILL | {"cards": cards, "decks": {"sheds": parse_deck("4 shed", cards=cards)}}):
        tab.press('[data-key="sheds"] [data-key="eye"]')
        expect(tab.page.locator(".pile .name")).to_have_text("Garden Shed")
        tab.page.close()


def test_a_spells_caster_shows_in_the_queue_and_on_the_table(sit_at, expect):
    def casts_with_the_younger(view, decision):
        plays = [option for option in decision.options if option.kind in ("play", "caster")]
        return plays[-1] if plays else idle(view, decision)

    tab = sit_at(Side(hand=["Veto"]), Side(battle=["Mage", "Mage"], hand=["Ward"]), bot=casts_with_the_younger)
    tab.pass_until("priority")
    expect(tab.page.locator(".briefing .caster")).to_have_text("Caster: Mage #2")
    tab.pass_until("main")
    tab.page.locator(card("ward", ".side.far")).hover()
    expect(tab.page.locator(".zoom .notes")).to_contain_text("Caster – Mage #2")
    tab.page.locator(card("mage", ".side.far")).last.hover()
    expect(tab.page.locator(".zoom .notes")).to_contain_text("Has cast – Ward")


def test_the_log_and_the_table_tell_namesakes_apart_alike(sit_at, expect):
    tab = sit_at(Side(battle=["Cadet"]), Side(battle=["Cadet", "Cadet"]))
    page = tab.page
    expect(page.locator(".side.far .name")).to_have_text(["#1Cadet", "#2Cadet"])
    tab.press(".side.near .lit")
    tab.press(page.locator(".side.far .lit").nth(1))
    tab.press(".forecast")
    line = page.locator(".log li", has_text="Cadet #2 (Bo) is wounded.")
    line.hover()
    expect(page.locator(".side.far .mentioned .name")).to_have_text("#2Cadet")
    expect(page.locator(".log")).to_contain_text("Cadet (Ada) is wounded.")


def test_an_uncertain_forecast_says_why(sit_at, expect):
    tab = sit_at(Side(battle=["Cadet"]), Side(battle=[Placed("Cadet", wounded=True), "Trench"]))
    tab.press(".side.near .lit")
    tab.press(".side.far .lit")
    expect(tab.page.locator(".forecast.uncertain").first).to_contain_text(re.compile(r"war zone.*\+2\?"))


def test_the_help_follows_the_tables_rules_and_a_phone_shows_the_goal(sit_at, expect):
    tab = sit_at(Side(), Side(), rules=st.Rules(goal=33, first_attack_turn=5, hand_size=4), **PHONE)
    expect(tab.page.locator(".status.near .score.reputation")).to_have_text("0/33")
    expect(tab.page.locator(".status.near .score.reputation small")).to_be_in_viewport(ratio=1)
    tab.press('[data-key="help"]')
    for words in (
        "Race to 33",
        "From turn 5",
        "up to 4 cards",
        "Mining turns",
        "recycle",
        "Kin can't",
        "ends your actions",
    ):
        expect(tab.page.locator(".lessons")).to_contain_text(words)


def test_a_replay_older_than_the_newest_fifty_can_be_opened(served, open_tab, expect):
    award_games(served, 52)
    tab = open_tab(served.url)
    expect(tab.page.locator(".replays li:not(.more)")).to_have_count(50)
    tab.press(tab.button("Older games"))
    expect(tab.page.locator(".replays li")).to_have_count(52)
    tab.press(tab.page.locator(".replays li button").last)
    expect(tab.page.locator(".status.near .who b")).to_have_text("Ada 1")


def test_in_the_viewer_the_arrows_work_after_any_click_and_each_viewpoint_is_fetched_once(sit_at, expect):
    tab = sit_at(Side(battle=["Cadet"], hand=["Veto"]), Side(hand=["Veto"]))
    page, fetched = tab.page, []
    tab.answered = tab.question()["decision"]
    tab.press('[data-move="end_turn"]')
    tab.question()
    tab.concede()
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: fetched.append(json.loads(text)["type"])))
    page.reload()
    tab.press(tab.button("Replay"))
    expect(page.locator(".position")).to_contain_text("1 /")  # until then, the cards are the finished table's
    for clicked in (card("cadet"), ".log", '[data-key="previous"]', ".side.far"):
        tab.press(clicked)
        page.keyboard.press("ArrowRight")
        expect(page.locator(".position")).to_contain_text("2 /")
        page.keyboard.press("ArrowLeft")
        expect(page.locator(".position")).to_contain_text("1 /")
    for viewpoint in ["0", "1", "open"] * 7 + ["1"]:
        page.get_by_label("Viewpoint").select_option(viewpoint)
    expect(page.locator(".status.near .who b")).to_have_text("Bo")
    assert fetched.count("get_replay") <= 3


def test_a_loss_on_time_shows_the_spent_clock_after_a_restart(open_tab, expect, tmp_path):
    async def waits(client):
        async for _ in await client.join("cadets", table="friday", clock=Clock(total=2)):
            pass

    with Served(**DRILL, data=tmp_path) as served:
        served.over_tcp("Bo", waits)
        tab = open_tab(served.url)
        join(tab)
        expect(tab.page.locator(".verdict")).to_contain_text("on time")
        clocks = tab.page.locator(".clock b").all_inner_texts()
        assert sorted(clocks) == ["0:00", "0:02"]
    with Served(served.web_port, **DRILL, data=tmp_path):
        tab.page.reload()
        expect(tab.page.locator(".clock b")).to_have_text(clocks)
        tab.page.close()


def test_the_time_for_a_choice_counts_down_from_the_servers_reading(sit_at, expect):
    tab = sit_at(Side(), Side(), clock=Clock(decision=600))
    clock = tab.page.locator(".status.near .clock b")
    expect(clock).not_to_have_text(re.compile("10:00|9:59"))
    tab.page.reload()
    assert "5:00" < clock.inner_text() < "9:59"
