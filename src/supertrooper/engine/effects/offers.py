"""The options with which a player picks cards, for a play's steps and for effects alike."""

from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.program import CompiledCard
from supertrooper.engine.state.pieces import Item, Piece, Unit
from supertrooper.engine.state.state import Player
from supertrooper.model import Option

Picks = tuple[Option, ...]


def naming_options(kind: str, pieces: list[Piece], picked: Picks, commits: bool) -> list[Option]:
    """An option for each card not yet picked, and only one for the copies of a card in one grave."""
    taken = [pick.target for pick in picked] if picked else []
    offered: list[Option] = []
    in_graves: list[tuple[int, int]] = []
    for piece in pieces:
        card, place = piece.definition.card, "battle"
        if piece.id in taken:
            continue
        if isinstance(piece, Item):
            card, place = "" if piece.what >= codes.MINE else card, "queue"
        elif not isinstance(piece, Unit):
            if (piece.owner, piece.definition.index) in in_graves:
                continue
            in_graves.append((piece.owner, piece.definition.index))
            place = "grave"
        offered.append(options.naming(kind, card, piece.id, piece.controller, place, commits))
    return offered


def discard_options(player: Player, spoken_for: Picks, commits: bool) -> list[Option]:
    """An option for each different card in the hand, less those already being played or discarded."""
    taken = [pick.card for pick in spoken_for if pick.kind == "discard" or pick.kind == "play"] if spoken_for else []
    definitions: list[CompiledCard] = []
    offered: list[Option] = []
    for piece in player.hand:
        definition = piece.definition
        if taken and definition.card in taken:
            taken.remove(definition.card)
        elif not definition.is_among(definitions):
            definitions.append(definition)
            offered.append(definition.discard_options[commits])
    return offered


def _keep_current(warrior: Unit) -> None:
    """A warrior keeps its commonest options for as long as nothing that they depend on changes."""
    now = (warrior.keywords & codes.MOBILE) << 8 | warrior.sphere << 4 | warrior.controller
    if now != warrior.offered_for:
        warrior.offered_for, warrior.defender_option, warrior.transfer_options = now, None, ()


def transfer_options(warrior: Unit) -> tuple[Option, ...]:
    _keep_current(warrior)
    if len(warrior.transfer_options) == 0:
        warrior.transfer_options = options.transfers(
            warrior.definition.card, warrior.id, warrior.sphere, warrior.keywords
        )
    return warrior.transfer_options


def defender_option(warrior: Unit) -> Option:
    _keep_current(warrior)
    if warrior.defender_option is None:
        card, seat = warrior.definition.card, warrior.controller
        warrior.defender_option = options.naming("defender", card, warrior.id, seat, "battle", False)
    return warrior.defender_option
