"""vectors.json: the bytes of each example in the specification, and frames that a server must refuse."""

import json
import re

import msgpack

from supertrooper.protocol.codec import pack
from supertrooper.protocol.framing import frame

_SIDES = {"C": "client", "S": "server"}
_HELLO = {"type": "hello", "version": 1, "name": "Ada"}

# Each is sent as a connection's first frame. The tests hold a real server to these codes.
_INVALID = [
    ("an empty frame", frame(b""), "bad_frame"),
    ("not msgpack", frame(b"\xc1"), "bad_frame"),
    ("msgpack that is cut short", frame(pack(_HELLO)[:-1]), "bad_frame"),
    ("a second value after the map", frame(pack(_HELLO) + b"\xc0"), "bad_frame"),
    ("an array, not a map", frame(msgpack.packb(["hello"])), "bad_frame"),
    ("no type", frame(pack({"version": 1})), "bad_frame"),
    ("a type that is no string", frame(pack({"type": 1})), "bad_frame"),
    ("an integer as a key", frame(pack({**_HELLO, 1: 2})), "bad_frame"),
    ("a binary value", frame(pack({**_HELLO, "name": b"Ada"})), "bad_frame"),
    ("an extension value", frame(pack({**_HELLO, "name": msgpack.ExtType(1, b"Ada")})), "bad_frame"),
    ("a string that is not UTF-8", frame(pack(_HELLO).replace(b"Ada", b"A\xffa")), "bad_frame"),
    ("a length past the limit", b"\x7f\xff\xff\xff", "frame_too_large"),
    ("a missing field", frame(pack({"type": "hello", "version": 1})), "bad_message"),
    ("a number as a string", frame(pack({**_HELLO, "version": "1"})), "bad_message"),
    ("a boolean for an integer", frame(pack({**_HELLO, "version": True})), "bad_message"),
    ("an integer of 2^53", frame(pack({**_HELLO, "version": 2**53})), "bad_message"),
    ("something before hello", frame(pack({"type": "list_tables"})), "hello_first"),
    ("a version from before the first", frame(pack({**_HELLO, "version": 0})), "bad_version"),
]


def examples(specification):
    """The messages in the `wire` blocks, each of which begins a line with C (client) or S (server)."""
    for block in re.findall(r"^```wire\n(.*?)^```", specification, re.M | re.S):
        for example in re.split(r"\n(?=\S)", block.strip()):
            yield _SIDES[example[0]], json.loads(example[1:])


def lines(entries):
    """A JSON array with an entry a line, which is easy to read and to compare."""
    return "[\n" + ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries) + "\n]"


def generate(folder):
    valid = [
        {"from": side, "message": message, "frame": frame(pack(message)).hex()}
        for side, message in examples((folder / "README.md").read_text(encoding="utf-8"))
    ]
    invalid = [{"why": why, "frame": data.hex(), "code": code} for why, data, code in _INVALID]
    return f'{{"valid": {lines(valid)},\n"invalid": {lines(invalid)}}}\n'
