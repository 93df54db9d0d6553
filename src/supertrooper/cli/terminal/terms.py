"""A table's rules and clock in words, as far as they differ from what a player would expect."""

from attrs import asdict

from supertrooper.model import Rules
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.client import Client
from supertrooper.protocol.parts import Clock, TableInfo


def table_terms(table: TableInfo, client: Client, lang: str) -> list[str]:
    """How a table differs from its server. A 1.0 server doesn't tell its own terms, so the rulebook's stand in."""
    return differences(table.rules, table.clock, client.rules or Rules(), client.clock or Clock(), lang)


def server_terms(client: Client, lang: str) -> list[str]:
    """How a server differs from the rulebook."""
    terms = differences(client.rules or Rules(), client.clock or Clock(), Rules(), Clock(), lang)
    return terms + [pick(lang, "no table may change them", "žádný stůl je nesmí měnit")] * client.fixed_rules


def differences(rules: Rules, clock: Clock, usual_rules: Rules, usual_clock: Clock, lang: str) -> list[str]:
    """Each rule and time limit that isn't the usual one."""
    usual = asdict(usual_rules)
    terms = [f"{name}={str(value).lower()}" for name, value in asdict(rules).items() if value != usual[name]]
    return terms + [
        words for words, usual in zip(_limits(clock, lang), _limits(usual_clock, lang), strict=True) if words != usual
    ]


def _limits(clock: Clock, lang: str) -> list[str]:
    def time(seconds: float) -> str:
        return f"{seconds / 60:g} min" if seconds and seconds % 60 == 0 else f"{seconds:g} s"

    total, choice = pick(lang, "no clock", "bez hodin"), pick(lang, "no limit on a choice", "volba bez limitu")
    if clock.total:
        total = time(clock.total) + f" + {time(clock.increment)}" * bool(clock.increment)
        total += pick(lang, " a player", " na hráče")
    if clock.decision:
        choice = f"{time(clock.decision)} {pick(lang, 'a choice', 'na volbu')}"
    return [total, choice, f"window={clock.window:g}"]
