"""Czech for lasting effects. Each is a statement, with its duration straight after the verb."""

from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.text.cs.grammar import NOUNS, Form, after, counted
from supertrooper.cards.text.cs.naming import keyword
from supertrooper.cards.text.cs.phrases import belonging, cards, subject
from supertrooper.cards.text.names import IMMUNITIES
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import STATS, Trait, listed, spaced, trait_noun

# A verb for one card and for several, and what follows it. Where that differs too, it is "singular|plural".
_PREDICATES: Final = {
    "mage": ("je", "jsou", "kouzelníkem|kouzelníky"),
    "guardian": ("je", "jsou", "strážcem|strážci"),
    "fragile": ("umírá", "umírají", "už prvním zraněním"),
    "cant_be_wounded": ("nemůže", "nemohou", "utrpět zranění"),
    "cant_attack": ("nemůže", "nemohou", "útočit"),
    "cant_be_attacked": ("nemůže", "nemohou", "být terčem útoku"),
    "cant_be_targeted": ("nemůže", "nemohou", "být cílem karet ani schopností"),
    "attacks_kin": ("může", "mohou", "útočit na vlastní příslušnost"),
    "attacks_from_zone": ("může", "mohou", "útočit z válečné zóny"),
}
_RULES: Final = {
    "no_surprises": "hrát překvapení",
    "no_attacks": "útočit",
    "no_mining": "těžit",
    "mass_attack": "za jedinou útočnou akci zaútočit jednou každým svým bojovníkem",
}


def clause(run: list[fx.Effect], until: str, prose: Prose) -> str:
    """The clause for one lasting effect, or for several traits of the same cards."""
    traits = [each for each in run if isinstance(each, Trait)]
    if not traits:
        return _change(run[0], until, prose)
    plural = prose.is_plural(traits[0].cards)
    who = subject(traits[0].cards, prose, trait_noun(traits))
    said: dict[str, list[str]] = {}
    for trait in traits:
        for verb, rest in _predicates(trait, plural, prose):
            said.setdefault(verb, []).append(rest)
    if len(said) > 1:
        return spaced(who, until, listed([f"{verb} {listed(rest, 'a')}" for verb, rest in said.items()], "a"))
    return spaced(who, *(spaced(verb, until, listed(rest, "a")) for verb, rest in said.items()))


def _predicates(trait: Trait, plural: bool, prose: Prose) -> list[tuple[str, str]]:
    has = ("dostane", "dostanou") if trait.until else ("má", "mají")
    match trait:
        case fx.AddStats():
            amounts = zip(STATS, prose.amounts(*(getattr(trait, stat) for stat in STATS)), strict=True)
            bonuses = [
                f"{'-' if negative else '+'}{size} {after('k', NOUNS[stat].say('dat'))}"
                for stat, (negative, size) in amounts
                if size
            ]
            return [(has[plural], bonus) for bonus in bonuses or ["+0"]]
        case fx.KillBonus():
            [(negative, amount)] = prose.amounts(trait.amount)
            bonus = f"za každé zabití o {counted(amount, 'reputation')} {'méně' if negative else 'více'}"
            return [("získávají" if plural else "získává", bonus)]
        case fx.Grant():
            said = []
            for word in trait.keywords:
                if word in _PREDICATES:
                    said.append((_PREDICATES[word][plural], _PREDICATES[word][2].split("|")[-plural]))
                elif word not in IMMUNITIES:
                    said.append((has[plural], keyword(word, "acc")))
            if immunities := [IMMUNITIES[word][1] for word in trait.keywords if word in IMMUNITIES]:
                said.append(("jsou" if plural else "je", f"imunní vůči {listed(immunities, 'a')}"))
            return said
        case fx.Remove():
            return [("ztrácejí" if plural else "ztrácí", keyword(word, "acc")) for word in trait.keywords]


def _change(effect: fx.Effect, until: str, prose: Prose) -> str:
    if isinstance(effect, fx.Control) or (isinstance(effect, fx.Impose) and effect.player == "you"):
        until = until.replace("tvého", "svého")
    match effect:
        case fx.SetStats():
            verb = "mají" if prose.is_plural(effect.cards) else "má"
            who = subject(effect.cards, prose, "warrior")
            given = {stat: getattr(effect, stat) for stat in STATS if getattr(effect, stat) is not None}
            stats = [f"{NOUNS[stat].say('acc')} {prose.letter(value)}" for stat, value in given.items()]
            return spaced(who, verb, until, "základní", listed(stats, "a"))
        case fx.DoubleStats() | fx.SwapStats():
            stats = [NOUNS[stat].say("nom") for stat in effect.stats]
            whose = belonging(listed(stats, "a"), effect.cards, prose, Form("feminine", False, "nom"))
            verb = "prohodí" if isinstance(effect, fx.SwapStats) else "zdvojnásobí"
            return spaced(whose, "se", until, verb)
        case fx.GearBonus():
            changes = [f"o {abs(effect.add)} {'vyšší' if effect.add > 0 else 'nižší'}"] * bool(effect.add)
            change = " a poté ".join(changes + ["dvojnásobný"] * effect.double) or "beze změny"
            text = spaced(
                f"každý bonus {after('z', cards(effect.cards, prose, 'gen', 'gear').removeprefix('všech '))} je",
                until,
                change,
            )
            prose.last = None
            return text
        case fx.Control() if effect.until:
            prose.you_act = True
            return spaced("převezmi", until, "kontrolu nad", cards(effect.cards, prose, "ins"))
        case fx.Control():
            return spaced("ovládáš", until, cards(effect.cards, prose, "acc"))
        case fx.Price():
            select = evolve(effect.cards, place="battle")
            [(negative, credits)] = prose.amounts(effect.credits)
            parts = [(effect.actions < 0, abs(effect.actions), "action"), (negative, credits, "credits")]
            prices = [f"o {counted(size, unit)} {'méně' if less else 'více'}" for less, size, unit in parts if size]
            return spaced(subject(select, prose), "stojí", until, listed(prices, "a") or "stejně")
        case fx.Impose():
            verbs = {"you": "{}smíš", "opponent": "soupeř {}smí", "everyone": "hráči {}smějí"}
            prose.last_was_subject = False
            return spaced(
                verbs[effect.player].format("ne" * (effect.rule != "mass_attack")), until, _RULES[effect.rule]
            )
    raise TypeError(f"no Czech for {effect!r}")
