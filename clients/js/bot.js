// The scrapper bot's command line. At a server it plays one game or a tournament, and prints the outcome as JSON.
// Started by supertrooper, as `program,command=node bot.js`, it plays on standard input and output.

import { readFileSync } from "node:fs";
import process from "node:process";
import { parseArgs } from "node:util";
import { runProgram } from "./program.js";
import { scrapper } from "./scrapper.js";

const USAGE = `usage: node js/bot.js [HOST[:PORT]] [--name NAME] [--deck DECK] [--server-password TEXT] [--tls] [--ca FILE]
         [--table TABLE] [--token TOKEN] [--seats N] [--vs BOT] [--tournament]
       node js/bot.js --stdio`;

function readArguments() {
  const [text, flag] = /** @type {const} */ ([{ type: "string" }, { type: "boolean" }]);
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        ...{ name: text, deck: text, "server-password": text, tls: flag, ca: text, stdio: flag },
        ...{ table: text, token: text, seats: text, vs: text, tournament: flag },
      },
    });
    if (positionals.length > 1) throw new TypeError("give one address");
    if (!/^([2-9]|10)$/.test(values.seats ?? "2")) throw new TypeError("--seats is a number from 2 to 10");
    const { hostname, port } = new URL(`tcp://${positionals[0] ?? "127.0.0.1"}`);
    return {
      ...values,
      host: hostname.replace(/^\[|\]$/g, ""),
      port: port ? Number(port) : undefined,
      seats: values.seats ? Number(values.seats) : undefined,
      tls: values.ca ? { ca: readFileSync(values.ca) } : values.tls,
      stdio: values.stdio || (!positionals.length && "SUPERTROOPER_SEED" in process.env),
    };
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

/** @param {string} text Somebody else's. */
const report = (text) => console.error(text.replace(/\p{Cc}/gu, " "));

/** @param {ReturnType<typeof readArguments>} wishes */
async function visit({ host, port, tls, name = "Scrapper", table, token, seats, vs, ...wishes }) {
  // Only TCP needs msgpack, so as a program the bot runs with nothing installed.
  const { connect, play, playTournament, ProtocolError } = await import("./index.js");
  const deck = { name: wishes.deck };
  try {
    const client = await connect({ host, port, tls, name, password: wishes["server-password"] });
    client.on("notice", (text) => report(`The host says: ${text}`));
    const playing = wishes.tournament
      ? playTournament(client, scrapper, { deck, token })
      : play(client, scrapper, { table, token, seats, deck, bot: vs });
    console.log(JSON.stringify(await playing.finally(() => client.close())));
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    report(error.message);
    process.exitCode = 1;
  }
}

const wishes = readArguments();
await (wishes.stdio ? runProgram(scrapper) : visit(wishes));
