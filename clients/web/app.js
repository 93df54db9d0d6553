// The connection, the table at which this tab sits, and which screen is showing. All three survive a reload.

import { fromLink } from "./decks/lists.js";
import { importDeck, ownDeck } from "./decks/store.js";
import { Entrant } from "./entrant.js";
import { Client } from "./protocol/client.js";
import { overWebSocket } from "./protocol/websocket.js";
import { BuilderScreen } from "./screens/builder.js";
import { GameScreen } from "./screens/game.js";
import { LobbyScreen } from "./screens/lobby.js";
import { deadEnd } from "./screens/notices.js";
import { ReplayScreen } from "./screens/replay.js";
import { StandingsScreen } from "./screens/standings.js";
import { t } from "./text/words.js";
import { h } from "./ui/dom.js";
import { bookmark, keep, kept, remember, setBookmark, settings } from "./ui/settings.js";
import { announce, ask, complain, input } from "./ui/widgets.js";

/** @import { OwnDeck } from "./decks/store.js" */
/** @import { Place } from "./protocol/client.js" */
/** @import { Page, ReplayPlace } from "./ui/settings.js" */
/** @typedef {{element: HTMLElement, close(): void}} Screen */

/** As many as the server looks up at once. */
const MOST_SEATS = 32;

const playerName = () => settings.name.trim() || t.defaultName;

function connect() {
  const address = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`;
  return Client.connect(overWebSocket(address), {
    name: playerName(),
    lang: settings.lang,
    features: ["text", "hints", "seats", "notices", "tournament"],
    password: bookmark().password,
    reconnect: Infinity,
  });
}

/** The page that a link asks for, if it asks for one. @param {URLSearchParams} link @returns {Page | undefined} */
function pageOf(link) {
  const [table, token] = [link.get("table"), link.get("token") ?? undefined];
  if (table) return { invitation: { table, token } };
  if (link.has("cards")) return { deck: importDeck(fromLink(link)).id };
  return link.has("bot") || link.has("tournament") ? {} : undefined;
}

export class App {
  #root;
  #banner = h(".offline", { role: "alert", hidden: true }, t.reconnecting);
  /** It lives for as long as the client is at its table, even behind another screen. @type {GameScreen | null} */
  #game = null;
  /** Any other screen. @type {Screen | null} */
  #screen = null;
  #sitting = false;

  /** @param {HTMLElement} root @param {URLSearchParams} link What the address asks for. */
  static async start(root, link) {
    // A link goes before where the tab was, and the lobby offers the seat that it leaves. It is noted before
    // connecting, since giving the server's password takes a reload.
    try {
      const page = pageOf(link);
      if (page) setBookmark({ page, claim: null });
    } catch (error) {
      complain(error);
    }
    const connecting = connect().catch((error) => {
      if (error.code !== "bad_name") throw error;
      remember({ name: "" });
      return connect();
    });
    await new App(root, await connecting).#arrive(link);
  }

  /** @param {HTMLElement} root @param {Client} client */
  constructor(root, client) {
    this.#root = root;
    this.client = client;
    this.entrant = new Entrant(this);
    this.#listen();
    root.after(this.#banner);
  }

  /** Goes to where the tab was, or to the game against bots that a link asks for. @param {URLSearchParams} link */
  async #arrive(link) {
    const { claim, page = {} } = bookmark();
    const deck = (/** @type {string} */ key, index = 0) => ({ name: link.getAll(key)[index] || undefined });
    const bots = link.getAll("bot").map((name, index) => ({ name, deck: deck("bot_deck", index) }));
    if (bots.length)
      await this.sit((client) => client.open({ deck: deck("deck"), bots, seats: 1 + bots.length })).catch(complain);
    else if (claim) await this.sit((client) => client.resume(claim)).catch(complain);
    setBookmark({ claim: this.client.claim });
    await this.entrant.start().catch(complain);
    const built = ownDeck(page.deck ?? "");
    if (page.replay) await this.showReplay(page.replay).catch(complain);
    else if (page.standings && this.client.tournament) this.showStandings();
    else if (built) this.build(built);
    if (!this.#screen && !this.#game)
      this.#show(new LobbyScreen(this, page.invitation), { invitation: page.invitation });
  }

  /** Tells the server the player's name, if it has changed. */
  async introduce() {
    if (this.client.welcome.name !== playerName()) await this.client.rename(playerName());
  }

  /** Goes to a table. @param {(client: Client) => Promise<Place>} request */
  async sit(request) {
    if (this.#sitting) return;
    this.#sitting = true;
    try {
      await this.introduce();
      const { token } = await request(this.client);
      if (token) keep("seats", [...new Set([token, ...kept("seats")])].slice(0, MOST_SEATS));
      this.#game = new GameScreen(this);
      this.goHome();
    } finally {
      this.#sitting = false;
    }
  }

  /** @param {string} token */
  returnTo(token) {
    this.sit((client) => client.rejoin(token)).catch(complain);
  }

  /** @param {string} table @param {boolean} [locked] */
  watch(table, locked) {
    this.unlock(locked, (password) => this.sit((client) => client.watch(table, password)));
  }

  /**
   * Does something that may need a table's password.
   * @param {boolean | undefined} locked
   * @param {(password?: string) => Promise<void>} action
   */
  unlock(locked, action) {
    const entry = input(t.password, "password", { type: "password" });
    if (locked) ask(t.locked, t.enter, [entry], ({ password }) => action(password));
    else action().catch(complain);
  }

  /** Shows the table, or the lobby if the client is at none. */
  goHome() {
    this.#show(this.#game ? null : new LobbyScreen(this), {});
  }

  /** @param {OwnDeck} deck */
  build(deck) {
    this.#show(new BuilderScreen(this, deck), { deck: deck.id });
  }

  showStandings() {
    this.#show(new StandingsScreen(this), { standings: true });
  }

  /** @param {ReplayPlace} place */
  async showReplay(place) {
    const screen = await ReplayScreen.load(this, place);
    this.#show(screen, { replay: place });
    screen.open();
  }

  #listen() {
    const { client } = this;
    client.on("connected", (up) => (this.#banner.hidden = up));
    client.on("claim", (claim) => setBookmark({ claim }));
    client.on("notice", announce);
    client.on("left", (why) => {
      if (why) complain(why);
      this.#game?.close();
      this.#game = null;
      if (this.#screen) return;
      if (client.tournament?.you) this.showStandings();
      else this.goHome();
    });
    client.on("ended", (error) => {
      if (error.code === "kicked") setBookmark({ claim: null });
      this.#banner.hidden = true;
      this.#game?.close();
      this.#show({ element: deadEnd(error), close() {} }, bookmark().page ?? {});
    });
  }

  /** @param {Screen | null} screen Null for the table. @param {Page} page What a reload comes back to. */
  #show(screen, page) {
    this.#screen?.close();
    this.#screen = screen;
    setBookmark({ page });
    const element = (screen ?? this.#game)?.element;
    if (element && !element.isConnected) this.#root.replaceChildren(element);
  }
}
