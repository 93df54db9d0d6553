"""All that one seat may know of a game at one moment.

Most of these have no slots, since the engine makes them by filling in their __dict__.
"""

from collections.abc import Sequence
from typing import Any

from attrs import field, frozen

from supertrooper.cards import CardPool
from supertrooper.model.reprs import brief
from supertrooper.model.result import Result
from supertrooper.model.rules import Rules


@frozen(kw_only=True)
class Stats:
    """A warrior's four numbers."""

    fight: int
    shoot: int
    defence: int
    value: int


@frozen(kw_only=True, repr=False, slots=False)
class CardView:
    """One card in a place. Outside the battle only `id`, `card` and `owner` are set.

    Attributes:
        id: Positive for a public card, and negative for one in your own hand; it changes with every move.
            A card that you know to be in another's hand has 0.
        card: The id of its definition: `view.cards[card.card]`.
        owner: Whose deck it came from.
        controller: Whose side it is on.
        printed: A warrior's printed stats.
        stats: A warrior's stats with every modifier. Both members of a link show the sum.
        keywords: The keywords that it has now.
        sphere: A warrior's sphere.
        wounded: Whether a warrior is wounded.
        shields: How many wounds will be prevented this turn.
        host: The id of the card that it is attached to.
        attached: The ids of the cards attached to it.
        stowed: Whether this gear is carried but not in use.
        partner: The id of the warrior that it is linked to.
        caster: The id of an enchantment's caster.
        counters: Pairs of a name and a count, in order of name.
        tags: Its tags, if an effect has changed them from those printed on it and its partner; else None.
        affiliations: Its affiliations likewise. With none left, that is "none".
    """

    id: int
    card: str
    owner: int
    controller: int | None = None
    printed: Stats | None = None
    stats: Stats | None = None
    keywords: tuple[str, ...] = ()
    sphere: str | None = None
    wounded: bool = False
    shields: int = 0
    host: int | None = None
    attached: tuple[int, ...] = ()
    stowed: bool = False
    partner: int | None = None
    caster: int | None = None
    counters: tuple[tuple[str, int], ...] = ()
    tags: tuple[str, ...] | None = None
    affiliations: tuple[str, ...] | None = None

    __repr__ = brief


@frozen(kw_only=True)
class KnownCard:
    """A card seen in a deck, which has not been shuffled since.

    Attributes:
        depth: How many cards lie on it.
        card: Its definition.
    """

    depth: int
    card: str


@frozen(kw_only=True, repr=False, slots=False)
class PlayerView:
    """One player's side of the table.

    Attributes:
        seat: The player's seat.
        credits: Their credits.
        reputation: Their reputation.
        hand_size: How many cards they hold.
        deck_size: How many cards are left in their deck.
        hand: Your own whole hand; of another's, the cards that you know.
        battle: The cards that they control, oldest first, attached ones included.
        grave: Their grave, oldest first.
        removed: Their cards that were removed from the game.
        deck_known: The cards that you know in their deck, top first.
        deck_list: The deck that they brought, if you may know it: a sorted card id for each copy.
        imposed: The special rules that they are under, such as "no_surprises".
        left: Why they left a table of three or more, such as "concession"; None while they play. Their hand and deck
            are then gone, and their other cards are in `removed`.
    """

    seat: int
    credits: int
    reputation: int
    hand_size: int
    deck_size: int
    hand: tuple[CardView, ...] = ()
    battle: tuple[CardView, ...] = ()
    grave: tuple[CardView, ...] = ()
    removed: tuple[CardView, ...] = ()
    deck_known: tuple[KnownCard, ...] = ()
    deck_list: tuple[str, ...] = field(default=(), repr=False)
    imposed: tuple[str, ...] = ()
    left: str | None = None

    @property
    def warriors(self) -> tuple[CardView, ...]:
        """The warriors among `battle`."""
        return tuple(card for card in self.battle if card.sphere is not None)

    __repr__ = brief


@frozen(kw_only=True, repr=False, slots=False)
class QueueItem:
    """Something that waits in the Queue.

    Attributes:
        id: Its id, which a surprise can target.
        kind: "card", "ability", "trigger", "copy" (of an event), "mine", "transfer" or "attack".
        seat: Its controller.
        card: The definition of the card played, or of `source`.
        source: The id of the card whose ability it is, or of the warrior that transfers or attacks.
        ability: An index into the card's abilities.
        targets: The ids that it names: a host, its targets, or the defender. A direct attack has none.
        caster: The id of a spell's caster.
        sphere: Where a transfer goes.
        tactic: An attack's tactic; None in a direct attack.
        zone: The id of the attacker's war zone.
        resolving: It has begun to resolve and is waiting for an answer, so it can't be cancelled any more.
        opponent: At three or more seats, the seat that it attacks, or that its ability's "opponent" means.
    """

    id: int
    kind: str
    seat: int
    card: str | None = None
    source: int | None = None
    ability: int | None = None
    targets: tuple[int, ...] = ()
    caster: int | None = None
    sphere: str | None = None
    tactic: str | None = None
    zone: int | None = None
    resolving: bool = False
    opponent: int | None = None

    def describe(self, view: View, lang: str = "en", names: Sequence[str] = ()) -> str:
        """What it is and what it names, calling the seats by `names`."""
        from supertrooper.model.wording import describe_item

        return describe_item(self, view, lang, names)

    __repr__ = brief


@frozen(kw_only=True, repr=False, slots=False)
class CombatView:
    """The combat under way.

    Attributes:
        seat: The attacking player.
        defending: The player attacked.
        attacker: The attacker's id; None once it has withdrawn. It may have left the battle.
        defender: The defender's id likewise; None in a direct attack.
        tactic: "fight" or "shoot"; None in a direct attack.
        attacker_zone: The id of the attacker's war zone.
        defender_zone: The id of the defender's war zone.
    """

    seat: int
    defending: int
    attacker: int | None = None
    defender: int | None = None
    tactic: str | None = None
    attacker_zone: int | None = None
    defender_zone: int | None = None

    __repr__ = brief


@frozen(kw_only=True, repr=False, slots=False)
class DraftView:
    """Your own unfinished choice. Nobody else can tell that there is one.

    Attributes:
        kind: "play", "activate", "attack", "recycle", "trigger", "gear", "choose" or "discard".
        card: The definition of the card that it is about.
        source: That card's id, if it is in the battle.
        ability: An index into the card's abilities.
        target: In a "target" decision, an index into the ability's targets.
        picked: The ids named so far.
    """

    kind: str
    card: str | None = None
    source: int | None = None
    ability: int | None = None
    target: int | None = None
    picked: tuple[int, ...] = ()

    __repr__ = brief


@frozen(kw_only=True, slots=False)
class Work:
    """The engine's notes on public half-done work, for `Game.sample`. Pass it on, and read nothing into it.

    Attributes:
        version: The layout of the rest, which may change in any release.
        numbers: Lasting effects, waiting triggers, and how far things have got.
        cards: Cards that have left the battle and are still referred to.
        extra: What the layout of `numbers` has no place for. Release 1.0 reads the notes without it.
    """

    version: int
    numbers: tuple[int, ...] = ()
    cards: tuple[CardView, ...] = ()
    extra: tuple[int, ...] = ()


class Memo:
    """Where the engine keeps what it has worked out from a view. It is no part of the view's value."""

    __slots__ = ("value",)

    def __init__(self) -> None:
        self.value: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return (Memo, ())


@frozen(kw_only=True, repr=False, slots=False)
class View:
    """A game as one seat, or a spectator, sees it. Views compare by content.

    Attributes:
        seat: Whose view it is; None for a spectator.
        turn: The turn's number, from 1.
        active: Whose turn it is.
        phase: "start", "main", "combat", "end" or "over".
        deciding: Whom the game is waiting for; None once it is over.
        window: Whether that player has priority, and may play a surprise or pass.
        actions: The active player's ordinary actions.
        attack_actions: The active player's attack actions.
        attacked: Whether an attack has been declared this turn.
        recycled: Whether the active player has recycled this turn.
        players: By seat.
        queue: The Queue, bottom first: its last item resolves next.
        combat: The combat under way.
        draft: Your own unfinished choice.
        result: How the game ended.
        rules: The table's rules.
        cards: The table's whole card pool.
        work: For `Game.sample`.
    """

    seat: int | None
    turn: int
    active: int
    phase: str
    deciding: int | None
    window: bool
    actions: int
    attack_actions: int
    attacked: bool
    recycled: bool
    players: tuple[PlayerView, ...]
    queue: tuple[QueueItem, ...] = ()
    combat: CombatView | None = None
    draft: DraftView | None = None
    result: Result | None = None
    rules: Rules = field(repr=False)
    cards: CardPool = field(repr=False)
    work: Work = field(repr=False)
    _memo: Memo | None = field(default=None, init=False, eq=False, repr=False)

    def find(self, id: int | None) -> CardView | None:
        """The card with this id in the battle, a hand, a grave or out of the game; None if there is none."""
        if id:
            for player in self.players:
                for place in (player.battle, player.hand, player.grave, player.removed):
                    for card in place:
                        if card.id == id:
                            return card
        return None

    def describe(self, lang: str = "en", names: Sequence[str] = ()) -> str:
        """The whole position as plain text, with the text of every card in it, calling the seats by `names`."""
        from supertrooper.model.wording import describe_view

        return describe_view(self, lang, names)

    __repr__ = brief
