// How to play, on one screen, under the rules of the table or the server.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { dialog, tool } from "../ui/widgets.js";

/** @import { Rules } from "../protocol/types.js" */

/** @param {Rules} rules */
export function showHelp(rules, seats = 2) {
  // The rule is written for two seats, and the peace is longer at a larger table.
  const firstAttack = 1 + Math.ceil(((rules.first_attack_turn - 1) * seats) / 2);
  const topics = Object.entries(t.lessons({ ...rules, first_attack_turn: firstAttack })).map(
    ([symbol, [title, text]]) => h("section", {}, icon(symbol), h("h3", {}, title), h("p", {}, text)),
  );
  const item = (/** @type {Node} */ sign, /** @type {string} */ label) => h("li", {}, sign, label);
  const legend = [
    item(h("span.cost.actions", {}, 1), t.actions),
    item(h("span.cost.credits", {}, 3), t.credits),
    ...Object.entries(t.stats).map(([stat, label]) => item(h(`span.stat.${stat}`, {}, icon(stat)), label)),
  ];
  const keys = Object.entries(t.keys).map(([key, label]) => item(h("kbd", {}, key), label));
  dialog(
    ".wide.help",
    t.howToPlay,
    h(".lessons", {}, topics),
    h("ul.legend", {}, legend),
    h("ul.legend.keys", {}, keys),
    h("p.quiet", {}, t.credit),
  );
}

/** @param {() => void} onclick */
export const helpTool = (onclick) => tool("help", t.howToPlay, { "aria-keyshortcuts": "?", onclick });
