"""Cards' generated text, in both languages."""

import random
import re
from typing import get_args

import pytest
from support.cardgen import Inventor, set_document
from support.meaning import meaning
from support.twins import Editor

import supertrooper as st
from supertrooper.cards import CardError, parse_set, set_from_document, words
from supertrooper.cards import text as names
from supertrooper.cards.text import ability_text, card_text, effect_text, target_text, type_line
from supertrooper.cards.text.shapes import printed_stats

TAGS = 'tags.skull = { en = "skull", cs = "lebka" }'
ENEMY = '{ type = "warrior", owner = "opponent" }'
FRIEND = '{ type = "warrior", owner = "you" }'
WARRIOR = 'type = "warrior"\nfight = 1\nshoot = 1\ndefence = 1\nvalue = 1'
EVENT = 'type = "event"'


def made(head, ability=None):
    source = f'format = 1\nid = "t"\n{TAGS}\n[[card]]\nid = "x"\nname = "X"\n{head}\n'
    pool = st.load_cards(parse_set(source + (f"[[card.ability]]\n{ability}" if ability else "")))
    return pool["t:x"], pool


def played(do, target=None):
    return f'when = "played"\ndo = {do}' + (f"\ntarget = {target}" if target else "")


CARDS = {
    "plain warrior": (WARRIOR, None, "", ""),
    "keywords": (
        WARRIOR + '\nkeywords = ["flying", "first_strike"]',
        None,
        "Flying, first strike.",
        "Létání, první útok.",
    ),
    "gear gives to its user": (
        'type = "gear"\nshoot = 2\ndefence = -1\nvalue = 3\nkeywords = ["auto_kill_shoot", "unique"]',
        None,
        "Unique.\nBonus: the user gets +2 shoot and -1 defence and has “auto-kill when shooting”.",
        "Unikát.\nBonus: uživatel má +2 ke střelbě a -1 k obraně a má „automatické zabíjení při střelbě“.",
    ),
    "Czech has three plurals": (
        EVENT,
        played("[{ gain_credits = 1 }, { take_credits = 3 }, { draw = 5 }]"),
        "Gain 1 credit. Take 3 credits from the opponent. Draw 5 cards.",
        "Získej 1 kredit. Seber soupeři 3 kredity. Přiber si 5 karet.",
    ),
    "a pronoun has its noun's gender": (
        EVENT,
        played(
            '[{ add_counters = "skull", to = "target" }, { destroy = "target" }]',
            '{ type = "building", owner = "opponent" }',
        ),
        "Put a skull counter on target enemy building. Destroy it.",
        "Polož na cílenou soupeřovu stavbu žeton „lebka“. Znič ji.",
    ),
    "your own is reflexive only in an order": (
        EVENT,
        played(f'[{{ heal = {FRIEND} }}, {{ add_stats = {FRIEND}, fight = 1, until = "turn" }}]'),
        "Heal all your warriors. Your warriors get +1 fight this turn.",
        "Vyleč všechny své bojovníky. Tvoji bojovníci dostanou do konce tahu +1 k zápasu.",
    ),
    "up to two": (
        EVENT,
        played('{ wound = "target" }', '{ type = "warrior", wounded = false, count = 2, up_to = true }'),
        "Wound up to 2 target unwounded warriors.",
        "Zraň až dva cílené nezraněné bojovníky.",
    ),
    "targets that come up twice are listed first": (
        EVENT,
        played('[{ wound = "target" }, { heal = "target2" }, { transfer = "target", to = "ground" }]', ENEMY)
        + f"\ntarget2 = {FRIEND}",
        "Target an enemy warrior, then a friendly warrior. Wound the first target. Heal the second target. "
        "Transfer the first target to the ground.",
        "Urči jako cíl soupeřova bojovníka, pak svého bojovníka. Zraň první cíl. Vyleč druhý cíl. "
        "Přesuň první cíl na zem.",
    ),
    "for each card affected": (
        EVENT,
        played('[{ destroy = { type = "animal" } }, { gain_reputation = { multiply = "affected", by = 2 } }]'),
        "Destroy all animals. Gain 2 reputation for each card destroyed this way.",
        "Znič všechna zvířata. Získej 2 body reputace za každou takto zničenou kartu.",
    ),
    "a computed number": (
        EVENT,
        played('[{ kill = "target" }, { gain_credits = { half = { value_of = "target" }, round = "down" } }]', ENEMY),
        "Kill target enemy warrior. Gain X credits, where X is half of its value (rounded down).",
        "Zabij cíleného soupeřova bojovníka. Získej X kreditů, kde X je polovina jeho hodnoty (zaokrouhleno dolů).",
    ),
    "a negated comparison": (
        EVENT,
        played(
            '{ if = { not = { compare = { credits_of = "you" }, below = 5 } }, '
            "then = { draw = 2 }, else = { draw = 1 } }"
        ),
        "If you have at least 5 credits, draw 2 cards; otherwise, draw a card.",
        "Pokud máš alespoň 5 kreditů, přiber si 2 karty; pokud ne, přiber si kartu.",
    ),
    "may moves the clitic": (
        WARRIOR,
        'when = "wounded"\ndo = { may = { draw = 1 } }',
        "Whenever this warrior is wounded, you may draw a card.",
        "Kdykoli tento bojovník utrpí zranění, můžeš si přibrat kartu.",
    ),
    "a filter on the user is a condition": (
        'type = "gear"',
        'when = "always"\ndo = { add_stats = { which = "host", wounded = true }, fight = 2 }',
        "If the user is wounded, it gets +2 fight.",
        "Pokud je uživatel zraněný, má +2 k zápasu.",
    ),
    "a condition that comes true": (
        'type = "building"',
        f'when = "becomes_true"\nif = {{ compare = {{ count = {FRIEND} }}, is = 0 }}\ndo = {{ destroy = "self" }}',
        "As soon as you have no warriors, destroy this building.",
        "Jakmile nemáš žádného bojovníka, znič tuto stavbu.",
    ),
    "costs": (
        'type = "building"',
        'when = "surprise"\ncost = { credits = 2, discard = 1 }\nonce_per_turn = true\ndo = "end_combat"',
        "Once per turn, as a surprise, pay 2 credits and discard a card: cancel the combat.",
        "Jednou za tah jako překvapení zaplať 2 kredity a odhoď kartu z ruky: zruš souboj.",
    ),
    "a relative clause is closed by a comma": (
        EVENT,
        played('{ move = "target", to = "hand" }', '{ type = "warrior", killed_yours = true }'),
        "Return target warrior that has killed a warrior of yours to its owner's hand.",
        "Vrať cíleného bojovníka, který zabil tvého bojovníka, do ruky vlastníka.",
    ),
    "the dead card is not the killer": (
        WARRIOR,
        'when = "kills"\ndo = { move = "moved", to = "deck_top" }',
        "Whenever this warrior kills, put the victim's card on top of its owner's deck.",
        "Kdykoli tento bojovník někoho zabije, dej kartu oběti navrch balíčku vlastníka.",
    ),
    "a host that nobody picks is the oldest": (
        EVENT,
        played(f'{{ move = "target", to = "battle", onto = {FRIEND} }}', '{ in = "grave", type = "animal" }'),
        "Attach target animal from any grave to the oldest friendly warrior that can take it.",
        "Přiděl cílené zvíře z libovolného hrobu svému nejstaršímu bojovníkovi, kde to jde.",
    ),
    "an ability that always holds reads printed stats": (
        WARRIOR,
        'when = "always"\ndo = { add_stats = { keyword = "flying", fight = { above = 2 } }, defence = 1 }',
        "All warriors with flying and printed fight more than 2 get +1 defence.",
        "Všichni bojovníci s létáním a vytištěným zápasem vyšším než 2 mají +1 k obraně.",
    ),
    "and printed keywords where it decides keywords": (
        WARRIOR,
        'when = "always"\nif = { exists = { which = "self", keyword = "flying" } }\n'
        'do = [{ add_stats = "self", fight = 1 }, { grant = "diving", to = "self" }]',
        "While this warrior has flying, it gets +1 fight. While this warrior has printed flying, it has diving.",
        "Dokud má tento bojovník létání, má +1 k zápasu. Dokud má tento bojovník vytištěné létání, má potápění.",
    ),
    "killing is not destroying": (
        WARRIOR,
        'when = "killed"\ndo = { draw = 1 }',
        "When this warrior is killed, draw a card.",
        "Když je tento bojovník zabit, přiber si kartu.",
    ),
    "your own turn, and a clitic in second place": (
        WARRIOR,
        'when = "turn_end"\ndo = { draw = 1 }',
        "At the end of your turn, draw a card.",
        "Na konci svého tahu si přiber kartu.",
    ),
    "a condition that is tested on resolving is not the trigger's": (
        WARRIOR,
        'when = "mines"\ndo = { if = { exists = { type = "zone", owner = "you" } }, then = { draw = 1 } }',
        "Whenever you mine, do this: if you have a war zone, draw a card.",
        "Kdykoli těžíš, udělej toto: pokud máš nějakou válečnou zónu, přiber si kartu.",
    ),
    "two things that it can't do": (
        EVENT,
        played('{ grant = ["cant_attack", "cant_be_wounded"], to = "target", until = "turn" }', FRIEND),
        "Target friendly warrior can't attack and can't be wounded this turn.",
        "Tvůj cílený bojovník nemůže do konce tahu útočit ani utrpět zranění.",
    ),
    "each opponent, or just one": (
        WARRIOR,
        'when = "turn_start"\nplayer = "opponent"\n'
        'do = [{ take_credits = 1 }, { move = { in = "deck", owner = "opponent", top = 1 }, to = "grave" }]',
        "At the start of each opponent's turn, take 1 credit from the opponent. "
        "Put the top card of each opponent's deck into the grave.",
        "Na začátku tahu každého soupeře seber soupeři 1 kredit. Dej vrchní kartu balíčku každého soupeře do hrobu.",
    ),
    "with no opponent named, a number is the highest": (
        'type = "building"',
        'when = "always"\nif = { compare = { reputation_of = "you" }, at_least = { reputation_of = "opponent" } }\n'
        'do = { impose = "no_mining", player = "opponent" }',
        "While your reputation is at least the leading opponent's reputation, your opponents can't mine.",
        "Dokud je tvoje reputace stejná jako nebo vyšší než reputace vedoucího soupeře, soupeři nesmějí těžit.",
    ),
    "all of them can't is none can": (
        'type = "building"',
        'when = "always"\ndo = { grant = ["cant_attack", "cant_be_destroyed"], to = { type = "warrior" } }',
        "Warriors can't attack and can't be destroyed.",
        "Bojovníci nemohou útočit ani být zničeni.",
    ),
    "a long description comes after its destination": (
        EVENT,
        played(
            '{ move = "target", to = "hand" }',
            '{ in = "grave", owner = "you", value = { at_most = { credits_of = "you" } } }',
        ),
        "Return to your hand target card from your grave with value at most your credits.",
        "Vezmi si do ruky cílenou kartu ze svého hrobu s hodnotou stejnou jako nebo nižší než počet tvých kreditů.",
    ),
    "in combat doesn't belong to the keyword": (
        'type = "surprise"',
        played('{ withdraw = "target" }', '{ type = "warrior", keyword = "flying", in_combat = true }'),
        "Withdraw target warrior with flying that is in combat.",
        "Stáhni z boje cíleného bojovníka s létáním, který je v souboji.",
    ),
    "two kinds of your own cards are compared": (
        'type = "building"',
        f'when = "played"\ncost = {{ recover = {{ in = "grave", owner = "you" }} }}\n'
        f'if = {{ compare = {{ count = {{ type = "building", owner = "you" }} }}, below = {{ count = {FRIEND} }} }}',
        "Play only if you have fewer buildings than warriors. "
        "To play this card, also put a card from your grave on the bottom of your deck.",
        "Hraj, jen pokud máš méně staveb než bojovníků. Při hraní navíc dej kartu ze svého hrobu dospod balíčku.",
    ),
    "what X is ends before the next effect": (
        EVENT,
        played('{ may = [{ gain_credits = { value_of = "target" } }, { destroy = "target" }] }', FRIEND),
        "Target a friendly warrior. You may gain X credits, where X is its value, and destroy it.",
        "Urči jako cíl svého bojovníka. Pokud chceš, získej X kreditů, kde X je jeho hodnota, a znič ho.",
    ),
    "a barred tactic": (
        WARRIOR,
        'when = "always"\ndo = { cant_be_attacked_by = "all", tactic = "shoot", for = "self" }',
        "This warrior can't be attacked by shooting.",
        "Tento bojovník nemůže při střelbě být terčem útoku.",
    ),
    "a duration that would belong to the last words comes first": (
        EVENT,
        played('{ as_surprise = { type = "event", owner = "you" }, until = "next_turn" }'),
        "Until your next turn, your events can be played whenever a surprise can.",
        "Tvé události lze do tvého příštího tahu hrát, kdykoli lze hrát překvapení.",
    ),
    "a printed affiliation": (
        WARRIOR,
        'when = "always"\nif = { exists = { which = "self", affiliation = "krite" } }\n'
        'do = { grant_tag = "skull", to = "self" }',
        "While this warrior is a Krite (as printed) warrior, it has the tag skull.",
        "Dokud má tento bojovník vytištěnou příslušnost Krite, má typ lebka.",
    ),
    "any amount is paid with the rest": (
        'type = "building"',
        'when = "action"\ncost = { actions = 1, any = "credits" }\ndo = { draw = "paid" }',
        "In your turn, pay 1 action and any amount of credits (at least 1): draw X cards, where X is the amount paid.",
        "Ve svém tahu zaplať 1 akci a libovolné množství kreditů (alespoň 1): "
        "přiber si X karet, kde X je zaplacená částka.",
    ),
    "the top of a deck": (
        EVENT,
        played('{ fetch = { in = "deck", owner = "you", top = 3, slot = "vehicle" }, to = "hand", rest = "grave" }'),
        "Look at the top 3 cards of your deck, put up to 1 vehicle from there into your hand "
        "and put the rest into the grave.",
        "Podívej se na 3 vrchní karty svého balíčku, vezmi si odtud nejvýše jedno vozidlo do ruky "
        "a zbytek dej do hrobu.",
    ),
    "your own hand, which needs no look": (
        EVENT,
        played('{ fetch = { in = "hand", owner = "you", type = "warrior" }, to = "grave" }'),
        "Put up to 1 warrior from your hand into the grave.",
        "Dej ze své ruky nejvýše jednoho bojovníka do hrobu.",
    ),
}


@pytest.mark.parametrize(("head", "ability", "english", "czech"), CARDS.values(), ids=CARDS)
def test_text(head, ability, english, czech):
    card, pool = made(head, ability)
    assert card_text(card, pool) == english
    assert card_text(card, pool, "cs") == czech


def test_parts_of_an_ability_can_be_worded_alone():
    do = '{ one_of = [{ wound = "target" }, { draw = 2 }] }'
    card, pool = made(WARRIOR, f'when = "action"\ncost = {{ actions = 1 }}\ntarget = {ENEMY}\ndo = {do}')
    assert ability_text(card, 0, pool, brief=True) == "Choose one: (1) wound target enemy warrior; (2) draw 2 cards."
    assert effect_text(card, 0, 0, pool, mode=0) == "Wound the target."
    assert effect_text(card, 0, 0, pool, "cs", mode=1) == "Přiber si 2 karty."
    assert target_text(card, 0, 0, pool, "cs") == "soupeřova bojovníka"


def test_type_line():
    card, pool = made('type = "gear"\nslot = "two_handed"\naffiliation = "krite"\ntags = "skull"')
    assert type_line(card, pool, "cs") == "Vercajk · obouruční zbraň · Krite · lebka"


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (words.CardType, names.type_name),
        (words.CardType, names.type_help),
        (words.Keyword, names.keyword_name),
        (words.Keyword, names.keyword_help),
        (words.Slot, names.slot_name),
        (words.Stat, names.stat_name),
        (words.Sphere, names.sphere_name),
        (words.PlayerRule, names.rule_name),
    ],
)
def test_every_word_of_the_language_is_translated(kind, name):
    assert [word for word in get_args(kind) if name(word, "en") == name(word, "cs")] == []


@pytest.fixture(scope="module")
def invented():
    return [Inventor(random.Random(seed)).card() for seed in range(120)]


def test_built_in_and_invented_cards_read_as_sentences(invented):
    pool = st.load_cards(set_from_document(set_document(invented)))
    for card in pool.values():
        for lang in ("en", "cs"):
            lines = card_text(card, pool, lang).splitlines()
            assert len(lines) >= len(card.abilities)
            for line in lines:
                assert re.fullmatch(r"[^\Wa-z].*\.", line), line
                assert not re.search(r"  | [,.;:]|,[,.]|None|[{}_*]|\(\)", line), line


def test_two_cards_that_behave_differently_never_read_the_same(invented):
    pool = st.load_cards(set_from_document(set_document(invented)))
    editor, faces = Editor(invented, random.Random(0)), {}
    for table in [*invented, *(editor.twin(table) for table in invented for _ in range(25))]:
        try:
            [card] = set_from_document(set_document([table])).cards
        except CardError:
            continue
        boxes = (card.actions, *printed_stats(card).values())
        for lang in ("en", "cs"):
            first = faces.setdefault((type_line(card, pool, lang), boxes, card_text(card, pool, lang)), card)
            assert first == card or meaning(first) == meaning(card), card_text(card, pool, lang)
    assert len(faces) > 2000
