// The emblems on cards that picture no thing. A word in a card's id picks one that suits it; otherwise chance does.

import { circle, star } from "./brush.js";

/** Each is about 40 wide, around the origin. @type {[words: RegExp, path: string][]} */
const SIGNS = [
  [/clock|shift|time|supply/, "M-14 -20H14L3 0L14 20H-14L-3 0Z"],
  [/strike|storm|shock|startl/, "M4 -22L-13 4H-2L-5 22L13 -5H2Z"],
  [/eye|foretold|spy|bluff/, `M-22 0Q0 -22 22 0Q0 22 -22 0Z${circle(0, 0, 7)}`],
  [
    /gasp|grave|death|wither|soul|\bash/,
    `M-16 -2A16 16 0 1 1 16 -2L10 8V18H-10V8Z${circle(-7, -2, 4.5)}${circle(7, -2, 4.5)}`,
  ],
  [/fire|flame|demoli|burn/, "M0 -22Q20 2 13 13Q0 26 -13 13Q-17 2 -7 -6Q-6 4 -1 3Q3 -6 0 -22Z"],
  [/ris(e|ing)|boost|reversal/, "M-18 -2L0 -18L18 -2V6L0 -9L-18 6ZM-18 12L0 -3L18 12V20L0 5L-18 20Z"],
  [/drop|dive|undertow/, "M-6 -21H6V-1H18L0 21L-18 -1H-6Z"],
  [/sabotage|salvage|repair/, `${star(8, 21, 15)}${circle(0, 0, 7)}`],
  [/cover|deflect|shield|gated|trench/, "M0 -21L17 -14Q18 10 0 22Q-18 10 -17 -14Z"],
  [/rule|\bking|queen|takeover/, "M-20 -12L-9 0L0 -18L9 0L20 -12L15 15H-15Z"],
  [/moon|night/, "M8 -20A21 21 0 1 0 20 9A17 17 0 0 1 8 -20Z"],
  [/crystal|seam|gem/, "M0 -22L15 -5L0 22L-15 -5ZM0 -11L-7 -4L0 9L7 -4Z"],
  [/rain|tide|\bink|blood|water/, "M0 -22Q16 0 15 7A15 15 0 0 1 -15 7Q-16 0 0 -22Z"],
  [/root|thorn|canopy|bramble|kelp|leaf/, "M-18 20Q-24 -16 19 -20Q22 20 -12 16L6 -7Z"],
  [/money|levy|dividend|price|credit|bribe/, `${circle(0, 0, 20)}M9 -7A11 11 0 1 0 9 7L5 3A5.5 5.5 0 1 1 5 -3Z`],
  [/signal|radio|song|echo/, "M-20 -5h5V5h-5ZM-11 -13h5V13h-5ZM-2.5 -21h5V21h-5ZM6 -10h5V10H6ZM15 -4h5V4h-5Z"],
  [/kill|ambush|hunt|net|mark/, `${circle(0, 0, 20)}${circle(0, 0, 15)}${star(4, 15, 3)}`],
  [/match|love|heal/, "M0 20Q-28 0 -17 -14Q-7 -23 0 -10Q7 -23 17 -14Q28 0 0 20Z"],
  [/\bace|deal|game|card/, "M0 -22Q26 0 16 10Q9 15 3 8L7 21H-7L-3 8Q-9 15 -16 10Q-26 0 0 -22Z"],
  [/cross|cancel/, "M-12 -19L0 -7L12 -19L19 -12L7 0L19 12L12 19L0 7L-12 19L-19 12L-7 0L-19 -12Z"],
  [/injunction|\bban\b|stop/, `${star(4, 21, 21)}M-13 -4H13V4H-13Z`],
  [/mine|blast/, `${star(10, 23, 11)}${circle(0, 0, 5)}`],
];

/** @param {import("./brush.js").Brush} brush */
export const signOf = (brush) => (SIGNS.find(([words]) => brush.about(words)) ?? brush.dice.pick(SIGNS))[1];
