// Card faces: the full one, and the small one that stands on the table.

import { tint } from "../art/brush.js";
import { icon } from "../art/icons.js";
import { picture } from "../art/picture.js";
import { blankCard } from "../protocol/reading.js";
import { t } from "../text/words.js";
import { h } from "./dom.js";

/** @import { Card, CardView, Pool } from "../protocol/types.js" */

const LINE_LENGTH = 23;
const TYPE_SIZES = [1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6, 0.55];
/** Below this size of type, the picture gives up some of its room, and the text is printed beside the card too. */
const LEGIBLE = 0.72;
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

/** @param {Card} card */
const shownStats = (card) =>
  STATS.filter((stat) => card.type === "warrior" || (card[stat] && !(stat === "value" && card.price)));

/**
 * A warrior's numbers as they are now, or the bonuses that another card gives.
 * @param {Card} card
 * @param {CardView} [live]
 */
function stats(card, live) {
  const [warrior, shown] = [card.type === "warrior", shownStats(card)];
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

/** @param {Card} card */
const paragraphs = (card) => card.text.split("\n").filter(Boolean);

/** The full-size lines under a whole picture. @param {Card} card */
const usualRoom = (card) => (shownStats(card).length ? 4.6 : 6.4);

/** @param {Card} card */
export const isSmallPrint = (card) => typeSize(paragraphs(card), usualRoom(card)) < LEGIBLE;

/** @param {Card} card @param {CardView} [live] */
export function face(card, live) {
  const wordy = isSmallPrint(card);
  const [rules, room] = [paragraphs(card), usualRoom(card) + (wordy ? 3 : 0)];
  const fitting = (/** @type {string[]} */ ...more) =>
    more.every(Boolean) && typeSize([...rules, ...more], room) >= 0.85;
  const aside = [card.note, card.flavour].find((text) => fitting(text));
  const style = {
    ...colours(card.affiliation),
    "--name": Math.min(1, 14.5 / card.name.length).toFixed(2),
    "--text": typeSize(aside ? [...rules, aside] : rules, room),
  };
  return h(
    "span.card.full",
    { style, "data-type": card.type, class: { wordy } },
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
        aside && h(aside === card.note ? "i.note" : "i", {}, aside),
      ),
      stats(card, live),
    ),
  );
}

/** @param {Card} card @param {CardView} [live] @param {string} [number] What tells it from its namesakes. */
export function miniature(card, live, number) {
  const keywords = (live?.keywords ?? []).slice(0, 4);
  return h(
    "span.card.mini",
    { style: colours(card.affiliation), "data-type": card.type },
    h(
      "span.frame",
      {},
      art(card),
      h("span.badges", {}, card.type === "warrior" ? keywords.map(icon) : icon(card.type)),
      h("span.name", {}, number && h("small", {}, number), h("span", {}, card.name)),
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
