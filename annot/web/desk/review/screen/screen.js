// The review screen: the choices above, a card or a list, and the last decisions beside it.

import { element, fill, say } from "../widget/dom.js";
import { plural, speak, t } from "../widget/messages.js";
import { CardView } from "./card.js";
import { Deck } from "./deck.js";
import { ListView } from "./list.js";
import { action, flagNames, labelled, offer } from "./pieces.js";

const CARDS_AHEAD = 40;
const SEARCH_PAUSE_MS = 250;

let deck; // It outlives the screen, so that steps are still sent after a change of page.
let current;

/** Streamlit calls this again at each drawing of the page, with the same parent. */
export function mount(parent, data) {
  if (parent.contains(current?.node ?? null) && current.tongue === data.tongue) return;
  speak(data.tongue, data.messages);
  deck ??= new Deck(data, () => current.draw());
  if (!deck.said?.lasting) deck.said = null;
  deck.outbox.tongue = data.tongue;
  current?.node.remove();
  current = new Screen(data, current);
  parent.append(current.node);
  current.reload();
}

document.addEventListener("keydown", (event) => current?.node.isConnected && current.key(event), true);

class Screen {
  constructor({ tongue, language, posNames }, former) {
    Object.assign(this, { deck, tongue, language, posNames });
    this.card = new CardView(this);
    this.list = new ListView(this);
    this.kind = element("select", { onchange: () => this.#kindChosen() });
    this.search = element("input", { type: "search", maxLength: 100, oninput: () => this.#searched() });
    this.covers = element("select", { onchange: () => (this.draw(), this.#focus()) });
    offer(this.covers, [
      ["target", t("the target words shown")],
      ["sentence", t("the sentences shown")],
      ["campaign", t("the whole campaign")],
    ]);
    this.covers.value = former?.scope ?? "target";
    this.reason = element("input", { type: "text", maxLength: 2000 });
    this.listed = element("input", { type: "checkbox", onchange: () => (this.draw(), this.#focus()) });
    this.undo = action("", "↑", () => deck.undo(), "undo");
    this.log = element("ol", { className: "recent" });
    this.said = element("div", { className: "said", role: "status" });
    this.unsent = element("p", { className: "faint unsent" });
    this.empty = element("div", { className: "note" });
    const listed = element("label", { className: "tick" }, this.listed, t("Several at once"));
    const choices = [labelled(t("Show"), this.kind), labelled(t("Search"), this.search), listed];
    const terms = [labelled(t("A decision covers"), this.covers), labelled(t("Reason (optional)"), this.reason)];
    this.terms = element("div", { className: "row choices" }, ...terms);
    this.node = element(
      "div",
      { className: "review" },
      element("div", { className: "row choices" }, ...choices),
      element("section", {}, this.empty, this.card.node, this.list.node, this.terms),
      element("aside", {}, this.said, element("h2", {}, t("Your last decisions")), this.undo, this.log, this.unsent),
    );
  }

  get scope() {
    return this.covers.value;
  }

  async reload(pause = 0) {
    await deck.load(this.kind.value === "any" ? this.search.value : null, pause);
    if (![this.search, this.reason].includes(document.activeElement)) this.#focus();
  }

  take(verb, choices, options) {
    const reason = this.reason.value;
    this.reason.value = ""; // A reason is for one decision.
    deck.take(verb, choices, { ...options, scope: this.scope, reason });
    this.#focus();
    // Answers may have come in meanwhile.
    if (this.kind.value !== "any" && !deck.matching(this.kind.value, "").length && !this.listed.checked) this.reload();
  }

  key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.key === "Enter" && [this.search, this.reason].includes(event.target)) return this.#focus();
    const elsewhere = event.target !== this.card.field;
    if (elsewhere && event.target.closest("input, select, textarea, a, summary, [role=radio]")) return;
    if (elsewhere && (event.key === "Tab" || (event.target.closest("button") && ["Enter", " "].includes(event.key)))) return;
    if (this.listed.checked || event.key === "Shift") return;
    if (event.repeat && !this.card.field.value) return event.preventDefault(); // A key held down decides once.
    if (elsewhere) this.#focus();
    if (event.key === "ArrowUp" && !this.card.field.value) deck.undo();
    else if (this.card.node.hidden || !this.card.key(event)) return;
    event.preventDefault();
  }

  draw() {
    const cards = deck.loaded ? deck.matching(this.kind.value, this.search.value) : [];
    this.card.node.hidden = !cards.length || this.listed.checked;
    this.list.node.hidden = !cards.length || !this.listed.checked;
    this.terms.hidden = !cards.length;
    this.terms.style.order = this.listed.checked ? -1 : 0;
    this.empty.hidden = cards.length > 0;
    if (!cards.length) this.#drawEmpty();
    else if (this.listed.checked) this.list.show(cards);
    else {
      this.card.show(cards[0]);
      if (cards.slice(0, CARDS_AHEAD / 2).some((card) => !card.asked)) deck.detail(cards.slice(0, CARDS_AHEAD));
    }
    this.#drawKinds();
    this.#drawSteps();
  }

  #drawKinds() {
    if (this.kind.value === "any") return;
    const counted = (kind, name) => [kind, `${name} (${deck.matching(kind, "").length.toLocaleString(this.tongue)})`];
    const flags = Object.entries(flagNames()).filter(([flag]) => flag === this.kind.value || deck.matching(flag, "").length);
    offer(this.kind, [
      counted("", t("To review")),
      ...flags.map(([flag, name]) => counted(flag, `– ${name}`)),
      counted("phrases", t("Permitted phrases")),
      ["any", t("Any substitute")],
    ]);
  }

  #drawEmpty() {
    const finished = deck.loaded && !this.kind.value && !this.search.value.trim();
    const count = deck.matching("phrases", "").length;
    this.empty.className = `note ${finished ? "success" : "info"}`;
    const text = finished ? t("Nothing is waiting for review.") : deck.loaded ? t("No word matches.") : t("Loading…");
    const label = plural("Glance over {count} permitted phrase", "Glance over {count} permitted phrases", { count });
    const glance = () => ((this.kind.value = "phrases"), this.#kindChosen());
    fill(this.empty, [text, count], () => [text, " ", finished && count && action(label, "", glance, "quiet")]);
  }

  #drawSteps() {
    const { recent, said, outbox } = deck;
    this.undo.disabled = !recent.length;
    say(this.undo.firstChild, recent.length ? t("Undo: {step}", { step: recent[0].summary }) : t("Nothing to undo"));
    const line = ({ summary, effect, pending, incomplete }) =>
      element("li", { className: pending ? "faint" : "" }, summary, element("span", { className: incomplete ? "doubt" : "faint" }, effect ?? ""));
    this.log.replaceChildren(...recent.map(line));
    this.unsent.dataset.unsent = outbox.size;
    const waiting = plural("{count} decision is not saved yet.", "{count} decisions are not saved yet.", { count: outbox.size });
    const cause = outbox.trouble || t("The server does not answer. Trying again…");
    say(this.unsent, outbox.trouble === null ? "" : `${outbox.size ? waiting : ""} ${cause}`);
    const close = () => ((deck.said = null), this.draw(), this.#focus());
    const buttons = [said?.again && action(t("Record mine anyway"), "", said.again), said?.lasting && action(t("Close"), "", close)];
    fill(this.said, said, () => [said && element("div", { className: `note ${said.kind}` }, element("p", {}, said.text), ...buttons)]);
  }

  #kindChosen() {
    const any = this.kind.value === "any";
    this.listed.checked = any || this.kind.value === "phrases";
    this.search.placeholder = any ? t("A substitute or a target word") : "";
    if (any || this.wasAny) this.reload();
    this.wasAny = any;
    this.draw();
    this.#focus();
  }

  #searched() {
    if (this.kind.value === "any") this.reload(SEARCH_PAUSE_MS);
    else this.draw();
  }

  #focus() {
    if (!this.card.node.hidden && matchMedia("(pointer: fine)").matches) this.card.field.focus({ preventScroll: true });
  }
}
