"""Games in one process, and the same games over TCP."""

import pytest
import trio
from support.wire import GRUNTS, POOL, SHORT, Recorder, deck, passive, serving

import supertrooper as st


async def test_play_gives_the_result_that_the_engine_does():
    decks = [st.load_deck("megastar"), st.load_deck("krite")]
    rules = st.Rules(max_turns=10)
    actors = [Recorder(seed=1), Recorder(seed=2)]
    result = await st.play(actors, decks, seed=7, rules=rules, names=["Ada", "Bob"])

    game, twins = st.Game(decks, seed=7, rules=rules), [Recorder(seed=1), Recorder(seed=2)]
    while game.result is None:
        game.choose(await twins[game.decision.seat].decide(game.view(game.decision.seat), game.decision))
    assert result == game.result
    for seat, actor in enumerate(actors):
        assert (actor.asked, actor.events, actor.result) == (twins[seat].asked, game.events(seat), result)
        assert (actor.info.seat, actor.info.deck, actor.info.names) == (seat, decks[seat], ("Ada", "Bob"))
    assert len({7, actors[0].info.seed, actors[1].info.seed}) == 3


async def test_a_player_can_be_a_function_async_or_not_a_class_or_a_name():
    async def waits(view, decision):
        await trio.lowlevel.checkpoint()
        return decision.options[0]

    class Brief(st.Actor):
        async def decide(self, view, decision):
            return decision.options[0]

    for players in ([passive, waits], [Brief, "random"], [Brief(), passive]):
        assert (await st.play(players, [GRUNTS, GRUNTS], rules=SHORT)).turns == 4


async def test_named_bots_play_the_same_from_the_same_seed():
    seen = [Recorder(), Recorder()]
    for actor in seen:
        await st.play([actor, "random"], [GRUNTS, GRUNTS], rules=SHORT, seed=3)
    assert seen[0].events == seen[1].events


async def test_play_raises_a_bots_own_error_and_still_saves_the_replay(tmp_path):
    def broken(view, decision):
        return decision.options[0] if view.turn < 3 else 1 / 0

    with pytest.raises(ZeroDivisionError):
        await st.play([broken, broken], [GRUNTS, GRUNTS], rules=SHORT, replay=tmp_path / "game.replay")
    replay = st.load_replay(tmp_path / "game.replay")
    assert replay.result is None
    assert replay.frames(0)[-1].view.turn == 3


async def test_a_saved_game_verifies(tmp_path):
    result = await st.play([Recorder(), Recorder()], [GRUNTS, GRUNTS], rules=SHORT, replay=tmp_path / "game.replay")
    replay = st.load_replay(tmp_path / "game.replay")
    replay.verify()
    assert (replay.result, replay.first, replay.decks[0].name) == (result, None, GRUNTS.name)


@pytest.mark.parametrize("answer", [None, 0, st.Option(kind="cheat")])
async def test_an_answer_that_is_not_on_offer_is_an_illegal_choice(answer):
    with pytest.raises(st.IllegalChoice, match="not one of the options"):
        await st.play([lambda view, decision: answer, passive], [GRUNTS, GRUNTS], rules=SHORT)


@pytest.mark.parametrize(
    ("players", "decks"), [([passive], [GRUNTS] * 2), ([passive, 3], [GRUNTS] * 2), ([passive] * 2, ["krite"] * 2)]
)
async def test_play_refuses_bad_arguments(players, decks):
    with pytest.raises(st.InputError):
        await st.play(players, decks, rules=SHORT)


async def test_a_slow_observer_misses_nothing(autojump_clock):
    class Slow(Recorder):
        async def observe(self, event):
            await trio.sleep(1)
            await super().observe(event)

    slow = Slow(passive)
    await st.play([Recorder(), slow], [GRUNTS, deck(grunt=1)], rules=SHORT, seed=1)
    assert [event.number for event in slow.events] == list(range(len(slow.events)))
    assert slow.events[-1].kind == "end"


def spring_surprises(view, decision):
    """One Windfall, a Veto on that, and a Veto on the Veto."""
    wanted = {0: "wire:windfall", 1: "wire:veto", 2: "wire:veto"}.get(len(view.queue))
    if any(player.grave for player in view.players):
        wanted = None
    plays = [option for option in decision.options if option.kind == "play" and option.card == wanted]
    return (plays or decision.options)[0]


async def test_a_chain_of_three_surprises_is_the_same_in_process_and_over_tcp():
    decks = [deck(windfall=2, veto=2), deck(veto=4)]
    local = [Recorder(spring_surprises), Recorder(spring_surprises)]
    result = await st.play(local, decks, seed=1, rules=SHORT, cards=POOL)

    remote = [Recorder(spring_surprises), Recorder(spring_surprises)]
    async with (
        serving(port=0) as site,
        st.connect(port=site.server.port) as first,
        st.connect(port=site.server.port) as second,
    ):
        seats = [await first.join(decks[0]), await second.join(decks[1])]
        async with trio.open_nursery() as nursery:
            for seat, actor in zip(seats, remote, strict=True):
                nursery.start_soon(seat.play, actor)

    for here, there in zip(local, remote, strict=True):
        assert (there.events, there.asked, there.result) == (here.events, here.asked, result)
    story = [(e.kind, e.seat, e.card) for e in remote[0].events if e.kind in ("queue", "resolve", "cancel")]
    assert story == [
        ("queue", 0, "wire:windfall"),
        ("queue", 1, "wire:veto"),
        ("queue", 0, "wire:veto"),
        ("resolve", 0, "wire:veto"),
        ("cancel", 1, "wire:veto"),
        ("resolve", 0, "wire:windfall"),
    ]


@pytest.mark.parametrize("seats", [3, 10])
async def test_at_a_larger_table_each_actor_hears_all_that_its_seat_may(seats, tmp_path):
    players = [Recorder(seed=seat) if seat % 2 else "random" for seat in range(seats)]
    result = await st.play(players, [GRUNTS] * seats, rules=SHORT, replay=tmp_path / "game.replay")
    game = st.load_replay(tmp_path / "game.replay").game_at()
    assert (result, len(result.places)) == (game.result, seats)
    for seat in range(1, seats, 2):
        assert (players[seat].events, players[seat].result) == (game.events(seat), result)


async def test_actors_run_side_by_side_and_may_wait_for_each_other():
    class Polite(Recorder):
        async def start(self, info):
            here[info.seat].set()
            await here[1 - info.seat].wait()

    here = [trio.Event(), trio.Event()]
    with trio.fail_after(60):
        await st.play([Polite(), Polite()], [GRUNTS, GRUNTS], rules=SHORT)


async def test_a_game_between_plain_functions_lets_other_tasks_run_and_can_be_cancelled():
    async def cancel_once_begun():
        await begun.wait()
        nursery.cancel_scope.cancel()

    def bot(view, decision):
        begun.set()
        return decision.options[0]

    begun, result = trio.Event(), None
    async with trio.open_nursery() as nursery:
        nursery.start_soon(cancel_once_begun)
        result = await st.play([bot, bot], [GRUNTS, GRUNTS], rules=st.Rules(min_deck=1, max_turns=10_000))
    assert result is None


async def test_a_game_goes_on_from_any_position_and_the_original_is_left_alone(tmp_path):
    decks, file = [st.load_deck("megastar"), st.load_deck("krite")], tmp_path / "game.replay"

    def steady(view, decision):
        return decision.options[(view.turn + view.actions) % len(decision.options)]

    whole = await st.play([steady, steady], decks, seed=1, replay=file)
    game, late = st.load_replay(file).game_at(turn=5), Recorder(steady)
    assert await st.play([steady, late], game=game, replay=tmp_path / "again.replay") == whole
    assert (game.turn, late.events) == (5, st.load_replay(file).events(1))
    assert st.load_replay(tmp_path / "again.replay").choices == st.load_replay(file).choices

    guess = st.Game.sample(game.view(0), seed=1)
    assert (await st.play(["random", "random"], game=guess)).turns >= 5
    for wrong in ({"game": guess, "replay": file}, {"game": game, "decks": decks}, {"game": st.load_replay(file)}, {}):
        with pytest.raises(st.InputError):
            await st.play([steady, steady], **wrong)
