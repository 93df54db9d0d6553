"""Three to ten players on the page."""

import pytest
from support.browser import PHONE, Served
from support.browser_cards import DRILL, card, fields_one_card

import supertrooper as st
from supertrooper.testing import Placed, Side


def test_a_game_against_three_bots_is_played_to_its_places_and_asks_nothing_idle(open_tab, expect, tmp_path):
    with Served(
        **DRILL | {"bots": ["greedy"], "rules": st.Rules(min_deck=4, hand_size=4, goal=4)}, data=tmp_path
    ) as served:
        tab = open_tab(served.url)
        page = tab.page
        page.check('input[value="cadets"]')
        page.select_option('[name="seats"]', "4")
        page.get_by_label("The bot's deck").select_option("cadets")
        tab.press(tab.button("Play"))
        assert "priority" not in tab.play_game()
        expect(page.locator(".ranking li")).to_have_count(4)
        expect(page.locator(".ranking li").first).to_contain_text("1. ")

        tab.press(tab.button("Replay"))
        page.get_by_label("Viewpoint").select_option("3")
        expect(page.locator(".opponent .heading b").first).to_have_text("Trooper")
        page.close()


@pytest.mark.parametrize(("seats", "screen"), [(4, {}), (8, PHONE), (10, PHONE)], ids=["4", "8-phone", "10-phone"])
def test_every_opponent_is_seen_at_a_glance_and_any_can_be_opened_and_attacked(sit_at, expect, seats, screen):
    between = [Side(battle=["Cadet", "Pilot"], reputation=seat) for seat in range(1, seats - 1)]
    tab = sit_at(Side(battle=["Titan"]), *between, Side(battle=[Placed("Mage", wounded=True)], reputation=15), **screen)
    page, tiles = tab.page, tab.page.locator(".opponent")
    expect(tiles.locator(".points")).to_have_text([*map(str, range(1, seats - 1)), "15"])
    expect(tiles.locator(".trooper")).to_have_count(2 * len(between) + 1)
    for part in (tiles.last, page.locator('[data-move="end_turn"]')):
        expect(part).to_be_in_viewport(ratio=1)

    def choose(selector):
        tab.press(selector)
        if screen:
            tab.press(".menu .answer")

    choose(card("titan"))
    expect(page.locator(".opponent.offering")).to_have_count(seats - 1)
    tab.press(tiles.last)
    choose(card("mage", ".side.far"))
    tab.press(".forecast")
    expect(page.locator(".status.near .score.reputation b")).to_have_text("2")
    expect(tiles.last.locator(".trooper")).to_have_count(0)


def test_the_table_follows_the_player_who_acts_and_one_who_concedes_stays_to_watch(sit_at, expect):
    tab = sit_at(Side(hand=["Veto"]), Side(), Side(hand=["Cadet"]), bot=fields_one_card)
    page = tab.page
    tab.pass_until("priority")
    expect(page.locator(".opponent.active .heading b")).to_have_text("Cyril")
    expect(page.locator(".status.far .who b")).to_have_text("Cyril")
    expect(page.locator(".beacon")).to_contain_text("CyrilPriorityYou")
    tab.concede()
    expect(page.locator(".status.near .who")).to_contain_text("conceded")
    expect(page.locator(".ranking li").last).to_contain_text("3. Ada")


def test_a_table_of_people_and_bots_shows_who_has_come(open_tab, expect):
    with Served(**DRILL | {"bots": ["random"]}) as served:
        tab = open_tab(served.url)
        tab.press(tab.button("Open a table"))
        tab.page.fill('[name="table"]', "friday")
        tab.page.select_option('dialog [name="seats"]', "3")
        tab.page.fill('[name="bots"]', "1")
        tab.press('dialog [type="submit"]')
        expect(tab.page.locator(".chairs li")).to_have_text(["Trooper", "random", "A free seat"])
        served.over_tcp("Bo", lambda client: client.play(fields_one_card, "cadets", table="friday"))
        expect(tab.page.locator(".opponent .heading b")).to_have_text(["random", "Bo"])
        tab.page.close()
