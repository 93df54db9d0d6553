// Cards as things to point at. The table finds them again by `data-id` and `data-card`.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { art, colours, miniature, spoken } from "../ui/card.js";
import { h } from "../ui/dom.js";

/** @import { CardView } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * A card or Queue item that lights up when it can be chosen.
 * @param {Scene} scene
 * @param {string} kinds
 * @param {{id: number, card?: string}} what
 * @param {Child[]} content
 */
export function piece(scene, kinds, { id, card }, ...content) {
  const lit = scene.offers.has(id);
  const { draft } = scene.view;
  return h(
    `button.piece${kinds}`,
    {
      type: "button",
      key: id,
      "data-id": id,
      "data-card": card,
      "aria-label": card && spoken(scene.card(card), scene.cards.get(id)) + (lit ? `, ${t.available}` : ""),
      tabindex: lit ? 0 : -1,
      class: { lit, picked: draft?.source === id || draft?.picked?.includes(id) },
    },
    content,
  );
}

/**
 * Everything attached to a card, and to those in turn.
 * @param {Scene} scene
 * @param {CardView} host
 * @returns {CardView[]}
 */
export const attachments = (scene, host) =>
  (host.attached ?? []).flatMap((id) => {
    const card = scene.cards.get(id);
    return card ? [card, ...attachments(scene, card)] : [];
  });

/** @param {Scene} scene @param {CardView} live */
function tab(scene, live) {
  const card = scene.card(live.card);
  const label = h(
    "span.chip",
    { style: colours(card.affiliation), title: scene.label(live) },
    art(card),
    icon(card.slot ?? card.type),
  );
  return piece(scene, live.stowed ? ".tab.stowed" : ".tab", live, label);
}

/** Wounds, shields and counters. @param {CardView} live */
function tokens(live) {
  return h(
    "span.tokens",
    {},
    live.wounded && h("span.token.wound", { key: "wound", title: t.wounded }, icon("wound")),
    Boolean(live.shields) &&
      h("span.token.shield", { key: "shield", title: t.shielded }, icon("defence"), live.shields),
    (live.counters ?? []).map(([name, count]) => h("span.token", { key: `#${name}`, title: name }, count)),
  );
}

/** A card in the battle, with all that is attached to it. @param {Scene} scene @param {CardView} live */
export function unit(scene, live) {
  const attached = attachments(scene, live);
  const { combat } = scene.view;
  const fighting = [combat?.attacker, combat?.defender, combat?.attacker_zone, combat?.defender_zone].includes(live.id);
  return h(
    ".unit",
    { key: live.id, class: { wounded: live.wounded, fighting } },
    piece(scene, "", live, miniature(scene.card(live.card), live, scene.number(live)), tokens(live)),
    attached.length > 0 &&
      h(
        ".tabs",
        {},
        attached.map((each) => tab(scene, each)),
      ),
  );
}
