// One person's tasks in either round: what the server knows, overlaid with what this device has entered.

import { call } from "./base.js";

const STALE_MS = 60_000; // Asking again also renews the hold on shared sentences.
const WAITING_MS = 5_000;

export const keyOf = ({ item, substitute }) => (substitute == null ? item : `${item} ${substitute}`);
export const isDone = (task) => Boolean(task.given) && task.given.kind !== "skip";
const isAnswer = (given) => given.kind !== "skip" && given.kind !== "report";

/** As on the server: the later entry stands, but a skip or a report never displaces an answer. */
function standing(old, entry) {
  if (!old || !entry) return old ?? entry;
  if (isAnswer(old) !== isAnswer(entry)) return isAnswer(old) ? old : entry;
  return entry.at > old.at ? entry : old;
}

export class Session {
  tasks = new Map();
  current = null;
  onchange = () => {};
  #entered = new Map();
  #asking = false;
  #lastStamp = 0;

  constructor(work, outbox) {
    this.outbox = outbox;
    for (const entry of outbox.unsent.values().sort((a, b) => a.at - b.at)) this.#note(entry);
    this.#take(work);
    outbox.onreceipt = (receipt) => this.#heard(receipt);
    setInterval(() => this.current || document.hidden || this.refresh(), WAITING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || (this.#stale && this.refresh()));
  }

  /** New tasks first, then the skipped ones, oldest first. */
  get queue() {
    if (this.work.state !== "open") return [];
    const open = [...this.tasks.values()].filter((task) => !isDone(task));
    return open.sort((a, b) => (a.given?.at ?? 0) - (b.given?.at ?? 0));
  }

  get history() {
    return [...this.tasks.values()].filter((task) => task.given).sort((a, b) => a.given.at - b.given.at);
  }

  get done() {
    const here = [...this.tasks.values()].filter((task) => isDone(task) && !isDone({ given: task.stored }));
    return Math.min(this.work.done + here.length, this.work.total);
  }

  /** True while the task on screen is an earlier one, reached by going back. */
  get revisiting() {
    return Boolean(this.current?.given) && this.current !== this.queue[0];
  }

  /** Record an entry for the task on screen, and move on. */
  enter(fields) {
    const task = this.current;
    // Stamped on the server's clock, so that entries from several devices fall in order.
    const at = Math.max(Date.now() + this.#clockOffset, (task.given?.at ?? 0) + 1, this.#lastStamp + 1);
    const ms = task.given ? task.given.ms : Math.round(performance.now() - this.#shownAt);
    const entry = this.outbox.add({ item: task.item, substitute: task.substitute, at, ms, ...fields });
    this.#note(entry);
    task.given = standing(task.given, entry);
    for (const old of this.outbox.refused.values()) if (keyOf(old) === task.key) this.outbox.refused.delete(old.id);
    this.open(this.queue[0]);
  }

  open(task) {
    this.current = task ?? null;
    this.#shownAt = performance.now();
    this.onchange();
  }

  step(direction) {
    const history = this.history;
    const index = (this.revisiting ? history.indexOf(this.current) : history.length) + direction;
    if (index >= 0 && this.work.state === "open") this.open(history[index] ?? this.queue[0]);
  }

  async refresh(all = false) {
    if (this.#asking && !all) return;
    this.#asking = true;
    try {
      const work = await call(all ? "work?all" : "work");
      if (work.round !== this.work.round) return location.reload();
      this.#take(work);
      this.onchange();
    } catch {
      // The tasks in hand remain; the outbox reports the outage.
    } finally {
      this.#asking = false;
    }
  }

  #clockOffset = 0;
  #shownAt = 0;
  #takenAt = 0;
  #lowWater = 0;

  get #stale() {
    return Date.now() - this.#takenAt > STALE_MS;
  }

  get #fresh() {
    return this.queue.filter((task) => !task.given).length;
  }

  #note(entry) {
    const key = keyOf(entry);
    this.#entered.set(key, standing(this.#entered.get(key), entry));
    this.#lastStamp = Math.max(this.#lastStamp, entry.at);
  }

  #take(work) {
    this.work = work;
    this.held &&= work.state === "closed";
    this.#takenAt = Date.now();
    this.#clockOffset = work.now - Date.now();
    const old = this.tasks;
    const onScreen = work.state === "open" ? this.current : null;
    // The task on screen stays there, and first in line, whatever the server now says.
    this.tasks = new Map(onScreen ? [[onScreen.key, onScreen]] : []);
    for (const [item, substitute, stored] of work.tasks) {
      const key = keyOf({ item, substitute });
      const task = old.get(key) ?? { key, item, substitute: substitute ?? undefined, ...work.sentences[item] };
      this.tasks.set(key, Object.assign(task, { stored, given: standing(stored, this.#entered.get(key)) }));
    }
    this.#lowWater = this.#fresh / 2;
    if (!onScreen) this.open(this.queue[0]);
  }

  #heard(receipt) {
    for (const [key, entry] of this.#entered) {
      if (!receipt.refused.some(({ id }) => id === entry.id)) continue;
      this.#entered.delete(key);
      const task = this.tasks.get(key);
      if (task) task.given = task.stored;
    }
    this.held ||= receipt.held.length > 0;
    const low = this.#fresh <= this.#lowWater && this.done + this.queue.length < this.work.total;
    // With shared sentences the total moves, so only the server can say that the work is over.
    if (low || !this.current || this.#stale || receipt.state !== this.work.state || receipt.refused.length) this.refresh();
  }
}
