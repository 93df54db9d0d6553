// The lobby: pick a deck and an opponent, join or watch a table, or open a replay.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { h, patch } from "../ui/dom.js";
import { remember, settings } from "../ui/settings.js";
import { ask, button, complain, field, logo, select } from "../ui/widgets.js";
import { Shelf } from "./decks.js";
import { showHelp } from "./help.js";
import { languagePicker } from "./preferences.js";

/** @import { App } from "../app.js" */
/** @import { ReplayInfo, TableInfo } from "../protocol/types.js" */

const REFRESH_TIME = 2000;
/** Stands for the next person to come, where bots have a name. */
const PERSON = "\n";

/** @param {string} label @param {string} name @param {import("../ui/dom.js").Props} props */
const input = (label, name, props) => field(label, h("input", { name, autocomplete: "off", ...props }));

export class LobbyScreen {
  element = h(".screen.lobby");
  #app;
  #shelf;
  #invitation;
  #botDeck = "";
  /** @type {TableInfo[]} */
  #tables = [];
  /** @type {ReplayInfo[]} */
  #replays = [];
  #timer = setInterval(() => this.#refresh(), REFRESH_TIME);

  /** @param {App} app @param {string | null} invitation The table that a link pointed at. */
  constructor(app, invitation) {
    this.#app = app;
    this.#invitation = invitation;
    this.#shelf = new Shelf(app.client, () => this.#draw());
    this.#draw();
    this.#refresh();
  }

  close() {
    clearInterval(this.#timer);
  }

  async #refresh() {
    const { client } = this.#app;
    // What fails here is tried again in a moment, and the app says so if the connection is down.
    await Promise.allSettled([
      client.tables().then((tables) => (this.#tables = tables)),
      client.replays().then((replays) => (this.#replays = replays)),
      this.#shelf.load(),
    ]);
    this.#draw();
  }

  get #opponent() {
    const { bots } = this.#app.client.welcome;
    return (
      [settings.opponent, "greedy", ...bots, PERSON].find((name) => name === PERSON || bots.includes(name)) ?? PERSON
    );
  }

  #play() {
    const [deck, bot] = [this.#shelf.choice, this.#opponent];
    const bot_deck = { name: this.#botDeck || undefined };
    this.#app
      .sit((client) => (bot === PERSON ? client.join({ deck }) : client.open({ deck, bot, bot_deck })))
      .catch(complain);
  }

  #openTable() {
    const fields = [
      input(t.tableName, "table", { maxlength: 40 }),
      input(t.passwordOptional, "password", { type: "password" }),
      input(t.goal, "goal", { type: "number", min: 1, max: 9999, placeholder: t.asServer }),
      input(t.minutesEach, "minutes", { type: "number", min: 1, max: 1440, placeholder: t.asServer }),
    ];
    ask(t.openTable, t.openTable, fields, ({ table, password, goal, minutes }) =>
      this.#app.sit((client) =>
        client.open({
          deck: this.#shelf.choice,
          table: table.trim() || undefined,
          password: password || undefined,
          rules: goal ? { goal: Number(goal) } : undefined,
          clock: minutes ? { total: 60 * Number(minutes) } : undefined,
        }),
      ),
    );
  }

  /** @param {TableInfo} table */
  #tableRow({ name, state, players, locked, rules, clock }) {
    const app = this.#app;
    const join = () =>
      app.unlock(locked, (password) =>
        app.sit((client) => client.join({ table: name, password, deck: this.#shelf.choice })),
      );
    const watch = () => app.unlock(locked, (password) => app.sit((client) => client.watch(name, password), password));
    const terms = [
      players.map((player) => player.name).join(" × "),
      rules?.goal && t.toGoal(rules.goal),
      clock?.total && `${Math.round(clock.total / 60)} min`,
    ];
    return h(
      "li",
      { key: name, class: { invited: name === this.#invitation } },
      h("span", {}, h("b", {}, locked && icon("lock"), name), h("small", {}, terms.filter(Boolean).join(" · "))),
      state === "waiting"
        ? button(".primary", null, t.join, { onclick: join })
        : button("", "eye", t.watch, { onclick: watch }),
    );
  }

  /** @param {ReplayInfo} replay */
  #replayRow(replay) {
    const { names, winner, ended, locked } = replay;
    const when = new Date(1000 * ended).toLocaleString(settings.lang, { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      { key: replay.game },
      h(
        "span",
        {},
        h("b", {}, locked && icon("lock"), names.join(" × ")),
        h("small", {}, `${winner === null ? t.draw : t.wins(names[winner])} · ${when}`),
      ),
      button("", "play", t.replay, { onclick: () => this.#app.showReplay(replay) }),
    );
  }

  #opponents() {
    const choice = (/** @type {string} */ name) => {
      const [title, text] =
        name === PERSON ? t.person : Object.hasOwn(t.bots, name) ? t.bots[name] : [name, t.hostsBot];
      const onchange = () => {
        remember({ opponent: name });
        this.#draw();
      };
      const radio = h("input", {
        type: "radio",
        name: "opponent",
        value: name,
        checked: name === this.#opponent,
        onchange,
      });
      return h(
        "label.rival",
        { key: name },
        radio,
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

  #setUp() {
    const { token } = settings;
    const botDecks = { "": t.anyDeck, ...this.#shelf.titles };
    const name = { value: settings.name, maxlength: 40, placeholder: t.defaultName };
    return h(
      "main.setup",
      {},
      h("h2", {}, h("span.step", {}, 1), t.yourDeck),
      this.#shelf.draw(),
      h("h2", {}, h("span.step", {}, 2), t.opponent),
      this.#opponents(),
      h(
        ".launch",
        {},
        input(t.yourName, "name", { ...name, oninput: ({ target }) => remember({ name: target.value }) }),
        this.#opponent !== PERSON &&
          field(
            t.botDeck,
            select(botDecks, this.#botDeck, { onchange: ({ target }) => (this.#botDeck = target.value) }),
          ),
        token &&
          button("", "back", t.resume, {
            key: "resume",
            onclick: () => this.#app.resume({ token }).then(() => this.#draw()),
          }),
        button(".primary.big", "attack", t.start, { key: "start", onclick: () => this.#play() }),
      ),
    );
  }

  #draw() {
    const list = (/** @type {HTMLElement[]} */ rows, /** @type {string} */ none) =>
      rows.length ? h("ul.rows", {}, rows) : h("p.quiet", {}, none);
    const waitingFirst = this.#tables.toSorted((a, b) => Number(b.state === "waiting") - Number(a.state === "waiting"));
    patch(this.element, [
      h(
        "header.masthead",
        {},
        h("h1", {}, logo()),
        h("p", {}, t.tagline),
        h("nav", {}, button(".plain", "help", t.howToPlay, { onclick: showHelp }), languagePicker()),
      ),
      this.#setUp(),
      h(
        "aside.lists",
        {},
        h(
          "section.tables",
          {},
          h("h2", {}, t.tables, button("", "plus", t.openTable, { onclick: () => this.#openTable() })),
          list(
            waitingFirst.map((table) => this.#tableRow(table)),
            t.noTables,
          ),
        ),
        h(
          "section.replays",
          {},
          h("h2", {}, t.replays),
          list(
            this.#replays.map((replay) => this.#replayRow(replay)),
            t.noReplays,
          ),
        ),
      ),
      h("footer.quiet", {}, t.credit),
    ]);
  }
}
