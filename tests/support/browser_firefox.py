"""Firefox as it is installed, driven over WebDriver BiDi. Playwright drives only a build of its own."""

import itertools
import json
import re
import shutil
import subprocess
import threading
from contextlib import contextmanager

from support.browser import PATIENCE, Player, need
from websockets.sync.client import connect

_PREFERENCES = {"ui.prefersReducedMotion": 1, "intl.accept_languages": "en-GB", "fission.autostart": False}


class FirefoxTab(Player):
    """Its one tab. `errors` collects whatever it writes to the console or throws."""

    def __init__(self, socket):
        super().__init__()
        self.errors = []
        self._socket, self._numbers = socket, itertools.count()
        self._command("session.new", capabilities={})
        self._command("session.subscribe", events=["log.entryAdded"])
        self._tab = self._command("browsingContext.getTree")["contexts"][0]["context"]
        self._command("browsingContext.setViewport", context=self._tab, viewport={"width": 1280, "height": 800})

    def _command(self, method, **params):
        self._socket.send(json.dumps({"id": (number := next(self._numbers)), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(2 * PATIENCE / 1000))).get("id") != number:
            if message.get("method") == "log.entryAdded":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self._command("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, function, argument):
        source = f"async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null)"
        call = {"functionDeclaration": source, "target": {"context": self._tab}, "awaitPromise": True}
        outcome = self._command("script.callFunction", **call)
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._command("input.performActions", context=self._tab, actions=[mouse])
        # Otherwise Firefox would count the next click on this spot as a double one, however long after it came.
        self._command("input.releaseActions", context=self._tab)


@contextmanager
def open_firefox(profile):
    """Starts Firefox with an empty folder as its profile."""
    path = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox on the PATH")
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            threading.Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()
