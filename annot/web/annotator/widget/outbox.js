// An entry stays on this device until the server says that it is on disk.

import { Shelf, call } from "./base.js";

const RETRY_MS = 1500;
const BATCH = 100;

export class Outbox {
  trouble = null; // Why the last attempt failed.
  onchange = () => {};
  onreceipt = () => {};
  #underWay = 0;

  constructor(round) {
    this.round = round;
    this.unsent = new Shelf(`${round}:unsent`);
    this.refused = new Shelf(`${round}:refused`);
    // A retry does not wait for a request that hangs: the server stores an id once.
    setInterval(() => this.send(), RETRY_MS);
    addEventListener("online", () => this.send());
    addEventListener("beforeunload", (event) => this.unsent.volatile.size && event.preventDefault());
    setTimeout(() => this.send());
  }

  add(fields) {
    const random = crypto.getRandomValues(new Uint32Array(4));
    const entry = { id: Array.from(random, (n) => n.toString(36)).join("-"), ...fields };
    this.unsent.set(entry.id, entry);
    setTimeout(() => this.#underWay || this.send());
    return entry;
  }

  async send() {
    const batch = this.unsent.values().sort((a, b) => a.at - b.at).slice(0, BATCH);
    if (!batch.length) return this.#settle(null);
    this.#underWay++;
    let receipt;
    try {
      receipt = await call(this.round, batch);
    } catch (error) {
      return this.#settle(error?.en ? error : {});
    } finally {
      this.#underWay--;
    }
    for (const { id, en, fr } of receipt.refused) {
      const entry = this.unsent.get(id);
      if (entry) this.refused.set(id, { ...entry, why: { en, fr } });
      this.unsent.delete(id);
    }
    for (const id of receipt.saved) this.unsent.delete(id);
    this.onreceipt(receipt);
    this.#settle(null);
    if (!this.#underWay && receipt.saved.length && this.unsent.keys().length) this.send();
  }

  #settle(trouble) {
    this.trouble = trouble;
    this.onchange();
  }
}
