// One player's side of the battle, laid out by sphere.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { h, one } from "../ui/dom.js";
import { fits, pack } from "./packing.js";
import { attachments, unit } from "./pieces.js";

/** @import { CardView } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */

/** "base" is no sphere: it holds the buildings, war zones and other cards that stand alone. */
const LANES = ["base", "ground", "air", "surface", "underwater"];

/**
 * What stands in a lane: single cards, and linked pairs.
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} lane
 */
function groups(scene, seat, lane) {
  const cards = scene.view.players[seat].battle.filter(
    (card) => card.host === undefined && (card.sphere ?? "base") === lane,
  );
  return cards.flatMap((card, index) => {
    const partner = cards.findIndex(({ id }) => id === card.partner);
    return partner < 0 ? [[card]] : partner > index ? [[card, cards[partner]]] : [];
  });
}

/** @param {Scene} scene @param {CardView[]} group */
const draw = (scene, [card, partner]) =>
  partner
    ? h(
        ".pair",
        { key: `pair ${card.id}` },
        unit(scene, card),
        h("span.bond", { title: t.linked }, icon("link")),
        unit(scene, partner),
      )
    : unit(scene, card);

/** How many cards wide `draw` makes it. @param {Scene} scene @param {CardView[]} group */
const breadth = (scene, group) =>
  group.reduce(
    (sum, card) => sum + (card.wounded ? 1.4 : 1) + 0.45 * Math.ceil(attachments(scene, card).length / 3),
    0.1 * (group.length - 1),
  );

/** @param {Scene} scene @param {number} seat */
export function field(scene, seat) {
  const lanes = LANES.map((lane) => {
    const here = groups(scene, seat, lane);
    return h(
      `.lane.${lane}`,
      {
        key: lane,
        role: "group",
        "aria-label": t.lanes[lane],
        class: { vacant: !here.length },
        style: { "--need": `var(--${lane}-${seat})` },
      },
      h("span.sign", {}, icon(lane), h("span", {}, t.lanes[lane])),
      h(
        ".units",
        {},
        here.map((group) => draw(scene, group)),
      ),
    );
  });
  return h(
    `section.side.${scene.side(seat)}`,
    { key: `side ${seat}`, tabindex: -1, "aria-label": scene.name(seat) },
    lanes,
  );
}

/** Sizes the cards and lanes of a board that is on the page. @param {HTMLElement} board @param {Scene} scene */
export function fit(board, scene) {
  const side = /** @type {HTMLElement} */ (one(board, ".side"));
  const seats = [scene.near, scene.far];
  const sides = seats.map((seat) =>
    LANES.map((lane) => groups(scene, seat, lane).map((group) => breadth(scene, group))),
  );
  // Warriors arrive on the ground, so there is always room on it.
  for (const [, ground] of sides) if (!ground.length) ground.push(2);
  const { offsetWidth: width, offsetHeight: height } = side;
  const { unit, lanes } = pack(sides, width, height);
  board.style.setProperty("--unit", `${unit}px`);
  lanes.forEach((needs, index) => {
    const seat = seats[index];
    needs.forEach((need, lane) => board.style.setProperty(`--${LANES[lane]}-${seat}`, String(need)));
    one(board, `.side.${scene.side(seat)}`)?.classList.toggle("scrolls", !fits(needs, width));
  });
}
