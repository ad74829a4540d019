// What every part of the page shares: who is here, their language, the server, and this device's storage.

export const $ = (id) => document.getElementById(id);
export const start = JSON.parse($("start-data").textContent);

export const reader = { tongue: start.tongue ?? (navigator.language.startsWith("fr") ? "fr" : "en") };
export const t = (en, fr) => (reader.tongue === "fr" ? fr : en);

/** Children are nodes or strings, and a string is always text, never markup. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child != null));
  return node;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/** Screen readers read a live region again whenever it is written to. */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Rejects with the server's own `{en, fr}` where it gave a reason. */
export async function call(path, body) {
  const response = await fetch(`api/${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { "content-type": "application/json", "x-lexgold-person": start.me },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(8000),
  });
  const reply = await response.json();
  if (!response.ok) throw reply.error;
  return reply;
}

/** Values in localStorage, one key each so that tabs never overwrite one another; in memory if it refuses. */
export class Shelf {
  volatile = new Map();

  constructor(name) {
    this.prefix = `lexgold:${start.me}:${name}:`;
  }

  set(key, value) {
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      this.volatile.delete(key);
    } catch {
      this.volatile.set(key, value);
    }
  }

  get(key) {
    return this.volatile.get(key) ?? quietly(() => JSON.parse(localStorage.getItem(this.prefix + key)));
  }

  delete(key) {
    this.volatile.delete(key);
    quietly(() => localStorage.removeItem(this.prefix + key));
  }

  keys() {
    const stored = (quietly(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(this.prefix));
    return [...new Set([...stored.map((key) => key.slice(this.prefix.length)), ...this.volatile.keys()])];
  }

  values() {
    return this.keys().map((key) => this.get(key)).filter(Boolean);
  }
}

function quietly(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
