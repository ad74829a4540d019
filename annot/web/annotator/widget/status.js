// What has become of the person's work: the counter, and a lasting notice for whatever does not count yet.

import { start } from "./base.js";
import { $, button, element, fill, say } from "./dom.js";
import { describeFor } from "./labels.js";
import { plural, reader, t } from "./messages.js";
import { keyOf } from "./session.js";

const MENDABLE = ["unseen", "rules", "no_word"]; // The reasons for a hold that a new answer settles.

export class Status {
  #leaving = false;

  /** `screen` has `editing`, `open(task, refused)` and `show(panel)`. */
  constructor(session, screen) {
    Object.assign(this, { session, screen });
    addEventListener("beforeunload", (event) => {
      if (!this.#atRisk || this.#leaving) return;
      event.preventDefault();
      event.returnValue = true; // Older browsers ask only then.
    });
    // Phones show no warning of their own.
    $("leave").onclick = () => {
      const warning = t("Some answers are not saved yet. They will wait in this browser until you open your link here again. Sign out all the same?");
      this.#leaving = !this.#atRisk || confirm(warning);
      return this.#leaving;
    };
  }

  get #atRisk() {
    return !start.trial && Boolean(this.session.unsent.length || this.session.refused.length || this.screen.editing);
  }

  draw() {
    const { done, work, unsent, refused, held, practising, outboxes } = this.session;
    Object.assign($("progress"), { max: Math.max(work.total, 1), value: done });
    const counts = { done, total: work.total };
    say($("count"), practising ? t("Practice: {done} / {total}", counts) : `${done} / ${work.total}`);
    const failure = this.session.barred ?? Object.values(outboxes).find((outbox) => outbox.failure)?.failure;
    $("unsent").dataset.unsent = unsent.length;
    $("unsent").className = failure || refused.length || held.length ? "failing" : "";
    say($("unsent"), this.#summary(unsent.length, refused.length, held.length));
    say($("trouble"), failure ? this.#explain(failure, unsent.length) : this.#interruption());
    this.#drawRefused(refused[0]);
    this.#drawHeld(held);
  }

  #summary(unsent, refused, held) {
    if (start.trial) return t("Trial: nothing is stored");
    if (unsent) return plural("{count} unsent", "{count} unsent", { count: unsent });
    if (refused) return plural("{count} to correct", "{count} to correct", { count: refused });
    if (this.screen.editing) return t("Change not saved");
    if (held) return plural("{count} not counted", "{count} not counted", { count: held });
    return t("All saved");
  }

  #explain(failure, unsent) {
    const { outboxes, barred, lesson } = this.session;
    if (!unsent || start.trial) return failure.text;
    let advice = t("Your answers wait on this device: you can carry on.");
    if (barred || lesson) advice = t("Your unsent answers wait on this device.");
    if (Object.values(outboxes).some((outbox) => outbox.unsent.volatile.size)) advice = t("Keep this tab open until all is saved.");
    return `${failure.text} ${advice}`;
  }

  /** A sentence that is being answered stays on screen when its round stops. */
  #interruption() {
    const { current, work } = this.session;
    if (!current || (current.round === work.round && work.state === "open")) return "";
    if (current.round === work.round && work.state === "paused") return t("The round is paused. You can finish this answer.");
    return t("The round has closed. If you save this answer, the organiser will decide whether it counts.");
  }

  #drawRefused(entry) {
    const task = entry && this.#task(entry);
    const discard = () => (this.session.discard(entry), this.draw());
    const children = () => [
      t("Not saved: {answer}. {reason}", { answer: describeFor(entry, entry), reason: entry.why[reader.tongue] ?? entry.why.en }),
      task && button(t("Correct it"), () => this.screen.open(this.#task(entry), entry)),
      button(t("Discard"), discard),
    ];
    fill($("refused"), [entry?.id, Boolean(task)], entry ? children : () => []);
  }

  #drawHeld(held) {
    const mendable = held.find((entry) => MENDABLE.includes(entry.reason) && this.#task(entry));
    // Beside a task, what the person cannot mend takes one line.
    const entry = mendable ?? (this.session.current ? null : held[0]);
    const offered = mendable && this.#task(mendable) !== this.session.current;
    const count = { count: held.length };
    const children = () => [
      element("b", {}, plural("{count} answer is stored, but does not count.", "{count} answers are stored, but do not count.", count)),
      " ",
      entry &&
        t("“{answer}”, for “{target}”: {reason}", {
          answer: describeFor(entry, entry.given),
          target: entry.lemma,
          reason: this.session.work.reasons[entry.reason],
        }),
      offered && button(t("Answer again"), () => this.screen.open(this.#task(entry))),
      (!entry || held.length > 1) && button(t("Details"), () => this.screen.show("list")),
    ];
    fill($("held"), [entry, count, offered, this.session.work.reasons], held.length ? children : () => []);
  }

  #task(entry) {
    return this.session.open ? this.session.tasks.get(keyOf(entry)) : undefined;
  }
}
