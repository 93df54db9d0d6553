// A player's bar: who they are, the race to the goal, credits, actions, and their hand, deck and grave.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { art } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { browse } from "../ui/reading.js";
import { playerName } from "../ui/widgets.js";
import { absent } from "./clocks.js";

/** @import { PlayerView } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */

const MOST_PIPS = 5;

/** @param {Scene} scene @param {PlayerView} player */
function race(scene, { reputation }) {
  const { goal } = scene.rules;
  return h(
    ".race",
    {
      role: "meter",
      title: t.reputation,
      "aria-label": t.reputation,
      "aria-valuenow": reputation,
      "aria-valuemax": goal,
    },
    icon("reputation"),
    h("span.score.reputation", {}, h("b", {}, reputation), h("small", {}, `/${goal}`)),
    h("span.track", { style: { "--steps": goal <= 40 ? goal : 10, "--filled": Math.min(1, reputation / goal) } }),
  );
}

/** @param {Scene} scene @param {PlayerView} player */
function actions({ view }, { seat }) {
  const [ordinary, attack] = view.active === seat && !view.result ? [view.actions, view.attack_actions] : [0, 0];
  const pips = (/** @type {string} */ kind, /** @type {number} */ count, /** @type {number} */ usual) =>
    count > MOST_PIPS
      ? [h(`span.pip.${kind}.on`, {}, count)]
      : Array.from({ length: Math.max(count, usual) }, (_, index) =>
          h(`span.pip.${kind}`, { class: { on: index < count } }, icon(kind)),
        );
  const label = t.actionsLeft(ordinary, attack);
  return h(
    "span.pips",
    { role: "img", title: label, "aria-label": label },
    pips("action", ordinary, 2),
    pips("attack", attack, 1),
  );
}

/**
 * The hand of the player across the table: the cards that are known, and the backs of the rest.
 * @param {Scene} scene
 * @param {PlayerView} player
 */
function farHand(scene, { hand, hand_size }) {
  const known = hand.slice(0, 12).map(({ card }) => h("span.thumb", { "data-card": card }, art(scene.card(card))));
  const backs = Array.from({ length: Math.min(12, hand_size) - known.length }, () => h("span.thumb.back"));
  return h("span.thumbs", {}, known, backs);
}

/** @param {Scene} scene @param {PlayerView} player */
function piles(scene, player) {
  const ids = (/** @type {{card: string}[]} */ cards) => cards.map(({ card }) => card);
  /** @param {"hand" | "deck" | "grave"} name @param {number} count @param {Record<string, string[]>} content */
  const pile = (name, count, content) => {
    const title = `${t.piles[name]}: ${scene.name(player.seat)}`;
    const onclick = () => browse(title, scene.pool, content);
    const disabled = !Object.values(content).some((cards) => cards.length);
    return h(
      `button.count.${name}`,
      { type: "button", key: name, title, "aria-label": `${title}, ${count}`, disabled, onclick },
      icon(name),
      count,
    );
  };
  return [
    pile("hand", player.hand_size, { "": ids(player.hand) }),
    pile("deck", player.deck_size, { [t.seenInDeck]: ids(player.deck_known), [t.deckList]: player.deck_list }),
    pile("grave", player.grave.length, { "": ids(player.grave).reverse(), [t.removed]: ids(player.removed) }),
  ];
}

/** Why a player isn't at the table; "" if they are. @param {Scene} scene @param {number} seat */
export function absence(scene, seat) {
  const [{ left }, info] = [scene.view.players[seat], scene.players[seat]];
  if (left) return t.departures[left] ?? t.hasLeft;
  if (info?.present !== false) return "";
  return info.left ? t.hasLeft : absent(scene.clocks?.grace(seat));
}

/** @param {Scene} scene @param {number} seat */
export function status(scene, seat) {
  const { view } = scene;
  const [player, info, time] = [view.players[seat], scene.players[seat], scene.clocks?.reading(seat)];
  const notes = [absence(scene, seat), ...player.imposed.map((rule) => scene.pool.words.get(rule) ?? rule)];
  return h(
    `section.status.${scene.side(seat)}`,
    {
      key: `status ${seat}`,
      "data-seat": seat,
      class: { active: view.active === seat && !view.result, aimed: scene.directAttack(seat) },
    },
    h("span.avatar", {}, icon(info?.bot ? "bot" : "person")),
    h("span.who", {}, playerName(scene.name(seat)), h("small", {}, notes.filter(Boolean).join(" · "))),
    time && h("span.clock", { title: t.clock }, icon("clock"), h("b", {}, time)),
    race(scene, player),
    h("span.score.credits", { title: t.credits }, icon("value"), h("b", {}, player.credits), h("small", {}, t.credits)),
    actions(scene, player),
    h("span.piles", {}, seat === scene.far && farHand(scene, player), piles(scene, player)),
  );
}
