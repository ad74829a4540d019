// What the words being typed will count as. The server's opinion arrives when it can; nothing waits for it.

import { button, call, element, reader, t } from "./base.js";

const PAUSE_MS = 120;
const MAX_CHECKED = 30;

export const split = (text) => text.split(/[,;，\n]/).map((word) => word.trim()).filter(Boolean);
const plain = (word) => word.normalize("NFC").toLowerCase();

export class Checker {
  #known = new Map();
  #timers = new Map();

  /** Ask about the words not yet known, once typing pauses. A new question on a `channel` replaces the last. */
  ask(channel, task, words, then) {
    clearTimeout(this.#timers.get(channel));
    const unknown = words.filter((word) => !this.#of(task, word)).slice(0, MAX_CHECKED);
    if (!unknown.length) return;
    const send = async () => {
      const reply = await call("check", { item: task.item, words: unknown }).catch(() => ({}));
      for (const [word, check] of Object.entries(reply)) this.#known.set(`${task.item} ${word}`, check);
      then();
    };
    this.#timers.set(channel, setTimeout(send, PAUSE_MS));
  }

  /** Each word with its lemma, and a `status`: counted, target, repeat or invalid. */
  read(task, words, keep, language) {
    const seen = new Set();
    return words.map((typed) => {
      const check = this.#of(task, typed) ?? guess(task, typed, language);
      const kept = keep.includes(typed);
      const lemma = (kept ? check.kept : check.lemma) ?? plain(typed);
      const status = check.error ? "invalid" : check.target ? "target" : seen.has(lemma) ? "repeat" : "counted";
      seen.add(lemma);
      return { ...check, typed, lemma, kept, status, changes: check.kept !== check.lemma };
    });
  }

  #of(task, word) {
    return this.#known.get(`${task.item} ${word}`);
  }
}

/** The little that can be told without the lexicon. */
function guess(task, typed, language) {
  if (!/[\p{L}\p{N}]/u.test(typed)) {
    return { error: { en: `“${typed}” is not a word. Remove it.`, fr: `« ${typed} » n’est pas un mot. Retirez-le.` } };
  }
  const bare = language === "fr" && task.pos === "v" ? typed.replace(/^(se\s+|s['’]\s*)/i, "") : typed;
  const target = [task.lemma, task.text[1]].map(plain).includes(plain(bare));
  return { target, flag: /\s/.test(bare) ? "phrase" : "" };
}

export function remark(word) {
  if (word.status === "invalid") return word.error[reader.tongue];
  if (word.status === "target") return t("the target itself: not counted", "le mot cible : ne compte pas");
  if (word.status === "repeat") return t("repeated: counted once", "répété : compte une fois");
  return {
    unknown: t("unknown word", "mot inconnu"),
    pos: t("another part of speech", "autre catégorie grammaticale"),
    phrase: t("phrase", "locution"),
  }[word.flag];
}

export const reading = ({ typed, lemma }) => (lemma === plain(typed) ? typed : `${typed} → ${lemma}`);

/** One word under the field, with the choices that it offers. */
export function chip(word, { replace, toggleKeep }) {
  const why = remark(word);
  const choices = [];
  if (word.status === "counted") {
    for (const other of [...(word.suggestions ?? []), ...(word.others ?? [])]) {
      choices.push(button(t(`→ ${other}?`, `→ ${other} ?`), () => replace(other)));
    }
    const label = word.kept ? t("use the lemma", "lemmatiser") : t("keep as typed", "garder tel quel");
    if (word.changes) choices.push(button(label, toggleKeep));
  }
  const note = why && element("span", { className: "why" }, ` (${why})`);
  return element("li", { className: why ? "doubt" : "" }, `${reading(word)} `, ...choices, note);
}
