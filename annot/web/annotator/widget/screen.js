// The frame around either round: which panel shows, the sentence, the keys, the language.

import { Annotate } from "./annotate.js";
import { call, start } from "./base.js";
import { $, element, fill, inLanguage, marked, say } from "./dom.js";
import { describe, drawLabels, posName } from "./labels.js";
import { reader, speak, t } from "./messages.js";
import { Guide, Rest, drawLesson, drawList } from "./panels.js";
import { Rate } from "./rate.js";
import { isDone } from "./session.js";
import { Status } from "./status.js";

const ADVANCING = "#none, #skip, #unknown, #grades, #start, #continue";
// For each panel but the task's, what takes the focus.
const PANELS = { task: null, guide: "start", list: "search", lesson: "continue", rest: "rest-title" };

export class Screen {
  #overlay = null; // "guide" or "list"
  #drawn = {};
  #typedBlind = false; // Words were typed at guidelines that came unasked: their Enter must not close them.
  #unfolded = false;

  constructor(session) {
    this.session = session;
    this.rounds = { answers: new Annotate(session), ratings: new Rate(session) };
    Object.assign(this, { status: new Status(session, this), guide: new Guide(session), rest: new Rest(session) });
    session.busy = () => this.#round.busy;
    session.onchange = () => this.#draw();
    session.onstatus = () => this.status.draw();
    this.#wire();
    if (session.open) session.go(this.rounds.answers.interrupted);
    this.#translate();
  }

  get editing() {
    return this.#round.editing;
  }

  /** Go to a task, if need be with the words of a refused entry. */
  open(task, refused) {
    this.show(null);
    if (refused) this.#round.reopen(refused);
    this.#round.leaveFor(task);
  }

  show(overlay) {
    if (this.#overlay === "guide") this.guide.markRead();
    this.#overlay = overlay;
    this.#typedBlind = false;
    $("search").value = "";
    const { session } = this;
    session.wantsAll = overlay === "list";
    if (session.wantsAll && session.history.filter((task) => isDone(task.given)).length < session.done) session.refresh();
    this.#draw();
  }

  get #round() {
    return this.rounds[this.session.current?.round ?? this.session.work.round];
  }

  #wire() {
    $("name").textContent = start.name;
    $("desk").hidden = !start.desk || start.embedded;
    $("leave").hidden = $("who").hidden = start.embedded;
    $("start").onclick = $("close-list").onclick = () => this.show(null);
    $("open-guide").onclick = () => this.show("guide");
    $("open-list").onclick = () => this.show("list");
    $("continue").onclick = () => this.#leaveLesson();
    $("unfold").onclick = () => ((this.#unfolded = !this.#unfolded), this.#draw());
    $("search").oninput = () => this.#draw();
    $("tongue").append(...Object.entries(start.tongues).map(([value, name]) => element("option", { value, lang: value }, name)));
    $("tongue").onchange = () => this.#switchTongue($("tongue").value);
    addEventListener("keydown", (event) => this.#key(event), true);
    addEventListener("visibilitychange", () => this.#draw());
    // A button must not take the focus from the field, or a phone would fold its keyboard.
    addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
    // The second half of a double click would answer the next task, unseen.
    addEventListener("click", (event) => event.detail > 1 && event.target.closest(ADVANCING) && event.stopPropagation(), true);
    addEventListener("click", (event) => {
      if (this.#drawn.panel === "task" && getSelection().isCollapsed && !event.target.closest("select")) this.#round.focus();
    });
  }

  #draw() {
    const { current, lesson, work, turn } = this.session;
    if (current && !lesson && !this.#round.busy && this.guide.unread) this.#overlay ??= "guide";
    const panel = this.#overlay ?? (lesson ? "lesson" : current ? "task" : "rest");
    const before = this.#drawn;
    this.#drawn = { panel, turn, item: current?.item };
    for (const id in PANELS) $(id).hidden = id !== panel;
    this.session.watch(panel === "task" && !document.hidden);
    say($("title"), work.title || "lexgold");
    document.title = work.title || "lexgold";
    if (panel !== "task") delete $("sentence").dataset.item;
    if (panel === "task") this.#drawTask();
    else if (panel === "guide") this.guide.draw();
    else if (panel === "list") drawList(this.session, (task) => this.open(task));
    else if (panel === "lesson") drawLesson(this.session);
    else this.rest.draw();
    this.status.draw();
    if (panel === "task" && (before.panel !== panel || before.turn !== turn)) {
      this.#round.focus();
      if (before.panel !== panel || before.item !== current.item) revealTarget();
    } else if (before.panel !== panel) {
      $(PANELS[panel]).focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }

  #drawTask() {
    const { current, shown, work, caughtUp } = this.session;
    const hasNeighbours = Boolean(current.previous || current.next);
    const unfolded = hasNeighbours && this.#unfolded;
    const neighbour = (text) => unfolded && text && element("span", { className: "neighbour" }, ` ${text} `);
    Object.assign($("sentence"), inLanguage(work)).dataset.item = current.item;
    fill($("sentence"), [current.item, current.text, unfolded], () => [
      element("span", {}, neighbour(current.previous), ...marked(current.text, "mark"), neighbour(current.next)),
    ]);
    $("unfold").hidden = !hasNeighbours;
    $("unfold").setAttribute("aria-expanded", unfolded);
    const notes = [
      posName(current.pos),
      shown && (isDone(shown) ? t("you gave: {answer}", { answer: describe(shown) }) : t("skipped earlier")),
      caughtUp && t("the last one was answered in another window"),
    ].filter(Boolean);
    fill($("about"), [current.lemma, notes], () => [element("b", inLanguage(work), current.lemma), ...notes.map((note) => ` · ${note}`)]);
    $("annotating").hidden = current.round !== "answers";
    $("rating").hidden = current.round !== "ratings";
    this.#round.draw();
  }

  #leaveLesson() {
    if (!this.session.lesson?.feedback) return;
    this.session.lesson = null;
    this.#draw();
  }

  async #switchTongue(tongue) {
    try {
      // Inside the desk, the choice must not change the desk's own language.
      speak(tongue, await (start.embedded || start.trial ? call("language", undefined, tongue) : call("language", tongue)));
      await this.session.refresh();
    } catch {
      // The menu goes back to the language in use.
    }
    this.#drawn = {};
    this.#translate();
  }

  #translate() {
    document.documentElement.lang = $("tongue").value = reader.tongue;
    drawLabels();
    this.#draw();
  }

  #key(event) {
    // The Enter that ends a composition, or that is held down, is not a wish to save. Safari marks it 229.
    const accidental = event.repeat || event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && accidental) return event.preventDefault();
    if (event.isComposing || event.target.closest("select")) return;
    const { panel } = this.#drawn;
    const plain = !event.altKey && !event.ctrlKey;
    const wanted = plain && { F1: "guide", F4: "list" }[event.key];
    const confirms = event.key === "Enter" && !event.target.closest("nav, .banner");
    if (wanted) this.show(this.#overlay === wanted ? null : wanted);
    else if (this.#overlay && event.key === "Escape") this.show(null);
    else if (panel === "guide" && confirms) this.#typedBlind ? (this.#typedBlind = false) : this.show(null);
    else if (panel === "guide" && /^\S$/u.test(event.key) && plain && !event.metaKey) this.#typedBlind = true;
    else if (panel === "lesson" && confirms) this.#leaveLesson();
    else if (panel === "task" && plain && event.key === "F3" && !$("unfold").hidden) $("unfold").click();
    else if (panel === "task") return this.#round.key(event);
    else if (panel === "rest" && event.key === "ArrowUp") this.session.go(this.session.neighbour(-1));
    else return;
    event.preventDefault();
  }
}

/** On a small screen, the last task may have left the page scrolled, and a long sentence scrolls by itself. */
function revealTarget() {
  const [sentence, target] = [$("sentence"), $("sentence").querySelector("mark")];
  sentence.scrollTop = target.offsetTop - sentence.clientHeight / 2;
  const top = sentence.getBoundingClientRect().top + scrollY;
  const bottom = $("field").getBoundingClientRect().bottom + scrollY;
  scrollTo(0, Math.min(top, Math.max(bottom + 8 - innerHeight, 0)));
  if (start.embedded) target.scrollIntoView({ block: "nearest" }); // The desk around the page scrolls too.
}
