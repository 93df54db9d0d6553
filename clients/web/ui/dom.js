// Building and updating elements. Text only ever becomes text nodes, so a name or a card can't carry markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | Record<string, any> | ((event: any) => unknown)>} Props
 */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

/**
 * An element from "tag.class.class", properties and children. Among the properties, `class` maps further names to
 * whether they apply, `style` holds CSS properties, `key` identifies it for `patch`, and the rest are attributes.
 * @param {string} selector
 * @param {Props} [props]
 * @param {(Child | Child[])[]} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(props)) {
    if (value === undefined || value === null || value === false) continue;
    if (name === "class") for (const [each, on] of Object.entries(value)) element.classList.toggle(each, Boolean(on));
    else if (name === "style") for (const [each, to] of Object.entries(value)) element.style.setProperty(each, to);
    else if (typeof value === "function") Object.assign(element, { [name]: value });
    else element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  return element;
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.tagName} ${node.getAttribute("data-key") ?? node.classList[0]}` : "";

/** @param {Node} old @param {Node} fresh */
function renew(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy allows styles set through the object, but not as an attribute.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && fresh instanceof HTMLElement) {
    for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  }
  // Once a box has been clicked, its attribute no longer says whether it is ticked.
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) old.checked = fresh.checked;
  patch(old, [...fresh.childNodes]);
}

/**
 * Makes the children of `parent` look like `wanted`, keeping the elements that are there already,
 * and with them the focus, the scroll position, what was typed and any running transition.
 * @param {Element} parent
 * @param {(Node | false | null | undefined)[]} wanted
 */
export function patch(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const nodes = wanted.flatMap((fresh) => {
    if (!fresh) return [];
    const old = spare.get(identity(fresh))?.shift();
    if (old) renew(old, fresh);
    return [old ?? fresh];
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {ParentNode} parent @param {string} selector */
export const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement | null} */
export const one = (parent, selector) => parent.querySelector(selector);
