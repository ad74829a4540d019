// Texts in the reader's language. Templates are in English, with `{name}` for each value.

export const reader = { tongue: "en" };
let catalogue = {};
let categories = new Intl.PluralRules("en");

/** `messages` is what `annot.locale.script_messages(tongue)` returns. */
export function speak(tongue, messages) {
  reader.tongue = tongue;
  catalogue = messages;
  categories = new Intl.PluralRules(tongue);
}

export function t(template, values = {}) {
  return filled(catalogue[template] ?? template, values);
}

/** For a text whose wording depends on `values.count`. */
export function plural(one, several, values) {
  const forms = catalogue[one] ?? { one, other: several };
  return filled(forms[categories.select(values.count)] ?? forms.other, values);
}

function filled(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(reader.tongue));
}
