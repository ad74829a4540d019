"""Making baselines in a process of their own, which yields the processor to the annotators' saves."""

import json
import sys
import threading
from contextlib import suppress
from pathlib import Path

from annot.campaign import aside, free_text
from annot.errors import Refusal, UserError
from annot.locale import Message
from annot.task import baselines, leaderboard
from annot.task.baselines.masked import DEFAULT_MODEL
from db.connection import opened

_CRASHED = Message("The baseline stopped before its end. The server’s terminal may say why.")


class Job:
    """Makes the context baseline with `model` or, without one, the quick baselines that are stale."""

    def __init__(self, campaign: Path, inputs: str, model: str = "") -> None:
        self.inputs, self.running, self.done, self.total = inputs, True, 0, 0
        self.error: dict[str, str] = {}  # By the reader's language.
        self._process = aside.start(__name__, str(campaign), model, text=True)
        self._stopped = False
        self._follower = threading.Thread(target=self._follow, daemon=True)
        self._follower.start()

    def stop(self) -> None:
        self._stopped = True
        self._process.terminate()
        self._follower.join()

    def _follow(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                with suppress(ValueError):  # A library may print too.
                    self.done, self.total, self.error = json.loads(line)
        if process.returncode and not self._stopped:
            self.error = _CRASHED.by_tongue()
        self.running = False


_jobs: dict[tuple[Path, bool], Job] = {}
_starting = threading.Lock()


def latest(campaign: Path, context: bool) -> Job | None:
    return _jobs.get((campaign, context))


def start(campaign: Path, inputs: str, model: str = "") -> Job:
    """Unless one of its kind is under way, which is returned instead."""
    with _starting:
        job = latest(campaign, bool(model))
        if job is None or not job.running:
            job = _jobs[campaign, bool(model)] = Job(campaign, inputs, model)
        return job


def start_context(campaign: Path, model: str) -> None:
    if not (model := free_text.checked(model, free_text.MAX_COMMENT)):
        raise Refusal("Name a model, such as {model}.", model=DEFAULT_MODEL)
    start(campaign, "", model)


def _report(done: int, total: int, error: Message | None = None) -> None:
    """Once the server is gone this fails, and so ends the job."""
    print(json.dumps([done, total, error.by_tongue() if error else {}]), flush=True)


def _work(campaign: str, model: str) -> None:
    aside.yield_the_processor()
    try:
        with opened(Path(campaign)) as db:
            if model:
                baselines.baseline(db, baselines.CONTEXT, model, _report)
            else:
                baselines.update(db, _report)
            leaderboard.score_ahead(db)
    except UserError as error:
        _report(0, 0, error.message)


if __name__ == "__main__":
    _work(*sys.argv[1:])
