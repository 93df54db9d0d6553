// The server's cards in the deck builder, and the filters that narrow them down.

import { t } from "../text/words.js";
import { face, spoken } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { read } from "../ui/reading.js";
import { button, select, tool } from "../ui/widgets.js";

/** @import { Card, Pool } from "../protocol/types.js" */
/** @typedef {(id: string, by: number) => void} Change */

/** Each picture is painted when it is first shown, so a large pool comes a page at a time. */
const PAGE = 48;
const UNAFFILIATED = "-";
const DEAREST = 5;

/** For searching, where letter case and accents don't matter. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {Record<string, (card: Card) => [value: string, label: string]>} */
const FACETS = {
  type: (card) => [card.type, card.type_name],
  affiliation: (card) => [card.affiliation ?? UNAFFILIATED, card.affiliation_name ?? t.unaffiliated],
  price: ({ price }) => [`${Math.min(price, DEAREST)}`, `${t.credits}: ${price < DEAREST ? price : `${DEAREST}+`}`],
  set: ({ id }) => [id.split(":")[0], id.split(":")[0]],
};

/** The values that a pool has of one facet, with their labels. @param {Pool} pool @param {string} facet */
export const valuesOf = (pool, facet) => Object.fromEntries([...pool.cards.values()].map(FACETS[facet]));

/** "− 3 +". @param {Card} card @param {number} copies @param {Change} change */
export const stepper = (card, copies, change) =>
  h(
    "span.stepper",
    { "data-repeats": true },
    tool("minus", t.removeCard(card.name), { disabled: !copies, onclick: () => change(card.id, -1) }),
    h("output", {}, copies),
    tool("plus", t.addCard(card.name), { onclick: () => change(card.id, 1) }),
  );

export class Catalogue {
  #changed;
  /** By facet, and the words to look for as "search". @type {Record<string, string>} */
  #filters = {};
  #shown = PAGE;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Pool} pool */
  #matching(pool) {
    const { search = "", ...facets } = this.#filters;
    const words = plain(search).split(/\s+/);
    return [...pool.cards.values()].filter((card) => {
      const text = plain(`${card.name} ${card.type_line} ${card.text}`);
      return (
        words.every((word) => text.includes(word)) &&
        Object.entries(facets).every(([facet, value]) => !value || FACETS[facet](card)[0] === value)
      );
    });
  }

  /** @param {Pool} pool */
  #controls(pool) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      this.#filters[target.name] = target.value;
      this.#shown = PAGE;
      this.#changed();
    };
    const pickers = Object.keys(FACETS).map((name) => {
      const values = valuesOf(pool, name);
      const props = { name, key: name, "aria-label": t.facets[name], oninput };
      return Object.keys(values).length > 1 && select([["", t.facets[name]], ...Object.entries(values)], "", props);
    });
    const search = { type: "search", name: "search", placeholder: t.search, "aria-label": t.search, oninput };
    return h(".filters", { role: "search" }, h("input", search), pickers);
  }

  /** @param {Pool} pool @param {Record<string, number>} counts @param {Change} change */
  draw(pool, counts, change) {
    const entry = (/** @type {Card} */ card) => {
      const copies = counts[card.id] ?? 0;
      const add = { type: "button", "data-repeats": true, "aria-label": spoken(card), tabindex: -1 };
      return h(
        "li",
        { key: card.id, "data-card": card.id, class: { taken: copies } },
        h("button.pick", { ...add, onclick: () => change(card.id, 1) }, face(card)),
        stepper(card, copies, change),
        tool("eye", t.readCard(card.name), { onclick: () => read(pool, card) }),
      );
    };
    const more = () => {
      this.#shown += PAGE;
      this.#changed();
    };
    const cards = this.#matching(pool);
    return h(
      "section.catalogue",
      { "aria-label": t.allCards },
      this.#controls(pool),
      h(
        ".found",
        {},
        cards.length ? h("ul", {}, cards.slice(0, this.#shown).map(entry)) : h("p.quiet", {}, t.noCards),
        cards.length > this.#shown && button("", "plus", t.moreCards(cards.length - this.#shown), { onclick: more }),
      ),
    );
  }
}
