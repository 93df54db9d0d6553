// Runs the players' clocks between the server's readings. The server alone decides who is out of time.

import { all } from "../ui/dom.js";

/** @import { Clock, Snapshot } from "../protocol/types.js" */

const now = () => performance.now() / 1000;

export class Clocks {
  /** Each seat's seconds for the game, at the last reading. @type {number[]} */
  #totals = [];
  #readAt = 0;
  /** @type {number | null} */
  #running = null;
  /** When the time for the present choice is over. */
  #deadline = Infinity;

  /** @param {Snapshot} snapshot @param {Clock} [limits] */
  set({ view, clocks, decision }, limits) {
    const sameChoice = view.deciding === this.#running && decision?.can_back;
    if (!sameChoice) this.#deadline = now() + (limits?.decision ?? Infinity);
    [this.#totals, this.#readAt, this.#running] = [clocks, now(), view.deciding];
  }

  /** Such as "4:07"; null if the seat has no limit. @param {number} seat */
  reading(seat) {
    const total = this.#totals[seat] ?? Infinity;
    const left = Math.max(0, seat === this.#running ? Math.min(this.#readAt + total, this.#deadline) - now() : total);
    return left === Infinity ? null : `${Math.floor(left / 60)}:${String(Math.floor(left % 60)).padStart(2, "0")}`;
  }

  /** Brings the running clock on the screen up to date. @param {HTMLElement} screen */
  tick(screen) {
    for (const face of all(screen, `.status[data-seat="${this.#running}"] .clock b`))
      face.textContent = this.reading(this.#running ?? 0);
  }
}
