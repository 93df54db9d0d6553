"""What a card's tags, affiliations and keywords come to (rules 9.5 to 9.7). `derived` keeps the answers."""

from supertrooper.engine.board import layers, names
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.instructions import Identity, Keywords
from supertrooper.engine.state.pieces import Lasting, Unit
from supertrooper.engine.state.state import State


def identity_of(state: State, unit: Unit) -> tuple[int, int]:
    """Its tags and its affiliations."""
    tags, affiliations = names.printed_identity(state, unit)
    if not state.setup.layers & codes.IDENTITY_LAYER:
        return tags, affiliations
    printed_keywords = unit.definition.keywords | names.members(state, unit)[-1].definition.keywords
    lost_tags, lost_affiliations = 0, codes.UNAFFILIATED
    for effect in layers.aimed_at(state, unit, codes.IDENTITY_LAYER):
        change = effect.instruction
        if not isinstance(change, Identity) or effect.stopped_by & printed_keywords:
            continue
        if change.removes:
            lost_tags, lost_affiliations = lost_tags | change.tags, lost_affiliations | change.affiliations
        else:
            tags, affiliations = tags | change.tags, affiliations | change.affiliations
    return tags & ~lost_tags, affiliations & ~lost_affiliations or codes.UNAFFILIATED


def assign_identities(state: State, units: list[Unit]) -> None:
    for unit in units:
        unit.tags, unit.affiliations = identity_of(state, unit)


def keywords_of(state: State, unit: Unit) -> int:
    granted, removed = unit.definition.keywords, 0
    if unit.is_bare() and not state.features & (codes.KEYWORD_LAYER | codes.IS_ZONE):
        return granted
    if unit.partner:
        granted |= state.units[unit.partner].definition.keywords
    for id in state.attached_to(unit):
        if not state.units[id].stowed:
            granted |= state.units[id].definition.gives
    if state.combat is not None and (zone := names.zone_of(state, unit)) is not None:
        granted |= zone.definition.gives
    effects = layers.aimed_at(state, unit, codes.KEYWORD_LAYER)
    for effect in _in_order(effects) if len(effects) > 1 else effects:
        change = _change(effect)
        if not effect.stopped_by & granted & ~removed & ~change.granted:
            granted, removed = granted | change.granted, removed | change.removed
    return granted & ~removed


def _change(effect: Lasting) -> Keywords:
    assert isinstance(effect.instruction, Keywords)
    return effect.instruction


def _immunities_changed(effect: Lasting) -> int:
    return (_change(effect).granted | _change(effect).removed) & codes.IMMUNITIES


def _in_order(effects: list[Lasting]) -> list[Lasting]:
    """Those that nothing can stop, then those that change an immunity, and then the rest."""
    ordered = [effect for effect in effects if not effect.stopped_by]
    pending = [effect for effect in effects if effect.stopped_by and _immunities_changed(effect)]
    while pending:
        ordered.append(pending.pop(_next(pending)))
    return ordered + [effect for effect in effects if effect.stopped_by and not _immunities_changed(effect)]


def _next(pending: list[Lasting]) -> int:
    """Where the first effect is that no other still to come could stop, or free from an immunity."""
    if _change(pending[0]).granted & pending[0].stopped_by:
        return 0
    once = twice = 0  # the immunities that at least one, and at least two, of them change
    for effect in pending:
        changed = _immunities_changed(effect)
        once, twice = once | changed, twice | once & changed
    for place, effect in enumerate(pending):
        change = _change(effect)
        by_others = twice if change.removed & effect.stopped_by else once
        if change.granted & effect.stopped_by or not by_others & effect.stopped_by:
            return place
    for place, effect in enumerate(pending):  # they wait for each other in a ring
        if _change(effect).granted & codes.IMMUNITIES:
            return place
    return 0
