"""Whether what is printed on a card suits its type, and whether a set's ids are its own."""

from typing import Any

from supertrooper.cards.card import Card, is_about_playing
from supertrooper.cards.check.abilities import before_play, check_ability
from supertrooper.cards.check.checker import ATTACHABLE, STAYING, WARRIOR, Reach, in_battle
from supertrooper.cards.faults import quote
from supertrooper.cards.format.reading import Reading
from supertrooper.cards.words import NO_AFFILIATION, ONE_OFF, suits_any_card


def check_set(fields: dict[str, Any], document: dict[str, Any], reading: Reading) -> None:
    """Note the faults of sense in as much of `document` as could be read into the `fields` of a set."""
    if NO_AFFILIATION in fields.get("affiliations", ()):
        cause = f'"{NO_AFFILIATION}" stands for cards with no affiliation'
        reading.note(("affiliations", NO_AFFILIATION), cause, "Give yours another id.")
    tables = document.get("card")
    seen: set[str] = set()
    for at, table in enumerate(tables if isinstance(tables, list) else ()):
        if isinstance(table, dict) and isinstance(card_id := table.get("id"), str):
            if card_id in seen:
                reading.note(("card", at, "id"), f"an earlier card has the id {quote(card_id)} too", "Change one.")
            seen.add(card_id)
    for card in fields["cards"]:
        _check_card(card, reading)


def _check_card(card: Card, reading: Reading) -> None:
    host = _host(card, reading)
    _printed(card, host, reading)
    played = [ability for ability in card.abilities if ability.timing == "play"]
    for ability in played[1:]:
        reading.fault(ability, 'a card has only one "played" ability', 'Put all its effects in one "do".', "when")
    if card.type in ONE_OFF and all(is_about_playing(each) for each in card.abilities) and not reading.failed(card):
        reading.fault(card, f"this {card.type} does nothing", 'Add [[card.ability]] with when = "played" and a "do".')
    for ability in card.abilities:
        noted = len(reading.notes)
        check_ability(ability, card, host, reading)
        if ability.name and len(reading.notes) > noted:  # its faults stand where the set declares it
            name = quote(next(iter(ability.name.values())))
            reading.fault(card, f"it can't have the ability {name} as that stands", "See its faults.", "keywords")


def _host(card: Card, reading: Reading) -> Reach | None:
    on_warrior = card.type in ("gear", "animal", "zone")
    if card.host is None:
        # A faulty "host" was left out, and must not make a fault of every use of it.
        unread = card.type in ATTACHABLE and reading.failed(card, "host")
        return in_battle(WARRIOR) if on_warrior else in_battle(STAYING) if unread else None
    if card.type not in ATTACHABLE:
        advice = "Only gear, animals, circumstances and enchantments are. Leave it out."
        reading.fault(card, f"a card of the type {card.type} isn't attached to anything", advice, "host")
    elif on_warrior and card.host.owner == "opponent":
        advice = "For the opponent's warriors, make it a circumstance."
        reading.fault(card.host, "gear and animals go only on your own warriors", advice, "owner")
    return before_play(reading, set()).cards(card.host, '"host"', ["battle"], WARRIOR if on_warrior else None)


def _printed(card: Card, host: Reach | None, reading: Reading) -> None:
    fights = card.type == "warrior" or (host is not None and "warrior" in host.types)
    alone = f"this {card.type} is not a warrior and is not attached to one"
    for stat in ("fight", "shoot", "defence"):
        if getattr(card, stat) and not fights:
            reading.fault(card, f'{alone}, so "{stat}" does nothing', 'Use the effect "add_stats".', stat)
    if card.value < 0 and card.type not in ("animal", "zone"):
        reading.fault(card, "a price can't be negative", "Write 0 or more.", "value")
    if card.slot is not None and card.type != "gear":
        reading.fault(card, 'only gear has a "slot"', 'Leave it out, or write type = "gear".', "slot")
    for keyword in card.keywords:
        if card.type in ONE_OFF:
            cause = f'this {card.type} never stays in the battle, so "{keyword}" does nothing'
            reading.fault(card, cause, 'Leave it out, or use the effect "grant".', "keywords")
        elif not fights and keyword != "unique" and not suits_any_card(keyword):
            reading.fault(card, f'{alone}, so "{keyword}" does nothing', 'Use the effect "grant".', "keywords")
