// One person's tasks in either round: what the server knows, overlaid with what this device has entered.

import { call, start } from "./base.js";
import { Outbox } from "./outbox.js";

const PULSE_MS = 10_000;
const AFTER_RELOAD_MS = 2000;
const RESTING_MS = 60_000; // Work can come back, as when someone is excluded, and a long pause earns a code.

export const keyOf = ({ item, substitute }) => (substitute == null ? item : `${item} ${substitute}`);
export const isDone = (given) => Boolean(given) && given.kind !== "skip";
export const isAnswer = (given) => isDone(given) && given.kind !== "report";
const content = (given) => JSON.stringify(given ? [given.kind, given.words ?? [], given.rating] : null);

/** As on the server: the later entry stands, but a skip or a report never displaces an answer. */
function standing(old, entry) {
  if (!old) return entry;
  if (isAnswer(old) !== isAnswer(entry)) return isAnswer(old) ? old : entry;
  return entry.at > old.at ? entry : old;
}

/** The server's time, which goes on while the device sleeps and never goes back with the device's clock. */
function clock(serverTime) {
  const [wall, steady] = [Date.now(), performance.now()];
  return () => serverTime + Math.round(Math.max(Date.now() - wall, performance.now() - steady));
}

export class Session {
  // Both outboxes run in either round: answers may still be waiting when rating begins.
  outboxes = { answers: new Outbox("answers"), ratings: new Outbox("ratings") };
  tasks = new Map();
  current = null;
  shown = null; // The person's own answer as the task on screen shows it: all that an entry may replace.
  turn = 0; // Counts the tasks opened.
  caughtUp = false; // The last task left the screen because it was answered elsewhere.
  lesson = null; // A practice answer, then its feedback.
  barred = null; // The failure that shuts this person out.
  wantsAll = false; // Whether to fetch every earlier answer rather than the latest.
  onchange = () => {};
  onstatus = () => {};
  busy = () => false; // True while words are being typed: nothing may then take the task away.

  #entered = new Map(); // By id, the entries that the last work from the server may not include.
  #lastStamp = 0;
  #lowWater = 0;
  #takenAt = 0;
  #watchedSince = null;
  #asking = false;
  #askAgain = false;

  constructor(work) {
    this.#take(work);
    for (const outbox of Object.values(this.outboxes)) {
      outbox.onreceipt = (receipt, batch) => this.#heard(outbox.round, receipt, batch);
      outbox.onchange = () => (outbox.failure?.barring ? this.#bar(outbox.failure) : this.onstatus());
    }
    if (!start.trial) this.#keepUp();
  }

  get open() {
    return this.work.state === "open" && !this.barred;
  }

  get practising() {
    return this.work.stage === "practice";
  }

  /** New tasks first, then the skipped ones, oldest first. */
  get queue() {
    const left = [...this.tasks.values()].filter((task) => this.open && !isDone(task.given));
    return left.sort((a, b) => (a.given?.at ?? 0) - (b.given?.at ?? 0));
  }

  get history() {
    return [...this.tasks.values()].filter((task) => task.given).sort((a, b) => a.given.at - b.given.at);
  }

  get done() {
    const here = [...this.tasks.values()].filter((task) => isDone(task.given) && !isDone(task.stored));
    return Math.min(this.work.done + here.length, this.work.total);
  }

  get unsent() {
    return Object.values(this.outboxes).flatMap((outbox) => outbox.waiting);
  }

  get refused() {
    return Object.values(this.outboxes).flatMap((outbox) => outbox.refused.values());
  }

  /** What the server keeps without counting it, short of what has been answered again since. */
  get held() {
    const again = [...this.#entered.values()].filter(isDone);
    return this.work.held.filter((held) => !again.some((entry) => keyOf(entry) === keyOf(held) && entry.at > held.given.at));
  }

  /** True while the task on screen is an earlier one, reached by going back. */
  get revisiting() {
    return Boolean(this.shown) && this.current !== this.queue[0];
  }

  /** The task that going back (-1) or forward (1) leads to: null past the last, undefined before the first. */
  neighbour(direction) {
    const history = this.open && !this.practising ? this.history : [];
    const index = (this.revisiting ? history.indexOf(this.current) : history.length) + direction;
    return index < 0 ? undefined : (history[index] ?? this.queue[0] ?? null);
  }

  go(task) {
    if (task === undefined) return;
    this.#show(task);
    this.onchange();
  }

  /** Record an entry for the task on screen, and move on. */
  enter(fields) {
    const task = this.current;
    const entry = this.record(fields);
    if (this.practising) this.lesson = { task, entry };
    this.go(this.queue[0] ?? null);
  }

  record(fields) {
    const { current: task, shown } = this;
    this.watch(true);
    this.#lastStamp = Math.max(this.now(), (task.given?.at ?? 0) + 1, this.#lastStamp + 1);
    const entry = this.outboxes[task.round].add({
      item: task.item,
      substitute: task.substitute,
      at: this.#lastStamp,
      ms: Math.round((shown?.ms ?? 0) + task.spent),
      rules: task.rules,
      replaces: !shown ? [] : shown.id ? [...(shown.replaces ?? []), shown.id] : [shown.ref],
      ...fields,
    });
    this.#entered.set(entry.id, entry);
    Object.assign(task, { given: standing(task.given, entry), spent: 0 });
    this.shown = standing(shown, entry);
    for (const old of this.refused) if (keyOf(old) === task.key) this.discard(old);
    return entry;
  }

  discard(refused) {
    for (const outbox of Object.values(this.outboxes)) outbox.refused.delete(refused.id);
  }

  /** Add up the time for which the task on screen is really in view. */
  watch(inView) {
    const moment = performance.now();
    if (this.current && this.#watchedSince !== null) this.current.spent += moment - this.#watchedSince;
    this.#watchedSince = inView ? moment : null;
  }

  async refresh() {
    if (this.#asking) return void (this.#askAgain = true);
    this.#asking = true;
    const unsent = new Set(this.unsent.map((entry) => entry.id));
    const delivered = start.trial ? [] : [...this.#entered.keys()].filter((id) => !unsent.has(id));
    const work = await this.#ask(start.trial ? `work?trial=${start.trial}` : this.wantsAll ? "work?all" : "work");
    this.#asking = false;
    if (work) {
      for (const id of delivered) this.#entered.delete(id);
      this.#take(work);
      this.onchange();
    }
    if (this.#askAgain) {
      this.#askAgain = false;
      this.refresh();
    }
  }

  /** Learn of new rules, and of answers given elsewhere. */
  #keepUp() {
    const pulse = () => document.hidden || this.#pulse();
    setInterval(pulse, PULSE_MS);
    for (const event of ["focus", "online", "visibilitychange"]) addEventListener(event, pulse);
    addEventListener("pageshow", (event) => event.persisted && pulse());
    addEventListener("storage", () => (this.#overlay(), this.onchange()));
    addEventListener("pagehide", () => {
      if (this.work.shared && !this.unsent.length) navigator.sendBeacon(`api/release?me=${start.me}`);
    });
    // On a reload, the old page's beacon frees what this one has just been given.
    if (this.work.shared) setTimeout(pulse, AFTER_RELOAD_MS);
  }

  async #pulse() {
    const { stage, state } = this.work;
    const resting = state === "paused" || ["finished", "failed"].includes(stage);
    const due = !resting || performance.now() - this.#takenAt > RESTING_MS;
    if (this.barred || (!this.current && state !== "closed" && due)) return this.refresh();
    const pulse = await this.#ask("pulse");
    if (!pulse) return;
    this.now = clock(pulse.now);
    if (pulse.stamp !== this.work.pulse.stamp || pulse.version !== this.work.pulse.version) this.refresh();
  }

  /** Nothing if it fails: the tasks in hand remain, and the outbox reports an outage. */
  async #ask(path) {
    try {
      const reply = await call(path);
      this.barred = null;
      return reply;
    } catch (failure) {
      if (failure.barring) this.#bar(failure);
    }
  }

  #bar(failure) {
    this.barred = failure;
    this.#catchUp();
    this.onchange();
  }

  #take(work) {
    const old = this.tasks;
    const onScreen = this.current;
    this.work = work;
    this.now = clock(work.now);
    this.#takenAt = performance.now();
    // The task on screen stays first in line, even if it has since gone to someone else.
    const stays = onScreen?.round === work.round && onScreen.practice === this.practising;
    const over = work.stage === "finished" && !isDone(this.shown);
    this.tasks = new Map(stays && !over ? [[onScreen.key, onScreen]] : []);
    for (const [item, substitute, stored] of work.tasks) {
      const key = keyOf({ item, substitute });
      const task = old.get(key) ?? { key, item, substitute: substitute ?? undefined, round: work.round, spent: 0 };
      this.tasks.set(key, Object.assign(task, work.sentences[item], { stored, practice: this.practising }));
    }
    for (const task of this.tasks.values()) task.rules = work.rules;
    this.#overlay();
    this.#lowWater = this.#fresh / 2;
  }

  /** Lay the entries of every tab of this device over what the server has said. */
  #overlay() {
    for (const entry of this.unsent) this.#entered.set(entry.id, entry);
    for (const task of this.tasks.values()) task.given = task.stored;
    for (const entry of this.#entered.values()) {
      const task = this.tasks.get(keyOf(entry));
      if (task) task.given = standing(task.given, entry);
      this.#lastStamp = Math.max(this.#lastStamp, entry.at);
    }
    this.#catchUp();
  }

  #catchUp() {
    const task = this.current;
    if (task && this.busy()) return;
    const changed = task && content(task.given) !== content(this.shown);
    const answeredElsewhere = changed && isDone(task.given) && !isDone(this.shown);
    if (!task || !this.open || !this.tasks.has(task.key) || answeredElsewhere) {
      this.#show(this.queue[0] ?? null);
      this.caughtUp = Boolean(answeredElsewhere);
    } else if (changed) this.#show(task);
    else this.shown = task.given;
  }

  #show(task) {
    this.watch(false);
    Object.assign(this, { current: task, shown: task?.given ?? null, turn: this.turn + 1, caughtUp: false });
  }

  get #fresh() {
    return this.queue.filter((task) => !task.given).length;
  }

  #heard(round, receipt, batch) {
    const { work, lesson } = this;
    if (batch.some((entry) => entry.id === lesson?.entry.id)) {
      const feedback = receipt.feedback[lesson.entry.id]; // None if the answer is held or refused.
      this.lesson = feedback ? { ...lesson, feedback } : null;
    }
    if (start.trial) return this.onchange();
    const uncounted = [...receipt.held, ...receipt.refused.map(({ id }) => id)];
    for (const entry of batch) {
      if (uncounted.includes(entry.id)) this.#entered.delete(entry.id);
      else this.#entered.set(entry.id, entry);
      const sentence = this.tasks.get(keyOf(entry));
      if (sentence && receipt.held.includes(entry.id)) {
        const { item, substitute, text, lemma } = sentence;
        const others = work.held.filter((held) => keyOf(held) !== sentence.key);
        work.held = [...others, { round, item, substitute, text, lemma, given: entry, reason: receipt.why[entry.id] }];
      }
    }
    this.#overlay();
    const missed = receipt.version > work.pulse.version + 1;
    if (!missed) work.pulse.version = receipt.version;
    const low = this.#fresh <= this.#lowWater && this.done + this.queue.length < work.total;
    const changed = round !== work.round || receipt.state !== work.state;
    // Only the server can say that the work is over.
    if (missed || low || changed || uncounted.length || !this.queue.length || this.barred) this.refresh();
    this.onchange();
  }
}
