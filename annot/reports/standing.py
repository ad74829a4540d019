"""Where a campaign stands, from a few counts: the first page must not wait for the whole campaign to load."""

from typing import NamedTuple

from sqlite_utils import Database

from annot.gold import releases
from annot.rounds.outlook import outlook
from annot.rounds.round import ANSWERS, RATINGS
from db import settings
from db.connection import reading

_COUNTS = """SELECT
    (SELECT count(*) FROM people WHERE role = 'annotator') AS annotators,
    (SELECT count(*) FROM decisions WHERE n NOT IN (SELECT decision FROM undoings)) AS decisions,
    (SELECT count(*) FROM runs WHERE NOT withdrawn AND inputs IS NULL) AS runs,
    (SELECT count(*) FROM pairs WHERE NOT removed) AS pairs,
    (SELECT count(*) FROM current_ratings WHERE answered) AS ratings"""


class Standing(NamedTuple):
    sentences: int
    annotators: int
    answers: int
    answered: int  # Sentences with an answer.
    decisions: int
    runs: int
    pairs: int
    ratings: int
    release: str | None
    collecting: bool  # Whether more answers are awaited.
    rating: bool


def of(db: Database) -> Standing:
    with reading(db):
        ahead = outlook(db, ANSWERS)
        return Standing(
            **next(db.query(_COUNTS)),
            sentences=len(ahead.coverage),
            answers=sum(ahead.coverage.values()),
            answered=sum(count > 0 for count in ahead.coverage.values()),
            release=releases.latest(db),
            collecting=ahead.left > 0,
            rating=RATINGS.state(settings.load(db)) == "open",
        )


def has_answers(db: Database) -> bool:
    return db.execute("SELECT 1 FROM current_answers LIMIT 1").fetchone() is not None
