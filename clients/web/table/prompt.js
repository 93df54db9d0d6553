// The question that the player is asked, and the answers that aren't cards on the table.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { costs, face, spoken } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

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
};

/** @param {Scene} scene @param {Option} option */
export function answer(scene, option) {
  const { kind, forecast } = option;
  const symbol = option.tactic ?? option.sphere ?? SYMBOLS[kind];
  const brief = option.tactic ? t.tactics[option.tactic] : kind === "pass" ? t.pass : null;
  const gain = forecast?.reputation.map(
    (points, seat) => points > 0 && h(`span.gain.${scene.side(seat)}`, {}, `+${points}`, icon("reputation")),
  );
  return h(
    "button.button.answer",
    {
      type: "button",
      key: `${kind} ${option.index}`,
      "data-move": kind,
      "aria-keyshortcuts": kind === "pass" && "P",
      class: { primary: kind === "pass" && !scene.canSurprise, forecast },
      onclick: () => scene.moves?.choose(option),
    },
    symbol && icon(symbol),
    h("span.label", {}, brief ?? option.text, forecast && h("small", {}, forecast.text)),
    gain ?? (!scene.picking && costs(option)),
  );
}

/** @param {Scene} scene @param {Result} result */
function verdict(scene, { winner, reason, reputation }) {
  const title =
    winner === null
      ? t.draw
      : scene.me === null
        ? t.wins(scene.name(winner))
        : winner === scene.me
          ? t.victory
          : t.defeat;
  const score = `${reputation[scene.near]} : ${reputation[scene.far]}`;
  return h(
    `.verdict.${scene.side(winner)}`,
    { role: "status" },
    h("b", {}, title),
    h("span", {}, `${score} · ${t.reasons[reason] ?? reason}`),
  );
}

/** @param {Scene} scene */
function question(scene) {
  const { decision, view } = scene;
  if (view.result) return verdict(scene, view.result);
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
      : [decision.text, scene.picking && scene.offers.size ? t.pickHint : ""];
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
      scene.buttons.map((option) => answer(scene, option)),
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

/** Cards to pick from a grave, a deck or the other hand. @param {Scene} scene */
export function tray(scene) {
  const entry = (/** @type {Option} */ option) => {
    const card = scene.card(option.card ?? "");
    const props = {
      type: "button",
      key: option.index,
      "data-card": card.id,
      "aria-label": `${option.text}: ${spoken(card)}`,
    };
    const place = [t.piles[option.place ?? ""], option.seat !== undefined && scene.name(option.seat)]
      .filter(Boolean)
      .join(": ");
    return h(
      "button.piece.lit",
      { ...props, onclick: () => scene.moves?.choose(option) },
      face(card),
      h("small", {}, place),
    );
  };
  return (
    scene.tray.length > 0 &&
    h("section.tray", { key: "tray", "aria-label": scene.decision?.text }, scene.tray.map(entry))
  );
}
