// The frame around either round: progress, guidelines, the sentence, the list of one's answers, warnings.

import { $, Shelf, button, call, element, reader, say, start, t } from "./base.js";
import { isDone, keyOf } from "./session.js";

const LISTED = 300;
const ADVANCING = "#none, #skip, #unknown, #grades";
const PANELS = ["guide", "task", "rest", "list"];

const posName = (pos) =>
  ({ n: t("noun", "nom"), v: t("verb", "verbe"), a: t("adjective", "adjectif"), r: t("adverb", "adverbe") })[pos];
const marked = ([before, form, after], tag) => [before, element(tag, {}, form), after];

export class Screen {
  #overlay = null; // "guide" or "list"
  #drawn = {};

  /** `round` draws the task: it has `draw(isNew)`, `focus()`, `key(event)`, `describe(entry)` and `reopen(entry)`. */
  constructor(session, round, outboxes) {
    Object.assign(this, { session, round, outboxes, seen: new Shelf("guidelines") });
    if (!session.work.done && session.current && !session.history.length && !this.seen.get(session.work.round)) {
      this.#overlay = "guide";
    }
    session.onchange = () => this.draw();
    for (const outbox of outboxes) outbox.onchange = () => this.#drawStatus();
    $("name").textContent = start.name;
    $("desk").hidden = !start.desk;
    $("start").onclick = $("close-list").onclick = () => this.#show(null);
    $("open-guide").onclick = () => this.#show("guide");
    $("open-list").onclick = () => this.#show("list");
    $("search").oninput = () => this.#drawList();
    $("tongue").onclick = () => this.#switchTongue();
    addEventListener("keydown", (event) => this.#key(event), true);
    // A button must not take the focus from the field, or a phone would fold its keyboard.
    addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
    // The second half of a double click would answer the next task, unseen.
    addEventListener("click", (event) => event.detail > 1 && event.target.closest(ADVANCING) && event.stopPropagation(), true);
    addEventListener("click", () => this.#onTask && getSelection().isCollapsed && round.focus());
    this.#translate();
  }

  get #onTask() {
    return !this.#overlay && Boolean(this.session.current);
  }

  draw() {
    const { current, work } = this.session;
    const panel = this.#overlay ?? (current ? "task" : "rest");
    const before = this.#drawn;
    this.#drawn = { panel, task: panel === "task" ? current : null };
    for (const id of PANELS) $(id).hidden = id !== panel;
    document.title = $("title").textContent = work.title || "lexgold";
    this.#drawStatus();
    const entering = before.panel !== panel;
    if (panel !== "task") delete $("sentence").dataset.item;
    if (panel === "task") this.#drawTask(before);
    else if (panel === "rest") this.#drawRest();
    else if (panel === "list") this.#drawList();
    else this.#drawGuide();
    if (entering && panel !== "task") $({ guide: "start", rest: "rest-title", list: "search" }[panel]).focus({ preventScroll: true });
  }

  #drawTask(before) {
    const { current, work } = this.session;
    const isNew = before.task !== current;
    if (before.task?.item !== current.item) {
      $("sentence").dataset.item = current.item;
      $("sentence").replaceChildren(element("span", { lang: work.language }, ...marked(current.text, "mark")));
    }
    const notes = [posName(current.pos)];
    if (current.given?.kind === "skip") notes.push(t("skipped earlier", "phrase passée plus tôt"));
    else if (current.given) notes.push(t("you gave: ", "votre réponse : ") + this.round.describe(current.given));
    const about = ` · ${notes.join(" · ")}`;
    if ($("about").textContent !== current.lemma + about) {
      $("about").replaceChildren(element("b", { lang: work.language }, current.lemma), about);
    }
    this.round.draw(isNew);
    if (isNew) this.round.focus();
  }

  #drawStatus() {
    const { done, work, held } = this.session;
    Object.assign($("progress"), { max: Math.max(work.total, 1), value: done });
    say($("count"), `${done} / ${work.total}`);
    const unsent = this.outboxes.reduce((sum, outbox) => sum + outbox.unsent.keys().length, 0);
    const trouble = this.outboxes.find((outbox) => outbox.trouble)?.trouble;
    $("unsent").dataset.unsent = unsent;
    $("unsent").className = trouble ? "failing" : "";
    const refused = this.session.outbox.refused.keys().length;
    const sent = refused ? t(`${refused} to correct`, `${refused} à corriger`) : t("All saved", "Tout est enregistré");
    say($("unsent"), unsent ? t(`${unsent} unsent`, `${unsent} à envoyer`) : sent);
    const late = t(
      "The round had closed. Your last answers are stored, and the organiser will decide whether they count.",
      "La collecte était close. Vos dernières réponses sont conservées ; l’organisation décidera si elles comptent.",
    );
    say($("trouble"), trouble ? this.#explain(trouble) : held ? late : "");
    this.#drawRefused();
  }

  #explain(trouble) {
    const cause = trouble[reader.tongue] ?? t("The server is out of reach.", "Le serveur est injoignable.");
    const kept = this.outboxes.some((outbox) => outbox.unsent.volatile.size)
      ? t("Keep this tab open until all is saved.", "Gardez cet onglet ouvert jusqu’à l’enregistrement.")
      : t("Your answers wait on this device: you can carry on.", "Vos réponses attendent sur cet appareil : continuez.");
    return `${cause} ${kept}`;
  }

  #drawRefused() {
    const { refused } = this.session.outbox;
    const [entry] = refused.values();
    const shown = `${entry?.id} ${reader.tongue}`;
    if ($("refused").dataset.shown === shown) return;
    $("refused").dataset.shown = shown;
    if (!entry) return $("refused").replaceChildren();
    const task = () => this.session.tasks.get(keyOf(entry));
    const correct = () => {
      this.round.reopen(entry);
      this.#drawn = {};
      this.#open(task());
    };
    const discard = () => {
      refused.delete(entry.id);
      this.#drawStatus();
    };
    $("refused").replaceChildren(
      `${t("Not saved:", "Non enregistré :")} ${this.round.describe(entry)}. ${entry.why[reader.tongue]}`,
      task() ? button(t("Correct it", "Corriger"), correct) : "",
      button(t("Discard", "Abandonner"), discard),
    );
  }

  #drawRest() {
    const { work, done } = this.session;
    const resumes = t("This page will resume by itself.", "Cette page reprendra d’elle-même.");
    const changes = t("You can still change your answers: see “My answers”.", "Vous pouvez encore les modifier dans « Mes réponses ».");
    let lines = [t("Waiting for the next sentences…", "En attente des phrases suivantes…"), resumes];
    if (work.state === "paused") lines = [t("The round is paused", "La collecte est en pause"), resumes];
    else if (work.state === "closed") lines = [t("The round is closed", "La collecte est close"), t("Thank you!", "Merci !")];
    else if (!work.total) lines = [t("There is nothing to do for now", "Il n’y a rien à faire pour l’instant"), resumes];
    else if (done >= work.total) lines = [t("All done. Thank you!", "Vous avez donné toutes vos réponses. Merci !"), changes];
    say($("rest-title"), lines[0]);
    say($("rest-text"), lines[1]);
  }

  #drawGuide() {
    const blocks = [];
    for (const line of this.session.work.guidelines[reader.tongue].split("\n").filter((text) => text.trim())) {
      const parts = line.replace(/^- /, "").split(/\[([^\][]*)\]/);
      const content = parts.map((part, index) => (index % 2 ? element("strong", {}, part) : part));
      if (!line.startsWith("- ")) blocks.push(element("p", {}, ...content));
      else if (blocks.at(-1)?.tagName === "UL") blocks.at(-1).append(element("li", {}, ...content));
      else blocks.push(element("ul", {}, element("li", {}, ...content)));
    }
    $("guidelines").replaceChildren(...blocks);
  }

  #drawList() {
    const wanted = $("search").value.trim().toLowerCase();
    const label = (task) => [task.substitute, this.round.describe(task.given)].filter(Boolean).join(" → ");
    const found = this.session.history
      .reverse()
      .filter((task) => `${task.text.join("")} ${task.lemma} ${label(task)}`.toLowerCase().includes(wanted));
    const focused = document.activeElement.value;
    const rows = found.slice(0, LISTED).map((task) => {
      const options = { type: "button", value: task.key, disabled: this.session.work.state !== "open" };
      const content = [...marked(task.text, "strong"), element("b", {}, label(task))];
      return element("button", { ...options, onclick: () => this.#open(task) }, ...content);
    });
    $("entries").replaceChildren(...rows.map((row) => element("li", {}, row)));
    if (document.activeElement === document.body) rows.find((row) => row.value === focused)?.focus();
    const hidden = found.length - rows.length;
    const more = t(`${hidden} more: search to find them.`, `${hidden} de plus : cherchez pour les retrouver.`);
    say($("more"), hidden ? more : found.length ? "" : t("Nothing here yet.", "Rien pour l’instant."));
  }

  #open(task) {
    this.#overlay = null;
    this.session.open(task);
  }

  #show(overlay) {
    if (this.#overlay === "guide") this.seen.set(this.session.work.round, true);
    this.#overlay = overlay;
    if (overlay === "list" && this.session.history.filter(isDone).length < this.session.done) this.session.refresh(true);
    this.session.open(this.session.current); // Time spent reading is not time spent on the sentence.
  }

  #switchTongue() {
    reader.tongue = t("fr", "en");
    call("language", reader.tongue).catch(() => {});
    this.#translate();
  }

  #translate() {
    document.documentElement.lang = reader.tongue;
    $("tongue").lang = t("fr", "en");
    for (const node of document.querySelectorAll("[data-en]")) node.textContent = node.dataset[reader.tongue];
    this.draw();
  }

  #key(event) {
    // The Enter that ends a composition, or that is held down, is not a wish to save. Safari marks it 229.
    const accidental = event.repeat || event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && accidental) return event.preventDefault();
    if (event.isComposing) return;
    const wanted = { F1: "guide", F4: "list" }[event.key];
    const starts = this.#overlay === "guide" && event.key === "Enter" && !event.target.closest("nav");
    if (wanted && !event.altKey && !event.ctrlKey) this.#show(this.#overlay === wanted ? null : wanted);
    else if (starts || (this.#overlay && event.key === "Escape")) this.#show(null);
    else if (this.#onTask) return this.round.key(event);
    else if (!this.#overlay && event.key === "ArrowUp") this.session.step(-1);
    else return;
    event.preventDefault();
  }
}
