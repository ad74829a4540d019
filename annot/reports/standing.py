"""Where a campaign stands, from a few counts: the first page must not wait for the whole campaign to load."""

from typing import NamedTuple

from sqlite_utils import Database

from annot.gold import releases
from db import settings
from db.connection import reading

_COUNTING = """FROM current_answers WHERE answered AND person IN (SELECT n FROM counted_people)
               AND sentence NOT IN (SELECT n FROM sentences WHERE withdrawn)"""
_COUNTS = f"""SELECT
    (SELECT count(*) FROM sentences WHERE NOT withdrawn) AS sentences,
    (SELECT count(*) FROM people WHERE role = 'annotator') AS annotators,
    (SELECT count(*) {_COUNTING}) AS answers,
    (SELECT count(DISTINCT sentence) {_COUNTING}) AS answered,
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
        rules = settings.load(db)
        return Standing(
            **next(db.query(_COUNTS)),
            release=releases.latest(db),
            collecting=rules.answers_round != "closed"
            and _awaits_answers(db, rules.per_item, rules.per_person),
            rating=rules.ratings_round == "open",
        )


def has_answers(db: Database) -> bool:
    return db.execute("SELECT 1 FROM current_answers LIMIT 1").fetchone() is not None


def _awaits_answers(db: Database, per_item: int, per_person: int) -> bool:
    """Someone can still answer, and has a sentence left that needs them."""
    active = db.table("sentences").count_where("NOT withdrawn")
    done = "SELECT count(*) FROM current_answers WHERE person = p.n AND answered"
    someone = f"SELECT 1 FROM awaited_people p WHERE ({done}) < ? LIMIT 1"
    covered = f"SELECT count(*) FROM (SELECT 1 {_COUNTING} GROUP BY sentence HAVING count(*) >= ?)"
    if per_item and db.execute(covered, [per_item]).fetchone()[0] == active:
        return False
    return db.execute(someone, [min(per_person or active, active)]).fetchone() is not None
