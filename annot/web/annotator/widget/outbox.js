// An entry stays on this device until the server says that it is on disk.

import { Shelf, call, start } from "./base.js";

const RETRY_MS = 1500;
const BATCH = 100;

export class Outbox {
  failure = null; // Why the last attempt failed.
  onchange = () => {};
  onreceipt = () => {};
  #awaited = new Map(); // This tab's entries: it needs their receipt even if another tab delivers them.
  #underWay = 0;

  constructor(round) {
    this.round = round;
    this.unsent = new Shelf(`${round}:unsent`);
    this.refused = new Shelf(`${round}:refused`);
    // A retry does not wait for one request that hangs: the server stores an id once.
    setInterval(() => this.#underWay > 1 || this.#send(), RETRY_MS);
    addEventListener("online", () => this.#send());
    setTimeout(() => this.#send());
  }

  /** The entries without a receipt, oldest first. */
  get waiting() {
    const entries = new Map([...this.unsent.values().map((entry) => [entry.id, entry]), ...this.#awaited]);
    return [...entries.values()].sort((a, b) => a.at - b.at);
  }

  add(fields) {
    const random = crypto.getRandomValues(new Uint32Array(4));
    const entry = { id: Array.from(random, (n) => n.toString(36)).join("-"), typedAt: Date.now(), ...fields };
    this.unsent.set(entry.id, entry);
    this.#awaited.set(entry.id, entry);
    setTimeout(() => this.#underWay || this.#send());
    return entry;
  }

  async #send() {
    const batch = this.waiting.slice(0, BATCH);
    if (!batch.length) return this.#settle(null);
    // An age holds however wrongly the device's clock is set.
    const aged = ({ typedAt, ...entry }) => ({ ...entry, age: typedAt && Math.max(Date.now() - typedAt, 0) });
    this.#underWay++;
    let receipt;
    try {
      receipt = await call(start.trial ? "trial" : this.round, batch.map(aged));
    } catch (failure) {
      return this.#settle(failure);
    } finally {
      this.#underWay--;
    }
    for (const { id, ...why } of receipt.refused) {
      const entry = batch.find((sent) => sent.id === id);
      if (entry) this.refused.set(id, { ...entry, why });
    }
    for (const id of [...receipt.saved, ...receipt.refused.map((refusal) => refusal.id)]) {
      this.unsent.delete(id);
      this.#awaited.delete(id);
    }
    this.onreceipt(receipt, batch);
    this.#settle(null);
    if (!this.#underWay && receipt.saved.length && this.waiting.length) this.#send();
  }

  #settle(failure) {
    this.failure = failure;
    this.onchange();
  }
}
