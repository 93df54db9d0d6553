// The page's own words, in the player's language. Those of the game (cards, questions, the log) come from the server.

import { settings } from "../ui/settings.js";
import { cs } from "./cs.js";
import { en } from "./en.js";

export const LANGUAGES = { en: "English", cs: "Čeština" };

export const t = settings.lang === "cs" ? cs : en;
