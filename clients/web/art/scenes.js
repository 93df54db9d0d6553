// Pictures of everything that has no face and isn't gear: buildings, places, happenings and spells.

import { circle, faded, fill, line, mirrored, moved, repeat, star } from "./brush.js";
import { signOf } from "./signs.js";

/** @import { Brush } from "./brush.js" */
/** @typedef {(brush: Brush) => string} Part */

/** @param {Brush} brush @param {number} size */
const sign = (brush, size, colour = "#fff") => moved(`scale(${size})`, brush.glow(signOf(brush), colour));

/** @param {number} count @param {string} markup */
const around = (count, markup) => repeat(count, (index) => moved(`rotate(${(index * 360) / count})`, markup));

/** @param {string[]} parts */
const centred = (...parts) => moved("translate(0 58)", ...parts);

/** @type {Part} */
export function building(brush) {
  const { dice } = brush;
  const [wide, top] = [dice.roll(13, 22), dice.roll(34, 50)];
  const roofs = [
    `M0 ${top - wide}A${wide} ${wide} 0 0 1 ${wide} ${top}H0Z`,
    `M0 ${top - 32}L3 ${top - 12}L${wide} ${top}H0Z`,
    `M0 ${top - 14}H${wide + 10}L${wide} ${top}H0Z`,
    `M5 ${top}V${top - 24}H${wide - 2}V${top}Z`,
  ];
  const wings = ["M0 78H44L54 108H0Z", "M0 88H30V58L38 50L46 58V108H0Z", "M0 108V76Q52 70 56 108Z"];
  return (
    faded(0.25, fill(`M0 ${top}L-70 0H-40ZM0 ${top}L64 0H44Z`, brush.neon)) +
    brush.twin(dice.pick(wings), brush.steel) +
    brush.twin(dice.pick(roofs), brush.trim) +
    brush.twin(`M0 ${top}H${wide}L${wide + dice.roll(0, 9)} 108H0Z`, brush.armour) +
    mirrored(brush.beam(`${repeat(3, (row) => `M4 ${top + 9 + row * 10}H${wide - 5}`)}M34 94h8`, 2.4)) +
    brush.twin("M0 108H64L70 122H0Z", brush.dark) +
    brush.glow("M-6 108V95L0 90L6 95V108Z")
  );
}

/** A stretch of land under a tactical grid. @type {Part} */
export function zone(brush) {
  const grid =
    repeat(13, (index) => `M${(index - 6) * 12} 84L${(index - 6) * 40} 120`) +
    "M-80 84H80M-80 91H80M-80 101H80M-80 115H80";
  const pin =
    brush.solid("M0 42L-17 12A21 21 0 1 1 17 12Z", brush.dark[1]) +
    brush.beam(circle(0, 0, 17), 1.2) +
    sign(brush, 0.55);
  return (
    faded(0.6, line(grid, brush.neon, 0.6)) +
    moved(`translate(${brush.dice.roll(-22, 22)} 48)`, brush.beam("M-22 44a22 6 0 1 0 44 0a22 6 0 1 0 -44 0"), pin)
  );
}

/** @type {Part} */
export function event(brush) {
  const { dice } = brush;
  const points = dice.roll(7, 14);
  const debris = () => moved(`rotate(${dice.roll(0, 359)})`, fill(`M0 ${-dice.roll(44, 60)}l3 -12l-6 2Z`, brush.neon));
  const burst =
    brush.glow(star(points, 52, dice.roll(24, 34))) + moved("rotate(14)", fill(star(points, 40, 26), "#fff"));
  return centred(repeat(12, debris), burst, brush.solid(circle(0, 0, 24), brush.dark[1]), sign(brush, 0.8, brush.neon));
}

/** @type {Part} */
export function surprise(brush) {
  const { dice } = brush;
  const bolt = () => {
    const path = `M0 -20${repeat(6, (step) => `l${(step % 2 ? 1 : -1) * dice.roll(3, 11)} ${-dice.roll(6, 15)}`)}`;
    return moved(`rotate(${dice.roll(0, 359)})`, brush.beam(path, dice.roll(10, 24) / 10, "#fff3c4"));
  };
  const frame = dice.pick([
    "M0 -44L44 28H-44Z",
    "M0 -42L42 0L0 42L-42 0Z",
    "M0 44L44 -28H-44Z",
    star(3, 37, 37),
    star(4, 46, 28),
  ]);
  return centred(
    repeat(8, bolt),
    brush.solid(frame, brush.ink),
    brush.beam(frame, 3, "#ffc53d"),
    sign(brush, 0.8, brush.neon),
  );
}

/** @type {Part} */
export function incantation(brush) {
  const { dice } = brush;
  const points = dice.roll(3, 8);
  const runes = around(
    dice.roll(10, 18),
    line(dice.pick(["M-2 -47l4 5M2 -47v5", "M-2 -42l2 -5l2 5", "M0 -47v5h3"]), "#fff"),
  );
  const ring = brush.beam(circle(0, 0, 50) + circle(0, 0, 39), 1.2) + brush.beam(star(points, 39, 20), 1);
  return centred(faded(0.6, fill(circle(0, 0, 50), brush.ink)), ring, runes, sign(brush, 0.8));
}

/** @type {Part} */
export function enchantment(brush) {
  const { dice } = brush;
  const orbit = brush.beam("M-52 0a52 17 0 1 0 104 0a52 17 0 1 0 -104 0", 0.9) + brush.glow(circle(52, 0, 3), "#fff");
  const gem = dice.pick(["M0 -40L24 -12L0 42Z", "M0 -38L20 -22V22L0 38Z", "M0 -28A28 28 0 0 1 0 28Z"]);
  return centred(
    moved(`rotate(${dice.roll(0, 90)})`, around(dice.pick([3, 5]), orbit)),
    brush.twin(gem, brush.dark),
    sign(brush, 0.62),
  );
}

/** A banner, as of a decree. @type {Part} */
export function circumstance(brush) {
  const { dice } = brush;
  const cloth = dice.pick([
    "M0 -40H30V32L0 50Z",
    "M0 -40H30V50L0 32Z",
    "M0 -42L36 -21V21L0 42Z",
    "M0 -40H32V20Q30 42 0 46Z",
  ]);
  const wings = dice.pick(["M0 -44H42V-38H0Z", "M26 -22H64L56 -12H26ZM26 -6H54L46 4H26ZM26 10H44L38 20H26Z"]);
  return centred(
    brush.twin(wings, brush.steel),
    brush.twin(cloth, brush.trim),
    moved("scale(.82)", brush.twin(cloth, brush.dark)),
    sign(brush, 0.85),
  );
}
