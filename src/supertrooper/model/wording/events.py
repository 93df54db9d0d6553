"""Events in words: the sentences of a game's log."""

from collections.abc import Callable
from typing import Final

from supertrooper.cards import CardPool
from supertrooper.cards.text import stat_name, tag_name
from supertrooper.cards.text.names import TO_SPHERE, look_up
from supertrooper.model.event import Event
from supertrooper.model.wording.labels import Names, amount, item_name, pick, player, title
from supertrooper.model.wording.outcomes import leaving, verdict

_SILENT: Final = ("", "")

Labeller = Callable[[int | None], str | None]
"""What to call the card in the battle that has an id; None where its name alone will do."""

# By kind and detail, or by kind alone. The fields are those of _Fields.
_SENTENCES: Final[dict[str | tuple[str, str | None], tuple[str, str]]] = {
    "turn": ("Turn {after}: {who}.", "{after}. tah: {who}."),
    ("move", "play"): _SILENT,
    ("move", "left"): _SILENT,
    ("move", "killed"): ("{card} is killed.", "Bojovník {card} je zabit."),
    ("move", "destroyed"): ("{card} is destroyed.", "Karta {card} je zničena."),
    ("move", "orphaned"): ("{card} goes to the grave too.", "Do hrobu jde i {card}."),
    ("move", "discard"): ("{who} discards {card}.", "{who} odhazuje kartu {card}."),
    ("move", "recycle"): ("{who} recycles {card}.", "{who} recykluje kartu {card}."),
    ("queue", "card"): ("{who} plays {card}{at}.", "{who} hraje kartu {card}{at}."),
    ("queue", "ability"): ("{who} uses {card}{at}.", "{who} používá schopnost karty {card}{at}."),
    ("queue", "trigger"): ("{card} triggers{at}.", "Spouští se schopnost karty {card}{at}."),
    ("queue", "copy"): ("{who} copies {card}{at}.", "{who} kopíruje kartu {card}{at}."),
    ("queue", "mine"): ("{who} mines.", "{who} těží."),
    ("queue", "transfer"): ("{who} transfers {card}.", "{who} přesouvá bojovníka {card}."),
    ("queue", "attack"): (
        "{who} attacks {other} with {card}.",
        "{who} posílá bojovníka {card} proti bojovníkovi {other}.",
    ),
    ("queue", "direct"): (
        "{who} attacks {victim} directly with {card}.",
        "{who} posílá bojovníka {card} přímo na {victim}.",
    ),
    ("queue", "surprise"): ("{who} springs a surprise: {card}{at}!", "{who} hraje překvapení {card}{at}!"),
    "resolve": _SILENT,
    ("resolve", "once"): ("{card} takes effect.", "Karta {card} se vyhodnocuje."),
    ("cancel", "card"): ("{card} is cancelled{by}.", "Ruší se karta {card}{by}."),
    "cancel": ("The {item} is cancelled{by}.", "Ruší se {item}{by}."),
    ("fizzle", "card"): ("{card} has no target left, and does nothing.", "Karta {card} už nemá cíl a nic neudělá."),
    "fizzle": ("The {item} comes to nothing.", "Naprázdno vychází {item}."),
    ("credits", "cost"): ("{who} pays {change}, leaving {after}.", "{who} platí {change} (zbývá {after})."),
    ("reputation", "cost"): ("{who} pays {change}, leaving {after}.", "{who} platí {change} (zbývá {after})."),
    ("credits", "unused"): (
        "{who} gains {change} for unused actions, and has {after}.",
        "{who} získává {change} za nevyužité akce (má {after}).",
    ),
    "gain": ("{who} gains {change}, and has {after}.", "{who} získává {change} (má {after})."),
    "loss": ("{who} loses {change}, leaving {after}.", "{who} ztrácí {change} (zbývá {after})."),
    "actions": ("{who} gets {change} more.", "{who} má {change} navíc."),
    "next_actions": ("{who} gets {change} more next turn.", "{who} bude mít v příštím tahu {change} navíc."),
    ("combat", "fight"): ("{card} fights {other}.", "{card} zápasí s bojovníkem {other}."),
    ("combat", "shoot"): ("{card} shoots at {other}.", "{card} střílí na bojovníka {other}."),
    "combat": ("{card} raids {victim}.", "{card} drancuje území {victim}."),
    "zone": ("{card} takes position in {other}.", "{card} zaujímá pozici v zóně {other}."),
    "defender": ("{card} is now the defender.", "Obráncem je nyní {card}."),
    "tactic": ("The tactic changes to {tactic}.", "Nová taktika: {tactic}."),
    "withdraw": ("{card} withdraws from the combat.", "{card} se stahuje ze souboje."),
    ("strike", "hit"): (
        "{card} hits: {before} against defence {after}.",
        "{card} zasahuje: {before} proti obraně {after}.",
    ),
    "strike": ("{card} misses: {before} against defence {after}.", "{card} míjí: {before} proti obraně {after}."),
    ("combat_end", "cancelled"): ("The combat is cancelled.", "Souboj se ruší."),
    ("combat_end", "failed"): (
        "The attack can't go on, and nobody strikes.",
        "Útok nemůže pokračovat a nikdo neudeří.",
    ),
    "combat_end": _SILENT,
    "wound": ("{card} is wounded.", "{card} má zranění."),
    "heal": ("{card} is healed.", "{card} se uzdravuje."),
    "shield": ("{card} is shielded from its next wound.", "{card} má ochranu před příštím zraněním."),
    "prevent": ("The wound to {card} is prevented.", "{card} uniká zranění."),
    "follow_up": ("{card} may make a free direct attack.", "{card} smí bez akce zaútočit přímo na soupeře."),
    "attack_now": ("{card} is to attack at once.", "{card} hned zaútočí."),
    "sphere": ("{card} moves {sphere}.", "{card} se přesouvá {sphere}."),
    "stow": ("{other} stows {card}.", "{other} odkládá vercajk {card}."),
    "use": ("{other} readies {card}.", "{other} používá vercajk {card}."),
    "link": ("{card} is linked to {other}.", "{card} a {other} se spojují."),
    "unlink": ("{card} and {other} part.", "{card} a {other} se rozdělují."),
    "control": ("{who} takes control of {card}.", "{who} přebírá kontrolu nad kartou {card}."),
    "counters": (
        "{card}: {counter} counters go from {before} to {after}.",
        "{card}: žetony „{counter}“ {before} → {after}.",
    ),
    "effect": ("{cause} affects {affected}{until}.", "{cause} působí na {affected}{until}."),
    "look": ("{who} looks at {seen}.", "{who} se dívá na {seen}."),
    "shuffle": ("{who} shuffles the deck.", "{who} míchá balíček."),
}
_MOVES: Final = {
    "battle": ("{card} enters the battle.", "{card} přichází do bitvy."),
    "attached": ("{card} is attached to {other}.", "{other} dostává kartu {card}."),
    "hand": ("{it} goes{origin} to {who}'s hand.", "{it} jde{origin} do ruky hráče {who}."),
    "grave": ("{it} goes{origin} to {who}'s grave.", "{it} jde{origin} do hrobu hráče {who}."),
    "deck_top": ("{it} goes{origin} on top of {who}'s deck.", "{it} jde{origin} navrch balíčku hráče {who}."),
    "deck_bottom": ("{it} goes{origin} under {who}'s deck.", "{it} jde{origin} dospod balíčku hráče {who}."),
    "removed": ("{it} is removed from the game.", "{it} opouští hru."),
    "draw": ("{who} draws {card}.", "{who} si přibírá kartu {card}."),
    "draw_hidden": ("{who} draws a card.", "{who} si přibírá kartu."),
}
_ORIGINS: Final = {
    "deck": (" from the deck", " z balíčku"),
    "hand": (" from the hand", " z ruky"),
    "battle": (" from the battle", " z bitvy"),
    "grave": (" from the grave", " z hrobu"),
}
_DURATIONS: Final = {
    "turn": (" this turn", " do konce tahu"),
    "combat": (" for this combat", " do konce souboje"),
    "next_turn": (" for a round", " na jedno kolo"),
}


def describe_event(
    event: Event, cards: CardPool, lang: str = "en", names: Names = None, labels: Labeller = lambda id: None
) -> str:
    """A sentence for a log, calling the seats by `names`. Empty if other events already tell it all."""
    if event.kind == "end":
        return verdict(event.seat, event.detail or "", event.after or 2, lang, names) + "."
    if event.kind == "leave":
        return leaving(event.seat, event.detail or "", lang, names) + "."
    sentence = _sentence(event, cards)
    if sentence is None:
        card = f": {title(event.card, cards, lang)}" if event.card else ""
        return f"{event.kind.replace('_', ' ').capitalize()}{card}."
    return sentence[lang == "cs"].format_map(_Fields(event, cards, lang, names, labels))


def _sentence(event: Event, cards: CardPool) -> tuple[str, str] | None:
    kind, detail = event.kind, event.detail
    card = cards.get(event.card) if event.card else None
    if kind == "move" and (kind, detail) not in _SENTENCES:
        return _move(event)
    if kind in ("credits", "reputation") and (kind, detail) not in _SENTENCES:
        kind = "loss" if (event.after or 0) < (event.before or 0) else "gain"
    elif kind == "actions" and (detail or "").startswith("next"):
        kind = "next_actions"
    elif kind == "queue" and detail == "attack" and event.other_card is None:
        detail = "direct"
    elif kind == "queue" and detail == "card" and card and card.type == "surprise":
        detail = "surprise"
    elif (
        kind == "resolve" and detail in ("card", "copy") and card and card.type in ("event", "surprise", "incantation")
    ):
        detail = "once"
    return _SENTENCES.get((kind, detail)) or _SENTENCES.get(kind)


def _move(event: Event) -> tuple[str, str] | None:
    if event.detail == "draw":
        return _MOVES["draw" if event.card else "draw_hidden"]
    if event.detail in ("used", "cancelled", "fizzled") and event.destination == "grave":
        return _SILENT
    return _MOVES.get("attached" if event.other_card else event.destination or "")


class _Fields:
    """The blanks in a sentence, each worked out only if the sentence has it."""

    def __init__(self, event: Event, cards: CardPool, lang: str, names: Names, labels: Labeller) -> None:
        self.event, self.cards, self.lang, self.names, self.labels = event, cards, lang, names, labels

    def __getitem__(self, field: str) -> object:
        event, lang = self.event, self.lang
        match field:
            case "who":
                return player(event.seat, self.names, lang)
            case "victim" if event.opponent is None:
                return pick(lang, "the opponent", "soupeře")
            case "victim":
                return pick(lang, "", "hráče ") + player(event.opponent, self.names, lang)
            case "card":
                return self._card()
            case "other" if event.kind == "queue":
                return self._title(event.other_card, event.targets[0] if event.targets else None)
            case "other":
                return self._title(event.other_card, event.other)
            case "it":
                return self._card() if event.card else pick(lang, "A card", "Karta")
            case "cause":
                return self._title(event.cause_card) if event.cause_card else pick(lang, "An effect", "Efekt")
            case "item":
                return item_name(event.detail, self._title(event.card), lang)
            case "at":
                named = ", ".join(self._named())
                return named and pick(lang, f" on {named}", f" (cíl: {named})")
            case "by":
                return pick(lang, " by ", " kartou ") + self._title(event.cause_card) if event.cause_card else ""
            case "change":
                attack = (event.detail or "").endswith("attack")
                unit = event.kind if event.kind != "actions" else "attack_action" if attack else "action"
                return amount(abs((event.after or 0) - (event.before or 0)), unit, lang)
            case "counter":
                return tag_name(event.detail or "", self.cards, lang)
            case "tactic":
                return stat_name(event.detail or "", lang)
            case "sphere":
                return look_up(TO_SPHERE, event.destination or "", lang)
            case "origin":
                return _ORIGINS.get(event.origin or "", _SILENT)[lang == "cs"]
            case "until":
                return _DURATIONS.get(event.detail or "", _SILENT)[lang == "cs"]
            case "affected" if event.card:
                return pick(lang, "", "kartu ") + self._card()
            case "affected":
                return pick(lang, "", "hráče ") + player(event.seat, self.names, lang)
            case "seen":
                return self._seen()
        return getattr(event, field)

    def _title(self, card: str | None, id: int | None = None) -> str:
        return self.labels(id) or title(card, self.cards, self.lang)

    def _card(self) -> str:
        event = self.event
        return self._title(event.card, event.other if event.kind == "queue" else event.id)

    def _named(self) -> list[str]:
        event = self.event
        # A target with no card, such as mining, is among the ids alone, and then the two lists don't line up.
        ids = event.targets if len(event.targets) == len(event.cards) else (None,) * len(event.cards)
        named = [self._title(card, id) for card, id in zip(event.cards, ids, strict=True) if card]
        return named if event.opponent is None else [*named, player(event.opponent, self.names, self.lang)]

    def _seen(self) -> str:
        event, lang = self.event, self.lang
        owner, count = player(event.other, self.names, lang), amount(event.after or 0, "card", lang)
        if event.origin == "hand":
            text = pick(lang, f"{owner}'s hand", f"karty v ruce hráče {owner}")
        else:
            text = pick(lang, f"{count} of {owner}'s deck", f"{count} z balíčku hráče {owner}")
        listed = 0 < len(event.cards) <= 12  # a whole deck would flood the log
        return f"{text}: {', '.join(map(self._title, event.cards))}" if listed else text
