// Short animations that show what the latest events did. The table is right without them.

import { t } from "../text/words.js";
import { all, h, one } from "../ui/dom.js";

/** @import { GameEvent } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {Map<number, {box: DOMRect, element: HTMLElement}>} Places */

const GLIDE = { duration: 340, easing: "cubic-bezier(.2,.8,.2,1)" };

/** Where every card is now, to be compared after the next drawing. @param {HTMLElement} board @returns {Places} */
export const survey = (board) =>
  new Map(
    all(board, ".piece[data-id]").map((element) => [
      Number(element.dataset.id),
      { element, box: element.getBoundingClientRect() },
    ]),
  );

/** @param {DOMRect} from @param {DOMRect} to */
const offset = (from, to, part = 1) =>
  `${(from.x + from.width / 2 - to.x - to.width / 2) * part}px ${(from.y + from.height / 2 - to.y - to.height / 2) * part}px`;

/**
 * Shows an element over the table for the length of an animation.
 * @param {HTMLElement} stage
 * @param {HTMLElement} element
 * @param {DOMRect} box
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
function flash(stage, element, box, frames, duration) {
  const style = { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` };
  const holder = h(".flash", { style }, element);
  stage.append(holder);
  holder.animate(frames, { duration, easing: "ease-out" }).onfinish = () => holder.remove();
}

/** @param {HTMLElement} stage @param {DOMRect | undefined} box @param {string} kinds @param {string} text */
function float(stage, box, kinds, text) {
  const frames = [
    { opacity: 0, scale: 0.5 },
    { opacity: 1, scale: 1.1, offset: 0.15 },
    { opacity: 1, offset: 0.75 },
    { opacity: 0, translate: "0 -14px" },
  ];
  if (box) flash(stage, h(`span.float${kinds}`, {}, text), box, frames, 1300);
}

/**
 * @param {HTMLElement} board
 * @param {HTMLElement} stage Where passing things are shown.
 * @param {Scene} scene
 * @param {Places} before
 * @param {GameEvent[]} events
 */
export function animate(board, stage, scene, before, events) {
  const after = survey(board);
  const boxOf = (/** @type {string} */ selector) => one(board, selector)?.getBoundingClientRect();
  const pile = (/** @type {GameEvent} */ event, name = "") =>
    boxOf(`.status[data-seat="${event.seat}"] .count.${name}`);
  const place = (/** @type {number | undefined} */ id) => (after.get(id ?? 0) ?? before.get(id ?? 0))?.box;
  /** Where each card that is new on the table set out from. @type {Map<number | undefined, DOMRect | undefined>} */
  const origins = new Map();

  for (const event of events) {
    const { kind, id, seat } = event;
    if (kind === "move") {
      const old = before.get(id ?? 0);
      origins.set(event.new_id, old?.box ?? origins.get(id) ?? pile(event, event.origin ?? "deck"));
      const grave = event.destination === "grave" && pile(event, "grave");
      if (old && grave && !old.element.isConnected) {
        const frames = [
          { opacity: 1 },
          { opacity: 1, translate: "0 0", scale: 1, offset: 0.5 },
          { opacity: 0, scale: 0.2, translate: offset(grave, old.box) },
        ];
        flash(stage, h("span.ghost", {}, old.element.querySelector(".card")), old.box, frames, 1000);
      }
      if (event.detail === "killed") float(stage, old?.box, ".harm", t.floats.killed);
    } else if (kind === "queue" && !origins.has(id)) {
      origins.set(id, place(event.other) ?? pile(event, "hand"));
    } else if ((kind === "credits" || kind === "reputation") && event.after !== event.before) {
      const change = (event.after ?? 0) - (event.before ?? 0);
      float(
        stage,
        boxOf(`.status[data-seat="${seat}"] .score.${kind}`),
        `.${kind}`,
        change > 0 ? `+${change}` : `−${-change}`,
      );
    } else if (kind === "strike") {
      const [striker, victim] = [after.get(id ?? 0), place(event.other)];
      if (victim)
        striker?.element.animate([{}, { translate: offset(victim, striker.box, 0.25), offset: 0.35 }, {}], 380);
      if (event.detail === "miss") float(stage, victim, "", t.floats.miss);
    } else if (kind === "turn" && seat === scene.me) {
      float(stage, boxOf(".rail"), ".banner", t.yourTurn);
    } else if (Object.hasOwn(t.floats, kind)) {
      float(stage, place(id), kind === "heal" || kind === "prevent" ? ".help" : ".harm", t.floats[kind]);
    }
  }

  for (const [id, { element, box }] of after) {
    const from = before.get(id)?.box ?? origins.get(id);
    if (!from || Math.abs(from.x - box.x) + Math.abs(from.y - box.y) < 4) continue;
    element.animate([{ translate: offset(from, box), opacity: before.has(id) ? 1 : 0.3 }, {}], GLIDE);
  }
}
