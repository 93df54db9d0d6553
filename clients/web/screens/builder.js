// The deck builder: the server's cards beside one of the player's decks. Every change is kept at once.

import { icon } from "../art/icons.js";
import { Catalogue, stepper, valuesOf } from "../decks/catalogue.js";
import { charts } from "../decks/charts.js";
import { askForList, share } from "../decks/exchange.js";
import { copiesOf, faultsOf, MOST_CARDS, sizeOf } from "../decks/lists.js";
import { addDeck, deleteDeck, ownDeck, saveDeck } from "../decks/store.js";
import { t } from "../text/words.js";
import { art, cardOf, colours, costs } from "../ui/card.js";
import { h, patch } from "../ui/dom.js";
import { read } from "../ui/reading.js";
import { remember } from "../ui/settings.js";
import { ask, button, complain, explain, select, tool } from "../ui/widgets.js";

/** @import { App } from "../app.js" */
/** @import { OwnDeck } from "../decks/store.js" */
/** @import { Card, Pool } from "../protocol/types.js" */

export class BuilderScreen {
  element = h(".screen.builder");
  #app;
  #deck;
  /** @type {Pool | null} */
  #pool = null;
  #catalogue = new Catalogue(() => this.#draw());
  /** Why the server refuses the deck: nothing if it doesn't, and null until it has said. @type {string[] | null} */
  #faults = null;
  #checking = false;
  /** On a narrow screen, whether the deck shows in place of the catalogue. */
  #showingDeck = false;
  #unsubscribe;

  /** @param {App} app @param {OwnDeck} deck */
  constructor(app, deck) {
    this.#app = app;
    this.#deck = deck;
    // The host may have restarted the server with more cards.
    this.#unsubscribe = app.client.on("connected", (up) => up && this.#load());
    this.#load();
  }

  close() {
    this.#unsubscribe();
  }

  async #load() {
    this.#pool = await this.#app.client.cards().catch(() => this.#pool);
    this.#draw();
    this.#check();
  }

  /** Asks for the server's verdict, one question at a time however fast the player taps. */
  async #check() {
    if (this.#checking) return;
    this.#checking = true;
    const { cards } = this.#deck;
    const faults = await this.#app.client.checkDeck({ cards }, { draft: true }).then(
      ({ faults }) => faults ?? [],
      (error) => [explain(error)],
    );
    this.#checking = false;
    if (cards !== this.#deck.cards) return void this.#check();
    this.#faults = faults;
    this.#draw();
  }

  /** Another tab may have this deck open too, so a change is made to what is stored. */
  get #latest() {
    return ownDeck(this.#deck.id) ?? this.#deck;
  }

  /** @param {Partial<OwnDeck>} changes */
  #edit(changes) {
    this.#deck = saveDeck({ ...this.#latest, ...changes });
    this.#draw();
    this.#check();
  }

  /** @param {string} id @param {number} by */
  #change = (id, by) => {
    const deck = this.#latest;
    const counts = Object.entries({ ...deck.cards, [id]: (deck.cards[id] ?? 0) + by });
    if (sizeOf(deck) + by <= MOST_CARDS) this.#edit({ cards: Object.fromEntries(counts.filter(([, n]) => n > 0)) });
  };

  /** @param {string} name One of the server's decks. */
  async #startFrom(name) {
    const { cards } = await this.#app.client.checkDeck({ name }, { draft: true });
    this.#edit({ cards });
  }

  #finish() {
    const deck = this.#latest;
    if (sizeOf(deck)) remember({ deck: deck.id });
    else deleteDeck(deck.id);
    this.#app.goHome();
  }

  /** @param {Pool} pool */
  #header(pool) {
    const [app, deck] = [this.#app, this.#deck];
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      this.#edit({ name: target.value.trim() || t.myDeck });
    const remove = () =>
      ask(t.deleteDeck, t.deleteDeck, [h("p", {}, t.deleteWarning(deck.name))], () => {
        deleteDeck(deck.id);
        app.goHome();
      });
    return h(
      "header",
      {},
      h("input.title", { name: "title", value: deck.name, maxlength: 80, "aria-label": t.deckName, oninput }),
      h(
        "nav",
        {},
        tool("paste", t.pasteDeck, { onclick: () => askForList(app.client, (other) => app.build(other)) }),
        tool("link", t.shareDeck, { onclick: () => share(app.client, deck, pool) }),
        tool("copy", t.copyDeck, { onclick: () => app.build(addDeck(deck)) }),
        tool("bin", t.deleteDeck, { onclick: remove }),
      ),
      button(".primary", "done", t.done, { "aria-label": t.done, onclick: () => this.#finish() }),
    );
  }

  /** @param {Pool} pool */
  #verdict(pool) {
    const { rules } = this.#app.client.welcome;
    // The server's own sentences are in English, so they stand only for what the page can't word.
    const worded = faultsOf(this.#deck, pool, rules);
    const faults = worded.length ? worded : this.#faults;
    const flip = () => {
      this.#showingDeck = !this.#showingDeck;
      this.#draw();
    };
    return h(
      ".deck-verdict",
      { class: { legal: faults?.length === 0 } },
      h("span.size", {}, h("b", {}, sizeOf(this.#deck)), h("small", {}, `/${rules.min_deck}`)),
      h("p", { role: "status" }, faults && (faults.length ? faults.join("\n") : [icon("done"), t.deckIsLegal])),
      button(".flip", this.#showingDeck ? "hand" : "deck", this.#showingDeck ? t.allCards : t.piles.deck, {
        "data-repeats": true,
        onclick: flip,
      }),
    );
  }

  /** @param {Pool} pool */
  #contents(pool) {
    const { cards: counts } = this.#deck;
    const types = valuesOf(pool, "type");
    const order = (/** @type {Card} */ card) => Object.keys(types).indexOf(card.type);
    const cards = Object.keys(counts)
      .map((id) => cardOf(pool, id))
      .sort((a, b) => order(a) - order(b) || a.price - b.price || a.name.localeCompare(b.name));
    const row = (/** @type {Card} */ card) =>
      h(
        "li",
        { key: card.id, "data-card": card.id, style: colours(card.affiliation) },
        h(
          "button",
          { type: "button", onclick: () => read(pool, card) },
          art(card),
          icon(card.type),
          h("span.name", {}, card.name),
          costs({ actions: 0, credits: card.price }),
        ),
        stepper(card, counts[card.id], this.#change),
      );
    const copies = copiesOf(this.#deck).map((id) => cardOf(pool, id));
    return h("section.contents", { "aria-label": t.piles.deck }, charts(copies, types), h("ul", {}, cards.map(row)));
  }

  #starters() {
    const names = this.#app.client.welcome.decks.map((name) => /** @type {[string, string]} */ ([name, name]));
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      this.#startFrom(target.value).catch(complain);
    return h(
      ".starters",
      {},
      h("p.quiet", {}, t.emptyDeck),
      names.length > 0 && select([["", t.startFrom], ...names], "", { "aria-label": t.startFrom, onchange }),
    );
  }

  #draw() {
    const pool = this.#pool;
    if (!pool) return;
    this.element.classList.toggle("showing-deck", this.#showingDeck);
    patch(this.element, [
      this.#header(pool),
      this.#catalogue.draw(pool, this.#deck.cards, this.#change),
      this.#verdict(pool),
      this.#contents(pool),
      !sizeOf(this.#deck) && this.#starters(),
    ]);
  }
}
