"""Forecasts, refusals and results in words."""

from typing import Final

from supertrooper.cards.text import affiliation_name
from supertrooper.cards.text.shapes import capital
from supertrooper.model.decision import Forecast, Refusal
from supertrooper.model.result import Result
from supertrooper.model.view import View
from supertrooper.model.wording.labels import Names, amount, is_duel, pick, player, title

_FATES: Final = {
    "unharmed": ("is unharmed", "vyvázne"),
    "wounded": ("is wounded", "utrpí zranění"),
    "killed": ("is killed", "je zabit"),
}
_DOUBTS: Final = {
    "zone": ("the defender's war zone", "válečná zóna obránce"),
    "choice": ("a player's choice", "volba hráče"),
    "hidden": ("a hidden card", "skrytá karta"),
    "chance": ("chance", "náhoda"),
}
_REFUSALS: Final = {
    "game_over": ("the game is over", "hra skončila"),
    "not_your_decision": ("another player is deciding", "rozhoduje se jiný hráč"),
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
    "give_up": ("you have no card to give up for it", "nemáš kartu, kterou lze obětovat"),
    "banned": ("a card forbids it", "zakazuje to jiná karta"),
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
    "adjudication": ("by the host's ruling", "rozhodnutím pořadatele"),
}
# The ways in which a player leaves a game.
_LEAVINGS: Final = {
    "concession": ("{} concedes", "{} se vzdává"),
    "timeout": ("{} runs out of time", "{} už nemá čas"),
    "abandoned": ("{} has left the table", "{} se ke stolu nevrací"),
    "forfeit": ("{} forfeits", "{} prohrává kontumačně"),
    "kicked": ("{} is removed by the host", "{} končí rozhodnutím pořadatele"),
}


def describe_forecast(forecast: Forecast, view: View, lang: str = "en", names: Names = None) -> str:
    """What an attack would do, for the attacking player."""
    czech, parts = lang == "cs", []
    if forecast.defender is not None:
        defender, attacker = (_FATES.get(fate, (fate, fate))[czech] for fate in (forecast.defender, forecast.attacker))
        parts.append(
            pick(lang, f"the defender {defender}, your attacker {attacker}", f"obránce {defender}, útočník {attacker}")
        )
    elif forecast.attacker != "unharmed":
        fate = _FATES.get(forecast.attacker, (forecast.attacker,) * 2)[czech]
        parts.append(pick(lang, f"your attacker {fate}", f"útočník {fate}"))
    parts += [_score(seat, gain, view, lang, names) for seat, gain in enumerate(forecast.reputation) if gain]
    text = capital("; ".join(parts) or pick(lang, "nothing is gained", "nic nezískáš")) + "."
    if forecast.certain:
        return text
    doubts = pick(lang, " or ", " nebo ").join(_DOUBTS.get(each, (each, each))[czech] for each in forecast.doubts)
    return f"{text} {pick(lang, f'{capital(doubts)} could change that.', f'Změnit to může {doubts}.')}"


def _score(seat: int, gain: int, view: View, lang: str, names: Names) -> str:
    if seat == view.seat:
        verb = pick(lang, "you gain", "získáš") if gain > 0 else pick(lang, "you lose", "ztratíš")
    else:
        who = pick(lang, "the opponent", "soupeř") if is_duel(view) else player(seat, names, lang)
        verb = f"{who} {pick(lang, 'gains', 'získá') if gain > 0 else pick(lang, 'loses', 'ztratí')}"
    return f"{verb} {amount(abs(gain), 'reputation', lang)}"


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


def leaving(seat: int | None, reason: str, lang: str, names: Names) -> str:
    """Who leaves the game and how, with no full stop."""
    who = player(seat, names, lang)
    if reason in _LEAVINGS:
        return _LEAVINGS[reason][lang == "cs"].format(who)
    return pick(lang, f"{who} leaves the game ({reason})", f"{who} opouští hru ({reason})")


def verdict(winner: int | None, reason: str, seats: int, lang: str, names: Names) -> str:
    """Who won and how, with no full stop."""
    how = _REASONS.get(reason, (f"({reason})", f"({reason})"))[lang == "cs"]
    if winner is None:
        return f"{pick(lang, 'The game is drawn', 'Hra končí remízou')} {how}"
    if reason in _LEAVINGS and seats > 2:
        how = pick(lang, "as the last player left", "jako poslední hráč ve hře")
    elif reason in _LEAVINGS:
        how = f"{pick(lang, 'as', '–')} {leaving(1 - winner, reason, lang, names)}"
    return f"{player(winner, names, lang)} {pick(lang, 'wins', 'vyhrává')} {how}"


def describe_result(result: Result, lang: str = "en", names: Names = None) -> str:
    """How a game ended, calling the seats by `names`: with the score from the winner's side, or everybody's place."""
    seats = len(result.reputation)
    outcome = verdict(result.winner, result.reason, seats, lang, names)
    turns = pick(lang, f"turn {result.turns}", f"{result.turns}. tah")
    if seats == 2:
        scores = result.reputation[::-1] if result.winner else result.reputation
        return f"{outcome} ({':'.join(map(str, scores))}, {turns})."
    order = sorted(range(seats), key=result.places.__getitem__)
    places = [f"{result.places[seat]}. {player(seat, names, lang)} ({result.reputation[seat]})" for seat in order]
    return f"{outcome} ({turns}): {', '.join(places)}."
