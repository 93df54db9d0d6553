"""Reading set files and documents: exact types, every fault with its place, and the limits."""

import json
import pickle
import tomllib
import unicodedata
from pathlib import Path

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from supertrooper import Card, CardPool, CardSet, InputError, load_cards
from supertrooper.cards import (
    Ability,
    CardError,
    Target,
    Trigger,
    effects,
    parse_set,
    selectors,
    set_from_document,
    set_schema,
    set_to_document,
)
from supertrooper.cards.documents import builtin_file
from supertrooper.cards.format.references import CONDITION, NUMBER
from supertrooper.cards.format.toml import Lines
from supertrooper.cards.format.verbs import EFFECT
from supertrooper.cards.selectors import Select, StatTest

TOP = 'format = 1\nid = "mine"\n'
MEDIC = f"""{TOP}
[[card]]
id = "medic"
name = {{ en = "Medic", cs = "Šťastný ranhojič" }}
type = "warrior"
fight = 1
shoot = 0
defence = 2
value = 2
meta = {{ rarity = "rare", weights = [1, 2.5], foil = true }}

[[card.ability]]
when = "arrives"
target = {{ type = "warrior", owner = "you", defence = {{ at_most = 3 }} }}
do = [{{ heal = "target" }}, {{ draw = 1 }}]
"""
BUILT = Card(
    id="mine:medic",
    name={"en": "Medic", "cs": "Šťastný ranhojič"},
    type="warrior",
    fight=1,
    defence=2,
    value=2,
    meta={"rarity": "rare", "weights": [1, 2.5], "foil": True},
    abilities=(
        Ability(
            timing="trigger",
            trigger=Trigger(when="arrives"),
            targets=(
                Target(
                    cards=Select(types=("warrior",), owner="you", stats=(StatTest(stat="defence", op="<=", number=3),))
                ),
            ),
            effects=(effects.Heal(cards=Select(which="target")), effects.Draw()),
        ),
    ),
)


def faults(text):
    with pytest.raises(CardError) as caught:
        parse_set(text, name="mine.toml")
    return caught.value.faults


def test_toml_and_python_define_the_same_card():
    read = parse_set(MEDIC)
    assert read.cards == (BUILT,)
    assert load_cards(CardSet(id="mine", cards=(BUILT,))) == load_cards(read)


def test_a_hash_is_fixed_for_good_and_follows_only_the_content():
    read = parse_set(MEDIC)
    assert read.hash == "be1ddd668c527436dc275df2b3d9683bb3d41a71015daa09d526162e91a556d2"
    assert parse_set(MEDIC.replace("fight = 1", "actions = 1\nfight = +1 # weak")).hash == read.hash
    assert parse_set(MEDIC.replace("fight = 1", "fight = 2")).hash != read.hash


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
def test_a_file_in_any_encoding_is_the_same_set(encoding, tmp_path):
    (tmp_path / "mine.toml").write_bytes(MEDIC.replace("\n", "\r\n").encode(encoding))
    assert load_cards(tmp_path / "mine.toml")["mine:medic"] == BUILT


def test_decomposed_letters_are_composed():
    assert parse_set(unicodedata.normalize("NFD", MEDIC)).cards == (BUILT,)
    assert parse_set(MEDIC.replace("Š", "S\\u030c")).cards == (BUILT,)


@pytest.mark.parametrize(
    ("old", "new", "line", "told"),
    [
        ("fight =", "figth =", 8, 'unknown key "figth". Did you mean "fight"?'),
        ("fight = 1", 'fight = "1"', 8, "Write 1 without quotes"),
        ("fight = 1", "fight = 1.0", 8, "must be a whole number"),
        ("fight = 1", "fight = true", 8, "must be a whole number"),
        ("fight = 1", "fight = 1000", 8, "from -999 to 999"),
        ("fight = 1", "fight = 0x" + "f" * 5000, 8, "a huge number"),
        ("fight = 1", "fight = " + "9" * 5000, 8, "far too long"),
        ("fight = 1\n", "", 4, '"fight" is missing'),
        ('"warrior"\nf', '"bojovník"\nf', 7, 'Did you mean "warrior"?'),
        ('"warrior"\nf', "warrior\nf", 7, 'Put text in quotes: "warrior"'),
        ('"warrior"\nf', "„warrior“\nf", 7, "plain quotes"),
        ("shoot = 0", "shoot = 0\nshoot = 1", 10, "only once"),
        ("cs =", "cz =", 6, 'Did you mean "cs"?'),
        ('"Medic"', '"\\u001b[2J"', 6, "control character"),
        ('"Medic"', '"a\\u202eb"', 6, "control character"),
        ('"Medic"', '" "', 6, "is empty"),
        ('"Medic"', f'"{"x" * 81}"', 6, "longer than 80"),
        ('"medic"', '"Polní Medik"', 5, 'Write "polni-medik"'),
        ("shoot = 0", 'shoot = 0\ntags = "wizard"', 10, "Declare it under [tags]"),
        ("shoot = 0", 'shoot = 0\naffiliation = "Krite"', 10, 'Did you mean "krite"?'),
        ("shoot = 0", 'shoot = 0\nkeywords = ["mage", "mage"]', 10, "twice"),
        ("shoot = 0", 'shoot = 0\nart = "../secret.png"', 10, "in the set's folder"),
        ("shoot = 0", 'shoot = 0\nart = "C:/a.png"', 10, "in the set's folder"),
        ("shoot = 0", 'shoot = 0\ntext = "Heals."', 10, "text is generated"),
        ("true", "2024-05-01", 12, "Put it in quotes"),
        ("true", "nan", 12, "below 2^53"),
        ("true", str(2**53), 12, "below 2^53"),
        ("true", "[" * 20 + "]" * 20, 12, "nested more than 12"),
        ("true", "[" * 5000 + "]" * 5000, 12, "nested more than 12"),
        ("foil", ".".join("a" * 100_000), 12, "nested more than 12"),
        ("draw = 1", "draw = " + "{ half = " * 9 + "1" + "}" * 9, 17, "nested more than 12"),
        ("{ draw = 1 }", "{ draw = 1 }," * 40, 17, "the limit is 32"),
        ("{ draw = 1 }", ("{ may = [" + "{ draw = 1 }," * 30 + "] },") * 7, 4, "more than 200 tables"),
        ("{ draw = 1 }", "\n\n{ drwa = 1 }", 19, 'Did you mean "draw"?'),
        ("{ draw = 1 }", '"draw"', 17, "Write { draw = ... }"),
        ("draw = 1", 'draw = 1, kill = "target"', 17, "in one table"),
        ("draw = 1", "discard = 1", 17, '"player" is missing'),
        ("draw = 1 }", "draw = 1", 17, "close each [ and {"),
        ("draw = 1", "draw = 1,\nplayr = 'you',\n", 18, 'Did you mean "player"'),
        ("draw = 1", 'wound = "warrior"', 17, "doesn't say which cards"),
        ("{ at_most = 3 }", '"<= 3"', 16, "{ at_most = 3 }"),
        ("format = 1", "format = 3\nnew_key = 1", 1, "newer supertrooper"),
        ("format = 1\n", "", 1, '"format" is missing'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_slip_is_one_fault_with_its_line_and_a_way_out(old, new, line, told):
    assert old in MEDIC
    (fault,) = faults(MEDIC.replace(old, new))
    assert told in str(fault)
    assert (fault.file, fault.line) == ("mine.toml", line)


def test_a_table_may_go_over_several_lines_on_every_python():
    assert parse_set(MEDIC.replace("{ draw = 1 }", "{  # one card\n  draw = 1,\n}")) == parse_set(MEDIC)


def test_faults_of_syntax_spelling_and_sense_are_all_told_at_once():
    card = MEDIC.removeprefix(TOP)
    text = TOP + card.replace("value = 2", "valeu = 2").replace("heal =", "cancel =")
    text += card.replace('"medic"', '"second"').replace("fight = 1", "fight 1") + card
    assert [(fault.line, fault.card, fault.cause[:15]) for fault in faults(text)] == [
        (11, "medic", 'unknown key "va'),
        (17, "medic", '"cancel" needs '),
        (23, "second", "this is not val"),
        (35, "medic", "an earlier card"),
    ]


def test_the_faults_of_several_files_are_told_together(tmp_path):
    (tmp_path / "a.toml").write_text("format = 1")
    with pytest.raises(CardError) as caught:
        load_cards(tmp_path / "a.toml", tmp_path / "b.toml", tmp_path)
    causes = [fault.cause[:16] for fault in pickle.loads(pickle.dumps(caught.value)).faults]
    assert causes == ['"id" is missing', "there is no such", "it can't be read"]


def test_a_huge_file_and_an_endless_run_of_faults_are_cut_short():
    assert "larger than the limit" in faults("#" * 4_000_001)[0].cause
    assert "more than 10,000 cards" in faults(TOP + "[[card]]\n" * 10_001)[0].cause
    assert "stopped at 500" in faults(TOP + "[[card]]\n" * 300)[-1].cause


def test_two_different_sets_cannot_share_an_id():
    one, same, other = parse_set(MEDIC), parse_set(MEDIC), parse_set(TOP)
    assert load_cards(one, same).sets == load_cards(one).sets
    with pytest.raises(CardError, match='a different set has the id "mine"'):
        load_cards(one).merge(load_cards(other))
    with pytest.raises(CardError, match='"core"'):
        load_cards(attrs.evolve(other, id="core"))


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"fight": "3"}, 'card "medic": fight: "fight" must be a whole number'),
        ({"shoot": False}, "must be a whole number"),
        ({"id": "other:medic"}, "can't be an id"),
        ({"name": {}}, '"name" is empty'),
        ({"meta": {1: 2}}, "must be text"),
        ({"abilities": (Ability(timing="trigger"),)}, "the timing or the trigger is wrong"),
        ({"abilities": (Ability(timing="action", effects=(print,)),)}, r"ability\[1\].do\[1\]: .* must be an effect"),
        ({"abilities": (Ability(timing="action", targets=(Target(cards="self"),)),)}, "expected a Select"),
        ({"abilities": (Ability(timing="static", effects=(effects.Draw(),)),)}, "acts once"),
    ],
)
def test_definitions_built_in_python_pass_the_same_checks(change, told):
    evolved = attrs.evolve(parse_set(MEDIC), cards=(attrs.evolve(BUILT, **change),))
    for load in (load_cards, lambda each: CardPool([each]), set_to_document):
        with pytest.raises(CardError, match=told):
            load(evolved)


def test_load_cards_takes_no_list():
    with pytest.raises(InputError, match="each as an argument"):
        load_cards(["mine.toml"])


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


JUNK = st.recursive(
    st.sampled_from([None, True, 0, -1, 2**70, 1.5, "", "self", "affected", b"x", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["id", "en", "if", "count", "type", 1, None]), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.data(), JUNK)
def test_a_damaged_document_gives_a_set_or_a_card_error(data, junk):
    document = tomllib.loads(MEDIC)
    holder = [document]
    *way, last = (0, *data.draw(st.sampled_from(list(paths(document)))))
    parent = holder
    for key in way:
        parent = parent[key]
    parent[last] = junk
    try:
        read = set_from_document(holder[0])
    except CardError as error:
        assert all(line.isprintable() for line in str(error).splitlines())  # noqa: PT017
    else:
        assert set_from_document(json.loads(json.dumps(set_to_document(read)))) == read


def test_every_value_of_awkward_toml_is_found_on_its_line():
    text = '''\
a = """1 # [[card]]
b = \\""" ]"""
[[card]]  # ]
"x.y" . z = [
  [1979-05-27 07:32:00, -1.5e+3],  # ,
  { k = [
    '}'], l = 2 },
]
[[card]]
[[card.ability]]
[[ card.ability ]]
[card.ability.cost]
'n' = \'\'\'
\'\'\'
end = 1
'''
    lines = Lines(text)
    assert set(paths(tomllib.loads(text))) == set(lines._lines)
    assert lines.of(("card", 0, "x.y", "z", 1, "k", 0)) == 7
    assert lines.of(("card", 1, "ability", 1, "cost", "end")) == 15


def test_every_class_and_field_of_the_language_can_be_written():
    for union, choice in ((effects.Effect, EFFECT), (selectors.Number, NUMBER), (selectors.Condition, CONDITION)):
        forms = choice.shape.forms.values()
        assert {form.cls for form in forms} | set(map(type, choice.shape.words.values())) == {*union.__args__} - {int}
        for cls in {form.cls for form in forms} - {selectors.Compare}:
            own = [form for form in forms if form.cls is cls]
            written = {key.field for form in own for key in form.keys.values()} | set(own[0].fixed)
            assert written == set(attrs.fields_dict(cls))


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs" / "cards.schema.json"
    assert json.loads(published.read_text()) == set_schema(), "run: supertrooper cards schema > docs/cards.schema.json"


def test_the_schema_accepts_the_built_in_set_and_refuses_slips():
    validator = jsonschema.Draft202012Validator(set_schema())
    validator.validate(tomllib.loads(builtin_file("core.toml")))
    for old, new in [("fight =", "figth ="), ("draw = 1", 'draw = "1"'), ("arrives", "lands"), ("shoot = 0", "")]:
        assert not validator.is_valid(tomllib.loads(MEDIC.replace(old, new)))
