// A small bot to start your own from. It knows no rules: it reads the options, the card faces and the server's
// forecasts.

/** @import { Decision, Option, Pool, View } from "../web/protocol/types.js" */

/** @type {Record<string, number>} */
const HARM = { unharmed: 0, wounded: 1, killed: 3 };

/** @param {Option} option @param {View} view @param {Decision} decision @param {Pool} pool */
function merit(option, view, { seat }, pool) {
  const { kind, forecast, target } = option;
  if (forecast) {
    const lead = forecast.reputation[seat] - forecast.reputation[1 - seat];
    return lead + HARM[forecast.defender ?? "unharmed"] - HARM[forecast.attacker];
  }
  const card = pool.cards.get(option.card ?? "");
  const stats = view.players.flatMap(({ battle }) => battle).find(({ id }) => id === target)?.stats;
  if (kind === "play") return card?.type === "warrior" ? 30 + card.value : card?.type === "gear" ? 20 : -1;
  if (kind === "attack" && stats) return Math.max(stats.fight, stats.shoot);
  if (kind === "defender" && stats) return -stats.defence;
  return kind === "pass" || kind === "end_turn" ? 0 : -1;
}

/**
 * Fields its dearest warriors, arms them, and sends the strongest against the weakest.
 * @type {import("./index.js").Bot}
 */
export function scrapper(view, decision, pool) {
  const merits = decision.options.map((option) => merit(option, view, decision, pool));
  return decision.options[merits.indexOf(Math.max(...merits))];
}
