"""English for effects: each becomes a clause, with no capital and no full stop."""

from collections.abc import Sequence
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Exists, Select
from supertrooper.cards.text.en import lasting
from supertrooper.cards.text.en.conditions import condition
from supertrooper.cards.text.en.naming import article, counted, place
from supertrooper.cards.text.en.phrases import belonging, cards, first, kind, number, some, units
from supertrooper.cards.text.names import TO_SPHERE, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import Compound, is_bare, is_order, listed, numbered, runs, spaced
from supertrooper.cards.words import Who

_DURATIONS: Final = {
    "turn": "this turn",
    "combat": "for this combat",
    "next_turn": "until your next turn",
    "source_leaves": "while this card stays in the battle",
    "forever": "from now on",
}


def clauses(effects: Sequence[fx.Effect], prose: Prose) -> list[str]:
    """A clause for each effect, or for each run of effects that share a subject."""
    return [_run(run, prose) for run in runs(effects)]


def chain(effects: Sequence[fx.Effect], prose: Prose) -> str:
    """The effects as one clause. Those with conditions of their own are bracketed, to show how far these reach."""
    parts = [f"({_run(run, prose)})" if prose.branches(run) else _run(run, prose) for run in runs(effects)]
    return listed(parts, "and") or "do nothing"


def _run(run: list[fx.Effect], prose: Prose) -> str:
    effect = run[0]
    prose.resolving = True
    with prose.reading(prose.printed_for(effect)):
        if guarded := prose.guarded(run):
            return f"if {condition(Exists(cards=effect.cards), prose)}, {_run(guarded, prose)}"  # type: ignore[union-attr]
        text = _compound(effect, prose) if isinstance(effect, Compound) else _clause(run, prose)
    prose.note(effect)
    return text


def _clause(run: list[fx.Effect], prose: Prose) -> str:
    effect = run[0]
    text = lasting.clause(run, prose) if isinstance(effect, fx.LastingEffect) else _simple(effect, prose)
    if prose.unit:
        text += f" for each {units(prose.unit, prose)}"
    until = getattr(effect, "until", None)
    if until and not (isinstance(effect, fx.Control) and until == "forever"):
        # At the end, it would seem to belong to the last few words alone.
        leads = prose.unit or isinstance(effect, fx.Scoring) or getattr(effect, "rule", "") == "as_surprise"
        text = f"{_DURATIONS[until]}, {text}" if leads else f"{text} {_DURATIONS[until]}"
    text += lasting.proviso(effect, prose)
    if unknowns := prose.take_unknowns():
        text += ", where " + listed([f"{letter} is {number(value, prose)}" for letter, value in unknowns], "and") + ","
    return text


def _compound(effect: Compound, prose: Prose) -> str:
    match effect:
        case fx.If():
            text = f"if {condition(effect.condition, prose)}, {chain(effect.then, prose)}"
            prose.last = None  # which card came up last depends on the branch
            return f"{text}; otherwise, {chain(effect.otherwise, prose)}" if effect.otherwise else text
        case fx.May(pay=pay):
            body = chain(effect.effects, prose)
            orders = all(map(is_order, effect.effects)) and not body.startswith("(")
            if pay:
                return f"you may pay {counted(pay, 'credit')}{' to' if orders else '; if you do,'} {body}"
            return f"you may {body}" if orders else f"if you wish, {body}"
        case fx.OneOf():
            modes = []
            for mode in effect.modes:
                prose.last = None
                modes.append(chain(mode, prose))
            return f"{'do one at random' if effect.random else 'choose one'}: {numbered(modes)}"
        case fx.Together() if not is_order(effect):
            return f"all at once: {'; '.join(clauses(effect.effects, prose))}"
        case fx.Together():
            return f"{chain(effect.effects, prose)}, all at once"


def _simple(effect: fx.Effect, prose: Prose) -> str:
    if isinstance(effect, fx.Gain | fx.Lose | fx.Take | fx.ExtraActions | fx.Draw | fx.Discard):
        return _on_player(effect, prose)

    def warriors(select: Select, role: str = "object") -> str:
        return cards(select, prose, role, "warrior")

    match effect:
        case fx.Wound() | fx.Heal() | fx.Kill():
            return f"{type(effect).__name__.lower()} {warriors(effect.cards)}"
        case fx.Destroy():
            return f"destroy {cards(effect.cards, prose)}"
        case fx.Prevent():
            each = "each of " * prose.is_plural(effect.cards)
            return f"prevent the next wound to {each}{warriors(effect.cards).removeprefix('all ')} this turn"
        case fx.Move() if prose.is_after_use(effect):
            return f"{_move('this card', effect, prose)} after use"
        case fx.Move(random=count) if count:
            return _move(f"{some(effect.cards, count, False, prose, source='from')}, picked at random,", effect, prose)
        case fx.Move():
            return _move(cards(effect.cards, prose, source="from"), effect, prose)
        case fx.Transfer():
            able = "" if prose.surely_reaches(effect) else ", if able"
            return f"transfer {warriors(effect.cards)} {TO_SPHERE[effect.to][0]}{able}"
        case fx.AddCounters():
            holders = cards(effect.cards, prose)
            [(negative, amount)] = prose.amounts(effect.amount)
            counters = _some(amount, f"{tag_name(effect.name, prose.pool)} counter")
            return f"remove {counters} from {holders}" if negative else f"put {counters} on {holders}"
        case fx.Link(to=Select() as other):
            return f"link {first(effect.cards, prose)} to {first(other, prose)}"
        case fx.Link():
            target = prose.target(effect.cards.which)
            exactly_two = target is not None and target.count == 2
            return f"link {warriors(effect.cards) if exactly_two else first(effect.cards, prose, count=2)}"
        case fx.FollowUp():
            return (
                f"{warriors(effect.cards, 'subject')} may attack an opponent directly once this turn, "
                "for no action and even past enemy warriors"
            )
        case fx.AttackNow():
            verb = "each attack" if prose.is_plural(effect.cards) else "attacks"
            return f"{warriors(effect.cards, 'subject')} {verb} at once, for no action"
        case fx.Copy():
            copies = "free copies" if prose.is_plural(effect.cards) else "a free copy"
            return f"play {copies} of {cards(effect.cards, prose, default='event')}"
        case fx.Cancel():
            text = f"cancel {cards(effect.cards, prose)}"
            moved = _move("their cards" if prose.is_plural(effect.cards) else "its card", effect, prose)
            return text if effect.to == "grave" else f"{text} and {moved}"
        case fx.EndCombat():
            return "cancel the combat"
        case fx.SwapDefender():
            return f"make {first(effect.cards, prose, 'that can step in')} the defender"
        case fx.SetTactic(to="other"):
            return "switch the combat's tactic"
        case fx.SetTactic():
            return f"change the combat's tactic to {effect.to}"
        case fx.Withdraw():
            who = warriors(effect.cards)
            return spaced("withdraw", who, "from the combat" * (not who.endswith("in combat")))
        case fx.Look():
            return f"look at {place(effect.cards, 'the')}"
        case fx.Fetch():
            return _fetch(effect, prose)
        case fx.Choose():
            picked = some(effect.cards, effect.count, effect.up_to, prose)
            forms = {"you": "choose {}", "opponent": "the opponent chooses {}", "random": "choose {} at random"}
            return forms[effect.by].format(picked)
    raise TypeError(f"no English for {effect!r}")


def _some(amount: int | str, thing: str) -> str:
    return article(thing) if amount == 1 else counted(amount, thing)


def _move(things: str, effect: fx.Move | fx.Fetch | fx.Cancel, prose: Prose) -> str:
    count = getattr(effect, "count", 0) or getattr(effect, "random", 0)
    plural = count > 1 if count else prose.is_plural(effect.cards)
    whose = "your" if prose.is_yours(effect.cards) else "their owner's" if plural else "its owner's"
    match effect.to:
        case "battle" if not isinstance(effect, fx.Cancel) and effect.onto:
            if getattr(effect, "choose_host", False):
                host = f"{cards(effect.onto, prose, 'one')} of your choice"
            else:
                host = first(effect.onto, prose, "that can take it", default="card")
            if prose.may_stand_alone(effect.cards):
                return f"put {things} into the battle on your side, attaching any that needs a host to {host}"
            return f"attach {things}{', each' * (plural and prose.is_plural(effect.onto))} to {host}"
        case "battle":
            verb, where = "put", spaced("into the battle", "" if whose == "your" else "on your side")
        case "hand" if effect.cards.place == "deck":
            verb, where = "put", f"into {whose} hand"
        case "hand":
            verb, where = "return", f"to {whose} hand"
        case "grave":
            verb, where = "put", "into the grave"
        case "deck_top" | "deck_bottom":
            verb, where = "put", f"on {'top' if effect.to == 'deck_top' else 'the bottom'} of {whose} deck"
        case "removed":
            verb, where = "remove", "from the game"
    return spaced(verb, where, things) if prose.trails_off(effect, things) else spaced(verb, things, where)


def _fetch(effect: fx.Fetch, prose: Prose) -> str:
    select, pile = effect.cards, place(effect.cards, "the")
    filters = evolve(select, place="battle", owner="anyone", top=None)
    rest = "into the grave" if effect.rest == "grave" else "on the bottom"
    if select.top == 1 and effect.count == 1:
        test = "" if is_bare(filters) else f"if it is {article(kind(filters, prose))}, "
        text = f"look at {pile}, and {test}{'' if effect.must else 'you may '}{_move('it', effect, prose)}"
        return text if effect.rest == "stay" else f"{text} (if it stays, put it {rest})"
    found = some(filters, effect.count, not effect.must, prose)
    if select.place == "deck" and not select.top:
        moved = _move("them" if effect.count > 1 else "it", effect, prose)
        return f"search {pile} for {found}, {moved} and shuffle the deck"
    if select.place == "hand" and select.owner == "you":
        return _move(f"{found} from {pile}", effect, prose)
    moved = _move(f"{found} from there", effect, prose)
    return (
        f"look at {pile} and {moved}" if effect.rest == "stay" else f"look at {pile}, {moved} and put the rest {rest}"
    )


def _does(player: Who, verb: str, prose: Prose) -> str:
    return verb if player == "you" else f"{_player(player, prose)} {verb}s"


def _player(player: Who, prose: Prose) -> str:
    if player == "controller" and prose.is_plural(prose.controlled):
        return f"the controller of {first(prose.controlled, prose)}"
    if player == "controller":
        return belonging("controller", prose.controlled, prose)
    return {"you": "you", "opponent": "the opponent", "everyone": "each player"}[player]


def _on_player(effect: fx.Gain | fx.Lose | fx.Take | fx.ExtraActions | fx.Draw | fx.Discard, prose: Prose) -> str:
    amount = prose.amount(effect.amount)
    match effect:
        case fx.Gain() | fx.Lose():
            verb = _does(effect.player, "gain" if isinstance(effect, fx.Gain) else "lose", prose)
            return f"{verb} {counted(amount, effect.resource.removesuffix('s'))}"
        case fx.Take():
            return f"take {counted(amount, effect.resource.removesuffix('s'))} from the opponent"
        case fx.ExtraActions():
            yours = effect.player == "you"
            actions = _some(amount, "extra attack action" if effect.kind == "attack" else "extra action")
            when = "this turn" if effect.turn == "this" else f"in {'your' if yours else 'their'} next turn"
            return f"{'you get' if yours else _does(effect.player, 'get', prose)} {actions} {when}"
        case fx.Draw():
            return f"{_does(effect.player, 'draw', prose)} {_some(amount, 'card')}"
        case fx.Discard():
            return spaced(_does(effect.player, "discard", prose), _some(amount, "card"), "at random" * effect.random)
