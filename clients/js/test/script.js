// A server that says only what a test tells it to.

import { Client } from "../../web/protocol/client.js";

/** @import { Dial, SocketListener } from "../../web/protocol/line.js" */
/** @import { Message } from "../../web/protocol/types.js" */

export class ScriptedServer {
  /** @type {Message[]} */
  heard = [];
  /** One for each time that it was dialled. @type {SocketListener[]} */
  calls = [];

  /** @type {Dial} */
  dial = (listener) => {
    this.calls.push(listener);
    return { send: (message) => void this.heard.push(JSON.parse(JSON.stringify(message))), close() {} };
  };

  /** @param {Message[]} messages */
  say(...messages) {
    for (const message of messages) this.calls.at(-1)?.received(message);
  }

  greet() {
    this.calls.at(-1)?.opened();
    this.say({ type: "welcome", name: "Ada", heartbeat: 10, decks: [], bots: [] });
  }

  hangUp() {
    this.calls.at(-1)?.closed("cut");
  }
}

export async function connectToScript() {
  const server = new ScriptedServer();
  const connecting = Client.connect(server.dial, { name: "Ada", reconnect: 60 });
  server.greet();
  return { server, client: await connecting };
}
