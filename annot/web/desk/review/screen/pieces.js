// What the card and the list both show.

import { element, marked } from "../widget/dom.js";
import { t } from "../widget/messages.js";

export const flagNames = () => ({
  report: t("reported sentence"),
  unknown: t("unknown word"),
  pos: t("another part of speech"),
  ambiguous: t("ambiguous lemma"),
  phrase: t("phrase"),
  near_duplicate: t("near-duplicate"),
  inflected: t("perhaps inflected"),
});

export const title = (card) => (card.typed ? `${card.typed} → ${card.word}` : card.word);

/** A button. The second half of a double click would fall on the next card, and is dropped. */
export function action(label, key, act, className = "") {
  const onclick = (event) => event.detail < 2 && act();
  const hint = key ? element("kbd", { ariaHidden: "true" }, key) : null;
  return element("button", { type: "button", onclick, className }, element("span", {}, label), hint);
}

export function sentence(card, n, language) {
  const pieces = marked(card.texts[n], "mark");
  const id = card.places.find((place) => place.n === n).id;
  const properties = { className: "sentence", lang: language.code, dir: language.direction, translate: false };
  return element("p", properties, element("small", {}, id), ...pieces);
}

export function labelled(text, control) {
  control.ariaLabel = text;
  return element("label", {}, element("span", {}, text), control);
}

/** Keeps the choice, and leaves an open menu alone, unless the options have changed. */
export function offer(select, options) {
  const listed = JSON.stringify(options);
  if (select.listed === listed) return;
  const chosen = select.value;
  select.listed = listed;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}
