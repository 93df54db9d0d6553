"""Whether each effect can act on what it is given."""

from typing import Final, get_args

from supertrooper.cards import effects as e
from supertrooper.cards.check.checker import (
    ANYTHING,
    ATTACHABLE,
    HIDDEN,
    ITEM,
    STAYING,
    TYPES,
    WARRIOR,
    Checker,
    Reach,
    filters,
)
from supertrooper.cards.format.references import STATS
from supertrooper.cards.format.verbs import verb
from supertrooper.cards.selectors import Select

_BATTLE: Final = ("battle",)
_ON_WARRIORS: Final = (
    *(e.Wound, e.Heal, e.Kill, e.Prevent, e.Transfer, e.Link, e.FollowUp, e.SwapDefender, e.Withdraw),
    *(e.AddStats, e.SetStats, e.DoubleStats, e.SwapStats, e.KillBonus, e.Scoring, e.AttackNow),
)

# The places and types that each effect's `cards` can act on.
_NEEDS: Final[dict[type, tuple[tuple[str, ...], frozenset[str]]]] = {
    **dict.fromkeys(_ON_WARRIORS, (_BATTLE, WARRIOR)),
    **dict.fromkeys((e.Destroy, e.AddCounters, e.Grant, e.Remove, e.Identity), (_BATTLE, STAYING)),
    e.GearBonus: (_BATTLE, frozenset({"gear"})),
    e.Control: (_BATTLE, STAYING - {"gear", "animal"}),
    e.Copy: (("grave",), frozenset({"event"})),
    e.Cancel: (("queue",), TYPES | {ITEM}),
    e.Choose: (("battle", "grave"), TYPES),
    e.Move: (("battle", "grave", "hand", "deck"), TYPES),
    e.Look: (("deck", "hand"), TYPES),
    e.Fetch: (("deck", "hand"), TYPES),
}
_SPELLS: Final = frozenset({"incantation", "enchantment"})
# For each rule between cards, the types that it can be put on, and those that it can be about.
_BETWEEN: Final = {
    "immune_to": (STAYING, TYPES),
    "cant_attach": (STAYING, ATTACHABLE),
    "cant_cast": (WARRIOR, _SPELLS),
    "may_use": (WARRIOR, _SPELLS | {"gear", "zone"}),
    "cant_attack": (WARRIOR, WARRIOR),
    "cant_be_attacked_by": (WARRIOR, WARRIOR),
}
_SELF: Final = Select(which="self")
_LASTING: Final = get_args(e.LastingEffect)


def check_effects(effects: tuple[e.Effect, ...], check: Checker, *, static: bool = False) -> None:
    """Check `effects` in order, binding in `check` the names that each leaves for the next."""
    for effect in effects:
        if isinstance(effect, _LASTING):
            _duration(effect, check, static)
        elif static:
            advice = 'Use a trigger such as when = "turn_start".'
            if isinstance(effect, e.If):
                advice = 'Put the "if" on the ability, above "do".'
            check.fault(effect, f'{verb(effect)} acts once, so it can\'t hold "always"', advice)
        _numbers(effect, check)
        if isinstance(effect, e.Move) and effect.cards == _SELF and "self" not in check.names:
            _after_use(effect, check)
        elif isinstance(effect, e.Price | e.PlayRule):
            _on_playing(effect, check, static)
        elif type(effect) in _NEEDS:
            _on_cards(effect, check)
        else:
            _other(effect, check)


def _duration(effect: e.Effect, check: Checker, static: bool) -> None:
    assert isinstance(effect, e.LastingEffect)
    if static and effect.until is not None:
        check.fault(effect, 'an ability that holds "always" has no "until"', "Leave it out.", "until")
    elif not static and effect.until is None:
        check.fault(effect, f"{verb(effect)} doesn't say how long it lasts", 'Add until = "turn", or "forever".')
    elif effect.until == "source_leaves" and "self" not in check.names:
        check.fault(effect, "this card never stays in the battle", 'Use until = "turn", or "forever".', "until")
    if static and isinstance(effect, e.Control) and effect.cards != Select(which="host"):
        check.fault(effect, '"control" can hold "always" only over the host', 'Write { control = "host" }.')


def _numbers(effect: e.Effect, check: Checker) -> None:
    empty = False
    match effect:
        case e.Gain() | e.Lose() | e.Take() | e.ExtraActions() | e.Draw() | e.Discard():
            check.number(effect.amount)
            if isinstance(effect.amount, int) and effect.amount < 1:
                check.fault(effect, f"{verb(effect)} of {effect.amount} does nothing", "Give it 1 or more.")
        case e.AddCounters() | e.KillBonus() | e.Drawing():
            check.number(effect.amount)
            empty = effect.amount == 0
        case e.AddStats() | e.SetStats():
            for stat in STATS:
                check.number(getattr(effect, stat))
            empty = all(getattr(effect, stat) == (0 if isinstance(effect, e.AddStats) else None) for stat in STATS)
        case e.Price():
            check.number(effect.credits)
            empty = effect.credits == 0 and effect.actions == 0
        case e.GearBonus():
            empty = not effect.add and not effect.double
    if empty:
        check.fault(effect, f"{verb(effect)} changes nothing", "Say what it changes, and by how much.")


def _after_use(effect: e.Move, check: Checker) -> None:
    """A card that acts once says where it goes afterwards."""
    check.reading.newer()
    if effect != e.Move(cards=_SELF, to=effect.to) or effect.to in ("battle", "grave"):
        advice = 'Write only to = "hand", "deck_top", "deck_bottom" or "removed".'
        check.fault(effect, "a card that acts once can only go somewhere else than the grave afterwards", advice)


def _on_playing(effect: e.Price | e.PlayRule, check: Checker, static: bool) -> None:
    if effect.cards != _SELF:
        types = TYPES - {"surprise"} if getattr(effect, "rule", "") == "as_surprise" else TYPES
        check.standing(effect.cards, verb(effect), types, numbers=isinstance(effect, e.Price))
    elif getattr(effect, "rule", "") == "cant_play":
        check.fault(
            effect, '"cant_play" is for other cards', 'Say when this one can be played with "if", under "played".'
        )
    elif not static:
        check.fault(effect, "this card has been played by then", 'Put this effect under when = "always".')


def _on_cards(effect: e.Effect, check: Checker) -> None:
    places, types = _NEEDS[type(effect)]
    if isinstance(effect, e.Move | e.Fetch) and effect.to == "battle":
        places, types = tuple(place for place in places if place != "battle"), STAYING
    reach = check.cards(effect.cards, verb(effect), places, types)  # type: ignore[union-attr]
    if isinstance(effect, e.Grant | e.AddStats) and effect.against is not None:
        check.standing(effect.against, '"against"', WARRIOR, warrior=True)
        if "warrior" not in reach.types:
            check.fault(effect, 'only a warrior is ever in combat "against" another', "Leave it out.", "against")
    match effect:
        case e.Link(to=Select() as partner):
            check.cards(partner, '"link"', _BATTLE, WARRIOR)
        case e.Grant() | e.Remove() if "unique" in effect.keywords:
            check.fault(effect, '"unique" can only be printed on a card', "Leave it out.")
        case e.Choose():
            check.names["chosen"] = reach
            if effect.up_to and effect.by == "random":
                check.fault(effect, 'chance can\'t stop early, so "up_to" means nothing', "Leave it out.", "up_to")
        case e.Cancel() if effect.to != "grave" and reach.types == {ITEM}:
            check.fault(effect, 'only a cancelled card goes "to" somewhere', "Leave it out.", "to")
        case e.Move() | e.Fetch():
            _moving(effect, reach, check)
    if isinstance(effect, e.Look | e.Fetch) and effect.cards.place in HIDDEN:
        _looking(effect, check)
    if not isinstance(effect, e.Look | e.Choose):
        check.names["affected"] = ANYTHING


def _moving(effect: e.Move | e.Fetch, reach: Reach, check: Checker) -> None:
    if effect.onto is not None:
        check.cards(effect.onto, '"onto"', _BATTLE)
        if effect.to != "battle":
            check.fault(effect, '"onto" is only for cards that come into the battle', "Leave it out.", "onto")
    elif effect.to == "battle" and reach.types <= {"gear", "animal"}:
        check.fault(effect, "gear and animals can't come into the battle alone", 'Name a warrior with "onto".')
    from_grave = reach.places == {"grave"} or reach is ANYTHING
    if isinstance(effect, e.Move) and effect.choose_host and (effect.random or not (from_grave and effect.onto)):
        cause = '"choose_host" is for cards that all go from a grave "onto" others'
        advice = 'Move or fetch them to the grave first, and then move "moved".'
        check.fault(effect, cause, advice, "choose_host")
    if reach.places == {effect.to}:
        check.fault(effect, "the cards are there already", "Move them somewhere else.", "to")
    if effect.to in ("battle", "grave"):
        check.names["moved"] = Reach(frozenset({effect.to}), reach.types)
    else:
        check.names.pop("moved", None)


def _looking(effect: e.Look | e.Fetch, check: Checker) -> None:
    cards = effect.cards
    if cards.owner == "anyone":
        check.fault(cards, f"{verb(effect)} doesn't say whose {cards.place}", 'Add owner = "you", or "opponent".')
    whole_deck = cards.place == "deck" and cards.top is None
    if isinstance(effect, e.Look):
        if filters(cards) or cards.which != "all":
            check.fault(cards, '"look" shows every card, so it takes no filters', 'Leave them out, or use "fetch".')
        if whole_deck:
            check.fault(cards, '"look" can\'t show a whole deck', 'Add top = 3, or use "fetch".')
        return
    if whole_deck and effect.to in ("deck_top", "deck_bottom"):
        check.fault(effect, "a deck is shuffled after a search, so nothing stays at its ends", "Add a top.", "to")
    if effect.rest != "stay" and cards.top is None:
        check.fault(effect, '"rest" is only for the top of a deck', 'Leave it out, or add a "top".', "rest")


def _other(effect: e.Effect, check: Checker) -> None:
    if isinstance(effect, e.Discard):
        check.names["affected"] = ANYTHING
    match effect:
        case e.Gain() | e.Lose() | e.ExtraActions() | e.Draw() | e.Discard() if effect.player == "controller":
            check.used.add("target")
            if "target" not in check.names and "subject" not in check.names:
                cause = '"controller" refers to nothing: there is no target, and no trigger about a card'
                check.fault(effect, cause, 'Add a target, or use "you" or "opponent".', "player")
        case e.CardRule():
            on, about = _BETWEEN[effect.rule]
            check.cards(effect.cards, verb(effect), _BATTLE, on)
            check.standing(effect.matching, verb(effect), about, warrior=about == WARRIOR)
            check.names["affected"] = ANYTHING
        case e.PlayerImmunity():
            check.standing(effect.matching, verb(effect))
        case e.If():
            check.condition(effect.condition)
            _branches((effect.then, effect.otherwise), check)
        case e.May():
            _branches((effect.effects,), check)
        case e.OneOf():
            _branches(effect.modes, check)
        case e.Together():
            for each in effect.effects:
                if isinstance(each, e.LastingEffect):
                    check.reading.newer()
                elif not isinstance(each, e.CardEffect) or (isinstance(each, e.Move) and _moves_alone(each, check)):
                    check.fault(each, f'{verb(each)} can\'t be done "together"', "Put it before or after.")
            _branches(tuple((each,) for each in effect.effects), check)


def _moves_alone(move: e.Move, check: Checker) -> bool:
    return bool(move.choose_host or move.random) or (move.cards == _SELF and "self" not in check.names)


def _branches(lists: tuple[tuple[e.Effect, ...], ...], check: Checker) -> None:
    branches = [check.branch() for _ in lists]
    for effects, branch in zip(lists, branches, strict=True):
        check_effects(effects, branch)
    check.absorb(branches)
