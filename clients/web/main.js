// Starts the page.

import { App, deadEnd } from "./app.js";
import { link, settings } from "./ui/settings.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
document.documentElement.lang = settings.lang;
document.body.classList.toggle("still", !settings.animate);
// A link to a table, pasted over the open page, changes only the part after the "#".
addEventListener("hashchange", () => location.reload());
App.start(root, link).catch((error) => root.replaceChildren(deadEnd(error)));
