// Playing or watching at a table: paces the server's updates so that a person can follow them, and sends their moves.

import { readRules } from "../protocol/reading.js";
import { Clocks } from "../table/clocks.js";
import { Routine } from "../table/routine.js";
import { Scene } from "../table/scene.js";
import { Table } from "../table/table.js";
import { t } from "../text/words.js";
import { h, patch } from "../ui/dom.js";
import { settings } from "../ui/settings.js";
import { ask, button, complain, tool } from "../ui/widgets.js";
import { helpTool, showHelp } from "./help.js";
import { waitingRoom } from "./notices.js";
import { editPreferences, editStops } from "./preferences.js";

/** @import { App } from "../app.js" */
/** @import { Decision, GameEvent, Option, Snapshot } from "../protocol/types.js" */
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
  /** Whether that answer is a pass, which the server may hold back for a while. */
  #passed = false;
  /** @type {number | undefined} */
  #beat;
  /** @type {number | undefined} */
  #pause;
  #routine = new Routine();
  #clocks = new Clocks();
  #ticker = setInterval(() => this.#clocks.ticking && this.#draw(), 1000);
  /** Whether "pass until my move" has replaced the usual standing order. */
  #skipping = false;

  /** @type {Moves} */
  #moves = {
    choose: (option) => this.#answer(option),
    back: () => this.#answer("back"),
    skip: () => this.#answer("skip"),
    keepGear: () => {
      this.#routine.keepGear();
      this.#followRoutine();
    },
    editStops: () =>
      editStops(() => {
        this.#giveOrder();
        this.#draw();
        this.#followRoutine();
      }),
  };

  /** @param {App} app */
  constructor(app) {
    const { client } = (this.#app = app);
    this.#table = new Table([
      helpTool(() => showHelp(readRules(client.table?.rules), client.table?.seats)),
      client.tournament && tool("trophy", t.standings, { onclick: () => app.showStandings() }),
      tool("settings", t.preferences, {
        onclick: () => editPreferences(this.#inGame ? [this.#concedeButton()] : []),
      }),
      tool("leave", t.leave, { onclick: () => this.#leave() }),
    ]);
    this.#unsubscribe = [
      client.on("update", (snapshot) => this.#receive(snapshot)),
      client.on("table", (table) => {
        this.#clocks.setGrace(table);
        this.#draw();
      }),
      client.on("passing", (until) => until === null && this.#skipping && this.#giveOrder()),
      client.on("refused", (error) => {
        this.#answered = null;
        this.#draw();
        // A standing order or the clock got in first, and the next update is on its way.
        if (error.code !== "stale" && error.code !== "not_your_turn") complain(error);
      }),
    ];
  }

  close() {
    for (const stop of this.#unsubscribe) stop();
    for (const timer of [this.#beat, this.#pause, this.#ticker]) clearTimeout(timer);
    this.#table.close();
    document.title = t.title;
  }

  get #seat() {
    return this.#app.client.place?.seat ?? null;
  }

  /** Whether the player has a game to lose. At a larger table, the others may play on without them. */
  get #inGame() {
    const view = (this.#backlog.at(-1) ?? this.#shown)?.view;
    return this.#seat !== null && view !== undefined && !view.result && !view.players[this.#seat].left;
  }

  /** Only the newest update's question is still open. */
  get #decision() {
    return this.#backlog.length ? null : (this.#shown?.decision ?? null);
  }

  /** @param {Snapshot} snapshot */
  #receive(snapshot) {
    const previous = this.#backlog.at(-1) ?? this.#shown;
    // A rematch may begin while the player is looking at the replay.
    if (previous && previous.game !== snapshot.game) this.#app.goHome();
    this.#clocks.set(snapshot);
    this.#backlog.push(snapshot);
    if (snapshot.whole) this.#giveOrder();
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
    } else this.#followRoutine();
  }

  /** @param {GameEvent[]} events Those that are shown for the first time. */
  #draw(events = [], moving = false) {
    const [shown, { table: info, welcome }] = [this.#shown, this.#app.client];
    if (!info) return;
    if (!shown)
      return patch(this.element, [info.state === "waiting" && waitingRoom(info, welcome, () => this.#leave())]);
    if (!this.#table.element.parentNode) this.element.replaceChildren(this.#table.element);
    const scene = new Scene({
      view: shown.view,
      pool: shown.pool,
      players: info.players,
      me: this.#seat,
      decision: this.#routineAnswer || (this.#passed && this.#answered === this.#decision) ? null : this.#decision,
      moves: this.#seat === null ? undefined : this.#moves,
      controls: shown.view.result ? this.#afterGame(shown.game) : undefined,
      clocks: this.#clocks,
    });
    this.#table.show(scene, events, moving);
    document.title = scene.decision ? `● ${t.yourMove} · ${t.title}` : t.title;
  }

  /** @param {Option | "back" | "skip"} answer */
  #answer(answer) {
    const [decision, { client }] = [this.#decision, this.#app];
    if (!decision || decision === this.#answered) return;
    const given = answer === "skip" ? decision.options[0] : answer;
    this.#answered = decision;
    this.#passed = given !== "back" && given.kind === "pass";
    this.#skipping ||= answer === "skip";
    this.#routine.answered(given);
    if (answer === "back") client.back(decision);
    else if (answer === "skip") client.passUntil(["my_turn"], { decision });
    else client.choose(decision, answer);
    if (this.#passed && client.table?.clock?.window) this.#draw();
  }

  #giveOrder() {
    this.#skipping = false;
    if (this.#inGame) this.#app.client.passUntil(settings.stops, { keep: true });
  }

  /** What the page will answer by itself, if the player needn't be asked. */
  get #routineAnswer() {
    const [shown, decision] = [this.#shown, this.#decision];
    return shown && decision && this.#routine.answer(shown.view, decision, this.#app.client.table?.players ?? []);
  }

  #followRoutine() {
    const [decision, answer] = [this.#decision, this.#routineAnswer];
    if (!decision || !answer) return;
    if (decision.kind !== "priority") return this.#answer(answer);
    const top = this.#shown?.view.queue.at(-1);
    const time = top?.card && top.seat !== this.#seat ? READING_TIME : BEAT;
    this.#pause = setTimeout(() => decision === this.#decision && this.#answer(answer), settings.animate ? time : 0);
  }

  /** @param {number} game */
  #afterGame(game) {
    const app = this.#app;
    const { table, tournament } = app.client;
    const me = table?.players[this.#seat ?? -1];
    const others = table?.players.filter((player) => player !== me) ?? [];
    const wanted = others.some(({ rematch, bot }) => rematch && !bot);
    const label = me?.rematch ? t.rematchAsked : wanted ? t.rematchAccept : t.rematch;
    const rematch = {
      key: "rematch",
      "data-move": "rematch",
      disabled: me?.rematch,
      onclick: () => app.client.rematch(),
    };
    const entered = Boolean(tournament?.you && table?.reserved);
    const replay = () => app.unlock(table?.locked, (password) => app.showReplay({ game, password }));
    return [
      ...(me && !entered && !others.some(({ left }) => left) ? [button(".primary", "recycle", label, rematch)] : []),
      button("", "play", t.replay, { key: "replay", onclick: replay }),
      button("", "leave", entered ? t.standings : t.lobby, { key: "lobby", onclick: () => this.#leave() }),
    ];
  }

  #concedeButton() {
    const concede = () => ask(t.concede, t.concede, [h("p", {}, t.concedeWarning)], () => this.#app.client.concede());
    return button(".danger", "flag", t.concede, { onclick: concede });
  }

  #leave() {
    const { client } = this.#app;
    if (this.#inGame) ask(t.leave, t.leave, [h("p", {}, t.leaveWarning)], () => client.leave());
    else client.leave().catch(complain);
  }
}
