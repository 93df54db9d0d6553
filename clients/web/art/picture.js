// A card's picture, its set's own, or else one painted from its id and what is printed on it.

import { Brush } from "./brush.js";
import { gear } from "./gear.js";
import { land, rays, sky } from "./scenery.js";
import { building, circumstance, enchantment, event, incantation, surprise, zone } from "./scenes.js";
import { animal, warrior } from "./warriors.js";

/** @import { Card } from "../protocol/types.js" */

/** @type {Record<string, (brush: Brush, card: Card) => string>} */
const SUBJECTS = { warrior, animal, gear, building, zone, event, surprise, incantation, enchantment, circumstance };
const OUTDOORS = ["warrior", "animal", "building", "circumstance"];

/** The class of each picture that has been painted. @type {WeakMap<Card, string>} */
const painted = new WeakMap();
const gallery = new CSSStyleSheet();
document.adoptedStyleSheets = [gallery];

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
  return `${start}${sky(brush)}${ground}${subject}</svg>`;
}

/** A later picture of the same name covers an earlier one. @param {string} name @param {string} url */
const hang = (name, url) => gallery.insertRule(`.${name} { background-image: url("${url}") }`, gallery.cssRules.length);

/** The painting stays if the host has no such file. @param {string} name @param {Card} card */
function fetchOwn(name, card) {
  const image = new Image();
  image.onload = () => hang(name, image.src);
  image.src = `pictures/${encodeURIComponent(card.id)}`;
}

/**
 * A CSS class that has the picture as its background. It is painted once, however often the card is drawn.
 * @param {Card} card
 */
export function picture(card) {
  let name = painted.get(card);
  if (!name) {
    name = `picture-${gallery.cssRules.length}`;
    painted.set(card, name);
    hang(name, `data:image/svg+xml,${encodeURIComponent(paint(card))}`);
    if (card.definition.art) fetchOwn(name, card);
  }
  return name;
}
