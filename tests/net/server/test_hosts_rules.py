"""The host's terms, and who gets in at all."""

import ssl

import pytest
import trio
from attrs import evolve
from support.browser import certified
from support.wire import POOL, SHORT, Raw, serving

import supertrooper as st
from supertrooper.cards import parse_set
from supertrooper.net import Clock
from supertrooper.net.transport.tcp import open_link

OWN = {"min_deck": 1, "max_turns": 4}


async def test_a_client_is_told_the_servers_terms_and_a_tables_rules_still_replace_them_whole():
    async with serving(clock=Clock(decision=30)) as site:
        raw = await site.raw()
        welcome = await raw.ask("hello", "welcome", version=1, name="Ada")
        assert (welcome["rules"], welcome["clock"], welcome.get("fixed_rules")) == (OWN, {"decision": 30}, None)
        await raw.ask("open", "table", rules={"min_deck": 2}, clock={"window": 1})
        assert (raw.table["rules"], raw.table["clock"]) == ({"min_deck": 2}, {"window": 1})


@pytest.mark.parametrize("entry", ["join", "open"])
async def test_fixed_rules_refuse_any_terms_but_the_servers(entry):
    async with serving(clock=Clock(decision=30), fixed_rules=True) as site:
        raw = await site.raw()
        for terms in ({"rules": OWN | {"goal": 1}}, {"rules": {}}, {"clock": {"decision": 0.5}}, {"clock": {}}):
            assert await raw.refused(entry, **terms) == "fixed_rules"
        assert site.server.tables() == []
        await raw.ask(entry, "seated", rules=OWN, clock={"decision": 30.0})


async def test_a_client_cannot_ask_for_rules_that_make_every_move_dear_unless_the_host_did():
    async with serving(rules=evolve(SHORT, hand_size=150)) as site:
        raw = await site.raw()
        for rule in ({"hand_size": 151}, {"max_turns": 1001}, {"max_items_per_turn": 1001}):
            assert await raw.refused("open", rules=OWN | rule) == "bad_value"
        await raw.ask("open", "seated", rules=OWN | {"hand_size": 150})


@pytest.mark.parametrize("guess", [{}, {"password": ""}, {"password": "Sesame"}, {"password": "x" * 1000}])
async def test_without_the_servers_password_a_client_learns_nothing_else(guess):
    async with serving(password="sesame") as site:
        raw = Raw(await site.dial())
        await raw.send("hello", version=1, name="Eve", **guess)
        await raw.send("list_tables")
        assert (await raw.receive())["code"] == "server_password"
        with pytest.raises(EOFError):
            await raw.receive()
        await (await site.raw(password="sesame")).ask("list_tables", "tables")


async def test_a_client_that_cannot_read_a_tables_cards_is_refused_before_it_takes_a_seat():
    newer = parse_set('format = 2\nid = "new"\n' + NEWER_CARD)
    async with serving(cards=POOL.merge(st.CardPool([newer]))) as site:
        old = await site.raw(card_format=1)
        assert await old.refused("join", table="t") == "newer_cards"
        assert site.server.tables() == []
        await site.pair()  # These read no definitions.
        assert await old.refused("watch", table="t") == "newer_cards"


NEWER_CARD = """
[[card]]
id = "owl"
name = "Owl"
type = "warrior"
fight = 1
shoot = 1
defence = 1
value = 1
note = "Only a newer format has notes."
"""


@pytest.fixture(scope="module")
def contexts():
    serving_with, authority = certified()
    authority.configure_trust(trusting := ssl.create_default_context())
    return serving_with, trusting


async def test_a_game_goes_over_tls_beside_clients_that_do_not_speak_it(contexts):
    async with serving(port=0, tls=contexts[0]) as site:
        with pytest.raises(EOFError):
            await site.raw()
        with pytest.raises(EOFError, match="certificate is not trusted"):
            await open_link("127.0.0.1", site.server.port, ssl.create_default_context())
        ada, bob = raws = [Raw(await open_link("127.0.0.1", site.server.port, contexts[1])) for _ in range(2)]
        site.links += [raw.link for raw in raws]
        for raw in raws:
            await raw.send("hello", version=1, name="Ada")
            await raw.ask("join", "seated", table="t")
        await ada.send("concede")
        assert (await bob.result())["winner"] == 1

        await site.server.kick("Ada")
        assert await ada.last_words() == "kicked"


async def test_tls_to_a_server_without_it_says_so(contexts):
    async with serving(port=0) as site:
        with trio.fail_after(60), pytest.raises(EOFError, match="does not speak TLS"):
            await open_link("127.0.0.1", site.server.port, contexts[1])


@pytest.mark.parametrize("setting", [{"password": ""}, {"tls": True}, {"tls": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}])
async def test_a_setting_that_would_leave_a_server_open_or_useless_is_refused(setting):
    with pytest.raises(st.InputError):
        async with serving(**setting):
            pass
