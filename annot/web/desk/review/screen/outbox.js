// Talking to the server. A step waits in this browser's storage until the server has answered it.

const RETRY_MS = 1500;

export class Outbox {
  trouble = null; // Why the first step is still waiting.
  #waiting = [];
  #sending = Promise.resolve();

  /** `answered(entry, reply)` gets each reply in order; a refusal is `{refused: text}`. */
  constructor({ base, me, tongue }, answered, troubled) {
    Object.assign(this, { base, tongue, answered, troubled, prefix: `lexgold:${me}:review:` });
    const left = attempt(() => Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix))) ?? [];
    for (const entry of left.map(([, json]) => JSON.parse(json)).sort((a, b) => a.at - b.at)) this.#queue(entry);
    addEventListener("beforeunload", (event) => this.size && event.preventDefault());
  }

  get size() {
    return this.#waiting.length;
  }

  /** Resolves once all that was added is stored. */
  get drained() {
    return this.#sending;
  }

  add(call, body) {
    const at = performance.timeOrigin + performance.now();
    const entry = { call, body, at, key: `${this.prefix}${call}:${body.id ?? body.step}` };
    attempt(() => localStorage.setItem(entry.key, JSON.stringify(entry)));
    this.#queue(entry);
  }

  /** Rejects if the same request could succeed later. */
  async ask(call, body) {
    const response = await fetch(`${this.base}/api/review/${call}?tongue=${this.tongue}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const reply = await response.json();
    if (response.ok) return reply;
    if (response.status === 400 || response.status === 413) return { refused: reply.error[this.tongue] };
    throw { reason: reply.error[this.tongue] };
  }

  /** As `ask`, again and again until the server answers. */
  async insist(call, body) {
    for (;;) {
      try {
        const reply = await this.ask(call, body);
        this.trouble = null;
        return reply;
      } catch (error) {
        this.trouble = error.reason ?? "";
        this.troubled();
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  #queue(entry) {
    this.#waiting.push(entry);
    this.#sending = this.#sending.then(async () => {
      const reply = await this.insist(entry.call, entry.body);
      this.#waiting.shift();
      attempt(() => localStorage.removeItem(entry.key));
      this.answered(entry, reply);
    });
  }
}

/** A browser may refuse its storage. Steps then wait in memory alone. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
