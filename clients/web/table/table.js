// The table: draws a scene, and turns pointing, clicking and typing into moves. Games and replays both use it.

import { svg } from "../art/icons.js";
import { t } from "../text/words.js";
import { h, one, patch } from "../ui/dom.js";
import { settings } from "../ui/settings.js";
import { logo, tool } from "../ui/widgets.js";
import { arrows } from "./arrows.js";
import { field, fit } from "./field.js";
import { hand } from "./hand.js";
import { hasMenu, menu, placeMenu, zoom } from "./inspect.js";
import { focusAnswer, press } from "./keys.js";
import { Log } from "./log.js";
import { animate, survey } from "./motion.js";
import { opponents, Spotlight } from "./opponents.js";
import { tray } from "./prompt.js";
import { queue } from "./queue.js";
import { status } from "./status.js";

/** @import { GameEvent } from "../protocol/types.js" */
/** @import { Subject } from "./inspect.js" */
/** @import { Scene } from "./scene.js" */

/** Where a card can't be read by pointing at it, a tap shows it before anything is played. The style sheets agree. */
const BY_TOUCH = matchMedia("(hover: none), (max-width: 1100px)");

/** @param {EventTarget | null} target @returns {Subject | null} */
function subjectAt(target) {
  const element = target instanceof Element ? target.closest("[data-card], [data-id]") : null;
  if (!(element instanceof HTMLElement)) return null;
  return { card: element.dataset.card ?? "", id: Number(element.dataset.id ?? element.dataset.live ?? 0) };
}

export class Table {
  log = new Log();
  #board = h("main.board");
  #zoom = h(".zoom");
  #menu = h(".menu", { role: "dialog", hidden: true });
  /** Dims the table behind a card that is open to be read, and takes the tap that closes it. */
  #veil = h(".veil", { hidden: true });
  #arrows = svg("svg", { class: "arrows", "aria-hidden": "true" });
  #stage = h(".stage", { "aria-hidden": "true" });
  #stop = new AbortController();
  #resizing = new ResizeObserver(() => this.#layOut());
  #spotlight = new Spotlight();
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Subject | null} */
  #zoomed = null;
  /** The card whose menu is open. @type {Subject | null} */
  #selected = null;
  /** The card that the log is pointed at about. @type {Subject | null} */
  #marked = null;
  #byKeyboard = false;

  /** @param {(HTMLElement | null)[]} tools The buttons at the top. */
  constructor(tools) {
    const showLog = tool("log", t.log, { class: { "log-switch": true }, onclick: () => this.#toggleLog() });
    const panel = h(
      "aside.panel",
      {},
      h("header", {}, logo(), h("nav", {}, showLog, tools)),
      this.#zoom,
      this.log.element,
    );
    this.element = h(".table", {}, this.#board, this.#arrows, panel, this.#veil, this.#menu, this.#stage);

    this.element.addEventListener("pointermove", ({ target }) => this.#look(subjectAt(target)));
    this.log.element.addEventListener("pointerover", ({ target }) => this.#mark(subjectAt(target)));
    this.log.element.addEventListener("pointerleave", () => this.#mark(null));
    this.element.addEventListener("focusin", ({ target }) => this.#look(subjectAt(target)));
    this.element.addEventListener("pointerdown", () => (this.#byKeyboard = false));
    this.element.addEventListener("click", (event) => this.#click(event));
    this.#board.addEventListener("scroll", () => this.#drawArrows(), { capture: true });
    addEventListener("keydown", (event) => this.#key(event), { signal: this.#stop.signal });
    this.#resizing.observe(this.element);
  }

  close() {
    this.#stop.abort();
    this.#resizing.disconnect();
  }

  /**
   * @param {Scene} scene
   * @param {GameEvent[]} events What led to it.
   * @param {boolean} moving Whether to animate those.
   */
  show(scene, events, moving) {
    const asked = scene.decision?.id !== this.#scene?.decision?.id;
    const before = moving && settings.animate && events.length ? survey(this.#board) : null;
    this.#scene = scene;
    this.log.add(scene, events);
    scene.far = this.#spotlight.seatIn(scene);
    const { near, far } = scene;
    this.#board.classList.toggle("picking", scene.picking);
    patch(this.#board, [
      opponents(scene, (seat) => this.#open(seat)),
      status(scene, far),
      field(scene, far),
      queue(scene, this.log.news),
      tray(scene),
      field(scene, near),
      status(scene, near),
      hand(scene),
    ]);

    const played = events.findLast(({ kind, seat, card }) => kind === "queue" && card && seat !== scene.me);
    if (played?.card) this.#zoomed = { card: played.card, id: played.other ?? 0 };
    patch(this.#zoom, zoom(scene, this.#zoomed));
    // A card that was opened to be read stays open while the opponent moves.
    const moved = this.#selected?.id && !this.#piece(this.#selected) && !scene.cards.has(this.#selected.id);
    this.#select(moved || (asked && !scene.decision) ? null : this.#selected, false);
    this.#mark(this.#marked);
    this.#layOut();
    if (asked && scene.picking)
      one(this.#board, ".scrolls .lit")?.scrollIntoView({ block: "nearest", inline: "center" });
    if (asked && scene.decision && this.#byKeyboard && !this.#selected && !one(document, "dialog"))
      focusAnswer(this.#board, scene.decision?.kind === "main");
    if (before) animate(this.#board, this.#stage, scene, before, events);
  }

  /** Shows another opponent in full. @param {number} seat */
  #open(seat) {
    this.#spotlight.open(seat);
    if (this.#scene) this.show(this.#scene, [], false);
  }

  #layOut() {
    if (!this.#scene || !this.element.isConnected) return;
    fit(this.#board, this.#scene);
    this.#drawArrows();
  }

  #drawArrows() {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    this.#arrows.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    if (this.#scene) patch(this.#arrows, arrows(this.#board, this.#scene));
  }

  /** @param {Subject | null} subject */
  #look(subject) {
    if (!this.#scene || !subject?.card || (subject.card === this.#zoomed?.card && subject.id === this.#zoomed.id))
      return;
    this.#zoomed = subject;
    patch(this.#zoom, zoom(this.#scene, subject));
  }

  /** @param {Subject | null} subject */
  #piece(subject) {
    return subject && one(this.#board, `.piece[data-id="${subject.id}"]`);
  }

  /** Shows on the table which card a line of the log is about. @param {Subject | null} subject */
  #mark(subject) {
    this.#marked = subject;
    one(this.#board, ".mentioned")?.classList.remove("mentioned");
    this.#piece(subject)?.classList.add("mentioned");
  }

  /** Opens a card's menu, or closes the one that is open. @param {Subject | null} subject */
  #select(subject, focus = true) {
    const [scene, piece] = [this.#scene, this.#piece(subject)];
    const open = scene && subject && (BY_TOUCH.matches || (piece && hasMenu(scene, subject.id)));
    if (!open && focus && this.#menu.contains(document.activeElement)) this.#piece(this.#selected)?.focus();
    this.#selected = open ? subject : null;
    this.#menu.hidden = this.#veil.hidden = !open;
    patch(this.#menu, open ? menu(scene, subject, () => this.#select(null)) : []);
    if (open && piece) placeMenu(this.#menu, piece);
    if (focus) one(this.#menu, ".answer")?.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const [scene, subject] = [this.#scene, subjectAt(target)];
    if (!scene || !(target instanceof Element)) return;
    const direct = target.closest(".aimed") && !target.closest(".piles") && scene.directAttack(scene.far);
    if (direct && !BY_TOUCH.matches) scene.moves?.choose(direct);
    if (target.closest(".answer, .count, .opponent") || !subject) return this.#select(null);
    const options = target.closest(".piece") ? (scene.offers.get(subject.id) ?? []) : [];
    if (options.length !== 1 || BY_TOUCH.matches) return this.#select(subject);
    // What can't be taken back is chosen by one click only where the click can mean nothing else.
    const plain =
      scene.picking || target.closest(".hand-cards") || (options[0].kind === "attack" && !options[0].commits);
    this.#select(plain ? null : subject);
    if (plain) scene.moves?.choose(options[0]);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || one(document, "dialog") || !this.element.isConnected) return;
    this.#byKeyboard = true;
    if (event.key !== "Escape") {
      if (press(event, this.element, one(this.#menu, ".answer") ? this.#menu : this.#board)) event.preventDefault();
    } else if (this.#selected) this.#select(null);
    else if (this.element.classList.contains("with-log")) this.#toggleLog();
    else if (this.#scene?.decision?.can_back) this.#scene.moves?.back();
  }

  #toggleLog() {
    this.element.classList.toggle("with-log");
  }
}
