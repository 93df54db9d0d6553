// How to play, on one screen.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { dialog, tool } from "../ui/widgets.js";

export function showHelp() {
  const topics = Object.entries(t.lessons).map(([symbol, [title, text]]) =>
    h("section", {}, icon(symbol), h("h3", {}, title), h("p", {}, text)),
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

export const helpTool = () => tool("help", t.howToPlay, { "aria-keyshortcuts": "?", onclick: showHelp });
