"""The manual's cards load and play, and its reference leaves no word out, in both languages."""

import re
import tomllib
from pathlib import Path

import pytest

from supertrooper import load_cards
from supertrooper.cards import parse_set, set_schema
from supertrooper.cards.format.reading import Reading
from supertrooper.cards.format.references import CONDITION, NUMBER
from supertrooper.cards.text import card_text
from supertrooper.testing import Placed, Scenario, Side

pytestmark = pytest.mark.parametrize("page", ["cards.md", "cards.cs.md"])


def read(page):
    return (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")


def test_the_examples_load_one_by_one_and_all_together(page):
    first, *others = re.findall(r"```toml.*?\n(.*?)```", read(page), re.S)
    for example in others:
        assert len(parse_set(first + example).cards) > 1
    examples = parse_set(first + "".join(others))
    pool = load_cards(examples)
    for card in examples.cards[1:]:
        assert card_text(card, pool, "cs")
        assert pool.find(card.title("cs")) == card


def test_the_examples_do_what_the_page_says(page):
    examples = parse_set("".join(re.findall(r"```toml.*?\n(.*?)```", read(page), re.S)))
    lamplighter, _, flowerpot, _, _, club, jar, _, _, spook, *_ = (card.id for card in examples.cards)
    mine = Side(battle=[club, jar, Placed(spook, wounded=True)], credits=0)
    table = Scenario(mine, Side(battle=[lamplighter], hand=[flowerpot]), cards=load_cards(examples), active=1)
    assert table.stats(spook) == (1, 0, 3, 2)
    assert table.offered("play") == []  # the club has put the spook out of the flowerpot's reach

    table.attack(lamplighter, spook).resolve()
    assert table.side(0).credits == 2
    table.end_turn().resolve().activate(jar).resolve()
    assert table.side(0).credits == 4


def test_the_spell_that_waits_for_an_arrival_does_what_the_page_says(page):
    examples = parse_set("".join(re.findall(r"```toml.*?\n(.*?)```", read(page), re.S)))
    lamplighter, spell = examples.cards[0].id, examples.cards[-2].id
    mage = next(card.id for card in load_cards().values() if card.keywords == ("mage",) and card.type == "warrior")
    table = Scenario(Side(hand=[lamplighter]), Side(battle=[mage], hand=[spell], credits=4), cards=load_cards(examples))
    table.play(lamplighter).play(spell, mage, lamplighter).resolve()
    assert (len(table.side(0).hand), len(table.side(1).removed), table.side(1).credits) == (1, 1, 1)


def test_the_numbers_and_conditions_of_the_reference_are_well_formed(page):
    cells = re.findall(r"(?m)^\| `(\{.*?\})` \|", read(page))
    assert len(cells) > 10
    for cell in cells:
        value = tomllib.loads(f"value = {cell}")["value"]
        reading = Reading(lambda kind, word: ())
        (NUMBER if next(iter(value)) in NUMBER.shape.forms else CONDITION).read(value, ("value",), reading)
        assert reading.notes == []


def words(schema):
    if isinstance(schema, dict):
        yield from schema.get("enum", ())
        for key, value in schema.items():
            if key == "properties":
                yield from value
            yield from words(list(value.values()) if key == "properties" else value)
    elif isinstance(schema, list):
        for each in schema:
            yield from words(each)


def test_the_reference_has_every_key_and_word(page):
    reference = re.split(r"\n## (?:Reference|Přehled)\n", read(page))[1]
    told = set(re.findall(r"\w+", " ".join(re.findall("`(.+?)`", reference))))
    assert {word for word in words(set_schema()) if not word.startswith("immune_to_")} - told == set()
