// The second round: one key rates a candidate and shows the next.

import { $, button, element, fill, inLanguage, say } from "./dom.js";
import { describe } from "./labels.js";
import { t } from "./messages.js";
import { keyOf } from "./session.js";

export class Rate {
  busy = false;
  editing = false;

  constructor(session) {
    this.session = session;
    $("unknown").onclick = () => this.#rate(null);
    $("earlier").onclick = () => this.#step(-1);
    $("later").onclick = () => this.#step(1);
  }

  draw() {
    const { current, shown, work, revisiting, history, tasks } = this.session;
    for (const id of ["candidate", "candidates"]) Object.assign($(id), inLanguage(work));
    say($("candidate"), current.substitute);
    fill($("grades"), work.grades, () => work.grades.map((grade) => button(`${grade}`, () => this.#rate(grade))));
    for (const key of $("grades").children) key.setAttribute("aria-pressed", key.textContent === `${shown?.rating}`);
    fill($("ends"), work.grades, () => [
      element("span", {}, t("{grade} = impossible, or another meaning", { grade: work.grades[0] })),
      " ",
      element("span", {}, t("{grade} = good", { grade: Math.max(...work.grades) })),
    ]);
    const held = this.session.held.find((entry) => keyOf(entry) === current.key);
    fill($("rival"), held, () => [held && t("Not counted: {answer}", { answer: describe(held.given) })]);
    $("earlier").disabled = !this.session.neighbour(-1);
    $("later").disabled = !revisiting;
    const siblings = [...history, ...[...tasks.values()].filter((task) => !task.given)];
    const sibling = (task) => {
      const rating = task.given && element("b", {}, `${task.given.rating ?? "?"}`);
      return element("li", { className: task === current ? "current" : "" }, `${task.substitute} `, rating);
    };
    $("candidates").replaceChildren(...siblings.filter((task) => task.item === current.item).map(sibling));
  }

  focus() {
    $("rating").focus({ preventScroll: true });
  }

  key(event) {
    // AltGr, Ctrl and Cmd with a digit belong to the browser; a held key must not rate a whole sentence.
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    // On the top row the key's place counts, since AZERTY digits need Shift. The numpad's keys can be arrows.
    const digit = Number(/^\d$/.test(event.key) ? event.key : /^Digit(\d)$/.exec(event.code)?.[1]);
    if (this.session.work.grades.includes(digit)) this.#rate(digit);
    else if (["x", "X", "?"].includes(event.key)) this.#rate(null);
    else if (["ArrowUp", "ArrowLeft", "Backspace"].includes(event.key)) this.#step(-1);
    else if (["ArrowDown", "ArrowRight"].includes(event.key)) this.#step(1);
    else return;
    event.preventDefault();
  }

  leaveFor(task) {
    this.session.go(task);
  }

  reopen() {}

  #step(direction) {
    this.session.go(this.session.neighbour(direction));
  }

  #rate(rating) {
    this.session.enter({ rating });
  }
}
