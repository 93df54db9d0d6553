// Carries messages as frames over TCP, with TLS or without.

import { createConnection } from "node:net";
import { connect as connectSecurely } from "node:tls";
import { frame, FrameReader } from "./framing.js";

/**
 * @param {string} host
 * @param {number} port
 * @param {boolean | import("node:tls").ConnectionOptions} [tls]
 * @returns {import("../web/protocol/line.js").Dial}
 */
export const overTcp = (host, port, tls) => (listener) => {
  const socket = tls ? connectSecurely({ host, port, ...(tls !== true && tls) }) : createConnection({ host, port });
  socket.setNoDelay();
  const reader = new FrameReader();
  let why = "it hung up";

  /** @param {Buffer} chunk */
  function read(chunk) {
    try {
      return reader.feed(chunk);
    } catch (error) {
      socket.destroy(/** @type {Error} */ (error));
      return [];
    }
  }

  socket.on(tls ? "secureConnect" : "connect", () => listener.opened());
  socket.on("data", (/** @type {Buffer} */ chunk) => read(chunk).forEach((message) => listener.received(message)));
  socket.on("error", (error) => (why = error.message || String(error)));
  socket.on("close", () => listener.closed(`no connection to ${host}:${port}: ${why}`));
  return { send: (message) => void socket.write(frame(message)), close: () => socket.destroySoon() };
};
