"""Rules 6.1 and 6.2."""

from itertools import product

import pytest
from support.drill import ANY_WARRIOR, GRUNT, event, surprise, table, warrior

import supertrooper as st
from supertrooper.testing import Placed, Side

DUCK = warrior("Duck", 3, 3, 3, 3, keywords=["flying", "swimming", "diving"])
SPHERES = ["ground", "air", "surface", "underwater"]

# As the rulebook prints it: a row for each defender, and a column for each attacker.
ALLOWED = {
    "ground": ["fight shoot", "fight shoot", "shoot", ""],
    "air": ["shoot", "fight shoot", "shoot", ""],
    "surface": ["shoot", "fight shoot", "fight shoot", "fight shoot"],
    "underwater": ["", "", "shoot", "fight shoot"],
}


def destinations(s):
    return [option.sphere for option in s.decision.options if option.kind == "transfer"]


def test_a_warrior_arrives_on_the_ground_and_a_transfer_costs_an_action():
    s = table(Side(hand=[DUCK])).play(DUCK).resolve()
    assert s.card(DUCK).sphere == "ground"
    assert (s.transfer(DUCK, "air").resolve().card(DUCK).sphere, s.view().actions) == ("air", 0)


@pytest.mark.parametrize(("keyword", "sphere"), [("flying", "air"), ("swimming", "surface"), ("diving", "underwater")])
def test_each_sphere_needs_its_ability_and_the_ground_needs_none(keyword, sphere):
    mover = warrior("Mover", 1, 1, 1, 1, keywords=keyword)
    s = table(Side(battle=[mover, GRUNT]))
    assert destinations(s) == [sphere]
    assert destinations(s.transfer(mover, sphere).resolve()) == ["ground"]


def test_a_transfer_goes_from_any_sphere_to_any_other():
    assert destinations(table(Side(battle=[Placed(DUCK, sphere="underwater")]))) == ["ground", "air", "surface"]


def test_a_warrior_that_loses_the_ability_is_put_on_the_ground():
    clip = event("Clip", {"remove": "flying", "from": "target", "until": "turn"}, target=ANY_WARRIOR)
    s = table(Side(hand=[clip]), Side(battle=[Placed(DUCK, sphere="air")])).play(clip, DUCK).resolve()
    assert s.card(DUCK).sphere == "ground"


def test_a_transfer_fails_if_the_ability_is_lost_before_it_resolves():
    clip = surprise("Clip", {"remove": "flying", "from": "target", "until": "turn"}, target=ANY_WARRIOR)
    s = table(Side(battle=[DUCK]), Side(hand=[clip])).transfer(DUCK, "air").play(clip, DUCK).resolve()
    assert (s.card(DUCK).sphere, s.events("sphere")) == ("ground", [])


@pytest.mark.parametrize(("attacker", "defender", "tactic"), list(product(SPHERES, SPHERES, ["fight", "shoot"])))
def test_the_spheres_decide_which_tactics_are_allowed(attacker, defender, tactic):
    s = table(Side(battle=[Placed(DUCK, sphere=attacker)]), Side(battle=[Placed(DUCK, sphere=defender)]))
    if tactic in ALLOWED[defender][SPHERES.index(attacker)]:
        s.attack(DUCK, DUCK, tactic).resolve()
        assert (s.card(DUCK, 0).wounded, s.card(DUCK, 1).wounded) == (True, True)
    else:
        with pytest.raises(st.IllegalChoice):
            s.attack(DUCK, DUCK, tactic)
