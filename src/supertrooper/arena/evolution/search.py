"""`evolve_decks`: having the arena play each generation of decks, and then confirm the best."""

import random
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import accumulate, combinations
from os import PathLike
from statistics import fmean
from typing import Final

from attrs import evolve

from supertrooper.ai.loading.making import BotSource, bot_name
from supertrooper.arena.evolution.breeding import Breeder
from supertrooper.arena.evolution.findings import Evolution, EvolutionInterrupted, Find
from supertrooper.arena.evolution.population import Population
from supertrooper.arena.plan import Plan
from supertrooper.arena.processes.local import cores, play_locally
from supertrooper.arena.processes.portable import portable
from supertrooper.arena.records import GameRecord
from supertrooper.arena.report import interval_by_deal
from supertrooper.arena.running import MAX_GAMES, MAX_JOBS, check_whole, load_decks
from supertrooper.cards import DECKS, Card, CardPool, Deck, load_cards, load_deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Rules
from supertrooper.model.rules import MAX_DECK

_FEWEST_GAMES: Final = 50
_FINDS: Final = 4
_GAMES_A_GENERATION: Final = 6  # for each deck
_TIMEOUT: Final = 60.0  # for one decision; long, so that a busy machine doesn't change the result

# The shares of the games that confirm the finds against the opponents, and against each other.
_CONFIRMING: Final = 0.2
_AMONG_FINDS: Final = 0.1


def evolve_decks(
    cards: CardPool | None = None,
    *,
    games: int = 3000,
    seed: int | None = None,
    rules: Rules | None = None,
    against: Sequence[Deck | str | PathLike[str]] | None = None,
    sets: Sequence[str] | None = None,
    max_warriors: int | None = None,
    bot: BotSource = "greedy",
    jobs: int | None = None,
    on_game: Callable[[GameRecord], object] | None = None,
) -> Evolution:
    """Search a pool of cards for the decks that score best against some opponents.

    Args:
        cards: The pool. By default, the built-in set.
        games: The budget: how many games to play in all. Three in ten go to confirming the finds on fresh seeds.
        seed: Decides the whole search. By default a new one, which the result gives.
        rules: The table's rules. Every deck has `min_deck` cards, but at least a hand and one more.
        against: The opponents: decks, built-in names or paths. By default the built-in decks, changed as little as
            the rules demand.
        sets: Build only from the sets with these ids.
        max_warriors: Build only decks with at most so many warriors.
        bot: Plays every deck; whatever `load_bot` takes.
        jobs: How many processes play. By default, one for each core.
        on_game: Called with each game as it ends.

    Raises:
        InputError: An argument is wrong, no deck can be built, or the bot can't be loaded.
        SupertrooperError: The bot failed in a game.
        EvolutionInterrupted: Ctrl-C was pressed.
    """
    check_whole("games", games, _FEWEST_GAMES, MAX_GAMES)
    check_whole("max_warriors", max_warriors, 0, MAX_DECK)
    check_whole("jobs", jobs, 1, MAX_JOBS)
    if seed is not None and type(seed) is not int:
        raise InputError(f"seed must be a whole number, not {seed!r}")
    for name, given in (("against", against), ("sets", sets)):
        if given is not None and (isinstance(given, str) or not isinstance(given, Sequence) or not given):
            raise InputError(f"{name} must be a list of at least one, not {given!r}")
    if cards is not None and not isinstance(cards, CardPool):
        raise InputError(f"cards must be a CardPool, such as load_cards returns, not {cards!r}")

    seed = secrets.randbelow(10**9) if seed is None else seed
    cards, rules, dice = load_cards() if cards is None else cards, rules or Rules(), random.Random(seed)
    size = min(MAX_DECK, max(rules.min_deck, rules.hand_size + 1))
    breeder = Breeder(_cards_of(cards, sets), size, rules.max_copies, max_warriors, dice)
    opponents = _built_in(rules, dice) if against is None else load_decks(against, cards, rules)
    plan = Plan(
        bots=(portable(bot),),
        names=(bot_name(bot),),
        decks=opponents,
        cards=pool_of(opponents, cards),
        rules=rules,
        by_deck=True,
        seed=seed,
        timeout=_TIMEOUT,
        replays=False,
    )
    population = Population(breeder, [Counter(deck.cards) for deck in opponents], rules.goal, dice)
    search = _Search(plan, population, dice, jobs or cores(), on_game)
    try:
        finds = search.run(games)
    except KeyboardInterrupt:
        raise EvolutionInterrupted(_numbered(search.leaders)) from None
    return Evolution(seed=seed, games=search.played, finds=finds)


def _cards_of(pool: CardPool, sets: Sequence[str] | None) -> list[Card]:
    known = [each.id for each in pool.sets]
    if unknown := [id for id in sets or () if id not in known]:
        raise InputError(f'there is no set "{unknown[0]}"; the sets are {", ".join(known)}')
    return [card for each in pool.sets if sets is None or each.id in sets for card in each.cards]


def _built_in(rules: Rules, dice: random.Random) -> tuple[Deck, ...]:
    def fitted(deck: Deck) -> Deck:
        breeder = Breeder(list(deck.pool.values()), max(len(deck), rules.min_deck), rules.max_copies, None, dice)
        return evolve(deck, cards=breeder.made_legal(deck.counts).elements())

    return tuple(fitted(deck) if rules.deck_faults(deck) else deck for deck in map(load_deck, DECKS))


def _numbered(decks: Sequence[Deck]) -> tuple[Deck, ...]:
    return tuple(evolve(deck, name=f"evolved-{number}") for number, deck in enumerate(decks, 1))


class _Search:
    """Spends a budget of games. In each batch the opponents are the first entrants, and the decks on trial follow."""

    def __init__(
        self,
        plan: Plan,
        population: Population,
        dice: random.Random,
        jobs: int,
        on_game: Callable[[GameRecord], object] | None,
    ) -> None:
        self._plan = plan
        self._opponents = len(plan.decks)
        self._population = population
        self._random = dice
        self._jobs = jobs
        self._on_game = on_game
        self.played = 0
        self.leaders: list[Deck] = []

    def run(self, games: int) -> tuple[Find, ...]:
        among_finds = int(_AMONG_FINDS * games)
        searching = games - among_finds - int(_CONFIRMING * games)
        while self.played < searching:
            if self.played:
                self._population.breed()
            self._try_generation(searching - self.played)
        decks, places = self.leaders, range(self._opponents, self._opponents + len(self.leaders))
        duels = self._play(decks, list(combinations(places, 2)), among_finds) if len(decks) > 1 else []
        trials = self._play(decks, self._gauntlet(len(decks), self._opponents), games - self.played)
        order = sorted(places, key=lambda place: -fmean(_scores(trials, place)))
        named = _numbered([decks[place - self._opponents] for place in order])
        return tuple(_find(deck, place, order, trials, duels) for deck, place in zip(named, order, strict=True))

    def _try_generation(self, most: int) -> None:
        members = self._population.members
        decks = [Deck(cards=member.cards.elements(), pool=self._plan.cards) for member in members]
        pairings = self._gauntlet(len(decks), _GAMES_A_GENERATION)
        self._population.learn(
            [
                (members[entrant - self._opponents], game, seat)
                for game in self._play(decks, pairings, min(most, len(pairings)))
                for seat, entrant in enumerate(game.entrants)
                if entrant >= self._opponents
            ]
        )
        self.leaders = [decks[members.index(each)] for each in self._population.best(_FINDS, most_alike=0.5)]

    def _gauntlet(self, decks: int, rounds: int) -> list[tuple[int, int]]:
        """In each round every deck meets the next opponent, and who starts changes from one round to the next."""
        start, flip = self._random.randrange(self._opponents), self._random.randrange(2)
        pairings = []
        for round_ in range(rounds):
            for place in range(decks):
                deck, opponent = self._opponents + place, (start + round_ + place) % self._opponents
                pairings.append((deck, opponent) if (round_ + flip) % 2 else (opponent, deck))
        return pairings

    def _play(self, decks: Sequence[Deck], pairings: Sequence[tuple[int, int]], games: int) -> list[GameRecord]:
        """So many games on new deals, going round the pairings."""
        seed = self._random.getrandbits(48)
        plan = evolve(self._plan, decks=(*self._plan.decks, *decks), pairings=tuple(pairings), seed=seed)
        records = []
        with closing(play_locally(plan, range(1, games + 1), self._jobs)) as source:
            for record, _ in source:
                if record.failure:  # its losses would be blamed on the decks
                    raise SupertrooperError(f"the search stopped, as bot {plan.names[0]} {record.failure.message}")
                records.append(record)
                self.played += 1
                if self._on_game:
                    self._on_game(record)
        return sorted(records, key=lambda record: record.number)


def _scores(games: Sequence[GameRecord], entrant: int) -> list[float]:
    return [game.score(game.entrants.index(entrant)) for game in games if entrant in game.entrants]


def _find(deck: Deck, entrant: int, order: list[int], trials: list[GameRecord], duels: list[GameRecord]) -> Find:
    seated = [(game, game.entrants.index(entrant)) for game in trials if entrant in game.entrants]
    plays: Counter[str] = Counter()
    for game, seat in seated:
        plays.update(game.played[seat])
    ranked = plays.most_common()
    before = accumulate((count for _, count in ranked), initial=0)
    met = [_scores([game for game in duels if other in game.entrants and other != entrant], entrant) for other in order]
    scores = _scores(trials, entrant)
    return Find(
        deck=deck,
        games=len(scores),
        score=fmean(scores),
        interval=interval_by_deal((game, game.score(seat)) for game, seat in seated),
        against=tuple(fmean(each) if each else None for each in met),
        leans_on=tuple(card for (card, _), sum_ in zip(ranked, before, strict=False) if 3 * sum_ < 2 * plays.total()),
    )
