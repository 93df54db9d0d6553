// Card faces: the full one, and the small one that stands on the table.

import { tint } from "../art/brush.js";
import { icon } from "../art/icons.js";
import { picture } from "../art/picture.js";
import { blankCard } from "../protocol/reading.js";
import { t } from "../text/words.js";
import { h } from "./dom.js";
import { dialog } from "./widgets.js";

/** @import { Card, CardView, Pool } from "../protocol/types.js" */

const LINE_LENGTH = 23;
const TYPE_SIZES = [1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6, 0.55];
const STATS = /** @type {const} */ (["fight", "shoot", "defence", "value"]);

/** @param {Pool} pool @param {string} id */
export const cardOf = (pool, id) => pool.cards.get(id) ?? blankCard(id);

/** The CSS properties that colour a card. @param {string | null} affiliation */
export function colours(affiliation) {
  const { hue, saturation } = tint(affiliation);
  return { "--hue": hue, "--sat": `${saturation}%` };
}

/** @param {Card} card */
export const art = (card) => h(`span.art.${picture(card)}`);

/**
 * A warrior's numbers as they are now, or the bonuses that another card gives.
 * @param {Card} card
 * @param {CardView} [live]
 */
function stats(card, live) {
  const warrior = card.type === "warrior";
  const shown = STATS.filter((stat) => warrior || (card[stat] && !(stat === "value" && card.price)));
  const cell = (/** @type {typeof STATS[number]} */ stat) => {
    const [now, printed] = [live?.stats?.[stat] ?? card[stat], card[stat]];
    const title = t.stats[stat] + (now === printed ? "" : ` (${t.printed} ${printed})`);
    const number = `${!warrior && now > 0 ? "+" : ""}${now}`.replace("-", "−");
    return h(
      `span.stat.${stat}`,
      { key: stat, title, class: { up: now > printed, down: now < printed } },
      icon(stat),
      h("b", {}, number),
    );
  };
  return shown.length > 0 && h("span.stats", {}, shown.map(cell));
}

/** @param {{actions: number, credits: number, reputation?: number}} cost */
export const costs = ({ actions, credits, reputation }) =>
  h(
    "span.costs",
    {},
    actions > 0 && h("span.cost.actions", { key: "actions", title: t.actions }, actions),
    credits > 0 && h("span.cost.credits", { key: "credits", title: t.credits }, credits),
    Boolean(reputation) && h("span.cost.reputation", { key: "reputation", title: t.reputation }, reputation),
  );

/**
 * The largest type, as a part of the full size, at which these paragraphs should fit in so many full-size lines.
 * @param {string[]} paragraphs
 * @param {number} room
 */
function typeSize(paragraphs, room) {
  const lines = (/** @type {number} */ size) =>
    paragraphs.reduce((sum, { length }) => sum + 0.2 + Math.ceil((length * size) / LINE_LENGTH), 0);
  return TYPE_SIZES.find((size) => lines(size) * size <= room) ?? 0.5;
}

/** @param {Card} card @param {CardView} [live] */
export function face(card, live) {
  const numbers = stats(card, live);
  const [rules, room] = [card.text.split("\n").filter(Boolean), numbers ? 4.8 : 6.6];
  const flavour = card.flavour && typeSize([...rules, card.flavour], room) >= 0.85 ? [card.flavour] : [];
  const style = {
    ...colours(card.affiliation),
    "--name": Math.min(1, 17 / card.name.length).toFixed(2),
    "--text": typeSize([...rules, ...flavour], room),
  };
  return h(
    "span.card.full",
    { style, "data-type": card.type },
    h(
      "span.frame",
      {},
      art(card),
      costs({ actions: card.actions, credits: card.price }),
      h("span.name", {}, card.name),
      h("span.kind", {}, icon(card.type), h("span", {}, card.type_line)),
      h(
        "span.text",
        {},
        rules.map((line) => h("span", {}, line)),
        flavour.map((line) => h("i", {}, line)),
      ),
      numbers,
    ),
  );
}

/** @param {Card} card @param {CardView} [live] */
export function miniature(card, live) {
  const keywords = (live?.keywords ?? []).slice(0, 4);
  return h(
    "span.card.mini",
    { style: colours(card.affiliation), "data-type": card.type },
    h(
      "span.frame",
      {},
      art(card),
      h("span.badges", {}, card.type === "warrior" ? keywords.map(icon) : icon(card.type)),
      h("span.name", {}, h("span", {}, card.name)),
      stats(card, live),
    ),
  );
}

/** A card in words, for a screen reader. @param {Card} card @param {CardView} [live] */
export function spoken(card, live) {
  const numbers =
    card.type === "warrior" ? STATS.map((stat) => `${t.stats[stat]} ${live?.stats?.[stat] ?? card[stat]}`) : [];
  return [card.name, card.type_name, ...numbers, live?.wounded && t.wounded, live?.stowed && t.stowed, card.text]
    .filter(Boolean)
    .join(", ");
}

/**
 * Opens a dialog with a pile of cards, copies together.
 * @param {string} title
 * @param {Pool} pool
 * @param {Record<string, string[]>} piles Ids, by heading.
 */
export function browse(title, pool, piles) {
  const sections = Object.entries(piles).flatMap(([heading, ids]) => {
    const entry = (/** @type {string} */ id) => {
      const copies = ids.filter((each) => each === id).length;
      return h("li", { tabindex: 0 }, face(cardOf(pool, id)), copies > 1 && h("span.copies", {}, `×${copies}`));
    };
    return ids.length ? [heading && h("h3", {}, heading), h("ul.pile", {}, [...new Set(ids)].map(entry))] : [];
  });
  dialog(".wide", title, sections.length ? sections : h("p.quiet", {}, t.noCards));
}
