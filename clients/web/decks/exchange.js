// The dialogs through which a deck comes in and goes out: as a list, a file or a link.

import { t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { ask, button, dialog, field, shareable } from "../ui/widgets.js";
import { asLink, asText } from "./lists.js";
import { importDeck } from "./store.js";

/** @import { Client } from "../protocol/client.js" */
/** @import { DeckList, Pool } from "../protocol/types.js" */
/** @import { OwnDeck } from "./store.js" */

/** The server hangs up on a message of 256 KB, and a letter may take three bytes. */
const LONGEST_LIST = 80_000;

/** What was in the box when it was last closed without being used. */
let unfinished = "";

/** Has the server read a list, and keeps it as a deck. @param {Client} client @param {string} text */
export async function readList(client, text) {
  if (text.length > LONGEST_LIST) throw new Error(t.listTooLong);
  const { name, cards } = await client.checkDeck({ text }, { draft: true });
  return importDeck({ name: name && name !== "deck" ? name : t.myDeck, cards });
}

/** @param {File} file */
async function readFile(file) {
  if (file.size > LONGEST_LIST) throw new Error(t.listTooLong);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(t.notUtf8(file.name));
  }
}

/** @param {Client} client @param {(deck: OwnDeck) => void} imported */
export function askForList(client, imported) {
  const props = { name: "text", rows: 11, required: true, spellcheck: "false", placeholder: t.deckExample };
  const list = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { ...props, oninput: () => (unfinished = list.value) }, unfinished)
  );
  const fault = h("p.fault", { role: "alert" });
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    fault.textContent = "";
    try {
      for (const file of target.files ?? []) unfinished = list.value = await readFile(file);
    } catch (error) {
      fault.textContent = /** @type {Error} */ (error).message;
    }
  };
  const picker = h("input", { type: "file", accept: ".txt,.csv,.tsv,text/plain", onchange });
  ask(t.pasteDeck, t.useDeck, [field(t.pasteHelp, list), field(t.orFile, picker), fault], async ({ text }) => {
    imported(await readList(client, text));
    unfinished = "";
  });
}

/** @param {Client} client @param {DeckList} deck @param {Pool} pool */
export function share(client, deck, pool) {
  const text = asText(deck, pool);
  const download = () =>
    h("a", { href: `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`, download: `${deck.name}.txt` }).click();
  dialog(
    "",
    t.shareDeck,
    field(t.deckLink, shareable(t.deckLink, client.welcome.page, asLink(deck))),
    field(t.deckAsList, h("textarea.list", { readonly: true, rows: 9, wrap: "off" }, text)),
    button("", "download", t.download, { onclick: download }),
  );
}
