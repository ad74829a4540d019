// One word at a time. The focus stays in the field, so letters are always text and the arrows decide.

import { element, fill, say } from "../widget/dom.js";
import { plural, t } from "../widget/messages.js";
import { action, flagNames, labelled, offer, sentence, title } from "./pieces.js";

const SENTENCES = 3;
const CHECK_PAUSE_MS = 120;

export class CardView {
  card = null;
  #drawn = null;
  #checks = new Map();
  #warned = null; // The doubtful replacement that a second Enter confirms.
  #keep = false;
  #unfolded = false;
  #timer;

  /** `screen` gives the deck, the language, the scope and the reason. */
  constructor(screen) {
    this.screen = screen;
    this.top = element("div", { className: "subject" });
    this.field = element("input", { type: "text", autocomplete: "off", spellcheck: false, maxLength: 100 });
    Object.assign(this.field, { ariaLabel: t("Replace with"), dir: screen.language.direction, autocapitalize: "off" });
    this.field.oninput = () => this.#typed();
    this.where = element("select", { onchange: () => this.field.focus() });
    this.whereLabel = labelled(t("Where"), this.where);
    this.hint = element("div", { className: "hint", ariaLive: "polite" });
    this.buttons = {
      reject: action("", "←", () => this.#decide("reject")),
      accept: action("", "→", () => this.#decide("accept")),
      replace: action(t("Replace"), "⏎", () => this.#replace(), "primary"),
      putOff: action(t("Put off"), "↓", () => screen.deck.putOff(this.card)),
    };
    const { reject, accept, replace, putOff } = this.buttons;
    this.replacing = element("div", { className: "row" }, this.field, replace);
    const deciding = element("div", { className: "row" }, reject, accept, putOff, this.whereLabel);
    this.node = element("div", { className: "card" }, this.top, this.replacing, this.hint, deciding);
  }

  show(card) {
    if (card !== this.card) {
      [this.card, this.#warned, this.#keep, this.#unfolded] = [card, null, false, false];
      this.field.value = this.where.value = "";
    }
    const state = [card, card.uses, card.texts, this.#unfolded];
    if (state.some((part, index) => part !== this.#drawn?.[index])) this.#draw(card);
    this.#drawn = state;
    const places = this.#places();
    offer(this.where, [["", t("In all {count}", { count: places.length })], ...places.map((name) => [name, name])]);
    this.whereLabel.hidden = places.length < 2;
    this.#drawHint();
  }

  /** Returns whether the key was ours. */
  key(event) {
    if (event.key === "Enter") return this.#replace(), true;
    if (this.field.value) return false;
    const suggestion = /^[1-9]$/.test(event.key) && this.card.suggestions?.[event.key - 1];
    if (suggestion) return this.#decide("replace", suggestion), true;
    const button = { ArrowLeft: "reject", ArrowRight: "accept", ArrowDown: "putOff" }[event.key];
    this.buttons[button]?.click();
    return Boolean(button);
  }

  #draw(card) {
    const report = card.word === null;
    const uses = plural("{count} use", "{count} uses", { count: card.uses.length });
    const about = [flagNames()[card.flag], this.screen.posNames[card.pos], report ? "" : uses].filter(Boolean);
    const numbers = [...new Set(card.uses)];
    const shown = numbers.filter((n) => card.texts?.[n]).slice(0, this.#unfolded ? undefined : SENTENCES);
    const count = numbers.length - shown.length;
    const unfold = () => ((this.#unfolded = true), this.show(card));
    const more = plural("… and {count} more sentence", "… and {count} more sentences", { count });
    this.top.replaceChildren(
      element("p", { className: "word", translate: false }, element("b", {}, report ? "" : title(card)), " ", element("span", {}, about.join(" · "))),
      ...shown.map((n) => sentence(card, n, this.screen.language)),
      ...(card.reports ?? []).map(([name, comment]) => element("p", {}, t("{name} reported: {comment}", { name, comment }))),
      card.texts && count ? (this.#unfolded ? more : action(more, "", unfold, "quiet")) : "",
    );
    say(this.buttons.reject.firstChild, report ? t("Withdraw the sentence") : t("Reject"));
    say(this.buttons.accept.firstChild, report ? t("Keep it") : t("Accept as it is"));
    this.replacing.hidden = report;
    this.field.placeholder = card.correction ?? t("Type a replacement");
  }

  /** The target words or the sentences that the decision can be narrowed to. */
  #places() {
    const { card, screen } = this;
    if (screen.scope === "campaign" || !card.places) return [];
    const open = new Set(card.uses);
    return [...new Set(card.places.filter((place) => open.has(place.n)).map((place) => this.#name(place)))];
  }

  #name(place) {
    return this.screen.scope === "sentence" ? place.id : place.target;
  }

  get #text() {
    return this.field.value.trim();
  }

  get #check() {
    return this.#checks.get(`${this.card.pos} ${this.#text}`);
  }

  #typed() {
    [this.#warned, this.#keep] = [null, false];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), CHECK_PAUSE_MS);
    this.#drawHint();
  }

  async #ask() {
    const [text, { pos }] = [this.#text, this.card];
    if (!text || this.#check) return;
    this.#checks.set(`${pos} ${text}`, await this.screen.deck.outbox.insist("check", { text, pos }));
    this.#drawHint();
  }

  #drawHint() {
    fill(this.hint, [this.#text, this.#check, this.#warned, this.#keep, this.card.suggestions], () => this.#hints());
  }

  #hints() {
    const [text, check] = [this.#text, this.#check];
    const pick = (word, index) => action(word, text ? "" : `${index + 1}`, () => this.#decide("replace", word));
    const toggle = () => ((this.#keep = !this.#keep), this.#drawHint(), this.field.focus());
    const parts = [];
    if (!text) parts.push(...(this.card.suggestions ?? []).map(pick));
    else if (check?.refused) parts.push(element("span", { className: "doubt" }, check.refused));
    else if (check) {
      const lemma = this.#keep ? check.kept : check.lemma;
      parts.push(element("span", {}, lemma === text ? text : `${text} → ${lemma}`));
      if (check.flag) parts.push(element("span", { className: "doubt" }, `(${flagNames()[check.flag]})`));
      parts.push(...check.suggestions.map(pick));
      if (check.kept !== check.lemma) parts.push(action(this.#keep ? t("use the lemma") : t("keep as typed"), "", toggle, "quiet"));
      if (lemma === this.card.word) parts.push(element("span", { className: "doubt" }, t("That is the same word.")));
      else if (this.#warned) parts.push(element("span", { className: "doubt" }, t("Press Enter again to use it all the same.")));
    }
    return parts;
  }

  async #replace() {
    const [card, text] = [this.card, this.#text];
    if (card.word === null) return;
    if (!text) return card.correction ? this.#decide("replace", card.correction) : this.field.focus();
    const confirmed = this.#warned === text; // Read now: only a key pressed after the warning confirms.
    if (!this.#check) await this.#ask();
    if (card !== this.card || text !== this.#text) return;
    const check = this.#check;
    if (check.refused || (this.#keep ? check.kept : check.lemma) === card.word) return this.field.focus();
    if (["unknown", "pos"].includes(check.flag) && !confirmed) {
      this.#warned = text;
      this.#drawHint();
      return this.field.focus();
    }
    this.#decide("replace", text, { keep: this.#keep, confirmed });
  }

  /** A suggestion is a finished word: it is taken as it stands. */
  #decide(verb, replacement = "", options = { keep: true, confirmed: true }) {
    const { card } = this;
    if (!card.texts || !card.uses.length) return; // Its sentences have not been on screen.
    const only = this.whereLabel.hidden ? "" : this.where.value;
    const open = new Set(card.uses);
    const places = card.places.filter((place) => open.has(place.n) && (!only || this.#name(place) === only));
    this.field.value = this.where.value = "";
    this.screen.take(verb, [{ card, sentences: places.map((place) => place.n), replacement }], options);
  }
}
