// Small parts that every screen uses: buttons, fields, dialogs, notices and the logo.

import { icon, svg } from "../art/icons.js";
import { t } from "../text/words.js";
import { h } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */

/**
 * @param {string} kinds Classes, such as ".primary".
 * @param {string | null} symbol
 * @param {Child} label
 * @param {Props} props
 */
export const button = (kinds, symbol, label, props) =>
  h(`button.button${kinds}`, { type: "button", ...props }, symbol && icon(symbol), h("span.label", {}, label));

/** A button that shows only an icon. @param {string} symbol @param {string} label @param {Props} props */
export const tool = (symbol, label, props) =>
  h("button.tool", { type: "button", key: symbol, title: label, "aria-label": label, ...props }, icon(symbol));

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @param {string} label @param {string} name @param {Props} [props] */
export const input = (label, name, props) => field(label, h("input", { name, autocomplete: "off", ...props }));

/**
 * @param {Record<string, string> | [string, string][]} labels By value. As pairs, they keep their order.
 * @param {string} chosen
 * @param {Props} props
 */
export const select = (labels, chosen, props) =>
  h(
    "select",
    props,
    (Array.isArray(labels) ? labels : Object.entries(labels)).map(([value, label]) =>
      h("option", { value, selected: value === chosen }, label),
    ),
  );

/** @param {string} label @param {boolean} checked @param {Props} props */
export const checkbox = (label, checked, props) =>
  h("label.check", {}, h("input", { type: "checkbox", checked, ...props }), label);

export function logo() {
  const emblem = svg(
    "svg",
    { viewBox: "0 0 32 32", "aria-hidden": "true" },
    svg("path", { d: "M16 1l13 7.5v15L16 31L3 23.5v-15Z", class: "rim" }),
    svg("path", { d: "M8 10.5l8 4l8-4v4l-5.5 3V24L16 25.5L13.5 24v-6.5L8 14.5Z" }),
  );
  return h("span.logo", {}, emblem, h("span", {}, "Super", h("b", {}, "Trooper")));
}

/**
 * Opens a modal dialog, which Escape closes.
 * @param {string} kinds
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function dialog(kinds, title, ...content) {
  const box = /** @type {HTMLDialogElement} */ (h(`dialog${kinds}`, { "aria-label": title }));
  const header = h("header", {}, h("h2", {}, title), tool("close", t.close, { onclick: () => box.close() }));
  box.append(h(".sheet", {}, header, ...content));
  box.onclose = () => box.remove();
  // A drag that ends outside counts as a click there, so the press must have been outside too.
  let pressedOutside = false;
  box.onpointerdown = ({ target }) => void (pressedOutside = target === box);
  // A stray click never throws away what was typed.
  let typedIn = false;
  box.addEventListener("input", ({ target }) => (typedIn ||= target instanceof Element && !!target.closest("form")));
  box.onclick = ({ target }) => void (target === box && pressedOutside && !typedIn && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * A dialog that asks something. It closes once `submit` has succeeded, and shows the error if that fails.
 * @param {string} title
 * @param {string} verb
 * @param {Child[]} fields
 * @param {(values: Record<string, string>) => unknown} submit
 */
export function ask(title, verb, fields, submit) {
  const fault = h("p.fault", { role: "alert" });
  const form = /** @type {HTMLFormElement} */ (
    h("form", {}, fields, fault, button(".primary", null, verb, { type: "submit" }))
  );
  const box = dialog("", title, form);
  /** @type {HTMLElement} */ (form.elements[0]).focus();
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await submit(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])));
      box.close();
    } catch (error) {
      fault.textContent = explain(error);
    }
  };
}

/** An error in the player's language; in the server's own words where those say more. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Error)) return String(error);
  return t.errors["code" in error ? String(error.code) : ""] ?? error.message;
}

/** Shows an error for a few seconds. @param {unknown} error */
export function complain(error) {
  document.querySelector(".toast")?.remove();
  const toast = h(".toast", { role: "alert" }, explain(error));
  document.body.append(toast);
  setTimeout(() => toast.remove(), 6000);
}

/** Shows the host's words until they are closed. @param {string} text */
export function announce(text) {
  document.querySelector(".announcement")?.remove();
  const close = tool("close", t.close, { onclick: () => box.remove() });
  const box = h(".announcement", { role: "alert" }, h("span", {}, h("small", {}, t.hostSays), text), close);
  document.body.append(box);
}

/**
 * A link to this page for somebody else, ready to be copied.
 * @param {string} label
 * @param {string | undefined} outward The server's word on where others reach the page.
 * @param {Record<string, string>} wishes What it says after the "#".
 */
export function shareable(label, outward, wishes) {
  // The host's own browser may know the server by an address that leads nowhere from another machine.
  const local = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  const address = new URL((local && outward) || location.origin);
  address.hash = String(new URLSearchParams(wishes));
  return h("input.link", {
    readonly: true,
    value: address.href,
    "aria-label": label,
    onclick: ({ target }) => target.select(),
  });
}

/** A player's name. Where it must be cut, the number that tells namesakes apart stays. @param {string} name */
export function playerName(name) {
  const number = / \(\d+\)$/.exec(name)?.[0] ?? "";
  return h("b.player-name", {}, h("span", {}, name.slice(0, name.length - number.length)), number);
}
