// Playing by keyboard: shortcuts, arrow keys between cards, and where the focus goes when the question changes.

import { all, one } from "../ui/dom.js";

/** @type {Record<string, [x: number, y: number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Focuses the nearest card or button in a direction. @param {HTMLElement} area @param {[number, number]} direction */
function step(area, [dx, dy]) {
  const candidates = all(area, "button:enabled").filter((element) => element.offsetParent !== null);
  const here = candidates.find((element) => element === document.activeElement);
  if (!here) return (one(area, ".hand-cards .piece, .answer") ?? candidates[0])?.focus();
  const [x, y] = centre(here);
  const distances = candidates.map((element) => {
    const [across, down] = [centre(element)[0] - x, centre(element)[1] - y];
    const [ahead, aside] = [across * dx + down * dy, Math.abs(across * dy + down * dx)];
    return ahead > (dy ? 24 : 4) ? ahead + aside * (dx ? 5 : 0.4) : Infinity;
  });
  const nearest = Math.min(...distances);
  if (nearest < Infinity) candidates[distances.indexOf(nearest)].focus();
}

/**
 * Acts on a key, and says whether it meant anything.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} root Has the shortcuts.
 * @param {HTMLElement} area Has the cards.
 */
export function press(event, root, area) {
  if (event.repeat && (event.key === "Enter" || event.key === " ")) return true;
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select, .log");
  if (Object.hasOwn(DIRECTIONS, event.key) && !typing) {
    step(area, DIRECTIONS[event.key]);
    return true;
  }
  const shortcut = all(root, "[aria-keyshortcuts]:enabled").find(
    (each) => each.getAttribute("aria-keyshortcuts") === event.key.toUpperCase(),
  );
  if (!event.repeat) shortcut?.click();
  return shortcut !== undefined;
}

/**
 * Focuses the likeliest answer. When a move is asked for, that is the hand as a whole, so that one Enter too many after
 * a run of passes plays nothing.
 * @param {HTMLElement} board
 * @param {boolean} move
 */
export function focusAnswer(board, move) {
  const places = move ? [".hand-cards"] : ['.answer[data-move="pass"]', ".tray .lit", ".lit", ".answer"];
  places
    .map((selector) => one(board, selector))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}
