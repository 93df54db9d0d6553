"""Forecasts, refusals and results in words."""

from collections.abc import Sequence
from typing import Final

from supertrooper.cards.text import affiliation_name
from supertrooper.model.decision import Forecast, Refusal
from supertrooper.model.result import Result
from supertrooper.model.view import View
from supertrooper.model.wording.labels import amount, pick, player, title

_FATES: Final = {
    "unharmed": ("is unharmed", "vyvázne"),
    "wounded": ("is wounded", "utrpí zranění"),
    "killed": ("is killed", "zahyne"),
}
_REFUSALS: Final = {
    "game_over": ("the game is over", "hra skončila"),
    "not_your_decision": ("the opponent is deciding", "rozhoduje se soupeř"),
    "mid_choice": ("another question must be answered first", "nejdřív odpověz na otázku"),
    "timing": (
        "that needs your own turn, an empty Queue and no combat",
        "jde to jen ve tvém tahu, s prázdnou Frontou a mimo souboj",
    ),
    "after_attack": (
        "after an attack, actions buy only further attacks",
        "po útoku už lze akcemi platit jen další útoky",
    ),
    "actions": ("it costs {need}, and you have {have}", "stojí {need} a ty máš {have}"),
    "credits": ("it costs {need}, and you have {have}", "stojí {need} a ty máš {have}"),
    "reputation": ("it costs {need}, and you have {have}", "stojí {need} a ty máš {have}"),
    "discard": ("you must discard {need}, and have {have} to spare", "musíš odhodit {need} a navíc máš jen {have}"),
    "recover": ("no card in a grave can pay its cost", "v hrobě není karta, kterou lze zaplatit"),
    "no_surprises": ("you may not play surprises now", "teď nesmíš hrát překvapení"),
    "unique": ("it is unique, and a copy is in the battle", "je to unikát a stejná karta už je v bitvě"),
    "condition": ("the condition in its text doesn't hold", "není splněna podmínka v jejím textu"),
    "no_caster": ("you need a mage{of} in the battle", "potřebuješ mít v bitvě kouzelníka{of}"),
    "no_host": ("nothing in the battle can take it", "v bitvě ji není komu přidělit"),
    "no_target": ("it has no legal target", "nemá žádný platný cíl"),
}
_ATTACK_REFUSALS: Final = {
    "too_early": ("nobody may attack before turn {need}", "útočit se smí až od {need}. tahu"),
    "no_attack_action": ("you have no attack action left", "už nemáš útočnou akci"),
    "no_attacks": ("you may not attack now", "teď nesmíš útočit"),
    "cant_attack": ("it is unable to attack", "tento bojovník útočit nemůže"),
    "no_defender": ("there is nobody that it can attack", "nemá koho napadnout"),
}
_FOR_BOTH: Final = ("game_over", "not_your_decision", "mid_choice", "timing")
_UNITS: Final = {"actions": "action", "credits": "credits", "reputation": "reputation", "discard": "card"}
_REASONS: Final = {
    "reputation": ("on reputation", "na reputaci"),
    "turn_limit": ("at the turn limit", "po vyčerpání limitu tahů"),
    "loop": ("after an endless loop", "po nekonečné smyčce"),
    "concession": ("as {loser} concedes", "– {loser} se vzdává"),
    "timeout": ("as {loser} runs out of time", "– {loser} už nemá čas"),
    "abandoned": ("as {loser} has left the table", "– {loser} se ke stolu nevrací"),
    "forfeit": ("as {loser} forfeits", "kontumačně"),
}


def describe_forecast(forecast: Forecast, view: View, lang: str = "en") -> str:
    """What an attack would do, for the attacking player."""
    czech, parts = lang == "cs", []
    if forecast.defender is not None:
        defender, attacker = (_FATES.get(fate, (fate, fate))[czech] for fate in (forecast.defender, forecast.attacker))
        parts.append(
            pick(lang, f"the defender {defender}, your attacker {attacker}", f"obránce {defender}, útočník {attacker}")
        )
    for seat, gain in enumerate(forecast.reputation):
        if gain:
            who = ("you gain", "získáš") if seat == view.seat else ("the opponent gains", "soupeř získá")
            parts.append(f"{who[czech]} {amount(gain, 'reputation', lang)}")
    return ("; ".join(parts) or pick(lang, "nothing is gained", "nic nezískáš")).capitalize() + "."


def describe_refusal(refusal: Refusal, view: View, lang: str = "en") -> str:
    """Why a card can't be played, or a warrior can't attack."""
    code, name, card = refusal.code, title(refusal.card, view.cards, lang), view.cards.get(refusal.card)
    need = amount(refusal.need or 0, _UNITS[code], lang) if code in _UNITS else refusal.need
    of = affiliation_name(card.affiliation, view.cards, lang) if card and card.affiliation else ""
    reasons = _REFUSALS.get(code) or _ATTACK_REFUSALS.get(code)
    reason = code.replace("_", " ")
    if reasons:
        of = of and pick(lang, f" of {of}", f" s příslušností {of}")
        reason = reasons[lang == "cs"].format(need=need, have=refusal.have, of=of)
    if code in _ATTACK_REFUSALS:
        return pick(lang, f"{name} can't attack: {reason}.", f"{name} nemůže zaútočit: {reason}.")
    if code in _FOR_BOTH or not reasons:
        return pick(lang, f"Can't use {name} now: {reason}.", f"Kartu {name} teď nelze použít: {reason}.")
    return pick(lang, f"Can't play {name}: {reason}.", f"Kartu {name} nelze zahrát: {reason}.")


def verdict(winner: int | None, reason: str, lang: str, names: Sequence[str] | None) -> str:
    """Who won and how, with no full stop."""
    how = _REASONS.get(reason, (f"({reason})", f"({reason})"))[lang == "cs"]
    if winner is None:
        return f"{pick(lang, 'The game is drawn', 'Hra končí remízou')} {f'({reason})' if '{loser}' in how else how}"
    how = how.replace("{loser}", player(1 - winner, names, lang))
    return f"{player(winner, names, lang)} {pick(lang, 'wins', 'vyhrává')} {how}"


def describe_result(result: Result, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """How a game ended, with the score from the winner's side, calling the seats by `names`."""
    scores = result.reputation[::-1] if result.winner else result.reputation
    turns = pick(lang, f"turn {result.turns}", f"{result.turns}. tah")
    return f"{verdict(result.winner, result.reason, lang, names)} ({':'.join(map(str, scores))}, {turns})."
