"""The game's only randomness: a keyed stream that is the same on every Python and costs nothing to clone.

Use number `n` of a game reads SHAKE-128 of the ASCII text "supertrooper:<seed>:<n>" as little-endian 32-bit words.
A pick among k things is a word modulo k; a shuffle is Fisher-Yates from the last place down, a word for each place.
"""

from hashlib import shake_128
from struct import unpack


def key_of(seed: int) -> str:
    return f"supertrooper:{seed}:"


def words(key: str, use: int, count: int) -> tuple[int, ...]:
    return unpack(f"<{count}I", shake_128((key + str(use)).encode()).digest(4 * count))


def shuffle[T](things: list[T], key: str, use: int) -> None:
    place = len(things)
    for word in words(key, use, place):
        other = word % place
        place -= 1
        things[place], things[other] = things[other], things[place]
