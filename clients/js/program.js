// Runs a bot as a program that supertrooper starts: messages on standard input, and answers on standard output.

import process from "node:process";
import { createInterface } from "node:readline";
import { Feed } from "../web/protocol/feed.js";
import { consult } from "./playing.js";

/** Plays one game, until the input ends. The bot must print nothing but on standard error. @param {import("./playing.js").Bot} bot */
export async function runProgram(bot) {
  const feed = new Feed();
  for await (const line of createInterface({ input: process.stdin })) {
    const snapshot = feed.receive(JSON.parse(line));
    if (!snapshot?.decision) continue;
    const option = await consult(bot, snapshot, snapshot.decision);
    console.log(JSON.stringify({ type: "choose", decision: snapshot.decision.id, option: option.index }));
  }
}
