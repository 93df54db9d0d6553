// The byte vectors and the recorded games of the specification.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { frame, FrameReader } from "../framing.js";
import { connectToScript } from "./script.js";

/** @import { Message, Snapshot } from "../../web/protocol/types.js" */

const load = (/** @type {string} */ name) =>
  JSON.parse(readFileSync(new URL(`../../../protocol/${name}`, import.meta.url), "utf8"));

/** @type {{valid: {from: string, message: Message, frame: string}[]}} */
const { valid } = load("vectors.json");
/** @type {{exchange: {seat: number, from: string, message: Message}[], views: object[]}[]} */
const games = [load("game.json"), load("game-of-three.json")];

test("every vector decodes to its message", () => {
  assert.ok(valid.length > 20);
  for (const vector of valid)
    assert.deepEqual(new FrameReader().feed(Buffer.from(vector.frame, "hex")), [vector.message]);
});

test("every client message encodes to its vector", () => {
  const ours = valid.filter((vector) => vector.from === "client");
  assert.ok(ours.length > 10);
  for (const vector of ours) assert.equal(frame(vector.message).toString("hex"), vector.frame, vector.message.type);
});

test("frames may be cut at any byte, or run together", () => {
  const stream = Buffer.from(valid.map((vector) => vector.frame).join(""), "hex");
  const messages = valid.map((vector) => vector.message);
  const reader = new FrameReader();
  assert.deepEqual(
    [...stream].flatMap((byte) => reader.feed(Buffer.of(byte))),
    messages,
  );
  assert.deepEqual(reader.feed(stream), messages);
});

test("what is no message is refused with a code", () => {
  for (const hex of ["00000000", "00000001c1", "0000000190", "0000000180", "00000001c0"]) {
    assert.throws(() => new FrameReader().feed(Buffer.from(hex, "hex")), { code: "bad_frame" }, hex);
  }
  assert.throws(() => new FrameReader().feed(Buffer.from("7fffffff", "hex")), { code: "frame_too_large" });
});

for (const { recorded, seat } of games.flatMap((recorded) => recorded.views.map((_, seat) => ({ recorded, seat })))) {
  test(`the recorded game of ${recorded.views.length} leaves seat ${seat} with the recorded view, and is answered alike`, async () => {
    const { client, server } = await connectToScript();
    /** @type {Snapshot[]} */
    const snapshots = [];
    client.on("update", (snapshot) => snapshots.push(snapshot));
    for (const { from, message } of recorded.exchange.filter((each) => each.seat === seat)) {
      if (from === "server") server.say(message);
      else if (message.type === "choose") {
        const decision = snapshots.at(-1)?.decision;
        assert.ok(decision);
        client.choose(decision, decision.options[message.option]);
        assert.deepEqual(server.heard.at(-1), message);
      }
    }
    client.close();
    assert.deepEqual(snapshots.at(-1)?.view, recorded.views[seat]);
    const numbers = snapshots.flatMap(({ events }) => events).map(({ number }) => number);
    assert.deepEqual(numbers, [...numbers.keys()]);
  });
}
