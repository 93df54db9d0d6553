"""The names, signatures and flags of every release keep working."""

import subprocess
import sys

import pytest
from support import reference
from support.surface import breaks, describe, recorded

CALL = {"async": False, "positional": ["a", "b"], "required": ["a"], "names": ["a", "b", "c"]}


def test_nothing_that_was_released_is_removed_or_changed_incompatibly():
    assert len(recorded()) > 500
    assert list(breaks(recorded(), describe())) == []


def test_what_is_new_has_been_recorded():
    assert describe() == recorded(), "run `python -m support.surface` in tests/"


def test_the_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.render(), (
        "run `python -m support.reference` in tests/"
    )


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        ({}, "f is gone"),
        ({"f": CALL | {"positional": ["b", "a"]}}, "f has other positional arguments"),
        ({"f": CALL | {"names": ["a", "b"]}}, "f has lost the argument c"),
        ({"f": CALL | {"required": ["a", "b"]}}, "f now requires b"),
        ({"f": CALL | {"async": True}}, "f is called another way"),
    ],
)
def test_each_kind_of_break_is_noticed(now, fault):
    assert list(breaks({"f": CALL}, now)) == [fault]


def test_an_addition_is_no_break():
    assert list(breaks({"f": CALL}, {"f": CALL | {"positional": ["a", "b", "d"], "names": [*"abcd"]}, "g": {}})) == []


def test_the_rules_load_neither_trio_nor_the_command_lines_libraries():
    code = "import sys, supertrooper as st; st.Game([st.load_deck('krite')] * 2); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "supertrooper.engine" in loaded
    assert not {"trio", "typer", "rich", "numpy", "websockets"} & set(loaded)
