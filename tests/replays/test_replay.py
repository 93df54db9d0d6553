import gzip
import json
import pickle
import random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as some
from support.stored import DECK, RULES, eager, moves_of, new_setup, with_one_wrong_value

import supertrooper as st
from supertrooper.replays import ReplayError, ReplayMismatch
from supertrooper.replays.encoding import MAX_BYTES


@pytest.fixture(scope="module")
def played():
    """A finished game, its moves, and the bytes of its replay."""
    setup = new_setup(seed=2**127 + 5, tokens=("token-digest", ""), password="password-digest")
    game = setup.game()
    moves = list(moves_of(game))
    return game, moves, st.Replay.from_moves(setup, moves).to_bytes()


@pytest.fixture
def document(played):
    return json.loads(gzip.decompress(played[2]))


def read(document):
    return st.Replay.from_bytes(json.dumps(document).encode())


def play_on(game, steps=10_000):
    chance = random.Random(1)
    while game.decision and len(game.choices) < steps:
        game.choose(eager(game.decision, chance))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_frames_are_what_the_viewer_saw(played, seat):
    original, moves, data = played
    game, seen = new_setup(seed=original.seed).game(), 0
    expected = []
    for move in (None, *moves):
        if move:
            move.apply(game)
        if events := game.events(seat, seen):
            expected.append((tuple(events), game.view(seat)))
            seen += len(events)

    frames = st.Replay.from_bytes(data).frames(seat)

    assert [
        (frame.events, evolve(frame.view, work=view.work)) for frame, (_, view) in zip(frames, expected, strict=True)
    ] == expected


def test_with_all_cards_open_both_hands_and_every_draw_show(played):
    replay = st.Replay.from_bytes(played[2])

    hands = set()
    for frame, *own in zip(replay.frames(open=True), replay.frames(0), replay.frames(1), strict=True):
        for event in frame.events:
            assert event.kind != "move" or event.card
            if event.kind == "move" and event.origin == "hand":
                hands.remove((event.id, event.card))
            if event.kind == "move" and event.destination == "hand":
                hands.add((event.new_id, event.card))
        shown = [(card.id, card.card) for player in frame.view.players for card in player.hand]
        assert sorted(shown) == sorted(hands)
        assert len(dict(shown)) == len(shown)
        assert [card for _, card in shown] == [
            card.card for seat in (0, 1) for card in own[seat].view.players[seat].hand
        ]


def test_showing_never_runs_the_engine(played, monkeypatch):
    game, _, data = played
    monkeypatch.delattr(st.Game, "__init__")

    replay = st.Replay.from_bytes(data)

    assert replay.frames(open=True)[-1].view.result == replay.result == game.result
    assert replay.events(1) == game.events(1)


def test_a_replay_keeps_none_of_the_tables_secrets(played):
    assert b"digest" not in gzip.decompress(played[2])


def test_a_replay_survives_a_file_and_a_pickle(played, tmp_path):
    replay, path = st.Replay.from_bytes(played[2]), tmp_path / "nová složka" / "hra.replay"

    st.save_replay(replay, path)

    assert st.load_replay(path) == replay == pickle.loads(pickle.dumps(replay))
    assert (replay.seed, replay.names, replay.decks, replay.rules) == (2**127 + 5, ("Ada", "Bo"), (DECK, DECK), RULES)
    assert [each.name for each in path.parent.iterdir()] == ["hra.replay"]
    replay.verify()


def test_a_save_that_fails_leaves_the_old_file(played, tmp_path, monkeypatch):
    def no_space(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.replay"
    path.write_bytes(b"the old one")
    monkeypatch.setattr("os.fsync", no_space)

    with pytest.raises(st.SupertrooperError, match=r"game\.replay: the replay can't be written: No space"):
        st.save_replay(st.Replay.from_bytes(played[2]), path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"the old one"]


@pytest.mark.parametrize("settings", [{}, {"auto_pass": True}, {"first": 1}, {"seed": None}, {"seed": -3}])
def test_a_plain_game_loop_can_make_one(settings):
    game = st.Game([DECK, DECK], rules=RULES, **{"seed": 4} | settings)
    play_on(game)

    replay = st.Replay.from_bytes(st.Replay.from_game(game).to_bytes())

    assert (replay.result, replay.events(0)) == (game.result, game.events(0))
    replay.verify()


def test_its_choices_repeat_the_game_without_the_steps_back(played):
    original, moves, data = played
    replay = st.Replay.from_bytes(data)

    game = st.Game(replay.decks, seed=replay.seed, rules=replay.rules, first=replay.first, cards=replay.cards)
    for option in replay.choices:
        game.choose(option)

    assert any(move.kind == "back" for move in moves)
    assert (replay.choices, game.events(0)) == (original.choices, original.events(0))


def test_a_game_can_be_saved_unfinished_or_conceded():
    game = st.Game([DECK, DECK], rules=RULES, seed=4)
    play_on(game, steps=20)
    unfinished = st.Replay.from_game(game)
    game.concede(0, "timeout")
    conceded = st.Replay.from_game(game)

    assert (unfinished.result, conceded.result) == (None, game.result)
    unfinished.verify()
    conceded.verify()


def test_a_sampled_game_has_no_replay():
    game = st.Game([DECK, DECK], rules=evolve(RULES, open_decklists=True), seed=4)
    play_on(game, steps=20)

    for view in (game.view(0), st.Game([DECK, DECK], seed=4).view(0)):
        with pytest.raises(st.InputError, match="a sample began in the middle of a game"):
            st.Replay.from_game(st.Game.sample(view, seed=1))


def stronger_cadets(document):
    document["sets"][0]["card"][0]["fight"] += 1


def another_seed(document):
    document["setup"]["seed"] = "6"


def an_option_not_on_offer(document):
    document["moves"][2]["option"] = {"kind": "yes"}


def an_event_changed(document):
    next(each for each in document["events"][1] if each["kind"] == "reputation")["after"] = 19


def an_event_added(document):
    for log in document["events"]:
        log.append(log[-1])


def a_view_changed(document):
    document["frames"][0]["views"][2]["players"][1]["credits"] = 50


def a_frame_dropped(document):
    del document["frames"][-1]


def another_winner(document):
    document["result"]["winner"] = 1 - document["result"]["winner"]


@pytest.mark.parametrize(
    ("doctor", "named"),
    [
        (another_seed, r"^at the deal: for seat 0 the record has Event\("),
        (stronger_cadets, r"^at move \d+ \(turn \d+.*printed.fight = 2, and the engine 3$"),
        (an_option_not_on_offer, r"^at move 3 \(turn 1, seat \d, Option\(kind='yes'\)\): the engine refuses it"),
        (an_event_changed, r"for seat 1 the record has Event\(.*after=19"),
        (an_event_added, "and the engine no more events"),
        (a_view_changed, r"for spectators the record has players\[1\].credits = 50, and the engine 5$"),
        (a_frame_dropped, "frames don't fall where its events do"),
        (another_winner, "^at the end: the record has Result"),
    ],
)
def test_verifying_names_the_first_mismatch(document, doctor, named):
    doctor(document)
    replay = read(document)

    with pytest.raises(ReplayMismatch, match=named):
        replay.verify()


def test_a_mismatch_says_when_the_rules_were_others(document):
    another_seed(document)

    with pytest.raises(ReplayMismatch, match="It was played by rules 99"):
        read(document | {"rules_version": 99}).verify()


def test_a_newer_replay_says_so_whatever_else_it_holds():
    with pytest.raises(ReplayError, match=r"in format 3, .* install a newer one"):
        read({"format": "supertrooper-replay", "version": 3})


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: b"", "not a supertrooper replay"),
        (lambda data: b"3 Cadet\n", "not a supertrooper replay"),
        (lambda data: b"[" * 100_000, "not a supertrooper replay"),
        (lambda data: data[:-20], "damaged"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "damaged"),
        (lambda data: gzip.decompress(data)[:-20], "damaged"),
        (lambda data: gzip.compress(bytes(2**20)) * 1000, "larger than a replay may be"),
        (lambda data: b" " * (MAX_BYTES + 1), "larger than a replay may be"),
    ],
)
def test_a_bad_file_gets_an_error_that_names_it(played, tmp_path, spoil, said):
    path = tmp_path / "bad.replay"
    path.write_bytes(spoil(played[2]))

    with pytest.raises(ReplayError, match=rf"bad\.replay: .*{said}"):
        st.load_replay(path)


def test_a_deck_of_billions_is_refused_before_it_is_built(document):
    document["setup"]["decks"][0]["cards"]["drill:cadet"] = 10**12

    with pytest.raises(ReplayError, match="more than 1000 cards"):
        read(document)


@pytest.fixture(scope="module")
def short():
    game = st.Game([DECK, DECK], rules=evolve(RULES, hand_size=2), seed=4)
    play_on(game, steps=4)
    return gzip.decompress(st.Replay.from_game(game).to_bytes())


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(chance=some.randoms(use_true_random=True))
def test_any_one_wrong_value_is_an_error_or_harmless(short, chance):
    try:
        replay = st.Replay.from_bytes(with_one_wrong_value(short, chance))
        frames = replay.frames(open=True)
        replay.verify()
    except ReplayError, ReplayMismatch:
        return
    assert frames[-1].view.players == st.Replay.from_bytes(short).frames(open=True)[-1].view.players
