// A connection that keeps itself up: the handshake, heartbeats, and dialling again with backoff.
// It knows neither TCP nor WebSockets; a `Dial` function supplies one of them.

/** @import { Message, Welcome } from "./types.js" */

/**
 * @typedef {{send(message: Message): void, close(): void}} Socket
 * @typedef {{opened(): void, received(message: Message): void, closed(why: string): void}} SocketListener
 * @typedef {(listener: SocketListener) => Socket} Dial
 * @typedef {{name: string, lang?: string, features?: string[], password?: string}} Hello
 */

/**
 * @typedef {object} LineListener
 * @property {(welcome: Welcome) => void} up The server has said `welcome`.
 * @property {(message: Message) => void} received
 * @property {() => void} down The connection broke, and is being dialled again.
 * @property {(error: ProtocolError) => void} ended It won't be dialled again.
 */

export const VERSION = 1;

const HANDSHAKE_SECONDS = 10;
const LONGEST_PAUSE_SECONDS = 3;
/** The fatal errors after which another try can succeed. */
const PASSING_TROUBLES = ["shutdown", "timeout", "backlog", "rate_limit", "server_full", "internal"];

/** A refusal by the server, with its stable `code`; or a broken connection, with the code "connection_lost". */
export class ProtocolError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "ProtocolError";
    this.code = code;
  }
}

export class Line {
  #dial;
  #listener;
  #patience;
  /** @type {Socket | null} */
  #socket = null;
  /** @type {Welcome | null} */
  #welcome = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;
  /** When to stop dialling. A first connection gets one try. */
  #deadline = 0;

  /** @param {Dial} dial @param {Hello} hello @param {number} patience Seconds. @param {LineListener} listener */
  constructor(dial, hello, patience, listener) {
    this.#dial = dial;
    /** What each new connection begins with. @type {Message} */
    this.hello = { type: "hello", version: VERSION, ...hello };
    this.#patience = patience;
    this.#listener = listener;
    this.#open();
  }

  /** Sends a message, unless the line is down. @param {Message} message */
  send(message) {
    if (this.#welcome) this.#socket?.send(message);
    return this.#welcome !== null;
  }

  close() {
    const socket = this.#socket;
    this.#socket = this.#welcome = null;
    clearTimeout(this.#timer);
    socket?.close();
  }

  #open() {
    // A socket that we have given up on may still call back.
    const socket = this.#dial({
      opened: () => socket.send(this.hello),
      received: (message) => socket === this.#socket && this.#receive(message),
      closed: (why) => socket === this.#socket && this.#broke(why),
    });
    this.#socket = socket;
    this.#after(HANDSHAKE_SECONDS, () => this.#broke("the server did not answer"));
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "error" && (message.fatal || !this.#welcome)) {
      if (PASSING_TROUBLES.includes(message.code)) this.#broke(message.message);
      else this.#end(new ProtocolError(message.code, message.message));
      return;
    }
    const first = !this.#welcome && message.type === "welcome";
    if (first) this.#welcome = /** @type {Message & Welcome} */ (message);
    if (!this.#welcome) return;
    this.#expect(this.#welcome.heartbeat);
    if (first) {
      this.#failures = 0;
      this.#listener.up(this.#welcome);
    } else if (message.type === "ping") this.send({ type: "pong" });
    else this.#listener.received(message);
  }

  /** Pings a silent server, and then gives up on it. @param {number} heartbeat */
  #expect(heartbeat) {
    this.#after(heartbeat, () => {
      this.send({ type: "ping" });
      this.#after(2 * heartbeat, () => this.#broke("the server went silent"));
    });
  }

  /** @param {string} why */
  #broke(why) {
    const wasUp = this.#welcome !== null;
    if (wasUp) this.#deadline = Date.now() + 1000 * this.#patience;
    if (Date.now() >= this.#deadline) return this.#end(new ProtocolError("connection_lost", why));
    this.close();
    // The jitter keeps a room full of clients from returning to a restarted server all at once.
    const pause = Math.min(LONGEST_PAUSE_SECONDS, 0.1 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#open());
    if (wasUp) this.#listener.down();
  }

  /** @param {ProtocolError} error */
  #end(error) {
    this.close();
    this.#listener.ended(error);
  }

  /** @param {number} seconds @param {() => void} action */
  #after(seconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, 1000 * seconds);
  }
}
