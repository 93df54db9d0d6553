// Everything that the table is drawn from, and where each option on offer belongs: on a card, in the tray or on a
// button.

import { readRules } from "../protocol/reading.js";
import { cardOf } from "../ui/card.js";

/** @import { Clocks } from "./clocks.js" */
/** @import { CardView, Decision, Option, PlayerInfo, Pool, QueueItem, View } from "../protocol/types.js" */

/**
 * @typedef {object} Moves What the player can do at the table.
 * @property {(option: Option) => void} choose
 * @property {() => void} back
 * @property {() => void} keepGear End a choice of gear, with what is in use staying so.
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
 * @property {Clocks} [clocks]
 */

/** Options that have a fixed place of their own on the screen. */
export const TURN_OPTIONS = ["mine", "recycle", "end_turn"];
/** Cards in the tray have no ids in the view, so they get some from here up. */
const FIRST_IN_TRAY = 2 ** 40;

export class Scene {
  /** The cards in the battle and in hands, by id. @type {Map<number, CardView>} */
  cards = new Map();
  /** The options behind each card or Queue item, by its id. @type {Map<number, Option[]>} */
  offers = new Map();
  /** Options for cards that aren't on the table: in a grave, a deck or another hand. @type {Map<number, Option>} */
  tray = new Map();
  /** @type {Option[]} */
  buttons = [];

  /** @param {Setting} setting */
  constructor({ view, pool, players, me, near = me ?? 0, decision = null, moves, controls, clocks }) {
    this.view = view;
    this.rules = readRules(view.rules);
    this.pool = pool;
    this.players = players;
    this.me = me;
    this.decision = decision;
    this.moves = moves;
    this.controls = controls;
    this.clocks = clocks;
    this.near = near;
    /** The other seats, in the order of their turns. */
    this.others = view.players.slice(1).map((_, index) => (near + 1 + index) % view.players.length);
    /** The one of them that is shown in full. */
    this.far = this.others[0];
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

  /** "#2" for the second oldest of its controller's cards of one name, as the server numbers them. @param {CardView} live */
  number({ id, card, controller }) {
    const namesakes = this.view.players[controller ?? -1]?.battle.filter((each) => each.card === card) ?? [];
    return namesakes.length > 1 ? `#${1 + namesakes.findIndex((each) => each.id === id)}` : "";
  }

  /** @param {CardView} live */
  label(live) {
    return `${this.card(live.card).name} ${this.number(live)}`.trim();
  }

  /** The mage behind a spell in the Queue or the battle. @param {number} id */
  caster(id) {
    const spell = this.cards.get(id) ?? this.view.queue.find((item) => item.id === id);
    return this.cards.get(spell?.caster ?? 0);
  }

  /** The classes that give a seat its colour. @param {number | null | undefined} seat */
  side(seat) {
    const place = this.others.indexOf(seat ?? -1);
    return seat === this.near ? "near" : place < 0 ? "nobody" : `far.colour-${place}`;
  }

  /** Whom an attack or a card in the Queue is aimed at. @param {QueueItem} item */
  victim({ seat, opponent }) {
    // With two seats, the server doesn't name the only one that it can be.
    return opponent ?? (seat + 1) % this.view.players.length;
  }

  /** The direct attack on a player, if it is on offer. @param {number} seat */
  directAttack(seat) {
    return this.decision?.options.find((option) => option.kind === "direct" && option.seat === seat);
  }

  /** Whether a player, or a card of theirs, can be chosen. @param {number} seat */
  offersAt(seat) {
    return Boolean(this.directAttack(seat)) || this.view.players[seat].battle.some(({ id }) => this.offers.has(id));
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
    if (ids.length || !(option.card && option.place)) return void this.buttons.push(option);
    this.tray.set(FIRST_IN_TRAY + option.index, option);
    this.offers.set(FIRST_IN_TRAY + option.index, [option]);
  }

  /** The ids of what stands for an option on the table. Copies in a hand share one option. @param {Option} option */
  #bearers({ kind, card, target }) {
    if (kind === "play" || kind === "discard") {
      return this.view.players[this.near].hand.filter((each) => each.card === card).map(({ id }) => id);
    }
    const shown = target !== undefined && (this.cards.has(target) || this.view.queue.some(({ id }) => id === target));
    if (!shown) return [];
    // A linked pair is one warrior, which the options name by one member.
    const partner = this.cards.get(target)?.partner;
    const apart = this.decision?.options.some((option) => option.kind === kind && option.target === partner);
    return partner === undefined || apart ? [target] : [target, partner];
  }
}
