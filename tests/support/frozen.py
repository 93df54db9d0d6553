"""What the frozen samples' maker and their tests share."""

from collections.abc import Mapping

import attrs

import supertrooper as st

PASSWORD = "mečoun"
ENTRANTS = ("Ada", "Bořek", "Cyril")

# The built-in set is tuned, the engine's notes may change in any release, and a set is wherever it is put.
_NOT_PROMISED = {(st.View, "cards"), (st.View, "work"), (st.Deck, "pool"), (st.CardSet, "path")}


def token(table, seat):
    return f"the-token-of-seat-{seat}-at-{table}"


def load_sample_deck(folder):
    """The deck, with a pool of its own set alone."""
    deck = st.load_deck(folder / "deck.txt")
    return attrs.evolve(deck, pool=st.CardPool(each for each in deck.pool.sets if each.id != "core"))


def plain(value):
    """A value as JSON, with the name of each class and all of its public fields."""
    if attrs.has(cls := type(value)):
        names = [each.name for each in attrs.fields(cls) if each.init and (cls, each.name) not in _NOT_PROMISED]
        return {"class": cls.__name__} | {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


def assert_holds(now, then, path="it"):
    """`now` has all that `then` had. It may have more fields, since later versions may add them."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            assert key in now, f"{path} has lost {key!r}"
            assert_holds(now[key], value, f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{path}[{index}]")
    else:
        assert now == then, f"{path} was {then!r}, and is now {now!r}"
