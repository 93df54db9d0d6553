// The question that the player is asked, and the answers that aren't cards on the table.

import { icon } from "../art/icons.js";
import { placesOf } from "../protocol/reading.js";
import { t } from "../text/words.js";
import { costs, face } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { piece } from "./pieces.js";

/** @import { Option, Result } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Record<string, string>} */
const SYMBOLS = {
  play: "action",
  activate: "ability",
  attack: "attack",
  direct: "attack",
  yes: "done",
  done: "done",
  no: "close",
  pass: "pass",
  opponent: "person",
};

/** @param {Scene} scene @param {Option} option */
export function answer(scene, option) {
  const { kind, forecast } = option;
  const currency = kind === "amount" ? (option.reputation ? "reputation" : "value") : null;
  const symbol = option.tactic ?? option.sphere ?? currency ?? SYMBOLS[kind];
  // There may be 99 amounts to pick from.
  const brief = option.tactic ? t.tactics[option.tactic] : kind === "pass" ? t.pass : currency && option.mode;
  const keepsGear = kind === "done" && scene.decision?.kind === "gear";
  const gain = forecast?.reputation.map(
    (points, seat) =>
      points > 0 &&
      h(`span.gain.${scene.side(seat)}`, {}, `+${points}${forecast.certain ? "" : "?"}`, icon("reputation")),
  );
  return h(
    "button.button.answer",
    {
      type: "button",
      key: `${kind} ${option.index}`,
      "data-move": kind,
      "aria-label": currency && option.text,
      "aria-keyshortcuts": kind === "pass" && "P",
      class: { primary: kind === "pass" && !scene.canSurprise, forecast, uncertain: forecast && !forecast.certain },
      onclick: () => (keepsGear ? scene.moves?.keepGear() : scene.moves?.choose(option)),
    },
    symbol && icon(symbol),
    h("span.label", {}, brief ?? option.text, forecast && h("small", {}, forecast.text)),
    gain ?? (!scene.picking && costs(option)),
  );
}

/** @param {Scene} scene @param {Result} result */
function verdict(scene, result) {
  const [{ winner, reason, reputation }, places] = [result, placesOf(result)];
  const title =
    winner === null
      ? t.draw
      : scene.me === null
        ? t.wins(scene.name(winner))
        : winner === scene.me
          ? t.victory
          : t.defeat;
  const ranking = scene.others.length > 1 && [...places.keys()].sort((a, b) => places[a] - places[b]);
  const row = (/** @type {number} */ seat) =>
    h(`li.${scene.side(seat)}`, {}, `${places[seat]}. `, h("i", {}, scene.name(seat)), ` ${reputation[seat]}`);
  const score = !ranking && `${reputation[scene.near]} : ${reputation[scene.far]} · `;
  return h(
    `.verdict.${scene.side(winner)}`,
    { role: "status" },
    h("b", {}, title),
    h("span", {}, score, t.reasons[reason] ?? reason),
    ranking && h("ol.ranking", {}, ranking.map(row)),
  );
}

/** @param {Scene} scene */
function pickingHint(scene) {
  const elsewhere = scene.others.some((seat) => seat !== scene.far && scene.offersAt(seat));
  return elsewhere ? t.pickElsewhereHint : scene.offers.size > 0 && t.pickHint;
}

/** Where "Done" keeps the gear in use, this puts it away. @param {Scene} scene */
function stowButton(scene) {
  const done = scene.decision?.kind === "gear" && scene.option("done");
  const inUse = [...scene.offers.keys()].some((id) => !scene.cards.get(id)?.stowed);
  const props = { key: "stow", "data-move": "stow" };
  return (
    done && inUse && button(".plain", "cant", t.stowTheRest, { ...props, onclick: () => scene.moves?.choose(done) })
  );
}

/** @param {Scene} scene */
function question(scene) {
  const { decision, view } = scene;
  if (view.result) return verdict(scene, view.result);
  if (scene.me !== null && view.players[scene.me].left) return h("p.question.quiet", {}, t.youAreOut);
  if (!decision)
    return h(
      "p.question.quiet",
      {},
      view.deciding !== scene.me ? t.waitingFor(scene.name(view.deciding ?? view.active)) : view.window && t.passing,
    );
  const [title, hint] = scene.canSurprise
    ? [t.surpriseNow, t.surpriseHint]
    : decision.kind === "main"
      ? [t.yourTurn, scene.offers.size ? t.mainHint : t.nothingLeft]
      : [decision.text, scene.picking && pickingHint(scene)];
  return h(
    "p.question",
    { role: "status" },
    h("b", {}, scene.canSurprise && icon("surprise"), title),
    hint && h("span", {}, hint),
  );
}

/** @param {Scene} scene */
export function prompt(scene) {
  const { decision, moves } = scene;
  const passing = decision?.kind === "priority";
  return h(
    ".prompt",
    { "data-kind": decision?.kind, "data-decision": decision?.id },
    question(scene),
    h(
      ".answers",
      {},
      // Nine direct attacks with their forecasts would fill the screen, so each shows with its player.
      scene.buttons.map((option) => (option.kind !== "direct" || option.seat === scene.far) && answer(scene, option)),
      stowButton(scene),
      passing &&
        button("", "skip", t.passUntilMyMove, {
          key: "skip",
          "data-move": "skip",
          "aria-keyshortcuts": "U",
          onclick: moves?.skip,
        }),
      decision?.can_back &&
        button(".plain", "back", t.back, { key: "back", "data-move": "back", onclick: moves?.back }),
      scene.controls,
    ),
  );
}

/** Cards to pick from a grave, a deck or another hand. @param {Scene} scene */
export function tray(scene) {
  const entry = (/** @type {[number, Option]} */ [id, { card = "", place = "", seat }]) => {
    const whence = [t.piles[place], seat !== undefined && scene.name(seat)].filter(Boolean).join(": ");
    return piece(scene, "", { id, card }, face(scene.card(card)), h("small", {}, whence));
  };
  const props = { key: "tray", "aria-label": scene.decision?.text };
  return scene.tray.size > 0 && h("section.tray", props, [...scene.tray].map(entry));
}
