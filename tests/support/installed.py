"""Check an installed copy as a user would meet it: the demo plays a game, and the server serves the page."""

import json
import re
import subprocess
import sys
import tempfile
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

COMMAND = [sys.executable, "-m", "supertrooper"]


def check_demo():
    game = json.loads(subprocess.run([*COMMAND, "demo", "--json"], capture_output=True, check=True).stdout)
    assert game["reason"] == "reputation", game


def check_page():
    with tempfile.TemporaryDirectory() as data:
        serve = [*COMMAND, "serve", "--port", "0", "--web", "--data", data]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                url = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
                fetch = build_opener(ProxyHandler({})).open
                links = re.findall(r'(?:src|href)="([^"#:]+)"', fetch(url).read().decode())
                assert any(link.endswith(".js") for link in links), links
                assert all(fetch(urljoin(url, link)).read() for link in links)
            finally:
                server.terminate()


if __name__ == "__main__":
    check_demo()
    check_page()
    print("the demo ran and the page was served")
