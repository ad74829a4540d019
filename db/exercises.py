"""Practice sentences and checks, the log of their answers, and the names that hide the checks."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from db import answers
from db.connection import synced, writing
from db.sentences import Sentence

log = replace(answers.log, name="attempts")


class Exercise(NamedTuple):
    """`kind` is "practice", "attention" (it says which word to type) or "known" (its answers are)."""

    kind: str
    sentence: Sentence  # Its number is below 0.
    accepted: list[str]
    feedback: str


def add(db: Database, exercises: Iterable[Exercise]) -> None:
    last = -db.table("exercises").count
    db.table("exercises").insert_all({"n": last - i, **_row(e)} for i, e in enumerate(exercises, 1))


def update(db: Database, n: int, exercise: Exercise) -> None:
    db.table("exercises").update(n, _row(exercise))


def remove(db: Database, numbers: Iterable[int]) -> None:
    """They are no longer handed out or marked. What people answered stays."""
    for n in numbers:
        db.table("exercises").update(n, {"removed": True})


def every(db: Database) -> dict[int, Exercise]:
    """Those in use, by number, in the order added."""
    return _read(db, "NOT removed")


def find(db: Database, n: int) -> Exercise:
    return _read(db, "n = ?", n)[n]


def practice_numbers(db: Database) -> set[int]:
    """Those that were removed included."""
    return {row["n"] for row in db.query("SELECT n FROM exercises WHERE kind = 'practice'")}


def kinds(db: Database) -> dict[int, str]:
    """Of those in use, in the order added."""
    return dict(db.execute("SELECT n, kind FROM exercises WHERE NOT removed ORDER BY n DESC"))


def lack_neighbours(db: Database) -> bool:
    """Whether a check in use has neither a sentence before it nor one after."""
    neighbours = "json_extract(sentence, '$.previous') || json_extract(sentence, '$.next')"
    return bool(
        db.table("exercises").count_where(f"kind != 'practice' AND NOT removed AND {neighbours} = ''")
    )


def aliases(db: Database, tasks: Collection[int]) -> dict[int, str]:
    """Each task gets its alias when it is first handed out."""
    wanted = [json.dumps(list(tasks))]
    sql = "SELECT task, alias FROM aliases WHERE task IN (SELECT value FROM json_each(?))"
    if len(found := dict(db.execute(sql, wanted))) == len(tasks):
        return found
    # Answers will come back under these names, so a power cut must not lose them.
    with synced(db), writing(db, routine=True):
        db.execute(
            "INSERT OR IGNORE INTO aliases SELECT value, lower(hex(randomblob(8))) FROM json_each(?)", wanted
        )
    return dict(db.execute(sql, wanted))


def task_called(db: Database, alias: str) -> int | None:
    rows = list(db.query("SELECT task FROM aliases WHERE alias = ?", [alias]))
    return rows[0]["task"] if rows else None


def ever_checked(db: Database) -> bool:
    return db.execute("SELECT 1 FROM exercises WHERE kind != 'practice' LIMIT 1").fetchone() is not None


def _row(exercise: Exercise) -> dict[str, str]:
    sentence, accepted = json.dumps(exercise.sentence._asdict()), json.dumps(exercise.accepted)
    return {"kind": exercise.kind, "sentence": sentence, "accepted": accepted, "feedback": exercise.feedback}


def _read(db: Database, where: str, *values: int) -> dict[int, Exercise]:
    found = {}
    for row in db.query(f"SELECT * FROM exercises WHERE {where} ORDER BY n DESC", values):
        sentence = Sentence(**json.loads(row["sentence"]))._replace(n=row["n"], extra=())
        found[row["n"]] = Exercise(row["kind"], sentence, json.loads(row["accepted"]), row["feedback"])
    return found
