"""Whole tournaments at a server in this process, with all that can go wrong in one."""

import csv
import io
import json
from contextlib import asynccontextmanager

import pytest
import trio
from support.stored import DECK, POOL
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.actors.tasks import open_helpers
from supertrooper.cli import app
from supertrooper.net import ProtocolError
from supertrooper.storage import Archive
from supertrooper.tournaments import Tournament, play_matches
from supertrooper.tournaments.files import FILE


class Evening:
    def __init__(self, server, tournament, tasks):
        self.server, self.tournament, self.tasks = server, tournament, tasks

    def connect(self, name):
        return st.connect(port=self.server.port, name=name)

    async def enter(self, name, play, token=None):
        """Has somebody play all their games, and returns once they have entered."""
        token = token or token_of(name)

        async def take_part():
            async with self.connect(name) as client:
                await play_matches(client, play, DECK, token=token)
                await trio.sleep_forever()

        self.tasks.start_soon(take_part)
        await self.until(lambda: self.tournament.info(token).you)

    async def register(self, name):
        """Enters somebody who then goes away."""
        async with self.connect(name) as client:
            await client.enter_tournament(DECK, token=token_of(name))

    async def until(self, condition):
        while not condition():  # noqa: ASYNC110
            await trio.sleep(0.01)

    async def ending(self):
        await self.until(lambda: self.tournament.info().state == "over")
        return {row.name: row for row in self.tournament.info().standings}


@asynccontextmanager
async def evening(data, system="swiss", *, turns=2, grace=180, **terms):
    tournament = Tournament(system, data=data, **terms)
    settings = {"cards": POOL, "decks": {}, "bots": (), "rules": st.Rules(max_turns=turns), "grace": grace}
    async with st.open_server(port=0, data=data, organizer=tournament, **settings) as server, open_helpers() as tasks:
        tasks.start_soon(tournament.run, server)
        yield Evening(server, tournament, tasks)


def token_of(name):
    return f"the secret token of {name:>4}"


async def waits(seat):
    """Makes no move, and so wins if the other concedes."""
    while not ((now := await seat.receive()).view and now.view.result):
        pass
    return now.view.result


async def concedes(seat):
    while (await seat.receive()).view is None:
        pass
    await seat.concede()
    return await waits(seat)


def idles(seat):
    """Ends every turn, which makes a draw."""
    return seat.play(lambda view, decision: decision.options[0])


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


async def test_an_odd_round_robin_of_draws_leaves_everybody_level(tmp_path):
    async with evening(tmp_path, "round-robin", entrants=3) as night:
        for name in ("Ada", "Bo", "Cy"):
            await night.enter(name, idles)
        table = await night.ending()

    assert {(row.place, row.points, row.draws, row.byes) for row in table.values()} == {(1, 5, 2, 1)}
    rounds = json.loads(command("standings", "--data", tmp_path, "--json").stdout)["rounds"]
    assert [[len(each["players"]) for each in matches] for matches in rounds] == [[2, 1]] * 3


async def test_the_loser_starts_the_next_game_and_a_decided_match_stops(tmp_path):
    async with evening(tmp_path, entrants=2, best_of=5) as night:
        await night.enter("Ada", waits)
        await night.enter("Bo", concedes)
        table = await night.ending()

    with Archive(tmp_path) as archive:
        setups = [archive.setup(each.number) for each in reversed(archive.summaries())]
    assert [None if each.first is None else each.names[each.first] for each in setups] == [None, "Bo", "Bo"]
    assert (table["Ada"].wins, table["Bo"].losses, table["Bo"].withdrawn) == (1, 1, False)


async def test_two_entrants_of_one_name_are_told_apart_and_a_late_one_is_refused(tmp_path):
    async with evening(tmp_path, entrants=2) as night:
        await night.enter("Ada", waits)
        await night.enter("ADA", concedes)
        with pytest.raises(ProtocolError) as refusal:
            await night.register("Late")
        table = await night.ending()

    assert refusal.value.code == "entry_refused"
    assert [(name, row.points) for name, row in table.items()] == [("Ada", 3), ("ADA (2)", 0)]


async def test_who_withdraws_before_the_start_frees_their_place(tmp_path):
    async with evening(tmp_path, entrants=2) as night:
        async with night.connect("Cy") as client:
            await client.enter_tournament(DECK, token=token_of("Cy"))
            assert (await client.withdraw()).you is None
        await night.enter("Ada", waits)
        await night.enter("Bo", concedes)

        assert list(await night.ending()) == ["Ada", "Bo"]


@pytest.mark.parametrize("how", ["withdraws", "is kicked", "hangs up"])
async def test_a_drop_out_in_mid_game_forfeits_the_match_and_is_paired_no_more(tmp_path, how):
    async with evening(tmp_path, entrants=4, best_of=3, grace=0.3 if how == "hangs up" else 180) as night:
        for name in ("Ada", "Bo", "Cy"):
            await night.enter(name, idles)
        with trio.CancelScope() as connected:
            async with night.connect("Di") as client:

                async def drops_out(seat):
                    while (await seat.receive()).view is None:
                        pass
                    if how == "withdraws":
                        await client.withdraw()
                    elif how == "is kicked":
                        await night.server.kick("di")
                    connected.cancel()

                await play_matches(client, drops_out, DECK)
        table = await night.ending()

    first, second = json.loads(command("standings", "--data", tmp_path, "--json").stdout)["rounds"]
    [forfeited] = [each for each in first if "Di" in each["players"]]
    assert (forfeited["wins"][forfeited["players"].index("Di")], sum(forfeited["wins"])) == (0, 2)
    assert sorted(name for each in second for name in each["players"]) == ["Ada", "Bo", "Cy"]
    assert [name for name, row in table.items() if row.withdrawn] == ["Di"]


@pytest.mark.parametrize("kicked", ["Ada", "Ada (2)"])
async def test_a_kick_between_games_goes_by_the_name_in_the_standings(tmp_path, kicked):
    async with evening(tmp_path, entrants=4) as night, night.connect("Ada") as first, night.connect("Ada") as second:
        await first.enter_tournament(DECK, token=token_of("one"))
        await second.enter_tournament(DECK, token=token_of("two"))
        await night.server.kick(kicked)
        await night.until(lambda: kicked not in [row.name for row in night.tournament.info().standings])

        stays, token = (second, token_of("two")) if kicked == "Ada" else (first, token_of("one"))
        info = await stays.follow_tournament(token)
        assert [row.name for row in info.standings] == [info.you.name]


async def test_a_no_show_loses_by_a_ruling_that_has_a_replay(tmp_path):
    async with evening(tmp_path, entrants=2, no_show=2) as night:
        await night.enter("Ada", waits)
        await night.register("Bo")
        table = await night.ending()

    assert (table["Ada"].points, table["Ada"].withdrawn, table["Bo"].withdrawn) == (3, False, True)
    with Archive(tmp_path) as archive:
        replay = st.Replay(archive.recording(1))
    assert (replay.names[replay.result.winner], replay.result.reason) == ("Ada", "adjudication")
    replay.verify()


async def test_when_everybody_has_gone_the_tournament_ends(tmp_path):
    async with evening(tmp_path, entrants=5, no_show=0.1) as night:
        for name in ("Ada", "Bo", "Cy", "Di", "Ed"):
            await night.register(name)
        table = await night.ending()

        assert (night.tournament.info().rounds, night.server.tables()) == (1, [])
    assert sorted((row.withdrawn, row.byes) for row in table.values()) == [(False, 1), *[(True, 0)] * 4]


async def test_no_replay_gives_a_hand_or_a_deck_away_until_the_end(tmp_path):
    go_on = trio.Event()

    async def concedes_twice(seat):
        if night.tournament.info().round == 2:
            await go_on.wait()
        return await concedes(seat)

    async with evening(tmp_path, entrants=2, rounds=2) as night, night.connect("Spy") as spy:
        await night.enter("Ada", waits)
        await night.enter("Bo", concedes_twice)
        await night.until(lambda: night.tournament.info().round == 2)

        for eyes in ({"open": True}, {"seat": 0}, {"seat": 1}):
            with pytest.raises(ProtocolError) as refusal:
                await spy.replay(1, **eyes)
            assert refusal.value.code == "replay_closed"
        assert not any(side.hand or side.deck_list for each in await spy.replay(1) for side in each.view.players)
        for arguments in (["show", 1, "--open"], ["show", 1, "--seat", 0], ["export", 1, tmp_path / "out"]):
            assert "part of a tournament" in command("replay", *arguments, "--data", tmp_path).stderr

        go_on.set()
        await night.ending()
        assert all(side.hand for side in (await spy.replay(1, open=True))[0].view.players)


async def test_a_game_that_ended_just_before_a_kill_is_not_played_again(tmp_path):
    async def concedes_unrecorded(seat):
        before.append((tmp_path / FILE).read_bytes())
        return await concedes(seat)

    before = []
    async with evening(tmp_path, entrants=2) as night:
        await night.enter("Ada", waits)
        await night.enter("Bo", concedes_unrecorded)
        table = await night.ending()
    (tmp_path / FILE).write_bytes(before[0])

    async with evening(tmp_path, entrants=2) as night:
        assert await night.ending() == table
    with Archive(tmp_path) as archive:
        assert len(archive.summaries()) == 1


async def test_terms_can_change_until_it_begins_and_not_after(tmp_path):
    async with evening(tmp_path, entrants=8) as night:
        await night.register("Ada")
        await night.register("Bo")
    assert Tournament.unfinished(tmp_path) is None

    async with evening(tmp_path, entrants=2) as night:
        await night.until(lambda: night.tournament.info().state == "playing")

    assert Tournament.unfinished(tmp_path).info(token_of("Bo")).you.name == "Bo"
    with pytest.raises(st.InputError, match=r"under way \(swiss, 2 entrants, 1 rounds, best of 1\)"):
        Tournament("round-robin", entrants=2, data=tmp_path)


async def test_the_next_tournament_sets_the_last_aside_whose_entrants_still_hear_its_end(tmp_path):
    async with evening(tmp_path, entrants=2) as night:
        await night.enter("Ada", waits)
        await night.enter("Bo", concedes)
        await night.ending()
    finished = (tmp_path / FILE).read_bytes()

    async with evening(tmp_path, entrants=2) as night, night.connect("Ada") as client:
        assert (await play_matches(client, waits, DECK, token=token_of("Ada"))).state == "over"
        assert (tmp_path / FILE).read_bytes() == finished
        await night.register("Cy")

    assert (tmp_path / "tournament-1.json").read_bytes() == finished
    assert "1 of 2 have entered" in command("standings", "--data", tmp_path).stdout


async def test_an_entry_that_cannot_be_saved_is_refused(tmp_path, monkeypatch):
    def no_space(_):
        raise OSError(28, "No space left on device")

    async with evening(tmp_path, entrants=2) as night:
        await night.register("Ada")
        monkeypatch.setattr("os.fsync", no_space)
        with pytest.raises(ProtocolError) as refusal:
            await night.register("Bo")

        assert (refusal.value.code, len(night.tournament.info().standings)) == ("storage", 1)


async def test_names_stay_text_in_the_terminal_and_in_a_spreadsheet(tmp_path):
    async with evening(tmp_path, entrants=2) as night:
        await night.enter("=1+1, [red]Žofie", waits)
        await night.enter("Bo", concedes)
        await night.ending()

    rows = list(csv.DictReader(io.StringIO(command("standings", "--data", tmp_path, "--csv").stdout)))
    assert [(row["place"], row["name"], row["points"]) for row in rows] == [
        ("1", "'=1+1, [red]Žofie", "3"),
        ("2", "Bo", "0"),
    ]
    assert "=1+1, [red]Žofie" in command("standings", "--data", tmp_path, "--follow", "--lang", "cs").stdout


@pytest.mark.parametrize(
    ("contents", "said"),
    [(None, "no tournament is kept"), ("{", "is damaged"), ("[]", "is damaged"), ('{"format": 2}', "in format 2")],
)
def test_a_missing_damaged_or_newer_file_is_explained(tmp_path, contents, said):
    if contents is not None:
        (tmp_path / FILE).write_text(contents)

    result = command("standings", "--data", tmp_path)

    assert (result.exit_code, said in result.stderr) == (2, True)


@pytest.mark.parametrize("terms", [{"entrants": 1}, {"entrants": 129}, {"rounds": 0}, {"best_of": 0}, {"no_show": 0}])
def test_impossible_terms_are_refused(terms):
    with pytest.raises(st.InputError):
        Tournament("swiss", **{"entrants": 4} | terms)
