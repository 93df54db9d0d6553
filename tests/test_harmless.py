"""Other people's text stays text."""

from hypothesis import given, strategies

from supertrooper.harmless import as_cell, from_cell, harmless, one_line, spelled_out

HOSTILE = "Žofie\x1b[2J\u202e\r\n\tnext\ud800"


def test_nothing_that_steers_a_terminal_gets_through():
    assert harmless(HOSTILE) == "Žofie?[2J??\n\tnext?"


def test_a_name_cannot_start_a_line_of_its_own():
    assert one_line(HOSTILE) == "Žofie?[2J??  next?"


def test_a_fault_shows_which_character_it_means():
    assert spelled_out("a\x1b\n") == "a\\u001b\\u000a"


def test_long_text_is_cut_with_a_sign():
    assert (harmless("abcd", 3), harmless("abc", 3)) == ("abc...", "abc")


@given(strategies.text("'=+-@ \t\ra1"))
def test_a_cell_is_never_a_formula_and_reads_back_the_same(text):
    assert not as_cell(text).startswith(("\t", "\r"))
    assert not as_cell(text).lstrip().startswith(tuple("=+-@"))
    assert from_cell(as_cell(text)) == text
