// The replay viewer: a finished game on the table, with a slider through its frames.

import { readRules } from "../protocol/reading.js";
import { Scene } from "../table/scene.js";
import { Table } from "../table/table.js";
import { t } from "../text/words.js";
import { h, one, patch } from "../ui/dom.js";
import { setBookmark } from "../ui/settings.js";
import { complain, select, tool } from "../ui/widgets.js";
import { helpTool, showHelp } from "./help.js";

/** @import { App } from "../app.js" */
/** @import { Client } from "../protocol/client.js" */
/** @import { Frame, Pool, ReplayInfo } from "../protocol/types.js" */
/** @import { ReplayPlace } from "../ui/settings.js" */
/** @typedef {{info: ReplayInfo, pool: Pool, frames: Frame[]}} Replay */

const FRAME_TIME = 900;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {Client} client @param {ReplayPlace} place @param {string} viewpoint A seat, "open" or "spectator". */
const fetchReplay = (client, { game, password }, viewpoint) =>
  client.replay(game, {
    password,
    open: viewpoint === "open",
    seat: /\d/.test(viewpoint) ? Number(viewpoint) : undefined,
  });

export class ReplayScreen {
  #client;
  #place;
  #table;
  /** The game from each viewpoint that has been fetched. @type {Map<string, Replay>} */
  #fetched = new Map();
  #fetching = false;
  #replay;
  #viewpoint;
  #picker;
  #slider = /** @type {HTMLInputElement} */ (
    h("input", { type: "range", "aria-label": t.position, oninput: () => this.#seek(this.#slider.valueAsNumber) })
  );
  #buttons = h(".buttons", { "data-repeats": true });
  #index = 0;
  /** @type {number | undefined} */
  #player;
  #stop = new AbortController();

  /** Fetches a game with all cards open, or as the player saw it while they are secret. @param {App} app @param {ReplayPlace} place */
  static async load(app, place) {
    const { client } = app;
    let viewpoint = place.viewpoint ?? "open";
    const replay = await fetchReplay(client, place, viewpoint).catch((error) => {
      if (error.code !== "replay_closed") throw error;
      return fetchReplay(client, place, (viewpoint = String(client.place?.seat ?? "spectator")));
    });
    return new ReplayScreen(app, place, viewpoint, replay);
  }

  /** @param {App} app @param {ReplayPlace} place @param {string} viewpoint @param {Replay} replay */
  constructor(app, place, viewpoint, replay) {
    this.#client = app.client;
    this.#place = place;
    this.#viewpoint = viewpoint;
    this.#replay = replay;
    this.#fetched.set(viewpoint, replay);
    const { names, closed } = replay.info;
    const help = helpTool(() => showHelp(readRules(replay.frames[0].view.rules), names.length));
    this.#table = new Table([help, tool("leave", t.close, { onclick: () => app.goHome() })]);
    const viewpoints = Object.entries({ ...names.map(t.seenBy), open: t.allOpen, spectator: t.seenBySpectator });
    const allowed = viewpoints.filter(([each]) => !closed || each === viewpoint || each === "spectator");
    const props = { "aria-label": t.viewpoint, onchange: () => this.#changeViewpoint() };
    this.#picker = /** @type {HTMLSelectElement} */ (
      select(/** @type {[string, string][]} */ (allowed), viewpoint, props)
    );
    const bar = h(".playback", {}, this.#buttons, this.#slider, this.#picker);
    this.element = h(".screen.replay", {}, this.#table.element, bar);
    // The keys step through the game wherever the focus is, so they are taken before the table sees them.
    addEventListener("keydown", (event) => this.#key(event), { capture: true, signal: this.#stop.signal });
  }

  /** Draws the first frame, once the screen is on the page. */
  open() {
    this.#seek(this.#place.frame ?? 0);
    this.#slider.focus();
  }

  close() {
    clearInterval(this.#player);
    this.#stop.abort();
    this.#table.close();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!Object.hasOwn(STEPS, event.key) || event.altKey || event.metaKey || one(document, "dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    this.#seek(this.#index + STEPS[event.key]);
  }

  /** Fetches one viewpoint at a time and each only once, however fast the player changes their mind. */
  async #changeViewpoint() {
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      for (let wanted; !this.#fetched.has((wanted = this.#picker.value));)
        this.#fetched.set(wanted, await fetchReplay(this.#client, this.#place, wanted));
    } catch (error) {
      complain(error);
      this.#picker.value = this.#viewpoint;
    }
    this.#fetching = false;
    this.#viewpoint = this.#picker.value;
    this.#replay = this.#fetched.get(this.#viewpoint) ?? this.#replay;
    if (!this.#stop.signal.aborted) this.#seek(this.#index);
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
      new Scene({ view: frames[index].view, pool, players, me: null, near: Number(this.#viewpoint) || 0 }),
      events,
      onward,
    );
    this.#slider.max = String(frames.length - 1);
    this.#slider.value = String(index);
    this.#slider.setAttribute("aria-valuetext", t.turn(frames[index].view.turn));
    this.#drawButtons();
    setBookmark({ page: { replay: { ...this.#place, viewpoint: this.#viewpoint, frame: index } } });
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
