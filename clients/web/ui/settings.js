// What the browser remembers: for all its tabs, the player's preferences, decks and seats; and for this tab, where it is.

/** @import { Claim } from "../protocol/types.js" */

const DEFAULTS = {
  name: "",
  lang: /^(cs|sk)\b/.test(navigator.language) ? "cs" : "en",
  animate: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  /** Where the standing order stops; null to be asked in every window. @type {string[] | null} */
  stops: ["enemy_card", "enemy_move", "attack", "combat"],
  /** Against whom the page passes by itself when there is nothing to play: "bots", "everyone" or "nobody". */
  autoPass: "bots",
  /** The name of one of the server's decks, or the id of one of the player's. */
  deck: "",
  /** The list that was pasted into release 1.0, until it has become a deck. */
  deckText: "",
  opponent: "",
};

/**
 * @typedef {{table: string, token?: string}} Invitation A link to a table, or to a reserved seat at it.
 * @typedef {{game: number, password?: string, viewpoint?: string, frame?: number}} ReplayPlace
 * @typedef {{invitation?: Invitation, replay?: ReplayPlace, deck?: string, standings?: boolean}} Page
 * @typedef {object} Tab
 * @property {Claim | null} [claim] The table at which it sits or watches.
 * @property {Page} [page] What it shows, if not that table or the plain lobby.
 * @property {string} [entry] Its token in the server's tournament.
 * @property {string} [password] The server's.
 */

/** What could not be stored. A browser may forbid storage altogether; the page then works, but forgets on a reload. */
const unstored = new Map();

/** @param {"localStorage" | "sessionStorage"} store */
function read(store) {
  try {
    return unstored.get(store) ?? JSON.parse(window[store].getItem("supertrooper") ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** Another tab may have written since this one read. @param {"localStorage" | "sessionStorage"} store @param {object} changes */
function change(store, changes) {
  const value = { ...read(store), ...changes };
  try {
    window[store].setItem("supertrooper", JSON.stringify(value));
  } catch {
    unstored.set(store, value);
  }
}

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...read("localStorage") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  change("localStorage", changes);
}

/** A list that all tabs add to, as it is now. @param {"decks" | "seats" | "entries"} name @returns {any[]} */
export const kept = (name) => read("localStorage")[name] ?? [];

/** @param {"decks" | "seats" | "entries"} name @param {unknown[]} list */
export const keep = (name, list) => change("localStorage", { [name]: list });

/** Each tab has its own place, so that two can play each other. @returns {Tab} */
export const bookmark = () => read("sessionStorage");

/** @param {Tab} changes */
export const setBookmark = (changes) => change("sessionStorage", changes);

// Release 1.0 kept one token for the browser, and one for each tab.
for (const store of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  const { token } = read(store);
  if (!token) continue;
  keep("seats", [...new Set([token, ...kept("seats")])]);
  change(store, { token: undefined });
}

/** What the address asks for after its "#". It is read once, so that a reload doesn't start another game. */
export const link = new URLSearchParams(location.hash.slice(1));
history.replaceState(null, "", location.pathname);
for (const key of ["name", "lang"]) if (link.has(key)) remember({ [key]: link.get(key) });
