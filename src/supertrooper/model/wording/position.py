"""A whole view as plain text, for a reader who has nothing else: a chat, a screen reader or a language model."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from supertrooper.cards import Card
from supertrooper.cards.text import (
    affiliation_name,
    card_text,
    keyword_help,
    keyword_name,
    rule_name,
    stat_name,
    tag_name,
    type_help,
    type_line,
    type_name,
)
from supertrooper.cards.text.names import IN_SPHERE, look_up
from supertrooper.cards.text.shapes import STATS, capital
from supertrooper.harmless import one_line
from supertrooper.model.view import CardView, CombatView, PlayerView, Stats, View
from supertrooper.model.wording.labels import (
    Names,
    amount,
    card_label,
    describe_item,
    label,
    label_with_side,
    pick,
    player,
    price,
    title,
)
from supertrooper.model.wording.outcomes import describe_result, leaving

_HOW_TO_PLAY: Final = (
    "A turn has two actions, then an attack action, which can be spent as an ordinary one; each unused one pays a "
    "credit. In a combat both warriors strike with one tactic, fight or shoot, and a strike wounds if that stat is at "
    "least the enemy's defence. A second wound kills, and scores the dead warrior's value as reputation. Warriors of "
    "one affiliation can't fight. A player with no warrior to defend in the attacker's sphere can be attacked "
    "directly, for half the attacker's value.",
    "Tah má dvě akce a po nich útočnou, kterou lze utratit i jako běžnou; každá nevyužitá vynese kredit. V souboji "
    "udeří oba bojovníci stejnou taktikou, zápasem nebo střelbou, a úder zraní, je-li tato vlastnost stejná jako nebo "
    "vyšší než obrana protivníka. Druhé zranění zabíjí a vynese hodnotu zabitého v reputaci. Bojovníci stejné "
    "příslušnosti spolu nebojují. Na hráče, kterého ve sféře útočníka nikdo nebrání, lze zaútočit přímo, za polovinu "
    "hodnoty útočníka.",
)
_DRAFTS: Final = {
    "play": ("playing {}", "hraješ kartu {}"),
    "activate": ("using {}", "používáš kartu {}"),
    "attack": ("attacking with {}", "útočíš bojovníkem {}"),
    "recycle": ("recycling a card", "recykluješ kartu"),
    "discard": ("discarding", "odhazuješ karty"),
}


def describe_view(view: View, lang: str = "en", names: Names = None) -> str:
    """All that the view holds for a player: the turn, each side, the Queue, and the text of every card named."""
    return "\n\n".join(filter(None, map("\n".join, _Position(view, lang, names).paragraphs())))


class _Position:
    def __init__(self, view: View, lang: str, names: Names) -> None:
        self.view, self.lang, self.names = view, lang, names

    def paragraphs(self) -> Iterator[Iterable[str]]:
        view = self.view
        yield self._turn()
        for side in view.players[view.seat or 0 :] + view.players[: view.seat or 0]:
            yield self._side(side)
        yield self._under_way()
        cards = self._cards_named()
        yield self._listing(self._say("Cards:", "Karty:"), map(self._definition, cards))
        yield self._listing(self._say("Rules:", "Pravidla:"), self._rules(cards))

    def _say(self, english: str, czech: str) -> str:
        return pick(self.lang, english, czech)

    def _who(self, seat: int | None) -> str:
        name = player(seat, self.names, self.lang)
        return f"{name} {self._say('(you)', '(ty)')}" if seat == self.view.seat else name

    def _title(self, card: str | None) -> str:
        return title(card, self.view.cards, self.lang)

    def _label(self, id: int | None) -> str:
        return label(id, None, self.view, self.lang)

    def _listing(self, heading: str, entries: Iterable[str]) -> list[str]:
        lines = [f"- {entry}" for entry in entries]
        return [heading, *lines] if lines else []

    def _turn(self) -> Iterator[str]:
        view, say = self.view, self._say
        if view.result is not None:
            yield describe_result(view.result, self.lang, self.names)
            return
        seats, goal = len(view.players), amount(view.rules.goal, "reputation", self.lang)
        last, active = view.rules.last_turn(seats), self._who(view.active)
        yield say(f"Turn {view.turn} of at most {last}: {active}.", f"{view.turn}. tah z nejvýše {last}: {active}.")
        yield say(f"The first to reach {goal} wins.", f"Vyhrává, kdo první získá {goal}.")
        yield say(
            f"Actions left this turn: {view.actions} ordinary, {view.attack_actions} attack.",
            f"Zbývající akce v tomto tahu: běžné {view.actions}, útočné {view.attack_actions}.",
        )
        if view.turn < (first := view.rules.first_attack(seats)):
            yield say(f"Nobody may attack before turn {first}.", f"Útočit se smí až od {first}. tahu.")
        if view.attacked:
            yield say("After the attack, actions buy only attacks.", "Po útoku lze akcemi platit jen další útoky.")
        if view.recycled:
            yield say("A card has been recycled this turn.", "V tomto tahu se už recyklovalo.")
        if view.phase == "end":
            yield say("The turn is ending.", "Tah končí.")
        deciding = self._who(view.deciding)
        if view.window:
            yield say(f"{deciding} may play a surprise or pass.", f"{deciding} může zahrát překvapení, nebo ne.")
        else:
            yield say(f"{deciding} is to decide.", f"Rozhoduje se {deciding}.")

    def _side(self, side: PlayerView) -> Iterator[str]:
        say, lang = self._say, self.lang
        if side.left is not None:
            how = leaving(side.seat, side.left, lang, self.names)
            yield f"{how}. {say('Out of the game', 'Mimo hru')}, {say('reputation', 'reputace')} {side.reputation}."
            return
        yield f"{self._who(side.seat)}: " + say(
            f"reputation {side.reputation}, credits {side.credits}, hand {side.hand_size}, deck {side.deck_size}.",
            f"reputace {side.reputation}, kredity {side.credits}, ruka {side.hand_size}, balíček {side.deck_size}.",
        )
        if side.imposed:
            yield capital(", ".join(rule_name(rule, lang) for rule in side.imposed)) + "."
        battle = self._listing(say("In the battle:", "V bitvě:"), map(self._in_battle, side.battle))
        yield from battle or [say("Nothing in the battle.", "V bitvě nic.")]
        hand = say("Hand", "Ruka") if side.seat == self.view.seat else say("Known to hold", "Známé karty v ruce")
        piles = {hand: side.hand, say("Grave", "Hrob"): side.grave, say("Removed", "Mimo hru"): side.removed}
        for heading, cards in piles.items():
            if counts := Counter(self._title(card.card) for card in cards):
                listed = (name if count == 1 else f"{count}× {name}" for name, count in counts.items())
                yield f"{heading}: {', '.join(listed)}."
        if side.deck_known:
            known = ", ".join(f"{each.depth + 1}. {self._title(each.card)}" for each in side.deck_known)
            yield say(f"Known in the deck, from the top: {known}.", f"Známé karty v balíčku, odshora: {known}.")

    def _stats(self, stats: Stats | Card) -> str:
        return ", ".join(f"{stat_name(stat, self.lang)} {getattr(stats, stat)}" for stat in STATS)

    def _in_battle(self, card: CardView) -> str:
        view, lang, say = self.view, self.lang, self._say
        host = label_with_side(card.host, view, lang, self.names) if card.host else ""
        parts = [
            self._stats(card.stats) if card.stats else type_name(view.cards[card.card].type, lang),
            look_up(IN_SPHERE, card.sphere, lang) if card.sphere else "",
            say("WOUNDED", "ZRANĚNÍ") * card.wounded,
            self._identity(card),
            ", ".join(keyword_name(word, lang) for word in card.keywords),
            say("wounds prevented this turn: ", "ochrana před zraněními: ") + str(card.shields) if card.shields else "",
            say("linked to ", "spojení s kartou ") + self._label(card.partner) if card.partner else "",
            say("on ", "na kartě ") + host if host else "",
            say("stowed, with no effect", "odloženo, bez účinku") * card.stowed,
            say("cast by ", "seslání: ") + self._label(card.caster) if card.caster else "",
            say("owned by ", "patří hráči ") + self._who(card.owner) if card.owner != card.controller else "",
            *(f"{tag_name(name, view.cards, lang)} ×{count}" for name, count in card.counters),
        ]
        return f"{card_label(card, view, lang)}: {'; '.join(filter(None, parts))}"

    def _identity(self, card: CardView) -> str:
        """Its affiliations and tags, where an effect has changed them."""
        pool, lang, nothing = self.view.cards, self.lang, self._say("none", "žádné")
        parts = []
        if card.affiliations is not None:
            listed = ", ".join(affiliation_name(each, pool, lang) for each in card.affiliations)
            parts.append(self._say("affiliations now: ", "příslušnosti nyní: ") + (listed or nothing))
        if card.tags is not None:
            listed = ", ".join(tag_name(each, pool, lang) for each in card.tags)
            parts.append(self._say("tags now: ", "druhy nyní: ") + (listed or nothing))
        return "; ".join(parts)

    def _under_way(self) -> Iterator[str]:
        view, say = self.view, self._say
        if view.combat is not None:
            yield self._combat(view.combat)
        items = (
            f"{self._who(item.seat)}: {describe_item(item, view, self.lang, self.names)}"
            + say(" (resolving)", " (vyhodnocuje se)") * item.resolving
            for item in reversed(view.queue)
        )
        yield from self._listing(say("The Queue, from what resolves first:", "Fronta, v pořadí vyhodnocení:"), items)
        if (draft := view.draft) is not None:
            doing = say(*_DRAFTS.get(draft.kind, ("choosing for {}", "vybíráš pro kartu {}")))
            doing = doing.format(label(draft.source, draft.card, view, self.lang))
            picked = ", ".join(label_with_side(id, view, self.lang, self.names) for id in draft.picked)
            so_far = picked and say(f" Named so far: {picked}.", f" Zatím vybráno: {picked}.")
            yield say(f"You are {doing}.", f"Právě {doing}.") + so_far

    def _combat(self, combat: CombatView) -> str:
        def party(seat: int, warrior: int | None, zone: int | None) -> str:
            where = f", {self._say('in', 'v zóně')} {self._label(zone)}" if zone else ""
            return f"{self._label(warrior)} ({player(seat, self.names, self.lang)}{where})"

        attacker = party(combat.seat, combat.attacker, combat.attacker_zone)
        if combat.tactic is None:
            victim, how = self._who(combat.defending), self._say("direct attack", "přímý útok")
        else:
            victim = party(combat.defending, combat.defender, combat.defender_zone)
            how = stat_name(combat.tactic, self.lang)
        return f"{self._say('Combat', 'Souboj')}: {attacker} → {victim}, {how}."

    def _cards_named(self) -> list[Card]:
        view = self.view
        ids = [item.card for item in view.queue if item.card]
        for side in view.players:
            ids += [card.card for card in (*side.hand, *side.battle, *side.grave)]
            ids += [known.card for known in side.deck_known]
        return sorted((view.cards[id] for id in set(ids)), key=lambda card: self._title(card.id))

    def _definition(self, card: Card) -> str:
        pool, lang = self.view.cards, self.lang
        facts = [type_line(card, pool, lang), price(card, lang), self._stats(card) * (card.type == "warrior")]
        text = one_line(card_text(card, pool, lang))
        return f"{self._title(card.id)} ({'; '.join(filter(None, facts))}){text and ': '}{text}"

    def _rules(self, cards: list[Card]) -> Iterator[str]:
        lang = self.lang
        full = amount(self.view.rules.hand_size, "card", lang)
        yield self._say(f"A turn starts by drawing up to {full}.", f"Na začátku tahu se dobírá na {full}.")
        yield self._say(*_HOW_TO_PLAY)
        if self.view.rules.kin_covers:
            yield self._say("Warriors protect from their own affiliation too.", "Bojovníci brání i před svými.")
        for kind in sorted({card.type for card in cards} - {"warrior"}):
            yield f"{capital(type_name(kind, lang))}: {type_help(kind, lang)}"
        keywords: set[str] = {word for card in cards for word in card.keywords}
        keywords |= {word for side in self.view.players for card in side.battle for word in card.keywords}
        for word in sorted(keywords):
            yield f"{capital(keyword_name(word, lang))}: {keyword_help(word, lang)}"
