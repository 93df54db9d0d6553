// A small bot to start your own from. It knows no rules: it reads the options, the cards' definitions and, where
// it gets them, the server's forecasts.

/** @import { Decision, Option, Pool, View } from "../web/protocol/types.js" */

/** @type {Record<string, number>} */
const HARM = { unharmed: 0, wounded: 1, killed: 3 };

/** @param {Option} option @param {View} view @param {Decision} decision @param {Pool} pool */
function merit(option, view, { seat }, pool) {
  const { kind, forecast, target } = option;
  if (forecast) {
    const lead = 2 * forecast.reputation[seat] - forecast.reputation.reduce((sum, each) => sum + each);
    return lead + HARM[forecast.defender ?? "unharmed"] - HARM[forecast.attacker];
  }
  const card = pool.cards.get(option.card ?? "")?.definition;
  const warrior = target ?? view.draft?.source;
  const stats = view.players.flatMap(({ battle }) => battle).find(({ id }) => id === warrior)?.stats;
  if (kind === "play") return card?.type === "warrior" ? 30 + (card.value ?? 0) : card?.type === "gear" ? 20 : -1;
  if (kind === "attack" && stats) return Math.max(stats.fight, stats.shoot);
  if (kind === "defender" && stats) return -stats.defence;
  if (kind === "tactic" && stats) return option.tactic === "fight" ? stats.fight : stats.shoot;
  if (kind === "direct") return 1;
  if (kind === "opponent") return view.players[option.seat ?? seat].reputation;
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
