"""Answers: the log of the first round."""

from typing import NamedTuple

from sqlite_utils import Database

from db.log import Log, Record

SEPARATOR = ";"


class Answer(Record, frozen=True):
    sentence: int
    kind: str
    typed: str
    lemmas: str
    flags: str
    at: int
    ms: int | None = None
    comment: str = ""
    pasted: bool = False
    imported: bool = False

    @property
    def answered(self) -> bool:
        """Words or "none fits", as opposed to a skip or a report."""
        return self.kind in ("words", "none")


class Report(NamedTuple):
    n: int
    sentence: int
    person: int
    comment: str


log = Log(
    "answers",
    Answer,
    task="sentence",
    pointer="answer",
    answered="e.kind IN ('words', 'none')",
    skipped="(e.kind = 'skip')",
    answers_outrank=True,
)


def reports(db: Database) -> list[Report]:
    rows = db.table("answers").rows_where("kind = 'report'", select=", ".join(Report._fields), order_by="n")
    return [Report(**row) for row in rows]


def count_held(db: Database) -> int:
    """The held answers that would stand if they were admitted."""
    return sum(entry.record.answered and entry.reason != "no_word" for entry in log.held(db))
