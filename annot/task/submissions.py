"""Receiving runs, from teams and from organisers. Nothing here looks at the gold or the mapping."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.campaign import free_text, language
from annot.campaign import settings as terms
from annot.errors import FileError, Refusal
from annot.locale import SOURCE, Message, Plural
from annot.scoring import semdis
from annot.scoring.checks import Sentences, check_run
from db import people, runs, sentences, settings
from db.connection import writing
from db.people import Person
from db.runs import StoredRun
from exports.files import File
from exports.gold import lemma_and_pos
from exports.problems import listed
from exports.runs import Run, dump_run, load_run, read_runs

# Every guess is scored, and perhaps lemmatised, whenever a leaderboard is drawn.
MAX_GUESSES = 1000

_SUFFIX = re.compile(r"(\.(txt|tsv|csv|jsonl?|zip|tar|t?gz))+$", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"runs?|out(put)?|preds?|predictions?|results?|submission|test", re.IGNORECASE)
_LINES_SAMPLED = 100
_MANY_INFLECTED = 0.2


class Accepted(NamedTuple):
    name: str
    warnings: list[Message]


class _Checked(NamedTuple):
    path: str
    content: str
    warnings: list[Message]


def submit(db: Database, team: Person | None, files: Sequence[File], resources: str) -> list[Accepted]:
    """Store every run of the files, or none. An organiser's come without a team."""
    if not files:
        raise Refusal("Choose the file of a run first.")
    sender = team.n if team else None
    resources = free_text.checked(resources, free_text.MAX_COMMENT)
    every, code = sentences.every(db), settings.load(db).language
    read = [(file, [_checked(db, run, every) for run in read_runs(file.in_language(code))]) for file in files]
    paths = [run.path for _, found in read for run in found]
    accepted = []
    with writing(db):
        if team:
            _check_allowed(db, team, len(paths), resources)
        for file, found in read:
            upload = runs.add_upload(db, free_text.file_name(file.name), file.data)
            for path, content, warnings in found:
                _check_new(db, sender, free_text.file_name(path), content)
                name = _free_name(db, path, paths, team)
                told = json.dumps([warning.by_tongue() for warning in warnings])
                runs.add(
                    db,
                    name=name,
                    participant=sender,
                    resources=resources,
                    upload=upload,
                    content=content,
                    warnings=told,
                )
                accepted.append(Accepted(name, warnings))
    return accepted


def keep_baseline(db: Database, run: Run, resources: str, inputs: str) -> None:
    """Store it like any run, in place of the earlier one of its name. `resources` names its model and lists."""
    content = dump_run(run)
    with writing(db):
        runs.keep_baseline(db, run.name, resources=resources, inputs=inputs, content=content)


def standing(db: Database) -> list[StoredRun]:
    """The systems' runs that are not withdrawn."""
    return [run for run in runs.every(db) if run.kind == "run" and not run.withdrawn]


def load(db: Database, run: StoredRun) -> Run:
    return load_run(run.name, runs.content(db, run))


def listing(db: Database, team: Person | None = None, tongue: str = SOURCE) -> pd.DataFrame:
    """Every run, or one team's, with its warnings in this language."""
    names = {person.n: person.name for person in people.everyone(db)}
    rows = [
        {
            **run._asdict(),
            "team": names.get(run.participant or 0),
            "warnings": [told.get(tongue) or told[SOURCE] for told in json.loads(run.warnings)],
        }
        for run in runs.every(db)
        if run.kind == "run" and (team is None or run.participant == team.n)
    ]
    columns = ["n", "name", "team", "at", "resources", "withdrawn", "reason", "warnings"]
    frame = pd.DataFrame(rows, columns=columns).astype({"withdrawn": bool})
    return frame.assign(at=pd.to_datetime(frame["at"], unit="ms", utc=True))


def as_received(db: Database, n: int) -> bytes:
    return bytes(runs.upload(db, _find(db, n), "data"))


def file_name(db: Database, n: int) -> str:
    return str(runs.upload(db, _find(db, n), "name"))


def closed_because(db: Database) -> Message | None:
    current, published = settings.load(db), runs.last_publication(db)
    if current.published:
        return Message("Submissions are closed: the results are published.")
    if published and not published.reopened:
        return Message("Submissions are closed: the results have been shown to the teams.")
    if (deadline := terms.deadline(current)) and datetime.now(UTC) > deadline:
        return Message(
            "Submissions closed on {when}.", when=f"{deadline:%Y-%m-%d %H:%M} ({current.time_zone})"
        )
    return None


def teams_can_submit(db: Database) -> bool:
    invited = people.with_valid_link(db)
    teams = any(person.role == "participant" and person.n in invited for person in people.everyone(db))
    return teams and closed_because(db) is None


def withdraw(db: Database, n: int, reason: str = "") -> None:
    """The run leaves the leaderboard and frees its place. Its file stays, and its team reads the reason."""
    with writing(db):
        runs.update(db, _find(db, n), withdrawn=True, reason=free_text.checked(reason, free_text.MAX_COMMENT))


def put_back(db: Database, n: int) -> None:
    with writing(db):
        run, limit = _find(db, n), settings.load(db).max_runs
        if not run.withdrawn:
            return
        if run.participant and _used(db, run.participant) >= limit:
            raise Refusal(
                Plural(
                    "This team already has its {count} run. Withdraw it first, or allow more.",
                    "This team already has its {count} runs. Withdraw one first, or allow more.",
                    count=limit,
                )
            )
        _check_new(db, run.participant, run.name, runs.content(db, run))
        runs.update(db, run, withdrawn=False, reason="")


def _find(db: Database, n: int) -> StoredRun:
    for run in runs.every(db):
        if run.n == n:
            return run
    raise Refusal("This run no longer exists.")


def _checked(db: Database, run: Run, every: Sequence[sentences.Sentence]) -> _Checked:
    """Each line gets its sentence's id and target, whatever layout it came in."""
    if long := next((line for line in run.lines if len(line.guesses) > MAX_GUESSES), None):
        too_many = Message("a sentence has more than {most:,} guesses. Keep the best.", most=MAX_GUESSES)
        raise FileError(run.name, too_many.at(long.line))
    given = Sentences(every).first_lines(run)
    # A withdrawn sentence is not required, but an earlier release may score it.
    wanted = [
        sentence for position, sentence in enumerate(every) if not sentence.withdrawn or position in given
    ]
    warnings = check_run(run, Sentences(wanted), semdis.RULES)
    lines = [line._replace(item=every[at].id, target=every[at].target) for at, line in given.items()]
    placed = run._replace(lines=lines)
    return _Checked(run.name, dump_run(placed), [*warnings, *_inflection(db, placed)])


def _inflection(db: Database, run: Run) -> Iterator[Message]:
    spoken = language.of(db)
    if settings.load(db).lemmatise_runs or spoken.forms != "lemmas" or not spoken.has_lemmas:
        return
    lines = run.lines[:: 1 + len(run.lines) // _LINES_SAMPLED]
    guesses = [(guess, lemma_and_pos(line.target)[1]) for line in lines for guess in line.guesses[:10]]
    inflected = [
        guess
        for guess, pos in guesses
        if spoken.lemmatise(guess, pos).lemma not in ("", spoken.normalise(guess, pos))
    ]
    if len(inflected) >= max(3, _MANY_INFLECTED * len(guesses)):
        yield Message(
            "about {share:.0%} of the guesses are inflected ({examples}). Only lemmas earn anything, unless the "
            "organisers choose to lemmatise runs.",
            share=len(inflected) / len(guesses),
            examples=listed(dict.fromkeys(inflected)),
        )


def _used(db: Database, team: int) -> int:
    return sum(run.participant == team for run in standing(db))


def _check_allowed(db: Database, team: Person, count: int, resources: str) -> None:
    if closed := closed_because(db):
        raise Refusal(closed)
    limit, used = settings.load(db).max_runs, _used(db, team.n)
    if used + count > limit:
        raise Refusal(
            Plural(
                "Each team may submit {count} run. You have submitted {used}, and this would add {added}.",
                "Each team may submit {count} runs. You have submitted {used}, and this would add {added}.",
                count=limit,
                used=used,
                added=count,
            )
        )
    if not resources:
        raise Refusal("List the resources that your system uses, or write “none”.")


def _check_new(db: Database, team: int | None, name: str, content: str) -> None:
    if twin := runs.with_content(db, team, content):
        raise Refusal("{name} has the same guesses as the run “{twin}”. Leave it out.", name=name, twin=twin)


def _free_name(db: Database, path: str, sent_with: Sequence[str], team: Person | None) -> str:
    """The file's name, after its folder's where it would not tell runs apart, as in `bert/run`."""
    *folders, stem = _steps(path)
    shared = Counter(_steps(other)[-1] for other in sent_with)[stem] > 1
    named = folders and folders[-1] != stem and (shared or _SAYS_NOTHING.fullmatch(stem))
    steps = [*([team.name] if team else []), *([folders[-1]] if named else []), stem]
    name, taken = "/".join(steps), {run.name for run in runs.every(db) if run.kind == "run"}
    numbered = (f"{name} ({k})" for k in itertools.count(2))
    return next(free for free in itertools.chain([name], numbered) if free not in taken)


def _steps(path: str) -> list[str]:
    steps = PurePosixPath(path.replace("\\", "/")).parts or (path,)
    return [
        free_text.file_name(_SUFFIX.sub("", step) or step) for step in steps if step not in ("/", "..")
    ] or ["_"]
