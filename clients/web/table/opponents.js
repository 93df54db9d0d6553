// At a larger table: every opponent at a glance, and which of them is opened in full.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { art } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/widgets.js";
import { absence } from "./status.js";

/** @import { CardView } from "../protocol/types.js" */
/** @import { Scene } from "./scene.js" */

/** The opponents whom the moment is about, the most telling first. @param {Scene} scene */
function concerned(scene) {
  const { combat, queue, active } = scene.view;
  const top = queue.at(-1);
  const targets = (top?.targets ?? []).map((id) => scene.cards.get(id)?.controller);
  const seats = [combat?.defending, combat?.seat, ...targets, top?.opponent, top?.seat, active];
  return seats.flatMap((seat) => (seat !== undefined && scene.others.includes(seat) ? [seat] : []));
}

/** Follows the game from one opponent to the next. One that the player opens stays open until the game moves on. */
export class Spotlight {
  /** @type {number | null} */
  #seat = null;
  #moment = "";

  /** @param {number} seat */
  open(seat) {
    this.#seat = seat;
  }

  /** The opponent to show in full. @param {Scene} scene */
  seatIn(scene) {
    const { others, view } = scene;
    const choices = scene.picking ? others.filter((seat) => scene.offersAt(seat)) : [];
    const wanted = choices.length ? choices : concerned(scene).slice(0, 1);
    const moment = `${view.turn} ${choices.length && scene.decision?.id} ${wanted}`;
    const gone = (/** @type {number} */ seat) => !others.includes(seat) || view.players[seat].left;
    let seat = this.#seat;
    if (seat === null || (moment !== this.#moment && (wanted.length ? !wanted.includes(seat) : gone(seat))))
      seat = wanted[0] ?? null;
    this.#moment = moment;
    return (this.#seat =
      seat !== null && others.includes(seat) ? seat : (others.find((each) => !gone(each)) ?? others[0]));
  }
}

/** @param {Scene} scene @param {CardView} live */
function token(scene, live) {
  const props = { key: live.id, "data-card": live.card, "data-live": live.id, title: scene.label(live) };
  return h(
    "span.trooper",
    { ...props, class: { wounded: live.wounded } },
    art(scene.card(live.card)),
    h("b", {}, live.stats?.defence),
  );
}

/** @param {Scene} scene @param {number} seat @param {(seat: number) => void} open */
function tile(scene, seat, open) {
  const { view } = scene;
  const player = view.players[seat];
  const warriors = player.battle.filter(({ sphere }) => sphere);
  const [active, deciding] = [view.active === seat && !view.result, view.deciding === seat];
  const note = absence(scene, seat);
  const spoken = [scene.name(seat), t.glance(player.reputation, warriors.length), active && t.theirTurn, note];
  return h(
    `button.opponent.${scene.side(seat)}`,
    {
      type: "button",
      key: seat,
      "data-opponent": seat,
      "aria-pressed": String(seat === scene.far),
      "aria-label": spoken.filter(Boolean).join(", "),
      class: { active, deciding, out: player.left, offering: scene.picking && scene.offersAt(seat) },
      onclick: () => open(seat),
    },
    h(
      "span.heading",
      {},
      deciding && icon(view.window ? "surprise" : "action"),
      playerName(scene.name(seat)),
      h("span.points", {}, icon("reputation"), player.reputation),
    ),
    h(
      "span.troopers",
      {},
      note && h("small", {}, note),
      warriors.map((live) => token(scene, live)),
    ),
  );
}

/** In the order of their turns. @param {Scene} scene @param {(seat: number) => void} open */
export const opponents = (scene, open) =>
  scene.others.length > 1 &&
  h(
    "nav.opponents",
    { key: "opponents", "aria-label": t.opponents, "data-count": scene.others.length },
    scene.others.map((seat) => tile(scene, seat, open)),
  );
