// The answers that the page gives by itself, since the player has nothing to decide or has decided already.

import { settings } from "../ui/settings.js";

/** @import { Decision, Option, PlayerInfo, View } from "../protocol/types.js" */

/** A person could learn from a quick pass, so it is a setting. @param {View} view @param {PlayerInfo[]} players */
function mayPassAtOnce(view, players) {
  const onlyBots = view.players.every(({ seat, left }) => seat === view.seat || left || players[seat]?.bot);
  return settings.autoPass === "everyone" || (settings.autoPass === "bots" && onlyBots);
}

export class Routine {
  #keepingGear = false;
  #goingBack = false;

  /** To the engine, "done" stows all gear that wasn't picked. So what is in use is picked again first. */
  keepGear() {
    this.#keepingGear = true;
  }

  /** Takes note of an answer, whoever gave it. @param {Option | "back"} answer */
  answered(answer) {
    this.#goingBack = answer === "back";
    if (answer === "back" || answer.commits) this.#keepingGear = false;
  }

  /**
   * The page's own answer; null if the player must be asked.
   * @param {View} view
   * @param {Decision} decision
   * @param {PlayerInfo[]} players
   * @returns {Option | "back" | null}
   */
  answer(view, { kind, options, seat, can_back }, players) {
    if (kind === "gear" && this.#keepingGear) {
      const inUse = view.players[seat].battle.filter(({ stowed }) => !stowed).map(({ id }) => id);
      return options.find(({ kind, target = 0 }) => kind === "done" || inUse.includes(target)) ?? null;
    }
    if (options.length > 1) return null;
    // A step that was skipped on the way in is skipped on the way back too.
    if (options[0].kind === "done") return this.#goingBack && can_back ? "back" : options[0];
    return kind === "priority" && mayPassAtOnce(view, players) ? options[0] : null;
  }
}
