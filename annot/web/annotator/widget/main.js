import { start } from "./base.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";

new Screen(new Session(start.work));
document.body.dataset.ready = "";
