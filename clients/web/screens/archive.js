// The lobby's list of finished games, a page at a time.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { settings } from "../ui/settings.js";
import { button, complain } from "../ui/widgets.js";

/** @import { App } from "../app.js" */
/** @import { ReplayInfo } from "../protocol/types.js" */

export class Archive {
  #app;
  #changed;
  /** Newest first, with none missing in between. @type {ReplayInfo[]} */
  #replays = [];
  #older = false;

  /** @param {App} app @param {() => void} changed */
  constructor(app, changed) {
    this.#app = app;
    this.#changed = changed;
  }

  async refresh() {
    const { replays, older } = await this.#app.client.replayPage();
    const joint = this.#replays.findIndex(({ game }) => game === replays.at(-1)?.game);
    const rest = joint < 0 ? [] : this.#replays.slice(joint + 1);
    this.#replays = [...replays, ...rest];
    if (!rest.length) this.#older = older;
  }

  async #showOlder() {
    const last = this.#replays.at(-1)?.game;
    const { replays, older } = await this.#app.client.replayPage(last);
    if (last !== this.#replays.at(-1)?.game) return;
    this.#replays.push(...replays);
    this.#older = older;
    this.#changed();
  }

  /** @param {ReplayInfo} replay */
  #row({ game, names, winner, ended, locked }) {
    const app = this.#app;
    const when = new Date(1000 * ended).toLocaleString(settings.lang, { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      { key: game },
      h(
        "span",
        {},
        h("b", {}, locked && icon("lock"), names.join(" × ")),
        h("small", {}, `${winner === null ? t.draw : t.wins(names[winner])} · ${when}`),
      ),
      button("", "play", t.replay, {
        onclick: () => app.unlock(locked, (password) => app.showReplay({ game, password })),
      }),
    );
  }

  rows() {
    const more = button(".plain", "plus", t.olderGames, { onclick: () => this.#showOlder().catch(complain) });
    return [
      ...this.#replays.map((replay) => this.#row(replay)),
      ...(this.#older ? [h("li.more", { key: "more" }, more)] : []),
    ];
  }
}
