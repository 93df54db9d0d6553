// Pictures of weapons, armour and vehicles. Weapons lie along the x axis and point to the right.

import { circle, fill, line, mirrored, moved, repeat, star } from "./brush.js";

/** @import { Brush } from "./brush.js" */
/** @import { Card } from "../protocol/types.js" */

/** @param {Brush} brush */
export function blade(brush) {
  const shapes = [
    ["M-22 -6H50L66 0L50 6H-22Z", "M-18 0H52"],
    ["M-22 -4Q30 0 66 -14Q46 12 -22 6Z", "M-16 4Q40 8 62 -10"],
    ["M-22 -2H62V2H-22ZM34 0L24 22Q46 32 64 20L54 0L58 -12H32Z", "M26 22Q46 31 62 20"],
    [`M-22 -6${repeat(8, () => "l6 -4l3 4")}Q68 0 50 7H-22Z`, "M-16 1H48"],
    ["M-22 -2H36L34 -13L60 -10L42 -7V-2L70 0L42 2V7L60 10L34 13L36 2H-22Z", "M40 0H64"],
  ];
  const named = [/sword|knife|stiletto|dagger/, /sabre|katana/, /axe/, /saw/, /trident|harpoon|spear/].findIndex(
    (words) => brush.about(words),
  );
  const [edge, shine] = shapes[named] ?? brush.dice.pick(shapes);
  return (
    brush.solid("M-52 -3.5H-22V3.5H-52Z", brush.dark[0]) +
    brush.solid(edge, brush.steel[0]) +
    brush.beam(shine, 1.8) +
    brush.solid(`M-27 -13l7 3V10l-7 3Z${circle(-53, 0, 5)}`, brush.trim[0])
  );
}

/** @param {Brush} brush */
export function gun(brush, long = true) {
  const { dice } = brush;
  const [muzzle, bore] = [long ? dice.roll(52, 66) : dice.roll(30, 38), dice.roll(2, 6)];
  return (
    (long ? brush.solid("M-58 -6L-28 -7V5L-42 6L-56 15Z", brush.dark[0]) : "") +
    brush.solid(`M-24 4h11l-4 21h-12Z${long ? "M-2 4h11l4 18h-11Z" : ""}`, brush.dark[0]) +
    brush.solid(`M10 ${-2 - bore}H${muzzle}v${2 * bore}H10Z`, brush.steel[1]) +
    brush.solid(`M${muzzle - 8} ${-4 - bore}h10v${2 * bore + 4}h-10Z`, brush.trim[0]) +
    (dice.chance(0.6) ? brush.solid("M-18 -19H8v7H0v4H-10v-4H-18Z", brush.steel[0]) : "") +
    brush.solid(dice.pick(["M-32 -10H16L28 -5V4L20 7H-32Z", "M-32 -8L-22 -12H26V7H-32Z"]), brush.armour[0]) +
    fill("M-31 2H22V6.5H-31Z", brush.armour[1]) +
    brush.beam(dice.pick([repeat(5, (index) => `M${index * 6 - 10} -6v6`), "M-22 -3H18"]), 2.4) +
    brush.glow(circle(muzzle + 5, -2, bore))
  );
}

/** @param {Brush} brush */
function armour(brush) {
  const { dice } = brush;
  const emblem = moved("translate(0 54)", brush.glow(star(dice.roll(3, 6), 11, 5)));
  if (brush.about(/shield/)) {
    const shield = "M0 14L36 26Q40 80 0 108Z";
    return (
      brush.twin(shield, brush.steel) + moved("translate(0 11) scale(.8)", brush.twin(shield, brush.armour)) + emblem
    );
  }
  return (
    brush.twin("M0 76H23L26 102L0 108Z", brush.dark) +
    mirrored(line("M0 88H23M0 97H24", brush.steel[1], 2)) +
    brush.twin("M0 32L12 22L30 28L32 62L22 78L0 84Z", brush.armour) +
    brush.twin(dice.pick(["M24 24Q50 18 54 50L32 48Z", "M24 24L48 14L56 46L32 50Z"]), brush.trim) +
    emblem
  );
}

/** @param {Brush} brush @param {Card} card */
function vehicle(brush, { keywords }) {
  const [lit, shaded] = brush.armour;
  const lamps = (/** @type {number} */ y) => brush.glow(repeat(3, (index) => circle(index * 15 - 16, y, 3.2)));
  if (keywords.includes("flying")) {
    const wings = brush.dice.pick(["M6 44L54 82V94L8 84Z", "M6 62L40 60L48 36L52 86L8 88Z"]);
    const jet =
      mirrored(brush.glow("M6 94h8l-4 26Z")) +
      brush.twin(wings, brush.trim) +
      brush.twin("M0 8L9 40L16 94H0Z", brush.armour);
    return moved(`rotate(${brush.dice.pick([-35, 35])} 0 60)`, jet, brush.glow("M0 30l4 14l-4 10l-4 -10Z"));
  }
  if (keywords.includes("diving")) {
    return (
      brush.solid("M-12 50l4 -17H2V22h10v3H5v8h9l4 17ZM-44 62L-62 44V82Z", brush.trim[1]) +
      brush.solid("M-52 63Q-30 44 30 46Q58 50 58 63Z", lit) +
      brush.solid("M-52 63Q-30 82 30 80Q58 76 58 63Z", shaded) +
      lamps(62)
    );
  }
  const turret =
    brush.solid("M10 45L60 37v6L10 52Z", brush.steel[1]) + brush.solid("M-28 62l8 -22H12l12 22Z", brush.trim[0]);
  if (keywords.includes("swimming")) {
    return (
      turret +
      brush.solid("M-56 62H62L38 88H-50Z", lit) +
      lamps(72) +
      line("M-66 90q11 -8 22 0t22 0t22 0t22 0t22 0t22 0", "#fff", 2.5)
    );
  }
  const wheel = (/** @type {number} */ index) => brush.solid(circle(index * 21 - 42, 87, 7.5), brush.steel[1]);
  return (
    turret +
    brush.solid("M-44 75H44a12 12 0 0 1 0 24H-44a12 12 0 0 1 0 -24Z", brush.dark[1]) +
    repeat(5, wheel) +
    brush.solid("M-56 80l8 -20H36l22 20Z", lit) +
    lamps(70)
  );
}

/** @param {Brush} brush */
function gadget(brush) {
  const body = brush.dice.pick([star(3, 38, 38), star(8, 38, 31), "M-26 -36H26l8 8V28l-8 8H-26l-8 -8V-28Z"]);
  const core =
    brush.solid(circle(0, 0, 21), brush.ink) +
    brush.beam(circle(0, 0, 16), 1.2) +
    brush.glow(star(brush.dice.roll(2, 6), 12, 5));
  return moved("translate(0 60)", brush.twin("M30 -9H50V9H30Z", brush.steel), brush.solid(body, brush.armour[0]), core);
}

/** @param {Brush} brush @param {Card} card */
export function gear(brush, card) {
  if (card.slot === "armour") return armour(brush);
  if (card.slot === "vehicle") return vehicle(brush, card);
  if (!card.slot) return gadget(brush);
  const weapon =
    card.fight > card.shoot || brush.about(/trident|sword|knife/)
      ? blade(brush)
      : gun(brush, card.slot === "two_handed");
  return moved(`translate(0 60) rotate(${-brush.dice.roll(14, 38)}) scale(1.08)`, weapon);
}
