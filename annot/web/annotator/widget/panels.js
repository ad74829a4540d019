// What the page shows when it shows no task: the guidelines, one's answers, practice feedback, and the end.

import { Shelf, call, start } from "./base.js";
import { $, element, fill, inLanguage, marked, say } from "./dom.js";
import { describe, describeFor } from "./labels.js";
import { plural, reader, t } from "./messages.js";
import { keyOf } from "./session.js";

const LISTED = 300;
const RETRY_MS = 3000;

export class Guide {
  #read = new Shelf("guidelines");

  constructor(session) {
    this.session = session;
    // Someone who began before readings were recorded has nothing to be told.
    if (!this.#lastRead && session.work.done && !start.trial) this.markRead();
  }

  /** The stamp of the guidelines last read in this round, here or on another device. */
  get #lastRead() {
    const { round, guidelines } = this.session.work;
    return guidelines.read === guidelines.stamp ? guidelines.read : (this.#read.get(`${round}:stamp`) ?? guidelines.read);
  }

  get unread() {
    return this.#lastRead !== this.session.work.guidelines.stamp;
  }

  markRead() {
    const { round, guidelines } = this.session.work;
    this.#read.set(`${round}:stamp`, guidelines.stamp);
    if (!start.trial && guidelines.read !== guidelines.stamp) call("read", { round, stamp: guidelines.stamp }).catch(() => {});
  }

  draw() {
    const { round, guidelines } = this.session.work;
    let news = "";
    if (this.unread && this.#lastRead) news = t("The guidelines have changed. Please read them again.");
    else if (this.unread && round === "ratings") news = t("This is the second round, with a new task: rating words.");
    say($("news"), news);
    say($("start-label"), this.#lastRead ? t("Continue") : t("Start"));
    fill($("guidelines"), guidelines.text, () => blocks(guidelines.text));
    fill($("rules"), guidelines.rules, () => guidelines.rules.map((rule) => element("li", {}, rule)));
    $("translated").hidden = reader.tongue === "en";
  }
}

function blocks(text) {
  const found = [];
  let list = null;
  for (const line of text.split("\n").filter((written) => written.trim())) {
    const content = marked(line.replace(/^- /, "").split(/\[([^\][]*)\]/), "strong");
    if (!line.startsWith("- ")) {
      list = null;
      found.push(element("p", { dir: "auto" }, ...content));
      continue;
    }
    if (!list) found.push((list = element("ul", { dir: "auto" })));
    list.append(element("li", {}, ...content));
  }
  return found;
}

/** For a search that minds neither accents, capitals, ligatures nor the shape of apostrophes and spaces. */
function fold(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/œ/g, "oe").replace(/æ/g, "ae").replace(/\s*['’‘ʼ`]\s*/g, "'").replace(/\s+/g, " ");
}

/** The person's answers, latest first, under those that do not count. */
export function drawList(session, open) {
  const { work, tasks, practising } = session;
  const held = session.held.map((entry) => ({ ...entry, note: work.reasons[entry.reason] }));
  const wanted = fold($("search").value.trim());
  const found = [...held, ...session.history.reverse()]
    .map((entry) => ({ key: keyOf(entry), text: entry.text, lemma: entry.lemma, note: entry.note, label: describeFor(entry, entry.given) }))
    .filter((entry) => fold(`${entry.text.join("")} ${entry.lemma} ${entry.label}`).includes(wanted));
  const rows = found.slice(0, LISTED).map((entry) => ({ ...entry, disabled: !session.open || practising || !tasks.has(entry.key) }));
  const row = ({ key, text, label, note, disabled }) =>
    element(
      "button",
      { type: "button", value: key, disabled, onclick: () => open(session.tasks.get(key)) },
      element("span", inLanguage(work), ...marked(text, "strong")),
      element("b", { dir: "auto" }, label),
      note && element("span", { className: "why" }, t("Not counted. {reason}", { reason: note })),
    );
  const focused = $("entries").contains(document.activeElement) && document.activeElement.value;
  fill($("entries"), rows, () => rows.map((entry) => element("li", {}, row(entry))));
  if (focused) [...$("entries").querySelectorAll("button")].find((node) => node.value === focused)?.focus();
  const hidden = { count: found.length - rows.length };
  const more = plural("{count} more: search to find it.", "{count} more: search to find them.", hidden);
  say($("more"), hidden.count ? more : found.length ? "" : wanted ? t("No answer matches.") : t("Nothing here yet."));
}

export function drawLesson({ lesson: { task, entry, feedback }, work }) {
  const sentence = () => [element("span", inLanguage(work), ...marked(task.text, "mark"))];
  fill($("lesson-sentence"), task.text, sentence);
  const verdict = feedback?.passed ? t("Good answer") : t("Not quite");
  Object.assign($("verdict"), { className: feedback?.passed ? "passed" : "" });
  say($("verdict"), feedback ? verdict : t("Checking your answer…"));
  const lines = [
    t("Your answer: {answer}", { answer: describe(entry) }),
    feedback && t("Accepted: {words}", { words: feedback.accepted.join(", ") || t("none fits") }),
    feedback?.note,
  ];
  fill($("feedback"), lines, () => lines.filter(Boolean).map((line) => element("p", {}, line)));
  $("continue").setAttribute("aria-disabled", !feedback);
}

/** Why there is no task, and the completion code once the server gives one. */
export class Rest {
  #ending = {};

  constructor(session) {
    this.session = session;
  }

  draw() {
    const { work, unsent, barred } = this.session;
    const over = !start.trial && !barred && !unsent.length && ["finished", "waiting", "failed"].includes(work.stage);
    const situation = over && `${work.stage} ${work.done} ${work.pulse.stamp} ${reader.tongue}`;
    if (this.#ending.situation !== situation) {
      this.#ending = { situation };
      if (over) this.#ask(this.#ending);
    }
    const { message, code, url } = this.#ending;
    const [title, text] = this.#lines(Boolean(code || url), message);
    say($("rest-title"), title);
    say($("rest-text"), text);
    fill($("ending"), [code, url], () => [
      code && element("p", {}, t("Your completion code:"), " ", element("output", { id: "code" }, code)),
      url && element("a", { id: "return", className: "primary", href: url, rel: "noreferrer" }, t("Finish and return")),
    ]);
  }

  /** The server gives no ending if it has found more work meanwhile. */
  async #ask(ending) {
    Object.assign(ending, await call("ending", {}).catch(() => ({})));
    if (ending.message) return this.session.onchange();
    setTimeout(async () => {
      await this.session.refresh();
      ending.situation = null;
      this.session.onchange();
    }, RETRY_MS);
  }

  #lines(withCode, message) {
    const { work, done, unsent, barred, held } = this.session;
    const resumes = t("This page will resume by itself.");
    if (barred) return [t("You cannot go on with this link"), ""];
    if (start.trial) return [t("The trial is over"), t("Nothing was stored.")];
    if (unsent.length && work.state !== "paused") return [t("Sending your last answers…"), t("Keep this page open until all is saved.")];
    if (work.stage === "failed") return [t("You cannot go further"), message ?? ""];
    if (work.state === "paused") return [t("The round is paused"), withCode ? `${resumes} ${t("You can finish now.")}` : resumes];
    if (work.state === "closed") return [t("The round is closed"), t("Thank you!")];
    if (work.stage === "waiting") {
      const others = t("Others are working on what is left. If they stop, it will appear here.");
      return [t("Nothing is free for now"), [others, withCode ? t("You can finish now.") : ""].join(" ")];
    }
    if (work.stage !== "finished") return [t("Waiting for the next sentences…"), resumes];
    if (!done) return [t("There is nothing to do for now"), withCode ? t("You can finish now.") : resumes];
    const title = held.length ? t("Nothing more to answer. Thank you!") : t("All done. Thank you!");
    return [title, withCode ? "" : t("You can still change your answers: see “My answers”.")];
  }
}
