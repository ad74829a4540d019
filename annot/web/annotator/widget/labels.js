// The page's fixed texts, by `data-label`, and the words for what a person gave.

import { t } from "./messages.js";

export function drawLabels() {
  const labels = {
    back: t("Back"),
    cancel: t("Cancel"),
    close: t("Close"),
    comment: t("What is wrong with this sentence?"),
    context: t("Neighbouring sentences"),
    continue: t("Continue"),
    "control-enter": t("Ctrl+Enter"),
    desk: t("Organiser’s desk"),
    enter: t("Enter"),
    escape: t("Esc"),
    forward: t("Forward"),
    guidelines: t("Guidelines"),
    language: t("Language of the screens"),
    leave: t("Sign out"),
    list: t("My answers"),
    none: t("None fits"),
    report: t("Report"),
    revert: t("Undo my change"),
    rules: t("Rules"),
    save: t("Save"),
    search: t("Search"),
    send: t("Send"),
    translated: t("The translations of these screens were made by a model."),
    unknown: t("I don’t know this word"),
  };
  for (const node of document.querySelectorAll("[data-label]")) node.textContent = labels[node.dataset.label];
}

export const posName = (pos) => ({ n: t("noun"), v: t("verb"), a: t("adjective"), r: t("adverb") })[pos];

export const plain = (word) => word.normalize("NFC").toLowerCase();

/** A word, with what it counts as if that is another. */
export const reading = ({ typed, lemma }) => (!lemma || plain(lemma) === plain(typed) ? typed : `${typed} → ${lemma}`);

/** An answer or a rating, in a few words. */
export function describe(given) {
  if ("rating" in given) return String(given.rating ?? t("word not known"));
  const words = (given.words ?? []).map((typed, n) => reading({ typed, lemma: given.lemmas?.[n] })).join(", ");
  const kind = { none: t("none fits"), skip: t("skipped"), report: t("reported") }[given.kind];
  return [kind, given.comment && `(${given.comment})`, words].filter(Boolean).join(" ");
}

/** The same, with the candidate that a rating is for. */
export const describeFor = ({ substitute }, given) => [substitute, describe(given)].filter(Boolean).join(" = ");
