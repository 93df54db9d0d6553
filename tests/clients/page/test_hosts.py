"""The page under a host: their terms, their password, their word, and their tournament."""

import re
import secrets

from support.browser import Served, certified
from support.browser_cards import DRILL, idle

import supertrooper as st
from supertrooper.net import Clock
from supertrooper.testing import Side
from supertrooper.tournaments import Tournament

HOUSE = {"rules": st.Rules(min_deck=4, hand_size=4, max_copies=4, goal=30), "clock": Clock(decision=600, window=0.01)}


def test_the_form_changes_only_what_it_names_and_a_guest_sees_the_difference(open_tab, expect):
    with Served(**DRILL | HOUSE) as served:
        host = open_tab(served.url)
        host.press(host.button("Open a table"))
        expect(host.page.locator('[name="goal"]')).to_have_attribute("placeholder", "30")
        host.page.fill('[name="goal"]', "12")
        host.page.fill('[name="minutes"]', "5")
        host.press('dialog [type="submit"]')
        guest = open_tab(host.page.locator(".link").input_value())
        (table,) = served.server.tables()
        assert table.rules == st.Rules(min_deck=4, hand_size=4, max_copies=4, goal=12)
        assert table.clock == Clock(total=300, decision=600, window=0.01)
        differences = ["Goal: 12 (usually 30)", "Time for the game: 5:00 (usually no limit)"]
        expect(guest.page.locator(".first .terms li")).to_have_text(differences)
        for tab in (host, guest):
            tab.page.close()


def test_under_fixed_rules_the_form_offers_no_terms(open_tab, expect):
    with Served(**DRILL | HOUSE, fixed_rules=True) as served:
        tab = open_tab(served.url)
        tab.press(tab.button("Open a table"))
        expect(tab.page.locator("dialog")).to_contain_text("The host has fixed the rules")
        expect(tab.page.locator('[name="goal"]')).to_have_count(0)
        tab.press('dialog [type="submit"]')
        expect(tab.page.locator(".radar")).to_be_visible()
        tab.page.close()


def test_a_closed_server_shows_nothing_before_its_password_and_then_follows_the_link(open_tab, expect):
    with Served(**DRILL, password="sesame", tls=certified()[0]) as served:
        table = served.call(served.server.open_table, "final", ["Ada", "Bo"])
        assert table.links[0].startswith("https://")
        tab = open_tab(table.links[0], ignore_https_errors=True)
        for password, outcome in (("barley", "That is not the server's password."), ("sesame", "A seat is reserved")):
            expect(tab.page.locator("h1")).to_have_text("This server needs its password.")
            expect(tab.page.locator("body")).not_to_contain_text("final")
            tab.page.fill('[name="password"]', password)
            tab.page.keyboard.press("Enter")
            expect(tab.page.locator("body")).to_contain_text(outcome)
        tab.press(tab.button("Take my seat"))
        expect(tab.page.locator(".chairs li")).to_have_text(["Ada", "Bonot here yet"])
        tab.page.close()


def test_an_announcement_is_shown_as_text_and_a_kick_is_explained(served, sit_at, expect):
    tab = sit_at(Side(), Side())
    served.call(served.server.announce, "Last <b>round</b>")
    expect(tab.page.locator(".announcement")).to_contain_text("Last <b>round</b>")
    served.call(served.server.kick, "Ada")
    expect(tab.page.locator("h1")).to_have_text("The host has removed you from the server.")
    expect(tab.page.locator(".offline")).to_be_hidden()


def test_an_invitation_from_the_hosts_own_browser_has_the_address_that_others_reach(served, open_tab, expect):
    served.server.page = "http://192.0.2.7:7255/"
    tab = open_tab(served.url)
    tab.press(tab.button("Play"))
    expect(tab.page.locator(".link")).to_have_value(re.compile(r"^http://192\.0\.2\.7:7255/#table="))


def test_an_entrant_is_taken_to_each_match_and_sees_the_standings(open_tab, expect, tmp_path):
    async def enter_idly(client):
        info, played = await client.enter_tournament("markup", token=secrets.token_hex()), None
        while info.state != "over":
            if info.you.token not in (None, played):
                played = info.you.token
                await client.play(idle, table=info.you.table, token=played)
            info = await client.tournament_news()

    tournament = Tournament("round-robin", entrants=3, data=tmp_path)
    with Served(**DRILL | {"rules": st.Rules(min_deck=4, hand_size=4, goal=2)}, organizer=tournament) as served:
        served.over_tcp("Host", lambda _: tournament.run(served.server))
        tab = open_tab(served.url)
        tab.enter_tournament("Ada", "cadets")
        expect(tab.page.locator(".progress")).to_contain_text("1 of 3 have entered")

        # A closed tab loses no entry.
        again = open_tab(served.url, beside=tab)
        tab.page.close()
        again.press(again.button("Go on as Ada"))
        for name in ("Bo", "Cyril"):
            served.over_tcp(name, enter_idly)
        standings = again.play_tournament()
        assert standings[0] == (1, "Ada", 9)
        assert standings == [(each.place, each.name, each.points) for each in tournament.info(None).standings]
        again.page.close()
