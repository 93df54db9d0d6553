"""Deck lists as people type and save them."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from supertrooper import Deck, InputError, Rules, load_cards, load_deck
from supertrooper.cards import DECKS, CardError, DeckError, format_deck, parse_deck, parse_set
from supertrooper.cards.starter import starter_set

NAMES = {
    "otter": '{ en = "Quiet Otter", cs = "Šťastná žlutá vydra" }',
    "zed": '"Zed, the Unready"',
    "unit": '"Unit"',
    "unit-seven": '"Unit 7"',
    "lucky": '"Lucky #13"',
    "ronin": '"7 Samurai"',
    "twin-a": '"Twin"',
    "twin-b": '"Twin"',
    "byt": '"Byt"',
    "be": '"Být"',
}
SET = 'format = 1\nid = "mine"\n' + "".join(
    f'[[card]]\nid = "{card}"\nname = {name}\ntype = "building"\n' for card, name in NAMES.items()
)
WANTED = {"mine:otter": 3, "mine:zed": 2}
ZED = "2 Zed, the Unready"


@pytest.fixture(scope="module")
def pool():
    return load_cards(parse_set(SET))


def faults(text, pool):
    with pytest.raises(DeckError) as caught:
        parse_deck(text, cards=pool, name="deck.txt")
    return caught.value.faults


@pytest.mark.parametrize(
    "line",
    [
        *("3 Quiet Otter", "3x Quiet Otter", "3 x Quiet Otter", "3× Quiet Otter", "3X quiet  OTTER", "3ks Quiet Otter"),
        *("Quiet Otter x3", "Quiet Otter 3x", "Quiet Otter (3)", "Quiet Otter: 3", "Quiet Otter - 3", "Quiet Otter 3"),
        *("3 otter", "3 mine:otter", "3 MINE:OTTER", "3 Šťastná žlutá vydra", "3 STASTNA ZLUTA VYDRA"),
        *("- 3 Quiet Otter", "\t3\xa0Quiet Otter  ", "3 Quiet Otter # 4 was too many", "3 Quiet Otter // good"),
        *("3,Quiet Otter", "Quiet Otter;3", "3\tQuiet Otter", '"3","Quiet Otter",', "3.0,Quiet Otter,building"),
        *("Quiet Otter\nquiet otter\notter", "1 Quiet Otter\n\n2x otter", "0 Unit\n3 Quiet Otter"),
        unicodedata.normalize("NFD", "3 Šťastná žlutá vydra"),
    ],
)
def test_every_way_to_write_a_line_gives_the_same_deck(line, pool):
    assert parse_deck(f"{ZED}\n{line}", cards=pool).counts == WANTED
    assert parse_deck(f"{line}\n{ZED}", cards=pool).counts == WANTED


@pytest.mark.parametrize(
    "text",
    [
        f"# mine\n\nWarriors:\n3 Quiet Otter\n\n[The rest]\n{ZED}",
        "My river deck\notter\notter# again\notter\nzed\nzed",
        f"Bojovníci (3)\n3 Quiet Otter\n== Finishers ==\n{ZED}\nCelkem: 5",
        f"3 Buildings\n3 Quiet Otter\n-----\nEvents and surprises\n{ZED}\n5 cards",
        'count,name\n3,Quiet Otter\n2,"Zed, the Unready"\n',
        "sep=;\nPočet;Název;Typ;;\n3;Šťastná žlutá vydra;stavba;;\n;;;;\n2;Zed, the Unready;stavba;;\n5;Celkem;;;",
        "My deck\t\nExported in May\t\n\t\nCard Name\tValue\tQty\nQuiet Otter\t9\t3\nzed\t1\t2\nTotal\t\t5",
        '#,Card,Copies,Notes\n1,Quiet Otter,3,"good,\nand cheap"\n2,zed,2,\n3,Unit,0,',
        "id,name,count\nmine:otter,Quiet Otter,3\n,Warriors,\nid,name,count\nmine:zed,,2",
        "count,name,,\n3,otter,,a note in a column with no name\n2,zed,,",
        "name,type\notter,building\notter,building\notter,building\nzed,building\nzed,building",
        "| Qty | Card |\n|---|---|\n| 3 | Quiet Otter |\n| 2 | Zed, the Unready |",
        '{"name": "Otters", "cards": {"mine:otter": 3, "mine:zed": 2}}',
    ],
)
def test_headings_totals_and_spreadsheets_give_the_same_deck(text, pool):
    assert parse_deck(text, cards=pool).counts == WANTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_gives_the_same_deck(encoding, end, pool):
    deck = parse_deck(f"title: Řeka{end}3 Šťastná žlutá vydra{end}{ZED}{end}".encode(encoding), cards=pool)
    assert (deck.name, deck.counts) == ("Řeka", WANTED)


def test_an_emoji_does_not_garble_a_list_in_utf_8():
    deck = parse_deck(
        "title: Léto 👨‍🎨 ✅\n54 Lampář\n".encode(), cards=load_cards(parse_set(starter_set("mine", "en")))
    )
    assert (deck.name, len(deck)) == ("Léto 👨‍🎨 ✅", 54)


@pytest.mark.parametrize("top", ["title: River 2", "River 2", "River 2\n=======", "Název: River 2;;"])
def test_a_list_can_have_a_title(top, pool):
    deck = parse_deck(f"{top}\n3 Quiet Otter\n{ZED}", cards=pool)
    assert (deck.name, deck.counts) == ("River 2", WANTED)


def test_names_with_digits_and_signs_are_not_taken_for_counts_or_comments(pool):
    deck = parse_deck("2 Unit 7\n3 Lucky #13\n7 Samurai\n4 7 Samurai\nBýt\n2 byt", cards=pool)
    assert deck.counts == {"mine:unit-seven": 2, "mine:lucky": 3, "mine:ronin": 5, "mine:be": 1, "mine:byt": 2}


def test_an_unknown_card_is_told_with_its_line_and_the_nearest_names(pool):
    first, second = faults(f"{ZED}\n\n3 Quiet Oter\nTwin", pool)
    assert str(first).startswith('deck.txt:3: no card is named "Quiet Oter". Did you mean "Quiet Otter"')
    assert str(second) == 'deck.txt:4: 2 cards are named "Twin". Write mine:twin-a or mine:twin-b.'


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"Quiet Oter\n{ZED}", 1, "no card is named"),
        ("Nothing Alike\nQuiet Otter", 1, "no card is named"),
        ("Nothing Alike 2\nQuiet Otter 3", 1, "no card is named"),
        (f"3 Nothing Alike\n\n{ZED}", 1, "no card is named"),
        (f"{ZED}\n\nNothing Alike\n\n3 otter", 3, "no card is named"),
        (f"{ZED}\n3 Warrior", 2, "no card is named"),
        (f"{ZED}\nQuiet Oter:", 2, "no card is named"),
        (f"{ZED}\nUnit 7", 2, "more than one way"),
        (f"{ZED}\nQuiet Otter:", 2, "a heading or a card"),
        ("1. Quiet Otter\n2. Unit", 1, "a count or a position"),
        (f"{ZED}\n-3 Quiet Otter", 2, "not a whole number"),
        (f"{ZED}\n2.5 Quiet Otter", 2, "not a whole number"),
        (f"{ZED}\n3 Quiet Otter, 2 Unit", 2, "no card is named"),
        (f"{ZED}\n3,Quiet Otter,Unit", 2, "columns"),
        (f"{ZED}\nQuiet Otter;3;4", 2, "columns"),
        (f"{ZED}\n3 Quiet Otter, card", 2, "no card is named"),
        (f"three of Quiet Otter\n{ZED}", 1, "no card is named"),
        (f"The animals: 3 Quiet Otter\n\n{ZED}", 1, "no card is named"),
        (f"{ZED}\n#REF!,Quiet Otter", 2, "no card is named"),
        (f"{ZED}\nSideboard:\n3 otter", 2, "no sideboard"),
        (f"{ZED}\nTotal: 54", 2, "says 54 cards, but 2"),
        ("999999999 Quiet Otter", 1, "limit of 1000"),
        ("name,count\notter,\nzed,2", 2, "has no count"),
        ("count,name\n#DIV/0!,otter\n2,zed", 2, "is not a count"),
        ("count,name\n###,otter\n2,zed", 2, "is not a count"),
        ("count,name\n,Nothing Alike\n2,zed", 2, "no card is named"),
        ("count,name\n3,\n2,zed", 2, "names no card"),
        ("count,name\n2,Zed, the Unready", 2, "more cells"),
        ("name,stack\notter,3", 1, "no column is called the count"),
        ("name,count,qty\notter,3,1", 1, "more than one column"),
        ("id,name,count\nmine:zed,Quiet Otter,3", 2, "different cards"),
        ('count,name,note\n3,otter,"good\n2,zed,\n', 2, "not closed"),
        ('{"cards": {"mine:otter": 1.5}}', None, "not JSON"),
        ("# nothing\n", None, "lists no cards"),
        ("x" * 3000, 1, "longer than"),
        ("#\n" * 4000, None, "more than 3000 lines"),
        (b"x" * 300_000, None, "larger than the limit"),
        (b"PK\x03\x04 a workbook", None, "not plain text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_doubtful_line_is_a_fault_and_never_a_dropped_card(text, line, cause, pool):
    fault = faults(text, pool)[0]
    assert cause in fault.cause
    assert fault.line == line


def test_terminal_escapes_reach_neither_a_title_nor_a_fault(pool):
    assert "\x1b" not in parse_deck(f"title: \x1b[2Jx\n{ZED}", cards=pool).name
    assert "\x1b" not in str(faults("3 \x1b[2Jnothing", pool)[0])


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*'\n\n ,;\t"#:x-3[]{', "count", "name", "otter", "Total", "cards", "9" * 12, "²"])))
def test_any_text_gives_a_deck_or_a_deck_error(pool, pieces):
    try:
        assert set(parse_deck("".join(pieces), cards=pool).cards) == {"mine:otter"}
    except DeckError as error:
        assert all(fault.cause and fault.suggestion for fault in error.faults)  # noqa: PT017


@pytest.mark.parametrize("lang", ["en", "cs"])
def test_a_formatted_deck_of_every_card_loads_again(lang, pool):
    deck = Deck(cards=[*pool, "mine:ronin", *["mine:unit"] * 6], pool=pool, name="Všechno #1, cards")
    again = parse_deck(format_deck(deck, lang), cards=pool)
    assert (again, again.name) == (deck, deck.name)


def test_a_deck_file_loads_the_set_that_it_names(tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets" / "my set.toml").write_text(SET, encoding="utf-8")
    (tmp_path / "otters.txt").write_text(f"cards: sets\\my set.toml\n3 otter\n{ZED}")
    deck = load_deck(tmp_path / "otters.txt")
    assert (deck.name, deck.counts) == ("otters", WANTED)
    assert [each.id for each in deck.pool.sets] == ["core", "mine"]


def test_a_named_set_wins_a_name_that_a_built_in_card_has_too(tmp_path):
    built_in = next(iter(load_cards().values()))
    (tmp_path / "mine.toml").write_text(SET.replace("Quiet Otter", built_in.title()), encoding="utf-8")
    (tmp_path / "deck.txt").write_text(f"cards: mine.toml\n3 {built_in.title()}\n1 {built_in.id}", encoding="utf-8")
    deck = load_deck(tmp_path / "deck.txt")
    assert deck.counts == {"mine:otter": 3, built_in.id: 1}
    (tmp_path / "again.txt").write_text(format_deck(deck, set_files=True), encoding="utf-8")
    assert load_deck(tmp_path / "again.txt") == deck


def test_a_named_set_must_exist_and_agree_with_the_pool(tmp_path, pool):
    (tmp_path / "deck.txt").write_text(f"{ZED}\ncards: mine.toml")
    with pytest.raises(DeckError, match=r'deck.txt:2: there is no "mine.toml"'):
        load_deck(tmp_path / "deck.txt")
    (tmp_path / "mine.toml").write_text(SET.replace("Twin", "Other"), encoding="utf-8")
    with pytest.raises(CardError, match="a different set"):
        load_deck(tmp_path / "deck.txt", cards=pool)


def test_a_pasted_list_never_opens_the_file_that_it_names(tmp_path, pool):
    (tmp_path / "mine.toml").write_text(SET, encoding="utf-8")
    text = f"cards: {tmp_path / 'mine.toml'}\n3 otter\n{ZED}"
    assert "isn't opened" in faults(text, load_cards())[-1].cause
    assert parse_deck(text, cards=pool).counts == WANTED


def test_built_in_decks_load_by_name_whatever_other_cards_are_called():
    taken = load_cards()[load_deck("forest").cards[0]].title()
    pool = load_cards(parse_set(SET.replace("Twin", taken)))
    for name in DECKS:
        deck = load_deck(name.upper(), cards=pool)
        assert (deck, deck.pool, Rules().deck_faults(deck)) == (load_deck(name), pool, [])


@pytest.mark.parametrize(
    ("name", "message"),
    [("megastr", 'Did you mean "megastar"'), ("", "no such deck"), ("a/b.txt", "no such file"), (7, "by its name")],
)
def test_a_deck_that_is_not_there_is_an_input_error(name, message):
    with pytest.raises(InputError, match=message):
        load_deck(name)
