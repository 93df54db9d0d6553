"""What a game is made of. Things refer to each other directly, and a card that moves is a new thing."""

import hashlib
from dataclasses import dataclass, field

LIMIT = 9999
BOTH_TACTICS = {word: (f"{word}_fight", f"{word}_shoot") for word in ("first_strike", "auto_kill")}


def held(number, low=-LIMIT):
    return max(low, min(LIMIT, number))


def spelled_out(keywords):
    """First strike and auto-kill each stand for two keywords, one for each tactic."""
    return {each for word in keywords for each in BOTH_TACTICS.get(word, (word,))}


def own_keywords(card):
    """An attached card or a war zone gives its keywords away, all but "unique"."""
    gives = card.host is not None or card.type in ("gear", "animal", "zone")
    return spelled_out(word for word in card.keywords if word == "unique" or not gives)


class GameOver(Exception):
    pass


class Interrupted(Exception):
    """A player has left in place of an answer, so the question must be thought over again."""


@dataclass(eq=False, repr=False)
class Thing:
    card: object  # its definition
    owner: int
    place: str
    age: int = 0
    gone: bool = False  # it has moved on, and stays here as it last stood

    bringer: int | None = None
    host: object = None
    caster: object = None
    partner: object = None
    linked_at: int = 0
    sphere: str = "ground"
    wounded: bool = False
    stowed: bool = False
    arrived_stowed: bool = False
    shields: int = 0
    counters: dict = field(default_factory=dict)
    effects: list = field(default_factory=list)
    has_killed: set = field(default_factory=set)  # the seats whose warriors it has killed
    just: set = field(default_factory=set)
    true_before: set = field(default_factory=set)  # its "becomes true" abilities whose condition holds
    this_turn: set = field(default_factory=set)  # abilities used, "attacked", "free attack" and "follow up"
    last_stats: dict | None = None

    def __post_init__(self):
        card = self.card
        self.type = card and card.type
        self.on_card = (own_keywords(card), set(card.tags), {card.affiliation} - {None}) if card else (set(),) * 3
        # Only `lasting.work_out` changes these, and it starts from nothing each time.
        self.controller = self.owner if self.bringer is None else self.bringer
        self.keywords, self.tags, self.affiliations = self.printed
        self.immunities = []

    @property
    def members(self):
        return (self, self.partner) if self.partner else (self,)

    @property
    def printed(self):
        """Its printed keywords, tags and affiliations, with its partner's."""
        return tuple(map(set.union, self.on_card, self.partner.on_card, strict=False)) if self.partner else self.on_card

    @property
    def elder(self):
        return self.partner if self.partner and self.partner.age < self.age else self

    @property
    def in_battle(self):
        return self.place == "battle" and not self.gone

    def __repr__(self):
        return f"<{self.card and self.card.id} in {self.place}>"


@dataclass(eq=False, repr=False)
class Item(Thing):
    """Something in the Queue, or on its way there."""

    kind: str = "card"
    ability: object = None
    context: object = None
    tactic: str | None = None
    zone: object = None
    follow_up: bool = False


@dataclass
class Context:
    """What the words of an ability stand for."""

    seat: int
    card: object
    source: object = None
    printed: tuple = ()  # what it reads as printed: "stats", "keywords", "identity"
    host: object = None
    caster: object = None
    targets: tuple = ()
    happening: str | None = None
    subject: object = None
    other: object = None
    chosen: tuple = ()
    moved: tuple = ()
    affected: int = 0
    paid: int = 0
    controller: int | None = None
    opponent: int | None = None
    afterwards: str = "grave"  # where a card that acts once will go


@dataclass(eq=False)
class Lasting:
    """A lasting effect. One that has resolved holds plain numbers."""

    effect: object
    context: Context
    age: int


@dataclass(eq=False)
class Combat:
    item: Item
    attacker: Thing | None
    defender: Thing | None
    tactic: str | None
    attacker_zone: Thing | None
    defender_zone: Thing | None = None
    step: str = "zone"

    @property
    def seat(self):
        return self.item.owner

    @property
    def defending(self):
        return self.item.context.opponent


@dataclass(eq=False)
class Player:
    seat: int
    credits: int
    reputation: int
    hand: list
    deck: list  # top first
    grave: list
    removed: list = field(default_factory=list)
    next_turn: dict = field(default_factory=lambda: {"ordinary": 0, "attack": 0})
    left: bool = False


class World:
    """A whole game. `answer(seat, kind, choices)` is called for each question."""

    def __init__(self, pool, rules, seed, answer, auto_pass):
        self.pool, self.rules, self.seed, self.answer, self.auto_pass = pool, rules, seed, answer, auto_pass
        self.players, self.leavers, self.result = [], [], None
        self.battle, self.queue, self.waiting, self.effects = [], [], [], []
        self.gear_to_choose, self.must_attack_now = [], []
        self.combat = self.resolving = None
        self.turn = self.active = self.entries = self.passes = self.clock = self.chances = 0
        self.phase, self.actions = "main", {"ordinary": 2, "attack": 1}
        self.attacked = self.recycled = self.is_admitting = False
        self.remembered = set()  # the happenings that some card of the pool looks back on

    def tick(self):
        self.clock += 1
        return self.clock

    def round_from(self, seat):
        """The players who still play."""
        return [player for player in self.players[seat:] + self.players[:seat] if not player.left]

    def opponents(self, seat):
        return [player for player in self.round_from(seat) if player.seat != seat]

    def warriors(self, seat):
        return [it for it in self.battle if it.type == "warrior" and it.controller == seat and it.elder is it]

    def attached(self, thing):
        return [each for each in self.battle if each.host is thing]

    def scaled(self, turns):
        return (turns * len(self.players) + 1) // 2

    def _words(self, count):
        self.chances += 1
        data = hashlib.shake_128(f"supertrooper:{self.seed}:{self.chances}".encode()).digest(4 * count)
        return [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)]

    def pick(self, among):
        return self._words(1)[0] % among

    def shuffle(self, deck):
        deck.reverse()  # the last place is the top
        for place, word in zip(range(len(deck) - 1, -1, -1), self._words(len(deck)), strict=True):
            other = word % (place + 1)
            deck[place], deck[other] = deck[other], deck[place]
        deck.reverse()
