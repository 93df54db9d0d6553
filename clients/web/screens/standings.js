// The server's tournament: its row in the lobby, and the screen with its standings and this round's matches.

import { icon } from "../art/icons.js";
import { t } from "../text/words.js";
import { h, patch } from "../ui/dom.js";
import { remember, settings } from "../ui/settings.js";
import { ask, button, complain, input, logo } from "../ui/widgets.js";

/** @import { App } from "../app.js" */
/** @import { DeckChoice, Match, Standing, Tournament } from "../protocol/types.js" */

/** @param {Tournament} tournament */
function progress({ state, round = 0, rounds, entrants, standings = [] }) {
  if (state === "entering") return t.entered(standings.length, entrants);
  return state === "over" ? t.tournamentOver : t.round(round, rounds);
}

/** @param {Tournament} tournament */
const title = ({ system, best_of = 1 }) =>
  [t.systems[system] ?? system, best_of > 1 && t.bestOf(best_of)].filter(Boolean).join(" · ");

/** @param {App} app @param {() => DeckChoice} deck The one that the player has picked. */
export function tournamentRow(app, deck) {
  const { entrant, client } = app;
  const { tournament } = client;
  if (!tournament) return null;
  const name = { value: settings.name, maxlength: 40, placeholder: t.defaultName };
  const enter = () =>
    ask(
      t.enterTournament,
      t.enterTournament,
      [input(t.yourName, "name", name), h("p", {}, t.entryHelp(deck().name ?? ""))],
      async ({ name }) => {
        remember({ name });
        await entrant.enter(deck());
        app.showStandings();
      },
    );
  const comeBack = (/** @type {{name: string, token: string}} */ { name, token }) =>
    button("", "back", t.continueAs(name), { key: token, onclick: () => entrant.follow(token).catch(complain) });
  return h(
    "li",
    { key: "tournament" },
    h(
      "span",
      {},
      h("em", {}, t.tournament),
      h("b", {}, icon("trophy"), title(tournament)),
      h("small", {}, progress(tournament)),
    ),
    entrant.earlier.map(comeBack),
    !tournament.you &&
      tournament.state === "entering" &&
      button(".primary", null, t.enterTournament, { key: "enter", onclick: enter }),
    button("", null, t.standings, { key: "standings", onclick: () => app.showStandings() }),
  );
}

/** @param {Tournament} tournament */
function table({ standings = [], tiebreaks = [], you }) {
  const percent = (/** @type {number} */ part) =>
    part.toLocaleString(settings.lang, { style: "percent", maximumFractionDigits: 1 });
  const row = (/** @type {Standing} */ { place, name, points = 0, wins = 0, draws = 0, losses = 0, ...rest }) =>
    h(
      "tr",
      { key: name, class: { you: name === you?.name, withdrawn: rest.withdrawn } },
      h("td", {}, place),
      h("th", { scope: "row" }, name, rest.withdrawn && h("small", {}, ` ${t.withdrawn}`)),
      h("td", {}, h("b", {}, points)),
      h("td", {}, `${wins}–${draws}–${losses}`, Boolean(rest.byes) && h("small", {}, ` +${t.bye}`)),
      tiebreaks.map((_, index) => h("td", {}, percent(rest.tiebreaks?.[index] ?? 0))),
    );
  const numbered = tiebreaks.map((_, index) => t.tiebreak(index + 1));
  const headings = ["#", t.player, t.points, t.record, ...numbered].map((text) => h("th", { scope: "col" }, text));
  return [
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, standings.map(row))),
    h("p.quiet", {}, t.scoring),
    h(
      "ul.quiet",
      {},
      tiebreaks.map((name, index) => h("li", {}, `${numbered[index]}: ${t.tiebreaks[name] ?? name}`)),
    ),
  ];
}

export class StandingsScreen {
  element = h(".screen.standings");
  #app;
  #unsubscribe;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#unsubscribe = app.client.on("tournament", () => this.#draw());
    this.#draw();
  }

  close() {
    this.#unsubscribe();
  }

  /** @param {Match} match */
  #match({ players, wins = [], table, over }) {
    const { client, entrant } = this.#app;
    const you = client.tournament?.you;
    const state = players.length < 2 ? t.bye : [wins.join(" : "), !over && t.underWay].filter(Boolean).join(" · ");
    const go =
      you?.table === table
        ? button(".primary", "back", t.resume, { onclick: () => entrant.goToMatch() })
        : !client.place && button("", "eye", t.watch, { onclick: () => this.#app.watch(table ?? "") });
    return h(
      "li",
      { key: players.join("\n") },
      h("span", {}, h("b", {}, players.join(" × ")), h("small", {}, state)),
      table && !over && go,
    );
  }

  #draw() {
    const app = this.#app;
    const { tournament } = app.client;
    if (!tournament) return;
    const { you, state, matches = [] } = tournament;
    const inIt = you && !you.withdrawn && state !== "over";
    const withdraw = () => ask(t.withdraw, t.withdraw, [h("p", {}, t.withdrawWarning)], () => app.client.withdraw());
    patch(this.element, [
      h(
        "header",
        {},
        logo(),
        inIt && button(".plain", "flag", t.withdraw, { key: "withdraw", onclick: withdraw }),
        button("", "back", app.client.place ? t.backToTable : t.lobby, { key: "back", onclick: () => app.goHome() }),
      ),
      h("h1", {}, icon("trophy"), title(tournament)),
      h("p.progress", { role: "status" }, progress(tournament), inIt && h("span", {}, t.stayHere)),
      h("section.ranks", {}, table(tournament)),
      matches.length > 0 &&
        h(
          "section.matches",
          {},
          h("h2", {}, t.matches),
          h(
            "ul.rows",
            {},
            matches.map((match) => this.#match(match)),
          ),
        ),
    ]);
  }
}
