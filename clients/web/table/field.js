// One player's side of the battle, laid out by sphere, and the sizing that makes a crowded one fit.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { all, h } from "../ui/dom.js";
import { unit } from "./pieces.js";

/** @import { CardView } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */

/** "base" is no sphere: it holds the buildings, war zones and other cards that stand alone. */
const LANES = /** @type {const} */ (["base", "ground", "air", "surface", "underwater"]);
const CARD_WIDTHS = [150, 136, 124, 114, 106, 98, 90, 82, 74, 68, 62, 56, 50];

/** @param {Scene} scene @param {number} seat @param {string} lane */
const standing = (scene, seat, lane) =>
  scene.view.players[seat].battle.filter((card) => card.host === undefined && (card.sphere ?? "base") === lane);

/** About how many cards wide it is, with what it carries. @param {CardView} card */
const breadth = ({ wounded, attached = [] }) => (wounded ? 1.4 : 1) + 0.4 * Math.ceil(attached.length / 3);

/** A lane is as wide on both sides, so that warriors of one sphere face each other. @param {Scene} scene @param {string} lane */
function share(scene, lane) {
  const widths = scene.view.players.map(({ seat }) => standing(scene, seat, lane).reduce((sum, card) => sum + breadth(card), 0));
  return Math.max(...widths, lane === "ground" ? 1.5 : 0);
}

/** @param {Scene} scene @param {CardView[]} cards */
const units = (scene, cards) =>
  cards.map((card, index) => {
    const partner = cards.find(({ id }) => id === card.partner);
    if (!partner) return unit(scene, card);
    if (cards.indexOf(partner) < index) return null;
    return h(".pair", { key: `pair ${card.id}` }, unit(scene, card), h("span.bond", { title: t.linked }, icon("link")), unit(scene, partner));
  });

/** @param {Scene} scene @param {number} seat */
export function field(scene, seat) {
  const lanes = LANES.map((lane) => {
    const width = share(scene, lane);
    return h(
      `.lane.${lane}`,
      { key: lane, role: "group", "aria-label": t.lanes[lane], class: { vacant: !width }, style: { "--share": width } },
      h("span.sign", {}, icon(lane), h("span", {}, t.lanes[lane])),
      h(".ranks", { tabindex: -1 }, h(".units", {}, units(scene, standing(scene, seat, lane)))),
    );
  });
  const roomy = LANES.reduce((sum, lane) => sum + share(scene, lane), 0) < 6;
  return h(`section.side.${scene.side(seat)}`, { key: `side ${seat}`, class: { roomy }, "aria-label": scene.name(seat) }, lanes);
}

/** Gives the battle's cards the largest size at which all of them fit. Past the smallest, a lane scrolls. @param {HTMLElement} board */
export function fit(board) {
  const lanes = all(board, ".lane:not(.vacant) .units");
  const fits = (/** @type {HTMLElement} */ units) => {
    const room = /** @type {HTMLElement} */ (units.parentElement);
    return units.offsetHeight <= room.clientHeight && units.offsetWidth <= room.clientWidth;
  };
  const resize = (/** @type {number} */ index) => board.style.setProperty("--unit", `${CARD_WIDTHS[index]}px`);
  let [low, high] = [0, CARD_WIDTHS.length - 1];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    resize(middle);
    if (lanes.every(fits)) high = middle;
    else low = middle + 1;
  }
  resize(low);
}
