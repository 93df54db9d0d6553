"""The page loses no seat, no wish and nothing that was typed."""

import re

from support.browser import PHONE, Served
from support.browser_cards import DRILL, fields_one_card, join, opponent


def open_table(tab, name=""):
    """Gives the invitation's link."""
    tab.press(tab.button("Open a table"))
    tab.page.fill('[name="table"]', name)
    tab.press('dialog [type="submit"]')
    return tab.page.locator(".notice .link").input_value()


def two_tabs(served, open_tab):
    """Ada and Bo in one browser, playing each other."""
    ada = open_tab(f"{served.url}#name=Ada")
    link = open_table(ada, "friday")
    bo = open_tab(f"{link}&name=Bo", beside=ada)
    bo.press(".first .primary")
    for tab in (ada, bo):
        tab.page.locator(".board").wait_for()
    return ada, bo


def test_a_closed_tab_is_offered_its_own_seat_first_and_not_the_other_tabs(served, open_tab, expect):
    ada, bo = two_tabs(served, open_tab)
    ada.page.close()
    expect(bo.page.locator(".status.far")).to_contain_text(re.compile(r"disconnected, \d:\d\d left"))

    again = open_tab(served.url, beside=bo)
    expect(again.page.locator(".first em")).to_have_text(["Your seat, as Ada", "Bo is playing in another window"])
    expect(again.page.locator(".tables .rows button")).to_have_text("Back to my game")
    again.press(again.button("Back to my game"))
    expect(again.page.locator(".status.near .who b")).to_have_text("Ada")
    expect(bo.page.locator(".status.near .who b")).to_have_text("Bo")
    expect(bo.page.locator(".status.far .who")).to_have_text("Ada")


def test_starting_another_game_keeps_the_way_back_to_the_first(served, open_tab, expect):
    opponent(served)
    first = open_tab(served.url)
    join(first)
    first.page.locator(".board").wait_for()
    second = open_tab(served.url, beside=first)
    first.page.close()
    open_table(second, "other")
    second.press(second.button("Leave the table"))
    second.press(second.button("Back to my game"))
    expect(second.page.locator(".status.far .who b")).to_have_text("Bo")


def test_a_selection_dragged_out_of_a_dialog_and_a_stray_click_keep_the_list(served, open_tab, expect):
    tab = open_tab(served.url)
    page, mouse = tab.page, tab.page.mouse
    tab.press(tab.button("How to play"))
    mouse.move(640, 400)
    mouse.down()
    mouse.move(5, 400)
    mouse.up()
    expect(page.locator("dialog")).to_be_visible()
    mouse.click(5, 5)
    expect(page.locator("dialog")).to_have_count(0)

    tab.press(tab.button("Paste a deck"))
    page.fill("textarea", "4 Cadet")
    mouse.click(5, 700)
    expect(page.locator("textarea")).to_have_value("4 Cadet")
    page.keyboard.press("Escape")
    tab.press(tab.button("Paste a deck"))
    expect(page.locator("textarea")).to_have_value("4 Cadet")


def test_a_rematch_offer_and_an_open_replay_outlast_each_other_and_a_reload(served, open_tab, expect):
    ada, bo = two_tabs(served, open_tab)
    ada.concede()
    ada.press(ada.button("Rematch"))
    ada.press(ada.button("Replay"))
    ada.page.get_by_label("Viewpoint").select_option(label="Seen by Bo")
    expect(ada.page.locator(".status.near .who b")).to_have_text("Bo")
    ada.page.keyboard.press("ArrowRight")
    position = ada.page.locator(".position").inner_text()

    ada.page.reload()
    expect(ada.page.locator(".position")).to_have_text(position)
    expect(ada.page.locator(".status.near .who b")).to_have_text("Bo")
    bo.press(bo.button("Accept the rematch"))
    expect(ada.page.locator(".playback")).to_have_count(0)
    assert ada.question()["kind"] == "main"


def test_a_place_in_the_pairing_line_outlasts_a_reload(served, open_tab, expect):
    tab = open_tab(served.url)
    tab.press(tab.button("Play"))
    expect(tab.page.locator(".radar")).to_be_visible()
    tab.page.reload()
    expect(tab.page.locator(".radar")).to_be_visible()
    served.over_tcp("Bo", lambda client: client.play(fields_one_card, "cadets"))
    expect(tab.page.locator(".status.far .who b")).to_have_text("Bo")


def test_a_concession_made_while_the_server_is_down_counts_when_it_is_back(open_tab, expect, tmp_path):
    with Served(**DRILL, data=tmp_path) as served:
        opponent(served)
        tab = open_tab(served.url)
        join(tab)
        tab.pass_until("main")
    expect(tab.page.locator(".offline")).to_be_visible()
    tab.concede()
    with Served(served.web_port, **DRILL, data=tmp_path):
        expect(tab.page.locator(".verdict")).to_contain_text("Defeat")
        tab.page.close()


def test_an_invitation_is_first_on_a_phone_even_after_a_finished_game(served, open_tab, expect):
    opponent(served)
    tab = open_tab(served.url, **PHONE)
    join(tab)
    tab.page.locator(".board").wait_for()
    tab.concede()
    expect(tab.page.locator(".verdict")).to_be_visible()

    link = open_table(open_tab(f"{served.url}#name=Cyril"), "pátek večer")
    tab.page.goto(link)
    invitation = tab.page.locator(".first > li").first
    expect(invitation).to_contain_text("You are invitedpátek večer")
    expect(invitation.get_by_role("button", name="Join")).to_be_in_viewport(ratio=1)
    tab.page.reload()
    tab.press(tab.button("Join"))
    expect(tab.page.locator(".status.far .who b")).to_have_text("Cyril")


def test_a_table_that_has_closed_is_said_to_have_and_is_not_opened_again(served, open_tab, expect):
    host = open_tab(served.url)
    guest = open_tab(open_table(host, "friday"))
    join_button = guest.button("Join").element_handle()
    host.press(host.button("Leave the table"))
    expect(host.page.locator(".lobby")).to_be_visible()
    # As if it were pressed just before the list is refreshed.
    join_button.evaluate("button => button.click()")
    expect(guest.page.locator(".toast")).to_have_text("That table has closed.")
    expect(guest.page.locator(".first")).to_contain_text("You were invited to “friday”, but that table has closed.")
    assert served.server.tables() == []


def test_a_waiting_table_comes_back_under_its_name_even_from_a_server_with_no_journal(open_tab, expect):
    with Served(**DRILL) as served:
        tab = open_tab(served.url)
        open_table(tab)
        tab.press(tab.button("Leave the table"))
        link = open_table(tab)
        (name,) = [table.name for table in served.server.tables()]
    expect(tab.page.locator(".offline")).to_be_visible()
    for reload in (False, True):
        with Served(served.web_port, **DRILL) as served:
            if reload:
                tab.page.goto(served.url)
            expect(tab.page.locator(".offline")).to_be_hidden()
            guest = open_tab(link)
            expect(guest.page.locator(".first b")).to_have_text(name)
            expect(tab.page.locator(".notice .link")).to_have_value(link)
            guest.page.close()
            tab.page.goto("about:blank")


def test_a_table_whose_host_has_gone_does_not_look_open(served, open_tab, expect):
    host = open_tab(f"{served.url}#name=Bo")
    open_table(host, "friday")
    host.page.close()
    row = open_tab(served.url).page.locator(".tables li.deserted")
    expect(row).to_contain_text(re.compile(r"Bo \(disconnected, \d:\d\d left\)"))
    expect(row.locator(".primary")).to_have_count(0)
