// What every part of the page shares: who is here, the server, and this device's storage.

import { $ } from "./dom.js";
import { reader, speak, t } from "./messages.js";

const TIMEOUT_MS = 8000;

export const start = JSON.parse($("start-data").textContent);
speak(start.tongue, start.messages);

/** A request that failed: with the server's status and its reason in each language, if it answered. */
export class Failure extends Error {
  constructor(status, reasons) {
    super();
    Object.assign(this, { status, reasons });
  }

  /** True if trying again cannot help: the link is revoked, or someone else's is open. */
  get barring() {
    return [401, 403, 409].includes(this.status) && Boolean(this.reasons);
  }

  get text() {
    return this.reasons?.[reader.tongue] ?? t("The server is out of reach.");
  }
}

export async function call(path, body, tongue = reader.tongue) {
  const controller = new AbortController(); // Safari 15 has no AbortSignal.timeout.
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  let response, reply;
  try {
    response = await fetch(`api/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { "content-type": "application/json", "accept-language": tongue, "x-lexgold-person": start.me },
      body: JSON.stringify(body),
      signal: controller.signal,
    });
    reply = await response.json();
  } catch {
    throw new Failure();
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Failure(response.status, reply.error);
  return reply;
}

/** Values in localStorage, one key each so that tabs never overwrite one another; in memory if it refuses. */
export class Shelf {
  volatile = new Map();

  constructor(name) {
    this.prefix = `lexgold:${start.me}:${name}:`;
  }

  set(key, value) {
    this.volatile.set(key, value);
    withStorage((storage) => {
      storage.setItem(this.prefix + key, JSON.stringify(value));
      this.volatile.delete(key);
    });
  }

  get(key) {
    return this.volatile.get(key) ?? withStorage((storage) => JSON.parse(storage.getItem(this.prefix + key)));
  }

  delete(key) {
    this.volatile.delete(key);
    withStorage((storage) => storage.removeItem(this.prefix + key));
  }

  keys() {
    const stored = (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(this.prefix));
    return [...new Set([...stored.map((key) => key.slice(this.prefix.length)), ...this.volatile.keys()])];
  }

  values() {
    return this.keys().map((key) => this.get(key)).filter(Boolean);
  }
}

/** A trial neither leaves anything on the device nor reads what the organiser's real work left there. */
function withStorage(action) {
  try {
    return start.trial ? null : action(localStorage);
  } catch {
    return null;
  }
}
