// The player's own decks, which the browser keeps.

import { newToken } from "../protocol/client.js";
import { keep, kept } from "../ui/settings.js";

/** @import { DeckList } from "../protocol/types.js" */
/** @typedef {DeckList & {id: string}} OwnDeck */

/** @returns {OwnDeck[]} */
export const ownDecks = () => kept("decks");

/** @param {string} id */
export const ownDeck = (id) => ownDecks().find((deck) => deck.id === id);

/** @param {OwnDeck} deck */
export function saveDeck(deck) {
  const decks = ownDecks();
  const place = decks.findIndex(({ id }) => id === deck.id);
  keep("decks", place < 0 ? [...decks, deck] : decks.with(place, deck));
  return deck;
}

/** @param {string} id */
export const deleteDeck = (id) =>
  keep(
    "decks",
    ownDecks().filter((deck) => deck.id !== id),
  );

/** Keeps a list as a new deck, under a name that no other has. @param {DeckList} list */
export function addDeck({ name, cards }) {
  const taken = ownDecks().map((deck) => deck.name);
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} ${number}`;
  return saveDeck({ id: newToken(), name: free, cards });
}

/** Like `addDeck`, but a list that is opened or pasted twice is kept once. @param {DeckList} list */
export function importDeck(list) {
  const content = (/** @type {DeckList} */ { name, cards }) => JSON.stringify([name, Object.entries(cards).sort()]);
  return ownDecks().find((deck) => content(deck) === content(list)) ?? addDeck(list);
}
