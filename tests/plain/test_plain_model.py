"""The engine agrees with the plain model, and the model would notice if it didn't."""

import pytest

from plain import symmetries
from plain.faults import OLD_FAULTS, broken, dropped_refreshes, old_faults
from plain.lockstep import lockstep
from plain.tables import GAMES_PER_SET
from supertrooper.engine import COMPILED

# For each way of breaking the engine, the staples that can show it, and the game from which to look.
SHOWN_BY = {
    "a name finds only one member of a pair": ("cat heckler chapel zap", 3),
    "a pair gets a bonus twice": ("cat heckler chapel overclock", 3),
    "a pair leaves twice": ("cat heckler chapel sexton boot", 1),
    "a pair returns the wrong card": ("cat heckler chapel zap boot", 22),
    "a borrowed link is for ever": ("cat heckler chapel borrow", 2),
    "a link joins bystanders": ("groom boot", 59),
    "control lags along a chain": ("cat leash", 1),
    "an immunity undoes itself": ("abbot cat mast", 0),
    "a resolving effect reads printed stats": ("cat overclock", 1),
    "a number in a price's filter reads 0": ("cat overclock", 1),
    "a dead target still exists": ("cat zap", 1),
    "a dead attacker reads 0": ("heckler toll boot", 69),
    "a lost target's controller is you": ("cat fine", 0),
    "a card with a host never fizzles": ("cat curse boot", 1),
    "together is one part after another": ("cat volley", 4),
    "a copy is no event": ("cat encore windfall veto", 7),
    "a copy ignores its condition": ("cat encore windfall", 0),
    "a withdrawn defender is replaced": ("heckler groom shove", 1),
    "the enemy is not the new defender": ("heckler shove", 72),
    "a war zone is not tested again": ("heckler trench toll", 1),
    "chosen gear misses its arrival": ("cat pike club", 0),
    "board/combat.py begin 1": ("heckler trench", 1),
    "board/combat.py choose_zone 1": ("heckler trench", 0),
    "board/combat.py finish 1": ("heckler trench", 0),
    "board/gear.py choose 1": ("heckler pike club", 0),
    "board/lasting.py put_on_card 1": ("cat borrow", 0),
    "board/lasting.py expire 1": ("cat borrow", 1),
    "board/moves.py arrive 1": ("abbot cat", 1),
    "board/moves.py depart 1": ("scout cat", 0),
    "board/moves.py remove_from_battle 1": ("cat leash boot", 1),
    "board/settle.py settle 1": ("wary zap", 0),
    "board/settle.py settle 2": ("cat heckler wings boot", 16),
    "board/triggers.py _listeners 1": ("abbot sexton cat", 0),
    "effects/card_effects.py link 1": ("cat heckler chapel", 50),
    "effects/combat_effects.py swap_defender 1": ("heckler trench shove", 78),
    "effects/combat_effects.py withdraw 1": ("heckler trench shove", 1),
    "effects/interpreter.py run 1": ("scout overclock", 1),
    "effects/interpreter.py run 2": ("scout overclock", 0),
    "effects/moving.py can_go 1": ("abbot heckler rally pike", 39),
    "play/commit.py enter_trigger 1": ("wary cat sexton zap", 2),
    "play/leaving.py _return_what_they_hold 1": ("heckler rally", 6),
    "play/leaving.py _return_what_they_hold 2": ("heckler borrow rally", 40),
    "play/queue.py resolve_top 1": ("wary heckler", 1),
    "play/start.py set_up 1": ("heckler zap", 0),
    "play/start.py _arrive 1": ("cat mast grudge", 0),
    "play/turn.py _cards_to_draw 1": ("heckler library borrow", 2),
    "play/turn.py forget_recent 1": ("wary heckler grudge zap", 16),
}


@pytest.mark.parametrize("first", range(0, 6 * GAMES_PER_SET, GAMES_PER_SET))
def test_the_engine_and_the_model_agree_at_every_decision(first):
    assert sum(lockstep(seed) for seed in range(first, first + GAMES_PER_SET)) > 20 * GAMES_PER_SET


@pytest.mark.parametrize("symmetry", symmetries.ALL, ids=lambda symmetry: symmetry.__name__)
def test_what_should_change_nothing_changes_nothing(symmetry):
    assert sum(symmetry(seed) for seed in range(30)) > 300


def disagrees(seed, only):
    try:
        lockstep(seed, only=only)
    except AssertionError:
        return True
    return False


@pytest.mark.skipif(COMPILED, reason="compiled functions can't be replaced")
def test_every_old_fault_and_every_dropped_refresh_is_noticed():
    faults = dict([*old_faults(), *dropped_refreshes()])
    assert faults.keys() == SHOWN_BY.keys()
    assert len(faults) > len(OLD_FAULTS) + 20
    for name, (only, first) in SHOWN_BY.items():
        with broken(*faults[name]):
            seed = next((seed for seed in range(first, first + 300) if disagrees(seed, only)), None)
        assert seed is not None, f"the model doesn't notice: {name}"
        assert not disagrees(seed, only)
