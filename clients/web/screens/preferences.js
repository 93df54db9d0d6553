// The dialogs for the player's settings, and for their standing order.

import { LANGUAGES, t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { remember, settings } from "../ui/settings.js";
import { ask, checkbox, dialog, field, select } from "../ui/widgets.js";

/** The server words the cards and the log once for each connection, so a new language takes a reload. */
export const languagePicker = () =>
  select(LANGUAGES, settings.lang, {
    "aria-label": t.language,
    onchange: ({ target }) => {
      remember({ lang: target.value });
      location.reload();
    },
  });

/** @param {HTMLElement[]} buttons More to offer. */
export function editPreferences(buttons) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    remember({ animate: target.checked });
    document.body.classList.toggle("still", !settings.animate);
  };
  const box = dialog(
    "",
    t.preferences,
    field(t.language, languagePicker()),
    checkbox(t.animations, settings.animate, { onchange }),
    buttons,
  );
  for (const button of buttons) button.addEventListener("click", () => box.close());
}

/** @param {() => void} changed */
export function editStops(changed) {
  const stops = Object.entries(t.stops);
  const fields = [
    h("p", {}, t.stopsHelp),
    ...stops.map(([stop, label]) => checkbox(label, settings.stops?.includes(stop) ?? true, { name: stop })),
    checkbox(t.everyWindow, settings.stops === null, { name: "always" }),
    field(t.autoPass, select(t.autoPassChoices, settings.autoPass, { name: "autoPass" })),
    h("p.quiet", {}, t.autoPassHelp),
  ];
  ask(t.passUntil, t.save, fields, (values) => {
    remember({
      stops: values.always ? null : stops.map(([stop]) => stop).filter((stop) => values[stop]),
      autoPass: values.autoPass,
    });
    changed();
  });
}
