// This tab in the server's tournament: entering it, following it, and going to each match.

import { newToken } from "./protocol/client.js";
import { t } from "./text/words.js";
import { bookmark, keep, kept, setBookmark } from "./ui/settings.js";
import { complain } from "./ui/widgets.js";

/** @import { App } from "./app.js" */
/** @import { DeckChoice } from "./protocol/types.js" */

/** How long the result of a game stays on the screen when the next one is ready, in milliseconds. */
const LAST_LOOK = 3000;
const MOST_ENTRIES = 8;

export class Entrant {
  #app;
  /** The token of the last seat that it went to. @type {string | undefined} */
  #taken;
  /** @type {number | undefined} */
  #timer;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const news of /** @type {const} */ (["tournament", "table", "left"]))
      app.client.on(news, () => this.#consider());
  }

  /** Entries that this browser made in tabs that may be closed. @returns {{name: string, token: string}[]} */
  get earlier() {
    const { you, standings = [], state } = this.#app.client.tournament ?? {};
    const playing = standings.filter(({ withdrawn }) => !withdrawn).map(({ name }) => name);
    return you || state === "over" ? [] : kept("entries").filter(({ name }) => playing.includes(name));
  }

  /** Follows the tournament, if there is one, as the entrant that this tab was before a reload. */
  async start() {
    const { client } = this.#app;
    if (client.welcome.tournament) await this.follow(bookmark().entry).catch(() => client.follow());
  }

  /** @param {string} [token] */
  async follow(token) {
    await this.#app.client.follow(token);
    setBookmark({ entry: token });
  }

  /** @param {DeckChoice} deck */
  async enter(deck) {
    // The token is noted first, so that an entry whose answer is lost isn't made twice.
    const token = bookmark().entry ?? newToken();
    setBookmark({ entry: token });
    await this.#app.introduce();
    const { you } = await this.#app.client.enter(deck, token);
    const others = kept("entries").filter(({ name }) => name !== you?.name);
    keep("entries", [{ name: you?.name, token }, ...others].slice(0, MOST_ENTRIES));
  }

  async goToMatch() {
    const [app, token] = [this.#app, this.#app.client.tournament?.you?.token];
    if (!token || token === app.client.place?.token) return app.goHome();
    if (this.#isBusy) return complain(t.finishFirst);
    this.#taken = token;
    try {
      if (app.client.place) await app.client.leave();
      await app.sit((client) => client.rejoin(token));
    } catch (error) {
      // The tournament is told again with the next connection.
      if (/** @type {{code?: string}} */ (error).code === "connection_lost") this.#taken = undefined;
      else complain(error);
    }
  }

  /** Whether leaving the present table would concede a game. */
  get #isBusy() {
    const { place, table } = this.#app.client;
    return Boolean(place?.token) && table?.state === "playing";
  }

  #consider() {
    const { tournament, place, table } = this.#app.client;
    const token = tournament?.you?.token;
    if (token && token === place?.token) this.#taken = token;
    if (!token || token === this.#taken || this.#timer !== undefined) return;
    if (this.#isBusy) return void (table?.reserved || complain(t.finishFirst));
    const go = () => {
      this.#timer = undefined;
      if (this.#app.client.tournament?.you?.token) this.goToMatch();
    };
    this.#timer = setTimeout(go, table?.state === "over" ? LAST_LOOK : 0);
  }
}
