// The page's icons, as strokes on a 24 by 24 grid.

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18Z";
const SHIELD = "M12 3l8 3c0 7-2 12-8 15c-6-3-8-8-8-15Z";
const GUN = "M2 7h19v5h-9l-1 3H9l-1 5H3l2-8H2ZM18 7V5";
const WING = "M3 18C5 9 11 5 22 4c-1 4-4 6-8 7h4c-2 3-5 4-8 4h3c-2 3-6 3-10 3Z";
const WAVES = "M2 9q2.5-4 5 0t5 0t5 0t5 0M2 16q2.5-4 5 0t5 0t5 0t5 0";
const DEPTHS = "M2 5q2.5-3 5 0t5 0t5 0t5 0M12 10v11M7 16l5 5l5-5";
const SPARK = "M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5Z";
const SKULL = "M8 21v-4c-7-4-4-14 4-14s11 10 4 14v4ZM9 11v1M15 11v1M12 18v3";

/** @type {Record<string, string>} */
const PATHS = {
  // Card types
  warrior: "M4 13a8 9 0 0 1 16 0v4l-5 4H9l-5-4ZM8 12h8M12 12v5",
  gear: GUN,
  circumstance: "M5 3h14v18l-7-5l-7 5ZM9 9h6",
  event: "M12 2l2 6l6-3l-3 6l5 3l-6 1l1 6l-5-4l-5 4l1-6l-6-1l5-3l-3-6l6 3Z",
  surprise: "M14 2L4 14h7l-1 8l10-12h-7Z",
  incantation: `${RING}M12 4l7 12H5Z`,
  enchantment: "M7 4h10l5 6l-10 12L2 10ZM2 10h20",
  building: "M3 21h18M6 21V9l6-6l6 6v12M10 21v-5h4v5M12 10v1",
  zone: "M12 22C7 16 5 13 5 9a7 7 0 0 1 14 0c0 4-2 7-7 13ZM12 8v2",
  animal: "M12 12c3 0 7 7 4 8c-2 1-3-1-4-1s-2 2-4 1c-3-1 1-8 4-8ZM4 10v2M9 4v3M15 4v3M20 10v2",
  // Kinds of gear
  weapon: GUN,
  two_handed: GUN,
  armour: SHIELD,
  vehicle: "M2 15l3-8h11l6 8v2H2ZM7 17v3M17 17v3",
  // Stats and resources
  fight: "M21 3v5L10 17l-3-3l9-11ZM5 12l7 7M8 16l-5 5",
  shoot: "M12 5a7 7 0 1 0 0 14a7 7 0 1 0 0-14ZM12 1v7M12 16v7M1 12h7M16 12h7",
  defence: SHIELD,
  value: "M12 2l9 5v10l-9 5l-9-5V7ZM15 9.5a4 4 0 1 0 0 5",
  reputation: "M12 2l3 7l7 .6l-5.4 4.9L18.3 22L12 18l-6.3 4l1.7-7.5L2 9.6L9 9Z",
  action: "M6 4l14 8l-14 8Z",
  hand: "M9 4l11 2l-3 15l-11-2ZM6 7L2 8l3 11",
  deck: "M3 8l9-5l9 5l-9 5ZM3 12l9 5l9-5M3 16l9 5l9-5",
  grave: "M3 21h18M6 21V9a6 6 0 0 1 12 0v12M12 8v7M9 11h6",
  wound: "M12 2c4 6 7 9 7 13a7 7 0 0 1-14 0c0-4 3-7 7-13Z",
  killed: SKULL,
  link: "M10 14l4-4M9 9l-4 4a4 4 0 0 0 6 6l3-3M15 15l4-4a4 4 0 0 0-6-6l-3 3",
  // Spheres
  air: "M7 18a4.5 4.5 0 0 1 0-9a6 6 0 0 1 11 1a4 4 0 0 1 0 8Z",
  ground: "M2 20L9 6l5 9l3-4l5 9Z",
  surface: WAVES,
  underwater: DEPTHS,
  base: "M3 21V6h4v3h3V6h4v3h3V6h4v15ZM10 21v-5h4v5",
  // Keywords
  flying: WING,
  swimming: WAVES,
  diving: DEPTHS,
  mage: SPARK,
  unique: "M3 7l5 5l4-8l4 8l5-5l-2 13H5Z",
  first_strike: "M4 5l7 7l-7 7M13 5l7 7l-7 7",
  auto_kill: SKULL,
  guardian: `${SHIELD}M12 8v7M9 11h6`,
  fragile: "M6 3h12v18H6ZM13 3l-3 7l4 3l-3 8",
  cant: `${RING}M6 6l12 12`,
  immune: `${RING}M8 12l3 3l5-6`,
  // Moves
  attack: "M3 3l14 14M21 3L7 17M14 20l6-6M4 14l6 6M18 18l3 3M6 18l-3 3",
  mine: "M4 21L16 8M7 4c7-1 14 6 13 13c-3-6-7-10-13-13Z",
  transfer: "M8 20V4M3 9l5-5l5 5M16 4v16M11 15l5 5l5-5",
  recycle: "M20 11A8 8 0 0 0 5 8M4 3v5h5M4 13a8 8 0 0 0 15 3M20 21v-5h-5",
  ability: SPARK,
  pass: "M4 12h15M13 6l6 6l-6 6",
  skip: "M4 5l8 7l-8 7ZM12 5l8 7l-8 7Z",
  back: "M9 4L3 10l6 6M3 10h12a5 5 0 0 1 0 10h-3",
  done: "M4 13l5 5L20 6",
  // The page
  help: `${RING}M9 9.5a3 3 0 1 1 4.5 2.5c-1 .6-1.5 1-1.5 2M12 17v.1`,
  log: "M4 6h16M4 12h16M4 18h10",
  settings: "M3 7h9M18 7h3M3 17h3M12 17h9M15 4a3 3 0 1 0 0 6a3 3 0 1 0 0-6ZM9 14a3 3 0 1 0 0 6a3 3 0 1 0 0-6Z",
  close: "M5 5l14 14M19 5L5 19",
  flag: "M5 22V3h14l-3 5l3 5H5",
  leave: "M10 4H4v16h6M9 12h12M16 7l5 5l-5 5",
  eye: "M2 12q10-14 20 0q-10 14-20 0ZM12 10a2 2 0 1 0 0 4a2 2 0 1 0 0-4Z",
  lock: "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 8 0v4",
  clock: `${RING}M12 7v5l3 3`,
  bot: "M4 8h16v12H4ZM12 8V3M9 13v1M15 13v1M1 13v3M23 13v3",
  person: "M12 3a4 4 0 1 0 0 8a4 4 0 1 0 0-8ZM4 21a8 7 0 0 1 16 0Z",
  plus: "M12 4v16M4 12h16",
  minus: "M4 12h16",
  edit: "M4 20l1-5L16 4l4 4L9 19ZM14 6l4 4",
  copy: "M9 9h12v12H9ZM5 15H3V3h12v2",
  download: "M12 3v12M7 10l5 5l5-5M4 20h16",
  bin: "M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15M10 11v6M14 11v6",
  trophy: "M7 3h10v6a5 5 0 0 1-10 0ZM7 5H3c0 4 2 6 4 6M17 5h4c0 4-2 6-4 6M12 14v6M8 21h8",
  paste: "M8 5H5v17h14V5h-3M8 2h8v5H8ZM9 12h6M9 16h6",
  play: "M7 4l13 8l-13 8Z",
  pause: "M8 4v16M16 4v16",
  previous: "M15 5l-7 7l7 7",
  next: "M9 5l7 7l-7 7",
};

const SVG = "http://www.w3.org/2000/svg";

/** An SVG element. @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** An icon by name. Keywords of one family, such as "auto_kill_fight", share one. @param {string} name */
export function icon(name) {
  const known = Object.hasOwn(PATHS, name) ? name : Object.keys(PATHS).find((family) => name.startsWith(family));
  const path = svg("path", { d: PATHS[known ?? "ability"] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}
