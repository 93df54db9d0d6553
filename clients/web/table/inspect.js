// A closer look at one card: the zoom beside the table, and the menu of what the card can do or why it can't.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { face } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { tool } from "../ui/widgets.js";
import { answer } from "./prompt.js";

/** @import { Scene } from "./scene.js" */
/** @typedef {{card: string, id: number}} Subject A card's definition, and its id in the view or 0. */

/** Its state, and what its keywords mean. @param {Scene} scene @param {Subject} subject */
function notes(scene, { card, id }) {
  const live = scene.cards.get(id);
  const { words, help } = scene.pool;
  const note = (/** @type {string} */ symbol, /** @type {string} */ title, text = "") =>
    h("li", { key: symbol + title }, icon(symbol), h("span", {}, h("b", {}, title), text && ` – ${text}`));
  const keywords = live?.stats ? (live.keywords ?? []) : scene.card(card).keywords;
  return h(
    "ul.notes",
    {},
    live?.wounded && note("wound", t.wounded, t.woundedHelp),
    live?.stowed && note("cant", t.stowed, t.stowedHelp),
    live?.partner !== undefined && note("link", t.linked, t.linkedHelp),
    Boolean(live?.shields) && note("defence", t.shielded, `×${live?.shields}`),
    (live?.counters ?? []).map(([name, count]) => note("plus", words.get(name) ?? name, `×${count}`)),
    keywords.map((keyword) => note(keyword, words.get(keyword) ?? keyword, help.get(keyword))),
  );
}

/** @param {Scene} scene @param {Subject | null} subject */
export function zoom(scene, subject) {
  if (!subject) return [h("span.card.back", {}, h("span.hint", {}, t.zoomHint))];
  return [face(scene.card(subject.card), scene.cards.get(subject.id)), notes(scene, subject)];
}

/** @param {Scene} scene @param {number} id */
function refusal(scene, id) {
  // A warrior that can transfer may still be unable to attack.
  if (scene.offers.has(id)) return scene.decision?.refusals.get(id) ?? null;
  const inHand = scene.me !== null && scene.view.players[scene.me].hand.some((card) => card.id === id);
  if (scene.picking) return t.notAChoice;
  return scene.decision?.refusals.get(id) ?? (inHand && scene.moves && !scene.view.result ? t.notYourMove : null);
}

/** Whether a card's menu would have anything to say. @param {Scene} scene @param {number} id */
export const hasMenu = (scene, id) => scene.offers.has(id) || refusal(scene, id) !== null;

/**
 * The menu's content. Its picture shows only where there is no room for the zoom.
 * @param {Scene} scene
 * @param {Subject} subject
 * @param {() => void} close
 */
export function menu(scene, subject, close) {
  const reason = refusal(scene, subject.id);
  return [
    subject.card ? h(".preview", {}, zoom(scene, subject)) : null,
    reason ? h("p.refusal", { role: "alert" }, icon("cant"), h("span", {}, reason)) : null,
    ...(scene.offers.get(subject.id) ?? []).map((option) => answer(scene, option)),
    tool("close", t.close, { onclick: close }),
  ];
}

/** Puts the menu next to its card, inside the window. @param {HTMLElement} popup @param {HTMLElement} card */
export function placeMenu(popup, card) {
  const box = card.getBoundingClientRect();
  const left = Math.max(8, Math.min(innerWidth - popup.offsetWidth - 8, box.x + (box.width - popup.offsetWidth) / 2));
  const above = box.top - popup.offsetHeight - 0.14 * box.height;
  popup.style.setProperty("--left", `${left}px`);
  popup.style.setProperty("--top", `${above > 8 ? above : box.bottom + 10}px`);
}
