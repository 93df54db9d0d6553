// Messages as bytes: a 4-byte big-endian length, then one msgpack map.

import { decode, encode } from "@msgpack/msgpack";
import { ProtocolError } from "../web/protocol/line.js";

/** @import { Message } from "../web/protocol/types.js" */

const HEADER = 4;
const LONGEST_FRAME = 16 * 1024 * 1024;

/** @param {Message} message */
export function frame(message) {
  const payload = encode(message, { ignoreUndefined: true });
  const bytes = Buffer.alloc(HEADER + payload.length);
  bytes.writeUInt32BE(payload.length);
  bytes.set(payload, HEADER);
  return bytes;
}

/** @param {Uint8Array} payload @returns {Message} */
function parse(payload) {
  try {
    const message = /** @type {Message | null} */ (decode(payload));
    if (typeof message?.type === "string") return message;
  } catch (error) {
    throw new ProtocolError("bad_frame", `a frame is not msgpack: ${error}`);
  }
  throw new ProtocolError("bad_frame", "a frame is not a map with a type");
}

/** Finds the messages in a stream, however it is cut into chunks. */
export class FrameReader {
  #buffer = Buffer.alloc(0);

  /** The messages that this chunk completes. @param {Uint8Array} chunk */
  feed(chunk) {
    const messages = [];
    this.#buffer = Buffer.concat([this.#buffer, chunk]);
    while (this.#buffer.length >= HEADER) {
      const length = this.#buffer.readUInt32BE();
      if (length > LONGEST_FRAME) throw new ProtocolError("frame_too_large", `a frame claims ${length} bytes`);
      if (this.#buffer.length < HEADER + length) break;
      messages.push(parse(this.#buffer.subarray(HEADER, HEADER + length)));
      this.#buffer = this.#buffer.subarray(HEADER + length);
    }
    return messages;
  }
}
