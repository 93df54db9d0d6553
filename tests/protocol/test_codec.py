"""Framing and the strict codec."""

import json
from itertools import pairwise

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from support.documents import any_value, near_messages

from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import from_document, pack, to_document, unpack, unpack_json
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.framing import FrameReader, frame
from supertrooper.protocol.names import checked_name

PAYLOADS = [b"first", b"", b"x" * 300, b"\x00\x00\x00\x01"]
STREAM = b"".join(map(frame, PAYLOADS))
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def test_frames_split_at_any_byte_are_read():
    for at in range(len(STREAM) + 1):
        reader = FrameReader()
        assert reader.feed(STREAM[:at]) + reader.feed(STREAM[at:]) == PAYLOADS


@quick
@given(some.lists(some.integers(0, len(STREAM))))
def test_frames_cut_and_run_together_anyhow_are_read(cuts):
    reader = FrameReader()
    chunks = [STREAM[start:end] for start, end in pairwise([0, *sorted(cuts), len(STREAM)])]
    assert [payload for chunk in chunks for payload in reader.feed(chunk)] == PAYLOADS


def test_a_long_frame_is_refused_at_its_header():
    assert FrameReader(5).feed(frame(b"12345")) == [b"12345"]
    with pytest.raises(ProtocolError) as refusal:
        FrameReader(5).feed(b"\x00\x00\x00\x06")
    assert refusal.value.code == "frame_too_large"


@pytest.mark.parametrize(
    ("document", "says"),
    [
        ({"type": "choose", "decision": "3", "option": 0}, "choose.decision must be a whole number"),
        ({"type": "choose", "decision": 3.0, "option": 0}, "choose.decision must be a whole number"),
        ({"type": "choose", "decision": True, "option": 0}, "choose.decision must be a whole number"),
        ({"type": "choose", "decision": 2**53, "option": 0}, "choose.decision must be a whole number"),
        ({"type": "choose", "decision": 3}, "choose.option is missing"),
        ({"type": "hello", "version": 1, "name": None}, "hello.name must be a string"),
        ({"type": "hello", "version": 1, "name": "\ud800"}, "hello.name must be valid Unicode"),
        ({"type": "hello", "version": 1, "name": "A", "features": "text"}, "hello.features must be an array"),
        ({"type": "join", "deck": "krite"}, "join.deck must be a map"),
        ({"type": "join", "deck": {"cards": {"a": "1"}}}, "join.deck.cards must be a whole number"),
        ({"type": "join", "rules": {"kin_covers": 1}}, "join.rules.kin_covers must be true or false"),
        ({"type": "join", "clock": {"total": float("nan")}}, "join.clock.total must be a number"),
    ],
)
def test_nothing_is_coerced(document, says):
    with pytest.raises(ProtocolError, match=says) as refusal:
        from_document(document, m.FROM_CLIENT)
    assert refusal.value.code == "bad_message"


@pytest.mark.parametrize("fields", [{"rules": {"goal": 0}}, {"clock": {"total": -1}}, {"clock": {"window": 11}}])
def test_a_value_out_of_range_is_not_fatal(fields):
    with pytest.raises(ProtocolError) as refusal:
        from_document({"type": "join", **fields}, m.FROM_CLIENT)
    assert refusal.value.code == "bad_value"


def test_unknown_fields_and_types_are_ignored():
    assert from_document({"type": "back", "decision": 4, "why": []}, m.FROM_CLIENT) == m.Back(decision=4)
    assert from_document({"type": "chat"}, m.FROM_SERVER) is None


def test_defaults_are_left_out():
    assert to_document(m.Join(table="friday")) == {"type": "join", "table": "friday"}


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\xc1",
        msgpack.packb([1]),
        msgpack.packb({"type": 1}),
        msgpack.packb({"type": "ping", 1: 2}),
        msgpack.packb({"type": "ping", "x": b"binary"}),
        msgpack.packb({"type": "ping", "x": msgpack.Timestamp(1)}),
        msgpack.packb({"type": "ping"}) + b"\x00",
        b"\x81\xa4type\xa2\xff\xfe",
        b"\x91" * 100_000,
        b"\xdd\xff\xff\xff\xff",
    ],
    ids=lambda payload: payload[:12].hex(),
)
def test_a_frame_must_be_one_plain_map(payload):
    with pytest.raises(ProtocolError) as refusal:
        unpack(payload)
    assert refusal.value.code == "bad_frame"


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, '{"type":"ping","x":NaN}', "9" * 9000, b"\xff"], ids=len)
def test_a_json_message_must_be_one_plain_object(text):
    with pytest.raises(ProtocolError) as refusal:
        unpack_json(text)
    assert refusal.value.code == "bad_frame"


def decodes_or_is_refused(read, payload):
    try:
        message = from_document(read(payload), m.FROM_CLIENT)
    except ProtocolError as error:
        return error.code in ("bad_frame", "bad_message", "bad_value")
    return message is None or from_document(unpack(pack(to_document(message))), m.FROM_CLIENT) == message


@quick
@given(some.binary(max_size=40), any_value)
def test_fuzzed_bytes_decode_or_are_refused(noise, value):
    assert decodes_or_is_refused(unpack, noise)
    assert decodes_or_is_refused(unpack, b"\x82\xa4type\xa4join" + noise)
    assert decodes_or_is_refused(unpack, msgpack.packb(value))


@quick
@given(near_messages)
def test_fuzzed_messages_decode_or_are_refused(document):
    assert decodes_or_is_refused(unpack, msgpack.packb(document))
    assert decodes_or_is_refused(unpack_json, json.dumps(document))


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "\x1b[2J", "a\nb", "a\u202eb", "\x9b31m", "a\u200bb"])
def test_a_name_cannot_carry_escapes(name):
    with pytest.raises(ProtocolError) as refusal:
        checked_name(name, "a name", 40)
    assert refusal.value.code == "bad_name"


def test_a_name_has_one_spelling():
    assert checked_name(" Jir\u030ci\u0301 ", "a name", 40) == "Jiří"
