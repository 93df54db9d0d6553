// Drops the second half of a double click or tap. The first half has changed the page, so the second would land on
// something that the player never saw: the next question's button, or a card that has slid under the pointer.

/** Clicks this close together, in milliseconds and pixels, are one gesture. Not every touch screen counts its taps. */
const QUICK = 350;
const NEAR = 24;
/** The system may allow a double click longer than that, and then says so in the event's `detail`. */
const SLOW = 900;
/** What is meant to be clicked again and again. */
const REPEATABLE = "input, label, select, textarea, [data-repeats]";

export function dropDoubleClicks() {
  /** @type {MouseEvent | null} */
  let first = null;
  let firstRepeats = false;
  const sift = (/** @type {MouseEvent} */ click) => {
    if (!click.detail) return; // Made by a key.
    const repeats = click.target instanceof Element && click.target.closest(REPEATABLE) !== null;
    const second =
      first &&
      click.timeStamp - first.timeStamp < (click.detail > 1 ? SLOW : QUICK) &&
      Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < NEAR;
    if (!second || (firstRepeats && repeats)) return void ([first, firstRepeats] = [click, repeats]);
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", sift, { capture: true });
}
