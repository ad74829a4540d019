// Many words at a glance, and one decision for those that are ticked.

import { element, say } from "../widget/dom.js";
import { plural, t } from "../widget/messages.js";
import { action, flagNames, sentence, title } from "./pieces.js";

const ROWS = 100;

export class ListView {
  #cards = [];
  #ticked = new Set();
  #rows = new WeakMap();

  constructor(screen) {
    this.screen = screen;
    this.all = element("input", { type: "checkbox", onchange: () => this.#tickAll() });
    this.buttons = [
      action(t("Apply their suggestions"), "", () => this.#decide("replace")),
      action(t("Accept them"), "", () => this.#decide("accept")),
      action(t("Reject them"), "", () => this.#decide("reject")),
    ];
    this.body = element("ul", { className: "rows" });
    this.more = element("p", { className: "faint" });
    const all = element("label", { className: "tick" }, this.all, t("Select all"));
    this.node = element("div", {}, element("div", { className: "row" }, all, ...this.buttons), this.body, this.more);
  }

  show(cards) {
    const words = cards.filter((card) => card.word !== null);
    this.#cards = words.slice(0, ROWS);
    this.#ticked = new Set(this.#cards.filter((card) => this.#ticked.has(card)));
    this.screen.deck.detail(this.#cards);
    const rows = this.#cards.map((card) => this.#row(card));
    if (rows.length !== this.body.children.length || rows.some((row, index) => row !== this.body.children[index])) {
      this.body.replaceChildren(...rows);
    }
    const count = words.length - rows.length;
    say(this.more, count ? plural("{count} more word follows these.", "{count} more words follow these.", { count }) : "");
    this.#drawTicks();
  }

  #row(card) {
    if (!this.#rows.has(card)) {
      const tick = element("input", { type: "checkbox" });
      tick.onchange = () => (tick.checked ? this.#ticked.add(card) : this.#ticked.delete(card), this.#drawTicks());
      const about = [card.permitted ? "" : flagNames()[card.flag], this.screen.posNames[card.pos], `×${card.uses.length}`];
      const word = element("b", { translate: false }, title(card));
      const label = element("label", { className: "tick" }, tick, word, element("span", { className: "faint" }, about.filter(Boolean).join(" · ")));
      this.#rows.set(card, Object.assign(element("li", {}, label), { tick, word }));
    }
    const row = this.#rows.get(card);
    if (card.texts && row.children.length < 2) {
      if (card.correction) row.word.append(` → ${card.correction}`);
      row.append(sentence(card, card.places[0].n, this.screen.language));
    }
    return row;
  }

  #tickAll() {
    this.#ticked = new Set(this.all.checked ? this.#cards : []);
    this.#drawTicks();
  }

  #drawTicks() {
    for (const card of this.#cards) this.#rows.get(card).tick.checked = this.#ticked.has(card);
    this.all.checked = this.#ticked.size > 0 && this.#ticked.size === this.#cards.length;
    const ready = this.#ticked.size && [...this.#ticked].every((card) => card.texts);
    for (const button of this.buttons) button.disabled = !ready;
  }

  #decide(verb) {
    const { deck } = this.screen;
    const [chosen, skipped] = [[], []];
    for (const card of this.#ticked) (verb === "replace" && !card.correction ? skipped : chosen).push(card);
    this.#ticked = new Set(skipped);
    const choice = (card) => ({ card, sentences: [...new Set(card.uses)], replacement: verb === "replace" ? card.correction : "" });
    if (chosen.length) this.screen.take(verb, chosen.map(choice), { keep: true, confirmed: true });
    if (!skipped.length) return;
    const text = plural(
      "{count} word has no sure suggestion, and still waits: {words}.",
      "{count} words have no sure suggestion, and still wait: {words}.",
      { count: skipped.length, words: skipped.map((card) => card.word).join(", ") },
    );
    deck.said = { kind: "warning", text };
    deck.changed();
  }
}
