// The first round: one field, in which a comma ends a word and Enter saves.

import { Shelf } from "./base.js";
import { $, button, fill, inLanguage, marked, say } from "./dom.js";
import { describe } from "./labels.js";
import { plural, t } from "./messages.js";
import { isAnswer, isDone, keyOf } from "./session.js";
import { Checker, drawChips, endsOpen, remark, split, substituted, summary } from "./words.js";

export class Annotate {
  #checker = new Checker();
  #drafts = new Shelf("drafts");
  #keep = [];
  #pasted = false;
  #base = null; // What the field holds if nothing is typed: the task's earlier words.
  #confirmed = null; // The text whose phrase has had its first Enter.
  #previous = null; // The last entry, and its task.
  #turn = null; // The session's turn for which the field was filled.

  constructor(session) {
    this.session = session;
    $("answer").onsubmit = (event) => (event.preventDefault(), this.#save());
    $("reporting").onsubmit = (event) => (event.preventDefault(), this.#sendReport());
    $("field").oninput = (event) => {
      this.#pasted = Boolean($("field").value) && (this.#pasted || /^insertFrom(Paste|Drop)/.test(event.inputType));
      this.#edited();
    };
    $("comment").oninput = () => this.#keepDraft();
    $("none").onclick = () => this.#noneFits();
    $("skip").onclick = () => this.#skip();
    $("back").onclick = () => this.leaveFor(session.neighbour(-1));
    $("report").onclick = () => this.#startReport();
    $("cancel").onclick = () => this.#reporting(false);
    $("revert").onclick = () => this.#put(this.#base);
  }

  /** True while the screen holds something that no entry does. */
  get busy() {
    if (this.#turn !== this.session.turn) return false;
    const words = ({ text, keep }) => JSON.stringify(split(text).map((word) => [word, keep.includes(word)]));
    return words({ text: $("field").value, keep: this.#keep }) !== words(this.#base) || !$("reporting").hidden;
  }

  /** True while an earlier answer is being changed. */
  get editing() {
    return isDone(this.session.shown) && $("reporting").hidden && this.busy;
  }

  /** A task whose change was cut short when the page closed. */
  get interrupted() {
    const keys = new Set(this.#drafts.keys());
    return this.session.history.find((task) => keys.has(task.key) && isDone(task.given) && this.#draft(task));
  }

  draw() {
    const { current, shown, work, turn, revisiting, practising } = this.session;
    const held = this.session.held.find((entry) => keyOf(entry) === current.key)?.given;
    if (this.#turn !== turn) {
      this.#turn = turn;
      this.#base = draftOf(isAnswer(shown) ? shown : (held ?? shown));
      const draft = this.#draft(current) ?? this.#base;
      this.#load(draft);
      $("comment").value = draft.comment ?? "";
      this.#reporting(false);
    }
    for (const id of ["field", "words", "preview"]) Object.assign($(id), inLanguage(work));
    const most = { count: work.maxWords };
    const several = plural("Up to {count} substitute, separated by commas", "Up to {count} substitutes, separated by commas", most);
    say($("prompt"), work.maxWords > 1 ? several : t("One substitute"));
    say($("skip-label"), revisiting ? t("Forward") : t("Skip"));
    $("skip").hidden = $("back").hidden = $("report").hidden = practising;
    $("back").disabled = !this.session.neighbour(-1);
    const rival = isAnswer(shown) && held?.words?.length && held;
    fill($("rival"), rival, () => (rival ? [t("Not counted: {answer}", { answer: describe(rival) }), button(t("Use these words"), () => this.#put(draftOf(rival)))] : []));
    this.#drawWords();
    this.#drawPrevious();
    this.#checker.ask("field", current, this.#typed, () => this.#drawWords());
  }

  focus() {
    ($("reporting").hidden ? $("field") : $("comment")).focus({ preventScroll: true });
  }

  key(event) {
    const command = event.ctrlKey || event.metaKey;
    if (!$("reporting").hidden) return event.key === "Escape" && this.#reporting(false);
    let control;
    if (event.key === "Enter" && command) control = $("none");
    else if (event.key === "ArrowDown" && event.altKey) control = $("skip");
    else if (event.key === "ArrowUp" && event.altKey) control = $("back");
    else if (event.key === "F2") control = $("report");
    else if (event.key === "Escape" && this.editing) control = $("revert");
    if (control) {
      event.preventDefault();
      return event.repeat || control.hidden || control.click();
    }
    // Tab may visit the buttons, but whatever is typed goes to the field.
    const types = event.key.length === 1 || ["Dead", "Backspace", "Escape", "Enter"].includes(event.key);
    const presses = [" ", "Enter"].includes(event.key) && event.target.closest("button, a");
    if (types && !command && !presses) this.focus();
  }

  /** Open another task, once any change to this one's answer is saved. */
  leaveFor(task) {
    if (task === undefined || !this.#settle()) return;
    this.session.go(task);
  }

  /** Have a refused entry's words wait in the field. */
  reopen(entry) {
    this.#drafts.set(entry.item, { ...draftOf(entry), at: this.session.now() });
  }

  get #typed() {
    return split($("field").value);
  }

  get #words() {
    return this.#checker.read(this.session.current, this.#typed, this.#keep, this.session.work.language);
  }

  /** A draft that is older than the task's answer must not hide it. */
  #draft(task) {
    const draft = this.#drafts.get(task.key);
    if (!draft || !isDone(task.given) || draft.at > task.given.at) return draft;
    this.#drafts.delete(task.key);
    return null;
  }

  #keepDraft() {
    const { current, now } = this.session;
    const draft = { text: $("field").value, keep: this.#keep, pasted: this.#pasted, comment: $("comment").value, at: now() };
    if (this.busy && (draft.text || draft.comment)) this.#drafts.set(current.key, draft);
    else this.#drafts.delete(current.key);
  }

  #load(draft) {
    $("field").value = draft.text;
    this.#keep = draft.keep;
    this.#pasted = Boolean(draft.pasted);
    this.#confirmed = null;
    say($("notice"), "");
  }

  #put(draft) {
    this.#load(draft);
    this.#edited();
    this.focus();
  }

  #edited() {
    this.#confirmed = null;
    say($("notice"), "");
    this.#keepDraft();
    this.#drawWords();
    this.#checker.ask("field", this.session.current, this.#typed, () => this.#drawWords());
    this.session.onstatus();
  }

  #drawWords() {
    const { current, work, turn } = this.session;
    if (this.#turn !== turn) return;
    const change = (edit) => (...values) => {
      edit(...values);
      this.#edited();
      this.focus();
    };
    drawChips($("words"), this.#words, {
      replace: change((index, other) => {
        const open = endsOpen($("field").value) ? ", " : "";
        $("field").value = this.#typed.map((typed, n) => (n === index ? other : typed)).join(", ") + open;
      }),
      toggleKeep: change((typed) => {
        this.#keep = this.#keep.includes(typed) ? this.#keep.filter((kept) => kept !== typed) : [...this.#keep, typed];
      }),
    });
    $("revert").hidden = !this.editing;
    $("preview").hidden = work.forms !== "typed";
    const last = work.forms === "typed" && this.#typed.pop();
    fill($("preview"), [current.text, last], () => (last ? marked(substituted(current.text, last), "strong") : []));
  }

  /** A quick typist has moved on before the check comes back, and is told here. */
  #drawPrevious() {
    const { task, entry } = this.#previous ?? {};
    if (entry?.kind !== "words" || task.practice) return say($("previous"), entry?.kind === "report" ? t("Sentence reported.") : "");
    const words = this.#checker.read(task, entry.words, entry.keep, this.session.work.language);
    say($("previous"), t("Last answer, for “{target}”: {words}", { target: task.lemma, words: words.map(summary).join(", ") }));
  }

  #objection() {
    const { maxWords, phrases } = this.session.work;
    const words = this.#words;
    const counted = words.filter((word) => word.status === "counted");
    const invalid = words.find((word) => word.status === "invalid");
    if (invalid) return remark(invalid);
    if (!words.length) return t("Type a substitute, or choose “None fits”.");
    if (!counted.length) return t("The target itself does not count. Give another word.");
    if (counted.length > maxWords) return t("At most {count}: remove some.", { count: maxWords });
    const phrase = counted.find((word) => word.flag === "phrase")?.typed;
    if (!phrase) return null;
    if (!phrases) return t("“{phrase}” is a phrase: single words only.", { phrase });
    if (this.#confirmed === $("field").value) return null;
    this.#confirmed = $("field").value;
    return t("“{phrase}” is a phrase. Enter again keeps it; a comma separates two words.", { phrase });
  }

  /** Whether the words can be saved. If not, the person is told why. */
  #acceptable() {
    const objection = this.#objection();
    say($("notice"), objection ?? "");
    return !objection;
  }

  /** The entry for what the field holds, which then needs no draft. */
  #entry(kind, comment) {
    const task = this.session.current;
    const words = this.#typed;
    const entry = { kind, words, keep: this.#keep.filter((word) => words.includes(word)), pasted: this.#pasted, comment };
    this.#previous = { task, entry };
    this.#drafts.delete(task.key);
    if (kind === "words") this.#checker.ask("previous", task, words, () => this.#drawPrevious());
    return entry;
  }

  /** Save a change to an earlier answer. False if it cannot be saved as it is. */
  #settle() {
    if (!this.editing) return true;
    if (!this.#acceptable()) return false;
    this.#base = draftOf(this.session.record(this.#entry("words")));
    return true;
  }

  async #save() {
    const { current, turn } = this.session;
    if (!current) return;
    // Only the server knows whether the target counts here, as it does in "type the word [table]".
    const text = $("field").value;
    if (this.#words.length && this.#words.every((word) => word.likeTarget)) {
      await this.#checker.check(current, this.#typed);
      if (turn !== this.session.turn || text !== $("field").value) return;
    }
    if (this.#acceptable()) this.session.enter(this.#entry("words"));
  }

  #noneFits() {
    if (this.#typed.length) say($("notice"), t("Empty the field first, or save your words."));
    else this.session.enter(this.#entry("none"));
  }

  #skip() {
    const { revisiting, shown } = this.session;
    if (revisiting || isDone(shown)) this.leaveFor(this.session.neighbour(1));
    else this.session.enter(this.#entry("skip"));
  }

  #startReport() {
    if (this.#settle()) this.#reporting(true);
  }

  #sendReport() {
    const comment = $("comment").value.trim();
    this.#reporting(false);
    this.session.enter(this.#entry("report", comment));
  }

  #reporting(on) {
    $("reporting").hidden = !on;
    $("answering").hidden = on;
    this.focus();
  }
}

function draftOf(given) {
  return { text: (given?.words ?? []).join(", "), keep: given?.keep ?? [], pasted: given?.pasted, comment: given?.comment };
}
