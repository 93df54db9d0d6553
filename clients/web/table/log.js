// The log: the server's sentence for each event, under a heading for each turn.

import { t } from "../text/words.js";
import { h } from "../ui/dom.js";

/** @import { GameEvent } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */

const MOST_LINES = 400;
const NOTABLE = ["reputation", "cancel", "wound", "end"];

export class Log {
  element = h("ol.log", { role: "log", tabindex: 0, "aria-label": t.log });
  /** The latest sentences that matter. @type {string[]} */
  news = [];

  /** Whether it keeps to its end: true unless the reader has scrolled back. */
  #following = true;

  constructor() {
    const { element } = this;
    let position = 0;
    element.addEventListener("scroll", () => {
      const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 30;
      if (atEnd || element.scrollTop < position) this.#following = atEnd;
      position = element.scrollTop;
    });
    new ResizeObserver(() => this.#follow()).observe(element);
  }

  clear() {
    this.#following = true;
    this.element.replaceChildren();
    this.news = [];
  }

  /** @param {Scene} scene @param {GameEvent[]} events */
  add(scene, events) {
    const told = events.filter(({ text }) => text).slice(-MOST_LINES);
    if (!told.length) return;
    const { element } = this;
    for (const { kind, seat, card, id, new_id, other, text, detail } of told) {
      const notable = NOTABLE.includes(kind) || detail === "killed";
      const [heading, minor] = [kind === "turn", kind === "credits" || detail === "draw"];
      const last = element.lastElementChild;
      if (detail === "draw" && last?.textContent === text) {
        last.setAttribute("data-times", String(Number(last.getAttribute("data-times") ?? 1) + 1));
        continue;
      }
      element.append(
        h(
          `li.${scene.side(seat)}`,
          {
            "data-card": card,
            "data-live": kind === "queue" ? (other ?? id) : (new_id ?? id),
            class: { heading, notable, minor },
          },
          heading ? text.replace(/\.$/, "") : text,
        ),
      );
      if (!heading && !minor) this.news = [...this.news.slice(-2), text];
    }
    while (element.childElementCount > MOST_LINES) element.firstElementChild?.remove();
    this.#follow();
  }

  #follow() {
    if (this.#following) this.element.scrollTop = this.element.scrollHeight;
  }
}
