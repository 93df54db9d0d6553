// Playing or watching at a table: paces the server's updates so that a person can follow them, and sends their moves.

import { icon } from "../art/icons.js";
import { Scene } from "../table/scene.js";
import { minutes } from "../table/status.js";
import { Table } from "../table/table.js";
import { t } from "../text/words.js";
import { h, one, patch } from "../ui/dom.js";
import { settings } from "../ui/settings.js";
import { ask, button, complain, logo, tool } from "../ui/widgets.js";
import { helpTool } from "./help.js";
import { editPreferences, editStops } from "./preferences.js";

/** @import { App } from "../app.js" */
/** @import { Decision, Snapshot } from "../protocol/types.js" */
/** @import { Moves } from "../table/scene.js" */

/** How long a step stays on the screen before the next, in milliseconds. */
const BEAT = 550;
/** The same for an enemy card that the player can only let pass. */
const READING_TIME = 1100;

export class GameScreen {
  element = h(".screen");
  #app;
  #table;
  #unsubscribe;
  /** Received and not yet shown. @type {(Snapshot & {at: number})[]} */
  #backlog = [];
  /** @type {(Snapshot & {at: number}) | null} */
  #shown = null;
  /** The decision that an answer is on its way for. @type {Decision | null} */
  #answered = null;
  /** @type {number | undefined} */
  #beat;
  /** @type {number | undefined} */
  #autoPass;
  #ticker = setInterval(() => this.#tick(), 500);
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
      tool("settings", t.preferences, { onclick: () => editPreferences(client.place?.seat === null ? [] : this.#concedeButton()) }),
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
    if (snapshot.whole && !snapshot.view.result) this.#giveOrder();
    this.#backlog.push({ ...snapshot, at: performance.now() });
    if (this.#beat === undefined) this.#advance();
  }

  #advance() {
    this.#beat = undefined;
    const next = this.#backlog.shift();
    if (!next) return;
    if (next.game !== this.#shown?.game) this.#table.log.clear();
    this.#shown = next;
    this.#draw(next);
    const pause = settings.animate && !document.hidden && !next.whole && !next.decision && next.events.some(({ text }) => text);
    if (pause) this.#beat = setTimeout(() => this.#advance(), Math.min(BEAT, (8 * BEAT) / (1 + this.#backlog.length)));
    else if (this.#backlog.length) this.#advance();
    else this.#passIfIdle();
  }

  /** @param {Snapshot} [fresh] The snapshot that is shown for the first time. */
  #draw(fresh) {
    const [shown, info] = [this.#shown, this.#app.client.table];
    if (!info) return;
    if (!shown) return patch(this.element, [this.#waitingRoom(info.name)]);
    if (!this.#table.element.isConnected) this.element.replaceChildren(this.#table.element);
    const scene = new Scene({
      view: shown.view,
      pool: shown.pool,
      players: info.players,
      me: this.#seat,
      decision: this.#idle ? null : this.#decision,
      moves: this.#seat === null ? undefined : this.#moves,
      controls: shown.view.result ? this.#afterGame(shown.game) : undefined,
      clock: (seat) => this.#clock(seat),
    });
    this.#table.show(scene, fresh?.events ?? [], !fresh?.whole);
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
    if (this.#seat !== null) this.#app.client.passUntil(settings.stops, { keep: true });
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

  /** @param {number} seat */
  #clock(seat) {
    const latest = this.#backlog.at(-1) ?? this.#shown;
    if (!latest) return null;
    const running = latest.view.deciding === seat;
    const limits = [latest.clocks[seat], running ? this.#app.client.table?.clock?.decision : undefined];
    const left = Math.min(...limits.map((limit) => limit ?? Infinity));
    return left === Infinity ? null : Math.max(0, left - (running ? (performance.now() - latest.at) / 1000 : 0));
  }

  #tick() {
    const seat = this.#shown?.view.deciding ?? null;
    const [face, seconds] = [one(this.element, `.status[data-seat="${seat}"] .clock b`), seat === null ? null : this.#clock(seat)];
    if (face && seconds !== null) face.textContent = minutes(seconds);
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
      h("input.link", { readonly: true, value: link, "aria-label": t.inviteLink, onclick: (event) => event.target.select() }),
      button("", "leave", t.leave, { onclick: () => this.#leave() }),
    );
  }

  /** @param {number} game */
  #afterGame(game) {
    const { client } = this.#app;
    const seat = this.#seat;
    const [me, other] = [seat, 1 - (seat ?? 0)].map((each) => client.table?.players[each ?? -1]);
    const label = other?.left ? t.hasLeft : me?.rematch ? t.rematchAsked : other?.rematch && !other.bot ? t.rematchAccept : t.rematch;
    const rematch = { key: "rematch", "data-move": "rematch", disabled: me?.rematch || other?.left, onclick: () => client.rematch() };
    return [
      ...(me ? [button(".primary", "recycle", label, rematch)] : []),
      button("", "play", t.replay, { key: "replay", onclick: () => this.#app.showReplay({ game, locked: client.table?.locked }) }),
      button("", "leave", t.lobby, { key: "lobby", onclick: () => this.#leave() }),
    ];
  }

  #concedeButton() {
    const concede = () => ask(t.concede, t.concede, [h("p", {}, t.concedeWarning)], () => this.#app.client.concede());
    return this.#shown?.view.result ? [] : [button(".danger", "flag", t.concede, { onclick: concede })];
  }

  #leave() {
    const { client } = this.#app;
    if (this.#seat !== null && client.table?.state === "playing") ask(t.leave, t.leave, [h("p", {}, t.leaveWarning)], () => client.leave());
    else client.leave().catch(complain);
  }
}
