// The colours of one picture, and the strokes that it is painted with.
// The canvas is 160 by 120 with x = 0 in the middle. Only numbers and our own shapes get into it, never a card's text.

import { Dice, hash } from "./dice.js";

/** @type {Map<string | null, [hue: number, saturation: number]>} */
const TINTS = new Map([
  ["megastar", [214, 85]],
  ["capitals", [42, 88]],
  ["canasta", [356, 75]],
  ["wailing", [176, 72]],
  ["krite", [278, 68]],
  ["forest", [108, 52]],
  [null, [220, 12]],
]);

/** An affiliation's colour. One that a fan invented gets its own from its id. @param {string | null} affiliation */
export function tint(affiliation) {
  const [hue, saturation] = TINTS.get(affiliation) ?? [hash(affiliation ?? "") % 360, 62];
  return { hue, saturation };
}

/** @param {number} hue @param {number} saturation @param {number} light */
export const hsl = (hue, saturation, light) => `hsl(${(hue + 720) % 360},${saturation}%,${light}%)`;

/** Markup for each of 0 to count - 1. @param {number} count @param {(index: number) => string} paint */
export const repeat = (count, paint) => Array.from({ length: count }, (_, index) => paint(index)).join("");

/** @param {string} transform @param {string[]} parts */
export const moved = (transform, ...parts) => `<g transform="${transform}">${parts.join("")}</g>`;

/** @param {number} opacity @param {string[]} parts */
export const faded = (opacity, ...parts) => `<g opacity="${opacity}">${parts.join("")}</g>`;

/** @param {string} path @param {string} colour */
export const fill = (path, colour) => `<path d="${path}" fill="${colour}"/>`;

/** @param {string} path @param {string} colour */
export const line = (path, colour, width = 1) =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;

/** The path of a circle. @param {number} x @param {number} y @param {number} r */
export const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/**
 * The path of a star around the origin, or of a polygon if the radii are equal.
 * @param {number} points
 * @param {number} outer
 * @param {number} inner
 */
export function star(points, outer, inner) {
  const corner = (/** @type {number} */ index) => {
    const [angle, radius] = [(index * Math.PI) / points, index % 2 ? inner : outer];
    return `${index ? "L" : "M"}${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  };
  return `${repeat(2 * points, corner)}Z`;
}

/** A shape and its mirror image. @param {string} markup */
export const mirrored = (markup) => markup + moved("scale(-1 1)", markup);

/**
 * Wider and wider faint lines: a blur filter would be too slow on a phone.
 * @param {string} path
 * @param {string} colour
 * @param {number} width
 */
const halo = (path, colour, width) =>
  `<g stroke-opacity=".16" stroke-linejoin="round">${[2, 4.5].map((more) => line(path, colour, width + more)).join("")}</g>`;

/** @typedef {[lit: string, shaded: string]} Material */

export class Brush {
  /** @param {string} seed @param {string | null} affiliation */
  constructor(seed, affiliation) {
    this.subject = seed.slice(seed.indexOf(":") + 1);
    const dice = (this.dice = new Dice(seed));
    const own = tint(affiliation);
    this.hue = affiliation ? own.hue + dice.roll(-16, 16) : dice.roll(0, 359);
    this.saturation = affiliation ? own.saturation : dice.roll(22, 42);
    const accent = this.hue + dice.pick([150, 180, 210, 60, -70]);
    const paint = this.hue + dice.pick([0, 0, 25, -25, 180]);
    const [strength, light] = dice.pick([
      [55, 48],
      [14, 78],
      [40, 34],
      [65, 56],
      [12, 46],
    ]);
    this.ink = hsl(this.hue, 40, 6);
    this.neon = hsl(accent, 100, 66);
    /** @type {Material} */
    this.armour = [hsl(paint, strength, light), hsl(paint + 10, strength, Math.round(light * 0.58))];
    /** @type {Material} */
    this.trim = [hsl(accent, 62, 58), hsl(accent + 10, 58, 36)];
    /** @type {Material} */
    this.steel = [hsl(this.hue, 12, 80), hsl(this.hue, 14, 52)];
    /** @type {Material} */
    this.dark = [hsl(this.hue, 24, 22), hsl(this.hue, 28, 12)];
  }

  /** Whether the card's id has one of these words. @param {RegExp} words */
  about(words) {
    return words.test(this.subject);
  }

  /** The picture's own colour at some lightness. @param {number} light */
  shade(light, turn = 0) {
    return hsl(this.hue + turn, this.saturation, light);
  }

  /** An outlined shape. @param {string} path @param {string} colour */
  solid(path, colour) {
    return `<path d="${path}" fill="${colour}" stroke="${this.ink}" stroke-width="1.1" stroke-linejoin="round"/>`;
  }

  /** A body given by its right half, and lit from the left. @param {string} half @param {Material} material */
  twin(half, [lit, shaded]) {
    return this.solid(half, shaded) + moved("scale(-1 1)", this.solid(half, lit));
  }

  /** A shape that shines. @param {string} path */
  glow(path, colour = this.neon) {
    return halo(path, colour, 0) + fill(path, colour);
  }

  /** A line that shines. @param {string} path */
  beam(path, width = 1.5, colour = this.neon) {
    return halo(path, colour, width) + line(path, colour, width);
  }
}
