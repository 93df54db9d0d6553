// Lets a bot play at a server: one game, or all its games in a tournament.

import { ProtocolError } from "../web/protocol/line.js";
import { placesOf } from "../web/protocol/reading.js";

/** @import { Client, Hosting, Sitting } from "../web/protocol/client.js" */
/** @import { Decision, DeckChoice, Option, Pool, Result, Snapshot, Tournament, View } from "../web/protocol/types.js" */
/** @typedef {(view: View, decision: Decision, pool: Pool) => Option | Promise<Option>} Bot */

/** @param {Bot} bot @param {Snapshot} snapshot @param {Decision} decision */
export async function consult(bot, { view, pool }, decision) {
  const option = await bot(view, decision, pool);
  if (!decision.options.includes(option)) throw new TypeError("a bot must return one of decision.options");
  return option;
}

/**
 * @param {Client} client
 * @param {Bot} bot
 * @param {() => Promise<unknown>} sit
 * @returns {Promise<Result & {seat: number | null}>}
 */
async function playSeat(client, bot, sit) {
  /** @type {(() => void)[]} */
  let listeners = [];
  let seated = false;
  try {
    return await new Promise((resolve, reject) => {
      /** @type {Decision | null} */
      let pending = null;

      /** @param {Snapshot} snapshot */
      async function follow(snapshot) {
        const { view, decision } = snapshot;
        seated = true;
        pending = decision;
        if (view.result) resolve({ ...view.result, places: placesOf(view.result), seat: view.seat });
        if (!decision) return;
        const option = await consult(bot, snapshot, decision);
        // While the bot thought, the game may have ended, or a new connection may have been asked again.
        if (decision === pending) client.choose(decision, option);
      }

      listeners = [
        client.on("update", (snapshot) => follow(snapshot).catch(reject)),
        client.on("left", (why) => reject(why ?? new ProtocolError("no_table", "the client has left the table"))),
        client.on("ended", reject),
      ];
      sit().catch(reject);
    });
  } finally {
    for (const stop of listeners) stop();
    // On a broken connection there is nobody to take leave of.
    if (seated && client.place) await client.leave().catch(() => {});
  }
}

/**
 * Lets a bot play one game, and leaves the table. If the bot throws, that concedes the game, and the error is rethrown.
 * @param {Client} client
 * @param {Bot} bot
 * @param {Sitting & Hosting} [sitting] With `bot` or `bots`, against those that the server hosts.
 */
export const play = (client, bot, sitting = {}) =>
  playSeat(client, bot, () => (sitting.bot || sitting.bots ? client.open(sitting) : client.join(sitting)));

/** Waits until the tournament is told again, as it is on each new connection. @param {Client} client @returns {Promise<void>} */
const change = (client) =>
  new Promise((resolve, reject) => {
    const settle = (/** @type {() => void} */ how) => {
      for (const stop of listeners) stop();
      how();
    };
    const listeners = [
      client.on("tournament", () => settle(resolve)),
      client.on("ended", (error) => settle(() => reject(error))),
    ];
  });

/** After these, the tournament says again where to go. */
const PASSING = ["connection_lost", "bad_token", "no_table"];

/**
 * Enters the server's tournament, plays each match, and gives the tournament as it ended.
 * @param {Client} client
 * @param {Bot} bot
 * @param {{deck?: DeckChoice, token?: string}} [entry] With the token of an earlier entry, it goes on as that entrant.
 * @returns {Promise<Tournament>}
 */
export async function playTournament(client, bot, { deck, token } = {}) {
  let tournament = await client.enter(deck, token);
  /** @type {string | undefined} */
  let played;
  while (tournament.state !== "over") {
    const seat = tournament.you?.token;
    try {
      if (seat && seat !== played) {
        if (client.place) await client.leave();
        await playSeat(client, bot, () => client.rejoin(seat));
        played = seat;
      }
    } catch (error) {
      if (!(error instanceof ProtocolError && PASSING.includes(error.code)) || client.ended) throw error;
    }
    if (client.tournament === tournament) await change(client);
    tournament = client.tournament ?? tournament;
  }
  return tournament;
}
