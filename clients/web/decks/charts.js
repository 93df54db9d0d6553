// A deck's costs and types, as two small charts.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { h } from "../ui/dom.js";

/** @import { Card } from "../protocol/types.js" */

/** The last column has this price and all above it. */
const DEAREST = 7;

/** @param {string} kind @param {string} title @param {{label: string, sign: Node | string, count: number}[]} columns */
function chart(kind, title, columns) {
  const tallest = Math.max(1, ...columns.map(({ count }) => count));
  const bars = columns.map(({ label, sign, count }) =>
    h(
      "li",
      {
        key: label,
        title: `${label}: ${count}`,
        "aria-label": `${label}: ${count}`,
        style: { "--part": count / tallest },
      },
      h("b", {}, count || ""),
      h("i"),
      h("span", {}, sign),
    ),
  );
  return h(`figure.chart.${kind}`, { key: kind }, h("figcaption", {}, title), h("ol", {}, bars));
}

/** @param {Card[]} cards One for each copy. @param {Record<string, string>} types The pool's, with their names. */
export function charts(cards, types) {
  const count = (/** @type {(card: Card) => boolean} */ test) => cards.filter(test).length;
  const prices = Array.from({ length: DEAREST + 1 }, (_, price) => {
    const sign = price < DEAREST ? `${price}` : `${price}+`;
    return { label: `${t.credits} ${sign}`, sign, count: count((card) => Math.min(card.price, DEAREST) === price) };
  });
  const kinds = Object.entries(types).map(([type, label]) => ({
    label,
    sign: icon(type),
    count: count((card) => card.type === type),
  }));
  return h(".charts", {}, chart("prices", t.prices, prices), chart("types", t.types, kinds));
}
