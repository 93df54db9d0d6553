// Playing or watching at a table: paces the server's updates so that a person can follow them, and sends their moves.

import { icon } from "../art/icons.js";
import { Clocks } from "../table/clocks.js";
import { Scene } from "../table/scene.js";
import { Table } from "../table/table.js";
import { t } from "../text/words.js";
import { h, patch } from "../ui/dom.js";
import { settings } from "../ui/settings.js";
import { ask, button, complain, logo, tool } from "../ui/widgets.js";
import { helpTool } from "./help.js";
import { editPreferences, editStops } from "./preferences.js";

/** @import { App } from "../app.js" */
/** @import { Decision, GameEvent, Snapshot } from "../protocol/types.js" */
/** @import { Moves } from "../table/scene.js" */

/** How long a step stays on the screen before the next, in milliseconds. */
const BEAT = 550;
/** Updates that come this close together are drawn as one. */
const BURST = 60;
/** How long to show an enemy card that the player can only let pass. */
const READING_TIME = 1100;

export class GameScreen {
  element = h(".screen");
  #app;
  #table;
  #unsubscribe;
  /** Received and not yet shown. @type {Snapshot[]} */
  #backlog = [];
  /** @type {Snapshot | null} */
  #shown = null;
  /** The decision that an answer is on its way for. @type {Decision | null} */
  #answered = null;
  /** @type {number | undefined} */
  #beat;
  /** @type {number | undefined} */
  #autoPass;
  #clocks = new Clocks();
  #ticker = setInterval(() => this.#clocks.tick(this.element), 500);
  /** Whether "pass until my move" has replaced the usual standing order. */
  #skipping = false;

  /** @type {Moves} */
  #moves = {
    choose: (option) => this.#answer((decision) => this.#app.client.choose(decision, option)),
    back: () => this.#answer((decision) => this.#app.client.back(decision)),
    skip: () =>
      this.#answer((decision) => {
        this.#skipping = true;
        this.#app.client.passUntil(["my_turn"], { decision });
      }),
    editStops: () =>
      editStops(() => {
        this.#giveOrder();
        this.#draw();
        this.#passIfIdle();
      }),
  };

  /** @param {App} app */
  constructor(app) {
    const { client } = (this.#app = app);
    this.#table = new Table([
      helpTool(),
      tool("settings", t.preferences, {
        onclick: () => editPreferences(client.place?.seat === null ? [] : this.#concedeButton()),
      }),
      tool("leave", t.leave, { onclick: () => this.#leave() }),
    ]);
    this.#unsubscribe = [
      client.on("update", (snapshot) => this.#receive(snapshot)),
      client.on("table", () => this.#draw()),
      client.on("passing", (until) => until === null && this.#skipping && this.#giveOrder()),
      client.on("refused", (error) => {
        this.#answered = null;
        // A standing order or the clock got in first, and the next update is on its way.
        if (error.code !== "stale" && error.code !== "not_your_turn") complain(error);
      }),
    ];
  }

  close() {
    for (const stop of this.#unsubscribe) stop();
    for (const timer of [this.#beat, this.#autoPass, this.#ticker]) clearTimeout(timer);
    this.#table.close();
    document.title = t.title;
  }

  get #seat() {
    return this.#app.client.place?.seat ?? null;
  }

  /** Only the newest update's question is still open. */
  get #decision() {
    return this.#backlog.length ? null : (this.#shown?.decision ?? null);
  }

  /** @param {Snapshot} snapshot */
  #receive(snapshot) {
    if (snapshot.whole) this.#giveOrder();
    this.#clocks.set(snapshot, this.#app.client.table?.clock);
    this.#backlog.push(snapshot);
    this.#beat ??= setTimeout(() => this.#advance(), snapshot.decision ? 0 : BURST);
  }

  /** Shows the next update that is worth a look, together with any before it that aren't. */
  #advance() {
    this.#beat = undefined;
    const paced = settings.animate && !document.hidden;
    const worthALook = (/** @type {Snapshot} */ { whole, events }) =>
      paced && !whole && events.some(({ text }) => text);
    const batch = this.#backlog.splice(0, this.#backlog.findIndex(worthALook) + 1 || Infinity);
    const next = batch.at(-1);
    if (!next) return;
    if (next.game !== this.#shown?.game) this.#table.log.clear();
    this.#shown = next;
    const events = batch.flatMap((each) => (each.game === next.game ? each.events : []));
    this.#draw(events, !batch.some(({ whole }) => whole));
    if (worthALook(next) && !this.#decision) {
      this.#beat = setTimeout(() => this.#advance(), Math.min(BEAT, (12 * BEAT) / (1 + this.#backlog.length)));
    } else this.#passIfIdle();
  }

  /** @param {GameEvent[]} events Those that are shown for the first time. */
  #draw(events = [], moving = false) {
    const [shown, info] = [this.#shown, this.#app.client.table];
    if (!info) return;
    if (!shown) return patch(this.element, [info.state === "waiting" && this.#waitingRoom(info.name)]);
    if (!this.#table.element.isConnected) this.element.replaceChildren(this.#table.element);
    const scene = new Scene({
      view: shown.view,
      pool: shown.pool,
      players: info.players,
      me: this.#seat,
      decision: this.#idle ? null : this.#decision,
      moves: this.#seat === null ? undefined : this.#moves,
      controls: shown.view.result ? this.#afterGame(shown.game) : undefined,
      clock: (seat) => this.#clocks.reading(seat),
    });
    this.#table.show(scene, events, moving);
    document.title = scene.decision ? `● ${t.yourMove} · ${t.title}` : t.title;
  }

  /** @param {(decision: Decision) => void} send */
  #answer(send) {
    const decision = this.#decision;
    if (!decision || decision === this.#answered) return;
    this.#answered = decision;
    send(decision);
  }

  #giveOrder() {
    this.#skipping = false;
    if (this.#seat !== null && this.#app.client.table?.state === "playing")
      this.#app.client.passUntil(settings.stops, { keep: true });
  }

  /** Whether the page will pass by itself. A person across the table could learn from that, so it is a setting. */
  get #idle() {
    const bot = this.#app.client.table?.players.some((player) => player.bot);
    const allowed = settings.autoPass === "everyone" || (settings.autoPass === "bots" && bot);
    return allowed && this.#decision?.kind === "priority" && this.#decision.options.length === 1;
  }

  #passIfIdle() {
    const decision = this.#decision;
    if (!decision || !this.#idle) return;
    const pass = () => decision === this.#decision && this.#moves.choose(decision.options[0]);
    const enemy = this.#shown?.view.queue.at(-1)?.seat !== this.#seat;
    this.#autoPass = setTimeout(pass, settings.animate ? (enemy ? READING_TIME : BEAT) : 0);
  }

  /** @param {string} name The table's. */
  #waitingRoom(name) {
    const link = `${location.origin}/#${new URLSearchParams({ table: name })}`;
    return h(
      "main.notice",
      {},
      logo(),
      h("span.radar", {}, icon("person")),
      h("h1", {}, t.waitingForPlayer),
      h("p", {}, t.invite(name)),
      h("input.link", {
        readonly: true,
        value: link,
        "aria-label": t.inviteLink,
        onclick: (event) => event.target.select(),
      }),
      button("", "leave", t.leave, { onclick: () => this.#leave() }),
    );
  }

  /** @param {number} game */
  #afterGame(game) {
    const { client } = this.#app;
    const seat = this.#seat;
    const [me, other] = [seat, 1 - (seat ?? 0)].map((each) => client.table?.players[each ?? -1]);
    const wanted = other?.rematch && !other.bot;
    const label = me?.rematch ? t.rematchAsked : wanted ? t.rematchAccept : t.rematch;
    const rematch = { key: "rematch", "data-move": "rematch", disabled: me?.rematch, onclick: () => client.rematch() };
    return [
      ...(me && !other?.left ? [button(".primary", "recycle", label, rematch)] : []),
      button("", "play", t.replay, {
        key: "replay",
        onclick: () => this.#app.showReplay({ game, locked: client.table?.locked }),
      }),
      button("", "leave", t.lobby, { key: "lobby", onclick: () => this.#leave() }),
    ];
  }

  #concedeButton() {
    const concede = () => ask(t.concede, t.concede, [h("p", {}, t.concedeWarning)], () => this.#app.client.concede());
    return this.#shown?.view.result ? [] : [button(".danger", "flag", t.concede, { onclick: concede })];
  }

  #leave() {
    const { client } = this.#app;
    if (this.#seat !== null && client.table?.state === "playing")
      ask(t.leave, t.leave, [h("p", {}, t.leaveWarning)], () => client.leave());
    else client.leave().catch(complain);
  }
}
