"""`join`: the lobby, two people at a table, and getting a seat back."""

import json
from contextlib import asynccontextmanager

import pytest
import trio
from support.browser import certified
from support.terminal import POOL, Person, deck
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app
from supertrooper.cli.terminal.address import Destination, parse_address
from supertrooper.cli.terminal.dialogue import Dialogue
from supertrooper.cli.terminal.joining import Joining
from supertrooper.cli.terminal.tickets import Ticket
from supertrooper.cli.terminal.wish import Wish
from supertrooper.net import Clock

DECKS = {"cubs": deck(cub=20), "nopes": deck(nope=20)}


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SUPERTROOPER_DATA", str(tmp_path))


@asynccontextmanager
async def serving(**terms):
    """A server, and a nursery for its visitors. Seat 0 starts the first game."""
    rules = st.Rules(min_deck=0)
    seed = next(seed for seed in range(99) if st.Game([DECKS["cubs"]] * 2, rules=rules, seed=seed).first == 0)
    settings = {"cards": POOL, "decks": DECKS, "rules": rules, "seed": seed} | terms
    async with st.open_server(port=0, **settings) as server, trio.open_nursery() as nursery:
        yield server, nursery
        nursery.cancel_scope.cancel()


def visit(server, person, name, *, bot=None, **wish):
    flags = {
        "destination": Destination(("127.0.0.1", server.port)),
        "seed": None,
        "cards": None,
        "lang": "en",
        "as_json": False,
    }
    return Joining(name=name, wish=Wish(**wish), bot=bot, dialogue=Dialogue(person.screen, person, "en"), **flags).run


async def test_two_people_meet_in_the_lobby_play_and_have_a_rematch():
    ada, bob = Person(), Person()
    async with serving() as (server, nursery):
        nursery.start_soon(visit(server, ada, "Ada", deck="cubs"))
        await ada.answers("No table is open.", "o")
        await ada.answers("name:", "[b]friday")
        await ada.answers("Password", "sesame")
        await ada.answers("Rules", "gaol=3")
        await ada.answers('there is no rule "gaol"', "goal=9")
        await ada.answers("Minutes", "soon")
        await ada.answers("Type a number", "10")
        await ada.answers("Seats", "11")
        await ada.answers("Seats", "")
        await ada.sees('Waiting for an opponent at table "[b]friday"')

        nursery.start_soon(visit(server, bob, "Bob", deck="NOPES"))
        await bob.answers("[b]friday  waiting  Ada  goal=9 · 10 min a player · password", "1")
        await bob.answers("Password:", "barley")
        await bob.answers("that is not the password", "1")
        await bob.answers("Password:", "sesame")

        await ada.answers("What will you do?", "cub")
        await bob.answers("Next to resolve: Cub. Any surprise?", "nope")
        await bob.answers("b back", "b")
        await bob.answers("Any surprise?", "2")
        await bob.answers("Enter takes it", "")
        await ada.answers("Next to resolve: Nope → Cub.", "")  # she holds no surprise, and is asked all the same
        await ada.answers("Cub is cancelled by Nope.", "concede")
        await ada.answers("Give up this game?", "y")
        await bob.answers("Bob wins as Ada concedes", "r")
        await ada.answers("Bob wants a rematch", "r")
        await ada.sees("Turn 1: Ada.")


async def test_passing_until_my_turn_skips_the_opponents_cards():
    ada, bob = Person(), Person()
    async with serving() as (server, nursery):
        nursery.start_soon(visit(server, ada, "Ada", table="t", deck="cubs"))
        await ada.sees("Waiting for an opponent")
        nursery.start_soon(visit(server, bob, "Bob", table="t", deck="nopes"))
        await ada.answers("What will you do?", "cub")
        await bob.answers("Any surprise?", "u")
        await ada.answers("What will you do?", "cub")
        await ada.answers("What will you do?", "e")
        await bob.sees("What will you do?")
    assert bob.transcript.count("Any surprise?") == 1


async def test_a_restarted_client_gets_its_seat_back_and_then_forgets_it(tmp_path):
    ada, bob, again = Person(), Person(), Person()
    async with serving() as (server, nursery):
        async with trio.open_nursery() as first_run:
            first_run.start_soon(visit(server, ada, "Ada", table="t", deck="cubs"))
            await ada.sees("Waiting for an opponent")
            nursery.start_soon(visit(server, bob, "Bob", table="t", deck="cubs"))
            await ada.answers("What will you do?", "m")
            await ada.sees("Ada gains 1 credit")
            first_run.cancel_scope.cancel()
        async with trio.open_nursery() as second_run:
            second_run.start_soon(visit(server, again, "Ada"))
            await again.sees("Ada mines.")
            await again.answers("What will you do?", "concede")
            await again.answers("Give up", "y")
            await again.answers("Bob wins", "q")
        assert len(list((tmp_path / "seats").iterdir())) == 1  # Bob's


async def test_a_second_terminal_under_one_name_takes_its_own_seat():
    first, second = Person(), Person()
    async with serving() as (server, nursery):
        nursery.start_soon(visit(server, first, "Ada", table="t"))
        await first.sees("Waiting for an opponent")
        nursery.start_soon(visit(server, second, "Ada", table="t"))
        await first.sees("Ada (2)")


async def test_a_spectator_sees_a_game_of_bots_to_its_end():
    watcher = Person()
    async with serving() as (server, nursery), st.connect(port=server.port, name="Ada") as client:
        seat = await client.join("cubs", table="t", rules=st.Rules(min_deck=0, max_turns=4))
        nursery.start_soon(visit(server, Person(), "Bob", bot="random", table="t"))
        while not (await seat.receive()).view:
            pass
        nursery.start_soon(visit(server, watcher, "Cy", table="t", watch=True))
        await watcher.sees("Ada draws 7 cards.")
        await seat.play("random")
        await watcher.sees("at the turn limit")


async def test_a_deck_file_is_read_with_the_servers_cards(tmp_path):
    ada = Person()
    (tmp_path / "mine.txt").write_text("20x mlade\n")
    async with serving() as (server, nursery):
        with pytest.raises(st.InputError, match="nor one of the server's decks: cubs, nopes"):
            await visit(server, ada, "Ada", table="t", deck="cups")()
        with pytest.raises(st.net.ProtocolError, match="at least 54"):
            await visit(server, ada, "Ada", table="t", deck=str(tmp_path / "mine.txt"), rules={"min_deck": 54})()
        nursery.start_soon(visit(server, ada, "Ada", table="t", deck=str(tmp_path / "mine.txt")))
        await ada.sees("Waiting for an opponent")
        nursery.start_soon(visit(server, Person(), "Bob", table="t"))
        await ada.sees("Cub ×7")


async def test_flags_change_only_the_terms_that_they_name_and_the_next_to_come_is_told():
    ada, bob = Person(), Person()
    hosts = {"rules": st.Rules(min_deck=0, goal=30), "clock": Clock(decision=60)}
    async with serving(**hosts) as (server, nursery):
        nursery.start_soon(visit(server, ada, "Ada", table="t", rules={"open_decklists": True}, clock={"window": 1}))
        await ada.sees("Waiting for an opponent")
        [table] = server.tables()
        assert table.rules == st.Rules(min_deck=0, goal=30, open_decklists=True)
        assert table.clock == Clock(decision=60, window=1)
        async with trio.open_nursery() as thinking_better:
            thinking_better.start_soon(visit(server, bob, "Bob", table="T"))
            await bob.sees('Table "t" has its own terms: open_decklists=true · window=1\n')
            await bob.answers("Sit down?", "n")
        assert len(server.tables()[0].players) == 1


async def test_at_a_table_of_three_one_who_concedes_stays_to_watch():
    ada, bob, cy = people = Person(), Person(), Person()
    async with serving() as (server, nursery):
        table = await server.open_table("big", ["Ada", "Bob", "Cy"], first=0)
        nursery.start_soon(visit(server, ada, "Somebody", token=table.tokens[0], deck="cubs"))
        await ada.sees('Waiting for the others at table "big" (1/3: Ada)')
        for person, token in zip(people[1:], table.tokens[1:], strict=True):
            nursery.start_soon(visit(server, person, "Somebody", table="big", token=token))
        await ada.answers("What will you do?", "concede")
        await ada.answers("Give up", "y")
        await bob.answers("What will you do?", "concede")
        await bob.answers("Give up", "y")
        await ada.sees("Cy wins")
        await cy.sees("Cy wins")


async def test_the_host_is_heard_and_a_kicked_player_is_told_so():
    ada = Person()
    async with serving() as (server, nursery):

        async def host():
            await ada.sees("Waiting for an opponent")
            await server.announce("Pizza [b]is here")
            await ada.sees("The host: Pizza [b]is here")
            await server.kick("Ada")

        nursery.start_soon(host)
        with pytest.raises(st.net.ProtocolError, match="host") as kicked:
            await visit(server, ada, "Ada", table="t")()
    assert kicked.value.code == "kicked"


async def test_a_remark_about_typing_out_of_turn_is_gone_when_the_turn_comes():
    ada, bob = Person(), Person()
    async with serving() as (server, nursery):
        nursery.start_soon(visit(server, ada, "Ada", table="t", deck="cubs"))
        await ada.sees("Waiting for an opponent")
        nursery.start_soon(visit(server, bob, "Bob", table="t", deck="cubs"))
        await ada.sees("What will you do?")
        await bob.answers("Bob draws 7", "3")
        await bob.sees("There is nothing to answer now.")
        await ada.answers("", "e")
        await bob.sees("What will you do?")
        await bob.sees("? help")
    assert bob.transcript.count("There is nothing to answer now.") == 1


async def test_a_bot_gets_into_a_closed_server_and_is_told_what_it_lacks_on_the_way(tmp_path):
    tls, authority = certified()
    authority.cert_pem.write_to_path(tmp_path / "host.pem")
    trust = ["--trust", str(tmp_path / "host.pem")]

    async def join(*flags):
        command = ["join", f"127.0.0.1:{server.port}", "--bot", "random", "--vs", "random", "--json", *flags]
        return await trio.to_thread.run_sync(CliRunner().invoke, app, command)

    async with serving(tls=tls, password="sesame") as (server, _):
        assert "If it uses TLS" in (await join()).stderr
        assert "add --trust FILE" in (await join("--tls")).stderr
        assert "give it with --server-password" in (await join(*trust)).stderr
        played = await join(*trust, "--server-password", "sesame", "--seats", "3", "--rule", "max_turns=2")
    assert json.loads(played.stdout)["places"] == [1, 1, 1]


def test_a_damaged_ticket_is_passed_over(tmp_path):
    Ticket.issue("host:1", "Ada", "t", "secret").close()
    [path] = (tmp_path / "seats").iterdir()
    path.with_stem(path.stem.partition("-")[0] + "-0").write_bytes(b"not a database" * 100)
    assert Ticket.find("host:1", "Ada", "another") is None
    ticket = Ticket.find("host:1", "Ada", "T")
    ticket.close()
    assert ticket.token == "secret"


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("club.example:80", ("club.example", 80)),
        ("club.example", ("club.example", 7254)),
        ("9000", ("127.0.0.1", 9000)),
        (":9000", ("127.0.0.1", 9000)),
        ("0.0.0.0:9000", ("127.0.0.1", 9000)),
        ("::1", ("::1", 7254)),
        ("[::1]:9000", ("::1", 9000)),
    ],
)
def test_addresses_as_people_type_them(text, address):
    assert parse_address(text) == address


@pytest.mark.parametrize("text", ["", "club:", "club:0", "club:70000", "club:x", "http://club:7255/", "a b"])
def test_what_is_no_address_is_refused(text):
    with pytest.raises(st.InputError, match="is not an address"):
        parse_address(text)
