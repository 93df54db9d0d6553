// Cards to be read in full: one with its notes, or a whole pile in a dialog.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { cardOf, face, isSmallPrint } from "./card.js";
import { h } from "./dom.js";
import { dialog } from "./widgets.js";

/** @import { Card, CardView, Pool } from "../protocol/types.js" */
/** @import { Child } from "./dom.js" */

/** @param {string} symbol @param {string} title */
export const note = (symbol, title, text = "") =>
  h("li", { key: symbol + title }, icon(symbol), h("span", {}, h("b", {}, title), text && ` – ${text}`));

/**
 * A card's face, and under it what the face has no room for.
 * @param {Pool} pool
 * @param {Card} card
 * @param {CardView} [live]
 * @param {Child[]} [state] Notes on how it stands in the game.
 */
export function reading({ words, help }, card, live, state = []) {
  const keywords = live?.stats ? (live.keywords ?? []) : card.keywords;
  return [
    face(card, live),
    h(
      "ul.notes",
      {},
      isSmallPrint(card) && h("li.whole-text", {}, card.text),
      state,
      keywords.map((keyword) => note(keyword, words.get(keyword) ?? keyword, help.get(keyword))),
      card.note &&
        h("li.designers-note", {}, icon("edit"), h("span", {}, h("b", {}, t.designersNote), " – ", card.note)),
    ),
  ];
}

/** @param {Pool} pool @param {Card} card */
export const read = (pool, card) => dialog("", card.name, h(".preview", {}, reading(pool, card)));

/**
 * Opens a dialog with a pile of cards, copies together.
 * @param {string} title
 * @param {Pool} pool
 * @param {Record<string, string[]>} piles Ids, by heading.
 */
export function browse(title, pool, piles) {
  const sections = Object.entries(piles).flatMap(([heading, ids]) => {
    const entry = (/** @type {string} */ id) => {
      const [card, copies] = [cardOf(pool, id), ids.filter((each) => each === id).length];
      return h(
        "li",
        {},
        h("button", { type: "button", onclick: () => read(pool, card) }, face(card)),
        copies > 1 && h("span.copies", {}, `×${copies}`),
      );
    };
    return ids.length ? [heading && h("h3", {}, heading), h("ul.pile", {}, [...new Set(ids)].map(entry))] : [];
  });
  dialog(".wide", title, sections.length ? sections : h("p.quiet", {}, t.noCards));
}
