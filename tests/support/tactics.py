"""Plain cards that the built-in bots have never met, for positions with one right answer."""

from functools import partial

import supertrooper as st
from supertrooper.cards import parse_set
from supertrooper.testing import Scenario

POOL = st.load_cards(
    parse_set("""
format = 1
id = "new"
card = [
  { id = "pawn", name = "Pawn", type = "warrior", fight = 2, shoot = 2, defence = 2, value = 2 },
  { id = "brute", name = "Brute", type = "warrior", fight = 5, shoot = 1, defence = 4, value = 4 },
  { id = "seal", name = "Seal", type = "warrior", fight = 1, shoot = 1, defence = 1, value = 4, keywords = "diving" },
  { id = "club", name = "Club", type = "gear", slot = "weapon", fight = 3 },
  { id = "wall", name = "Wall", type = "zone", defence = 4 },
  { id = "pit", name = "Pit", type = "zone", defence = -1 },
  { id = "mint", name = "Mint", type = "building", ability = [{ when = "turn_start", do = { gain_credits = 1 } }] },
  { id = "tap", name = "Tap", type = "building", ability = [{ when = "action", do = { gain_credits = 1 } }] },
  { id = "dice", name = "Dice", type = "building", ability = [{ when = "action", do = [
      { one_of = [{ gain_credits = 1 }, { lose_credits = 9, player = "you" }], random = true }] }] },
  { id = "zap", name = "Zap", type = "event", ability = [
      { when = "played", target = { type = "warrior" }, do = { wound = "target" } }] },
  { id = "duck", name = "Duck", type = "surprise", ability = [{ when = "played", target = { type = "warrior" }, do = [
      { prevent = "target" }] }] },
  { id = "rage", name = "Rage", type = "surprise", ability = [{ when = "played", if = "you_attack", do = [
      { add_stats = "attacker", fight = 3, until = "combat" }] }] },
  { id = "flex", name = "Flex", type = "building", ability = [{ when = "action", cost = { actions = 1 }, do = [
      { add_stats = { type = "warrior", owner = "you" }, fight = 3, defence = 3, until = "turn" }] }] },
  { id = "toss", name = "Toss", type = "building", ability = [{ when = "surprise", cost = { discard = 1 }, do = [
      { add_stats = { type = "warrior", owner = "you" }, fight = 1, until = "turn" }] }] },
  { id = "drill", name = "Drill", type = "building", ability = [
      { when = "surprise", target = { type = "warrior" }, do = { add_stats = "target", fight = 1, until = "turn" } }] },
  { id = "horn", name = "Horn", type = "event", ability = [{ when = "played", do = [
      { impose = "mass_attack", player = "you", until = "turn" }] }] },
  { id = "sale", name = "Sale", type = "event", ability = [{ when = "played", do = [
      { price = { owner = "you", type = "warrior" }, credits = -4, until = "turn" }] }] },
  { id = "nap", name = "Nap", type = "event", ability = [{ when = "played", do = [
      { extra_actions = 2, turn = "next" }] }] },
  { id = "fog", name = "Fog", type = "event", ability = [{ when = "played", do = [
      { impose = "no_attacks", player = "opponent", until = "next_turn" }] }] },
  { id = "jab", name = "Jab", type = "event", ability = [
      { when = "played", target = { type = "warrior", value = { at_most = 2 } }, do = { wound = "target" } }] },
  { id = "salve", name = "Salve", type = "event", value = 4, ability = [
      { when = "played", target = { type = "warrior" }, do = { heal = "target" } }] },
  { id = "pinch", name = "Pinch", type = "surprise", ability = [{ when = "played", do = { take_credits = 3 } }] },
  { id = "veto", name = "Veto", type = "surprise", ability = [
      { when = "played", target = { in = "queue", type = "event" }, do = { cancel = "target" } }] },
  { id = "dear-nope", name = "Dear Nope", type = "surprise", value = 4, ability = [
      { when = "played", target = { in = "queue", type = "surprise" }, do = { cancel = "target" } }] },
  { id = "rob", name = "Rob", type = "event", ability = [
      { when = "played", do = { discard = 1, player = "opponent" } }] },
  { id = "fury", name = "Fury", type = "surprise", ability = [{ when = "played", if = "you_defend", do = [
      { add_stats = "defender", fight = 3, shoot = 3, defence = 9, until = "combat" }] }] },
  { id = "nope", name = "Nope", type = "surprise", ability = [
      { when = "played", target = { in = "queue", type = "surprise" }, do = { cancel = "target" } }] },
]
""")
)
position = partial(Scenario, cards=POOL)


def finish_turn(scenario, bot, seat=0, other=lambda view, decision: decision.options[0]):
    """The bot plays one seat to the end of the turn, and by default the others pass. Returns the bot's choices."""
    game, turn, chosen = scenario.game, scenario.game.turn, []
    while game.result is None and game.turn == turn:
        decision = game.decision
        if decision.seat == seat:
            chosen.append(bot(game.view(seat), decision))
        game.choose(chosen[-1] if decision.seat == seat else other(game.view(decision.seat), decision))
    return chosen
