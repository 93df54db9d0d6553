// The band across the middle of the table: whose move it is, and the Queue from its bottom to the item that resolves
// next.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { art, miniature } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { piece } from "./pieces.js";
import { prompt } from "./prompt.js";

/** @import { Combat, QueueItem } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */

const TACTICS = /** @type {const} */ (["fight", "shoot"]);

/** @param {Scene} scene */
function beacon(scene) {
  const { view } = scene;
  const mine = view.deciding === scene.me;
  const who = view.deciding === null ? t.gameOver : mine ? t.you : scene.name(view.deciding);
  const whoseTurn = h(`b.${scene.side(view.active)}`, {}, view.active === scene.me ? t.you : scene.name(view.active));
  return h(
    `.beacon.${scene.side(view.deciding)}`,
    {},
    h("span.turn", {}, t.turn(view.turn), scene.others.length > 1 && view.window && whoseTurn),
    h("span.dial", {}, icon(view.result ? "flag" : "action")),
    h("span.holder", {}, !view.result && h("small", {}, view.window ? t.priority : t.toMove), h("b", {}, who)),
  );
}

/** The name of a card or Queue item that something points at. @param {Scene} scene @param {number} id */
function nameOf(scene, id) {
  const item = scene.view.queue.find((each) => each.id === id);
  const card = (
    item ??
    scene.cards.get(id) ??
    scene.view.players.flatMap(({ grave }) => grave).find((each) => each.id === id)
  )?.card;
  const live = scene.cards.get(item?.source ?? id);
  const name = live && live.card === card ? scene.label(live) : card && scene.card(card).name;
  const parts = [item && item.kind !== "card" && t.items[item.kind], name];
  return parts.filter(Boolean).join(": ") || t.gone;
}

/** @param {Scene} scene @param {QueueItem} item */
function aim(scene, item) {
  if (item.sphere) return t.lanes[item.sphere] ?? item.sphere;
  const names = (item.targets ?? []).map((id) => nameOf(scene, id)).join(", ");
  if (item.opponent !== undefined) return names ? `${names} (${scene.name(item.opponent)})` : scene.name(item.opponent);
  return names || (item.kind === "attack" ? scene.name(scene.victim(item)) : "");
}

/** @param {Scene} scene @param {QueueItem} item @param {number} index */
function entry(scene, item, index) {
  const { length } = scene.view.queue;
  const symbol = item.tactic ?? item.kind;
  const body = item.card
    ? miniature(scene.card(item.card), scene.cards.get(item.source ?? 0))
    : h("span.card.plate", {}, icon(symbol), t.items[item.kind]);
  const ribbon =
    item.card && item.kind !== "card" && h("span.ribbon", {}, icon(symbol), t.items[item.kind] ?? item.kind);
  return h(
    `li.item.${scene.side(item.seat)}`,
    { key: item.id, class: { top: index === length - 1 } },
    piece(scene, "", item, body, ribbon, h("span.order", { title: t.resolvesIn(length - index) }, length - index)),
  );
}

/** What a surprise would answer, in full. @param {Scene} scene @param {QueueItem} item */
function briefing(scene, item) {
  const card = item.card ? scene.card(item.card) : null;
  const [target, caster] = [aim(scene, item), scene.caster(item.id)];
  const detail =
    item.kind === "attack" ? t.tactics[item.tactic ?? "direct"] : item.kind === "transfer" ? "" : card?.text;
  return h(
    `.briefing.${scene.side(item.seat)}`,
    {},
    h("small", {}, item.resolving ? t.resolving : t.resolvesNext, " · ", h("span", {}, scene.name(item.seat))),
    h("b", {}, nameOf(scene, item.id)),
    detail && h("p", {}, detail),
    caster && h("span.aim.caster", {}, icon("mage"), h("span", {}, `${t.caster}: ${scene.label(caster)}`)),
    target && h("span.aim", {}, icon("shoot"), h("span", {}, target)),
  );
}

/**
 * The two parties of a combat, with the numbers that will meet. Until one is picked, the tactic is "either".
 * @param {Scene} scene
 * @param {Combat} combat
 */
function duel(scene, combat) {
  const tactics = TACTICS.filter((tactic) => combat.tactic === tactic || combat.tactic === "either");
  const party = (/** @type {number} */ seat, /** @type {number | undefined} */ id) => {
    const live = scene.cards.get(id ?? 0);
    const card = live && scene.card(live.card);
    const stats = combat.tactic && live?.stats;
    return h(
      `.party.${scene.side(seat)}`,
      { key: seat, "data-card": card?.id, "data-live": id },
      h("span.portrait", {}, card ? art(card) : icon("person")),
      h("b", {}, live ? scene.label(live) : combat.tactic || seat === combat.seat ? t.gone : scene.name(seat)),
      stats &&
        h(
          "span.numbers",
          {},
          tactics.flatMap((tactic) => [icon(tactic), stats[tactic]]),
          icon("defence"),
          stats.defence,
        ),
    );
  };
  const versus = h(
    ".versus",
    {},
    icon(tactics.length === 1 ? tactics[0] : "attack"),
    h("small", {}, t.tactics[combat.tactic ?? "direct"]),
  );
  return h(".duel", {}, party(combat.seat, combat.attacker), versus, party(combat.defending, combat.defender));
}

/**
 * What shows while nothing waits: the card being played, or empty places and the latest news.
 * @param {Scene} scene
 * @param {string[]} news
 */
function idle(scene, news) {
  const { draft, active } = scene.view;
  if (scene.decision?.kind === "tactic") {
    const defender = draft?.picked?.at(-1);
    const defending = scene.cards.get(defender ?? 0)?.controller ?? scene.far;
    return duel(scene, { seat: active, defending, attacker: draft?.source, defender, tactic: "either" });
  }
  const id = draft?.card ?? scene.decision?.card;
  const card = id ? scene.card(id) : null;
  if (!card)
    return h(
      ".idle",
      {},
      h("span.places", {}, h("i"), h("i"), h("i")),
      h(
        "span.news",
        {},
        h("small", {}, t.queueEmpty),
        news.map((line) => h("span", {}, line)),
      ),
    );
  const preview = h("span.draft", { "data-card": id }, miniature(card, scene.cards.get(draft?.source ?? 0)));
  return h(
    ".idle",
    {},
    preview,
    h(
      ".briefing.near",
      {},
      h("small", {}, scene.decision?.can_back ? t.notYetPlayed : t.asking),
      h("b", {}, card.name),
      h("p", {}, card.text),
    ),
  );
}

/** @param {Scene} scene @param {string[]} news The latest lines of the log. */
export function queue(scene, news) {
  const { queue: items, combat } = scene.view;
  const top = items.at(-1);
  // Answers in words need more room than a "Pass" does.
  const asking = scene.picking && scene.buttons.some(({ kind }) => kind !== "done");
  return h(
    "section.queue",
    { key: "queue", "aria-label": t.queue, class: { alert: scene.canSurprise, busy: Boolean(top || combat), asking } },
    h("h2", {}, t.queue, items.length > 0 && h("b", {}, items.length)),
    beacon(scene),
    h(
      ".rail",
      { class: { deep: items.length + (combat ? 3 : 0) > 3 } },
      combat && duel(scene, combat),
      top &&
        h(
          "ol.items",
          {},
          items.map((item, index) => entry(scene, item, index)),
        ),
      top ? briefing(scene, top) : !combat && idle(scene, news),
    ),
    prompt(scene),
  );
}
