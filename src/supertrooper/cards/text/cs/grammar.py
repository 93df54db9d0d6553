"""Czech declension, for just the words that rules text needs. Names are never declined."""

import re
from typing import Final, Literal, NamedTuple

from supertrooper.cards.text.prose import Gender

Case = Literal["nom", "gen", "dat", "acc", "loc", "ins"]

_CASES: Final[tuple[Case, ...]] = ("nom", "gen", "dat", "acc", "loc", "ins")
_GENDERS: Final[tuple[Gender, ...]] = ("animate", "inanimate", "feminine", "neuter")


class Form(NamedTuple):
    """What an adjective must agree with."""

    gender: Gender
    plural: bool
    case: Case


def _pick(endings: str, plural: bool, case: Case) -> str:
    """One of twelve endings: the six cases in the singular, then in the plural. A dash is no ending."""
    return endings.split()[6 * plural + _CASES.index(case)].strip("-")


# Adjectives' and pronouns' endings: a row for each of _GENDERS, in the form that _pick reads.
_HARD: Final = (
    "ý ého ému ého ém ým í ých ým é ých ými",
    "ý ého ému ý ém ým é ých ým é ých ými",
    "á é é ou é ou é ých ým é ých ými",
    "é ého ému é ém ým á ých ým á ých ými",
)
_SOFT: Final = (
    "í ího ímu ího ím ím í ích ím í ích ími",
    "í ího ímu í ím ím í ích ím í ích ími",
    "í í í í í í í ích ím í ích ími",
    "í ího ímu í ím ím í ích ím í ích ími",
)
_POSSESSIVE: Final = (
    "ův ova ovu ova ově ovým ovi ových ovým ovy ových ovými",
    "ův ova ovu ův ově ovým ovy ových ovým ovy ových ovými",
    "ova ovy ově ovu ově ovou ovy ových ovým ovy ových ovými",
    "ovo ova ovu ovo ově ovým ova ových ovým ova ových ovými",
)
_YOUR: Final = (
    "ůj ého ému ého ém ým oji ých ým é ých ými",
    "ůj ého ému ůj ém ým é ých ým é ých ými",
    "oje é é ou é ou é ých ým é ých ými",
    "é ého ému é ém ým á ých ým á ých ými",
)
_THAT: Final = (
    "en oho omu oho om ím i ěch ěm y ěch ěmi",
    "en oho omu en om ím y ěch ěm y ěch ěmi",
    "a é é u é ou y ěch ěm y ěch ěmi",
    "o oho omu o om ím a ěch ěm a ěch ěmi",
)
_ONE_AND_TWO: Final = (
    "jeden jednoho jednomu jednoho jednom jedním dva dvou dvěma dva dvou dvěma",
    "jeden jednoho jednomu jeden jednom jedním dva dvou dvěma dva dvou dvěma",
    "jedna jedné jedné jednu jedné jednou dvě dvou dvěma dvě dvou dvěma",
    "jedno jednoho jednomu jedno jednom jedním dvě dvou dvěma dvě dvou dvěma",
)
_ALL: Final = ("všichni všechny", "všechny všechny", "všechny všechny", "všechna všechna")


def agree(word: str, form: Form) -> str:
    """An adjective or pronoun, given in the masculine singular, in `form`."""

    def ending(table: tuple[str, ...]) -> str:
        return _pick(table[_GENDERS.index(form.gender)], form.plural, form.case)

    if word in ("ten", "tento"):
        return "t" + ending(_THAT) + word[3:]
    if word == "jeden":
        return ending(_ONE_AND_TWO)
    if word == "všechen":
        oblique = {"gen": "všech", "dat": "všem", "loc": "všech", "ins": "všemi"}
        return oblique.get(form.case) or _ALL[_GENDERS.index(form.gender)].split()[form.case == "acc"]
    if word.endswith("ý"):
        return re.sub("rí$", "ří", word[:-1] + ending(_HARD))
    for suffix, table in (("ůj", _YOUR), ("ův", _POSSESSIVE), ("í", _SOFT)):
        if word.endswith(suffix):
            return word.removesuffix(suffix) + ending(table)
    return word


def past(participle: str, form: Form) -> str:
    """A past or passive participle, given in the masculine singular, in the gender and number of `form`."""
    endings = {"animate": ("", "i"), "inanimate": ("", "y"), "feminine": ("a", "y"), "neuter": ("o", "a")}
    return participle + endings[form.gender][form.plural]


class Noun(NamedTuple):
    """A noun, perhaps with an adjective of its own."""

    gender: Gender
    stem: str
    endings: str
    adjective: str = ""

    def form(self, case: Case, plural: bool = False) -> Form:
        """What its adjectives must agree with."""
        return Form(self.gender, plural, case)

    def say(self, case: Case, plural: bool = False) -> str:
        """The noun in this case and number."""
        word = self.stem + _pick(self.endings, plural, case)
        return f"{agree(self.adjective, self.form(case, plural))} {word}" if self.adjective else word


# Nouns' endings, each named after the model word that Czech grammars decline that way.
_BOJOVNIK: Final = "k ka kovi ka kovi kem ci ků kům ky cích ky"
_UCITEL: Final = "- e i e i em é ů ům e ích i"
_OBRANCE: Final = "e e i e i em i ů ům e ích i"
_HRAD: Final = "- u u - u em y ů ům y ech y"
_UTOK: Final = "k ku ku k ku kem ky ků kům ky cích ky"
_ZENA: Final = "a y ě u ě ou y - ám y ách ami"
_STAVBA: Final = "ba by bě bu bě bou by eb bám by bách bami"
_KOST: Final = "- i i - i í i í em i ech mi"
_RUZE: Final = "e e i i i í e í ím e ích emi"
_ZBRAN: Final = "ň ně ni ň ni ní ně ní ním ně ních němi"
_STAVENI: Final = "í í í í í ím í í ím í ích ími"
_KOUZLO: Final = "lo la lu lo le lem la el lům la lech ly"

NOUNS: Final = {
    "warrior": Noun("animate", "bojovní", _BOJOVNIK),
    "mage": Noun("animate", "kouzelní", _BOJOVNIK),
    "gear": Noun("inanimate", "vercaj", _UTOK),
    "circumstance": Noun("feminine", "okolnost", _KOST),
    "event": Noun("feminine", "událost", _KOST),
    "surprise": Noun("neuter", "překvapen", _STAVENI),
    "incantation": Noun("neuter", "zaklínad", _KOUZLO),
    "enchantment": Noun("neuter", "očarován", _STAVENI),
    "spell": Noun("neuter", "kouz", _KOUZLO),
    "building": Noun("feminine", "stav", _STAVBA),
    "zone": Noun("feminine", "zón", _ZENA, "válečný"),
    "animal": Noun("neuter", "zvíř", "e ete eti e eti etem ata at atům ata atech aty"),
    "weapon": Noun("feminine", "zbra", _ZBRAN),
    "two_handed": Noun("feminine", "zbra", _ZBRAN, "obouruční"),
    "vehicle": Noun("neuter", "vozid", _KOUZLO),
    "armour": Noun("neuter", "brněn", _STAVENI),
    "card": Noun("feminine", "kar", "ta ty tě tu tě tou ty et tám ty tách tami"),
    "item": Noun("feminine", "polož", "ka ky ce ku ce kou ky ek kám ky kách kami"),
    "ability": Noun("feminine", "schopnost", _KOST),
    "attack": Noun("inanimate", "úto", _UTOK),
    "transfer": Noun("inanimate", "transfer", _HRAD),
    "mine": Noun("feminine", "těž", _STAVBA),
    "user": Noun("animate", "uživatel", _UCITEL),
    "bearer": Noun("animate", "nositel", _UCITEL),
    "caster": Noun("animate", "sesilatel", _UCITEL),
    "attacker": Noun("animate", "útoční", _BOJOVNIK),
    "defender": Noun("animate", "obránc", _OBRANCE),
    "enemy": Noun("animate", "protivní", _BOJOVNIK),
    "culprit": Noun("animate", "původc", _OBRANCE),
    "killer": Noun("animate", "vra", "h ha hovi ha hovi hem zi hů hům hy zích hy"),
    "victim": Noun("feminine", "obě", "ť ti ti ť ti tí ti tí tem ti tech ťmi"),
    "party": Noun("feminine", "stran", _ZENA),
    "target": Noun("inanimate", "cíl", "- e i - i em e ů ům e ích i"),
    "fight": Noun("inanimate", "zápas", _HRAD),
    "shoot": Noun("feminine", "střel", _STAVBA),
    "defence": Noun("feminine", "obran", _ZENA),
    "value": Noun("feminine", "hodnot", _ZENA),
    "hand": Noun("feminine", "ru", "ka ky ce ku ce kou ce kou kám ce kou kama"),
    "grave": Noun("inanimate", "hrob", "- u u - ě em y ů ům y ech y"),
    "deck": Noun("inanimate", "balíč", "ek ku ku ek ku kem ky ků kům ky cích ky"),
    "credits": Noun("inanimate", "kredit", _HRAD),
    "point": Noun("inanimate", "bod", _HRAD),
    "counter": Noun("inanimate", "žeton", _HRAD),
    "action": Noun("feminine", "akc", _RUZE),
    "attack_action": Noun("feminine", "akc", _RUZE, "útočný"),
    "property": Noun("feminine", "vlastnost", _KOST),
}


def governed(amount: int | str, case: Case) -> tuple[Case, bool]:
    """The case and number of what is counted: "1 karta", "2 karty", but "5 karet" and "X karet"."""
    few = amount in (1, 2, 3, 4)
    return (case if few or case not in ("nom", "acc") else "gen"), amount != 1


def counted(amount: int | str, noun: str, case: Case = "acc") -> str:
    """Such as "2 kredity" or "5 bodů reputace"."""
    if noun == "reputation":
        return f"{counted(amount, 'point', case)} reputace"
    return f"{amount} {NOUNS[noun].say(*governed(amount, case))}"


_VOCALISED: Final = {"s": "[szšž]|vš|dv", "z": "[szšž]|vš|dv", "v": "[vf]|sv|tv|dv", "k": "[kg]|sv|tv|vš|st|dv"}


def after(preposition: str, phrase: str) -> str:
    """`phrase` after a preposition, which takes an "e" where it couldn't be pronounced without."""
    clash = preposition in _VOCALISED and re.match(_VOCALISED[preposition], phrase)
    return f"{preposition}{'e' if clash else ''} {phrase}"
