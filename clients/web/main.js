// Starts the page.

import { App } from "./app.js";
import { deadEnd } from "./screens/notices.js";
import { dropDoubleClicks } from "./ui/clicks.js";
import { link, settings } from "./ui/settings.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
document.documentElement.lang = settings.lang;
document.body.classList.toggle("still", !settings.animate);
dropDoubleClicks();
// A link to a table, pasted over the open page, changes only the part after the "#".
addEventListener("hashchange", () => location.reload());
App.start(root, link).catch((error) => root.replaceChildren(deadEnd(error)));
