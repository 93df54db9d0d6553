// A card's picture, painted from its id and what is printed on it.

import { Brush } from "./brush.js";
import { gear } from "./gear.js";
import { land, rays, sky } from "./scenery.js";
import { building, circumstance, enchantment, event, incantation, surprise, zone } from "./scenes.js";
import { animal, warrior } from "./warriors.js";

/** @import { Card } from "../protocol/types.js" */

/** @type {Record<string, (brush: Brush, card: Card) => string>} */
const SUBJECTS = { warrior, animal, gear, building, zone, event, surprise, incantation, enchantment, circumstance };
const OUTDOORS = ["warrior", "animal", "building", "circumstance"];

const GLOW =
  '<filter id="glow" filterUnits="userSpaceOnUse" x="-130" y="-130" width="260" height="260">' +
  '<feGaussianBlur stdDeviation="2.2"/><feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge></filter>';

/** @type {WeakMap<Card, string>} */
const painted = new WeakMap();

/** @param {Card} card */
function paint(card) {
  const brush = new Brush(card.id, card.affiliation);
  const ground =
    card.type === "zone"
      ? land(brush, card.affiliation, 62)
      : OUTDOORS.includes(card.type)
        ? land(brush, card.affiliation)
        : rays(brush) + land(brush, card.affiliation, 104);
  const subject = (SUBJECTS[card.type] ?? event)(brush, card);
  const start = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-80 0 160 120" fill-rule="evenodd">';
  return `${start}${GLOW}${sky(brush)}${ground}${subject}</svg>`;
}

/** A URL for an `img`. @param {Card} card */
export function picture(card) {
  const url = painted.get(card) ?? `data:image/svg+xml,${encodeURIComponent(paint(card))}`;
  painted.set(card, url);
  return url;
}
