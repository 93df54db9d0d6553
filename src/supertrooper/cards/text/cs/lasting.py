"""Czech for lasting effects. Each is a statement, with its duration straight after the verb."""

import re
from itertools import groupby
from typing import Final

from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Select
from supertrooper.cards.text.cs.grammar import NOUNS, Case, Form, after, counted, past
from supertrooper.cards.text.cs.naming import keyword
from supertrooper.cards.text.cs.phrases import belonging, cards, form_of, kind, one, subject
from supertrooper.cards.text.names import IMMUNITIES, affiliation_name, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import STATS, Trait, is_named, listed, spaced, trait_noun

# A verb for one card and for several, and what follows it. Where that differs too, it is "singular|plural".
_PREDICATES: Final = {
    "mage": ("je", "jsou", "kouzelníkem|kouzelníky"),
    "guardian": ("je", "jsou", "strážcem|strážci"),
    "fragile": ("umírá", "umírají", "už prvním zraněním"),
    "cant_be_wounded": ("nemůže", "nemohou", "utrpět zranění"),
    "cant_attack": ("nemůže", "nemohou", "útočit"),
    "cant_be_attacked": ("nemůže", "nemohou", "být terčem útoku"),
    "cant_be_targeted": ("nemůže", "nemohou", "být cílem karet ani schopností"),
    "cant_be_destroyed": ("nemůže", "nemohou", "být zničen"),
    "cant_activate": ("nemůže", "nemohou", "používat své schopnosti"),
    "cant_attack_directly": ("nemůže", "nemohou", "útočit přímo"),
    "must_attack": ("musí", "musejí", "útočit"),
    "attacks_kin": ("může", "mohou", "útočit na vlastní příslušnost"),
    "attacks_from_zone": ("může", "mohou", "útočit z válečné zóny"),
}
_RULES: Final = {
    "no_surprises": "hrát překvapení",
    "no_attacks": "útočit",
    "no_mining": "těžit",
    "mass_attack": "za jedinou útočnou akci zaútočit jednou každým svým bojovníkem",
}
_ON_PLAYING: Final = {
    "cant_play": ("nelze", "hrát"),
    "as_surprise": ("lze", "hrát, kdykoli lze hrát překvapení,"),
    "cant_cancel": ("nelze", "zrušit"),
}
# For one card and for several, the verb and what follows; then the case and the usual noun of the cards it is about.
_BETWEEN: Final[dict[str, tuple[str, str, Case, str]]] = {
    "immune_to": ("nemůže nemohou", "být cílem ani podléhat účinkům", "gen", "card"),
    "cant_attach": ("nemůže nemohou", "dostávat", "acc", "card"),
    "cant_cast": ("nemůže nemohou", "sesílat", "acc", "spell"),
    "may_use": ("smí smějí", "bez ohledu na příslušnost používat", "acc", "card"),
    "cant_attack": ("nemůže nemohou", "napadat", "acc", "warrior"),
    "cant_be_attacked_by": ("nemůže nemohou", "být terčem útoku ze strany", "gen", "warrior"),
}
_SCORERS: Final = {
    "you": "získáváš reputaci ty",
    "victim": "získává reputaci hráč ovládající oběť",
    "nobody": "nezískává reputaci nikdo",
}


def clause(run: list[fx.Effect], until: str, prose: Prose) -> str:
    """The clause for one lasting effect, or for several traits of the same cards."""
    traits = [each for each in run if isinstance(each, Trait)]
    if not traits:
        return _change(run[0], until, prose)
    plural = prose.is_plural(traits[0].cards)
    destroyed = past("zničen", form_of(traits[0].cards, prose, "nom", trait_noun(traits)))
    who = subject(traits[0].cards, prose, trait_noun(traits))
    said = [each for trait in traits for each in _predicates(trait, plural, prose)]
    said = [(verb, rest.replace("zničen", destroyed)) for verb, rest in said]
    who = _before(who, [verb for verb, _ in said])
    # Neighbours share a verb, but a keyword repeats it: "+2 ke střelbě a létání" would be a bonus to both.
    groups = groupby(said, lambda each: (each[0], each[1][0] in "+-"))
    parts = [
        (verb, listed((rest for _, rest in group), "ani" if verb[:3] == "nem" else "a")) for (verb, _), group in groups
    ]
    if len(parts) > 1:
        return spaced(who, until, listed([f"{verb} {rest}" for verb, rest in parts], "a"))
    return spaced(who, parts[0][0], until, parts[0][1])


def _before(who: str, verbs: list[str]) -> str:
    """A subject with no "všichni" before a negative verb, which would read as "ne všichni"."""
    return re.sub("^(všichni|všechny|všechna) ", "", who) if any(verb.startswith("nem") for verb in verbs) else who


def proviso(effect: fx.Effect, prose: Prose) -> str:
    """What follows the clause of an effect that holds only against some enemies."""
    if (against := getattr(effect, "against", None)) is None:
        return ""
    with prose.reading({"stats", "keywords"}):
        return f", ale jen v souboji {after('s', kind(against, prose, 'ins', plural=True, default='warrior'))},"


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
    if isinstance(effect, fx.Control) or (isinstance(effect, fx.Impose | fx.Drawing) and effect.player == "you"):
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
            gear = after("z", cards(effect.cards, prose, "gen", "gear").removeprefix("všech "))
            prose.last = None
            return spaced("každý kladný vytištěný bonus", gear, "je", until, change)
        case fx.Control() if effect.until:
            prose.you_act = True
            return spaced("převezmi", until, "kontrolu nad", cards(effect.cards, prose, "ins"))
        case fx.Control():
            return spaced("ovládáš", until, cards(effect.cards, prose, "acc"))
        case fx.Price():
            who = _played(effect.cards, prose, "nom")
            [(negative, credits)] = prose.amounts(effect.credits)
            parts = [(effect.actions < 0, abs(effect.actions), "action"), (negative, credits, "credits")]
            prices = [f"o {counted(size, unit)} {'méně' if less else 'více'}" for less, size, unit in parts if size]
            return spaced(who, "stojí", until, listed(prices, "a") or "stejně")
        case fx.PlayRule():
            can, what = _ON_PLAYING[effect.rule]
            return spaced(_played(effect.cards, prose, "acc"), can, until, what)
        case fx.CardRule():
            return _between(effect, until, prose)
        case fx.Identity():
            verbs = ("ztrácí", "ztrácejí") if effect.removes else ("dostane", "dostanou") if until else ("má", "mají")
            name = tag_name if effect.kind == "tag" else affiliation_name
            names = listed((name(each, prose.pool, "cs") for each in effect.names), "a")
            verb = verbs[prose.is_plural(effect.cards)]
            return spaced(
                subject(effect.cards, prose), verb, until, "typ" if effect.kind == "tag" else "příslušnost", names
            )
        case fx.Scoring():
            killed = effect.role == "victim"
            warriors = one(effect.cards, prose, "gen" if killed else "ins", "warrior")
            return spaced("za zabití" if killed else "za zabití způsobené", warriors, until, _SCORERS[effect.player])
        case fx.Impose() | fx.PlayerImmunity() | fx.Drawing():
            prose.last_was_subject = False
            return _on_player(effect, until, prose)
    raise TypeError(f"no Czech for {effect!r}")


def _played(select: Select, prose: Prose, case: Case) -> str:
    """Cards that are being played. Only what is printed on them could be meant, but a number may read the battle."""
    if is_named(select):
        return cards(select, prose, case)
    computed = any(not isinstance(test.number, int) for test in select.stats)
    with prose.reading(prose.printed if computed else ()):
        return kind(select, prose, case, plural=True, every=True)


def _between(effect: fx.CardRule, until: str, prose: Prose) -> str:
    verbs, what, case, default = _BETWEEN[effect.rule]
    verb = verbs.split()[prose.is_plural(effect.cards)]
    who = subject(effect.cards, prose, "card" if effect.rule in ("immune_to", "cant_attach") else "warrior")
    with prose.reading({"stats", "keywords", "identity"} if effect.rule == "immune_to" else ()):
        matching = kind(effect.matching, prose, case, plural=True, default=default)
    tactic = {"fight": "v zápase", "shoot": "při střelbě", None: ""}[effect.tactic]
    if tactic and matching == "bojovníků":  # nothing else attacks
        what, matching = what.removesuffix(" ze strany"), ""
    return spaced(_before(who, [verb]), verb, until, tactic, what, matching)


def _on_player(effect: fx.Impose | fx.PlayerImmunity | fx.Drawing, until: str, prose: Prose) -> str:
    one_rival = effect.player == "opponent" and effect.until is not None
    person = 0 if effect.player == "you" else 1 if one_rival else 2 if effect.player == "opponent" else 3
    who = ("", "soupeř", "soupeři", "hráči")[person]
    if isinstance(effect, fx.Impose):
        may = "ne" * (effect.rule != "mass_attack") + ("smíš", "smí", "smějí", "smějí")[person]
        return spaced(who, may, until, _RULES[effect.rule])
    if isinstance(effect, fx.PlayerImmunity):
        with prose.reading({"stats", "keywords", "identity"}):
            sources = kind(effect.matching, prose, "nom", plural=True)
        return spaced("na", ("tebe", "soupeře", "žádného soupeře", "žádného hráče")[person], until, "nepůsobí", sources)
    [(negative, amount)] = prose.amounts(effect.amount)
    ending = ("áš", "á", "ají", "ají")[person]
    if effect.kind == "hand_size":
        return spaced(who, f"dobír{ending}", until, f"karty do počtu o {amount} {'nižšího' if negative else 'vyššího'}")
    more = f"o {counted(amount, 'card')} {'méně' if negative else 'více'}"
    return spaced(who, f"přibír{ending}", until, "na začátku svého tahu", more)
