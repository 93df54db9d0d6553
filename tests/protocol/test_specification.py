"""The files in protocol/ say what the code does."""

import gzip
import json
import re
import shutil
import subprocess
import sys
from typing import get_args

import pytest
import trio
from attrs import asdict
from jsonschema import Draft202012Validator
from support.browser import need
from support.stored import POOL, ROOT, moves_of, new_setup

import supertrooper as st
from supertrooper.actors.table.umpire import MAX_EVENTS, MAX_MOVES
from supertrooper.cards.words import Destination, Sphere
from supertrooper.net import Limits
from supertrooper.net.server.terms import RULE_LIMITS
from supertrooper.protocol.codec import from_document, pack, to_document, unpack
from supertrooper.protocol.errors import FATAL, REFUSALS
from supertrooper.protocol.framing import FrameReader, frame
from supertrooper.protocol.messages import FROM_CLIENT, FROM_SERVER


def text(name):
    return (ROOT / "protocol" / name).read_text(encoding="utf-8")


SCHEMA, VECTORS, *GAMES = (json.loads(text(f"{name}.json")) for name in ("schema", "vectors", "game", "game-of-three"))
KNOWN = {"client": FROM_CLIENT, "server": FROM_SERVER}


def validator(name):
    return Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"})


def test_the_generated_files_are_up_to_date():
    run = subprocess.run([sys.executable, ROOT / "protocol" / "generate", "--check"], capture_output=True, text=True)

    assert run.returncode == 0, run.stderr


def test_the_specification_has_an_example_of_each_message():
    shown = {(each["from"], each["message"]["type"]) for each in VECTORS["valid"]}

    assert shown == {(side, name) for side, names in KNOWN.items() for name in names}


def test_every_example_is_written_as_the_codec_writes_it():
    for each in VECTORS["valid"]:
        [payload] = FrameReader().feed(bytes.fromhex(each["frame"]))
        message = from_document(unpack(payload), KNOWN[each["from"]])

        assert unpack(pack(to_document(message))) == each["message"]


def test_the_frame_that_is_spelt_out_is_a_ping():
    assert frame(pack({"type": "ping"})) == bytes.fromhex(re.search(r"^00 00 00 .*", text("README.md"), re.M)[0])


def test_the_examples_and_the_recorded_games_fit_the_schema():
    validators = {"client": validator("ClientMessage"), "server": validator("ServerMessage")}
    for each in VECTORS["valid"] + [each for game in GAMES for each in game["exchange"]]:
        validators[each["from"]].validate(each["message"])


@pytest.mark.parametrize("game", GAMES, ids=["two", "three"])
def test_the_snippet_that_keeps_a_view_ends_with_each_seats(game):
    [snippet] = re.findall(r"^```js\n(.*?)^```", text("README.md"), re.M | re.S)
    harness = """
        const { exchange, views } = JSON.parse(require("fs").readFileSync(0));
        console.log(JSON.stringify(views.map((_, seat) => {
            for (const each of exchange) if (each.seat === seat && each.from === "server") hear(each.message);
            return view;
        })));
    """
    command = [need(shutil.which("node"), "Node"), "-e", snippet + harness]

    run = subprocess.run(command, input=json.dumps(game), capture_output=True, encoding="utf-8")

    assert json.loads(run.stdout or "null") == game["views"], run.stderr
    assert game["views"][0]["result"]["reason"] == "reputation"


def test_every_destination_is_listed():
    listed = re.findall(r"`(\w+)`", text("README.md").partition("the `destination`")[2].partition("\n\n")[0])

    assert set(listed) == {*get_args(Destination), "queue", "sphere", *get_args(Sphere)}


def test_a_replay_file_fits_the_schema():
    setup = new_setup()
    replay = st.Replay.from_moves(setup, list(moves_of(setup.game()))[:30])

    validator("ReplayFile").validate(json.loads(gzip.decompress(replay.to_bytes())))


@pytest.mark.parametrize(
    "message",
    [
        {"type": "choose", "decision": 1},
        {"type": "choose", "decision": "1", "option": 0},
        {"type": "update", "players": [{"hand": [{"id": 1}]}]},
        {"type": "update", "view": {"turn": None}},
        {"decision": 1, "option": 0},
    ],
)
def test_the_schema_refuses_what_is_wrong(message):
    assert not Draft202012Validator(SCHEMA).is_valid(message)


async def test_a_server_refuses_each_invalid_vector_with_its_code():
    async with st.open_server(port=0, cards=POOL, decks={}, bots=()) as server:
        for each in VECTORS["invalid"]:
            async with await trio.open_tcp_stream("127.0.0.1", server.port) as stream:
                await stream.send_all(bytes.fromhex(each["frame"]))
                [payload] = FrameReader().feed(b"".join([data async for data in stream]))

            assert (each["why"], unpack(payload)["code"]) == (each["why"], each["code"])


def test_the_limits_are_the_servers():
    table = text("README.md").partition("## Limits")[2].partition("\n## ")[0]
    rows = re.findall(r"^\|.*?`(\w+)`.*?\| ([\d,]+) \|.*`(\w+)` \|$", table, re.M)
    limits = asdict(Limits())
    del limits["bot_time"]  # no client can meet it

    assert {name: int(value.replace(",", "")) for name, value, _ in rows} == limits
    assert {code for _, _, code in rows} <= FATAL.keys() | REFUSALS.keys()
    assert all(f"`{rule}`" in table and f"up to {most:,}" in table for rule, most in RULE_LIMITS.items())
    assert f"{MAX_MOVES:,} moves or {MAX_EVENTS:,} events" in " ".join(text("README.md").split())


def test_links_into_the_reference_lead_somewhere():
    anchors = {title.lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", text("reference.md"), re.M)}
    links = re.findall(r"\(reference\.md#(.*?)\)", text("README.md")) + re.findall(
        r"\]\(#(.*?)\)", text("reference.md")
    )

    assert links
    assert set(links) <= anchors
