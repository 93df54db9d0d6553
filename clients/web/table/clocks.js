// Runs the players' clocks, and the grace of those who are away, between the server's readings. The server alone
// decides who is out of time.

import { t } from "../text/words.js";

/** @import { Snapshot, TableInfo } from "../protocol/types.js" */

const now = () => performance.now() / 1000;

/** Such as "4:07". @param {number} seconds */
export function duration(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** Says that a player is away, and for how many seconds more their seat is kept. @param {number | null} [grace] */
export const absent = (grace) => (typeof grace === "number" ? t.awayFor(duration(grace)) : t.away);

export class Clocks {
  /** Each seat's seconds for the game, at the last reading. @type {number[]} */
  #totals = [];
  /** Whose clock runs, and when it runs out. @type {{seat: number | null, deadline: number} | null} */
  #running = null;
  /** When each absent player loses their seat. @type {(number | null)[]} */
  #graceEnds = [];

  /** Whether any reading changes as time passes. */
  get ticking() {
    return this.#running !== null || this.#graceEnds.some((end) => end !== null);
  }

  /** @param {Snapshot} snapshot */
  set({ view, clocks, time_left }) {
    this.#totals = clocks;
    this.#running = time_left === null ? null : { seat: view.deciding, deadline: now() + time_left };
  }

  /** @param {TableInfo} table */
  setGrace({ players, state }) {
    this.#graceEnds = players.map(({ grace }) => (state === "playing" && grace !== undefined ? now() + grace : null));
  }

  /** The time in which a seat must answer, or else its time for the game; null if it has no limit. @param {number} seat */
  reading(seat) {
    const left = this.#running?.seat === seat ? this.#running.deadline - now() : this.#totals[seat];
    return left === undefined ? null : duration(left);
  }

  /** The seconds for which an absent player's seat is still kept. @param {number} seat */
  grace(seat) {
    const end = this.#graceEnds[seat] ?? null;
    return end === null ? null : end - now();
  }
}
