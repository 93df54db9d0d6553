"""Games in this process: any start, any number of seats, undo, saving, and two people at one screen."""

import random

import pytest
from support.wire import GRUNTS, SHORT, Recorder, deck, passive

import supertrooper as st
from supertrooper.net import Clock

MIXED = deck(grunt=12, windfall=4, veto=4)
LONG = st.Rules(min_deck=1, max_turns=30)


def until(seat, wanted):
    while not wanted(now := seat.poll(timeout=None)):
        pass
    return now


def my_move(seat):
    """The next snapshot with a main decision or a result. Everything before it gets its first option."""
    while True:
        now = until(seat, lambda each: each.decision or (each.view and each.view.result))
        if now.view.result or now.decision.kind == "main":
            return now
        seat.choose(0)


def kind(now, wanted):
    return next(option for option in now.decision.options if option.kind == wanted)


@pytest.mark.parametrize("seats", [2, 3])
def test_each_undo_gives_back_the_position_before_one_finished_move(seats):
    chance, before_moves = random.Random(seats), []
    with st.ThreadedSeat.local(["random"] * (seats - 1), [MIXED] * seats, rules=LONG, seed=3) as seat:
        while len(before_moves) < 12:
            now = until(seat, lambda each: each.decision)
            if not now.decision.can_back:
                start = now
            option = chance.choice(now.decision.options)
            seat.choose(option)
            if option.commits and option.kind != "pass":
                before_moves.append(start)
        for start in reversed(before_moves):
            seat.undo()
            now = seat.poll(timeout=None)
            assert (now.view, now.decision.options) == (start.view, start.decision.options)
            assert [event.number for event in now.events] == list(range(len(now.events)))
        with pytest.raises(st.IllegalChoice, match="no move to take back"):
            seat.undo()


def test_an_undone_question_cannot_be_answered():
    with st.ThreadedSeat.local(passive, [GRUNTS] * 2, rules=LONG, first=0) as seat:
        seat.choose(kind(my_move(seat), "mine"))
        my_move(seat)
        seat.undo()
        with pytest.raises(st.IllegalChoice):
            seat.choose(0)


def test_an_undo_reopens_a_finished_game_and_its_bot_starts_again():
    starts = []

    class Counting(Recorder):
        async def start(self, info):
            starts.append(info.seat)

    with st.ThreadedSeat.local(Counting(passive), [GRUNTS] * 2, rules=SHORT, first=0) as seat:
        while not (end := my_move(seat)).view.result:
            last = end
            seat.choose(0)
        seat.undo()
        assert my_move(seat).view == last.view
        seat.choose(0)
        assert my_move(seat).view.result == end.view.result
    assert starts == [1, 1]


def test_an_unfinished_game_is_saved_and_goes_on_as_it_would_have(tmp_path):
    with st.ThreadedSeat.local(passive, [MIXED] * 2, rules=LONG, first=1, replay=tmp_path / "auto.replay") as seat:
        assert my_move(seat).view.turn == 2
        seat.choose(0)
        saved = my_move(seat)
        seat.save(tmp_path / "mine.replay")
        seat.choose(0)
        later = my_move(seat)
    assert st.load_replay(tmp_path / "auto.replay").game_at().view(0) == later.view
    game = st.load_replay(tmp_path / "mine.replay").game_at()
    with st.ThreadedSeat.local(passive, game=game) as seat:
        assert my_move(seat).view == saved.view
        seat.choose(0)
        assert my_move(seat).view == later.view
    assert game.view(0) == saved.view


def test_a_person_can_take_any_seat_among_several_bots():
    with st.ThreadedSeat.local(["random", passive, passive], [GRUNTS] * 4, rules=SHORT, seat=2, name="Ada") as seat:
        while not (now := my_move(seat)).view.result:
            seat.choose(0)
    assert (seat.number, now.names) == (2, ("Bot", "Bot (2)", "Ada", "Bot (3)"))
    assert len(now.view.result.places) == 4


def test_a_local_clock_runs_out():
    with st.ThreadedSeat.local(passive, [GRUNTS] * 2, rules=SHORT, first=0, clock=Clock(decision=0.05)) as seat:
        result = until(seat, lambda each: each.view and each.view.result).view.result
    assert (result.winner, result.reason) == (1, "timeout")


def test_two_people_have_a_seat_each_and_see_only_their_own_hands():
    with st.ThreadedSeat.local("human", [GRUNTS, deck(giant=20)], rules=SHORT, first=0, bot_name="Bo") as ada:
        _, bo = ada.people
        for each in ada.people:
            each.pass_until([], keep=True)
        start = my_move(ada)
        ada.choose(kind(start, "end_turn"))
        theirs = my_move(bo)
        assert (theirs.names, theirs.view.seat) == (("Player", "Bo"), 1)
        assert (theirs.view.players[0].hand, start.view.players[1].hand) == ((), ())
        ada.undo()
        assert my_move(ada).view == start.view
        assert bo.poll(timeout=None).decision is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bot": [], "decks": [GRUNTS]}, "1 to 9 opponents"),
        ({"bot": [passive] * 2, "decks": [GRUNTS] * 2}, "needs 3 decks"),
        ({"bot": passive, "decks": [GRUNTS] * 2, "first": 2}, "first must be"),
        ({"bot": passive, "decks": [GRUNTS] * 2, "seat": 2}, "your seat must be"),
        ({"bot": passive, "game": st.Game([GRUNTS] * 3, rules=SHORT)}, "needs 2 opponents"),
        ({"bot": passive, "game": st.Game([GRUNTS] * 2, rules=SHORT), "first": 0}, "has its own"),
        ({"bot": passive, "game": "saved.replay"}, "game must be a Game"),
    ],
)
def test_a_table_that_cannot_be_set_is_refused_in_words(arguments, words):
    with pytest.raises(st.InputError, match=words):
        st.ThreadedSeat.local(**arguments)


def test_a_finished_game_is_refused_with_the_way_to_an_earlier_position():
    game = st.Game([GRUNTS] * 2, rules=SHORT)
    game.concede(0)
    with pytest.raises(st.InputError, match=r"is over; replay.game_at\(turn="):
        st.ThreadedSeat.local(passive, game=game)
