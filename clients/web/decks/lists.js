// A deck as text and as a link, and what keeps it from being played.

import { t } from "../text/words.js";
import { cardOf } from "../ui/card.js";

/** @import { DeckList, Pool, Rules } from "../protocol/types.js" */

export const MOST_CARDS = 1000;

/** @param {DeckList} deck */
export const sizeOf = ({ cards }) => Object.values(cards).reduce((sum, copies) => sum + copies, 0);

/** An id for each copy. @param {DeckList} deck @returns {string[]} */
export const copiesOf = ({ cards }) => Object.entries(cards).flatMap(([id, copies]) => Array(copies).fill(id));

/** A list that every command reads. It goes by ids, since names needn't be unique. @param {DeckList} deck @param {Pool} pool */
export function asText({ name, cards }, pool) {
  const lines = Object.entries(cards).map(
    ([id, copies]) => `${`${copies} ${id}`.padEnd(32)} # ${cardOf(pool, id).name}`,
  );
  return [`title: ${name}`, "", ...lines, ""].join("\n");
}

/** What a link says after its "#". @param {DeckList} deck */
export const asLink = ({ name, cards }) => ({
  title: name,
  cards: Object.entries(cards)
    .map(([id, copies]) => `${copies}*${id}`)
    .join(" "),
});

/** @param {URLSearchParams} link @returns {DeckList} */
export function fromLink(link) {
  const entries = (link.get("cards") ?? "").split(" ").filter(Boolean);
  const counts = entries.map((entry) => /^([1-9]\d*)\*(\S+:\S+)$/.exec(entry) ?? ["", "", ""]);
  const deck = {
    name: link.get("title")?.slice(0, 80) || t.myDeck,
    cards: Object.fromEntries(counts.map(([, copies, id]) => [id, Number(copies)])),
  };
  if ("" in deck.cards || sizeOf(deck) > MOST_CARDS) throw new Error(t.brokenDeckLink);
  return deck;
}

/**
 * The usual reasons for which a server refuses a deck, in the player's language.
 * @param {DeckList} deck
 * @param {Pool} pool
 * @param {Rules} rules
 */
export function faultsOf(deck, pool, { min_deck, max_copies }) {
  const size = sizeOf(deck);
  const ofCards = Object.entries(deck.cards).flatMap(([id, copies]) => {
    if (!pool.cards.has(id)) return [t.unknownCard(id)];
    return max_copies !== null && copies > max_copies ? [t.tooManyCopies(cardOf(pool, id).name, max_copies)] : [];
  });
  return size < min_deck ? [t.tooFewCards(size, min_deck), ...ofCards] : ofCards;
}
