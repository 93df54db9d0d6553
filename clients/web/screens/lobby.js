// The lobby: pick a deck and an opponent, go back to a seat, join or watch a table, or open a replay.

import { icon } from "../art/icons.js";
import { Shelf } from "../decks/shelf.js";
import { t } from "../text/words.js";
import { h, patch } from "../ui/dom.js";
import { remember, settings } from "../ui/settings.js";
import { button, complain, field, input, logo, select } from "../ui/widgets.js";
import { Archive } from "./archive.js";
import { showHelp } from "./help.js";
import { languagePicker } from "./preferences.js";
import { tournamentRow } from "./standings.js";
import { SEATS, Tables } from "./tables.js";
import { termsOf } from "./terms.js";

/** @import { App } from "../app.js" */
/** @import { Invitation } from "../ui/settings.js" */

const REFRESH_TIME = 2000;
/** Stands for the next person to come, where bots have a name. */
const PERSON = "\n";

export class LobbyScreen {
  element = h(".screen.lobby");
  #app;
  #shelf;
  #tables;
  #archive;
  #botDeck = "";
  #seats = "2";
  #timer = setInterval(() => this.#refresh(), REFRESH_TIME);
  #unsubscribe;

  /** @param {App} app @param {Invitation} [invitation] */
  constructor(app, invitation) {
    this.#app = app;
    this.#shelf = new Shelf(app, this.#draw);
    this.#tables = new Tables(app, this.#shelf, invitation);
    this.#archive = new Archive(app, this.#draw);
    this.#unsubscribe = [
      // The host may have restarted the server with other cards and decks.
      app.client.on("connected", (up) => up && this.#refresh(this.#shelf.load())),
      app.client.on("tournament", this.#draw),
    ];
    this.#draw();
    this.#refresh(this.#shelf.load());
  }

  close() {
    clearInterval(this.#timer);
    for (const stop of this.#unsubscribe) stop();
  }

  /** @param {Promise<unknown>} [also] */
  async #refresh(also) {
    // What fails here is tried again, and the app says so if the connection is down.
    await Promise.allSettled([this.#tables.refresh(), this.#archive.refresh(), also]);
    this.#draw();
  }

  /** The bot that the player picked, or else the usual one. */
  get #bot() {
    const { bots } = this.#app.client.welcome;
    return [settings.opponent, "greedy", ...bots].find((name) => bots.includes(name));
  }

  get #opponent() {
    return settings.opponent === PERSON ? PERSON : (this.#bot ?? PERSON);
  }

  #play() {
    const [sitting, bot] = [{ deck: this.#shelf.choice, seats: Number(this.#seats) }, this.#opponent];
    const bot_deck = { name: this.#botDeck || undefined };
    this.#app
      .sit((client) => (bot === PERSON ? client.join(sitting) : client.open({ ...sitting, bot, bot_deck })))
      .catch(complain);
  }

  #opponents() {
    const choice = (/** @type {string} */ name) => {
      const [title, text] =
        name === PERSON ? t.person : Object.hasOwn(t.bots, name) ? t.bots[name] : [name, t.hostsBot];
      const onchange = () => {
        remember({ opponent: name });
        this.#draw();
      };
      return h(
        "label.rival",
        { key: name },
        h("input", { type: "radio", name: "opponent", value: name, checked: name === this.#opponent, onchange }),
        icon(name === PERSON ? "person" : "bot"),
        h("b", {}, title),
        h("small", {}, text),
      );
    };
    return h(
      ".rivals",
      { role: "radiogroup", "aria-label": t.opponent },
      [...this.#app.client.welcome.bots, PERSON].map(choice),
    );
  }

  #launch() {
    const botDecks = [/** @type {[string, string]} */ (["", t.anyDeck]), ...Object.entries(this.#shelf.titles)];
    const name = { value: settings.name, maxlength: 40, placeholder: t.defaultName };
    return h(
      ".launch",
      {},
      input(t.yourName, "name", { ...name, oninput: ({ target }) => remember({ name: target.value }) }),
      field(
        t.players,
        select(SEATS, this.#seats, { name: "seats", onchange: ({ target }) => (this.#seats = target.value) }),
      ),
      this.#opponent !== PERSON &&
        field(t.botDeck, select(botDecks, this.#botDeck, { onchange: ({ target }) => (this.#botDeck = target.value) })),
      button(".primary.big", "attack", t.start, { key: "start", onclick: () => this.#play() }),
    );
  }

  #setUp() {
    const first = [...this.#tables.first(this.#draw), tournamentRow(this.#app, () => this.#shelf.choice)];
    return h(
      "main.setup",
      {},
      first.some(Boolean) && h("ul.rows.first", {}, first),
      h("h2", {}, h("span.step", {}, 1), t.yourDeck, h("nav", {}, this.#shelf.buttons())),
      this.#shelf.draw(),
      h("h2", {}, h("span.step", {}, 2), t.opponent),
      this.#opponents(),
      this.#launch(),
    );
  }

  #draw = () => {
    const { welcome } = this.#app.client;
    const list = (/** @type {HTMLElement[]} */ rows, /** @type {string} */ none) =>
      rows.length ? h("ul.rows", {}, rows) : h("p.quiet", {}, none);
    const help = button(".plain", "help", t.howToPlay, {
      "aria-label": t.howToPlay,
      onclick: () => showHelp(welcome.rules, Number(this.#seats)),
    });
    const houseRules = termsOf(welcome, {});
    patch(this.element, [
      h("header.masthead", {}, h("h1", {}, logo()), h("p", {}, t.tagline), h("nav", {}, help, languagePicker())),
      this.#setUp(),
      h(
        "aside.lists",
        {},
        h(
          "section.tables",
          {},
          h("h2", {}, t.tables, button("", "plus", t.openTable, { onclick: () => this.#tables.askToOpen(this.#bot) })),
          houseRules && h(".house-rules", {}, h("small", {}, t.houseRules), houseRules),
          list(this.#tables.rows(), t.noTables),
        ),
        h("section.replays", {}, h("h2", {}, t.replays), list(this.#archive.rows(), t.noReplays)),
      ),
      h("footer.quiet", {}, t.credit),
    ]);
  };
}
