"""The pool of (sentence, substitute) pairs, and their ratings: the log of the second round."""

import json
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlite_utils import Database

from db.log import Log, Record


class Pair(NamedTuple):
    n: int
    sentence: int
    substitute: str


class Rating(Record, frozen=True):
    pair: int
    rating: int | None  # None when the rater does not know the word.
    at: int
    ms: int | None = None


log = Log(
    "ratings",
    Rating,
    task="pair",
    pointer="rating",
    answered="e.rating IS NOT NULL",
    skipped="FALSE",
    answers_outrank=False,
)

_AMONG = "n IN (SELECT value FROM json_each(?))"


def count_held(db: Database) -> int:
    return len(log.held(db))


def add_pairs(db: Database, pairs: Iterable[tuple[int, str]]) -> int:
    """Returns how many were not in the pool."""
    sql = """INSERT INTO pairs (sentence, substitute)
             SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?) WHERE TRUE
             ON CONFLICT DO UPDATE SET removed = 0 WHERE removed"""
    return db.execute(sql, [json.dumps(list(pairs), ensure_ascii=False)]).rowcount


def remove_unrated(db: Database, numbers: Collection[int]) -> int:
    """Take out of the pool those of these pairs that nobody has rated, and count them."""
    sql = f"""UPDATE pairs SET removed = 1
              WHERE {_AMONG} AND NOT removed AND n NOT IN (SELECT pair FROM current_ratings)"""
    return db.execute(sql, [json.dumps(list(numbers))]).rowcount


def pairs(db: Database) -> list[Pair]:
    return _pairs(db, "NOT removed")


def unrated(db: Database) -> list[dict[str, Any]]:
    """The `pair`, `item`, `target` and `substitute` of each pair that waits for its first rating."""
    sql = """SELECT p.n AS pair, s.id AS item, target, substitute FROM pairs p JOIN sentences s ON s.n = sentence
             WHERE NOT removed AND NOT withdrawn AND p.n NOT IN (SELECT pair FROM current_ratings) ORDER BY p.n"""
    return list(db.query(sql))


def pairs_numbered(db: Database, numbers: Collection[int]) -> list[Pair]:
    return _pairs(db, _AMONG, json.dumps(list(numbers)))


def find_pair(db: Database, sentence: int, substitute: str) -> Pair | None:
    """Even one that has left the pool."""
    return next(iter(_pairs(db, "sentence = ? AND substitute = ?", sentence, substitute)), None)


def any_above_zero(db: Database) -> bool:
    """Whether the graded gold has an entry."""
    sql = """SELECT 1 FROM current_ratings c JOIN ratings r ON r.n = c.rating JOIN pairs p ON p.n = c.pair
             WHERE r.rating AND c.person IN (SELECT n FROM counted_people)
             AND NOT (SELECT withdrawn FROM sentences WHERE n = p.sentence) LIMIT 1"""
    return db.execute(sql).fetchone() is not None


def has_pairs(db: Database) -> bool:
    return db.execute("SELECT 1 FROM pairs WHERE NOT removed LIMIT 1").fetchone() is not None


def _pairs(db: Database, where: str, *values: Any) -> list[Pair]:
    rows = db.query(f"SELECT n, sentence, substitute FROM pairs WHERE {where} ORDER BY n", values)
    return [Pair(**row) for row in rows]
