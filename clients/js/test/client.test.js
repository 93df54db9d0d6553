// How the client copes with refusals, pieces, silence and broken connections.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Client } from "../../web/protocol/client.js";
import { play } from "../index.js";
import { connectToScript, ScriptedServer } from "./script.js";

const SEATED = { type: "seated", table: "friday", seat: 0, token: "secret" };
const START = { type: "start", game: 7, pool: "p" };
const turn = (/** @type {number} */ number) => ({ number, kind: "turn" });

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

async function seated() {
  const { client, server } = await connectToScript();
  const joining = client.join({ table: "friday" });
  server.say(SEATED);
  await joining;
  return { client, server, join: server.heard[1] };
}

/** @param {ScriptedServer} server */
function reconnect(server) {
  server.hangUp();
  mock.timers.tick(100);
  server.greet();
}

test("a first connection that fails is not tried again", async () => {
  const server = new ScriptedServer();
  const connecting = Client.connect(server.dial, { name: "Ada" });
  server.hangUp();
  await assert.rejects(connecting, { code: "connection_lost" });
  mock.timers.tick(60_000);
  assert.equal(server.calls.length, 1);
});

test("a refusal fails the question that it is about, and pieces make one answer", async () => {
  const { client, server } = await connectToScript();
  const [tables, deck] = [client.tables(), client.checkDeck({ name: "none" })];
  server.say({ type: "tables", tables: [{ name: "a" }], more: true }, { type: "something_new" });
  server.say(
    { type: "error", code: "bad_deck", message: "no such deck", about: "check_deck" },
    { type: "tables", tables: [{ name: "b" }] },
  );
  await assert.rejects(deck, { code: "bad_deck", message: "no such deck" });
  assert.deepEqual(await tables, [{ name: "a" }, { name: "b" }]);
});

test("after a break in the middle of an update it rejoins, and tells each event once", async () => {
  const { client, server, join } = await seated();
  /** @type {number[]} */
  const told = [];
  client.on("update", ({ events }) => told.push(...events.map(({ number }) => number)));
  server.say(START, { type: "update", events: [turn(0)] }, { type: "update", events: [turn(1)], more: true });
  reconnect(server);
  assert.deepEqual(server.heard.at(-1), { type: "rejoin", token: join.token, game: 7, since: 2 });
  server.say(SEATED, { ...START, since: 2 }, { type: "update", events: [turn(2)] });
  assert.deepEqual(told, [0, 1, 2]);
});

test("while it waits for an opponent it repeats its join, with the same token", async () => {
  const { server, join } = await seated();
  reconnect(server);
  assert.equal(server.heard.length, 4);
  assert.deepEqual(server.heard[3], join);
});

test("a seat that is gone is reported", async () => {
  const { client, server } = await seated();
  const left = new Promise((resolve) => client.on("left", (why) => resolve(why?.code)));
  server.say(START);
  reconnect(server);
  server.say({ type: "error", code: "bad_token", message: "", about: "rejoin" });
  assert.equal(await left, "bad_token");
  assert.equal(client.place, null);
});

test("it answers pings, pings a silent server, and then dials again", async () => {
  const { server } = await connectToScript();
  server.say({ type: "ping" });
  mock.timers.tick(10_000);
  assert.deepEqual(server.heard.slice(1), [{ type: "pong" }, { type: "ping" }]);
  mock.timers.tick(20_000);
  mock.timers.tick(100);
  assert.equal(server.calls.length, 2);
});

test("it gives up when its patience is over, and at once when replaced", async () => {
  const { client, server } = await connectToScript();
  const ended = mock.fn();
  client.on("ended", ended);
  const started = Date.now();
  for (server.hangUp(); !ended.mock.callCount(); server.hangUp()) mock.timers.tick(3000);
  assert.equal(Date.now() - started, 60_000);

  const other = await seated();
  other.server.say({ type: "error", code: "replaced", message: "", fatal: true });
  other.server.hangUp();
  mock.timers.tick(60_000);
  assert.equal(other.server.calls.length, 1);
});

test("a bot that answers with something not on offer concedes, and the error says so", async () => {
  const { client, server } = await connectToScript();
  const playing = play(client, (_, { options }) => ({ ...options[0] }));
  server.say(SEATED, START, {
    type: "update",
    decision: { id: 1, seat: 0, kind: "main", options: [{ kind: "end_turn" }] },
  });
  await setImmediate();
  assert.deepEqual(server.heard.at(-1), { type: "leave" });
  server.say({ type: "left" });
  await assert.rejects(playing, /one of decision.options/);
});
