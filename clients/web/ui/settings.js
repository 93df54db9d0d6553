// What the browser remembers: the player's preferences, and the way back to their seat.

const DEFAULTS = {
  name: "",
  lang: /^(cs|sk)\b/.test(navigator.language) ? "cs" : "en",
  animate: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  /** Where the standing order stops; null to be asked in every window. @type {string[] | null} */
  stops: ["enemy_card", "attack", "combat"],
  /** Against whom the page passes by itself when there is nothing to play: "bots", "everyone" or "nobody". */
  autoPass: "bots",
  deck: "",
  deckText: "",
  opponent: "",
  /** The latest seat, for a player who closed the tab. @type {string | null} */
  token: null,
};

/** @typedef {{token: string} | {table: string, password?: string}} Bookmark */

// A browser may forbid storage altogether. The page then works, but forgets.

/** @param {"localStorage" | "sessionStorage"} store */
function read(store) {
  try {
    return JSON.parse(window[store].getItem("supertrooper") ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} store @param {unknown} value */
function write(store, value) {
  try {
    window[store].setItem("supertrooper", JSON.stringify(value));
  } catch {
    // Forgotten.
  }
}

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...read("localStorage") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  write("localStorage", { ...read("localStorage"), ...changes });
}

/** This tab's table. Each tab has its own, so that two can play each other. @returns {Bookmark | null} */
export const bookmark = () => read("sessionStorage");

/** @param {Bookmark | null} place */
export function setBookmark(place) {
  const old = bookmark();
  write("sessionStorage", place);
  if (place && "token" in place) remember({ token: place.token });
  else if (old && "token" in old && old.token === settings.token) remember({ token: null });
}

/** What the address asks for after its "#". It is read once, so that a reload doesn't start another game. */
export const link = new URLSearchParams(location.hash.slice(1));
history.replaceState(null, "", location.pathname);
for (const key of ["name", "lang"]) if (link.has(key)) remember({ [key]: link.get(key) });
