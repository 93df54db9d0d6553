// The lobby's shelf of decks: the player's own, and the server's.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { art, cardOf, colours } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { browse } from "../ui/reading.js";
import { remember, settings } from "../ui/settings.js";
import { button, tool } from "../ui/widgets.js";
import { askForList, readList } from "./exchange.js";
import { copiesOf, faultsOf } from "./lists.js";
import { addDeck, ownDeck, ownDecks } from "./store.js";

/** @import { App } from "../app.js" */
/** @import { Card, DeckChoice, DeckList, Pool } from "../protocol/types.js" */
/** @import { OwnDeck } from "./store.js" */

/** A deck's picture is that of its dearest affiliated warrior. @param {Card} card */
const renown = (card) => (card.type === "warrior" ? 100 : 0) + (card.affiliation ? 50 : 0) + card.value;

export class Shelf {
  #app;
  #changed;
  /** @type {Pool | null} */
  #pool = null;
  /** The server's decks, by name. @type {Map<string, DeckList>} */
  #lists = new Map();

  /** @param {App} app @param {() => void} changed */
  constructor(app, changed) {
    this.#app = app;
    this.#changed = changed;
  }

  /** Asks for the server's cards and decks. They can change only while the connection is down. */
  async load() {
    const { client } = this.#app;
    this.#pool = await client.cards();
    const list = async (/** @type {string} */ name) =>
      this.#lists.set(name, await client.checkDeck({ name }, { draft: true }));
    await Promise.allSettled([...client.welcome.decks.map(list), this.#adoptPasted()]);
    this.#changed();
  }

  /** Release 1.0 kept one deck, as the text that was pasted. */
  async #adoptPasted() {
    if (!settings.deckText) return;
    const { id } = await readList(this.#app.client, settings.deckText);
    remember({ deckText: "", deck: settings.deck === "\n" ? id : settings.deck });
  }

  get #chosen() {
    const names = [...this.#app.client.welcome.decks, ...ownDecks().map(({ id }) => id)];
    return names.includes(settings.deck) ? settings.deck : names[0];
  }

  /** The deck that the player has picked. @returns {DeckChoice} */
  get choice() {
    const own = ownDeck(this.#chosen);
    return own ? { name: own.name, cards: own.cards } : { name: this.#chosen };
  }

  /** The server's decks for people, by name. */
  get titles() {
    return Object.fromEntries(
      this.#app.client.welcome.decks.map((name) => [name, this.#lists.get(name)?.name || name]),
    );
  }

  /** @param {DeckList | undefined} list */
  #faults(list) {
    return this.#pool && list ? faultsOf(list, this.#pool, this.#app.client.welcome.rules) : [];
  }

  /** @param {string} key */
  #pick(key) {
    remember({ deck: key });
    this.#changed();
  }

  /**
   * @param {string} key A server's deck's name, or the id of one of the player's.
   * @param {string} chosen
   * @param {OwnDeck} [own]
   */
  #box(key, chosen, own) {
    const [pool, list] = [this.#pool, own ?? this.#lists.get(key)];
    const ids = list ? copiesOf(list) : [];
    const cards = pool ? ids.map((id) => cardOf(pool, id)) : [];
    const count = (/** @type {string} */ type) => [icon(type), cards.filter((card) => card.type === type).length];
    const cover = cards.toSorted((a, b) => renown(b) - renown(a))[0];
    const [title, faults] = [list?.name || key, this.#faults(list)];
    const radio = { type: "radio", name: "deck", value: key, checked: key === chosen };
    const edit = () => list && this.#app.build(own ?? addDeck({ ...list, name: title }));
    return h(
      ".deck",
      { key, style: colours(cover?.affiliation ?? null), class: { faulty: faults.length } },
      h(
        "label",
        { title: faults.join("\n") || title },
        h("input", { ...radio, onchange: () => this.#pick(key) }),
        cover && art(cover),
        h("b", {}, faults.length > 0 && icon("cant"), title),
        list && h("small", {}, icon("deck"), ids.length, count("warrior"), count("surprise")),
      ),
      pool &&
        list &&
        h(
          "nav",
          {},
          !own && tool("eye", `${t.seeCards}: ${title}`, { onclick: () => browse(title, pool, { "": ids }) }),
          tool("edit", `${own ? t.editDeck : t.editCopy}: ${title}`, { onclick: edit }),
        ),
    );
  }

  /** The ways to a new deck. */
  buttons() {
    const app = this.#app;
    const imported = (/** @type {OwnDeck} */ deck) =>
      this.#faults(deck).length ? app.build(deck) : this.#pick(deck.id);
    return [
      button("", "plus", t.buildDeck, {
        key: "build",
        onclick: () => app.build(addDeck({ name: t.myDeck, cards: {} })),
      }),
      button("", "paste", t.pasteDeck, { key: "paste", onclick: () => askForList(app.client, imported) }),
    ];
  }

  draw() {
    const chosen = this.#chosen;
    return h(
      ".shelf",
      { role: "radiogroup", "aria-label": t.yourDeck },
      ownDecks().map((deck) => this.#box(deck.id, chosen, deck)),
      this.#app.client.welcome.decks.map((name) => this.#box(name, chosen)),
    );
  }
}
