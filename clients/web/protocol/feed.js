// Follows one game after another through the server's `cards`, `start` and `update` messages. No I/O.

import { applyUpdate, readDecision, readEvents, readPool } from "./reading.js";

/** @import { GameEvent, Message, Pool, Snapshot, View } from "./types.js" */

export class Feed {
  /** @type {Map<string, Pool>} */
  #pools = new Map();
  /** The pieces so far of a pool that comes in several. @type {Message[]} */
  #pieces = [];
  /** @type {{number: number, pool: Pool, seen: number, view: View | null, events: GameEvent[]} | null} */
  #game = null;

  /** How far it has got, as `rejoin` and `watch` say it; null outside a game. */
  get position() {
    return this.#game && { game: this.#game.number, since: this.#game.seen };
  }

  /** @param {string} id @returns {Pool} */
  pool(id) {
    return this.#pools.get(id) ?? readPool([{ type: "cards", pool: id }]);
  }

  /** The connection broke, and what was half sent will come again from its beginning. */
  interrupt() {
    this.#pieces = [];
  }

  leave() {
    this.#game = null;
  }

  /** Takes any message, and gives a snapshot if it completes one. @param {Message} message */
  receive(message) {
    if (message.type === "cards") {
      this.#pieces.push(message);
      if (!message.more) this.#pools.set(message.pool, readPool(this.#pieces.splice(0)));
    } else if (message.type === "start") {
      const seen = message.since ?? 0;
      const untold = this.#game?.events.filter((event) => event.number < seen) ?? [];
      this.#game = { number: message.game, pool: this.pool(message.pool), seen, view: null, events: untold };
    }
    return message.type === "update" ? this.#update(message) : null;
  }

  /** @param {Message} update @returns {Snapshot | null} */
  #update(update) {
    const game = this.#game;
    if (!game) return null;
    const events = readEvents(update);
    game.events.push(...events);
    game.seen += events.length;
    if (update.more) return null;
    const whole = game.view === null;
    game.view = applyUpdate(game.view, update);
    return {
      game: game.number,
      pool: game.pool,
      view: game.view,
      events: game.events.splice(0),
      decision: readDecision(update),
      clocks: update.clocks ?? [],
      time_left: update.time_left ?? null,
      whole,
    };
  }
}
