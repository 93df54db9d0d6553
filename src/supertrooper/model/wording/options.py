"""Options in words. No two options of one decision read the same."""

from functools import lru_cache
from typing import Final

from supertrooper.cards import Card, CardPool
from supertrooper.cards.effects import OneOf, walk
from supertrooper.cards.text import ability_text, effect_text
from supertrooper.cards.text.names import TO_SPHERE, look_up
from supertrooper.model.decision import Option
from supertrooper.model.view import View
from supertrooper.model.wording.labels import Names, amount, describe_item, is_duel, label, pick, player, title

_PLAIN: Final = {
    "pass": ("Pass", "Pokračovat"),
    "end_turn": ("End the turn", "Ukončit tah"),
    "mine": ("Mine a credit", "Vytěžit kredit"),
    "recycle": ("Recycle a card", "Zrecyklovat kartu"),
    "direct": ("Attack the opponent directly", "Zaútočit přímo na soupeře"),
    "no": ("No", "Ne"),
    "yes": ("Yes", "Ano"),
}
_ABOUT_A_CARD: Final = {
    "play": ("Play {}", "Zahrát: {}"),
    "attack": ("Attack with {}", "Zaútočit: {}"),
    "defender": ("Attack {}", "Napadnout: {}"),
    "zone": ("Use {}", "Využít: {}"),
    "caster": ("Cast with {}", "Sešle: {}"),
    "gear": ("Use {}", "Použít: {}"),
    "give_up": ("Give up {}", "Obětovat: {}"),
    "discard": ("Discard {}", "Odhodit: {}"),
}
_FETCHES: Final = {
    "battle": ("Put {} into the battle", "Vyložit do bitvy: {}"),
    "hand": ("Put {} into the hand", "Dát do ruky: {}"),
    "grave": ("Put {} into the grave", "Dát do hrobu: {}"),
    "deck_top": ("Put {} on top of the deck", "Dát navrch balíčku: {}"),
    "deck_bottom": ("Put {} on the bottom of the deck", "Dát dospod balíčku: {}"),
    "removed": ("Remove {} from the game", "Odstranit ze hry: {}"),
}
# Where a named card is, if it is yours and if it isn't.
_WHOSE: Final = {
    "battle": (("yours", "tvoje strana"), ("enemy", "soupeřova strana")),
    "grave": (("your grave", "tvůj hrob"), ("enemy grave", "soupeřův hrob")),
    "queue": (("yours, {} in the Queue", "tvoje, {} ve Frontě"), ("enemy, {} in the Queue", "soupeř, {} ve Frontě")),
}
# The same at a larger table, where it is {who}'s.
_A_PLAYERS: Final = {
    "battle": ("{who}", "{who}"),
    "grave": ("{who}'s grave", "hrob hráče {who}"),
    "queue": ("{who}, {} in the Queue", "{who}, {} ve Frontě"),
}


def describe_option(option: Option, view: View, lang: str = "en", names: Names = None) -> str:
    """What an option does and costs, for the player whose view this is."""
    prices = ((option.actions, "action"), (option.credits, "credits"), (option.reputation, "reputation"))
    cost = ", ".join(amount(number, unit, lang) for number, unit in prices if number)
    if option.kind == "amount":
        return pick(lang, f"Pay {cost}", f"Zaplatit {cost}")
    text = _action(option, view, lang, names)
    return f"{text} ({pick(lang, '', 'za ')}{cost})" if cost and option.kind != "attack" else text


def _action(option: Option, view: View, lang: str, names: Names) -> str:
    kind, czech = option.kind, lang == "cs"
    who = "" if option.seat is None or is_duel(view) else player(option.seat, names, lang)
    if kind == "opponent" and who:
        return who
    if kind == "direct" and who:
        return pick(lang, f"Attack {who} directly", f"Zaútočit přímo na hráče {who}")
    if kind in _PLAIN:
        return _PLAIN[kind][czech]
    if kind == "done":
        return _done(view, lang)
    if kind == "tactic":
        return pick(lang, "Fight", "Zápas") if option.tactic == "fight" else pick(lang, "Shoot", "Střelba")
    name = label(option.target, option.card, view, lang) if option.target else title(option.card, view.cards, lang)
    if kind in _ABOUT_A_CARD:
        free = pick(lang, " (free)", " (bez akce)") if kind == "attack" and not option.actions else ""
        if kind == "attack" and option.seat is not None:
            name += f" → {who or pick(lang, 'the opponent', 'soupeř')}"
        elif kind == "defender" and who:
            name += f" ({who})"
        return _ABOUT_A_CARD[kind][czech].format(name) + free
    card = view.cards.get(option.card or "")
    match kind:
        case "transfer":
            where = look_up(TO_SPHERE, option.sphere or "", lang)
            return pick(lang, f"Transfer {name} {where}", f"Přesunout {where}: {name}")
        case "activate" if card and option.ability is not None:
            return pick(lang, "Use ", "Použít: ") + name + _ability(card.id, option.ability, view.cards, lang)
        case "mode" if card and option.ability is not None and option.effect is not None and option.mode is not None:
            return _mode(card, option.ability, option.effect, option.mode, view.cards, lang)
        case "fetch" if option.to in _FETCHES:
            return _FETCHES[option.to][czech].format(name)
        case "host" | "target" | "choose" | "recover":
            return _named(option, name, view, lang, names)
    details = (
        name if option.card or option.target else None,
        option.sphere,
        option.tactic,
        option.ability,
        option.mode,
    )
    return " ".join([kind.replace("_", " ").capitalize(), *(str(each) for each in details if each is not None)])


def _done(view: View, lang: str) -> str:
    draft = view.draft.kind if view.draft else None
    resolving = bool(view.queue) and view.queue[-1].resolving
    if draft == "attack" or (draft is None and view.combat and not resolving):
        return pick(lang, "No war zone", "Bez válečné zóny")
    if draft == "gear":
        return pick(lang, "Stow the rest", "Zbytek odložit")
    return pick(lang, "Done", "Hotovo")


def _named(option: Option, name: str, view: View, lang: str, names: Names) -> str:
    whose = _WHOSE.get(option.place or "battle")
    if whose is None:
        return name
    where = whose[option.seat != view.seat][lang == "cs"]
    if option.seat != view.seat and not is_duel(view):
        where = _A_PLAYERS[option.place or "battle"][lang == "cs"]
    who = player(option.seat, names, lang)
    for position, item in enumerate(reversed(view.queue), 1):
        if item.id == option.target:
            place = pick(lang, f"no. {position}", f"{position}.")
            return f"{describe_item(item, view, lang, names)} ({where.format(place, who=who)})"
    return f"{name} ({where.format('', who=who)})"


@lru_cache(maxsize=1024)
def _ability(card: str, index: int, pool: CardPool, lang: str) -> str:
    texts = [ability_text(pool[card], each, pool, lang, brief=True) for each in range(len(pool[card].abilities))]
    twin = f" [{index + 1}]" if texts.count(texts[index]) > 1 else ""
    return f"{twin} – {texts[index].removesuffix('.')}"


def _mode(card: Card, ability: int, effect: int, mode: int, pool: CardPool, lang: str) -> str:
    choice = list(walk(card.abilities[ability].effects))[effect]
    modes = range(len(choice.modes) if isinstance(choice, OneOf) else mode + 1)
    texts = [effect_text(card, ability, effect, pool, lang, mode=each).removesuffix(".") for each in modes]
    text = texts[mode] or pick(lang, "Do nothing", "Nedělat nic")
    return f"{text} [{mode + 1}]" if texts.count(texts[mode]) > 1 else text
