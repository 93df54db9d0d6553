// Everything that the table is drawn from, and where each option on offer belongs: on a card, in the tray or on a
// button.

import { cardOf } from "../ui/card.js";

/** @import { CardView, Decision, Option, PlayerInfo, Pool, View } from "../protocol/types.js" */

/**
 * @typedef {object} Moves What the player can do at the table.
 * @property {(option: Option) => void} choose
 * @property {() => void} back
 * @property {() => void} skip Pass until the player's own next move.
 * @property {() => void} editStops
 */

/**
 * @typedef {object} Setting
 * @property {View} view
 * @property {Pool} pool
 * @property {PlayerInfo[]} players
 * @property {number | null} me The seat of whoever looks; null for a spectator.
 * @property {number} [near] The seat at the bottom of the screen.
 * @property {Decision | null} [decision]
 * @property {Moves} [moves]
 * @property {HTMLElement[]} [controls] Shown in place of a question: a rematch button, say.
 * @property {(seat: number) => string | null} [clock] A seat's time left.
 */

/** Options that have a fixed place of their own on the screen. */
export const TURN_OPTIONS = ["mine", "recycle", "end_turn"];

export class Scene {
  /** The cards in the battle and in hands, by id. @type {Map<number, CardView>} */
  cards = new Map();
  /** The options behind each card or Queue item, by its id. @type {Map<number, Option[]>} */
  offers = new Map();
  /** Options for cards that aren't on the table: in a grave, a deck or the other hand. @type {Option[]} */
  tray = [];
  /** @type {Option[]} */
  buttons = [];

  /** @param {Setting} setting */
  constructor({ view, pool, players, me, near = me ?? 0, decision = null, moves, controls, clock }) {
    this.view = view;
    this.pool = pool;
    this.players = players;
    this.me = me;
    this.decision = decision;
    this.moves = moves;
    this.controls = controls;
    this.clock = clock;
    this.near = near;
    this.far = 1 - this.near;
    for (const { battle, hand } of view.players) {
      for (const card of [...battle, ...hand]) if (card.id) this.cards.set(card.id, card);
    }
    for (const option of decision?.options ?? []) this.#place(option);
  }

  /** Whether the player is in the middle of a choice, so that a lit card is an answer and not a new move. */
  get picking() {
    return this.decision !== null && !["main", "priority"].includes(this.decision.kind);
  }

  /** Whether the player has priority and something to use it for. */
  get canSurprise() {
    return this.decision?.kind === "priority" && this.decision.options.length > 1;
  }

  /** @param {string} id */
  card(id) {
    return cardOf(this.pool, id);
  }

  /** @param {number} seat */
  name(seat) {
    return this.players[seat]?.name ?? "";
  }

  /** The class that gives a seat its colour. @param {number | null | undefined} seat */
  side(seat) {
    return seat === this.near ? "near" : seat === this.far ? "far" : "nobody";
  }

  /** @param {string} kind */
  option(kind) {
    return this.decision?.options.find((option) => option.kind === kind);
  }

  /** @param {Option} option */
  #place(option) {
    const ids = this.#bearers(option);
    for (const id of ids) this.offers.set(id, [...(this.offers.get(id) ?? []), option]);
    // A piece of gear is small on the table, so it gets a button too.
    if (ids.length ? option.kind !== "gear" : TURN_OPTIONS.includes(option.kind)) return;
    (option.card && option.place && !ids.length ? this.tray : this.buttons).push(option);
  }

  /** The ids of what stands for an option on the table. Copies in a hand share one option. @param {Option} option */
  #bearers({ kind, card, target }) {
    if (kind === "play" || kind === "discard") {
      return this.view.players[this.near].hand.filter((each) => each.card === card).map(({ id }) => id);
    }
    const shown = target !== undefined && (this.cards.has(target) || this.view.queue.some(({ id }) => id === target));
    return shown ? [target] : [];
  }
}
