"""Games in the browser, from the lobby to the result."""

import re

import pytest
from support.browser import PHONE, Served
from support.browser_cards import DRILL, MARKUP, fields_one_card, join, opponent
from support.browser_firefox import open_firefox

import supertrooper as st

CENTRE = """selector => {
    const box = document.querySelector(".deck .art") && document.querySelector(selector).getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def test_a_whole_game_is_played_by_clicks_against_a_bot_and_watched_again(open_tab, expect, tmp_path):
    with Served(bots=["greedy"], seed=3, data=tmp_path) as served:
        tab = open_tab(served.url)
        page = tab.page
        page.fill('[name="name"]', "Ada")
        page.get_by_role("button", name="Play", exact=True).click()
        assert "defender" in tab.play_game()
        expect(page.locator(".verdict")).to_contain_text("on reputation")
        score = page.locator(".score.reputation b").all_inner_texts()
        assert max(map(int, score)) >= 20

        tab.press(tab.button("Replay"))
        slider = page.get_by_role("slider")
        expect(page.locator(".score.reputation b")).to_have_text(["0", "0"])
        expect(page.locator(".thumb:not(.back)")).to_have_count(7)
        page.get_by_label("Viewpoint").select_option(label="Seen by Ada")
        expect(page.locator(".thumb.back")).to_have_count(7)
        slider.press("End")
        expect(page.locator(".score.reputation b")).to_have_text(score)
        tab.press(tab.button("Close"))
        tab.press(tab.button("Lobby"))
        expect(page.locator(".replays li")).to_contain_text("Ada × greedy")

        # The link that `play --web` opens leads straight to a table.
        page.goto(f"{served.url}#bot=greedy&deck=krite&name=Eve")
        expect(page.locator(".status .who b")).to_have_text(["greedy", "Eve"])
        page.locator(".status.near .count.deck").click()
        expect(page.locator(".pile").last).to_contain_text("Krite")
        page.close()


def test_a_whole_game_is_played_by_clicks_in_firefox(tmp_path):
    with Served(bots=["greedy"], seed=3, rules=st.Rules(goal=8)) as served, open_firefox(tmp_path) as tab:
        tab.goto(served.url)
        tab.click(*tab.wait_for(CENTRE, ".button.big"))
        assert "defender" in tab.play_game()
        assert "on reputation" in tab.evaluate("() => document.querySelector('.verdict').textContent", None)
        assert tab.errors == []


def test_a_surprise_cancels_a_tcp_players_card_in_their_turn(served, open_tab, expect):
    async def play(client):
        seat = await client.join("cadets", table="friday")
        async for news in seat:
            if cancelled := [event for event in news.events if event.kind == "cancel"]:
                return cancelled[0], news.view.active
            if news.decision:
                await seat.choose(fields_one_card(news.view, news.decision))

    seen_by_bo = served.over_tcp("Bo", play)
    tab = open_tab(served.url, reduced_motion="no-preference")
    page = tab.page
    join(tab, "vetoes")
    tab.pass_until("priority")
    expect(page.locator(".status.far")).to_have_class(re.compile("active"))
    expect(page.locator(".prompt")).to_contain_text("Spring a surprise?")
    expect(page.locator(".beacon")).to_contain_text("PriorityYou")
    expect(page.locator(".briefing")).to_contain_text("Cadet")

    tab.press('.hand-cards .lit[data-card="drill:veto"]')
    expect(page.locator(".item .lit")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".item .lit")).to_have_count(0)
    tab.press(".hand-cards .lit")
    tab.press(".item .lit")

    expect(page.locator(".log")).to_contain_text("Cadet is cancelled by Veto.")
    event, active = seen_by_bo.result(60)
    assert (event.card, event.cause_card, active) == ("drill:cadet", "drill:veto", 0)


def test_a_reload_and_a_restart_of_the_server_return_to_the_same_seat(open_tab, expect, tmp_path):
    with Served(**DRILL, data=tmp_path) as served:
        opponent(served)
        tab = open_tab(served.url)
        page = tab.page
        join(tab)
        tab.pass_until("main")
        page.locator(".hand-cards .lit").first.click()
        expect(page.locator(".side.near .unit")).to_have_count(1)
        expect(page.locator('.prompt[data-kind="main"]')).to_be_visible()
        board, log = page.locator(".board").inner_text(), page.locator(".log").inner_text()

        page.reload()
        expect(page.locator(".board")).to_have_text(board, use_inner_text=True)
        expect(page.locator(".log")).to_have_text(log, use_inner_text=True)
    expect(page.locator(".offline")).to_be_visible()

    with Served(served.web_port, **DRILL, data=tmp_path):
        expect(page.locator(".offline")).to_be_hidden()
        expect(page.locator(".status.far")).to_contain_text("disconnected")
        expect(page.locator(".log")).to_have_text(log, use_inner_text=True)
        page.get_by_role("button", name="Mine").click()
        expect(page.locator(".item.near")).to_contain_text("Mining")
        page.close()


def test_markup_in_names_and_cards_is_shown_as_text_to_players_and_spectators(served, open_tab, expect):
    opponent(served, "markup", MARKUP)
    tab = open_tab(served.url)
    page = tab.page
    expect(page.locator(".tables .rows > li")).to_contain_text(MARKUP)
    join(tab, "markup")
    tab.pass_until("main")
    page.locator(".hand-cards .piece").first.hover()
    expect(page.locator(".status.far .who b")).to_have_text(MARKUP)
    expect(page.locator(".zoom .name")).to_have_text(MARKUP)
    expect(page.locator(".zoom .text")).to_have_text("</span><script>alert(2)</script>")
    expect(page.locator(".log")).to_contain_text(f"{MARKUP} draws a card.")

    spectator = open_tab(served.url).page
    spectator.get_by_role("button", name="Watch").click()
    expect(spectator.locator(".status.near .who b")).to_have_text(MARKUP)
    expect(spectator.locator(".hand-cards .back").first).to_be_visible()
    expect(spectator.locator(".hand-cards .full, .moves")).to_have_count(0)
    for each in (page, spectator):
        assert each.locator('img[src="x"], body script, b > b, li > b').count() == 0


def test_the_keyboard_alone_goes_from_the_lobby_to_a_forecast_a_wound_and_a_rematch(served, open_tab, expect):
    async def play(client):
        seat = await client.join("cadets", table="friday")
        await seat.play(fields_one_card)
        await seat.rematch()
        async for news in seat:
            if news.view.result is None:
                return news.game

    second_game = served.over_tcp("Bo", play)
    tab = open_tab(served.url)
    page, keys = tab.page, tab.page.keyboard

    def tab_to(selector):
        expect(page.locator(selector).first).to_be_visible()
        for _ in range(40):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return keys.press("Enter")
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    tab_to(".tables .rows button")
    tab.answered = tab.pass_until("main")["decision"]
    tab_to('.lit[data-card="drill:cadet"]')
    expect(page.locator(".side.near .unit")).to_have_count(1)

    # The arrows reach a card that can't be played, which says why.
    tab.question()
    for _ in range(3):
        if not page.locator('[data-card="drill:titan"]:focus').count():
            keys.press("ArrowRight")
    keys.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("90 credits")
    keys.press("Escape")

    tab.answered = tab.question()["decision"]
    keys.press("e")
    tab.pass_until("main")
    tab_to(".side.near .lit")
    expect(page.locator(".side.far .lit:focus")).to_have_count(1)
    keys.press("Enter")
    expect(page.locator(".forecast:focus")).to_contain_text(re.compile("Fight.*defender is wounded"))
    tab.answered = tab.question()["decision"]
    keys.press("Enter")
    tab.pass_until("main")
    expect(page.locator(".unit.wounded .card")).to_have_count(2)
    expect(page.locator(".unit.wounded .card").first).to_have_css("rotate", "90deg")

    tab_to('[aria-label="Settings"]')
    tab_to("dialog .danger")
    tab_to('dialog [type="submit"]')
    expect(page.locator(".verdict")).to_contain_text("Defeat")
    tab_to('[data-move="rematch"]')
    assert second_game.result(60) == 2


def test_a_czech_phone_pastes_a_deck_unlocks_a_table_and_plays_by_taps(served, open_tab, expect):
    opponent(served, password="sesame")
    tab = open_tab(served.url, locale="cs", **PHONE)
    page = tab.page
    page.get_by_role("button", name="Vložit balíček").tap()
    for text, outcome in (
        ("1 Titan\n3 Kadett", ".fault:has-text('deck:2')"),
        ("1 Titan\n3 Kadet", ".deck:has(:checked):has-text('Můj balíček')"),
    ):
        page.fill("textarea", text)
        tab.press(tab.button("Použít balíček"))
        expect(page.locator(outcome)).to_be_visible()
    expect(page.locator("dialog")).to_have_count(0)
    tab.press(tab.button("Přisednout"))
    page.fill('[name="password"]', "barley")
    page.keyboard.press("Enter")
    expect(page.locator(".fault")).to_have_text("Stůl má jiné heslo.")
    page.fill('[name="password"]', "sesame")
    page.keyboard.press("Enter")

    tab.pass_until("main")
    tab.press(".hand-cards .lit")
    expect(page.locator(".menu .full .name")).to_have_text("Kadet")
    expect(page.locator(".side.near .unit")).to_have_count(0)
    tab.press(".menu .answer")
    expect(page.locator(".side.near .unit")).to_contain_text("Kadet")
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [390, 844]


def test_a_table_opens_with_its_scenery_though_the_server_has_stopped_serving_files(open_tab):
    with Served(bots=["greedy"], seed=3) as served:
        tab, missed = open_tab(served.url), []
        tab.page.wait_for_load_state("networkidle")
        tab.context.route("**/*.svg", lambda route: (missed.append(route.request.url), route.abort()))
        tab.page.fill('[name="name"]', "Ada")
        tab.press(tab.button("Play"))
        tab.question()
        tab.page.screenshot()  # pictures are fetched when they are first drawn
        assert missed == []
        tab.page.close()


def test_an_answer_that_the_server_never_got_is_asked_for_again(open_tab, expect, tmp_path):
    with Served(**DRILL, data=tmp_path) as served:
        opponent(served)
        tab = open_tab(served.url)
        join(tab)
        question = tab.pass_until("main")
    expect(tab.page.locator(".offline")).to_be_visible()
    tab.click_through(question)
    with Served(served.web_port, **DRILL, data=tmp_path):
        assert tab.question()["decision"] == question["decision"]
        tab.page.get_by_role("button", name="Mine").click()
        expect(tab.page.locator(".item.near")).to_contain_text("Mining")
        tab.page.close()
