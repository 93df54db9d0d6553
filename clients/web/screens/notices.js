// Pages that only say one thing: that a table waits for players, that the server wants its password, or what went wrong.

import { icon } from "../art/icons.js";
import { absent } from "../table/clocks.js";
import { t } from "../text/words.js";
import { h } from "../ui/dom.js";
import { bookmark, setBookmark } from "../ui/settings.js";
import { button, explain, input, logo, shareable } from "../ui/widgets.js";
import { termsOf } from "./terms.js";

/** @import { TableInfo, Welcome } from "../protocol/types.js" */

function passwordForm() {
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    setBookmark({ password: String(new FormData(event.target).get("password")) });
    location.reload();
  };
  return h(
    "form",
    { onsubmit },
    input(t.password, "password", { type: "password", required: true, autofocus: true }),
    bookmark().password && h("p.fault", { role: "alert" }, t.wrongServerPassword),
    button(".primary", "lock", t.enter, { type: "submit" }),
  );
}

/** @param {unknown} error */
export function deadEnd(error) {
  const locked = error instanceof Error && "code" in error && error.code === "server_password";
  return h(
    "main.notice",
    {},
    logo(),
    h("h1", { role: "alert" }, explain(error)),
    locked ? passwordForm() : button(".primary", "recycle", t.tryAgain, { onclick: () => location.reload() }),
  );
}

/** @param {TableInfo} table @param {Welcome} welcome @param {() => void} leave */
export function waitingRoom(table, welcome, leave) {
  const { name, players, seats = 2, reserved } = table;
  const chairs = Array.from({ length: seats }, (_, seat) => {
    const player = players[seat];
    if (!player || player.left) return h("li.free", { key: seat }, t.freeSeat);
    const note = !player.present && h("small", {}, reserved ? t.notHereYet : absent(null));
    return h("li", { key: seat }, icon(player.bot ? "bot" : "person"), player.name, note);
  });
  return h(
    "main.notice",
    {},
    logo(),
    h("span.radar", {}, icon("person")),
    h("h1", {}, seats > 2 ? t.waitingForPlayers : t.waitingForPlayer),
    (seats > 2 || reserved) && h("ul.chairs", {}, chairs),
    termsOf(table, welcome),
    !reserved && [h("p", {}, t.invite(name)), shareable(t.inviteLink, welcome.page, { table: name })],
    button("", "leave", t.leave, { onclick: leave }),
  );
}
