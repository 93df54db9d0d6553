// A table's terms: how they differ from the server's, and the form in which a player changes them.

import { readRules } from "../protocol/reading.js";
import { duration } from "../table/clocks.js";
import { t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { input } from "../ui/widgets.js";

/** @import { Clock, Rules, Welcome } from "../protocol/types.js" */
/** @typedef {{rules?: Partial<Rules>, clock?: Clock}} Terms */

/** Every rule and time limit, in words. @param {Terms} terms @returns {Record<string, string>} */
function worded({ rules, clock = {} }) {
  const rule = (/** @type {unknown} */ value) =>
    value === null ? t.noLimit : typeof value === "boolean" ? (value ? t.yes : t.no) : String(value);
  const { total, decision, increment = 0, window = 0 } = clock;
  const limits = Object.entries({ total, decision, increment, window });
  return Object.fromEntries([
    ...Object.entries(readRules(rules)).map(([name, value]) => [name, rule(value)]),
    ...limits.map(([name, time]) => [name, time === undefined ? t.noLimit : time < 60 ? `${time} s` : duration(time)]),
  ]);
}

/** What differs from the usual terms, as a list; false if nothing does. @param {Terms} terms @param {Terms} usual */
export function termsOf(terms, usual) {
  const [these, those] = [worded(terms), worded(usual)];
  const changed = Object.keys(these).filter((name) => these[name] !== those[name]);
  const item = (/** @type {string} */ name) =>
    h("li", { key: name }, `${t.terms[name] ?? name}: `, h("b", {}, these[name]), ` (${t.usually} ${those[name]})`);
  return changed.length > 0 && h("ul.terms", {}, changed.map(item));
}

/** The fields in which to change the server's terms, which show as placeholders. @param {Welcome} welcome */
export function termFields({ rules, clock, fixed_rules }) {
  if (fixed_rules) return [h("p.quiet", {}, t.fixedRules)];
  /** @param {string} label @param {string} name @param {number} max @param {number | undefined} usual */
  const number = (label, name, max, usual) =>
    input(label, name, { type: "number", min: 1, max, placeholder: usual ?? t.noLimit });
  return [
    number(t.goal, "goal", 9999, rules.goal),
    number(t.minutesEach, "minutes", 1440, clock.total && Number((clock.total / 60).toFixed(2))),
    number(t.secondsEach, "seconds", 86_400, clock.decision),
  ];
}

/**
 * The terms to send. They replace the server's whole, so they are the server's but for the fields that are filled in.
 * @param {Welcome} welcome
 * @param {Record<string, string>} values
 * @returns {Terms}
 */
export function chosenTerms({ rules, clock }, { goal, minutes, seconds }) {
  const limits = { ...(minutes && { total: 60 * Number(minutes) }), ...(seconds && { decision: Number(seconds) }) };
  return {
    rules: goal ? { ...rules, goal: Number(goal) } : undefined,
    clock: minutes || seconds ? { ...clock, ...limits } : undefined,
  };
}
