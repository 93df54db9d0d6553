"""What must hold at every decision of every game."""

import random
from collections import Counter

import supertrooper as st


def decisions(game, seed):
    """Play at random, yielding each decision before it is answered."""
    rng = random.Random(seed)
    while game.result is None:
        yield game.decision
        game.choose(rng.choice(game.decision.options))


def viewers(game):
    return [*range(game.seats), None]


def play_out(game, seed):
    for _ in decisions(game, seed):
        pass
    return game


def assert_no_card_is_lost_or_doubled(game, deck_lists):
    views = [game.view(seat) for seat in range(game.seats)]
    for seat, view in enumerate(views):
        side = view.players[seat]
        placed = [card.card for card in side.hand + side.grave + side.removed]
        placed += [card.card for each in view.players for card in each.battle if card.owner == seat]
        placed += [item.card for item in view.queue if item.kind == "card" and item.seat == seat]
        placed += [each.card for each in game._state.players[seat].deck]
        if side.left:  # only the hand and the deck have gone unseen
            assert len(placed) == len(side.removed)
            assert not side.battle
            assert Counter(placed) <= Counter(deck_lists[seat])
        else:
            assert Counter(placed) == Counter(deck_lists[seat])
        assert side.deck_size == len(game._state.players[seat].deck)


def assert_knowledge_is_true(game):
    for viewer in viewers(game):
        for side, player in zip(game.view(viewer).players, game._state.players, strict=True):
            assert not Counter(card.card for card in side.hand) - Counter(
                piece.definition.card for piece in player.hand
            )
            assert all(player.deck[-1 - known.depth].card == known.card for known in side.deck_known)


def assert_samples_agree(game, seed, decks=None):
    for seat in viewers(game):
        view = game.view(seat)
        assert game.clone().view(seat) == view, "a view made from kept parts differs from a fresh one"
        sample = st.Game.sample(view, seed=seed, decks=decks)
        assert sample.view(seat) == view
        if game.decision is not None and game.decision.seat == seat:
            assert sample.decision.options == game.decision.options
            assert (sample.decision.kind, sample.decision.can_back) == (game.decision.kind, game.decision.can_back)


def assert_options_are_sound(game):
    options = game.decision.options
    assert options
    assert len({option.key for option in options}) == len(options)
    for option in options:
        trial = game.clone()
        trial.choose(option)
        assert trial.result is not None or trial.decision.options
        assert option.commits != (trial.result is None and trial.decision.can_back)
