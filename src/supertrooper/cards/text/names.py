"""What the game's words are called, and what they mean, in English and Czech."""

from collections.abc import Mapping
from typing import Final

from supertrooper.cards.card import in_language
from supertrooper.cards.pool import CardPool
from supertrooper.cards.words import NO_AFFILIATION

_Names = Mapping[str, tuple[str, str]]

_TYPES: Final[_Names] = {
    "warrior": ("warrior", "bojovník"),
    "gear": ("gear", "vercajk"),
    "circumstance": ("circumstance", "okolnost"),
    "event": ("event", "událost"),
    "surprise": ("surprise", "překvapení"),
    "incantation": ("incantation", "zaklínadlo"),
    "enchantment": ("enchantment", "očarování"),
    "building": ("building", "stavba"),
    "zone": ("war zone", "válečná zóna"),
    "animal": ("animal", "zvíře"),
}
_TYPE_HELP: Final[_Names] = {
    "warrior": (
        "Attacks and defends. A second wound kills it, and the killer scores its value.",
        "Útočí a brání. Druhé zranění ho zabije a kdo ho zabil, získá reputaci ve výši jeho hodnoty.",
    ),
    "gear": (
        "Stays on a warrior of yours, who must share its affiliation if it has one.",
        "Zůstává přidělený tvému bojovníkovi. Má-li příslušnost, musí ji mít i bojovník.",
    ),
    "circumstance": (
        "Stays in the battle, alone or attached to a card.",
        "Zůstává v bitvě, samostatně nebo přidělená kartě.",
    ),
    "event": ("Acts once, then goes to the grave.", "Zapůsobí jednou a jde do hrobu."),
    "surprise": (
        "Acts once. You can play it in answer to another card, or in another player's turn.",
        "Zapůsobí jednou. Smíš ho zahrát v odpovědi na jinou kartu nebo v cizím tahu.",
    ),
    "incantation": (
        "A spell that acts once. It needs a mage of yours, of its affiliation if it has one.",
        "Jednorázové kouzlo. Sešle ho tvůj kouzelník; má-li kouzlo příslušnost, musí ji mít i on.",
    ),
    "enchantment": (
        "A spell that stays while its host, or else its caster, does. It needs a mage, as an incantation does.",
        "Kouzlo, které trvá, dokud je v bitvě očarovaná karta, jinak sesilatel. Sešle ho tvůj kouzelník.",
    ),
    "building": ("Stands alone and stays in the battle.", "Vykládá se samostatně a zůstává v bitvě."),
    "zone": (
        "Costs no credits. Your warrior may defend in it, if it shares any affiliation that the zone has.",
        "Nestojí kredity. Tvůj bojovník se v ní může bránit; má-li příslušnost, musí ji mít i on.",
    ),
    "animal": (
        "Costs no credits. Stays on a warrior of yours, and adds all four of its stats.",
        "Nestojí kredity. Zůstává u tvého bojovníka a přičítá mu všechny čtyři své atributy.",
    ),
}
_SLOTS: Final[_Names] = {
    "weapon": ("weapon", "zbraň"),
    "two_handed": ("two-handed weapon", "obouruční zbraň"),
    "vehicle": ("vehicle", "vozidlo"),
    "armour": ("armour", "brnění"),
}
_STATS: Final[_Names] = {
    "fight": ("fight", "zápas"),
    "shoot": ("shoot", "střelba"),
    "defence": ("defence", "obrana"),
    "value": ("value", "hodnota"),
}
_SPHERES: Final[_Names] = {
    "ground": ("ground", "země"),
    "air": ("air", "vzduch"),
    "surface": ("surface", "hladina"),
    "underwater": ("underwater", "pod vodou"),
}
IN_SPHERE: Final[_Names] = {
    "ground": ("on the ground", "na zemi"),
    "air": ("in the air", "ve vzduchu"),
    "surface": ("on the surface", "na hladině"),
    "underwater": ("underwater", "pod vodou"),
}
TO_SPHERE: Final[_Names] = {
    "ground": ("to the ground", "na zem"),
    "air": ("into the air", "do vzduchu"),
    "surface": ("to the surface", "na hladinu"),
    "underwater": ("underwater", "pod vodu"),
}
IMMUNITIES: Final = {
    "immune_to_warrior": ("warriors' abilities", "schopnostem bojovníků"),
    "immune_to_gear": ("gear", "vercajku"),
    "immune_to_circumstance": ("circumstances", "okolnostem"),
    "immune_to_event": ("events", "událostem"),
    "immune_to_surprise": ("surprises", "překvapením"),
    "immune_to_incantation": ("incantations", "zaklínadlům"),
    "immune_to_enchantment": ("enchantments", "očarováním"),
    "immune_to_building": ("buildings", "stavbám"),
    "immune_to_zone": ("war zones", "válečným zónám"),
    "immune_to_animal": ("animals", "zvířatům"),
}
_KEYWORDS: Final[_Names] = {
    "flying": ("flying", "létání"),
    "swimming": ("swimming", "plavání"),
    "diving": ("diving", "potápění"),
    "mage": ("mage", "kouzelník"),
    "unique": ("unique", "unikát"),
    "first_strike": ("first strike", "první útok"),
    "first_strike_fight": ("first strike when fighting", "první útok v zápase"),
    "first_strike_shoot": ("first strike when shooting", "první útok při střelbě"),
    "auto_kill": ("auto-kill", "automatické zabíjení"),
    "auto_kill_fight": ("auto-kill when fighting", "automatické zabíjení v zápase"),
    "auto_kill_shoot": ("auto-kill when shooting", "automatické zabíjení při střelbě"),
    "fragile": ("fragile", "křehkost"),
    "cant_be_wounded": ("can't be wounded", "nelze zranit"),
    "cant_attack": ("can't attack", "nemůže útočit"),
    "cant_be_attacked": ("can't be attacked", "nelze napadnout"),
    "cant_be_targeted": ("can't be targeted", "nelze zacílit"),
    "guardian": ("guardian", "strážce"),
    "attacks_kin": ("can attack its own affiliation", "může útočit na vlastní příslušnost"),
    "attacks_from_zone": ("can attack from a war zone", "může útočit z válečné zóny"),
    "cant_be_destroyed": ("can't be destroyed", "nelze zničit"),
    "cant_activate": ("can't use its abilities", "nemůže používat své schopnosti"),
    "cant_attack_directly": ("can't attack directly", "nemůže útočit přímo"),
    "must_attack": ("must attack", "musí útočit"),
    **{word: (f"immune to {en}", f"imunita vůči {cs}") for word, (en, cs) in IMMUNITIES.items()},
}
_KEYWORD_HELP: Final[_Names] = {
    "flying": ("It can transfer into the air.", "Může se přesunout do vzduchu."),
    "swimming": ("It can transfer to the surface.", "Může se přesunout na hladinu."),
    "diving": ("It can transfer underwater.", "Může se přesunout pod vodu."),
    "mage": ("It can cast incantations and enchantments.", "Může sesílat zaklínadla a očarování."),
    "unique": ("It can't be played while a copy is in the battle.", "Nelze vyložit, dokud je v bitvě stejná karta."),
    "first_strike": (
        "It strikes first, and an enemy that it wounds doesn't strike back.",
        "Udeří jako první, a když protivníka zraní, ten už útok neoplácí.",
    ),
    "first_strike_fight": (
        "In a fight it strikes first, and an enemy that it wounds doesn't strike back.",
        "V zápase udeří jako první, a když protivníka zraní, ten už útok neoplácí.",
    ),
    "first_strike_shoot": (
        "It shoots first, and an enemy that it wounds doesn't shoot back.",
        "Střílí jako první, a když protivníka zraní, ten už útok neoplácí.",
    ),
    "auto_kill": ("Its wounds in combat kill at once.", "V souboji místo zranění rovnou zabíjí."),
    "auto_kill_fight": ("Its wounds in a fight kill at once.", "V zápase místo zranění rovnou zabíjí."),
    "auto_kill_shoot": ("Its wounds by shooting kill at once.", "Při střelbě místo zranění rovnou zabíjí."),
    "fragile": ("Any wound kills it.", "Už první zranění je smrtelné."),
    "cant_be_wounded": ("It takes no wounds, in combat or from cards.", "Nezraní ho souboj ani žádná karta."),
    "cant_attack": ("It can only defend.", "Může se jen bránit."),
    "cant_be_attacked": ("It can't be named as a defender.", "Nelze ho určit za obránce."),
    "cant_be_targeted": (
        "No card or ability can name it as a target.",
        "Nemůže být cílem žádné karty ani schopnosti.",
    ),
    "guardian": (
        "While it could be the defender, its controller's other warriors can't be attacked.",
        "Dokud může být obráncem on, nelze napadnout ostatní bojovníky téhož hráče.",
    ),
    "attacks_kin": (
        "It may attack warriors of its own affiliation.",
        "Smí napadnout i bojovníka se stejnou příslušností.",
    ),
    "attacks_from_zone": (
        "It may use a war zone when it attacks, too.",
        "Válečnou zónu smí využít i při útoku.",
    ),
    "cant_be_destroyed": (
        "Effects that destroy cards pass it over. A warrior can still be killed.",
        "Efekty, které ničí karty, na něj nepůsobí. Bojovníka lze stále zabít.",
    ),
    "cant_activate": (
        "The abilities that its controller would choose to use can't be. Those that act by themselves still do.",
        "Nelze použít schopnosti, o jejichž použití rozhoduje hráč. Ty, které působí samy, platí dál.",
    ),
    "cant_attack_directly": ("It can attack only warriors.", "Může napadat jen bojovníky."),
    "must_attack": (
        "In each turn in which it can attack, the last attack action is kept for it, and it attacks before the end.",
        "V každém tahu, kdy může útočit, je poslední útočná akce vyhrazena jemu a před koncem tahu zaútočí.",
    ),
    **dict.fromkeys(
        IMMUNITIES,
        (
            "Cards of that type can neither target it nor affect it with their abilities.",
            "Karty tohoto typu na něj nemohou cílit ani působit svými schopnostmi.",
        ),
    ),
}
_RULES: Final[_Names] = {
    "no_surprises": ("no surprises", "zákaz překvapení"),
    "no_attacks": ("no attacks", "zákaz útoků"),
    "no_mining": ("no mining", "zákaz těžby"),
    "mass_attack": ("mass attack", "hromadný útok"),
}


def look_up(table: _Names, word: str, lang: str) -> str:
    """The entry in `lang`. A word from a later version stands for itself."""
    entry = table.get(word)
    return entry[lang == "cs"] if entry else word.replace("_", " ")


def type_name(card_type: str, lang: str = "en") -> str:
    """A card type's name, in lower case."""
    return look_up(_TYPES, card_type, lang)


def type_help(card_type: str, lang: str = "en") -> str:
    """How cards of a type are played."""
    return look_up(_TYPE_HELP, card_type, lang)


def slot_name(slot: str, lang: str = "en") -> str:
    """The name of a kind of gear."""
    return look_up(_SLOTS, slot, lang)


def stat_name(stat: str, lang: str = "en") -> str:
    """The name of a stat or a tactic."""
    return look_up(_STATS, stat, lang)


def sphere_name(sphere: str, lang: str = "en") -> str:
    """A sphere's name."""
    return look_up(_SPHERES, sphere, lang)


def keyword_name(keyword: str, lang: str = "en") -> str:
    """A keyword as a card prints it."""
    return look_up(_KEYWORDS, keyword, lang)


def keyword_help(keyword: str, lang: str = "en") -> str:
    """What a keyword means, in a sentence."""
    return look_up(_KEYWORD_HELP, keyword, lang)


def rule_name(rule: str, lang: str = "en") -> str:
    """The name of a special rule that a player can be under."""
    return look_up(_RULES, rule, lang)


def affiliation_name(affiliation: str | None, pool: CardPool, lang: str = "en") -> str:
    """An affiliation's name, as the set that declares it gives it."""
    if affiliation is None or affiliation == NO_AFFILIATION:
        return "bez příslušnosti" if lang == "cs" else "unaffiliated"
    return _declared([each.affiliations.get(affiliation) for each in pool.sets], lang) or affiliation.capitalize()


def tag_name(tag: str, pool: CardPool, lang: str = "en") -> str:
    """A tag's name, as the set that declares it gives it. Counters are translated as the tag of their name is."""
    return _declared([each.tags.get(tag) for each in pool.sets], lang) or tag


def card_name(card_id: str, pool: CardPool, lang: str = "en") -> str:
    """A card's name; with its id if another card has that name too, and only its id if the pool lacks it."""
    if card_id not in pool:
        return card_id
    title = pool[card_id].title(lang)
    return title if len(pool._names.matches(title)) == 1 else f"{title} [{card_id}]"


def ability_name(ability: str, pool: CardPool, lang: str = "en") -> str:
    """The name of a named ability, which is given as "set:id"."""
    set_id, _, id = ability.partition(":")
    return _declared([each.abilities[id].name for each in pool.sets if each.id == set_id], lang) or id


def _declared(declarations: list[Mapping[str, str] | None], lang: str) -> str:
    return in_language(next(filter(None, declarations), {}), lang)
