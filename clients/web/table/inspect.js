// A closer look at one card: the zoom beside the table, and the menu of what the card can do or why it can't.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { note, reading } from "../ui/reading.js";
import { tool } from "../ui/widgets.js";
import { answer } from "./prompt.js";

/** @import { Scene } from "./scene.js" */
/** @typedef {{card: string, id: number}} Subject A card's definition, and its id in the view or 0. */

/** How a card stands in the game. @param {Scene} scene @param {number} id */
function state(scene, id) {
  const live = scene.cards.get(id);
  const caster = scene.caster(id);
  const spells = [...scene.cards.values()].filter((card) => card.caster === id).map((card) => scene.label(card));
  return [
    live?.wounded && note("wound", t.wounded, t.woundedHelp),
    live?.stowed && note("cant", t.stowed, t.stowedHelp),
    live?.partner !== undefined && note("link", t.linked, t.linkedHelp),
    Boolean(live?.shields) && note("defence", t.shielded, `×${live?.shields}`),
    caster && note("mage", t.caster, scene.label(caster)),
    spells.length > 0 && note("enchantment", t.hasCast, spells.join(", ")),
    ...(live?.counters ?? []).map(([name, count]) => note("plus", scene.pool.words.get(name) ?? name, `×${count}`)),
  ];
}

/** @param {Scene} scene @param {Subject | null} subject */
export function zoom(scene, subject) {
  if (!subject) return [h("span.card.back", {}, h("span.hint", {}, t.zoomHint))];
  return reading(scene.pool, scene.card(subject.card), scene.cards.get(subject.id), state(scene, subject.id));
}

/** @param {Scene} scene @param {number} id */
function refusal(scene, id) {
  const refusals = scene.decision?.refusals;
  const reason = refusals?.get(id) ?? refusals?.get(scene.cards.get(id)?.partner ?? 0) ?? null;
  // A warrior that can transfer may still be unable to attack.
  if (scene.offers.has(id)) return reason;
  const inHand = scene.me !== null && scene.view.players[scene.me].hand.some((card) => card.id === id);
  if (scene.picking) return t.notAChoice;
  return reason ?? (inHand && scene.moves && !scene.view.result ? t.notYourMove : null);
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
