// A supertrooper client for Node. README.md shows how to use it.

import { Client } from "../web/protocol/client.js";
import { ProtocolError } from "../web/protocol/line.js";
import { overTcp } from "./tcp.js";

/** @import { Sitting } from "../web/protocol/client.js" */
/** @import { Decision, DeckChoice, Option, Pool, Result, Snapshot, View } from "../web/protocol/types.js" */
/** @typedef {(view: View, decision: Decision, pool: Pool) => Option | Promise<Option>} Bot */

export { ProtocolError };

const DEFAULT_PORT = 7254;

/**
 * @param {{host?: string, port?: number, name?: string, lang?: string, features?: string[], reconnect?: number}}
 * [options]
 */
export function connect({
  host = "127.0.0.1",
  port = DEFAULT_PORT,
  name = "Node",
  features = ["text", "hints"],
  ...rest
} = {}) {
  return Client.connect(overTcp(host, port), { name, features, ...rest });
}

/**
 * Lets a bot play one game, and leaves the table. If the bot throws, that concedes the game, and the error is rethrown.
 * @param {Client} client
 * @param {Bot} bot
 * @param {Sitting & {bot?: string, bot_deck?: DeckChoice}} [sitting] With `bot`, against one that the server hosts.
 * @returns {Promise<Result & {seat: number | null}>}
 */
export async function play(client, bot, sitting = {}) {
  /** @type {(() => void)[]} */
  let listeners = [];
  let seated = false;
  try {
    return await new Promise((resolve, reject) => {
      /** @type {Decision | null} */
      let pending = null;

      /** @param {Snapshot} snapshot */
      async function follow({ view, decision, pool }) {
        seated = true;
        pending = decision;
        if (view.result) resolve({ ...view.result, seat: view.seat });
        if (!decision) return;
        const option = await bot(view, decision, pool);
        if (!decision.options.includes(option)) throw new TypeError("a bot must return one of decision.options");
        // While the bot thought, the game may have ended, or a new connection may have been asked again.
        if (decision === pending) client.choose(decision, option);
      }

      listeners = [
        client.on("update", (snapshot) => follow(snapshot).catch(reject)),
        client.on("left", (why) => reject(why ?? new ProtocolError("no_table", "the client has left the table"))),
        client.on("ended", reject),
      ];
      (sitting.bot ? client.open(sitting) : client.join(sitting)).catch(reject);
    });
  } finally {
    for (const stop of listeners) stop();
    // On a broken connection there is nobody to take leave of.
    if (seated && client.place) await client.leave().catch(() => {});
  }
}
