// Repeatable chance, so that a card looks the same on every screen.

/** @param {string} text */
export function hash(text) {
  let value = 2166136261;
  for (const letter of text) value = Math.imul(value ^ (letter.codePointAt(0) ?? 0), 16777619);
  return value >>> 0;
}

export class Dice {
  #state;

  /** @param {string} seed */
  constructor(seed) {
    this.#state = hash(seed);
  }

  /** A fraction from 0 up to 1. */
  next() {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let value = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
    return ((value ^ (value >>> 16)) >>> 0) / 2 ** 32;
  }

  /** A whole number from `low` to `high`, both included. @param {number} low @param {number} high */
  roll(low, high) {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  /** @param {number} odds */
  chance(odds) {
    return this.next() < odds;
  }

  /** @template T @param {readonly T[]} choices @returns {T} */
  pick(choices) {
    return choices[this.roll(0, choices.length - 1)];
  }
}
