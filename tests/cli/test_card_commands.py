"""`supertrooper cards` and `supertrooper deck`, used as an author would."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from supertrooper import load_cards, load_deck
from supertrooper.cards import DECKS, set_schema
from supertrooper.cli import app


@pytest.fixture(autouse=True)
def folder_with_a_new_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("cards new mine.toml")


def run(command, status=0):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def listed(filters):
    return [card["id"] for card in json.loads(run(f"cards list --json --cards mine.toml {filters}").stdout)]


def edit(old, new):
    Path("mine.toml").write_text(Path("mine.toml").read_text("utf-8").replace(old, new), "utf-8")


def test_a_new_set_passes_the_check_and_is_never_overwritten():
    run("cards new Moře --lang cs")
    assert 'set "more", 3 cards, no faults' in run("cards check Moře.toml").stdout
    edit("Lamp", "Day")
    assert "already exists" in run("cards new mine.toml", 2).stderr
    assert "Day" in Path("mine.toml").read_text("utf-8")


def test_check_tells_every_fault_and_exits_with_2():
    edit("fight =", "figth =")
    assert run("cards check mine.toml", 2).stderr.count('unknown key "figth"') == 2
    verdict = json.loads(run("cards check mine.toml --json", 2).stdout)
    assert (verdict["ok"], [fault["card"] for fault in verdict["faults"]]) == (False, ["lamplighter", "old-halberd"])


def test_list_filters_and_gives_the_promised_fields():
    assert len(listed("")) == len(load_cards()) + 3
    assert listed("--set mine --type gear --type surprise") == ["mine:falling-flowerpot", "mine:old-halberd"]
    assert listed("--affiliation none --keyword first_strike_fight halberd") == ["mine:old-halberd"]
    assert listed("--set mine --affiliation krite") == []
    (card,) = json.loads(run("cards list --cards mine.toml --lang cs --json LAMPAR").stdout)
    assert card.items() >= {"name": "Lampář", "type": "warrior", "affiliation": None, "text": ""}.items()
    assert 'Did you mean "warrior"' in run("cards list --type warior", 2).stderr


def test_markup_in_a_name_stays_text():
    edit("Lamplighter", "[bold]<b>Night")
    assert "[bold]<b>Night" in run("cards list --set mine --cards mine.toml").stdout
    assert "[bold]<b>Night" in run("cards show lamplighter --cards mine.toml").stdout
    assert "<b>Night" not in run("cards print --cards mine.toml").stdout


def test_show_finds_a_card_by_any_name():
    assert "mine:old-halberd" in run("cards show stara halapartna --cards mine.toml").stdout
    (card,) = json.loads(run("cards show old-halberd --cards mine.toml --json").stdout)
    assert card["definition"]["slot"] == "two_handed"
    assert '"Old Halberd"' in run("cards show old halbert --cards mine.toml", 2).stderr


def test_print_makes_a_face_for_each_copy_and_spares_other_files():
    assert "cards: 54" in run("cards print --deck forest -o deck.html").stdout
    assert load_cards()[load_deck("forest").cards[0]].title() in Path("deck.html").read_text("utf-8")
    run("cards print -o mine.toml", 2)
    run("cards check mine.toml")


def test_art_is_embedded_and_a_missing_picture_is_warned_of():
    edit("slot =", 'art = "halberd.png"\nslot =')
    assert "halberd.png is not a file" in run("cards check mine.toml").stderr
    Path("halberd.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    assert "data:image/png" in run("cards print --cards mine.toml").stdout


def test_check_warns_of_a_name_that_deck_lists_could_not_tell_apart():
    edit("Old Halberd", "Lamplighter")
    assert "shares the name" in run("cards check mine.toml").stderr


def test_a_copy_of_a_whole_set_is_warned_of_in_a_few_lines():
    run("cards export --set core --output copy.csv")
    run("cards import copy.csv --id copy --output copy.toml")
    *first, last = run("cards check copy.toml").stderr.splitlines()
    assert (len(first), last) == (5, f"warning: {len(load_cards())} cards in all share a name")


def test_a_command_that_is_offered_can_be_copied_though_the_name_has_a_space():
    Path("my cards.csv").write_text("name,type\nWell,building\n")
    assert 'cards import "my cards.csv"' in CliRunner().invoke(app, ["cards", "check", "my cards.csv"]).stderr


def test_cards_are_listed_by_a_named_ability():
    Path("parish.toml").write_bytes((Path(__file__).parents[1] / "cards" / "parish.toml").read_bytes())
    found = json.loads(run("cards list --cards parish.toml --keyword stubborn --json").stdout)
    assert [card["name"] for card in found] == ["Mule Driver", "Old Sexton"]


def test_schema_prints_the_schema():
    assert json.loads(run("cards schema").stdout) == set_schema()


def test_deck_list_names_the_built_in_decks():
    assert tuple(line.split()[0] for line in run("deck list").stdout.splitlines()) == DECKS


@pytest.mark.parametrize("flags", ["", "--lang cs", "--json"])
def test_what_deck_show_prints_loads_again(flags):
    Path("copy.txt").write_text(run(f"deck show krite {flags}").stdout, "utf-8")
    assert json.loads(run("deck show copy.txt --json").stdout)["cards"] == load_deck("krite").counts


def test_a_shown_deck_finds_its_set_from_another_folder():
    Path("deck.txt").write_text("54 Lamplighter")
    Path("away").mkdir()
    Path("away/deck.txt").write_text(run("deck show deck.txt --cards mine.toml").stdout, "utf-8")
    assert "54 cards, ready to play" in run("deck check away/deck.txt").stdout


def test_deck_check_holds_a_deck_to_the_rules():
    Path("deck.txt").write_text("cards: mine.toml\n10 Lamplighter")
    assert "it has 10 cards, and needs at least 54" in run("deck check deck.txt", 2).stderr
    assert "the limit is 4" in run("deck check deck.txt --min-deck 10 --max-copies 4", 2).stderr
    assert json.loads(run("deck check deck.txt --min-deck 10 --json").stdout) == {"ok": True, "faults": []}


def test_a_check_names_any_encoding_but_utf_8():
    Path("deck.txt").write_bytes("title: Señor\n54 Lamplighter".encode("cp1252"))
    assert "deck.txt: read as Windows-1250" in run("deck check deck.txt --cards mine.toml").stdout
    assert "read as" not in run("cards check mine.toml").output
    Path("mine.toml").write_text(Path("mine.toml").read_text("utf-8"), "utf-16")
    assert "mine.toml: read as UTF-16" in run("cards check mine.toml").stdout
    assert json.loads(run("cards check mine.toml --json").stdout)["ok"]


def test_a_list_shows_a_cost_in_actions_only_if_it_is_unusual():
    edit('type = "surprise"', 'type = "surprise"\nactions = 1')
    lines = run("cards list --cards mine.toml --set mine").stdout.splitlines()
    assert [line.split()[-1] for line in lines if "action" in line] == ["mine:falling-flowerpot"]


def test_a_designers_note_is_printed_apart_from_the_text():
    edit('type = "gear"', 'type = "gear"\nnote = "Mind the <b>ceiling."')
    assert "Note: Mind the <b>ceiling." in run("cards show old-halberd --cards mine.toml").stdout
    assert '<p class="note">Note: Mind the &lt;b&gt;ceiling.</p>' in run("cards print --cards mine.toml").stdout
    [card] = json.loads(run("cards show old-halberd --cards mine.toml --json").stdout)
    assert card["note"] not in card["text"]


def test_a_card_that_can_never_act_fails_the_check_and_still_loads():
    edit('type = "surprise"', 'type = "event"')
    edit('when = "played"', 'when = "played"\nif = "you_defend"')
    assert '"if" never holds' in run("cards check mine.toml", 2).stderr
    assert "mine:falling-flowerpot" in load_cards("mine.toml")


def test_a_set_goes_through_a_spreadsheet_and_replaces_no_file_of_its_authors():
    run("cards export --cards mine.toml --output sheet.csv")
    assert "cards import sheet.csv" in run("cards check sheet.csv", 2).stderr
    assert "already exists" in run("cards import sheet.csv --output mine.toml", 2).stderr
    for _ in range(2):
        run("cards import sheet.csv")
    assert load_cards("sheet.toml") == load_cards("mine.toml")

    Path("sheet.csv").write_text("name,type,Rarity\nWell,building,rare\nShed,hut,\n")
    assert "already exists" in run("cards export --set core --output sheet.csv", 2).stderr
    assert "row 3, column B" in run("cards import sheet.csv --id town", 2).stderr
    assert load_cards("sheet.toml") == load_cards("mine.toml")
