// The connection, and which screen is showing.

import { Client } from "./protocol/client.js";
import { overWebSocket } from "./protocol/websocket.js";
import { GameScreen } from "./screens/game.js";
import { LobbyScreen } from "./screens/lobby.js";
import { ReplayScreen } from "./screens/replay.js";
import { t } from "./text/words.js";
import { h } from "./ui/dom.js";
import { bookmark, remember, setBookmark, settings } from "./ui/settings.js";
import { ask, button, complain, explain, field, logo } from "./ui/widgets.js";

/** @import { Place } from "./protocol/client.js" */
/** @import { Bookmark } from "./ui/settings.js" */
/** @typedef {{element: HTMLElement, close(): void}} Screen */

const playerName = () => settings.name.trim() || t.defaultName;

function connect() {
  const address = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`;
  return Client.connect(overWebSocket(address), {
    name: playerName(),
    lang: settings.lang,
    features: ["text", "hints"],
    reconnect: Infinity,
  });
}

/** A page that only says what went wrong. @param {unknown} error */
export const deadEnd = (error) =>
  h(
    "main.notice",
    {},
    logo(),
    h("h1", { role: "alert" }, explain(error)),
    button(".primary", "recycle", t.tryAgain, { onclick: () => location.reload() }),
  );

export class App {
  #root;
  #banner = h(".offline", { role: "alert", hidden: true }, t.reconnecting);
  /** @type {Screen | null} */
  #screen = null;
  #sitting = false;

  /**
   * @param {HTMLElement} root
   * @param {URLSearchParams} link What the address asks for: a game against a `bot`, or a `table`.
   */
  static async start(root, link) {
    const connecting = connect().catch((error) => {
      if (error.code !== "bad_name") throw error;
      remember({ name: "" });
      return connect();
    });
    const app = new App(root, await connecting);
    const [bot, place] = [link.get("bot"), bookmark()];
    const deck = (/** @type {string} */ key) => ({ name: link.get(key) ?? undefined });
    if (bot)
      await app.sit((client) => client.open({ bot, deck: deck("deck"), bot_deck: deck("bot_deck") })).catch(complain);
    else if (place) await app.resume(place);
    if (!app.#screen) app.#show(new LobbyScreen(app, link.get("table")));
  }

  /** @param {HTMLElement} root @param {Client} client */
  constructor(root, client) {
    this.#root = root;
    this.client = client;
    this.#listen();
    root.after(this.#banner);
  }

  /**
   * Goes to a table.
   * @param {(client: Client) => Promise<Place>} request
   * @param {string} [password] To watch again after a reload.
   */
  async sit(request, password) {
    if (this.#sitting) return;
    this.#sitting = true;
    try {
      if (this.client.welcome.name !== playerName()) await this.client.rename(playerName());
      const { table, token } = await request(this.client);
      setBookmark(token ? { token } : { table, password });
      this.#show(new GameScreen(this));
    } finally {
      this.#sitting = false;
    }
  }

  /** Goes back to a table, or forgets it if it is gone. @param {Bookmark} place */
  async resume(place) {
    try {
      if ("token" in place) await this.sit((client) => client.rejoin(place.token));
      else await this.sit((client) => client.watch(place.table, place.password), place.password);
    } catch (error) {
      setBookmark(null);
      if ("token" in place && place.token === settings.token) remember({ token: null });
      complain(error);
    }
  }

  /**
   * Does something that may need a table's password.
   * @param {boolean | undefined} locked
   * @param {(password?: string) => Promise<void>} action
   */
  unlock(locked, action) {
    const entry = field(t.password, h("input", { name: "password", type: "password", autocomplete: "off" }));
    if (locked) ask(t.locked, t.enter, [entry], ({ password }) => action(password));
    else action().catch(complain);
  }

  /** @param {{game: number, locked?: boolean}} replay */
  showReplay({ game, locked }) {
    this.unlock(locked, async (password) => {
      const load = (/** @type {number | null} */ seat) =>
        this.client.replay(game, seat === null ? { open: true, password } : { seat, password });
      const replay = await load(null);
      if (this.client.place) await this.client.leave();
      const screen = new ReplayScreen(replay, load, () => this.#show(new LobbyScreen(this, null)));
      this.#show(screen);
      screen.open();
    });
  }

  #listen() {
    this.client.on("connected", (up) => (this.#banner.hidden = up));
    this.client.on("left", (why) => {
      if (why) complain(why);
      setBookmark(null);
      this.#show(new LobbyScreen(this, null));
    });
    this.client.on("ended", (error) => this.#show({ element: deadEnd(error), close() {} }));
  }

  /** @param {Screen} screen */
  #show(screen) {
    this.#screen?.close();
    this.#screen = screen;
    this.#root.replaceChildren(screen.element);
  }
}
