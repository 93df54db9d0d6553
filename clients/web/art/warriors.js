// Portraits of warriors and animals. What a card can do shows: wings, a staff, a blade or a gun, heavy armour.

import { circle, faded, fill, line, mirrored, moved, repeat, star } from "./brush.js";
import { blade, gun } from "./gear.js";

/** @import { Brush } from "./brush.js" */
/** @import { Card } from "../protocol/types.js" */
/** @typedef {(brush: Brush) => string} Part */

const VISORS = [
  "M0 45H14L13 51H0Z",
  "M0 44H14V49H3.5V64H0Z",
  "M0 50L15 42V48L0 56Z",
  "M3 48L14 44L12 52L4 52Z",
  "M0 42H12Q16 42 15 49Q13 57 4 55L0 52Z",
  circle(7.5, 48, 4),
  `${circle(0, 43, 2.6)}${circle(8, 50, 2.8)}`,
  circle(0, 48, 6),
];

const CRESTS = [
  "",
  "M0 8L4 14V32H0Z",
  "M14 36Q30 32 27 10Q38 34 18 45Z",
  "M17 44L21 14H23L22 48Z",
  "M0 16L4 27L10 17L12 29L20 22L17 36H0Z",
  "M16 42L36 24L31 38L37 38L19 54Z",
];

const PAULDRONS = [
  "M20 80Q42 70 50 92L48 101L24 95Z",
  "M19 78L46 74L54 90L50 100L25 96Z",
  "M20 80L32 76L40 60L42 77L56 72L50 86L52 99L25 96Z",
  "M21 81L38 80L47 92L46 98L26 92Z",
];

/** @type {Part} */
function visor(brush) {
  const shape = brush.dice.pick(VISORS);
  return mirrored(line(shape, brush.ink, 4)) + mirrored(brush.glow(shape));
}

/** @type {Part} */
const crest = (brush) => brush.twin(brush.dice.pick(CRESTS), brush.trim);

/** @type {Part} */
const trooper = (brush) =>
  crest(brush) +
  brush.twin("M17 42H22V57H17Z", brush.dark) +
  brush.twin("M0 25Q19 25 19 46V60L10 73H0Z", brush.armour) +
  brush.twin("M0 58L9 61L7 74H0Z", brush.dark) +
  brush.twin("M0 25L4 25.5V38H0Z", brush.trim) +
  visor(brush);

/** @type {Part} */
const knight = (brush) =>
  crest(brush) +
  brush.twin("M0 22L16 31L20 50L14 66L0 78Z", brush.armour) +
  brush.twin("M0 41L19 33L20 39L0 46Z", brush.trim) +
  mirrored(line("M7 61v7M11 59v6", brush.ink, 1.4)) +
  visor(brush);

/** @type {Part} */
const robot = (brush) =>
  brush.twin(brush.dice.pick(["M0 14H1.5V32H0Z", "M20 22H22V46H20Z", "M0 25H10V32H0Z"]), brush.steel) +
  brush.twin("M18 42H25V56H18Z", brush.trim) +
  brush.twin(brush.dice.pick(["M0 30H15L20 35V64L14 72H0Z", "M0 32H23L19 58L11 71H0Z"]), brush.armour) +
  brush.twin("M0 61H10V69H0Z", brush.steel) +
  mirrored(line("M3.3 61v8M6.6 61v8", brush.ink)) +
  visor(brush);

/** @type {Part} */
const hooded = (brush) =>
  brush.twin(`M0 ${brush.dice.roll(10, 22)}Q20 28 24 56L28 76L0 90Z`, brush.armour) +
  mirrored(fill("M-.5 33Q13 38 16 58L-.5 77Z", brush.ink) + line("M0 33Q13 38 16 58L0 77", brush.trim[0], 1.6)) +
  mirrored(brush.glow(brush.dice.pick(["M3 52L11 49L9 54L4 54Z", circle(6, 52, 2.2), circle(0, 50, 3.6)])));

/** @type {Part} */
const diver = (brush) =>
  mirrored(line("M18 60Q36 62 30 84", brush.ink, 6) + line("M18 60Q36 62 30 84", brush.trim[1], 3.6)) +
  brush.twin("M0 25A24 24 0 0 1 14 69L17 77H0Z", brush.armour) +
  brush.solid(circle(0, 49, 15), brush.steel[0]) +
  brush.solid(circle(0, 49, 11.5), brush.ink) +
  faded(0.85, brush.glow(circle(0, 49, 10))) +
  line(brush.dice.pick(["M-11 49H11M0 38V60", "M-4 39V59M4 39V59", "M-6 44q3 -3 7 -3"]), brush.ink, 1.5);

/** @type {Part} */
const alien = (brush) =>
  brush.twin(brush.dice.pick([CRESTS[2], CRESTS[5], "M5 28Q10 8 28 10Q13 13 9 30Z"]), brush.dark) +
  brush.twin("M8 60Q20 68 7 82Q12 70 4 66Z", brush.steel) +
  brush.twin(brush.dice.pick(["M0 22Q26 22 21 46L7 71H0Z", "M0 30L9 20L22 36L17 56L5 72H0Z"]), brush.trim) +
  mirrored(brush.solid("M3 53Q6 41 18 41Q17 54 3 53Z", brush.ink) + brush.glow(circle(11, 47, 2), "#fff")) +
  mirrored(line("M3 26L2 42M2 62h2", brush.ink));

/** @type {Part} */
function human(brush) {
  const { dice } = brush;
  /** @type {[string, string][]} */
  const skins = [
    ["#f0c09a", "#c48d68"],
    ["#c98d5e", "#96603c"],
    ["#8d5a3b", "#613a25"],
    ["#e6b596", "#b47f66"],
  ];
  const hats = [
    "M0 24Q19 24 19 44L22 47L0 41Z",
    "M0 22L22 27L17 38L19 42L0 45Z",
    "M0 20L11 22L14 35L34 37L16 43H0Z",
    "M0 14L5 24L12 20L12 29L19 29L16 48L12 38L0 36Z",
  ];
  const eyes = [
    mirrored(brush.solid("M0 47H15L13 55H4L0 51Z", brush.ink) + brush.glow("M4 49H12.5L11.5 53H5Z")),
    mirrored(line("M3 48L12 46", brush.ink, 1.8) + fill(circle(7, 51, 1.5), brush.ink)),
    line("M-3 48L-12 46", brush.ink, 1.8) +
      fill(circle(-7, 51, 1.5) + circle(7, 50, 5.5), brush.ink) +
      brush.glow(circle(7, 50, 3)),
  ];
  return (
    (dice.chance(0.4) ? brush.twin("M0 28Q22 28 21 56L24 76H0Z", brush.dark) : "") +
    brush.twin("M0 30Q16 30 16 48L14 62L6 72H0Z", dice.pick(skins)) +
    (dice.chance(0.4) ? brush.twin("M0 56L15 58L13 68L0 80Z", brush.trim) : line("M-4 64H4", brush.ink, 1.3)) +
    dice.pick(eyes) +
    brush.twin(dice.pick(hats), brush.armour)
  );
}

/** @param {Brush} brush @param {Card} card @returns {Part} */
function headOf({ dice }, card) {
  const is = (/** @type {string[]} */ ...tags) => [card.definition.tags].flat().some((tag) => tags.includes(tag));
  if (is("robot", "machine", "drone")) return robot;
  if (card.keywords.includes("mage")) return hooded;
  if (is("beast")) return muzzle;
  if (is("mutant", "alien", "insect")) return alien;
  if (card.keywords.includes("diving")) return dice.pick([diver, diver, alien]);
  return dice.pick([trooper, trooper, knight, human, human]);
}

/** What shows behind the shoulders. @param {Brush} brush @param {Card} card */
function behind(brush, card) {
  const { dice } = brush;
  const wings = ["M20 84L74 30L70 52L58 58L68 60L62 74L50 77L58 82L40 98Z", "M22 88L40 50L78 40L56 62L74 64L46 96Z"];
  const side = `scale(${dice.pick([1, -1])} 1)`;
  const staff =
    brush.solid("M-1.5 -40h3V60h-3Z", brush.steel[1]) +
    brush.beam(circle(0, -48, 9), 1) +
    brush.glow(circle(0, -48, 5));
  const weapon = moved("rotate(-90) scale(.78)", card.fight >= card.shoot ? blade(brush) : gun(brush));
  return (
    (card.keywords.includes("flying") ? brush.twin(dice.pick(wings), brush.steel) : "") +
    (card.keywords.includes("unique") ? brush.beam(circle(0, 46, 34), 1.6, "#ffe9a3") : "") +
    moved(`${side} translate(38 72) rotate(${dice.roll(4, 16)})`, card.keywords.includes("mage") ? staff : weapon)
  );
}

/** @param {Brush} brush @param {Card} card */
export function warrior(brush, card) {
  const { dice } = brush;
  const bulk = Math.min(1.2, Math.max(0.82, 0.76 + card.defence * 0.06));
  const emblem = dice.pick([
    star(4, 7, 2.5),
    star(3, 6, 6),
    star(5, 7, 3),
    "M-8 -4L0 1L8 -4V1L0 6L-8 1Z",
    circle(0, 0, 4),
  ]);
  const body =
    brush.twin("M0 66H9V76L40 86L48 124H0Z", brush.dark) +
    brush.twin(
      dice.pick(["M0 86L22 80L29 102L15 124H0Z", "M0 84H24L27 108L0 118Z", "M0 92L18 77L30 94L22 124H0Z"]),
      brush.armour,
    ) +
    brush.twin("M0 81L14 72L19 80L0 90Z", brush.steel) +
    brush.twin("M28 96L48 99L49 106L30 103Z", brush.trim) +
    brush.twin(dice.pick(PAULDRONS), dice.pick([brush.armour, brush.armour, brush.trim])) +
    moved("translate(0 101)", brush.glow(emblem));
  const head = moved(`rotate(${dice.roll(-5, 5)} 0 70)`, headOf(brush, card)(brush));
  return behind(brush, card) + moved(`scale(${bulk} 1)`, body) + head;
}

/** @type {Part} */
function muzzle(brush) {
  const { dice } = brush;
  const ears = ["M7 34L23 12L25 44Z", "M14 36Q34 20 32 40Q28 48 20 48Z", CRESTS[2], "M10 34L16 6L22 38Z"];
  const chin = dice.roll(70, 80);
  return (
    brush.twin(dice.pick(ears), brush.trim) +
    brush.twin(`M0 28L14 31L24 44L29 58L20 60L22 67L10 ${chin - 2}L0 ${chin + 2}Z`, brush.armour) +
    brush.twin(`M4 ${chin - 4}L6.5 ${chin + dice.roll(4, 11)}L9 ${chin - 5}Z`, ["#fff", "#ccd"]) +
    brush.twin(`M0 46L5 50L11 ${chin - 6}L0 ${chin - 2}Z`, brush.steel) +
    mirrored(fill(`M0 ${chin - 15}H5L0 ${chin - 8}Z`, brush.ink) + line("M3 33L2 42M9 35L7 41", brush.ink, 1.5)) +
    mirrored(brush.solid("M5 49L19 42L16 52Z", brush.ink) + brush.glow("M8 49L17 44.5L15 50.5Z"))
  );
}

/** @param {Brush} brush @param {Card} card */
export function animal(brush, card) {
  const eye = (/** @type {number} */ x, /** @type {number} */ y) =>
    fill(circle(x, y, 4), brush.ink) + brush.glow(circle(x, y, 2.2));
  if (brush.about(/eel|viper|snake|serpent|worm/)) {
    const coils = "M-54 104Q-10 122 30 104Q58 86 20 76Q-34 66 -26 42Q-20 24 8 32";
    return (
      line(coils, brush.ink, 20) +
      line(coils, brush.armour[0], 17.5) +
      brush.beam(coils, 2.5) +
      line("M42 44l12 5l6 -3m-6 3l3 6", "#ff5a6e", 1.6) +
      brush.solid("M-2 22Q24 16 46 38Q44 48 30 48L0 44Z", brush.trim[0]) +
      fill("M36 47l-1 9l-4 -8Z", "#fff") +
      eye(22, 31)
    );
  }
  if (card.keywords.includes("flying")) {
    return (
      brush.twin("M6 54L34 24L74 14L62 32L70 34L54 48L60 52L42 62L44 68L8 78Z", brush.armour) +
      brush.twin("M8 56L34 32L52 30L30 56L8 70Z", brush.trim) +
      brush.twin("M0 80L8 84L18 110L7 104L0 114Z", brush.trim) +
      brush.twin("M0 30Q12 32 11 48Q18 72 0 94Z", brush.steel) +
      brush.twin("M0 44L4 47L0 60Z", ["#ffd45e", "#d99a22"]) +
      mirrored(eye(6, 42))
    );
  }
  if (card.keywords.includes("diving") || card.keywords.includes("swimming")) {
    return (
      brush.solid("M-6 44L14 16L20 46ZM34 58L62 32L54 60L64 86L34 68Z", brush.trim[1]) +
      brush.solid("M-56 58Q-16 22 42 60Q0 98 -48 74L-26 66Z", brush.armour[0]) +
      brush.solid("M-48 74L-26 66L42 61Q0 98 -48 74Z", brush.steel[1]) +
      brush.solid("M-6 70L16 96L12 70Z", brush.trim[0]) +
      fill(
        repeat(4, (index) => `M${index * 6 - 52} ${59 + index * 1.6}l2 7l3 -5.6Z`),
        "#fff",
      ) +
      line("M-14 50q4 7 0 14M-8 50q4 7 0 14M-2 50q4 7 0 14", brush.ink) +
      eye(-32, 53)
    );
  }
  const mane = brush.solid(star(brush.dice.roll(7, 13), 50, 38), brush.dark[0]);
  return (
    brush.twin("M0 70H24L40 124H0Z", brush.dark) +
    moved("translate(0 62)", mane) +
    moved("translate(0 -10) scale(1.35)", muzzle(brush))
  );
}
