// A client of a supertrooper server: the lobby's questions, a seat that outlives its socket, and the game as snapshots.
// The browser table and the Node library both use it, so it touches neither the DOM nor Node's modules.

import { Line, ProtocolError } from "./line.js";
import { applyUpdate, readDecision, readEvents, readFrames, readPool } from "./reading.js";

/** @import { Dial, Hello } from "./line.js" */
/** @import { Clock, Decision, DeckChoice, GameEvent, Message, Option, Pool } from "./types.js" */
/** @import { ReplayInfo, Snapshot, TableInfo, View, Welcome } from "./types.js" */

/**
 * @typedef {object} News What a client tells its listeners.
 * @property {Snapshot} update The game has moved on.
 * @property {TableInfo} table A player came or went or asked for a rematch, or a game began or ended.
 * @property {string[] | null} passing Where the standing order stops; null once there is none.
 * @property {boolean} connected The connection broke, or is back.
 * @property {ProtocolError} refused The server refused a move, or can't store one just now.
 * @property {ProtocolError | null} left The client is no longer at its table, and why if it didn't ask.
 * @property {ProtocolError} ended The connection is gone for good.
 */

/**
 * @typedef {{table?: string, deck?: DeckChoice, password?: string, rules?: object, clock?: Clock}} Sitting
 * @typedef {{table: string, seat: number | null, token: string | null}} Place
 * @typedef {{about: string, answer: string, resolve(pieces: Message[]): void, reject(error: Error): void}} Question
 */

const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Client {
  /** @type {Welcome} */
  welcome = { name: "", heartbeat: 0, decks: [], bots: [] };
  /** Where it sits or watches. @type {Place | null} */
  place = null;
  /** @type {TableInfo | null} */
  table = null;

  #line;
  /** @type {Set<{name: string, listener: (news: any) => void}>} */
  #listeners = new Set();
  /** Sent and not yet answered, oldest first. @type {Question[]} */
  #questions = [];
  /** The pieces so far of answers that come in several, by type. @type {Map<string, Message[]>} */
  #pieces = new Map();
  /** @type {Map<string, Pool>} */
  #pools = new Map();
  /** The message that got us to the table, for saying again. @type {Message | null} */
  #request = null;
  /** @type {{number: number, pool: Pool, seen: number, view: View | null, events: GameEvent[]} | null} */
  #game = null;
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
        this.welcome = welcome;
        this.#resume();
        this.#tell("connected", true);
      },
      received: (message) => this.#receive(message),
      down: () => {
        this.#abandon(new ProtocolError("connection_lost", "the connection broke"));
        this.#tell("connected", false);
      },
      ended: (error) => {
        this.#abandon(error);
        this.#tell("ended", error);
      },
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
    const error = new ProtocolError("closed", "the client was closed");
    this.#line.close();
    this.#abandon(error);
    this.#tell("ended", error);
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
    return this.#pool(piece.pool);
  }

  /** @param {DeckChoice} deck @returns {Promise<{name: string, cards: Record<string, number>}>} */
  async checkDeck(deck) {
    const [{ name, cards }] = await this.#ask({ type: "check_deck", deck }, "deck");
    return { name, cards };
  }

  /** Finished games, newest first. @param {number} [before] @returns {Promise<ReplayInfo[]>} */
  async replays(before) {
    return (await this.#ask({ type: "list_replays", before }, "replays"))[0].replays;
  }

  /** @param {number} game @param {{seat?: number, open?: boolean, password?: string}} [viewpoint] */
  async replay(game, viewpoint) {
    const frames = readFrames(await this.#ask({ type: "get_replay", game, ...viewpoint }, "frames"));
    if (!this.#replay) throw new ProtocolError("bad_message", "frames came without a replay");
    return { ...this.#replay, frames };
  }

  /** Sits down at a table, opening it if need be; with no name, opposite the next player. @param {Sitting} [sitting] */
  join(sitting) {
    return this.#sit({ type: "join", ...sitting, token: newToken() });
  }

  /**
   * Opens a new table, perhaps against a hosted bot.
   * @param {Sitting & {bot?: string, bot_deck?: DeckChoice}} [sitting]
   */
  open(sitting) {
    return this.#sit({ type: "open", ...sitting, token: newToken() });
  }

  /** @param {string} token */
  rejoin(token) {
    return this.#sit({ type: "rejoin", token });
  }

  /** @param {string} table @param {string} [password] */
  watch(table, password) {
    return this.#sit({ type: "watch", table, password });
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
    this.#line.send({ type: "concede" });
  }

  rematch() {
    this.#line.send({ type: "rematch" });
  }

  /** @param {Message} request @returns {Promise<Place>} */
  async #sit(request) {
    const [{ table, seat = null, token = null }] = await this.#ask(request, "seated");
    this.#request = request;
    return { table, seat, token };
  }

  /** Returns to the table on a new connection. */
  #resume() {
    const [request, game] = [this.#request, this.#game];
    if (!request) return;
    // A table that was still waiting doesn't survive a restart, so until a game begins the first request is repeated.
    const again = game && request.token ? { type: "rejoin", token: request.token } : request;
    this.#ask({ ...again, ...(game && { game: game.number, since: game.seen }) }, "seated").catch((error) => {
      if (error.code !== "connection_lost") this.#unseat(error);
    });
  }

  /** @param {ProtocolError | null} why */
  #unseat(why) {
    this.place = this.table = this.#request = this.#game = null;
    this.#tell("left", why);
  }

  /** @param {Message} message @param {string} answer The type of its answer. @returns {Promise<Message[]>} */
  #ask(message, answer) {
    return new Promise((resolve, reject) => {
      if (this.#line.send(message)) this.#questions.push({ about: message.type, answer, resolve, reject });
      else reject(new ProtocolError("connection_lost", "there is no connection to the server"));
    });
  }

  /** Takes out the oldest question that passes `test`. @param {(question: Question) => boolean} test */
  #settle(test) {
    const index = this.#questions.findIndex(test);
    return index < 0 ? null : this.#questions.splice(index, 1)[0];
  }

  /** @param {ProtocolError} error */
  #abandon(error) {
    this.#pieces.clear();
    for (const question of this.#questions.splice(0)) question.reject(error);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "update") return this.#update(message);
    const pieces = [...(this.#pieces.get(message.type) ?? []), message];
    this.#pieces.set(message.type, message.more ? pieces : []);
    if (message.more) return;
    this.#settle((question) => question.answer === message.type)?.resolve(pieces);
    switch (message.type) {
      case "error": {
        const error = new ProtocolError(message.code, message.message);
        const question = this.#settle(({ about }) => about === message.about);
        return question ? question.reject(error) : this.#tell("refused", error);
      }
      case "cards":
        this.#pools.set(message.pool, readPool(pieces));
        return;
      case "seated":
        this.place = { table: message.table, seat: message.seat ?? null, token: message.token ?? null };
        return;
      case "table":
        this.table = message.table;
        return this.#tell("table", message.table);
      case "start": {
        const seen = message.since ?? 0;
        const untold = this.#game?.events.filter((event) => event.number < seen) ?? [];
        this.#game = { number: message.game, pool: this.#pool(message.pool), seen, view: null, events: untold };
        return;
      }
      case "passing":
        return this.#tell("passing", message.until ?? null);
      case "left":
        return this.#unseat(null);
      case "replay":
        this.#replay = { info: message.replay, pool: this.#pool(message.pool) };
    }
  }

  /** @param {Message} update */
  #update(update) {
    const game = this.#game;
    if (!game) return;
    const events = readEvents(update);
    game.events.push(...events);
    game.seen += events.length;
    if (update.more) return;
    const whole = game.view === null;
    game.view = applyUpdate(game.view, update);
    const [decision, clocks] = [readDecision(update), update.clocks ?? []];
    this.#tell("update", {
      game: game.number,
      pool: game.pool,
      view: game.view,
      events: game.events.splice(0),
      decision,
      clocks,
      whole,
    });
  }

  /** @param {string} id @returns {Pool} */
  #pool(id) {
    return this.#pools.get(id) ?? readPool([{ type: "cards", pool: id }]);
  }

  /** @template {keyof News} Name @param {Name} name @param {News[Name]} news */
  #tell(name, news) {
    for (const entry of [...this.#listeners]) if (entry.name === name) entry.listener(news);
  }
}
