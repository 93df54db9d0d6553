"""Changes to a game that must change nothing. Each plays game `seed` both ways, and counts the decisions."""

from collections import Counter, defaultdict
from functools import lru_cache, partial
from itertools import dropwhile

from attrs import evolve
from support.cardgen import faults

from plain.pictures import Picture, differences
from plain.tables import Table, invented, pool_of
from supertrooper.model import PositionCard

IDLE = {"gain_credits": {"multiply": {"credits_of": "you"}, "by": 0}}
MOST_DECISIONS = 60


def play_alike(table, one, other, picture=Picture, other_picture=Picture, until=None, excuse=None):
    """Make the same choices in both games, and hold that they look the same at every decision."""
    one, other = one.clone(auto_pass=True), other.clone(auto_pass=True)
    for count in range(MOST_DECISIONS):
        mine, theirs = picture(one), other_picture(other)
        found = differences(mine.facts(), theirs.facts())
        assert not found or (excuse and excuse(one)), f"game {table.seed}: {found}"
        if found or one.result or (until and until(mine)):
            return count
        choices, others = mine.choices(), theirs.choices()
        assert choices.keys() == others.keys(), f"game {table.seed}: {choices.keys() ^ others.keys()}"
        choice = table.pick(list(choices))
        one.choose(choices[choice])
        other.choose(others[choice])
    return MOST_DECISIONS


def rewritten(value, change):
    """A copy of a document, with `change` made to each of its tables."""
    if isinstance(value, list):
        return [rewritten(each, change) for each in value]
    return change({name: rewritten(each, change) for name, each in value.items()}) if isinstance(value, dict) else value


def with_idle_effects(table):
    if "do" not in table or table["when"] == "always":
        return table
    return table | {"do": [each for effect in table["do"] for each in (IDLE, effect)]}


@lru_cache(maxsize=2)
def changed_pool(number, change):
    document = invented(number)
    cards = [(rewritten(card, change), card) for card in document["card"]]
    return pool_of(document | {"card": [card if faults(changed) else changed for changed, card in cards]})


def idle_effects(seed):
    table = Table(seed)
    return play_alike(table, table.game(), table.game(pool=changed_pool(table.set, with_idle_effects)))


def backwards(table):
    return table | {"together": table["together"][::-1]} if "together" in table else table


def order_of_together(seed):
    table = Table(seed)
    return play_alike(table, table.game(), table.game(pool=changed_pool(table.set, backwards)))


def without_random_picks(table):
    """Chance picks among cards that are listed seat by seat, so its picks are the same only on average."""
    return {
        key: value
        for key, value in table.items()
        if (key, value) != ("by", "random") and not (key == "random" and "move" in table)
    }


def went_seat_by_seat(game):
    """Whether one effect has hit several players' cards, whose events and triggers go seat by seat (rule 10.5)."""
    control, hit = set(), defaultdict(set)
    events = game.events(None)
    effects = {event.id: event.seat for event in events if event.kind == "resolve" and event.detail != "attack"}
    for event in events:
        if event.kind == "control":
            control.add(event.id)
        elif event.destination == "battle" and effects.get(event.cause, event.seat) != event.seat:
            control.add(event.new_id)
        elif event.cause in effects and (event.kind in ("wound", "sphere") or event.origin == "battle"):
            hit[event.cause].add("taken" if event.id in control else event.seat)
    return any(len(seats) > 1 for seats in hit.values())


def turned_table(seed):
    """Everybody moves one seat on, which at two seats swaps them. Their cards keep their ages."""
    table = Table(seed)
    position, seats = table.position, len(table.position.sides)
    # Cards are laid out seat by seat, so only one side may start with any in view, or ages would differ.
    sides = [
        side if seat == 0 else evolve(side, battle=(), grave=(), hand=(*side.hand, *(it.card for it in side.battle)))
        for seat, side in enumerate(position.sides)
    ]
    position = evolve(position, sides=tuple(sides))
    turned = evolve(position, sides=(sides[-1], *sides[:-1]), active=(position.active + 1) % seats)

    def turned_back(game):
        return Picture(game, seat=lambda seat: (seat - 1) % seats)

    pool = changed_pool(table.set, without_random_picks)
    return play_alike(
        table, table.game(position, pool), table.game(turned, pool), other_picture=turned_back, excuse=went_seat_by_seat
    )


class PairPicture(Picture):
    """A picture in which the two oldest cards of one side are named by their definitions, and as one where they act."""

    def __init__(self, game, ids):
        super().__init__(game, age=lambda card: min(ids) + ids.index(card.id) if card.id in ids else card.id)
        self.pair = [self.names.get(id) for id in ids]
        self.is_whole = all(self.pair) and self.view.find(ids[0]).partner == ids[1]

    def _choice(self, option):
        choice = super()._choice(option)
        is_pair = choice.target in self.pair and option.target and option.kind not in ("host", "activate")
        return choice._replace(card=None, target=("pair",)) if is_pair else choice

    def facts(self):
        facts = super().facts()
        facts["queue"] = [entry[:2] for entry in facts["queue"]]
        facts["combatants"] = [name in self.pair or name for name in facts.get("combatants", [])]
        counters = Counter()
        for key, fact in facts.items():
            if key[0] == "grave":
                fact.sort()
            elif key[-1] == "ties":  # what an effect attaches to a pair goes on the older member
                facts[key] = [name in self.pair or name for name in fact]
            elif key[-1] == "state" and key[0] in self.pair:
                counters += fact[-1]
                facts[key] = fact[:-1]
        return facts | {"the pair's counters": counters}


def ages_in_a_pair(seed):
    """Two warriors are linked, with either as the older, and play goes on for as long as they are a pair."""
    table = Table(seed)
    position, seat = table.position, table.position.active
    side = position.sides[seat]
    bride = next(card for card in side.battle if table.pool[card.card].type == "warrior")
    suitor, games = PositionCard(card="staple:suitor"), []
    for order in (1, -1):
        battle = (*(suitor, bride)[::order], *(card for card in side.battle if card is not bride))
        sides = [evolve(side, battle=battle) if each is side else each for each in position.sides]
        game = table.game(evolve(position, sides=tuple(sides)))
        ids = [card.id for card in game.view(None).players[seat].battle[:2]][::order]
        for kind, target in zip(("activate", "target"), ids, strict=True):
            offered = [each for each in game.decision.options if (each.kind, each.target) == (kind, target)]
            if bride.card == suitor.card or not offered:
                return 0
            game.choose(offered[0])
        while game.decision and game.decision.kind == "priority":
            game.choose(game.decision.options[0])
        games.append((game, partial(PairPicture, ids=ids)))
    (one, picture), (other, other_picture) = games

    def has_been_through_a_pile(game):
        """The older member leaves first, which shows once the two are taken from a grave or a deck again."""
        moves = [event for event in game.events(seat) if event.kind == "move"]
        since = list(dropwhile(lambda event: event.id not in picture.keywords["ids"], moves))
        return any(event.origin in ("grave", "deck") for event in since)

    return play_alike(table, one, other, picture, other_picture, lambda now: not now.is_whole, has_been_through_a_pile)


ALL = (idle_effects, ages_in_a_pair, order_of_together, turned_table)
