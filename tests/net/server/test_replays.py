"""Who may see what of a finished game."""

import msgpack
import pytest
from support.wire import serving, settle

from supertrooper.net.server.organizer import Organizer
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.tournament import Entrant, TournamentInfo
from supertrooper.storage import open_journal

SECRET = [{"cards": {"wire:giant": 20}}, {"cards": {"wire:veto": 20}}]


async def finished(site, **join):
    raws = await site.crowd(2, decks=SECRET, **join)
    await raws[0].send("concede")
    for raw in raws:
        await raw.result()
    return raws


async def deck_lists(raw, **request):
    first = (await raw.ask("get_replay", "frames", game=1, **request))["frames"][0]
    return [len(side["deck_list"]) for side in first["players"]]


async def test_a_deck_list_stays_secret_for_as_long_as_it_may_be_played_again(tmp_path):
    async with serving(data=tmp_path) as site:
        ada, bob = raws = await finished(site)
        eve = await site.raw()
        assert await deck_lists(ada, open=True) == [20, 0]
        assert await deck_lists(eve, seat=1) == [0, 0]
        for raw in raws:
            await raw.send("rematch")
        await ada.until("start")
        await ada.until("update")
        assert await ada.refused("get_replay", game=1, seat=1) == "replay_closed"
        assert await deck_lists(ada, seat=0) == [20, 0]
    async with serving(data=tmp_path) as site:
        eve = await site.raw()
        assert (await eve.ask("list_replays", "replays"))["replays"][0]["closed"]
        for request in ({"seat": 0}, {"seat": 1}, {"open": True}):
            assert await eve.refused("get_replay", game=1, **request) == "replay_closed"
        assert b"wire:veto" not in msgpack.packb(await eve.ask("get_replay", "frames", game=1))

        back = await site.raw()
        await back.ask("rejoin", "update", token=bob.token)
        await back.ask("leave", "left")
        await site.server.table("t").wait()
        assert await deck_lists(eve, open=True) == [20, 20]


async def test_a_wrong_password_is_refused_before_the_game_is_read(tmp_path, monkeypatch):
    async with open_journal(tmp_path) as journal, serving(journal=journal) as site:
        ada, _ = await finished(site, password="sesame")
        monkeypatch.setattr(journal, "replay", None)
        assert await ada.refused("get_replay", game=1, password="guess") == "bad_password"


async def test_quick_changes_of_viewpoint_wait_their_turn(tmp_path, mock_clock):
    async with serving(data=tmp_path) as site:
        ada, _ = await finished(site)
        mock_clock.rate = 20
        for number in range(60):
            await ada.send("get_replay", game=1, seat=number % 2)
        seats = [(await ada.until("frames"))["frames"][0]["view"]["seat"] for _ in range(60)]
        assert seats == [0, 1] * 30
        assert await ada.settle() == []


async def test_every_replay_can_be_reached_a_page_at_a_time(tmp_path):
    async with serving(data=tmp_path) as site:
        for _ in range(51):
            await (await site.server.open_table("t", ["Ada", "Bo"])).end()
        raw = await site.raw()
        first = await raw.ask("list_replays", "replays")
        last = await raw.ask("list_replays", "replays", before=first["replays"][-1]["game"])
    assert [each["game"] for each in first["replays"] + last["replays"]] == list(range(51, 0, -1))
    assert (first.get("older"), last.get("older")) == (True, None)


class SignUpSheet(Organizer):
    def __init__(self):
        self.names, self.state = {}, "entering"

    async def enter(self, name, deck, token):
        if self.state != "entering":
            raise ProtocolError("entry_refused", "it has begun")
        self.names[token] = name

    async def withdraw(self, token):
        del self.names[token]

    def info(self, token):
        you = Entrant(name=self.names[token]) if token in self.names else None
        return TournamentInfo(system="swiss", state=self.state, entrants=len(self.names), rounds=1, you=you)


async def test_an_organizer_gets_entries_and_its_followers_hear_each_change_once():
    sheet, token = SignUpSheet(), "a" * 22
    async with serving(organizer=sheet) as site:
        ada, eve = [await site.raw(name, features=["tournament"]) for name in ("Ada", "Eve")]
        assert await (await site.raw()).refused("follow") == "needs_feature"
        assert await eve.refused("follow", token=token) == await eve.refused("withdraw") == "bad_token"
        assert await ada.refused("enter", token=token, deck={"name": "none"}) == "bad_deck"
        await eve.ask("follow", "tournament")
        assert (await ada.ask("enter", "tournament", token=token))["tournament"]["you"] == {"name": "Ada"}

        site.server.publish_standings()

        heard = await settle([ada, eve])
        assert [[each["tournament"]["entrants"] for each in messages] for messages in heard] == [[], [1]]
        sheet.state = "playing"
        await ada.ask("enter", "tournament", token=token)
        assert await eve.refused("enter", token="e" * 22) == "entry_refused"
        assert "you" not in (await ada.ask("withdraw", "tournament"))["tournament"]
    async with serving() as site:
        assert await (await site.raw(features=["tournament"])).refused("follow") == "no_tournament"


@pytest.mark.parametrize("request_", [{"seat": 1}, {"open": True}])
async def test_a_tournament_shows_no_hand_until_it_is_over_and_has_no_rematches(request_, tmp_path):
    sheet = SignUpSheet()
    async with serving(data=tmp_path, organizer=sheet) as site:
        table, ada = await site.server.open_table("t", ["Ada", "Bo"]), await site.raw()
        await ada.ask("rejoin", "seated", token=table.tokens[0])
        await table.end(0)
        assert await ada.refused("rematch") == "wrong_state"
        assert await ada.refused("get_replay", game=1, **request_) == "replay_closed"
        sheet.state = "over"
        assert (await deck_lists(ada, **request_))[1] == 20


async def test_the_list_of_replays_gives_each_games_places_rules_and_clock(tmp_path):
    async with serving(data=tmp_path) as site, site.client() as reader:
        raws = await site.crowd(3, rules={"goal": 7, "min_deck": 1}, clock={"total": 600})
        for raw in raws[:2]:
            await raw.send("concede")
            await settle(raws)
        await raws[2].result()
        [info] = await reader.replays()
    assert (info.places, info.rules.goal, info.clock.total) == ((3, 2, 1), 7, 600)
