// Backgrounds: a sky, and the homeland of each affiliation.

import { circle, faded, fill, line, moved, repeat } from "./brush.js";

/** @import { Brush } from "./brush.js" */
/** @typedef {(brush: Brush, base: number, colour: string) => string} Skyline */

/** @type {Skyline} */
const spires = ({ dice }, base, colour) =>
  repeat(9, (index) => {
    const [x, wide, tall] = [index * 19 - 84 + dice.roll(-3, 3), dice.roll(5, 9), dice.roll(10, 40)];
    return fill(`M${x - wide} 120V${base}l${wide / 2} ${-tall / 2}L${x} ${base - tall}l${wide} ${tall}V120Z`, colour);
  }) + fill(`M-80 ${base}H80V120H-80Z`, colour);

/** @type {Skyline} */
const towers = (brush, base, colour) =>
  repeat(12, (index) => {
    const [x, top] = [index * 14 - 82, base - brush.dice.roll(0, 34)];
    const pane = () => `M${x + brush.dice.roll(1, 4) * 2.5} ${top + brush.dice.roll(1, 8) * 3}h1.4`;
    return fill(`M${x} 120V${top}h5v-4h1v4h7V120Z`, colour) + faded(0.7, line(repeat(4, pane), brush.shade(80)));
  });

/** @type {Skyline} */
const mesas = ({ dice }, base, colour) => {
  const mesa = () => {
    const tall = dice.roll(6, 26);
    return `h${dice.roll(4, 14)}l5 -3l3 ${-tall}h${dice.roll(6, 18)}l3 ${tall}l6 3`;
  };
  return fill(`M${dice.roll(-100, -80)} 120V${base}${repeat(7, mesa)}V120Z`, colour);
};

/** @type {Skyline} */
const waves = ({ dice }, base, colour) => {
  const crest = () => `q12 0 17 ${-dice.roll(7, 10)}q0 8.5 9 8.5`;
  return fill(`M${dice.roll(-104, -80)} 120V${base}${repeat(8, crest)}V120Z`, colour);
};

/** @type {Skyline} */
const crystals = ({ dice }, base, colour) =>
  repeat(11, (index) => {
    const shard = fill(`M-5 30V${-dice.roll(4, 30)}l5 -9l5 9V30Z`, colour);
    return moved(`translate(${index * 16 - 80} ${base}) rotate(${dice.roll(-24, 24)})`, shard);
  }) + fill(`M-80 ${base + 4}H80V120H-80Z`, colour);

/** @type {Skyline} */
const firs = ({ dice }, base, colour) =>
  repeat(12, (index) => {
    const fir = fill("M0 -30l6 13h-3l7 12h-4l8 14h-28l8 -14h-4l7 -12h-3Z", colour);
    return moved(`translate(${index * 15 - 82} ${base}) scale(${dice.roll(6, 13) / 10})`, fir);
  }) + fill(`M-80 ${base + 4}H80V120H-80Z`, colour);

/** @type {Skyline} */
const peaks = ({ dice }, base, colour) =>
  fill(
    `M-80 120${repeat(11, (index) => `L${index * 16 - 80} ${base - dice.roll(0, index % 2 ? 30 : 8)}`)}V120Z`,
    colour,
  );

const HOMELANDS = new Map([
  ["megastar", spires],
  ["capitals", towers],
  ["canasta", mesas],
  ["wailing", waves],
  ["krite", crystals],
  ["forest", firs],
]);

/** @param {Brush} brush */
export function sky(brush) {
  const { dice } = brush;
  const turn = dice.roll(-28, 28);
  const [x, y, radius] = [dice.pick([-1, 1]) * dice.roll(26, 58), dice.roll(18, 46), dice.roll(9, 26)];
  const rings = line(
    `M${-radius * 0.97} ${-radius * 0.25}a${radius * 1.7} ${radius * 0.3} 0 1 0 ${radius * 1.94} 0`,
    brush.shade(88),
    1.6,
  );
  return [
    `<linearGradient id="sky" x2="0" y2="1"><stop stop-color="${brush.shade(dice.roll(10, 24), -turn)}"/>`,
    `<stop offset=".8" stop-color="${brush.shade(dice.roll(52, 70), turn)}"/></linearGradient>`,
    fill("M-80 0H80V120H-80Z", "url(#sky)"),
    faded(
      0.7,
      fill(
        repeat(26, () => circle(dice.roll(-80, 80), dice.roll(0, 60), dice.roll(2, 6) / 10)),
        "#fff",
      ),
    ),
    faded(0.14, fill(circle(x, y, radius + 7), "#fff")),
    faded(0.85, fill(circle(x, y, radius), brush.shade(80, 2 * turn))),
    dice.chance(0.4) ? moved(`translate(${x} ${y}) rotate(${dice.roll(-30, 30)})`, rings) : "",
  ].join("");
}

/** Three ranges, each nearer and darker. @param {Brush} brush @param {string | null} affiliation */
export function land(brush, affiliation, horizon = 82) {
  const skyline = HOMELANDS.get(affiliation ?? "") ?? brush.dice.pick([peaks, peaks, towers, mesas]);
  return [38, 24, 12].map((light, depth) => skyline(brush, horizon + depth * 16, brush.shade(light))).join("");
}

/** Light that bursts from the middle. @param {Brush} brush */
export function rays(brush) {
  const count = brush.dice.roll(9, 18);
  const ray = fill(`M0 0L${-130 / count} -110H${130 / count}Z`, "#fff");
  return faded(
    0.13,
    repeat(count, (index) => moved(`translate(0 58) rotate(${(index * 360) / count})`, ray)),
  );
}
