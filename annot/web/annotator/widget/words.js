// What the words being typed will count as. The server's opinion arrives when it can; nothing waits for it.

import { call } from "./base.js";
import { button, element, fill } from "./dom.js";
import { plain, reading } from "./labels.js";
import { reader, t } from "./messages.js";

const PAUSE_MS = 120;
const MAX_CHECKED = 30;
// The rule of `exports.answers.split_words`. One table of cases tests both.
const WORD_END = /[,;|\t\r\n、､，；／،؛]|\s\/|\/\s/;

export const split = (text) => text.split(WORD_END).map((word) => word.trim()).filter(Boolean);
export const endsOpen = (text) => !text.split(WORD_END).pop().trim();

export class Checker {
  #known = new Map();
  #timers = new Map();

  /** Ask about the words not yet known, once typing pauses. A new question on a `channel` replaces the last. */
  ask(channel, task, words, then) {
    clearTimeout(this.#timers.get(channel));
    if (words.every((word) => this.#of(task, word))) return;
    this.#timers.set(channel, setTimeout(() => this.check(task, words).then(then), PAUSE_MS));
  }

  async check(task, words) {
    const unknown = words.filter((word) => !this.#of(task, word)).slice(0, MAX_CHECKED);
    const reply = unknown.length ? await call("check", { item: task.item, words: unknown }).catch(() => ({})) : {};
    for (const [word, check] of Object.entries(reply)) this.#known.set(`${task.item} ${word}`, check);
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
    return { error: { [reader.tongue]: t("“{typed}” is not a word. Remove it.", { typed }) } };
  }
  const bare = language === "fr" && task.pos === "v" ? typed.replace(/^(se\s+|s['’]\s*)/i, "") : typed;
  const form = task.text.filter((_, n) => n % 2).join(" ");
  const likeTarget = [task.lemma, form].map(plain).includes(plain(bare));
  return { likeTarget, flag: /\s/.test(bare) ? "phrase" : "" };
}

export function remark(word) {
  if (word.status === "invalid") return word.error[reader.tongue];
  if (word.status === "target") return t("the target itself: not counted");
  if (word.status === "repeat") return t("repeated: counted once");
  return { unknown: t("unknown word"), pos: t("another part of speech"), phrase: t("phrase") }[word.flag];
}

/** A word as it was read, with what may be wrong with it. */
export function summary(word) {
  const suggestion = word.suggestions?.[0] && t("{word}?", { word: word.suggestions[0] });
  const notes = [remark(word), suggestion].filter(Boolean).join(", ");
  return notes ? `${reading(word)} (${notes})` : reading(word);
}

/** The words under the field, with their choices. A reply about one word leaves the others, and the focus, alone. */
export function drawChips(list, words, actions) {
  while (list.children.length > words.length) list.lastChild.remove();
  words.forEach((word, index) => {
    const chip = list.children[index] ?? list.appendChild(element("li", {}));
    const focused = chip.contains(document.activeElement) && document.activeElement.textContent;
    const why = remark(word);
    chip.className = why ? "doubt" : "";
    fill(chip, word, () => [
      `${reading(word)} `,
      ...choices(word, index, actions),
      why && element("bdi", { className: "why" }, ` (${why})`),
    ]);
    if (focused) [...chip.children].find((choice) => choice.textContent === focused)?.focus();
  });
}

function choices(word, index, { replace, toggleKeep }) {
  if (word.status !== "counted") return [];
  const others = [...(word.suggestions ?? []), ...(word.others ?? [])];
  return [
    ...others.map((other) => button(`→ ${t("{word}?", { word: other })}`, () => replace(index, other))),
    word.changes && button(word.kept ? t("use the lemma") : t("keep as typed"), () => toggleKeep(word.typed)),
  ];
}

/** The sentence's pieces with a substitute in the target's place. Its last word takes a second piece's. */
export function substituted([before, , between, second, after], typed) {
  if (second === undefined) return [before, typed, between];
  const words = typed.split(/[\s…]+|\.{3}/).filter(Boolean);
  if (words.length < 2) return [before, typed, between.trimEnd() + after];
  return [before, words.slice(0, -1).join(" "), between, words.pop(), after];
}
