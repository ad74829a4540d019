// The cards that wait, and the steps taken on them. A step shows at once; the server's word follows.

import { t } from "../widget/messages.js";
import { Outbox } from "./outbox.js";

const RECENT = 6;
const DETAILS_AT_ONCE = 20;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class Deck {
  cards = [];
  recent = [];
  said = null; // The last thing to tell: {kind, text, again}.
  loaded = false;
  #screen = crypto.getRandomValues(new Uint32Array(3)).join("");
  #count = 0;
  #loads = 0;
  #seen = 0;
  #any = null;
  #taken = new Map(); // By step, its cards, for an undo or a refusal to put back.

  constructor(settings, changed) {
    this.changed = changed;
    this.outbox = new Outbox(settings, (entry, reply) => this.#answered(entry, reply), changed);
  }

  /** What waits or, with a text, any substitute that matches it. No card shows meanwhile, since it would be replaced. */
  async load(any = null, pause = 0) {
    const turn = ++this.#loads;
    [this.#any, this.loaded] = [any, false];
    this.changed();
    await new Promise((resume) => setTimeout(resume, pause));
    if (turn !== this.#loads) return;
    let reply, sent;
    do {
      sent = this.outbox.drained;
      await sent;
      reply = await this.outbox.insist("cards", { text: any });
    } while (sent !== this.outbox.drained); // A step taken meanwhile is not in that reply.
    if (turn !== this.#loads) return;
    if (reply.refused) this.said = { kind: "error", text: reply.refused };
    else [this.cards, this.#seen, this.recent] = [reply.cards, reply.seen, reply.recent];
    this.loaded = true;
    this.changed();
  }

  matching(kind, search) {
    if (this.#any !== null) return this.cards;
    const wanted = plain(search.trim());
    const fits = (card) => (kind === "phrases" ? card.permitted : !card.permitted && (!kind || card.flag === kind));
    return this.cards.filter((card) => fits(card) && (!wanted || plain(`${card.word} ${card.typed ?? ""}`).includes(wanted)));
  }

  /** Fetch the sentences and suggestions that these cards lack. */
  async detail(cards) {
    const lacking = cards.filter((card) => !card.asked);
    for (const card of lacking) card.asked = true;
    for (let at = 0; at < lacking.length; at += DETAILS_AT_ONCE) {
      const some = lacking.slice(at, at + DETAILS_AT_ONCE);
      const doubts = some.map((c) => [c.word ?? "", c.pos ?? "", c.flag, c.typed ?? null, c.uses, c.twin ?? null]);
      const { details } = await this.outbox.insist("details", { doubts });
      some.forEach((card, index) => Object.assign(card, details[index]));
      this.changed();
    }
  }

  /** Each choice is `{card, sentences, replacement}`. A card stays for any sentences that were left out. */
  take(action, choices, options) {
    const cards = choices.map(({ card, sentences, replacement }) => {
      return { word: card.word, typed: card.typed ?? null, sentences, replacement };
    });
    const id = this.#send({ action, cards, seen: this.#seen, ...options });
    this.#taken.set(id, choices.map(({ card }) => ({ card, uses: card.uses })));
    for (const { card, sentences } of choices) {
      const decided = new Set(sentences);
      card.uses = card.uses.filter((n) => !decided.has(n));
    }
    this.cards = this.cards.filter((card) => card.uses.length);
    this.changed();
  }

  putOff(card) {
    this.cards = [...this.cards.filter((other) => other !== card), card];
    this.said = null;
    this.changed();
  }

  undo() {
    const step = this.recent.shift();
    if (!step) return;
    this.said = null;
    this.outbox.add("undo", { step: step.id });
    if (!this.#putBack(step.id)) this.load(this.#any);
    this.changed();
  }

  #send(step) {
    const id = `${this.#screen}-${++this.#count}`;
    this.outbox.add("take", { ...step, id });
    this.recent = [{ id, summary: step.cards[0].word ?? "", pending: true }, ...this.recent].slice(0, RECENT);
    if (!this.said?.lasting) this.said = null;
    return id;
  }

  #putBack(id, first = true) {
    const taken = this.#taken.get(id);
    if (!taken) return false;
    this.#taken.delete(id);
    for (const { card, uses } of taken) card.uses = uses;
    const back = taken.map(({ card }) => card);
    const others = this.cards.filter((card) => !back.includes(card));
    // A refusal comes at any moment, and must not change the card under the next key.
    this.cards = first ? [...back, ...others] : [...others, ...back];
    return true;
  }

  #answered({ call, body }, reply) {
    if (reply.refused || reply.overtaken) {
      this.recent = this.recent.filter((step) => step.id !== body.id);
      if (reply.refused) this.#putBack(body.id, false);
      const again = () => {
        this.said = null;
        this.#send({ ...body, seen: Number.MAX_SAFE_INTEGER });
        this.changed();
      };
      const text = reply.overtaken ?? t("Not recorded: {reason}", { reason: reply.refused });
      const earlier = this.said?.lasting ? `${this.said.text}\n` : "";
      this.said = { kind: "warning", text: earlier + text, lasting: true, again: reply.overtaken && again };
    } else if (call === "undo") {
      if (!this.said?.lasting) this.said = { kind: "success", text: reply.said };
      if (!this.outbox.size) this.recent = reply.recent;
    } else {
      this.recent = this.recent.map((step) => (step.id === reply.id ? reply : step));
    }
    this.changed();
  }
}
