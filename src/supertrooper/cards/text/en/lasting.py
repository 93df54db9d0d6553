"""English for lasting effects. Each is a statement, and its caller adds the duration."""

from typing import Final, get_args

from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Number, Select
from supertrooper.cards.text.en.naming import counted, keyword
from supertrooper.cards.text.en.phrases import belonging, cards, kind
from supertrooper.cards.text.names import IMMUNITIES, affiliation_name, keyword_name, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import STATS, Trait, is_named, listed, spaced, trait_noun
from supertrooper.cards.words import Keyword

_RULES: Final = {
    "no_surprises": "can't play surprises",
    "no_attacks": "can't attack",
    "no_mining": "can't mine",
    "mass_attack": "may attack once with each warrior for a single attack action",
}
_ON_PLAYING: Final = {
    "cant_play": "can't be played",
    "as_surprise": "can be played whenever a surprise can",
    "cant_cancel": "can't be cancelled",
}
# What is said of the cards under a rule, and what the cards that it is about are called if their filters don't say.
_BETWEEN: Final = {
    "immune_to": ("can't be targeted or affected by {}", "card"),
    "cant_attach": ("can't be given {}", "card"),
    "cant_cast": ("can't cast {}", "spell"),
    "may_use": ("may use {} without having their affiliation", "card"),
    "cant_attack": ("can't attack {}", "warrior"),
    "cant_be_attacked_by": ("can't be attacked by {}", "warrior"),
}
_SCORERS: Final = {"you": "for you", "victim": "for the victim's controller", "nobody": "for nobody"}
# Keywords that are said with a verb of their own, of one card and of several.
_PREDICATES: Final = {
    "mage": ("is a mage", "are mages"),
    "guardian": ("is a guardian", "are guardians"),
    "fragile": ("is fragile", "are fragile"),
    "attacks_kin": ("can attack its own affiliation", "can attack their own affiliation"),
    "cant_activate": ("can't use its abilities", "can't use their abilities"),
    **{
        word: (keyword_name(word), keyword_name(word))
        for word in get_args(Keyword)
        if word.startswith(("cant_", "must_", "attacks_from")) and word != "cant_activate"
    },
}


def clause(run: list[fx.Effect], prose: Prose) -> str:
    """The clause for one lasting effect, or for several traits of the same cards."""
    effect = run[0]
    if isinstance(effect, Trait):
        return _traits([each for each in run if isinstance(each, Trait)], prose)
    if isinstance(effect, fx.Price | fx.PlayRule):
        return _on_playing(effect, prose)
    if isinstance(effect, fx.Impose | fx.PlayerImmunity | fx.Drawing):
        return _on_player(effect, prose)
    return _change(effect, prose)


def proviso(effect: fx.Effect, prose: Prose) -> str:
    """What follows the clause of an effect that holds only against some enemies."""
    if (against := getattr(effect, "against", None)) is None:
        return ""
    with prose.reading({"stats", "keywords"}):
        return f", but only in combat with {kind(against, prose, plural=True, default='warrior')}"


def _traits(run: list[Trait], prose: Prose) -> str:
    select = run[0].cards
    subject = cards(select, prose, "subject", trait_noun(run))
    plural = prose.is_plural(select)
    return _statement(subject, [part for trait in run for part in _predicates(trait, plural, prose)])


def _statement(subject: str, predicates: list[str]) -> str:
    """With no "all" before a "can't", which would read as "not all can"."""
    if any(each.startswith("can't") for each in predicates):
        subject = subject.removeprefix("all ")
    return f"{subject} {listed(predicates, 'and')}"


def _predicates(trait: Trait, plural: bool, prose: Prose) -> list[str]:
    s = "" if plural else "s"
    match trait:
        case fx.AddStats():
            amounts = zip(STATS, prose.amounts(*(getattr(trait, stat) for stat in STATS)), strict=True)
            bonuses = [f"{'-' if negative else '+'}{size} {stat}" for stat, (negative, size) in amounts if size]
            return [f"get{s} {listed(bonuses, 'and') or 'no bonus'}"]
        case fx.KillBonus():
            [(negative, amount)] = prose.amounts(trait.amount)
            return [f"score{s} {amount} {'less' if negative else 'extra'} reputation per kill"]
        case fx.Grant():
            nouns = [keyword(word) for word in trait.keywords if word not in _PREDICATES | IMMUNITIES]
            verb = f"gain{s}" if trait.until else "have" if plural else "has"
            said = [_PREDICATES[word][plural] for word in trait.keywords if word in _PREDICATES]
            if immunities := [IMMUNITIES[word][0] for word in trait.keywords if word in IMMUNITIES]:
                said.append(f"{'are' if plural else 'is'} immune to {listed(immunities, 'and')}")
            return [f"{verb} {listed(nouns, 'and')}", *said] if nouns else said
        case fx.Remove():
            return [f"lose{s} {listed(map(keyword, trait.keywords), 'and')}"]


def _change(effect: fx.Effect, prose: Prose) -> str:
    match effect:
        case fx.SetStats():
            given: dict[str, Number] = {s: getattr(effect, s) for s in STATS if getattr(effect, s) is not None}
            subject = cards(effect.cards, prose, "subject", "warrior")
            stats = listed([f"{stat} {prose.letter(value)}" for stat, value in given.items()], "and")
            return f"{subject} {'have' if prose.is_plural(effect.cards) else 'has'} base {stats}"
        case fx.DoubleStats() | fx.SwapStats() if effect.until:
            verb = "double" if isinstance(effect, fx.DoubleStats) else "swap"
            return f"{verb} {belonging(listed(effect.stats, 'and'), effect.cards, prose)}"
        case fx.DoubleStats():
            verb = "are" if len(effect.stats) > 1 else "is"
            return f"{belonging(listed(effect.stats, 'and'), effect.cards, prose)} {verb} doubled"
        case fx.SwapStats():
            return f"{belonging(listed(effect.stats, 'and'), effect.cards, prose)} are swapped"
        case fx.GearBonus():
            changes = [f"{abs(effect.add)} {'higher' if effect.add > 0 else 'lower'}"] * bool(effect.add)
            change = ", then ".join(changes + ["doubled"] * effect.double) or "unchanged"
            return f"each positive printed bonus of {cards(effect.cards, prose, 'subject', 'gear')} is {change}"
        case fx.Control():
            return f"{'take control of' if effect.until else 'you control'} {cards(effect.cards, prose)}"
        case fx.CardRule():
            return _between(effect, prose)
        case fx.Identity():
            plural = prose.is_plural(effect.cards)
            verbs = ("loses", "lose") if effect.removes else ("gains", "gain") if effect.until else ("has", "have")
            name = tag_name if effect.kind == "tag" else affiliation_name
            names = listed((name(each, prose.pool) for each in effect.names), "and")
            kinds = effect.kind + "s" * (len(effect.names) > 1)
            return f"{cards(effect.cards, prose, 'subject')} {verbs[plural]} the {kinds} {names}"
        case fx.Scoring():
            warriors = cards(effect.cards, prose, "one", "warrior")
            kill = f"killing {warriors}" if effect.role == "victim" else f"a kill by {warriors}"
            return f"{kill} scores {_SCORERS[effect.player]}"
    raise TypeError(f"no English for {effect!r}")


def _between(effect: fx.CardRule, prose: Prose) -> str:
    said, default = _BETWEEN[effect.rule]
    on = "card" if effect.rule in ("immune_to", "cant_attach") else "warrior"
    subject = cards(effect.cards, prose, "subject", on)
    with prose.reading({"stats", "keywords", "identity"} if effect.rule == "immune_to" else ()):
        matching = kind(effect.matching, prose, plural=True, default=default)
    tactic = {"fight": "by fighting", "shoot": "by shooting", None: ""}[effect.tactic]
    if tactic and matching == "warriors":  # nothing else attacks
        said = said.removesuffix(" by {}")
    return _statement(subject, [spaced(said.format(matching), tactic)])


def _on_playing(effect: fx.Price | fx.PlayRule, prose: Prose) -> str:
    subject = cards(effect.cards, prose, "subject") if is_named(effect.cards) else _played(effect.cards, prose)
    if isinstance(effect, fx.PlayRule):
        return f"{subject} {_ON_PLAYING[effect.rule]}"
    [(negative, credits)] = prose.amounts(effect.credits)
    parts = [(effect.actions < 0, abs(effect.actions), "action"), (negative, credits, "credit")]
    prices = [f"{counted(size, unit)} {'less' if less else 'more'}" for less, size, unit in parts if size]
    return f"{subject} {'costs' if is_named(effect.cards) else 'cost'} {listed(prices, 'and') or 'the same'} to play"


def _played(select: Select, prose: Prose) -> str:
    """Cards that are being played. Only what is printed on them could be meant, but a number may read the battle."""
    computed = any(not isinstance(test.number, int) for test in select.stats)
    with prose.reading(prose.printed if computed else ()):
        yours = select.owner == "you"
        return spaced("your" * yours, kind(select, prose, plural=True, unowned=yours, every=True))


def _on_player(effect: fx.Impose | fx.PlayerImmunity | fx.Drawing, prose: Prose) -> str:
    one = effect.player == "opponent" and effect.until is not None
    who = {"you": "you", "opponent": "the opponent" if one else "your opponents", "everyone": "players"}[effect.player]
    if isinstance(effect, fx.Impose):
        return f"{who} {_RULES[effect.rule]}"
    if isinstance(effect, fx.PlayerImmunity):
        with prose.reading({"stats", "keywords", "identity"}):
            return f"{who} can't be affected by {kind(effect.matching, prose, plural=True)}"
    [(negative, amount)] = prose.amounts(effect.amount)
    draw = f"{who} {'draws' if one else 'draw'}"
    if effect.kind == "hand_size":
        return f"{draw} up to a hand that is {counted(amount, 'card')} {'smaller' if negative else 'larger'}"
    whose = "your" if effect.player == "you" else "their"
    return f"{draw} {counted(amount, 'card')} {'fewer' if negative else 'more'} at the start of {whose} turn"
