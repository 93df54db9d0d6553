// Turns the server's messages into pools, views, events and decisions. No I/O.

/** @import { Card, Decision, Frame, GameEvent, Message, Pool, Result, Rules, View, Welcome } from "./types.js" */

/** A card of which nothing is known but its id. @param {string} id @returns {Card} */
export const blankCard = (id) => ({
  id,
  definition: {},
  name: id,
  type: "",
  type_name: "",
  type_line: "",
  affiliation: null,
  affiliation_name: null,
  slot: null,
  tags: [],
  keywords: [],
  actions: 0,
  price: 0,
  fight: 0,
  shoot: 0,
  defence: 0,
  value: 0,
  text: "",
  flavour: "",
  note: "",
});

/** Rules with the defaults that the wire leaves out. @param {Partial<Rules>} [rules] @returns {Rules} */
export const readRules = (rules) => ({
  goal: 20,
  min_deck: 54,
  max_copies: null,
  hand_size: 7,
  credits: 5,
  first_attack_turn: 3,
  max_turns: 200,
  max_items_per_turn: 500,
  kin_covers: false,
  open_decklists: false,
  ...rules,
});

/**
 * Each seat's place. The wire leaves them out if they are the usual ones: the winner first and the rest by reputation.
 * @param {Result} result
 */
export function placesOf({ places, winner, reputation }) {
  const merits = reputation.map((points, seat) => (winner === null || seat === winner ? Infinity : points));
  return places ?? merits.map((merit) => 1 + merits.filter((other) => other > merit).length);
}

/** @param {Partial<Welcome>} welcome @returns {Welcome} */
export const readWelcome = (welcome) => ({
  name: "",
  heartbeat: 0,
  features: [],
  decks: [],
  bots: [],
  clock: {},
  ...welcome,
  rules: readRules(welcome.rules),
});

/** @param {Message[]} pieces All the `cards` messages of one pool. @returns {Pool} */
export function readPool(pieces) {
  const entries = pieces.flatMap((piece) => piece.cards ?? []);
  return {
    id: pieces[0].pool,
    cards: new Map(entries.map(({ id, definition, face }) => [id, { ...blankCard(id), ...face, id, definition }])),
    words: new Map(pieces.flatMap((piece) => Object.entries(piece.words ?? {}))),
    help: new Map(pieces.flatMap((piece) => Object.entries(piece.help ?? {}))),
  };
}

/**
 * The view after an update. `view` itself is left alone.
 * @param {View | null} view
 * @param {Message} update
 * @returns {View}
 */
export function applyUpdate(view, update) {
  const before = view?.players ?? [];
  /** @type {object[]} */
  const changes = update.players ?? [];
  const players = changes.length ? changes.map((change, seat) => ({ ...before[seat], ...change })) : before;
  return { ...view, ...update.view, players };
}

/** @param {Message} update @returns {GameEvent[]} */
export function readEvents(update) {
  /** @type {GameEvent[]} */
  const events = update.events ?? [];
  return events.map((event, index) => ({ ...event, text: update.log?.[index] ?? "" }));
}

/** @param {Message} update @returns {Decision | null} */
export function readDecision(update) {
  if (!update.decision) return null;
  const options = [...update.decision.options].map((option, index) => ({
    actions: 0,
    credits: 0,
    reputation: 0,
    commits: true,
    ...option,
    index,
    text: update.options?.[index] ?? option.kind,
  }));
  for (const { option, forecast, text } of update.forecasts ?? [])
    options[option].forecast = { certain: true, doubts: [], ...forecast, text: text ?? "" };
  const refusals = new Map([...(update.refusals ?? [])].map(({ id, refusal, text }) => [id, text ?? refusal.code]));
  return { can_back: false, ...update.decision, text: update.question ?? "", options, refusals };
}

/** @param {Message[]} pieces All the `frames` messages of one replay. @returns {Frame[]} */
export function readFrames(pieces) {
  /** @type {Frame[]} */
  const frames = [];
  /** @type {GameEvent[]} */
  let events = [];
  for (const update of pieces.flatMap((piece) => piece.frames)) {
    events.push(...readEvents(update));
    if (update.more) continue;
    frames.push({ view: applyUpdate(frames.at(-1)?.view ?? null, update), events });
    events = [];
  }
  return frames;
}
