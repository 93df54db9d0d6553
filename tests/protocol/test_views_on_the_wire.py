"""What a seat is sent: all that it may know, nothing else, and never too much at once."""

import random

import msgpack
import pytest
from support.wire import GRUNTS, POOL, Raw, deck, passive, serving, until

import supertrooper as st
from supertrooper.cards import DECKS, parse_set
from supertrooper.net import Limits
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import from_document, pack, to_document, unpack
from supertrooper.protocol.pools import pool_pieces, read_pool
from supertrooper.protocol.updates import Briefing, UpdateWriter
from supertrooper.protocol.views import apply_changes


def over_the_wire(document):
    return from_document(unpack(pack(document)), m.FROM_SERVER)


@pytest.mark.parametrize("at", [0, 2, 4])
def test_a_sample_of_a_view_from_the_wire_has_the_same_view_and_options(at):
    game = st.Game([st.load_deck(name) for name in DECKS[at : at + 2]], seed=at, rules=st.Rules(max_turns=16))
    cards = read_pool([over_the_wire(to_document(piece)) for piece in pool_pieces(game.cards)])
    writers = {seat: UpdateWriter(["A", "B"]) for seat in (0, 1, None)}
    views, events, chance = dict.fromkeys(writers), {seat: [] for seat in writers}, random.Random(at)
    while decision := game.decision:
        for seat, writer in writers.items():
            asked = decision if decision.seat == seat else None
            _, document = writer.write(Briefing(game.view(seat), game.events(seat, len(events[seat])), asked))
            update = over_the_wire(document)
            views[seat] = apply_changes(views[seat], update.view, update.players, cards)
            events[seat] += update.events
            assert (views[seat], update.decision) == (game.view(seat), asked)
            sample = st.Game.sample(views[seat], seed=decision.id)
            assert sample.view(seat) == views[seat]
            assert asked is None or sample.decision.options == asked.options
        game.choose(chance.choice(decision.options))
    assert all(events[seat] == game.events(seat)[: len(events[seat])] for seat in writers)


async def what_is_sent(hidden, *, dither=False):
    """The bytes to Ada and to a spectator, in a game where Bob holds `hidden` and never plays it."""
    async with serving() as site:
        ada, bob, eve = [await site.raw(name, features=["text", "hints"]) for name in ("Ada", "Bob", "Eve")]
        await ada.ask("join", "table", table="t", deck={"cards": deck(grunt=9, windfall=9).counts}, token="a" * 22)
        await eve.ask("watch", "table", table="t")
        await bob.ask("join", "seated", table="t", deck={"cards": hidden.counts})
        chance, steps = random.Random(1), 0
        while True:
            for raw in (ada, bob, eve):
                await raw.settle()
            if ada.view["result"]:
                return ada.payloads, eve.payloads, steps
            if ada.decision:
                option = chance.randrange(len(ada.decision["options"]))
                await ada.send("choose", decision=ada.decision["id"], option=option)
                continue
            if dither and any(each["kind"] == "recycle" for each in bob.decision["options"]):
                await bob.choose("recycle")
                await bob.ask("back", "update", decision=bob.decision["id"])
                steps += 1
            await bob.choose()


async def test_games_that_differ_only_in_secrets_send_identical_bytes():
    ada, eve, _ = await what_is_sent(deck(giant=20))
    assert sum(b"update" in payload for payload in ada) > 20
    assert (await what_is_sent(deck(windfall=10, veto=10)))[:2] == (ada, eve)


async def test_a_private_step_sends_nobody_else_anything():
    ada, eve, steps = await what_is_sent(GRUNTS, dither=True)
    assert steps > 0
    assert (await what_is_sent(GRUNTS))[:2] == (ada, eve)


async def test_a_spectator_sees_no_hand_and_no_deck():
    async with serving() as site:
        await site.pair()
        eve = await site.raw()
        await eve.ask("watch", "update", table="t")
        assert [(side["hand"], side["deck_list"], side["hand_size"]) for side in eve.view["players"]] == [
            ([], [], 7)
        ] * 2
        assert not any("card" in event for event in eve.events)
        assert await eve.refused("choose", decision=1, option=0) == "wrong_state"


async def test_a_client_with_no_rules_gets_everything_in_words():
    async with serving() as site:
        ada = await site.raw("Ada", lang="cs", features=["text", "hints", "telepathy"])
        await ada.send("join", table="t", deck={"cards": deck(grunt=3, giant=3).counts})
        async with site.client() as client:
            site.beside((await client.join(table="t")).play, passive)
            faces = {card["id"]: card["face"] for card in (await ada.until("cards"))["cards"]}
            assert (faces["wire:grunt"]["name"], faces["wire:grunt"]["fight"]) == ("Pěšák", 2)
            assert "3" in faces["wire:windfall"]["text"]
            updates = []
            while not (ada.view and ada.view.get("result")):
                updates.append(update := await ada.until("update"))
                assert len(update.get("log", [])) == len(update.get("events", []))
                if ada.decision:
                    assert update["question"]
                    assert len(update["options"]) == len(ada.decision["options"])
                    kinds = [each["kind"] for each in ada.decision["options"]]
                    option = next((kinds.index(k) for k in ("attack", "play") if k in kinds), 0)
                    await ada.send("choose", decision=ada.decision["id"], option=option)
    read = [from_document(update, m.FROM_SERVER) for update in updates]
    assert any(each.refusal.code == "credits" and "99" in each.text for update in read for each in update.refusals)
    assert any(each.forecast.reputation[0] and each.text for update in read for each in update.forecasts)
    assert any("Pěšák" in line for update in read for line in update.queue)
    assert "Ada" in read[-1].outcome


async def test_a_large_pool_deck_and_log_come_in_pieces():
    cards = "".join(
        f'[[card]]\nid = "{"x" * 58}-{n}"\nname = "Card {n}"\ntype = "zone"\nflavour = "{"long " * 60}"\n'
        for n in range(1000)
    )
    pool = POOL.merge(st.CardPool([parse_set(f'format = 1\nid = "{"s" * 64}"\n{cards}')]))
    big = st.Deck(cards=[card for card in pool if card.startswith("s")], pool=pool)
    rules = st.Rules(min_deck=1, hand_size=500)
    async with (
        serving(port=0, cards=pool, rules=rules, limits=Limits(backlog=1000)) as site,
        st.connect(port=site.server.port) as client,
    ):
        seat = await client.join(big, table="t")
        bob = Raw(await site.dial())
        await bob.send("hello", version=1, name="Bob")
        await bob.send("join", table="t")
        snapshot = await until(seat, lambda each: each.view)
        while not (bob.view and "turn" in bob.view):
            await bob.receive()
    assert snapshot.view.cards == pool
    assert [event.number for event in snapshot.events] == [event["number"] for event in bob.events]
    assert len(bob.events) > 500
    kinds = [msgpack.unpackb(payload)["type"] for payload in bob.payloads]
    assert kinds.count("cards") > 5
    assert kinds.count("update") > 2
    assert max(map(len, bob.payloads)) < 64 * 1024


@pytest.mark.parametrize("seats", [2, 3])
def test_the_queue_in_words_is_what_each_item_says_of_itself_now(seats):
    decks = [deck(grunt=20, windfall=20, veto=20)] * seats
    game, chance = st.Game(decks, seed=seats, rules=st.Rules(max_turns=16)), random.Random(seats)
    writer, deepest = UpdateWriter("ABC", "en"), 0
    while game.decision:
        view = game.view(0)
        if words := writer.write(Briefing(view, []))[1].get("queue"):
            assert words == [item.describe(view, "en", "ABC") for item in view.queue]
            deepest = max(deepest, len(words))
        game.choose(chance.choice(game.decision.options))
    assert deepest > 3
