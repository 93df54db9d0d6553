// Plays one game with the scrapper bot, and prints the result as JSON.

import process from "node:process";
import { parseArgs } from "node:util";
import { connect, play, ProtocolError } from "./index.js";
import { scrapper } from "./scrapper.js";

const USAGE = "usage: node js/bot.js [HOST[:PORT]] [--name NAME] [--table TABLE] [--deck DECK] [--vs BOT]";

function readArguments() {
  const text = /** @type {const} */ ({ type: "string" });
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { name: text, table: text, deck: text, vs: text },
    });
    if (positionals.length > 1) throw new TypeError("give one address");
    const { hostname, port } = new URL(`tcp://${positionals[0] ?? "127.0.0.1"}`);
    return { ...values, host: hostname.replace(/^\[|\]$/g, ""), port: port ? Number(port) : undefined };
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

const { host, port, name = "Scrapper", table, deck, vs } = readArguments();
try {
  const client = await connect({ host, port, name });
  const result = await play(client, scrapper, { table, deck: { name: deck }, bot: vs }).finally(() => client.close());
  console.log(JSON.stringify(result));
} catch (error) {
  if (!(error instanceof ProtocolError)) throw error;
  console.error(error.message.replace(/\p{Cc}/gu, " "));
  process.exitCode = 1;
}
