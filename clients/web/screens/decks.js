// The lobby's shelf of decks: the server's own, and one that the player pastes.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { art, browse, cardOf, colours } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { remember, settings } from "../ui/settings.js";
import { ask, field, tool } from "../ui/widgets.js";

/** @import { Client } from "../protocol/client.js" */
/** @import { DeckChoice, Pool } from "../protocol/types.js" */
/** @typedef {{name: string, cards: Record<string, number>}} DeckList */

/** Stands for the pasted deck where others have a name. */
const PASTED = "\n";

export class Shelf {
  #client;
  #changed;
  /** @type {Pool | null} */
  #pool = null;
  /** @type {Map<string, DeckList>} */
  #lists = new Map();

  /** @param {Client} client @param {() => void} changed */
  constructor(client, changed) {
    this.#client = client;
    this.#changed = changed;
  }

  async load() {
    const client = this.#client;
    this.#pool ??= await client.cards();
    // A deck that is refused stays on the shelf without a picture; trying to play it says what is wrong.
    const names = [...client.welcome.decks, ...(settings.deckText ? [PASTED] : [])].filter(
      (name) => !this.#lists.has(name),
    );
    await Promise.allSettled(
      names.map(async (name) => this.#lists.set(name, await client.checkDeck(this.#choice(name)))),
    );
    this.#changed();
  }

  get #chosen() {
    const { decks } = this.#client.welcome;
    return decks.includes(settings.deck) || (settings.deck === PASTED && settings.deckText) ? settings.deck : decks[0];
  }

  /** The deck that the player has picked. */
  get choice() {
    return this.#choice(this.#chosen);
  }

  /** The server's decks for people, by name. */
  get titles() {
    return Object.fromEntries(this.#client.welcome.decks.map((name) => [name, this.#lists.get(name)?.name || name]));
  }

  /** @param {string} name @returns {DeckChoice} */
  #choice(name) {
    return name === PASTED ? { text: settings.deckText } : { name };
  }

  #paste() {
    const list = h(
      "textarea",
      { name: "text", rows: 12, required: true, spellcheck: "false", placeholder: t.deckExample },
      settings.deckText,
    );
    ask(t.pasteDeck, t.useDeck, [field(t.pasteHelp, list)], async ({ text }) => {
      this.#lists.set(PASTED, await this.#client.checkDeck({ text }));
      remember({ deck: PASTED, deckText: text });
      this.#changed();
    });
  }

  /** @param {string} name */
  #box(name) {
    const [pool, list] = [this.#pool, this.#lists.get(name)];
    const ids = Object.entries(list?.cards ?? {}).flatMap(([id, copies]) => Array(copies).fill(id));
    const cards = pool ? ids.map((id) => cardOf(pool, id)) : [];
    const count = (/** @type {string} */ type) => cards.filter((card) => card.type === type).length;
    const rank = (/** @type {typeof cards[number]} */ card) =>
      (card.type === "warrior" ? 100 : 0) + (card.affiliation ? 50 : 0) + card.value;
    const cover = cards.toSorted((a, b) => rank(b) - rank(a))[0];
    const title = list?.name || (name === PASTED ? t.myDeck : name);
    const onchange = () => {
      remember({ deck: name });
      this.#changed();
    };
    return h(
      ".deck",
      { key: name, style: colours(cover?.affiliation ?? null) },
      h(
        "label",
        {},
        h("input", { type: "radio", name: "deck", value: name, checked: name === this.#chosen, onchange }),
        cover && art(cover),
        h("b", {}, title),
        list &&
          h(
            "small",
            {},
            icon("deck"),
            ids.length,
            icon("warrior"),
            count("warrior"),
            icon("surprise"),
            count("surprise"),
          ),
      ),
      pool && list && tool("eye", `${t.seeCards}: ${title}`, { onclick: () => browse(title, pool, { "": ids }) }),
    );
  }

  draw() {
    const boxes = [...this.#client.welcome.decks, ...(settings.deckText ? [PASTED] : [])].map((name) =>
      this.#box(name),
    );
    const paste = h(
      "button.deck.paste",
      { type: "button", key: "paste button", onclick: () => this.#paste() },
      icon("paste"),
      h("b", {}, t.pasteDeck),
    );
    return h(".shelf", { role: "radiogroup", "aria-label": t.yourDeck }, boxes, paste);
  }
}
