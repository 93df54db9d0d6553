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

test("a table that it opened is asked for again under the name that the server gave it", async () => {
  const { client, server } = await connectToScript();
  const opening = client.open();
  server.say({ ...SEATED, table: "table-2" });
  await opening;
  reconnect(server);
  assert.deepEqual(server.heard.at(-1), { ...server.heard[1], table: "table-2" });
});

test("a concession made while the line is down is made in that game, and in no later one", async () => {
  const { client, server } = await seated();
  const comeBackTo = (/** @type {number} */ game) => {
    mock.timers.tick(100);
    server.greet();
    server.say(SEATED, { ...START, game }, { type: "update", view: { seat: 0 } });
    return server.heard.at(-1)?.type;
  };
  server.say(START);
  server.hangUp();
  client.concede();
  assert.equal(comeBackTo(7), "concede");
  server.hangUp();
  assert.equal(comeBackTo(8), "rejoin");
});

test("another client takes up a claim that has been through JSON", async () => {
  const { client, server, join } = await seated();
  server.say(START);
  client.rematch();
  const next = await connectToScript();
  const resuming = next.client.resume(JSON.parse(JSON.stringify(client.claim)));
  next.server.say(SEATED, START, { type: "update", view: { result: { winner: 1 } } });
  await resuming;
  assert.deepEqual(next.server.heard.slice(1), [{ type: "rejoin", token: join.token }, { type: "rematch" }]);
});

test("a refused join leaves nothing to be said again", async () => {
  const { client, server } = await connectToScript();
  const joining = client.join({ table: "friday" });
  server.say({ type: "error", code: "table_full", message: "", about: "join" });
  await assert.rejects(joining, { code: "table_full" });
  reconnect(server);
  assert.equal(server.heard.at(-1)?.type, "hello");
});

test("a server that doesn't know larger tables or tournaments isn't asked for them", async () => {
  const { client, server } = await connectToScript();
  await assert.rejects(client.join({ seats: 4 }), { code: "needs_feature" });
  await assert.rejects(client.enter(), { code: "needs_feature" });
  assert.equal(server.heard.length, 1);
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
