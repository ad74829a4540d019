// Building and updating nodes. It depends on no page.

export const $ = (id) => document.getElementById(id);

/** Children are nodes or strings, and a string is always text, never markup. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/** The nodes of a text given in pieces, of which every second one is marked. */
export const marked = (pieces, tag) => pieces.map((piece, n) => (n % 2 ? element(tag, {}, piece) : piece));

/** The attributes of anything in the sentences' language. */
export const inLanguage = (work) => ({ lang: work.language, dir: work.direction });

/** Screen readers read a live region again whenever it is written to. */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const drawn = new WeakMap();

/** Rebuild a node only if `state` has changed, so that no button is taken from under a key or a finger. */
export function fill(node, state, children) {
  const stamp = JSON.stringify([state, document.documentElement.lang]);
  if (drawn.get(node) === stamp) return;
  drawn.set(node, stamp);
  node.replaceChildren(...children().filter(Boolean));
}
