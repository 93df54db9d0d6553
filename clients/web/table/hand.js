// The near player's hand, and beside it the buttons of their turn.

import { t } from "../text/words.js";
import { face } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { piece } from "./pieces.js";

/** @import { Scene } from "./scene.js" */

const MOST_BACKS = 20;

/** @param {Scene} scene */
function turnButtons(scene) {
  /** @param {string} kind @param {string} label @param {string} key */
  const move = (kind, label, key) => {
    const option = scene.option(kind);
    const props = {
      key: kind,
      "data-move": kind,
      "aria-keyshortcuts": key,
      title: option && `${option.text} (${key})`,
      disabled: !option,
    };
    const last = kind === "end_turn";
    return button(last ? ".primary" : "", last ? null : kind, label, {
      ...props,
      onclick: () => option && scene.moves?.choose(option),
    });
  };
  const stops = button(".plain.stops", "skip", t.passUntil, {
    key: "stops",
    "aria-label": t.passUntil,
    onclick: scene.moves?.editStops,
  });
  return h(
    ".moves",
    {},
    stops,
    move("mine", t.mine, "M"),
    move("recycle", t.recycle, "R"),
    move("end_turn", t.endTurn, "E"),
  );
}

/** @param {Scene} scene */
export function hand(scene) {
  const { hand: known, hand_size } = scene.view.players[scene.near];
  const faces = known.map((live) => h(".slot", { key: live.id }, piece(scene, "", live, face(scene.card(live.card)))));
  const backs = Array.from({ length: Math.min(MOST_BACKS, hand_size - known.length) }, () =>
    h(".slot", {}, h("span.card.back")),
  );
  return h(
    "section.dock",
    { key: "hand" },
    h(
      ".hand-cards",
      { role: "group", tabindex: -1, "aria-label": t.piles.hand, class: { asked: scene.decision !== null } },
      faces,
      backs,
    ),
    scene.moves && turnButtons(scene),
  );
}
