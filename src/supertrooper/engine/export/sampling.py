"""From a view back to a state: everything that the viewer knows, with the hidden places filled by chance."""

from typing import Final

from supertrooper.engine.board import names
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import SPECTATOR, mask
from supertrooper.engine.compiled.program import CompiledCard
from supertrooper.engine.export import work
from supertrooper.engine.play import flow
from supertrooper.engine.state import chance
from supertrooper.engine.state.pieces import IN_HAND, Fact, Piece, Unit
from supertrooper.engine.state.state import GameSetup, Player, State
from supertrooper.errors import InputError
from supertrooper.model import CardView, PlayerView, View

DeckLists = tuple[tuple[str, ...], ...]


def _unit(definition: CompiledCard, card: CardView) -> Unit:
    unit = Unit(card.id, definition, card.owner, card.owner if card.controller is None else card.controller)
    if card.keywords or unit.keywords:
        unit.keywords = mask(card.keywords, codes.KEYWORD_BITS)
    if card.sphere is not None:
        unit.sphere = codes.SPHERES.index(card.sphere)
    unit.wounded, unit.stowed, unit.shields = card.wounded, card.stowed, card.shields
    unit.host, unit.partner, unit.caster = card.host or 0, card.partner or 0, card.caster or 0
    unit.attached, unit.counters = card.attached, card.counters
    return unit


def _age(unit: Unit) -> int:
    return unit.id


class Sketch:
    """The state that a view describes, with its hidden places still empty. Many samples can be made from one."""

    def __init__(self, view: View) -> None:
        if not view.work.version:
            raise InputError(
                "can't sample this view: a replay's frames are stored without the engine's notes on lasting effects "
                "and half-done work. Take the view from the game that replay.game_at() gives"
            )
        if view.work.version != work.VERSION:
            raise InputError(
                f"can't sample this view: its notes have version {view.work.version}, and this engine reads "
                f"version {work.VERSION}. Use the same release of supertrooper as the server"
            )
        self.viewer: Final = SPECTATOR if view.seat is None else view.seat
        self.sides: Final = view.players
        state = State(GameSetup(view.rules, view.cards, tuple([side.deck_list for side in view.players])), "", False)
        state.setup.sampled = True
        self.state: Final = state
        self._definitions: Final = state.setup.by_card
        self._lists: DeckLists = ()
        self._unseen: list[list[CompiledCard]] = []

        state.turn, state.active, state.result = view.turn, view.active, view.result
        state.actions, state.attacks = view.actions, view.attack_actions
        state.attacked, state.recycled = view.attacked, view.recycled
        state.players = [self._player(side) for side in view.players]
        units = [_unit(self._definitions[card.card], card) for side in view.players for card in side.battle]
        units.sort(key=_age)
        for unit in units:
            state.add_unit(unit)
        state.regroup()
        state.gone = tuple([_unit(self._definitions[card.card], card) for card in view.work.cards])
        for card in (*[card for side in view.players for card in side.battle], *view.work.cards):
            if card.partner or card.tags is not None or card.affiliations is not None:
                self._identify(card)
        self.path: Final = work.read_into(state, view.work)
        if view.window and view.deciding is not None:
            state.passes = (view.deciding - flow.first_with_priority(state)) % len(view.players)

    def _pieces(self, cards: tuple[CardView, ...], seat: int) -> list[Piece]:
        return [Piece(card.id, self._definitions[card.card], seat) for card in cards]

    def _player(self, side: PlayerView) -> Player:
        seat, state = side.seat, self.state
        player = Player(seat)
        player.left = side.left or ""
        player.credits, player.reputation = side.credits, side.reputation
        player.grave, player.removed = tuple(self._pieces(side.grave, seat)), tuple(self._pieces(side.removed, seat))
        player.hand = self._pieces(side.hand, seat)
        if seat != self.viewer:
            player.hand = [Piece(-1 - place, piece.definition, seat) for place, piece in enumerate(player.hand)]
            state.facts += tuple([Fact(self.viewer, seat, IN_HAND, piece.definition) for piece in player.hand])
        for known in reversed(side.deck_known):
            state.facts += (Fact(self.viewer, seat, side.deck_size - 1 - known.depth, self._definitions[known.card]),)
        return player

    def _identify(self, card: CardView) -> None:
        unit, pool = names.unit_or_ghost(self.state, card.id), self.state.setup.compiled
        assert unit is not None
        tags, affiliations = names.printed_identity(self.state, unit)
        unit.tags = tags if card.tags is None else mask(card.tags, pool.tag_bits)
        unit.affiliations = (
            affiliations if card.affiliations is None else mask(card.affiliations, pool.affiliation_bits)
        )

    def _seen(self, player: Player) -> list[CompiledCard]:
        """The definitions of the player's own cards that the viewer can place."""
        state = self.state
        pieces: list[Piece] = [*player.hand, *player.grave, *player.removed, *state.battle]
        pieces += [item for item in state.queue if item.what == codes.CARD]
        if state.frame is not None and state.frame.item.what == codes.CARD:
            pieces.append(state.frame.item)
        definitions = [piece.definition for piece in pieces if piece.owner == player.seat]
        return definitions + [
            fact.definition for fact in state.facts if fact.seat == player.seat and fact.position != IN_HAND
        ]

    def _unseen_of(self, player: Player, deck_list: tuple[str, ...]) -> list[CompiledCard]:
        if not deck_list:
            return []
        seen: dict[str, int] = {}
        for definition in self._seen(player):
            seen[definition.card] = seen.get(definition.card, 0) + 1
        unseen: list[CompiledCard] = []
        for card in deck_list:
            if seen.get(card, 0):
                seen[card] -= 1
            elif card in self._definitions:
                unseen.append(self._definitions[card])
            else:
                raise InputError(f"can't sample with this deck: the view's card pool has no {card!r}")
        return unseen

    def sample(self, seed: int, guesses: DeckLists, auto_pass: bool) -> State:
        """Deal the hidden places from each seat's deck list, known or guessed, and failing that from the pool."""
        lists = tuple(
            [known or (guesses[seat] if guesses else ()) for seat, known in enumerate(self.state.setup.deck_lists)]
        )
        if lists != self._lists:
            self._unseen = [self._unseen_of(player, lists[player.seat]) for player in self.state.players]
            self._lists = lists
        state = self.state.clone()
        state.key = chance.key_of(seed)
        for player in state.players:
            self._deal(state, player, self._unseen[player.seat].copy())
        self.resume(state, auto_pass)
        return state

    def _deal(self, state: State, player: Player, cards: list[CompiledCard]) -> None:
        side, pool = self.sides[player.seat], state.setup.definitions
        wanted = side.hand_size - len(player.hand) + side.deck_size - len(side.deck_known)
        listed = len(cards)
        if listed < wanted:
            state.chances += 1
            cards += [pool[word % len(pool)] for word in chance.words(state.key, state.chances, wanted - listed)]
        if listed:
            state.shuffle(cards)
            del cards[wanted:]
        for place in range(len(player.hand), side.hand_size):
            player.hand.append(Piece(-1 - place, cards.pop(), player.seat))
        for fact in state.facts:  # from the bottom up
            if fact.seat == player.seat and fact.position != IN_HAND:
                cards.insert(fact.position, fact.definition)
        player.deck = cards

    def resume(self, state: State, auto_pass: bool) -> None:
        """Ask the pending question again, and retrace the viewer's own unfinished choice."""
        state.auto_pass = auto_pass
        flow.advance(state)
        for index in self.path:
            flow.choose(state, index)
