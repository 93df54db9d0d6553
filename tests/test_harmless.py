"""Other people's text stays text."""

from supertrooper.harmless import harmless, one_line, spelled_out

HOSTILE = "Žofie\x1b[2J\u202e\r\n\tnext\ud800"


def test_nothing_that_steers_a_terminal_gets_through():
    assert harmless(HOSTILE) == "Žofie?[2J??\n\tnext?"


def test_a_name_cannot_start_a_line_of_its_own():
    assert one_line(HOSTILE) == "Žofie?[2J??  next?"


def test_a_fault_shows_which_character_it_means():
    assert spelled_out("a\x1b\n") == "a\\u001b\\u000a"


def test_long_text_is_cut_with_a_sign():
    assert (harmless("abcd", 3), harmless("abc", 3)) == ("abc...", "abc")
