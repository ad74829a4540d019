"""Receiving runs, from participants and from organisers."""

import itertools
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from sqlite_utils import Database

from annot.campaign import free_text
from annot.campaign import settings as rules
from annot.errors import Refusal
from annot.locale import Message
from annot.scoring.checks import check_run
from db import runs, sentences, settings
from db.connection import writing
from db.people import Person
from db.runs import StoredRun
from exports.files import File
from exports.runs import Run, read_runs, write_run


class Accepted(NamedTuple):
    name: str
    warnings: list[Message]


def submit(db: Database, participant: Person | None, files: Sequence[File], resources: str) -> list[Accepted]:
    """Store every run of the files, or none. An organiser's come without a participant.

    Nothing here looks at the gold or the mapping.
    """
    sender = participant.n if participant else None
    resources = free_text.checked(resources, free_text.MAX_COMMENT)
    every = sentences.every(db)
    known = {sentence.id for sentence in every}
    read = [(file, [(run, _check(run, every)) for run in read_runs(file)]) for file in files]
    accepted = []
    with writing(db):
        if participant:
            _check_allowed(db, participant, sum(len(found) for _, found in read), resources)
        for file, found in read:
            upload = runs.add_upload(db, free_text.file_name(file.name), file.data)
            for run, warnings in found:
                content = write_run({line.item: line for line in run.lines if line.item in known}.values())
                name = _free_name(db, run, participant.name if participant else None)
                _check_new(db, sender, run, content)
                runs.add(db, name, sender, resources, upload, content)
                accepted.append(Accepted(name, warnings))
    return accepted


def of(db: Database, person: Person) -> list[StoredRun]:
    """A participant's valid runs."""
    return [run for run in runs.every(db) if run.participant == person.n and not run.withdrawn]


def closed_because(db: Database) -> Refusal | None:
    current = settings.load(db)
    if current.published:
        return Refusal("Submissions are closed: the results are published.")
    if (deadline := rules.deadline(current)) and datetime.now(UTC) > deadline:
        when = f"{deadline:%Y-%m-%d %H:%M} ({current.time_zone})"
        return Refusal("Submissions closed on {when}.", when=when)
    return None


def set_withdrawn(db: Database, run: StoredRun, withdrawn: bool) -> None:
    """A withdrawn run leaves the leaderboard and frees its place. Its file stays."""
    with writing(db):
        runs.set_withdrawn(db, run, withdrawn)


def load(db: Database, run: StoredRun) -> Run:
    return read_runs(File(run.name, runs.content(db, run).encode()))[0]._replace(name=run.name)


def _check(run: Run, every: Sequence[sentences.Sentence]) -> list[Message]:
    """A withdrawn sentence is not required, but an earlier release may score it."""
    given = {line.item for line in run.lines}
    return check_run(run, {s.id: s.target for s in every if not s.withdrawn or s.id in given})


def _check_allowed(db: Database, person: Person, count: int, resources: str) -> None:
    if refusal := closed_because(db):
        raise refusal
    limit, used = settings.load(db).max_runs, len(of(db, person))
    if used + count > limit:
        raise Refusal(
            "Each participant may submit {limit} runs. You have submitted {used}, and this would add "
            "{count}.",
            limit=limit,
            used=used,
            count=count,
        )
    if not resources:
        raise Refusal("List the resources that your system uses, or write “none”.")


def _check_new(db: Database, participant: int | None, run: Run, content: str) -> None:
    if twin := runs.with_content(db, participant, content):
        name = free_text.file_name(run.name)
        raise Refusal("{name} has the same guesses as the run “{twin}”. Leave it out.", name=name, twin=twin)


def _free_name(db: Database, run: Run, owner: str | None) -> str:
    stem = PurePosixPath(free_text.file_name(run.name)).stem
    name = f"{owner}/{stem}" if owner else stem
    taken = {stored.name for stored in runs.every(db)}
    return next(
        n for n in itertools.chain([name], (f"{name} ({k})" for k in itertools.count(2))) if n not in taken
    )
