// The lobby's tables: the seats that this browser holds, an invitation, everybody's tables, and the form for a new one.

import { icon } from "../art/icons.js";
import { absent } from "../table/clocks.js";
import { t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { kept, setBookmark } from "../ui/settings.js";
import { ask, button, field, input, select, tool } from "../ui/widgets.js";
import { chosenTerms, termFields, termsOf } from "./terms.js";

/** @import { App } from "../app.js" */
/** @import { Shelf } from "../decks/shelf.js" */
/** @import { HeldSeat, TableInfo } from "../protocol/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Invitation } from "../ui/settings.js" */

/** The choices of a table's size. */
export const SEATS = Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 9, 10].map((count) => [count, String(count)]));

/** @param {TableInfo} table */
const isOpen = ({ state, reserved }) => state === "waiting" && !reserved;

/** Whether all its people have gone, so that whoever joins may wait in vain. @param {TableInfo} table */
const isDeserted = ({ players, reserved }) => !reserved && !players.some(({ present, bot }) => present && !bot);

/** @param {TableInfo} table */
function company({ players, seats = 2, state, reserved }) {
  const seated = players.filter(({ left }) => !left || state !== "waiting");
  const names = seated.map(({ name, present, grace }) => (present || reserved ? name : `${name} (${absent(grace)})`));
  const room = state === "waiting" && (reserved ? t.reserved : seats > 2 && t.freeSeats(seats - seated.length));
  return [names.join(" × "), room].filter(Boolean).join(" · ");
}

export class Tables {
  #app;
  #shelf;
  #invitation;
  /** Null until the server has listed them. @type {TableInfo[] | null} */
  #tables = null;
  /** @type {HeldSeat[]} */
  #held = [];

  /** @param {App} app @param {Shelf} shelf @param {Invitation} [invitation] */
  constructor(app, shelf, invitation) {
    this.#app = app;
    this.#shelf = shelf;
    this.#invitation = invitation;
  }

  async refresh() {
    const { client } = this.#app;
    [this.#tables, this.#held] = await Promise.all([client.tables(), client.findSeats(kept("seats"))]);
  }

  /** Asks for a new table's name and terms, and opens it. @param {string | undefined} bot Which one to offer. */
  askToOpen(bot) {
    const { welcome } = this.#app.client;
    const bots = input(t.hostedBots, "bots", { type: "number", min: 0, max: 9, placeholder: 0 });
    const fields = [
      input(t.tableName, "table", { maxlength: 40 }),
      input(t.passwordOptional, "password", { type: "password" }),
      h(".side-by-side", {}, field(t.players, select(SEATS, "2", { name: "seats" })), bot && bots),
      ...termFields(welcome),
    ];
    ask(t.openTable, t.openTable, fields, (values) => {
      const [seats, hosted] = [Number(values.seats), Number(values.bots ?? 0)];
      if (hosted >= seats) throw new Error(t.tooManyBots);
      return this.#app.sit((client) =>
        client.open({
          deck: this.#shelf.choice,
          table: values.table.trim() || undefined,
          password: values.password || undefined,
          seats,
          bots: Array(hosted).fill({ name: bot }),
          ...chosenTerms(welcome, values),
        }),
      );
    });
  }

  /** @param {TableInfo} table @param {string} [token] That of a reserved seat. */
  #joinButton(table, token) {
    const app = this.#app;
    const join = (/** @type {string | undefined} */ password) =>
      app.sit((client) =>
        client.join({ table: table.name, password, token, deck: this.#shelf.choice, existing: true }),
      );
    const kinds = isDeserted(table) ? "" : ".primary";
    return button(kinds, null, token ? t.takeSeat : t.join, {
      onclick: () => app.unlock(!token && table.locked, join),
    });
  }

  /** @param {HeldSeat} seat */
  #returnButton({ token, table }) {
    const label = table.state === "over" ? t.seeResult : t.resume;
    return button(".primary", "back", label, { onclick: () => this.#app.returnTo(token) });
  }

  /** What can be done at a table. @param {TableInfo} table */
  #buttons(table) {
    const held = this.#held.find((seat) => seat.table.name === table.name && seat.table.state !== "over");
    const watch = button("", "eye", t.watch, { onclick: () => this.#app.watch(table.name, table.locked) });
    if (!held) return [isOpen(table) ? this.#joinButton(table) : watch];
    // Two people may share a browser, each in a tab: one whose seat is in use is somebody else's to join.
    const inUse = table.players[held.seat].present;
    return [inUse && isOpen(table) ? this.#joinButton(table) : this.#returnButton(held)];
  }

  /** @param {TableInfo} table @param {{key: string, caption?: string}} label @param {Child[]} buttons */
  #row(table, { key, caption }, buttons) {
    return h(
      "li",
      { key, class: { deserted: isDeserted(table) } },
      h(
        "span",
        {},
        caption && h("em", {}, caption),
        h("b", {}, table.locked && icon("lock"), table.name),
        h("small", {}, company(table)),
        termsOf(table, this.#app.client.welcome),
      ),
      buttons,
    );
  }

  /** @param {Invitation} invitation @param {() => void} changed */
  #invited({ table: name, token }, changed) {
    const table = this.#tables?.find((each) => each.name.toLowerCase() === name.trim().toLowerCase());
    const onclick = () => {
      this.#invitation = undefined;
      setBookmark({ page: {} });
      changed();
    };
    const dismiss = tool("close", t.close, { onclick });
    if (!table) return h("li.gone", { key: "gone", role: "alert" }, h("span", {}, t.tableIsGone(name)), dismiss);
    if (this.#held.some((seat) => seat.table.name === table.name && !table.players[seat.seat].present)) return null;
    const buttons = token ? [this.#joinButton(table, token)] : this.#buttons(table);
    return this.#row(table, { key: "invitation", caption: token ? t.seatReserved : t.invited }, [...buttons, dismiss]);
  }

  /** What the player came for, to go first on the screen: their seats, and an invitation. @param {() => void} changed */
  first(changed) {
    const inUse = (/** @type {HeldSeat} */ { table, seat }) => Number(table.players[seat].present);
    const seats = this.#held
      .toSorted((a, b) => inUse(a) - inUse(b))
      .map((held) => {
        const { name } = held.table.players[held.seat];
        const caption = inUse(held) ? t.seatElsewhere(name) : t.yourSeat(name);
        const take = button("", null, t.moveHere, { onclick: () => this.#app.returnTo(held.token) });
        return this.#row(held.table, { key: held.token, caption }, [inUse(held) ? take : this.#returnButton(held)]);
      });
    return [this.#invitation && this.#tables && this.#invited(this.#invitation, changed), ...seats];
  }

  /** Those that can be joined come first. */
  rows() {
    const rank = (/** @type {TableInfo} */ table) => (isOpen(table) ? Number(isDeserted(table)) : 2);
    return (this.#tables ?? [])
      .toSorted((a, b) => rank(a) - rank(b))
      .map((table) => this.#row(table, { key: table.name }, this.#buttons(table)));
  }
}
