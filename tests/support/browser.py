"""A server with its page in a thread, and a player who sees only what a browser shows."""

import math
import os
import random
import shutil
import ssl
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial

import pytest
import trio
import trustme

import supertrooper as st
from supertrooper.net.web import open_web, page_url

PATIENCE = 120_000  # milliseconds, for a machine under load
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def need(thing, what):
    """Skips a test that can't run here. CI must have everything."""
    if not thing:
        (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(f"needs {what}")
    return thing


def certified():
    """A server's TLS for 127.0.0.1 and "club.example", and the authority that vouches for it."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1", "club.example").configure_cert(context)
    return context, authority


@contextmanager
def open_chromium():
    programs = ["chromium-headless-shell", "chromium", "chromium-browser"]  # the quickest first
    path = need(next(filter(None, map(shutil.which, programs)), None), "Chromium on the PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        need(None, "playwright")
    expect.set_options(timeout=PATIENCE)
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    flags.append("--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup")  # unseen, and slow to start
    flags.append("--force-device-scale-factor=0.5")  # the same layout, and a quarter of the pixels to paint
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


class Served:
    """Playwright blocks, so the server and any TCP players run in a thread of their own."""

    def __init__(self, web_port=0, **settings):
        started = Future()
        self._thread = threading.Thread(target=trio.run, args=(self._run, started, web_port, settings), daemon=True)
        self._thread.start()
        started.result()

    async def _run(self, started, web_port, settings):
        try:
            with trio.CancelScope() as self._everything:
                async with (
                    st.open_server(port=0, **settings) as self.server,
                    open_web(self.server, port=web_port) as self.web_port,
                    trio.open_nursery() as self._nursery,
                ):
                    self.url = page_url("127.0.0.1", self.web_port, tls="tls" in settings)
                    self._token = trio.lowlevel.current_trio_token()
                    started.set_result(None)
                    await trio.sleep_forever()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._token.run_sync_soon(self._everything.cancel)
        self._thread.join()

    def call(self, function, *arguments, **options):
        """Awaits one of the server's functions in its thread."""
        return trio.from_thread.run(partial(function, *arguments, **options), trio_token=self._token)

    def over_tcp(self, name, play, **options):
        """Runs `await play(client)` on a TCP connection, and gives a Future of what it returns."""
        outcome = Future()

        async def run():
            try:
                async with st.connect("127.0.0.1", self.server.port, name=name, reconnect=0, **options) as client:
                    outcome.set_result(await play(client))
            except Exception as error:
                outcome.set_exception(error)

        self._token.run_sync_soon(partial(self._nursery.start_soon, run))
        return outcome


_NOTE_RECONNECTIONS = """new MutationObserver(changes => {
    if (changes.some(each => each.target.matches(".offline") && each.oldValue === null)) window.backAt = Date.now();
}).observe(document, {subtree: true, attributeFilter: ["hidden"], attributeOldValue: true})"""
# Waits for a question other than the one that was answered, and says where on the screen each answer is. An answer can
# be lost with the connection, so a question that still stands a while after a reconnection counts as new, once.
_NEXT = """answered => {
    if (document.querySelector(".verdict")) return {kind: "over"};
    const {kind, decision} = document.querySelector(".prompt")?.dataset ?? {};
    const askedAgain = window.backAt && Date.now() - window.backAt > 3000 && document.querySelector(".offline").hidden;
    if (!decision || (decision === answered && !askedAgain)) return null;
    window.backAt = null;
    const offered = ".board .lit, .board .answer, .moves [data-move]:enabled";
    return {kind, decision, answers: [...document.querySelectorAll(offered)].map(element => {
        const box = element.getBoundingClientRect();
        const what = element.dataset.move ?? (element.closest(".hand-cards") ? "hand" : "card");
        const type = element.querySelector(".card")?.dataset.type;
        return {what, type, x: box.x + Math.min(14, box.width / 2), y: box.y + box.height / 2};
    })};
}"""
_FIRST_IN_MENU = """() => {
    const answers = [...document.querySelectorAll(".menu .answer")];
    const box = (answers.find(each => each.dataset.move === "attack") ?? answers[0])?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Player:
    """Plays a game with the mouse, in any browser that gives it `evaluate(function, argument)` and `click(x, y)`."""

    gap = 0.36  # seconds between two clicks on one spot

    def __init__(self):
        self.answered = None
        self._random = random.Random(0)
        self._last_click = (-math.inf, (0, 0))

    def question(self):
        """The next thing that the page asks; its kind is "over" at the end."""
        return self.wait_for(_NEXT, self.answered)

    def wait_for(self, function, argument=None):
        """The first true value that a JavaScript function gives."""
        # A string to evaluate would be refused by the page's security policy, so this polls inside one call.
        poll = f"""async argument => {{
            for (const end = Date.now() + {PATIENCE}; Date.now() < end; await new Promise(go => setTimeout(go, 10))) {{
                const found = ({function})(argument);
                if (found) return found;
            }}
            throw new Error("the page stands still: " + document.body.innerText);
        }}"""
        return self.evaluate(poll, argument)

    @contextmanager
    def deliberately(self, spot):
        """The page takes two quick clicks on one spot for a double click, so this leaves a gap between them."""
        when, where = self._last_click
        if math.dist(spot, where) < 40:
            time.sleep(max(0, when + self.gap - time.monotonic()))
        yield
        self._last_click = (time.monotonic(), spot)

    def click_through(self, question):
        """Answers with the mouse: warriors first, then attacks and other cards, and the end of the turn last."""

        def rank(answer):
            order = ["hand", "card", "direct", "tactic", "yes", "end_turn", "pass"]
            place = order.index(answer["what"]) if answer["what"] in order else len(order)
            return place + (answer["what"] == "hand" and answer["type"] != "warrior") * 1.5 + self._random.random() / 4

        best = min(question["answers"], key=rank)
        with self.deliberately(spot := (best["x"], best["y"])):
            self.click(*spot)
        if best["what"] in ("hand", "card") and (spot := self.evaluate(_FIRST_IN_MENU, None)):
            with self.deliberately(spot):
                self.click(*spot)
        self.answered = question["decision"]

    def play_game(self):
        """Answers every question until the game is over, and gives the kinds that were asked."""
        kinds = set()
        while (question := self.question())["kind"] != "over":
            kinds.add(question["kind"])
            self.click_through(question)
        return kinds


class Tab(Player):
    """A tab of Chromium, in a browser profile of its own unless it is opened `beside` another.

    `errors` collects whatever it writes to the console or throws.
    """

    def __init__(self, browser, *, size=(1280, 800), beside=None, **options):
        super().__init__()
        options = {"reduced_motion": "reduce", "locale": "en-GB", "device_scale_factor": 0.5} | options
        viewport = {"width": size[0], "height": size[1]}
        self.context = beside.context if beside else browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.page.add_init_script(_NOTE_RECONNECTIONS)
        self.evaluate, self.click = self.page.evaluate, self.page.mouse.click
        self.errors = []
        self.page.on("console", lambda message: self._note(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self._touch = options.get("has_touch", False)
        if self._touch:
            self.gap = 0.6  # Chromium itself counts taps up to about half a second apart as a double one

    def _note(self, message):
        # The browser itself reports each try at a server that is down.
        if not message.startswith("WebSocket connection to"):
            self.errors.append(message)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, target):
        """Clicks or taps the first match of a selector, or a locator, near its left edge: cards in a hand overlap."""
        target = self.page.locator(target).first if isinstance(target, str) else target
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        position = {"x": min(14, box["width"] / 2), "y": box["height"] / 2}
        with self.deliberately((box["x"] + position["x"], box["y"] + position["y"])):
            (target.tap if self._touch else target.click)(position=position)

    def pass_until(self, kind):
        """Passes and ends turns until a question of this kind comes, and gives that."""
        while (question := self.question())["kind"] != kind:
            self.page.keyboard.press("p" if question["kind"] == "priority" else "e")
            self.answered = question["decision"]
        return question

    def enter_tournament(self, name, deck=None):
        """From the lobby. With `deck`, it first picks that one of the server's."""
        if deck:
            self.page.check(f'input[value="{deck}"]')
        self.press(self.button("Enter the tournament"))
        self.page.fill('dialog [name="name"]', name)
        self.press('dialog [type="submit"]')
        self.page.locator(".ranks .you, .table, .radar").first.wait_for()

    def play_tournament(self, *, concede=False):
        """Plays each game that the page takes it to. Gives the final standings as (place, name, points)."""
        state = """() => document.querySelector(".progress")?.textContent === "Final standings" ? "end"
            : document.querySelector(".verdict") ? "over" : document.querySelector(".prompt[data-decision]") && "asked"
        """
        while (now := self.wait_for(state)) != "end":
            self.answered = None
            if now == "over":
                # The page goes on by itself if another game is ready, so the button may be gone before it is pressed.
                self.evaluate("""() => document.querySelector('[data-key="lobby"]')?.click()""")
                self.wait_for('() => !document.querySelector(".verdict")')
            elif concede:
                self.concede()
                self.wait_for('() => document.querySelector(".verdict")')
            else:
                self.play_game()
        rows = [row.split("\t") for row in self.page.locator(".ranks tbody tr").all_inner_texts()]
        return [(int(place), name.removesuffix(" withdrawn"), int(points)) for place, name, points, *_ in rows]

    def concede(self):
        for target in ('[data-key="settings"]', "dialog .danger", 'dialog [type="submit"]'):
            self.press(target)
        self.page.locator("dialog").wait_for(state="detached")
