// A client of a supertrooper server: the lobby's questions, a seat that outlives its socket, and the game as snapshots.
// The browser table and the Node library both use it, so it touches neither the DOM nor Node's modules.

import { Feed } from "./feed.js";
import { Line, ProtocolError } from "./line.js";
import { Questions } from "./questions.js";
import { readFrames, readWelcome } from "./reading.js";

/** @import { Dial, Hello } from "./line.js" */
/** @import { Claim, Clock, Decision, DeckChoice, DeckList, HeldSeat, Message, Option, Pool } from "./types.js" */
/** @import { ReplayInfo, Snapshot, TableInfo, Tournament } from "./types.js" */

/**
 * @typedef {object} News What a client tells its listeners.
 * @property {Snapshot} update The game has moved on.
 * @property {TableInfo} table A player came or went or asked for a rematch, or a game began or ended.
 * @property {string[] | null} passing Where the standing order stops; null once there is none.
 * @property {boolean} connected The connection broke, or is back.
 * @property {Claim | null} claim What `resume` needs has changed.
 * @property {string} notice The server's host has announced something.
 * @property {Tournament} tournament The tournament that it follows has moved on.
 * @property {ProtocolError} refused The server refused a move, or can't store one just now.
 * @property {ProtocolError | null} left The client is no longer at its table, and why if it didn't ask.
 * @property {ProtocolError} ended The connection is gone for good.
 */

/**
 * @typedef {{table?: string, deck?: DeckChoice, password?: string, rules?: object, clock?: Clock, seats?: number,
 *   token?: string, existing?: boolean}} Sitting
 * @typedef {{bot?: string, bot_deck?: DeckChoice, bots?: {name: string, deck?: DeckChoice}[]}} Hosting
 * @typedef {{table: string, seat: number | null, token: string | null}} Place
 */

export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Client {
  welcome = readWelcome({});
  /** Where it sits or watches. @type {Place | null} */
  place = null;
  /** @type {TableInfo | null} */
  table = null;
  /** All that it takes to come back to that place, as plain data. @type {Claim | null} */
  claim = null;
  /** The server's tournament, once it follows that. @type {Tournament | null} */
  tournament = null;
  /** Whether the connection is gone for good. */
  ended = false;

  #line;
  /** @type {Set<{name: string, listener: (news: any) => void}>} */
  #listeners = new Set();
  #questions = new Questions();
  #feed = new Feed();
  /** The message by which it follows the tournament, for saying again. @type {Message | null} */
  #following = null;
  /** @type {{info: ReplayInfo, pool: Pool} | null} */
  #replay = null;

  /**
   * Connects, or fails at once. A connection that breaks later is dialled again for `reconnect` seconds.
   * @param {Dial} dial
   * @param {Hello & {reconnect?: number}} options
   * @returns {Promise<Client>}
   */
  static connect(dial, { reconnect = 120, ...hello }) {
    return new Promise((resolve, reject) => {
      const client = new Client(dial, hello, reconnect);
      client.on("connected", () => resolve(client));
      client.on("ended", reject);
    });
  }

  /** @private @param {Dial} dial @param {Hello} hello @param {number} reconnect */
  constructor(dial, hello, reconnect) {
    this.#line = new Line(dial, hello, reconnect, {
      up: (welcome) => {
        this.welcome = readWelcome(welcome);
        this.#comeBack();
        this.#tell("connected", true);
      },
      received: (message) => this.#receive(message),
      down: () => {
        this.#abandon(new ProtocolError("connection_lost", "the connection broke"));
        this.#tell("connected", false);
      },
      ended: (error) => this.#end(error),
    });
  }

  /**
   * Listens for news, until the function that it returns is called.
   * @template {keyof News} Name
   * @param {Name} name
   * @param {(news: News[Name]) => void} listener
   */
  on(name, listener) {
    const entry = { name, listener };
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** Hangs up. A seat is kept for the server's grace period. */
  close() {
    this.#line.close();
    this.#end(new ProtocolError("closed", "the client was closed"));
  }

  /** Takes another name, away from a table. @param {string} name */
  async rename(name) {
    const hello = { ...this.#line.hello, name };
    const [welcome] = await this.#ask(hello, "welcome");
    this.#line.hello = hello;
    this.welcome = { ...this.welcome, name: welcome.name };
  }

  /** @returns {Promise<TableInfo[]>} */
  async tables() {
    return (await this.#ask({ type: "list_tables" }, "tables")).flatMap((piece) => piece.tables);
  }

  /** The server's cards. */
  async cards() {
    const [piece] = await this.#ask({ type: "get_cards" }, "cards");
    return this.#feed.pool(piece.pool);
  }

  /**
   * What is in a deck. One that can't be played is refused; but for a `draft`, the answer lists its `faults`.
   * @param {DeckChoice} deck
   * @param {{draft?: boolean}} [how]
   * @returns {Promise<DeckList & {faults?: string[]}>}
   */
  async checkDeck(deck, { draft } = {}) {
    const [{ name, cards, faults = [] }] = await this.#ask({ type: "check_deck", deck, draft }, "deck");
    return { name, cards, ...(draft && { faults }) };
  }

  /** Which of these tokens still hold seats. It takes none. @param {string[]} tokens @returns {Promise<HeldSeat[]>} */
  async findSeats(tokens) {
    return tokens.length ? (await this.#ask({ type: "find_seats", tokens }, "seats"))[0].seats : [];
  }

  /** Finished games, newest first. @param {number} [before] */
  async replays(before) {
    return (await this.replayPage(before)).replays;
  }

  /** The same, and whether there are older ones. @param {number} [before] */
  async replayPage(before) {
    const [{ replays, older = false }] = await this.#ask({ type: "list_replays", before }, "replays");
    return /** @type {{replays: ReplayInfo[], older: boolean}} */ ({ replays, older });
  }

  /** @param {number} game @param {{seat?: number, open?: boolean, password?: string}} [viewpoint] */
  async replay(game, viewpoint) {
    const frames = readFrames(await this.#ask({ type: "get_replay", game, ...viewpoint }, "frames"));
    if (!this.#replay) throw new ProtocolError("bad_message", "frames came without a replay");
    return { ...this.#replay, frames };
  }

  /** Sits down at a table, opening it if need be; with no name, opposite the next player. @param {Sitting} [sitting] */
  join(sitting) {
    return this.#sit({ request: { type: "join", ...sitting, token: sitting?.token ?? newToken() } });
  }

  /** Opens a new table, perhaps with hosted bots. @param {Sitting & Hosting} [sitting] */
  open(sitting) {
    return this.#sit({ request: { type: "open", ...sitting, token: newToken() } });
  }

  /** @param {string} token */
  rejoin(token) {
    return this.#sit({ request: { type: "rejoin", token } });
  }

  /** @param {string} table @param {string} [password] */
  watch(table, password) {
    return this.#sit({ request: { type: "watch", table, password } });
  }

  /** Takes up where another client left off, as after a reload. @param {Claim} claim */
  resume(claim) {
    return this.#sit(claim);
  }

  /** Leaves the table, conceding a game that is under way. */
  async leave() {
    await this.#ask({ type: "leave" }, "left");
  }

  /**
   * An answer that is lost with the connection is asked for again.
   * @param {Decision} decision
   * @param {Option} option
   */
  choose(decision, option) {
    this.#line.send({ type: "choose", decision: decision.id, option: option.index });
  }

  /** @param {Decision} decision */
  back(decision) {
    this.#line.send({ type: "back", decision: decision.id });
  }

  /**
   * Gives a standing order, and passes `decision` too.
   * @param {string[] | null} until
   * @param {{keep?: boolean, decision?: Decision}} [how]
   */
  passUntil(until, { keep, decision } = {}) {
    this.#line.send({ type: "pass_until", until, keep, decision: decision?.id });
  }

  concede() {
    this.#wish("concede");
  }

  rematch() {
    this.#wish("rematch");
  }

  /** Enters the server's tournament, and follows it. @param {DeckChoice} [deck] */
  async enter(deck, token = newToken()) {
    await this.#askOfTournament({ type: "enter", deck, token });
    return this.follow(token);
  }

  /** Hears of the tournament from now on; with an entrant's token, of their matches too. @param {string} [token] */
  async follow(token) {
    const tournament = await this.#askOfTournament({ type: "follow", token });
    this.#following = { type: "follow", token };
    return tournament;
  }

  withdraw() {
    return this.#askOfTournament({ type: "withdraw" });
  }

  /** @param {Message} message @returns {Promise<Tournament>} */
  async #askOfTournament(message) {
    this.#need("tournament");
    return (await this.#ask(message, "tournament"))[0].tournament;
  }

  /** An older server would ignore what it doesn't know. @param {string} feature */
  #need(feature) {
    if (!this.welcome.features.includes(feature))
      throw new ProtocolError("needs_feature", `this needs the feature "${feature}", which the server didn't grant`);
  }

  /** Says something that mustn't be lost with the connection. @param {string} type */
  #wish(type) {
    const game = this.#feed.position?.game;
    if (this.claim && game !== undefined) this.#stake({ ...this.claim, wish: { type, game } });
    this.#line.send({ type });
  }

  /** @param {Claim | null} claim */
  #stake(claim) {
    this.claim = claim;
    this.#tell("claim", claim);
  }

  /** @param {Claim} claim @returns {Promise<Place>} */
  async #sit(claim) {
    if (claim.request.seats > 2) this.#need("seats");
    const earlier = this.claim;
    const seating = this.#ask(claim.request, "seated");
    // The game may start before this function goes on, and then notes itself in the claim.
    this.claim ??= claim;
    try {
      const [{ table, seat = null, token = null }] = await seating;
      return { table, seat, token };
    } catch (error) {
      if (!earlier) this.claim = null;
      throw error;
    }
  }

  /** Returns to the table and the tournament on a new connection. */
  #comeBack() {
    if (this.claim) {
      this.#ask({ ...this.claim.request, ...this.#feed.position }, "seated").catch((error) => {
        if (error.code !== "connection_lost") this.#unseat(error);
      });
    }
    if (this.#following) this.#line.send(this.#following);
  }

  /** @param {ProtocolError | null} why */
  #unseat(why) {
    this.place = this.table = null;
    this.#feed.leave();
    this.#stake(null);
    this.#tell("left", why);
  }

  /** @param {Message} message @param {string} answer The type of its answer. @returns {Promise<Message[]>} */
  #ask(message, answer) {
    if (this.#line.send(message)) return this.#questions.expect(message.type, answer);
    return Promise.reject(new ProtocolError("connection_lost", "there is no connection to the server"));
  }

  /** @param {ProtocolError} error */
  #abandon(error) {
    this.#feed.interrupt();
    this.#questions.abandon(error);
  }

  /** @param {ProtocolError} error */
  #end(error) {
    this.ended = true;
    this.#abandon(error);
    this.#tell("ended", error);
  }

  /** @param {Message} message */
  #receive(message) {
    const snapshot = this.#feed.receive(message);
    if (snapshot?.whole) this.#repeatWish(snapshot);
    if (snapshot) this.#tell("update", snapshot);
    if (message.type === "update") return;
    this.#questions.answer(message);
    switch (message.type) {
      case "error": {
        const error = new ProtocolError(message.code, message.message);
        return this.#questions.refuse(message.about, error) || this.#tell("refused", error);
      }
      case "seated":
        return this.#seated(message);
      case "start": {
        const token = this.claim?.request.token;
        return token && this.#stake({ ...this.claim, request: { type: "rejoin", token } });
      }
      case "table":
        this.table = message.table;
        return this.#tell("table", message.table);
      case "passing":
        return this.#tell("passing", message.until ?? null);
      case "left":
        return this.#unseat(null);
      case "notice":
        return this.#tell("notice", message.text);
      case "tournament":
        this.tournament = message.tournament;
        return this.#tell("tournament", message.tournament);
      case "replay":
        this.#replay = { info: message.replay, pool: this.#feed.pool(message.pool) };
    }
  }

  /** Until a game begins, the way back is to ask again: a server may forget a table that waits. @param {Message} seated */
  #seated({ table, seat = null, token = null }) {
    this.place = { table, seat, token };
    if (!this.claim) return;
    const { request } = this.claim;
    // It keeps the name that the server gave it, which an invitation may carry.
    this.#stake({ ...this.claim, request: request.type === "open" ? { ...request, table } : request });
  }

  /** What was wished in this game may have been lost with the last connection. @param {Snapshot} first */
  #repeatWish({ game, view }) {
    const wish = this.claim?.wish;
    if (wish?.game !== game) return;
    const playing = !view.result && !view.players[view.seat ?? 0]?.left;
    if (wish.type === "rematch" ? view.result : playing) this.#line.send({ type: wish.type });
  }

  /** @template {keyof News} Name @param {Name} name @param {News[Name]} news */
  #tell(name, news) {
    for (const entry of [...this.#listeners]) if (entry.name === name) entry.listener(news);
  }
}
