"""`supertrooper deck evolve`."""

import json

from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app

QUICK = ["--games", "50", "--seed", "1", "--jobs", "1", "--bot", "random", "--rule", "max_turns=3"]


def evolve(*arguments):
    return CliRunner().invoke(app, ["deck", "evolve", *QUICK, *map(str, arguments)])


def test_it_writes_lists_that_load_and_keeps_the_earlier_ones(tmp_path):
    (tmp_path / "evolved-1.txt").write_text("mine")
    found = json.loads(evolve("--output", tmp_path, "--rule", "min_deck=20", "--json").stdout)
    assert (tmp_path / "evolved-1.txt").read_text() == "mine"
    for find in found["finds"]:
        assert st.load_deck(find["file"]).counts == find["deck"]
        assert sum(find["deck"].values()) == 20


def test_it_names_the_cards_that_each_deck_leans_on(tmp_path):
    printed = evolve("--output", tmp_path).stdout
    leaning = next(line for line in printed.splitlines() if line.startswith("1. ")).partition(" leans on ")[2]
    assert leaning.rstrip(".").split(", ")[0] in (tmp_path / "evolved-1.txt").read_text().splitlines()
