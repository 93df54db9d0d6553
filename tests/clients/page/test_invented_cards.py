"""A random game with invented cards on a phone: whatever the server offers, a tap can reach."""

import json
import random

from plain.tables import Table
from support.browser import PHONE, Served

# Opens every opponent and every lit card, and gives the options that it finds buttons for. It presses `wanted`.
SEARCH = """wanted => {
    const all = selector => [...document.querySelectorAll(selector)];
    const found = new Set();
    const pressed = selector => all(selector).some(button => {
        found.add(button.dataset.key);
        return button.dataset.key === wanted && (button.click(), true);
    });
    if (pressed(".moves [data-move]:enabled")) return [];
    for (const tile of all(".opponent").length ? all(".opponent") : [null]) {
        tile?.click();
        if (pressed(".prompt .answer")) return [];
        for (const piece of all(".board .lit")) if ((piece.click(), pressed(".menu .answer"))) return [];
    }
    document.querySelector(".veil").click();
    return [...found];
}"""


def key(index, option):
    return option["kind"] if option["kind"] in ("mine", "recycle", "end_turn") else f"{option['kind']} {index}"


def test_every_option_has_a_button_and_the_page_never_outgrows_the_screen(open_tab):
    setup, chance, decisions = Table(5), random.Random(5), {}
    game = setup.game()

    def bot(_, decision):
        return setup.pick(decision.options)

    def note(text):
        if decision := json.loads(text).get("decision"):
            decisions[str(decision["id"])] = decision

    with Served(cards=setup.pool, bots=[]) as served:
        table = served.call(served.server.open_table, "odd", [f"P{seat}" for seat in range(game.seats)], game=game)
        for token in table.tokens[1:]:
            served.over_tcp("Bot", lambda client, token=token: client.play(bot, table="odd", token=token))
        tab = open_tab("about:blank", locale="cs", **PHONE)
        tab.page.on("websocket", lambda socket: socket.on("framereceived", note))
        tab.page.goto(table.links[0])
        tab.press(".first .primary")
        while (question := tab.question())["kind"] != "over" and len(decisions) < 40:
            keys = [key(*each) for each in enumerate(decisions[question["decision"]]["options"])]
            assert sorted(tab.evaluate(SEARCH, None)) == sorted(keys)
            assert tab.evaluate("() => [document.body.scrollWidth, document.body.scrollHeight]") == [390, 844]
            tab.evaluate(SEARCH, chance.choice(keys[1:] * 3 + keys[:1]))
            tab.answered = question["decision"]
        assert tab.answered
        tab.page.close()
