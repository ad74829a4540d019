import { Annotate } from "./annotate.js";
import { start } from "./base.js";
import { Outbox } from "./outbox.js";
import { Rate } from "./rate.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";

// Both outboxes run in either round: answers may still be waiting when rating begins.
const outboxes = { answers: new Outbox("answers"), ratings: new Outbox("ratings") };
const session = new Session(start.work, outboxes[start.work.round]);
const Round = start.work.round === "answers" ? Annotate : Rate;
new Screen(session, new Round(session), Object.values(outboxes));
