"""The cards of the page's tests, which are their own so that retuning the built-in set changes nothing there."""

import supertrooper as st
from supertrooper.cards import parse_deck, parse_set

MARKUP = "<img src=x onerror=alert(1)><b>Al</b>"
_WARRIOR = 'type = "warrior"\nfight = 2\nshoot = 0\ndefence = 2\nvalue = 2\n'
_ABILITY = "[[card.ability]]\n"
_PLAYED = f'{_ABILITY}when = "played"\n'
_DAWN = f"""{_ABILITY}when = "turn_start"
do = [{{ gain_credits = N }}, {{ draw = N }}, {{ take_credits = N }}, {{ discard = N, player = "opponent" }}]
"""
_CARDS = {
    ("cadet", "Cadet", "Kadet"): _WARRIOR,
    ("titan", "Titan", "Titán"): 'type = "warrior"\nfight = 9\nshoot = 9\ndefence = 9\nvalue = 90',
    ("mage", "Mage", "Čaroděj Řehoř"): f'{_WARRIOR}keywords = "mage"',
    ("pilot", "Pilot", "Pilot"): f'{_WARRIOR}keywords = "flying"',
    ("twin", "Twin of the Long Northern Watch", "Dvojče z dlouhé severní hlídky"): f"""{_WARRIOR}{_ABILITY}
        when = "arrives"
        target = {{ type = "warrior", owner = "you", can_link = true, value = {{ at_most = 3 }}, up_to = true }}
        do = {{ link = "self", to = "target" }}""",
    ("rifle", "Rifle", "Puška"): 'type = "gear"\nslot = "two_handed"\nshoot = 4',
    ("knife", "Knife", "Nůž"): 'type = "gear"\nslot = "weapon"\nfight = 2',
    ("trench", "Trench", "Zákop"): 'type = "zone"\ndefence = 1',
    ("lash", "Lash", "Bič"): f"""type = "incantation"\n{_PLAYED}
        target = {{ type = "warrior", owner = "opponent" }}
        do = {{ wound = "target" }}""",
    ("ward", "Ward", "Ochrana"): f"""type = "enchantment"\n{_ABILITY}
        when = "turn_start"
        do = {{ gain_credits = 1 }}""",
    ("veto", "Veto", "Veto"): f"""type = "surprise"\n{_PLAYED}
        target = {{ in = "queue", type = "warrior" }}
        do = {{ cancel = "target" }}""",
    ("spanner", "Spanner", "Klíč"): f"""type = "surprise"\n{_PLAYED}
        target = {{ in = "queue", item = ["transfer", "mine"], owner = "opponent" }}
        do = {{ cancel = "target" }}""",
    ("quiz", "Quiz of the Quartermaster General", "Zkouška hlavního proviantního důstojníka"): f"""type = "event"
        {_PLAYED}
        cost.discard = 1
        cost.recover = {{ in = "grave", owner = "you" }}
        cost.give_up = {{ type = "building" }}
        cost.any = "credits"
        do = [
            {{ may = [{{ gain_credits = 1 }}, {{ draw = 1 }}], pay = 1 }},
            {{ one_of = [
                [{{ choose = {{ type = "warrior", owner = "you" }}, up_to = true }}, {{ heal = "chosen" }}],
                [{{ gain_credits = 2 }}, {{ draw = 2 }}],
                [{{ draw = 1 }}, {{ gain_credits = 3 }}],
            ] }},
            {{ fetch = {{ in = "deck", owner = "you", type = "warrior" }}, to = "hand" }},
            {{ take_credits = "paid" }},
        ]""",
    ("tome", "Tome", "Foliant"): 'type = "building"\nnote = "Too long by half."\n'
    + "".join(_DAWN.replace("N", str(number)) for number in range(1, 9)),
    ("markup", MARKUP, MARKUP): 'type = "building"\nflavour = "</span><script>alert(2)</script>"',
}
CARDS = st.load_cards(
    parse_set(
        'format = 2\nid = "drill"\n'
        + "".join(
            f'[[card]]\nid = "{id}"\nname = {{ en = "{english}", cs = "{czech}" }}\n{rest}\n'
            for (id, english, czech), rest in _CARDS.items()
        )
    )
)
_LISTS = {"cadets": "3 Cadet\n1 Titan", "vetoes": "2 Veto\n2 Cadet", "markup": "4 drill:markup"}
# Each deck is one hand, so that the tests know who holds what.
DRILL = {
    "cards": CARDS,
    "decks": {name: parse_deck(text, cards=CARDS, name=name) for name, text in _LISTS.items()},
    "rules": st.Rules(min_deck=4, hand_size=4),
    "bots": [],
    "seed": 1,
}


def idle(view, decision):
    """Only passes, and ends its turns."""
    return decision.options[0]


def fields_one_card(view, decision):
    """Plays a warrior or a building if it has none, and otherwise only passes and ends its turn."""
    plays = [option for option in decision.options if option.kind == "play" and decision.kind == "main"]
    return plays[0] if plays and not view.players[view.seat].battle else decision.options[0]


def opponent(served, deck="cadets", name="Bo", **table):
    """A TCP client that waits at the table "friday"."""
    return served.over_tcp(name, lambda client: client.play(fields_one_card, deck, table="friday", **table))


def join(tab, deck="cadets"):
    """Sits down at the first table in the lobby."""
    tab.page.check(f'input[value="{deck}"]')
    tab.press(".tables .rows button")


def card(name, place=""):
    """The selector of a card that can be pointed at."""
    return f'{place} .piece[data-card="drill:{name}"]'
