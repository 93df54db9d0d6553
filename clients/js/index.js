// A supertrooper client for Node. README.md shows how to use it.

import { Client } from "../web/protocol/client.js";
import { ProtocolError } from "../web/protocol/line.js";
import { overTcp } from "./tcp.js";

export { play, playTournament } from "./playing.js";
export { runProgram } from "./program.js";
export { ProtocolError };

/** @typedef {import("./playing.js").Bot} Bot */

const DEFAULT_PORT = 7254;

/**
 * @param {{host?: string, port?: number, name?: string, lang?: string, features?: string[], reconnect?: number,
 *   password?: string, tls?: boolean | import("node:tls").ConnectionOptions}} [options]
 */
export function connect({
  host = "127.0.0.1",
  port = DEFAULT_PORT,
  name = "Node",
  features = ["text", "hints", "seats", "notices", "tournament"],
  tls = false,
  ...rest
} = {}) {
  return Client.connect(overTcp(host, port, tls), { name, features, ...rest });
}
