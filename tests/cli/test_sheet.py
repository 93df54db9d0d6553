"""The print sheet."""

import base64

import supertrooper as st
from supertrooper.cards import parse_set
from supertrooper.cli.sheet import print_sheet

CARDS = """
format = 1
id = "fan"
author = "A <b>fan</b>"
[tags]
odd = "<i>odd</i>"
[[card]]
id = "x"
name = "<script>alert(1)</script>"
type = "gear"
tags = "odd"
fight = 2
flavour = '"</p><img src=x>'
"""
POOL = st.load_cards(parse_set(CARDS))


def test_an_authors_words_stay_text():
    page = print_sheet([POOL["fan:x"]], POOL)
    assert not [tag for tag in ("<script", "<b>", "<i>", "<img") if tag in page]
    assert "&lt;script&gt;alert(1)" in page
    assert "A &lt;b&gt;fan" in page


def test_text_in_one_language_only_is_printed_in_either():
    pool = st.load_cards(parse_set(CARDS.partition("flavour")[0] + 'flavour.cs = "Příběh"\nnote.cs = "Pozor"'))
    page = print_sheet([pool["fan:x"]], pool, "en")
    assert '<p class="note">Note: Pozor</p><p class="flavour">Příběh</p>' in page


def test_nine_cards_go_on_a_page_each_with_the_credit():
    page = print_sheet([POOL["fan:x"]] * 10, POOL, "cs")
    assert [section.count("<article") for section in page.split("<section>")[1:]] == [9, 1]
    assert page.count("JerryLabs") == page.count("uživatel má +2 k zápasu.") == 10


def test_a_picture_is_embedded_once_for_all_copies(tmp_path):
    (tmp_path / "x.png").write_bytes(b"not much of a picture")
    page = print_sheet([POOL["fan:x"]] * 3, POOL, art={"fan:x": tmp_path / "x.png"})
    assert page.count(f"data:image/png;base64,{base64.b64encode(b'not much of a picture').decode()}") == 1
    assert page.count('class="art art-0"') == 3
