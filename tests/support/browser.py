"""A server with its page in a thread, and a player who sees only what Chromium shows."""

import os
import random
import shutil
import threading
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial

import pytest
import trio

import supertrooper as st
from supertrooper.net.web import open_web, page_url

PATIENCE = 60_000  # milliseconds, for a machine under load


def need(thing, what):
    """Skips a test that can't run here. CI must have everything."""
    if not thing:
        (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(f"needs {what}")
    return thing


@contextmanager
def open_chromium():
    path = need(next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None), "Chromium on the PATH")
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
                    self.url = page_url("127.0.0.1", self.web_port)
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

    def over_tcp(self, name, play):
        """Runs `await play(client)` on a TCP connection, and gives a Future of what it returns."""
        outcome = Future()

        async def run():
            try:
                async with st.connect("127.0.0.1", self.server.port, name=name, reconnect=0) as client:
                    outcome.set_result(await play(client))
            except Exception as error:
                outcome.set_exception(error)

        self._token.run_sync_soon(partial(self._nursery.start_soon, run))
        return outcome


# Waits for a question other than the one that was answered, and says where on the screen each answer is.
_NEXT = """answered => {
    if (document.querySelector(".verdict")) return {kind: "over"};
    const {kind, decision} = document.querySelector(".prompt")?.dataset ?? {};
    if (!decision || decision === answered) return null;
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


class Tab:
    """One browser tab. `errors` collects whatever it writes to the console or throws."""

    def __init__(self, browser, *, size=(1440, 900), **options):
        options = {"reduced_motion": "reduce", "locale": "en-GB", "device_scale_factor": 0.5} | options
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("console", lambda message: self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.answered = None
        self._random = random.Random(0)

    def question(self):
        """The next thing that the page asks; its kind is "over" at the end."""
        # A string to evaluate would be refused by the page's security policy, so this polls inside one call.
        poll = f"""async answered => {{
            const next = {_NEXT};
            for (const end = Date.now() + {PATIENCE}; Date.now() < end; await new Promise(go => setTimeout(go, 10))) {{
                const found = next(answered);
                if (found) return found;
            }}
            throw new Error("the page asks nothing: " + document.body.innerText);
        }}"""
        return self.page.evaluate(poll, self.answered)

    def click_through(self, question):
        """Answers with the mouse: warriors first, then attacks and other cards, and the end of the turn last."""

        def rank(answer):
            order = ["hand", "card", "direct", "tactic", "yes", "end_turn", "pass"]
            place = order.index(answer["what"]) if answer["what"] in order else len(order)
            return place + (answer["what"] == "hand" and answer["type"] != "warrior") * 1.5 + self._random.random() / 4

        best = min(question["answers"], key=rank)
        self.page.mouse.click(best["x"], best["y"])
        if best["what"] in ("hand", "card") and (entry := self.page.evaluate(_FIRST_IN_MENU)):
            self.page.mouse.click(*entry)
        self.answered = question["decision"]
