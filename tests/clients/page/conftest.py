"""Tabs of headless Chromium, against a real server."""

import itertools

import pytest
from support.browser import Served, Tab, open_chromium
from support.browser_cards import CARDS, DRILL, idle

from supertrooper.testing import Scenario

NAMES = ["Ada", "Bo", "Cyril", "Dana", "Emil", "Filip", "Gita", "Hugo", "Ivo", "Jan"]


# Playwright keeps an asyncio loop running in this thread, which tests of other things must not find there.
@pytest.fixture(scope="module")
def browser():
    with open_chromium() as browser:
        yield browser


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def open_tab(browser):
    """Opens tabs, and fails the test if any of them writes to the console."""
    tabs = []

    def open_tab(url, **options):
        tabs.append(Tab(browser, **options))
        tabs[-1].page.goto(url)
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def served(tmp_path):
    with Served(**DRILL, data=tmp_path) as served:
        yield served


@pytest.fixture
def sit_at(served, open_tab):
    """Sets up a position, seats a tab as Ada by her reserved link, and has a bot play each other seat over TCP.

    The tab's `table` is the host's handle on it.
    """
    numbers = itertools.count(1)

    def sit_at(*sides, bot=idle, active=0, rules=None, clock=None, **options):
        game = Scenario(*sides, cards=CARDS, active=active, rules=rules).game
        names = NAMES[: len(sides)]
        table = served.call(served.server.open_table, f"drill {next(numbers)}", names, game=game, clock=clock)
        for name, token in zip(names[1:], table.tokens[1:], strict=True):
            served.over_tcp(name, lambda client, token=token: client.play(bot, table=table.name, token=token))
        tab = open_tab(table.links[0], **options)
        tab.table = table
        tab.press(".first .primary")
        tab.question()
        return tab

    return sit_at
