// Arrows from what waits in the Queue to what it targets, and from an attacker to its defender.

import { svg } from "../art/icons.js";
import { one } from "../ui/dom.js";

/** @import { Scene } from "./scene.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * Where on a box an arrow to or from `other` touches it.
 * @param {DOMRect} box
 * @param {DOMRect} other
 * @returns {Point}
 */
function anchor(box, other) {
  const below = other.top > box.bottom - 20;
  return { x: box.left + box.width / 2, y: below ? box.bottom - 3 : box.top + 3 };
}

/** @param {DOMRect} from @param {DOMRect} to @param {string} kinds */
function arrow(from, to, kinds) {
  const [start, end] = [anchor(from, to), anchor(to, from)];
  // Within the Queue both ends are tops, and the arrow arches over what lies between.
  const level = Math.abs(end.y - start.y) < 20 && end.y < to.top + 10 && start.y < from.top + 10;
  const bend = level ? -30 : Math.sign(end.y - start.y) * Math.max(26, Math.abs(end.y - start.y) / 2);
  const head = Math.sign(level ? -bend : bend) * 10;
  const curve = `M${start.x} ${start.y}C${start.x} ${start.y + bend} ${end.x} ${end.y - head - (level ? -bend : bend)} ${end.x} ${end.y - head}`;
  return svg(
    "g",
    { class: `arrow ${kinds.replaceAll(".", " ")}` },
    svg("path", { class: "halo", d: curve }),
    svg("path", { class: "shaft", d: curve }),
    svg("path", { class: "head", d: `M${end.x} ${end.y + head / 3}l-8 ${-head * 1.4}h16Z` }),
  );
}

/**
 * The arrows for a board that is already laid out, in the window's coordinates.
 * @param {HTMLElement} board
 * @param {Scene} scene
 */
export function arrows(board, scene) {
  const { queue, combat } = scene.view;
  const tile = (/** @type {number | undefined} */ seat) => one(board, `[data-opponent="${seat}"]`);
  const card = (/** @type {number | undefined} */ id) =>
    one(board, `.item[data-key="${id}"], .piece[data-id="${id}"]`) ?? tile(scene.cards.get(id ?? 0)?.controller);
  const player = (/** @type {number} */ seat) => one(board, `.status[data-seat="${seat}"] .avatar`) ?? tile(seat);
  /** @type {[HTMLElement | null, HTMLElement | null, string][]} */
  const links = [];
  for (const item of queue) {
    const kinds = `${scene.side(item.seat)}${item === queue.at(-1) ? "" : ".faint"}`;
    const targets = item.targets?.map(card) ?? (item.kind === "attack" ? [player(scene.victim(item))] : []);
    for (const target of targets) links.push([card(item.id), target, kinds]);
  }
  if (combat && !queue.length) {
    links.push([
      one(board, ".versus"),
      combat.tactic ? card(combat.defender) : player(combat.defending),
      scene.side(combat.seat),
    ]);
  }
  return links.flatMap(([from, to, kinds]) =>
    from && to ? [arrow(from.getBoundingClientRect(), to.getBoundingClientRect(), kinds)] : [],
  );
}
