"""The gateway as HTTP and WebSocket clients meet it."""

import json
import re
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from urllib.parse import parse_qsl, urlsplit

import pytest
import trio
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.trio.client import connect

import supertrooper as st
from supertrooper.cli.web_play import play_in_browser
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.net import Limits
from supertrooper.net.web import open_web

HELLO = json.dumps({"type": "hello", "version": 1, "name": "Ada"})


@asynccontextmanager
async def gateway(**limits):
    async with st.open_server(port=0, bots=[], limits=Limits(**limits)) as server, open_web(server, port=0) as port:
        yield server, port


async def read_all(stream):
    data = b""
    with suppress(trio.BrokenResourceError):
        async for chunk in stream:
            data += chunk
    return data


async def get(port, path, *headers):
    """The status, headers and body. With no headers, the request is an ordinary browser's."""
    lines = [f"GET {path} HTTP/1.1", *(headers or [f"Host: 127.0.0.1:{port}"]), "", ""]
    async with await trio.open_tcp_stream("127.0.0.1", port) as stream:
        await stream.send_all("\r\n".join(lines).encode())
        head, _, body = (await read_all(stream)).decode().partition("\r\n\r\n")
    status, *fields = head.split("\r\n")
    return int(status.split()[1]), dict(field.split(": ", 1) for field in fields), body


def socket_of(port, **options):
    return connect(f"ws://127.0.0.1:{port}/ws", proxy=None, **options)


async def next_of(socket, kind):
    while (message := json.loads(await socket.recv()))["type"] != kind:
        assert message["type"] != "error", message
    return message


async def test_the_page_comes_with_a_policy_that_allows_only_its_own_files_and_socket():
    async with gateway() as (_, port):
        status, headers, body = await get(port, "/?from=a-qr-code")
        assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
        policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
        assert (policy["default-src"], policy["script-src"], policy["style-src"]) == ("'none'", "'self'", "'self'")
        assert (policy["connect-src"], policy["frame-ancestors"]) == (f"ws://127.0.0.1:{port}", "'none'")
        linked = re.findall(r'(?:href|src)="([^"]+)"', body)
        assert "main.js" in linked
        for path in linked:
            assert (await get(port, f"/{path}"))[2] == files("supertrooper.webpage").joinpath(
                path
            ).read_bytes().decode()


async def test_nothing_but_the_pages_files_is_served():
    paths = ["/__init__.py", "/tsconfig.json", "/art", "/art/", "/../js/bot.js", "/%2e%2e/js/bot.js", "/art/../main.js"]
    async with gateway() as (_, port):
        assert {path: (await get(port, path))[0] for path in paths} == dict.fromkeys(paths, 404)


async def test_a_host_name_that_another_site_could_own_is_refused():
    ours = ["localhost:1", "LOCALHOST", "192.168.1.20:7255", "[::1]:7255"]
    others = ["rebound.example", "127.0.0.1.example", "localhost.example:1", "localhost; script-src *", "[zz]", ""]
    async with gateway() as (_, port):
        statuses = {host: (await get(port, "/", f"Host: {host}"))[0] for host in ours + others}
        assert statuses == dict.fromkeys(ours, 200) | dict.fromkeys(others, 421)
        assert (await get(port, "/", "Accept: */*"))[0] == 421
        assert (await get(port, "/", "Host: localhost", "Host: rebound.example"))[0] == 421


async def test_only_the_servers_own_page_may_open_the_socket():
    async with gateway() as (_, port):
        for origin in ("http://other.example", "null", f"http://127.0.0.1:{port + 1}", f"http://localhost:{port}"):
            with pytest.raises(InvalidStatus, match="403"):
                async with socket_of(port, origin=origin):
                    pass
        async with socket_of(port, origin=f"http://127.0.0.1:{port}") as socket:
            await socket.send(HELLO)
            assert (await next_of(socket, "welcome"))["name"] == "Ada"


@pytest.mark.parametrize(
    ("payloads", "code"), [(["{"], "bad_frame"), (['{"type": "leave"}'], "hello_first"), ([HELLO] * 4, "rate_limit")]
)
async def test_a_socket_is_held_to_the_same_rules_as_tcp(payloads, code):
    async with gateway(burst=3, rate=0.001) as (_, port), socket_of(port) as socket:
        for payload in payloads:
            await socket.send(payload)
        error = await next_of(socket, "error")
        assert (error["code"], error["fatal"]) == (code, True)


async def test_a_message_over_the_frame_limit_closes_its_socket():
    async with gateway(frame=1000) as (_, port), socket_of(port) as socket:
        await socket.send(" " * 1001)
        with pytest.raises(ConnectionClosed, match="1009"):
            await socket.recv()


async def test_sockets_that_never_speak_are_limited_and_then_dropped(mock_clock):
    async with gateway(connections_per_host=2) as (_, port):
        silent = [await trio.open_tcp_stream("127.0.0.1", port) for _ in range(2)]
        await trio.testing.wait_all_tasks_blocked()
        async with await trio.open_tcp_stream("127.0.0.1", port) as third:
            assert await read_all(third) == b""
        mock_clock.jump(11)
        for stream in silent:
            async with stream:
                assert await read_all(stream) == b""
        await trio.testing.wait_all_tasks_blocked()
        assert (await get(port, "/"))[0] == 200


async def test_a_port_that_is_taken_is_a_clear_error():
    async with gateway() as (server, port):
        with pytest.raises(SupertrooperError, match=f"{port}: the port is in use"):
            async with open_web(server, port=port):
                pass


async def test_play_in_browser_opens_a_link_to_the_chosen_bot_and_deck(monkeypatch, nursery):
    sender, links = trio.open_memory_channel(2)
    token = trio.lowlevel.current_trio_token()
    monkeypatch.setattr("webbrowser.open", lambda url: token.run_sync_soon(sender.send_nowait, url))
    deck = st.Deck(cards=["core:reef-diver"] * 54, pool=st.load_cards(), name="Divers")
    nursery.start_soon(lambda: play_in_browser("random", deck, name="Ada B", announce=sender.send_nowait))
    announced, opened = await links.receive(), await links.receive()
    assert announced == opened
    address = urlsplit(opened)
    link = dict(parse_qsl(address.fragment))
    assert (address.hostname, link["bot"], link["name"]) == ("127.0.0.1", "random", "Ada B")
    async with socket_of(address.port) as socket:
        await socket.send(HELLO)
        await socket.send(json.dumps({"type": "check_deck", "deck": {"name": link["deck"]}}))
        assert (await next_of(socket, "deck"))["cards"] == {"core:reef-diver": 54}


async def test_play_in_browser_saves_a_finished_game(monkeypatch, nursery, tmp_path):
    sender, links = trio.open_memory_channel(1)
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    nursery.start_soon(lambda: play_in_browser("random", replay=tmp_path / "game.replay", announce=sender.send_nowait))
    async with socket_of(urlsplit(await links.receive()).port) as socket:
        await socket.send(HELLO)
        await socket.send(json.dumps({"type": "open", "bot": "random"}))
        await next_of(socket, "update")
        await socket.send(json.dumps({"type": "concede"}))
        while not (await next_of(socket, "update")).get("view", {}).get("result"):
            pass
    assert st.load_replay(tmp_path / "game.replay").result.reason == "concession"


async def test_play_in_browser_refuses_a_short_deck_before_it_opens_anything():
    deck = st.Deck(cards=["core:reef-diver"], pool=st.load_cards(), name="Diver")
    with pytest.raises(InputError, match="needs at least 54"):
        await play_in_browser("random", deck, announce=pytest.fail)
