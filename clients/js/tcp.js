// Carries messages as frames over TCP.

import { createConnection } from "node:net";
import { frame, FrameReader } from "./framing.js";

/** @param {string} host @param {number} port @returns {import("../web/protocol/line.js").Dial} */
export const overTcp = (host, port) => (listener) => {
  const socket = createConnection({ host, port, noDelay: true });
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

  socket.on("connect", () => listener.opened());
  socket.on("data", (chunk) => read(chunk).forEach((message) => listener.received(message)));
  socket.on("error", (error) => (why = error.message || String(error)));
  socket.on("close", () => listener.closed(`no connection to ${host}:${port}: ${why}`));
  return { send: (message) => void socket.write(frame(message)), close: () => socket.destroySoon() };
};
