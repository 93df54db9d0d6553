"""The deck builder, and a set's own art."""

from support.browser import PHONE, Served
from support.browser_cards import CARDS, DRILL, opponent

import supertrooper as st


def in_catalogue(name):
    return f'.found [data-card="drill:{name}"]'


def test_a_deck_is_built_by_taps_kept_over_a_reload_and_played(open_tab, expect):
    with Served(**DRILL | {"rules": st.Rules(min_deck=4, hand_size=4, max_copies=3)}) as served:
        opponent(served)
        tab = open_tab(served.url, **PHONE)
        page, verdict = tab.page, tab.page.locator(".deck-verdict")
        tab.press(tab.button("Build a deck"))
        page.fill('[name="title"]', "Air force")
        page.select_option('[name="set"]', "drill")
        page.select_option('[name="type"]', "warrior")
        page.fill('[name="search"]', "FLYING")
        expect(page.locator(".found .name")).to_have_text(["Pilot"])
        page.locator(f"{in_catalogue('pilot')} .pick").tap()
        expect(verdict).to_contain_text("Needs at least 4 cards: add 3.")
        for _ in range(3):
            page.locator(f"{in_catalogue('pilot')} .pick").tap()
        expect(verdict).to_contain_text("Pilot: no more than 3 in a deck.")
        tab.press(tab.button("Remove Pilot"))
        page.select_option('[name="type"]', "gear")
        page.fill('[name="search"]', "")
        tab.press(tab.button("Add Knife"))
        expect(verdict).to_contain_text("4/4Ready to play")

        page.reload()
        expect(verdict).to_contain_text("4/4Ready to play")
        tab.press(".flip")
        for column in ("Credits 0: 1", "Credits 2: 3", "Warrior: 3", "Gear: 1", "Surprise: 0"):
            expect(page.locator(".charts").get_by_label(column)).to_be_visible()
        tab.press(tab.button("Done"))
        page.reload()
        expect(page.locator(".deck:has(:checked)")).to_contain_text("Air force")
        tab.press(tab.button("Join"))
        expect(page.locator(".hand-cards .name")).to_have_count(4)
        assert sorted(page.locator(".hand-cards .name").all_inner_texts()) == ["Knife", "Pilot", "Pilot", "Pilot"]
        page.close()


def test_a_deck_goes_out_as_a_list_and_a_link_and_comes_back_the_same(served, open_tab, expect, tmp_path):
    title = 'Žluťoučký & "spol" <b>'
    tab = open_tab(served.url)
    page = tab.page
    tab.press(tab.button("Edit a copy: vetoes"))
    page.fill('[name="title"]', title)
    page.fill('[name="search"]', "onerror")
    tab.press(f"{in_catalogue('markup')} .pick")
    tab.press(tab.button("Share or export"))
    link = page.locator(".link").input_value()
    with page.expect_download() as download:
        tab.press(tab.button("Download the list"))
    download.value.save_as(file := tmp_path / "deck.txt")
    deck = st.load_deck(file, cards=CARDS)
    assert (deck.name, deck.counts) == (title, {"drill:veto": 2, "drill:cadet": 2, "drill:markup": 1})

    friend = open_tab(link)
    expect(friend.page.locator('[name="title"]')).to_have_value(title)
    expect(friend.page.locator(".contents output")).to_have_text(page.locator(".contents output").all_inner_texts())
    friend.press(friend.button("Done"))
    friend.press(friend.button("Paste a deck"))
    friend.page.set_input_files('[type="file"]', {"name": "a.txt", "mimeType": "", "buffer": "3 Nůž".encode("cp1250")})
    expect(friend.page.locator(".fault").first).to_contain_text("a.txt is not UTF-8")
    friend.page.set_input_files('[type="file"]', file)
    expect(friend.page.locator("textarea")).to_have_value(file.read_text("utf-8"))
    friend.press(friend.button("Use this deck"))
    expect(friend.page.locator("dialog")).to_have_count(0)
    expect(friend.page.locator(".deck b")).to_have_text([title, "cadets", "vetoes", "markup"])

    friend.page.goto(link.replace("2*", "9999*"))
    expect(friend.page.locator(".toast")).to_contain_text("damaged")


def test_several_decks_are_kept_whichever_tab_made_them(served, open_tab, expect):
    first = open_tab(served.url)
    second = open_tab(served.url, beside=first)
    for tab, name in ((first, "cadets"), (second, "vetoes")):
        tab.press(tab.button("Build a deck"))
        tab.page.select_option(".starters select", name)
        expect(tab.page.locator(".legal")).to_be_visible()
        tab.press(tab.button("Done"))
    first.press(first.button("Edit: My deck"))
    first.press(first.button("Delete the deck"))
    first.press('dialog [type="submit"]')
    expect(second.page.locator(".deck b")).to_have_text(["My deck 2", "cadets", "vetoes", "markup"])


def test_the_list_that_was_pasted_into_the_last_release_becomes_a_deck(served, open_tab, expect):
    page = open_tab(served.url).page
    stored = {"deck": "\n", "deckText": "title: Old\n4 Pilot"}
    page.evaluate("stored => localStorage.setItem('supertrooper', JSON.stringify(stored))", stored)
    page.reload()
    expect(page.locator(".deck:has(:checked) b")).to_have_text("Old")


def test_a_sets_own_art_is_shown(open_tab, expect, tmp_path):
    (tmp_path / "red shed.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"/>')
    shed = '[[card]]\nid = "shed"\nname = "Shed"\ntype = "building"\nart = "red shed.svg"'
    (tmp_path / "farm.toml").write_text(f'format = 1\nid = "farm"\n{shed}')
    with Served(cards=st.load_cards(tmp_path / "farm.toml"), bots=[]) as served:
        page = open_tab(f"{served.url}#cards=1*farm:shed").page
        expect(page.locator(".contents .art")).to_have_css(
            "background-image", f'url("{served.url}pictures/farm%3Ashed")'
        )
        page.close()
