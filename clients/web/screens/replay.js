// The replay viewer: a finished game on the table, with a slider through its frames.

import { Scene } from "../table/scene.js";
import { Table } from "../table/table.js";
import { t } from "../text/words.js";
import { h, patch } from "../ui/dom.js";
import { complain, select, tool } from "../ui/widgets.js";
import { helpTool } from "./help.js";

/** @import { Frame, Pool, ReplayInfo } from "../protocol/types.js" */
/** @typedef {{info: ReplayInfo, pool: Pool, frames: Frame[]}} Replay */

const FRAME_TIME = 900;

export class ReplayScreen {
  #table;
  #load;
  #replay;
  #bar = h(".playback");
  #slider = /** @type {HTMLInputElement} */ (
    h("input", { type: "range", "aria-label": t.position, oninput: () => this.#seek(this.#slider.valueAsNumber) })
  );
  #buttons = h(".buttons");
  #index = 0;
  /** Whose eyes it is seen through; null with all cards open. @type {number | null} */
  #seat = null;
  /** @type {number | undefined} */
  #player;

  /**
   * @param {Replay} replay With all cards open.
   * @param {(seat: number | null) => Promise<Replay>} load
   * @param {() => void} exit
   */
  constructor(replay, load, exit) {
    this.#replay = replay;
    this.#load = load;
    this.#table = new Table([helpTool(), tool("leave", t.close, { onclick: exit })]);
    const viewpoints = {
      ...Object.fromEntries(replay.info.names.map((name, seat) => [seat, t.seenBy(name)])),
      open: t.allOpen,
    };
    const viewpoint = select(viewpoints, "open", {
      "aria-label": t.viewpoint,
      onchange: ({ target }) => this.#lookFrom(target.value).catch(complain),
    });
    this.#bar.append(this.#buttons, this.#slider, viewpoint);
    this.element = h(".screen.replay", {}, this.#table.element, this.#bar);
  }

  /** Draws the first frame, once the screen is on the page. */
  open() {
    this.#seek(0);
    this.#slider.focus();
  }

  close() {
    clearInterval(this.#player);
    this.#table.close();
  }

  /** @param {string} choice A seat, or "open". */
  async #lookFrom(choice) {
    const seat = choice === "open" ? null : Number(choice);
    this.#replay = await this.#load(seat);
    this.#seat = seat;
    this.#seek(this.#index);
  }

  /** @param {number} wanted */
  #seek(wanted) {
    const { info, pool, frames } = this.#replay;
    const index = Math.max(0, Math.min(frames.length - 1, wanted));
    const onward = index === this.#index + 1;
    this.#index = index;
    if (index === frames.length - 1) this.#pause();
    if (!onward) this.#table.log.clear();
    const events = frames.slice(onward ? index : 0, index + 1).flatMap((frame) => frame.events);
    const players = info.names.map((name) => ({ name, present: true }));
    this.#table.show(
      new Scene({ view: frames[index].view, pool, players, me: null, near: this.#seat ?? 0 }),
      events,
      onward,
    );
    this.#slider.max = String(frames.length - 1);
    this.#slider.value = String(index);
    this.#slider.setAttribute("aria-valuetext", t.turn(frames[index].view.turn));
    this.#drawButtons();
  }

  #pause() {
    clearInterval(this.#player);
    this.#player = undefined;
  }

  #togglePlaying() {
    if (this.#player !== undefined) this.#pause();
    else {
      if (this.#index === this.#replay.frames.length - 1) this.#seek(0);
      this.#player = setInterval(() => this.#seek(this.#index + 1), FRAME_TIME);
    }
    this.#drawButtons();
  }

  #drawButtons() {
    const playing = this.#player !== undefined;
    patch(this.#buttons, [
      tool("previous", t.previous, { onclick: () => this.#seek(this.#index - 1) }),
      tool(playing ? "pause" : "play", playing ? t.pause : t.play, {
        key: "toggle",
        onclick: () => this.#togglePlaying(),
      }),
      tool("next", t.next, { onclick: () => this.#seek(this.#index + 1) }),
      h("span.position", {}, `${this.#index + 1} / ${this.#replay.frames.length}`),
    ]);
  }
}
