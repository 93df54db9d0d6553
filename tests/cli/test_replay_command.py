import gzip
import json
import re

import pytest
import trio
from support.stored import DECK, keep, moves_of, new_setup
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app
from supertrooper.net import Clock
from supertrooper.storage import open_journal

SETUP = new_setup(names=("Ada", "[red]Bo\x1b[2J"), clock=Clock(total=600, increment=5))


def replay(*arguments, input=None):
    return CliRunner().invoke(app, ["replay", *map(str, arguments)], input=input)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A journal with a finished game, one under way and an aborted one."""

    async def fill():
        async with open_journal(path) as journal:
            for steps in (None, 10, 10):
                await keep(journal, SETUP, steps)
            await journal.abort(3, "the rules changed")

    path = tmp_path_factory.mktemp("data")
    trio.run(fill)
    return path


@pytest.fixture(autouse=True)
def _at_home(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("SUPERTROOPER_DATA", str(folder))
    monkeypatch.setenv("COLUMNS", "160")
    monkeypatch.chdir(tmp_path)


def test_list_shows_every_game_and_names_as_text():
    lines = replay("list").stdout.splitlines()

    assert [line.split()[0] for line in lines] == ["Game", "1", "2", "3"]
    assert re.search(r"Ada - \[red\]Bo\?\[2J .* won \d+:\d+", lines[1])
    assert lines[1].rstrip().endswith("goal=4, max_turns=12, 10 min + 5 s a player")
    assert "playing" in lines[2]
    assert "aborted: the rules changed" in lines[3]

    narrow = CliRunner(env={"COLUMNS": "80"}).invoke(app, ["replay", "list"]).stdout
    assert max(map(len, narrow.splitlines())) <= 80
    assert "goal=4, max_turns=12, 10 min + 5 s a player" in narrow


def test_list_as_json_holds_no_seed():
    [game] = json.loads(replay("list", "--json", "--limit", 1).stdout)

    assert game.keys() == {"game", "status", "table", "names", "started", "ended", "result", "why", "rules", "clock"}
    assert (game["game"], game["status"], game["names"]) == (3, "aborted", list(SETUP.names))
    assert (game["rules"]["goal"], game["rules"]["hand_size"], game["clock"]["total"]) == (4, 7, 600)


@pytest.mark.parametrize(
    ("flags", "hands"), [([], []), (["--seat", 0], [0]), (["--seat", 1], [1]), (["--open"], [0, 1])]
)
def test_show_tells_only_what_the_viewer_saw(flags, hands):
    game, output = SETUP.game(), replay("show", 1, *flags).stdout

    for seat, line in enumerate(output.splitlines()[:2]):
        hand = ", ".join(SETUP.cards[card.card].title() for card in game.view(seat).players[seat].hand)
        assert line.partition(": ")[2] == (hand if seat in hands else "")
    assert "wins" in output.splitlines()[-1]
    assert "\x1b" not in output


def test_show_speaks_czech_and_says_when_a_game_was_not_finished():
    assert replay("show", 3, "--lang", "cs").stdout.endswith("Hra nebyla dohrána.\n")


def test_stepping_goes_on_back_to_a_turn_and_to_the_end():
    output = replay("show", 1, "--step", "--open", input="\n\nb\n3\nt\nwhat?\ne\n\nq\n").stdout

    steps = re.findall(r"^(\d+)/(\d+) ", output, re.M)
    assert [at for at, _ in steps[:4]] == ["1", "2", "3", "2"]
    assert re.findall(r"^── Turn (\d+)", output, re.M)[4:7] == ["3", "4", "4"]
    assert steps[-2] == steps[-1] == (steps[0][1], steps[0][1])


def save_three_seats(names):
    setup = new_setup(names=names, decks=(DECK,) * 3)
    st.save_replay(st.Replay.from_moves(setup, list(moves_of(setup.game()))), "three.replay")


@pytest.mark.parametrize("flags", [[], ["--step"]])
def test_a_newline_in_a_name_begins_no_line(flags):
    save_three_seats(("Ada", "Bo", "Cy\nForged"))

    output = replay("show", "three.replay", *flags, input="e\nq\n").stdout

    assert "Cy Forged" in output
    assert not re.search(r"^\s*Forged", output, re.M)


def test_at_a_larger_table_any_seat_can_be_shown_and_each_other_player_opened():
    save_three_seats(("Ada", "Bo", "Cy"))

    assert re.match(r"Ada\nBo\nCy: \w", replay("show", "three.replay", "--seat", 2).stdout)
    assert "from 0 to 2" in replay("show", "three.replay", "--seat", 3).stderr
    _, *tables = replay("show", "three.replay", "--seat", 0, "--step", input="3\no\no\nq\n").stdout.split("q quit")
    assert tables[1] != tables[2]


def test_an_exported_game_needs_no_journal(tmp_path, monkeypatch):
    from_journal = replay("show", 1, "--open").stdout
    assert replay("export", 1).exit_code == 0
    monkeypatch.setenv("SUPERTROOPER_DATA", str(tmp_path / "nowhere"))

    assert replay("show", "game-1.replay", "--open").stdout == from_journal
    assert replay("verify", "game-1.replay").stdout.startswith("game-1.replay: ok")


def test_export_replaces_a_file_only_when_told_to(tmp_path):
    (tmp_path / "mine").write_text("my notes")

    assert (replay("export", 1, "mine").exit_code, (tmp_path / "mine").read_text()) == (2, "my notes")
    assert replay("export", 1, "mine", "--force").exit_code == 0
    assert st.load_replay("mine").names == SETUP.names


def test_verify_goes_on_after_a_mismatch_and_fails(tmp_path):
    replay("export", 1, "good")
    document = json.loads(gzip.decompress((tmp_path / "good").read_bytes()))
    document["setup"]["seed"] = "2"
    (tmp_path / "bad").write_text(json.dumps(document))

    result = replay("verify", "bad", 1)

    assert result.exit_code == 1
    assert re.fullmatch(r"bad: differs at the deal: .*\ngame 1: ok \(\d+ choices\)\n", result.stdout)


async def test_games_can_be_read_while_a_server_has_the_journal(tmp_path):
    async with open_journal(tmp_path) as journal:
        await keep(journal, SETUP)

        assert replay("verify", "--data", tmp_path).stdout.startswith("game 1: ok")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["show", 2, "--open"], "game 2 is still being played"),
        (["export", 2], "game 2 is still being played"),
        (["show", 4], "there is no game 4"),
        (["show", 10**30], "there is no game"),
        (["show", "absent.replay"], "absent.replay: No such file"),
        (["verify", "absent.replay"], "absent.replay: No such file"),
        (["show", 1, "--open", "--seat", 0], "doesn't go with --seat"),
        (["export", "latest"], "not the number of a game"),
        (["list", "--data", "absent"], "absent: there is no such folder"),
        (["verify", "--data", "."], "no finished games"),
    ],
)
def test_bad_input_is_explained(arguments, said):
    result = replay(*arguments)

    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr
