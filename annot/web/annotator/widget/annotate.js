// The first round: one field, in which a comma ends a word and Enter saves.

import { $, Shelf, reader, say, t } from "./base.js";
import { isDone } from "./session.js";
import { Checker, chip, reading, remark, split } from "./words.js";

export class Annotate {
  #checker = new Checker();
  #drafts = new Shelf("drafts");
  #keep = [];
  #confirmed = null; // The text whose phrase has had its first Enter.
  #previous = null;
  #reported = false;
  #chips = "";

  constructor(session) {
    this.session = session;
    $("answer").onsubmit = (event) => (event.preventDefault(), this.#save());
    $("reporting").onsubmit = (event) => (event.preventDefault(), this.#sendReport());
    $("field").oninput = () => this.#edited();
    $("comment").oninput = () => this.#keepDraft();
    $("none").onclick = () => this.#noneFits();
    $("skip").onclick = () => this.#skip();
    $("back").onclick = () => session.step(-1);
    $("report").onclick = () => this.#reporting(true);
    $("cancel").onclick = () => this.#reporting(false);
  }

  draw(isNew) {
    const { current, work, revisiting, history } = this.session;
    if (isNew) {
      const draft = this.#drafts.get(current.key) ?? draftOf(current.given);
      Object.assign($("field"), { value: draft.text, lang: work.language });
      $("comment").value = draft.comment ?? "";
      this.#keep = draft.keep;
      this.#confirmed = null;
      this.#reporting(false);
      say($("notice"), "");
    }
    const many = t(`Up to ${work.maxWords} substitutes, separated by commas`, `Jusqu’à ${work.maxWords} substituts, séparés par des virgules`);
    say($("prompt"), work.maxWords > 1 ? many : t("One substitute", "Un substitut"));
    say($("skip-label"), revisiting ? t("Forward", "Suivante") : t("Skip", "Passer"));
    $("back").disabled = !history.length;
    this.#drawWords();
    this.#drawPrevious();
    this.#checker.ask("field", current, split($("field").value), () => this.#drawWords());
  }

  focus() {
    ($("reporting").hidden ? $("field") : $("comment")).focus();
  }

  key(event) {
    const command = event.ctrlKey || event.metaKey;
    if (!$("reporting").hidden) return event.key === "Escape" && this.#reporting(false);
    let action;
    if (event.key === "Enter" && command) action = () => this.#noneFits();
    else if (event.key === "ArrowDown" && event.altKey) action = () => this.#skip();
    else if (event.key === "ArrowUp" && event.altKey) action = () => this.session.step(-1);
    else if (event.key === "F2") action = () => this.#reporting(true);
    if (action) {
      event.preventDefault();
      return event.repeat || action();
    }
    // Tab may visit the buttons, but whatever is typed goes to the field.
    const types = event.key.length === 1 || ["Dead", "Backspace", "Escape", "Enter"].includes(event.key);
    const presses = [" ", "Enter"].includes(event.key) && event.target.closest("button, a");
    if (types && !command && !presses) this.focus();
  }

  describe(entry) {
    if (entry.kind === "none") return t("none fits", "aucun ne convient");
    if (entry.kind === "skip") return t("skipped", "passée");
    if (entry.kind === "report") return `${t("reported", "signalée")} ${entry.comment ? `(${entry.comment})` : ""}`;
    return entry.words.map((typed, n) => (entry.lemmas?.[n] ? reading({ typed, lemma: entry.lemmas[n] }) : typed)).join(", ");
  }

  reopen(entry) {
    this.#drafts.set(entry.item, draftOf(entry));
  }

  get #words() {
    return this.#checker.read(this.session.current, split($("field").value), this.#keep, this.session.work.language);
  }

  #edited() {
    this.#confirmed = null;
    say($("notice"), "");
    this.#keepDraft();
    this.draw(false);
  }

  #keepDraft() {
    const draft = { text: $("field").value, keep: this.#keep, comment: $("comment").value };
    if (draft.text || draft.comment) this.#drafts.set(this.session.current.key, draft);
    else this.#drafts.delete(this.session.current.key);
  }

  #drawWords() {
    if (!this.session.current) return;
    const words = this.#words;
    const state = JSON.stringify([words, reader.tongue]);
    if (state === this.#chips) return;
    this.#chips = state;
    const change = (edit) => {
      edit();
      this.#edited();
      this.focus();
    };
    const chips = words.map((word, index) => {
      const others = this.#keep.filter((kept) => kept !== word.typed);
      const replaced = (other) => words.map(({ typed }, n) => (n === index ? other : typed)).join(", ");
      const open = /[,;]\s*$/.test($("field").value) ? ", " : "";
      return chip(word, {
        replace: (other) => change(() => ($("field").value = replaced(other) + open)),
        toggleKeep: () => change(() => (this.#keep = word.kept ? others : [...others, word.typed])),
      });
    });
    const hadFocus = $("words").contains(document.activeElement);
    $("words").replaceChildren(...chips);
    if (hadFocus) this.focus();
  }

  /** A quick typist has moved on before the check comes back, and is told here. */
  #drawPrevious() {
    if (!this.#previous) return say($("previous"), this.#reported ? t("Sentence reported.", "Phrase signalée.") : "");
    const { task, words, keep } = this.#previous;
    const parts = this.#checker.read(task, words, keep, this.session.work.language).map((word) => {
      const suggestion = word.suggestions?.[0] && t(`${word.suggestions[0]}?`, `${word.suggestions[0]} ?`);
      const notes = [remark(word), suggestion].filter(Boolean).join(", ");
      return notes ? `${reading(word)} (${notes})` : reading(word);
    });
    say($("previous"), `${t(`Last answer, for “${task.lemma}”:`, `Dernière réponse, pour « ${task.lemma} » :`)} ${parts.join(", ")}`);
  }

  #objection(words) {
    const { maxWords, phrases } = this.session.work;
    const counted = words.filter((word) => word.status === "counted");
    const invalid = words.find((word) => word.status === "invalid");
    if (invalid) return remark(invalid);
    if (!words.length) return t("Type a substitute, or choose “None fits”.", "Tapez un substitut, ou choisissez « Aucun ne convient ».");
    if (!counted.length) return t("The target itself does not count. Give another word.", "Le mot cible ne compte pas. Donnez-en un autre.");
    if (counted.length > maxWords) return t(`At most ${maxWords}: remove some.`, `${maxWords} au plus : retirez-en.`);
    const phrase = counted.find((word) => word.flag === "phrase")?.typed;
    if (!phrase) return null;
    if (!phrases) return t(`“${phrase}” is a phrase: single words only.`, `« ${phrase} » est une locution : mots simples uniquement.`);
    if (this.#confirmed === $("field").value) return null;
    this.#confirmed = $("field").value;
    return t(
      `“${phrase}” is a phrase. Enter again keeps it; a comma separates two words.`,
      `« ${phrase} » est une locution. Entrée pour la garder ; une virgule sépare deux mots.`,
    );
  }

  #save() {
    const task = this.session.current;
    if (!task) return;
    const objection = this.#objection(this.#words);
    if (objection) return say($("notice"), objection);
    const words = split($("field").value);
    const keep = this.#keep.filter((word) => words.includes(word));
    this.#previous = { task, words, keep };
    this.#enter({ kind: "words", words, keep });
    this.#checker.ask("previous", task, words, () => this.#drawPrevious());
  }

  #noneFits() {
    if (!$("field").value.trim()) return this.#enter({ kind: "none" });
    say($("notice"), t("Empty the field first, or save your words.", "Videz d’abord le champ, ou validez vos mots."));
  }

  #skip() {
    if (this.session.revisiting || isDone(this.session.current)) this.session.step(1);
    else this.#enter({ kind: "skip" });
  }

  #sendReport() {
    const comment = $("comment").value.trim();
    $("comment").value = "";
    this.#keepDraft();
    this.#reporting(false);
    this.#enter({ kind: "report", comment });
  }

  #enter(fields) {
    const { key } = this.session.current;
    if (fields.kind !== "words") this.#previous = null;
    this.#reported = fields.kind === "report";
    this.session.enter(fields);
    if (fields.kind === "words" || fields.kind === "none") this.#drafts.delete(key);
  }

  #reporting(on) {
    $("reporting").hidden = !on;
    $("answering").hidden = on;
    this.focus();
  }
}

/** A stored word whose lemma is itself was either a lemma or kept as typed: keeping it serves both. */
function draftOf(given) {
  const words = given?.words ?? [];
  const keep = given?.keep ?? words.filter((word, n) => given.lemmas[n] === word.toLowerCase());
  return { text: words.join(", "), keep, comment: given?.comment };
}
