"""How effects are written: a table whose first key is the verb."""

from typing import Final

from supertrooper.cards import effects as e
from supertrooper.cards import words as w
from supertrooper.cards.format.references import (
    CONDITION,
    COUNT,
    COUNTER,
    FLAG,
    KEYWORD,
    NUMBER,
    RESOURCES,
    SELECTOR,
    STATS,
    head,
)
from supertrooper.cards.format.shapes import Declared, Many, Named, Whole, Word, Yes
from supertrooper.cards.format.tables import Choice, Key, TableOf

EFFECT: Final[Named] = Named(
    "effect",
    lambda: Choice(
        "an effect",
        '{ wound = "target" } or { draw = 1 }',
        *_on_cards(),
        *_on_players(),
        *_lasting(),
        *_rules(),
        *_steering(),
        words={"end_combat": e.EndCombat()},
    ),
)
EFFECTS: Final = Many(EFFECT, least=1)


_UNTIL: Final = Key("until", Word(w.Duration), 'How long it lasts. Left out under when = "always".')


def _on(verb: str, doc: str, *, new: bool = False) -> Key:
    return head(verb, SELECTOR, "cards", doc, new=new)


def _on_cards() -> list[TableOf]:
    to = head("to", Word(w.Destination), "to", "Where the cards go.")
    onto = Key("onto", SELECTOR, "For a card that comes into the battle and needs a host: the oldest of these.")
    return [
        TableOf(e.Wound, _on("wound", "Wound these warriors.")),
        TableOf(e.Heal, _on("heal", "Heal these warriors.")),
        TableOf(e.Kill, _on("kill", "Kill these warriors, scoring for the opponent's.")),
        TableOf(e.Destroy, _on("destroy", "Send these cards to the grave, scoring nothing.")),
        TableOf(e.Prevent, _on("prevent", "Prevent the next wound to each of these warriors this turn.")),
        TableOf(
            e.Move,
            _on("move", "Move all these cards."),
            to,
            onto,
            Key("choose_host", Yes(), 'You pick each card\'s host among those of "onto".', new=True),
            Key("random", COUNT, "Only so many of the cards, picked by chance.", new=True),
        ),
        TableOf(
            e.Transfer,
            _on("transfer", "Move these warriors to another sphere."),
            head("to", Word(w.Sphere), "to", "The sphere that they go to."),
        ),
        TableOf(
            e.AddCounters,
            head("add_counters", COUNTER, "name", "Put counters of this name on cards."),
            _on("to", "The cards that get the counters."),
            Key("amount", NUMBER, "How many; a negative amount takes them off."),
        ),
        TableOf(e.Link, _on("link", "Link two warriors."), Key("to", SELECTOR, "The second warrior.")),
        TableOf(e.FollowUp, _on("follow_up", "These warriors may each attack the opponent directly this turn.")),
        TableOf(e.AttackNow, _on("attack_now", "These warriors attack at once, for no action.", new=True)),
        TableOf(e.Copy, _on("copy", "Put copies of these events from a grave into the Queue.")),
        TableOf(
            e.Cancel,
            _on("cancel", "Cancel these items in the Queue."),
            Key("to", Word("grave", "hand", "deck_top", "deck_bottom", "removed"), "Where a cancelled card goes."),
        ),
        TableOf(e.SwapDefender, _on("swap_defender", "Make this warrior the defender.")),
        TableOf(e.SetTactic, head("set_tactic", Word("fight", "shoot", "other"), "to", "Change the combat's tactic.")),
        TableOf(e.Withdraw, _on("withdraw", "Take these warriors out of the combat.")),
        TableOf(e.Look, _on("look", "Look at a hand, or at the top of a deck.")),
        TableOf(
            e.Fetch,
            _on("fetch", "Look at a hand, a deck or its top, and move matching cards of your choice."),
            to,
            Key("count", COUNT, "Up to how many."),
            onto,
            Key("rest", Word("stay", "deck_bottom", "grave"), "Where the rest of a deck's top goes."),
            Key("must", Yes(), "You must take cards while any match.", new=True),
        ),
    ]


def _on_players() -> list[TableOf]:
    def amount(verb: str, doc: str) -> Key:
        return head(verb, NUMBER, "amount", doc)

    player = Key("player", Word(w.Who), "Who; you, if left out.")
    # "Lose 2" reads as your own loss and is usually meant for the opponent, so the card has to say.
    loser = head("player", Word(w.Who), "player", 'Who: "you", "opponent", "everyone" or "controller".')
    return [
        *(TableOf(e.Gain, amount(f"gain_{x}", f"A player gains {x}."), player, resource=x) for x in RESOURCES),
        *(TableOf(e.Lose, amount(f"lose_{x}", f"A player loses {x}."), loser, resource=x) for x in RESOURCES),
        *(TableOf(e.Take, amount(f"take_{x}", f"You take {x} from the opponent."), resource=x) for x in RESOURCES),
        TableOf(
            e.ExtraActions,
            amount("extra_actions", "A player gets more actions."),
            Key("kind", Word("ordinary", "attack"), "The kind of action."),
            Key("turn", Word("this", "next"), "The turn in which they get them."),
            player,
        ),
        TableOf(e.Draw, amount("draw", "A player draws cards."), player),
        TableOf(e.Discard, amount("discard", "A player discards cards."), loser, Key("random", FLAG, "Chance picks.")),
    ]


def _lasting() -> list[TableOf]:
    against = Key("against", SELECTOR, "It holds only in combat with such a warrior.", new=True)
    stats = [Key(stat, NUMBER, f"The {stat}.") for stat in STATS]
    keywords = Many(KEYWORD, least=1)
    return [
        TableOf(e.AddStats, _on("add_stats", "Add to these warriors' stats."), *stats, _UNTIL, against),
        TableOf(e.SetStats, _on("set_stats", "Replace these warriors' printed stats."), *stats, _UNTIL),
        TableOf(
            e.DoubleStats,
            _on("double_stats", "Double stats of these warriors."),
            head("stats", Many(Word(w.Stat), least=1), "stats", "The stats to double."),
            _UNTIL,
        ),
        TableOf(
            e.SwapStats,
            _on("swap_stats", "Swap two stats of these warriors."),
            head("stats", Many(Word(w.Stat), least=2, most=2), "stats", "The two stats to swap."),
            _UNTIL,
        ),
        TableOf(
            e.GearBonus,
            _on("gear_bonus", "Change the bonuses that this gear gives."),
            Key("add", Whole(), "Add this to each."),
            Key("double", FLAG, "Then double each."),
            _UNTIL,
        ),
        TableOf(
            e.KillBonus,
            _on("kill_bonus", "Kills by these warriors score more."),
            head("amount", NUMBER, "amount", "The extra reputation."),
            _UNTIL,
        ),
        TableOf(
            e.Grant, head("grant", keywords, "keywords", "Give keywords."), _on("to", "Who gets them."), _UNTIL, against
        ),
        TableOf(
            e.Remove, head("remove", keywords, "keywords", "Take keywords."), _on("from", "Who loses them."), _UNTIL
        ),
        TableOf(e.Control, _on("control", "You control these cards."), _UNTIL),
        TableOf(
            e.Price,
            _on("price", "Playing these cards costs more, or less."),
            Key("credits", NUMBER, "The change in credits."),
            Key("actions", Whole(), "The change in actions."),
            _UNTIL,
        ),
        TableOf(
            e.Impose,
            head("impose", Word(w.PlayerRule), "rule", "Put a player under a special rule."),
            head("player", Word("you", "opponent", "everyone"), "player", 'Who: "you", "opponent" or "everyone".'),
            _UNTIL,
        ),
    ]


def _rules() -> list[TableOf]:
    player = Key("player", Word("you", "opponent", "everyone"), "Who; you, if left out.")
    tactic = Key("tactic", Word(w.Tactic), "The only tactic that is barred.")

    def on_playing(rule: str, doc: str) -> TableOf:
        return TableOf(e.PlayRule, _on(rule, doc, new=True), _UNTIL, rule=rule)

    def between(rule: str, doc: str, *more: Key) -> TableOf:
        matching = head(rule, SELECTOR, "matching", doc, new=True)
        return TableOf(
            e.CardRule, matching, _on("for", "The cards that are under this rule."), *more, _UNTIL, rule=rule
        )

    def identity(kind: str, verb: str, cards: str) -> TableOf:
        names = head(f"{verb}_{kind}", Many(Declared(kind), least=1), "names", f"{verb.title()} {kind}s.", new=True)
        return TableOf(e.Identity, names, _on(cards, "The cards."), _UNTIL, kind=kind, removes=verb == "remove")

    def scoring(verb: str, role: str, doc: str) -> TableOf:
        scorer = head("for", Word("you", "victim", "nobody"), "player", 'Who scores: "you", "victim" or "nobody".')
        return TableOf(e.Scoring, _on(verb, doc, new=True), scorer, _UNTIL, role=role)

    def drawing(kind: str, doc: str) -> TableOf:
        return TableOf(e.Drawing, head(kind, NUMBER, "amount", doc, new=True), player, _UNTIL, kind=kind)

    passed_over = head("player_immune_to", SELECTOR, "matching", "Such cards can't affect a player.", new=True)
    return [
        on_playing("cant_play", "These cards can't be played."),
        on_playing("as_surprise", "These cards can be played whenever a surprise can."),
        on_playing("cant_cancel", "These cards can't be cancelled."),
        between("immune_to", "Such cards can neither target nor affect it."),
        between("cant_attach", "Such cards can't be attached to it."),
        between("cant_cast", "It can't cast such spells."),
        between("may_use", "It may use such gear, spells and war zones whatever their affiliation."),
        between("cant_attack", "It can't attack such warriors.", tactic),
        between("cant_be_attacked_by", "Such warriors can't attack it.", tactic),
        TableOf(e.PlayerImmunity, passed_over, player, _UNTIL),
        *(identity(kind, *verb) for kind in ("tag", "affiliation") for verb in (("grant", "to"), ("remove", "from"))),
        scoring("death_scores", "victim", "Killing these warriors scores for somebody else."),
        scoring("kills_score", "killer", "Kills by these warriors score for somebody else."),
        drawing("hand_size", "A player draws up to so many more cards as their turn starts."),
        drawing("turn_draw", "A player draws so many more cards as their turn starts."),
    ]


def _steering() -> list[TableOf]:
    return [
        TableOf(
            e.Choose,
            _on("choose", 'Pick among these cards, without targeting. They become "chosen".'),
            Key("count", COUNT, "How many."),
            Key("up_to", FLAG, "Fewer will do."),
            Key("by", Word("you", "opponent", "random"), "Who picks."),
        ),
        TableOf(
            e.If,
            head("if", CONDITION, "condition", "Do one thing or another."),
            head("then", EFFECTS, "then", "The effects if the condition holds."),
            Key("else", EFFECTS, "The effects if it doesn't.", field="otherwise"),
        ),
        TableOf(
            e.May,
            head("may", EFFECTS, "effects", "You choose whether to do these."),
            Key("pay", Whole(0), "The credits that it costs."),
        ),
        TableOf(
            e.OneOf,
            head("one_of", Many(EFFECTS, least=2), "modes", "You choose one of these."),
            Key("random", FLAG, "Chance chooses."),
        ),
        TableOf(e.Together, head("together", EFFECTS, "effects", "Select the cards for all these before doing any.")),
    ]


def verb(effect: e.Effect) -> str:
    """The word that `effect` is written with, in quotes."""
    assert isinstance(EFFECT.shape, Choice)
    return f'"{EFFECT.shape.name_of(effect)}"'
