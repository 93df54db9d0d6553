"""The gateway as HTTP and WebSocket clients meet it."""

import json
import re
import ssl
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from urllib.parse import parse_qs, parse_qsl, urlsplit

import pytest
import trio
from support.browser import certified
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.trio.client import connect

import supertrooper as st
from supertrooper.cli.web_play import play_in_browser
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.net import Limits
from supertrooper.net.transport.tcp import listen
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


async def test_only_pictures_that_a_set_names_are_served_and_none_can_run_a_script(tmp_path):
    for name in ("shed.svg", "private.svg"):
        (tmp_path / name).write_text("<svg/>")
    cards = "".join(
        f'[[card]]\nid = "{id}"\nname = "{id}"\ntype = "building"\nart = "{id}.svg"\n' for id in ("shed", "lost")
    )
    (tmp_path / "farm.toml").write_text(f'format = 1\nid = "farm"\n{cards}')
    async with (
        st.open_server(port=0, cards=st.load_cards(tmp_path / "farm.toml")) as server,
        open_web(server, port=0) as port,
    ):
        status, headers, body = await get(port, "/pictures/farm%3Ashed")
        assert (status, headers["Content-Type"], body) == (200, "image/svg+xml", "<svg/>")
        assert "sandbox" in headers["Content-Security-Policy"]
        (tmp_path / "shed.svg").unlink()
        for name in ("farm:shed", "farm:lost", "private.svg", "../farm.toml", "core:reef-diver"):
            assert (await get(port, f"/pictures/{name}"))[0] == 404


async def test_with_tls_the_socket_opens_under_the_certificates_name_and_plain_http_gets_nothing():
    serving, authority = certified()
    authority.configure_trust(trusting := ssl.create_default_context())
    async with st.open_server(port=0, bots=[], tls=serving) as server, open_web(server, port=0) as port:
        assert server.page == f"https://127.0.0.1:{port}/"
        stream, name = await trio.open_tcp_stream("127.0.0.1", port), f"club.example:{port}"
        async with connect(
            f"wss://{name}/ws", stream=stream, ssl=trusting, origin=f"https://{name}", proxy=None
        ) as socket:
            await socket.send(HELLO)
            assert (await next_of(socket, "welcome"))["page"] == server.page
        async with await trio.open_tcp_stream("127.0.0.1", port) as plain:
            await plain.send_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b"HTTP" not in await read_all(plain)


async def test_a_server_that_lets_the_network_in_gives_its_lan_address_for_links(monkeypatch):
    # Nothing really listens beyond this machine.
    monkeypatch.setattr("supertrooper.net.web.gateway.listen", lambda _, port: listen("127.0.0.1", port))
    monkeypatch.setattr("supertrooper.net.web.gateway.lan_addresses", lambda: ["192.168.1.20", "10.0.0.5"])
    async with st.open_server("0.0.0.0", port=None, bots=[]) as server:
        async with open_web(server, port=0) as port:
            assert server.page == f"http://192.168.1.20:{port}/"
        assert server.page is None


async def test_play_in_browser_keeps_its_port_and_moves_over_only_while_that_is_taken(monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    (spare,) = await listen("127.0.0.1", 0)
    usual = spare.socket.getsockname()[1]
    await spare.aclose()
    monkeypatch.setattr("supertrooper.cli.web_play._PORTS", [usual])
    sender, links = trio.open_memory_channel(1)

    async def start(nursery):
        nursery.start_soon(lambda: play_in_browser(["random", "greedy", "random"], announce=sender.send_nowait))
        return urlsplit(await links.receive())

    for _ in range(2):
        async with trio.open_nursery() as nursery:
            first, second = await start(nursery), await start(nursery)
            assert first.port == usual != second.port
            assert parse_qs(first.fragment) == {"bot": ["random", "greedy", "random"]}
            nursery.cancel_scope.cancel()


async def test_play_in_browser_opens_a_link_to_the_chosen_bot_and_deck(monkeypatch, nursery):
    sender, links = trio.open_memory_channel(2)
    token = trio.lowlevel.current_trio_token()
    monkeypatch.setattr("webbrowser.open", lambda url: token.run_sync_soon(sender.send_nowait, url))
    deck = st.Deck(cards=["core:reef-diver"] * 54, pool=st.load_cards(), name="Divers")
    nursery.start_soon(lambda: play_in_browser(["random"], deck, name="Ada B", announce=sender.send_nowait))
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
    nursery.start_soon(
        lambda: play_in_browser(["random"], replay=tmp_path / "game.replay", announce=sender.send_nowait)
    )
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
        await play_in_browser(["random"], deck, announce=pytest.fail)
