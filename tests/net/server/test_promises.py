"""Under every setting of a table, nothing acknowledged is lost, and no byte or moment gives a secret away."""

import itertools
import random

import pytest
import trio
from support.wire import Notebook, deck, serving, settle

import supertrooper as st
from supertrooper.net import Clock, Limits

PATIENT = Limits(heartbeat=10_000)
RULES = st.Rules(min_deck=1, max_turns=2)
WINDOW = 2
every_table = pytest.mark.parametrize(
    ("seats", "clock"),
    [
        (seats, Clock(total=total, increment=5 if total else 0, decision=decision, window=window))
        for seats, total, decision, window in itertools.product((2, 3), (None, 600), (None, 60), (0, WINDOW))
    ],
    ids=repr,
)


@every_table
async def test_an_answer_that_was_acknowledged_outlives_the_server(seats, clock, autojump_clock):
    """The server dies after every third answer: at its acknowledgement, or at some moment before."""
    chance, journal = random.Random(seats), Notebook()
    tokens, acknowledged, before, over = None, [0] * seats, None, False
    while not over:
        async with serving(journal=journal, clock=clock, rules=RULES, limits=PATIENT) as site:
            if tokens is None:
                raws = await site.crowd(seats, decks=[{"cards": deck(grunt=9, windfall=9).counts}] * seats)
                tokens = [raw.token for raw in raws]
            else:
                raws = [await site.raw(features=["seats"]) for _ in tokens]
                for raw, token in zip(raws, tokens, strict=True):
                    await raw.ask("rejoin", "update", token=token)
            if before is not None:
                seat, view, decision, clocks = before
                assert (raws[seat].view, raws[seat].decision, raws[seat].update.get("clocks")) == (
                    view,
                    decision,
                    clocks,
                )
            assert all(raw.decision["id"] > acknowledged[raw.seat] for raw in raws if raw.decision)
            for _ in range(3):
                await settle(raws)
                if over := bool(raws[0].view["result"]):
                    break
                [raw] = [raw for raw in raws if raw.decision]
                await trio.sleep(chance.choice([0, 1, 3]))
                id, before = raw.decision["id"], None
                await raw.send("choose", decision=id, option=chance.randrange(len(raw.decision["options"])))
                await (await site.raw(features=["seats"])).send("watch", table="t")  # It wakes the table.
                with trio.move_on_after(chance.choice([0.5, 60, 60])):
                    await raw.until("update")
                    acknowledged[raw.seat], before = id, (raw.seat, raw.view, raw.decision, raw.update.get("clocks"))
                if before is None:
                    break
    assert min(acknowledged) > 3


@every_table
async def test_what_a_player_holds_and_how_long_they_think_within_the_window_shows_in_no_byte_and_no_delay(
    seats, clock, autojump_clock
):
    async def overheard(secret_deck, thinks):
        """All that the others and a spectator get, and when, while the last seat only passes and ends its turn."""
        heard, began = [], trio.current_time()

        async def listen(who, raw, act):
            while not (raw.view and raw.view.get("result")):
                if raw.decision:
                    decision, raw.decision = raw.decision, None
                    await act(raw, decision)
                await raw.receive()
                heard.append((who, round(trio.current_time() - began, 6), raw.payloads[-1]))

        async def play_cards(raw, decision):
            kinds = [option["kind"] for option in decision["options"]]
            await raw.send("choose", decision=decision["id"], option=kinds.index("play") if "play" in kinds else 0)

        async def bide(raw, decision):
            if decision["kind"] == "priority" and raw.view["active"] != raw.seat:
                await trio.sleep(thinks)
            await raw.send("choose", decision=decision["id"], option=0)

        async def look_in(raw):
            for _ in range(8):  # A new spectator is told the clocks at any moment.
                await trio.sleep(0.7)
                await raw.ask("watch", "update", table="t")
                await raw.ask("leave", "left")
            heard.append(("peeper", 0, raw.payloads))

        async with serving(clock=clock, rules=RULES, limits=PATIENT) as site, trio.open_nursery() as nursery:
            began = trio.current_time()
            decks = [*[{}] * (seats - 1), {"cards": secret_deck.counts}]
            *others, secretive = await site.crowd(seats, decks=decks, features=["text", "hints"])
            watcher = await site.raw(features=["seats", "text"])
            await watcher.ask("watch", "update", table="t")
            for raw in (*others, watcher):
                nursery.start_soon(listen, raw.seat, raw, play_cards)
            nursery.start_soon(listen, "secret", secretive, bide)
            nursery.start_soon(look_in, await site.raw(features=["seats"]))
        return {who: [each[1:] for each in heard if each[0] == who] for who in (*range(seats - 1), None, "peeper")}

    unarmed = await overheard(deck(giant=20), 0)
    armed = await overheard(deck(windfall=10, veto=10), 0.9 * clock.window)

    assert armed == unarmed
    assert len(armed[0]) > 10
    if clock.window:  # The check can fail: thinking for longer than the window does show.
        assert await overheard(deck(giant=20), 1.5 * clock.window) != unarmed
