"""Sets go to a spreadsheet and back with nothing lost, and a sheet may be kept as its designer likes."""

import csv
import io
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from support.cardgen import Inventor, set_document

from supertrooper.cards import CardError, load_cards, parse_set, set_from_document, set_to_document
from supertrooper.cards.spreadsheet.reading import read_sheet
from supertrooper.cards.spreadsheet.toml_text import set_file
from supertrooper.cards.spreadsheet.writing import write_sheet

PLAIN = """\
name,type,fight,shoot,defence,value,keywords,ability
Lamplighter,warrior,3,2,3,3,"flying, first_strike",
Rusty Pike,gear,2,,-1,1,,"when = ""arrives"", do = { draw = 1 }"
"""


def read(text, set_id=None):
    return read_sheet(text, "mine.csv", set_id, fallback_id="mine")


def faults(text):
    with pytest.raises(CardError) as caught:
        read(text)
    return [str(fault) for fault in caught.value.faults]


def assert_round_trip(card_set):
    for lang, delimiter in (("en", ","), ("cs", ";")):
        sheet = write_sheet(card_set, lang)
        rows = list(csv.reader(io.StringIO(sheet), delimiter=delimiter))
        assert len(rows) == 1 + max(1, len(card_set.cards))
        assert not [cell for row in rows for cell in row if re.match(r"\s*[=+@-]", cell) and not cell[1:].isdigit()]
        back = parse_set(set_file(set_to_document(read(sheet.encode("utf-8-sig")).card_set)))
        assert (back, back.hash) == (card_set, card_set.hash)


def test_the_built_in_set_and_a_set_of_new_words_come_back_the_same():
    for card_set in load_cards(Path(__file__).with_name("parish.toml")).sets:
        assert_round_trip(card_set)


def test_invented_cards_and_an_empty_set_come_back_the_same():
    assert_round_trip(set_from_document(set_document([Inventor(random.Random(seed)).card() for seed in range(40)])))
    assert_round_trip(set_from_document(set_document([])))


awkward = some.lists(some.sampled_from([*"=+-@'\" ,;|\\ž1„", "#REF!", "name", "total"]), min_size=1, max_size=4)
awkward = awkward.map("".join).filter(str.strip)
meta = some.dictionaries(awkward, awkward | some.integers(-2, 2) | some.just("a\nb") | some.lists(awkward, max_size=1))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(some.lists(some.fixed_dictionaries({"name": awkward, "author": awkward, "meta": meta}), max_size=3), awkward)
def test_any_text_comes_back_the_same_and_is_never_a_formula(cards, flavour):
    tables = [{"id": f"c{at}", "type": "gear", "flavour": f"{flavour}\n.", **card} for at, card in enumerate(cards)]
    assert_round_trip(set_from_document({"format": 1, "id": "odd", "name": flavour, "card": tables}))


def test_a_set_keeps_its_references_under_another_id():
    sheet = write_sheet(load_cards(Path(__file__).with_name("parish.toml")).sets[1])
    assert load_cards(read(sheet, "village").card_set)["village:thin-ice"].host.ids == ("village:duck-pond",)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.upper().partition("\n")[0] + "\n" + PLAIN.partition("\n")[2],
        "My cards,,\n\nsecond draft\n" + PLAIN + ",,,\nTotal,,5,2,2,4\n",
        PLAIN.replace("Rusty", "Gear\n# from the smithy\n" + PLAIN.partition("\n")[0] + "\nRusty"),
        PLAIN.replace("3,2,3,3", "3.0, +2 ,3E+00,３").replace(",,-1", ",–,−1"),
        PLAIN.replace("warrior", "Warrior").replace("flying, first_strike", "Flying; First strike"),
        PLAIN.replace('""arrives"", ', "“arrives”\n"),
        PLAIN.replace('"when', '"{ when').replace('1 }"', '1 } }"'),
        "Název (en);TYP;Zápas;strelba;Obrana;Hodnota;Klíčová slova;Schopnost 1\r\n"
        "Lamplighter;bojovník;3;2;3;3,0;létání, první útok\r\n"
        'Rusty Pike;Vercajk;2;;-1;1;;when = "arrives", do = { draw = 1 }\r\n',
    ],
    ids=range(8),
)
def test_a_sheet_as_people_keep_it_is_the_same_set(text):
    assert read(text).card_set == read(PLAIN).card_set
    assert read(text.encode("utf-16")).card_set == read(PLAIN).card_set


def test_a_designers_own_columns_and_words_are_reported_and_kept():
    card_set, notices = read("Název;Typ;Příslušnost;Štítky;Vzácnost\nKotva;stavba;Piráti;Robot, Loď;běžná\n")
    [card] = card_set.cards
    assert (card.id, card.name, card.meta) == ("mine:kotva", {"cs": "Kotva"}, {"Vzácnost": "běžná"})
    assert (card.tags, card_set.tags, card.affiliation) == (("robot", "lod"), {"lod": {"cs": "Loď"}}, "pirati")
    assert [re.search('"(.*?)"', notice)[1] for notice in notices] == ["Vzácnost", "Piráti", "Loď"]
    assert ",Vzácnost," in write_sheet(card_set)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("3,2,3,3", "3,2.5,3,3", 'row 2, column D ("shoot"): "2.5" is not a whole number'),
        ("3,2,3,3", '3,2,3,"1,000"', 'row 2, column F ("value"): "1,000" is not a whole number'),
        ("3,2,3,3", "3,,3,3", 'row 2, column D ("shoot"): "shoot" is missing'),
        ("gear", "gaer", 'row 3, column B ("type"): "type" can\'t be "gaer". Did you mean "gear"?'),
        ("draw", "drow", 'row 3, column H ("ability"): "do" needs an effect, and "drow" is not one'),
        ('"when = ""arrives"", do = { draw = 1 }"', "Draw a card.", 'row 3, column H ("ability"): "Draw a card." is'),
        ("Rusty Pike", "#NAME?", 'row 3, column A ("name"): "#NAME?" is a spreadsheet\'s error'),
        ("Rusty Pike", "lamplighter", 'row 3, column A ("name"): an earlier card has the id'),
        ('first_strike",', 'first_strike",,stray', "row 2, column I: it has no header"),
        ("ability\n", "Zápas\n", 'row 1, column H ("Zápas"): column C is for that too'),
        ("Rusty Pike", '"Rusty Pike', "in row 3, a cell that begins with a quote"),
        ("type", "sort", "it has no row of headers"),
    ],
)
def test_a_slip_is_one_fault_with_its_row_and_column(old, new, told):
    [fault] = faults(PLAIN.replace(old, new))
    assert told in fault


def test_a_row_is_counted_as_the_spreadsheet_counts_it():
    [fault] = faults('Draft\n\nname,type,flavour\nWell,building,"Deep,\ndark."\nShed,hut,\n')
    assert fault.startswith("mine.csv:5: row 5, column B")
