"""A game at a decision as plain data with no ids in it, so that two games, or two engines, can be compared."""

from typing import NamedTuple

from plain.things import spelled_out


class Choice(NamedTuple):
    """An option. Its `target` is the name that a `Picture` gives a card or an item."""

    kind: str
    card: str | None = None
    target: tuple | None = None
    seat: int | None = None
    detail: str | int | None = None  # a sphere, a tactic, or the number of an ability or a mode
    actions: int = 0
    credits: int = 0
    reputation: int = 0


class Picture:
    """What the deciding player sees. Cards in the battle are named by their age, and items by their place."""

    def __init__(self, game, seat=lambda seat: seat, age=lambda card: card.id):
        self.game, self.decision = game, game.decision
        self.view = view = game.view(game.decision and game.decision.seat)
        self.seat = lambda number: None if number is None else seat(number)
        self.battle = sorted((card for side in view.players for card in side.battle), key=age)
        self.names = {card.id: ("battle", at) for at, card in enumerate(self.battle)}
        self.names |= {item.id: ("queue", at) for at, item in enumerate(view.queue)}
        self.names |= {card.id: ("grave", self.seat(side.seat)) for side in view.players for card in side.grave}

    def choices(self):
        """The options by their `Choice`."""
        found = {self._choice(option): option for option in self.decision.options}
        assert len(found) == len(self.decision.options), f"two options are alike: {self.decision.options}"
        return found

    def _choice(self, option):
        detail = option.sphere or option.tactic or (option.ability if option.kind == "activate" else option.mode)
        target, seat = self.names.get(option.target), self.seat(option.seat)
        return Choice(option.kind, option.card, target, seat, detail, option.actions, option.credits, option.reputation)

    def _identity(self, card):
        printed = [self.view.cards[each.card] for each in (card, self.view.find(card.partner)) if each]
        tags = [tag for each in printed for tag in each.tags] if card.tags is None else card.tags
        affiliations = [each.affiliation for each in printed] if card.affiliations is None else card.affiliations
        return set(tags), set(affiliations) - {None, "none"}

    def facts(self):
        view, name, seat = self.view, self.names.get, self.seat
        facts = {"turn": (view.turn, seat(view.active), view.actions, view.attack_actions)}
        for side in view.players:
            facts["player", seat(side.seat)] = (side.credits, side.reputation, side.hand_size, side.deck_size)
            facts["grave", seat(side.seat)] = [card.card for card in side.grave]
            facts["removed", seat(side.seat)] = sorted(card.card for card in side.removed)
            facts["imposed", seat(side.seat)] = set(side.imposed)
        if view.seat is not None:
            facts["hand"] = sorted(card.card for card in view.players[view.seat].hand)
        for card in self.battle:
            at, stats = name(card.id), card.stats
            facts[at, "card"] = (card.card, seat(card.owner))
            facts[at, "controller"] = seat(card.controller)
            facts[at, "keywords"] = spelled_out(card.keywords)
            facts[at, "identity"] = self._identity(card)
            facts[at, "stats"] = stats and [stats.fight, stats.shoot, stats.defence, stats.value]
            facts[at, "state"] = (card.sphere, card.wounded, card.shields, card.stowed, dict(card.counters))
            facts[at, "ties"] = (name(card.host), name(card.partner), name(card.caster))
        facts["queue"] = [(item.kind, seat(item.seat), item.card) for item in view.queue if not item.resolving]
        if fight := view.combat:
            facts["combat"] = (seat(fight.seat), seat(fight.defending), fight.tactic)
            facts["combatants"] = [name(id) for id in (fight.attacker, fight.defender) if name(id)]
        if result := view.result:
            places = {seat(number): place for number, place in enumerate(result.places)}
            facts["result"] = (seat(result.winner), result.reason, places)
        return facts


def differences(one, other):
    """Where two sets of facts disagree."""
    if one == other:
        return {}
    return {key: (one.get(key), other.get(key)) for key in [*one, *other] if one.get(key) != other.get(key)}
