"""What format 2 adds: a set says when it needs it, and abilities can have names."""

import re
import tomllib
from pathlib import Path

import attrs
import jsonschema
import pytest

from supertrooper.cards import CardError, load_cards, parse_set, set_from_document, set_schema, set_to_document
from supertrooper.cards.cardset import read_set
from supertrooper.cards.starter import starter_set
from supertrooper.cards.text import card_text
from supertrooper.testing import Scenario, Side

PARISH = Path(__file__).with_name("parish.toml")
STUBBORN = """
format = 1
id = "mine"

[[card]]
id = "mule"
name = "Mule"
type = "animal"
keywords = ["stubborn", "swimming"]

[abilities.stubborn]
name = "Stubborn"
when = "attacked"
do = { heal = "host" }
"""


def test_a_set_of_old_words_is_written_as_format_1_whatever_its_file_says():
    old = starter_set("mine", "en")
    newer = parse_set(old.replace("format = 1", "format = 2"))
    assert (newer.format, set_to_document(newer)["format"], newer.hash) == (1, 1, parse_set(old).hash)
    assert load_cards(newer).format == 1


def test_each_card_with_a_new_word_needs_format_2():
    document = set_to_document(read_set(PARISH, strict=True))
    pond = next(card for card in document["card"] if card["id"] == "duck-pond")
    old = {key: value for key, value in document.items() if key != "abilities"}
    assert set_from_document(old | {"card": [pond]}).format == 1
    for card in document["card"]:
        if card is not pond and "stubborn" not in card.get("keywords", ()):
            assert load_cards(set_from_document(old | {"card": [pond, card]})).format == 2, card["id"]


def test_the_sample_set_uses_every_verb_and_key_that_the_manual_marks_as_new():
    manual = (Path(__file__).parents[2] / "docs" / "cards.md").read_text("utf-8")
    new = set(re.findall(r"`\"?(\w+)[^`]*`†", manual))
    assert len(new) > 20
    assert new - set(re.findall(r"\w+", PARISH.read_text("utf-8"))) == set()


def test_the_sample_set_fits_the_schema():
    jsonschema.validate(tomllib.loads(PARISH.read_text("utf-8")), set_schema())


def test_a_named_ability_is_used_like_a_keyword_and_printed_in_full():
    mine = parse_set(STUBBORN)
    [mule] = mine.cards
    assert (mule.keywords, mule.abilities) == (("swimming",), (mine.abilities["stubborn"],))
    assert card_text(mule, load_cards(mine)).endswith("\nStubborn – Whenever the user is attacked, heal it.")
    assert set_to_document(mine)["card"][0]["keywords"] == ["swimming", "stubborn"]
    assert set_from_document(set_to_document(mine)) == mine


def test_a_named_ability_is_checked_for_each_card_that_has_it():
    with pytest.raises(CardError) as caught:
        parse_set(STUBBORN.replace('"animal"', '"building"').replace(', "swimming"', "").replace("attacked", "mines"))
    assert [(fault.line, fault.cause) for fault in caught.value.faults] == [
        (9, 'it can\'t have the ability "Stubborn" as that stands'),
        (14, '"host" refers to nothing here'),
    ]


def test_a_named_ability_must_be_declared_and_be_no_keyword_of_the_game():
    with pytest.raises(CardError, match="its set doesn't declare it"):
        load_cards(attrs.evolve(parse_set(STUBBORN), abilities={}))
    with pytest.raises(CardError, match="is a keyword of the game"):
        parse_set(STUBBORN.replace("stubborn", "flying"))


def with_event(do, source=STUBBORN):
    event = f'[[card]]\nid = "it"\nname = "It"\ntype = "event"\n[[card.ability]]\nwhen = "played"\ndo = {do}'
    return parse_set(source + event)


def test_a_selector_finds_just_the_cards_with_a_named_ability():
    pool = load_cards(PARISH)
    table = Scenario(Side(battle=["Mule Driver"]), Side(battle=["Old Sexton", "Star Cadet"]), cards=pool)
    bonuses = [table.stats(name)[0] - pool.find(name).fight for name in ("Mule Driver", "Old Sexton", "Star Cadet")]
    assert bonuses == [0, 1, 0]
    driver = pool.find("Mule Driver")
    assert card_text(driver, pool).endswith("All other warriors with the ability “Stubborn” get +1 fight.")
    assert card_text(driver, pool, "cs").endswith("ostatní bojovníci se schopností „Paličák“ mají +1 k zápasu.")


def test_a_ban_can_be_on_the_cards_with_a_named_ability():
    pool = load_cards(with_event('{ cant_play = { ability = "stubborn" }, until = "turn" }'))
    table = Scenario(Side(battle=["Star Cadet"], hand=["It", "Mule", "War Dog"], credits=9), Side(), cards=pool)
    assert len(table.offered("play")) == 3
    [left] = table.play("It").resolve().offered("play")
    assert "War Dog" in left


@pytest.mark.parametrize(
    ("do", "told"),
    [
        ('{ destroy = { keyword = "stubborn" } }', 'write ability = "stubborn"'),
        ('{ grant = "stubborn", to = "all", until = "turn" }', "can't be granted"),
        ('{ destroy = { ability = "stuborn" } }', 'Did you mean "stubborn"'),
        ('{ destroy = { ability = "stubborn", card = "mule" } }', "Keep one"),
    ],
)
def test_a_misused_named_ability_is_told_with_its_way_out(do, told):
    with pytest.raises(CardError, match=told):
        with_event(do)


def test_looking_for_a_named_ability_that_no_card_has_is_a_fault():
    with pytest.raises(CardError, match="no card of this set has"):
        with_event('{ destroy = { ability = "stubborn" } }', STUBBORN.replace('"stubborn", ', ""))


def test_two_named_abilities_cant_share_a_name():
    with pytest.raises(CardError, match='"stubborn" has this name too'):
        parse_set(STUBBORN + '[abilities.other]\nname = "Stubborn"\nwhen = "mines"\ndo = { draw = 1 }')


def test_a_card_from_a_deck_gets_a_chosen_host_by_way_of_the_grave():
    fetch = '{ fetch = { in = "deck", owner = "you", type = "animal" }, to = "grave", must = true }'
    attach = '{ move = "moved", to = "battle", onto = { type = "warrior", owner = "you" }, choose_host = true }'
    mine = Side(battle=["Star Cadet", "Harpooner"], hand=["It"], deck=["War Dog"])
    table = Scenario(mine, Side(), cards=load_cards(with_event(f"[{fetch}, {attach}]")))
    table.play("It").resolve().pick("War Dog").pick("Harpooner")
    assert table.card("War Dog").host == table.card("Harpooner").id
