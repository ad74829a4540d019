// The second round: one key rates a candidate and shows the next.

import { $, button, element, say, t } from "./base.js";

export class Rate {
  constructor(session) {
    this.session = session;
    $("rating").hidden = false;
    $("unknown").onclick = () => this.#rate(null);
    $("earlier").onclick = () => session.step(-1);
    $("later").onclick = () => session.step(1);
  }

  draw() {
    const { current, work, revisiting, history, tasks } = this.session;
    $("candidate").lang = $("candidates").lang = work.language;
    say($("candidate"), current.substitute);
    if ($("grades").textContent !== work.grades.join("")) {
      $("grades").replaceChildren(...work.grades.map((grade) => button(`${grade}`, () => this.#rate(grade))));
    }
    for (const key of $("grades").children) key.setAttribute("aria-pressed", key.textContent === `${current.given?.rating}`);
    $("ends").replaceChildren(
      element("span", {}, `${work.grades[0]} = ${t("impossible, or another meaning", "impossible, ou autre sens")} `),
      element("span", {}, `${work.grades.at(-1)} = ${t("good", "bon")}`),
    );
    $("earlier").disabled = !history.length;
    $("later").disabled = !revisiting;
    const siblings = [...history, ...[...tasks.values()].filter((task) => !task.given)];
    $("candidates").replaceChildren(
      ...siblings
        .filter((task) => task.item === current.item)
        .map((task) =>
          element(
            "li",
            { className: task === current ? "current" : "" },
            `${task.substitute} `,
            task.given && element("b", {}, `${task.given.rating ?? "?"}`),
          ),
        ),
    );
  }

  focus() {
    $("rating").focus({ preventScroll: true });
  }

  key(event) {
    // AltGr, Ctrl and Cmd with a digit belong to the browser; a held key must not rate a whole sentence.
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    // The key's place counts when its character does not: on AZERTY the digits need Shift.
    const digit = Number(/^\d$/.test(event.key) ? event.key : /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]);
    if (this.session.work.grades.includes(digit)) this.#rate(digit);
    else if (["x", "X", "?"].includes(event.key)) this.#rate(null);
    else if (["ArrowUp", "ArrowLeft", "Backspace"].includes(event.key)) this.session.step(-1);
    else if (["ArrowDown", "ArrowRight"].includes(event.key)) this.session.step(1);
    else return;
    event.preventDefault();
  }

  describe(entry) {
    return `${entry.rating ?? t("word not known", "mot inconnu")}`;
  }

  reopen() {}

  #rate(rating) {
    this.session.enter({ rating });
  }
}
