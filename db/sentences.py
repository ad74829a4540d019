"""Sentences. A correction keeps the text that it replaces; a faulty sentence is withdrawn by a decision."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from annot.sentence import Sentence as Sentence
from db.connection import now

_TEXT_FIELDS = ("before", "form", "after", "second", "second_at")


class Correction(NamedTuple):
    former: Sentence
    author: int
    at: int


def add(db: Database, new: Iterable[Sentence]) -> None:
    rows = (sentence._asdict() | {"n": None, "extra": json.dumps(dict(sentence.extra))} for sentence in new)
    db.table("sentences").insert_all(rows)


def every(db: Database, as_of: int | None = None) -> list[Sentence]:
    """With `as_of`, each has the text that it had at that time."""
    found = _select(db, "SELECT * FROM sentences ORDER BY n")
    if as_of is None:
        return found
    former = {c.former.n: c.former for c in reversed(corrections(db)) if c.at > as_of}
    return [former.get(sentence.n, sentence) for sentence in found]


def active(db: Database) -> list[Sentence]:
    return [sentence for sentence in every(db) if not sentence.withdrawn]


def find(db: Database, item: str) -> Sentence | None:
    return next(iter(_select(db, "SELECT * FROM sentences WHERE id = ?", item)), None)


def numbered(db: Database, numbers: Sequence[int]) -> list[Sentence]:
    """The sentences with these numbers, in that order."""
    sql = "SELECT s.* FROM json_each(?) AS wanted JOIN sentences s ON s.n = wanted.value ORDER BY wanted.key"
    return _select(db, sql, json.dumps(numbers))


def ids(db: Database) -> set[str]:
    return {row["id"] for row in db.table("sentences").rows_where(select="id")}


def count(db: Database) -> int:
    """How many there are, withdrawn ones included."""
    return int(db.execute("SELECT coalesce(max(n), 0) FROM sentences").fetchone()[0])


def withdrawn(db: Database) -> set[int]:
    sql = """SELECT sentence FROM decisions
             WHERE action = 'withdraw' AND n NOT IN (SELECT decision FROM undoings)"""
    return {n for (n,) in db.execute(sql)}


def targets(db: Database) -> list[int]:
    """For each sentence, by number from 1, the number of the first sentence with the same target."""
    sql = "SELECT min(n) OVER (PARTITION BY target) FROM sentences ORDER BY n"
    return [first for (first,) in db.execute(sql)]


def correct(db: Database, old: Sentence, new: Sentence, author: int) -> None:
    former, text = ({field: getattr(sentence, field) for field in _TEXT_FIELDS} for sentence in (old, new))
    db.table("corrections").insert({"sentence": old.n, **former, "author": author, "at": now()})
    db.table("sentences").update(old.n, text)


def corrections(db: Database) -> list[Correction]:
    """Oldest first."""
    rows = list(db.table("corrections").rows_where(order_by="n"))
    return [
        Correction(
            sentence._replace(**{field: row[field] for field in _TEXT_FIELDS}), row["author"], row["at"]
        )
        for row, sentence in zip(rows, numbered(db, [row["sentence"] for row in rows]), strict=True)
    ]


def _select(db: Database, sql: str, *parameters: object) -> list[Sentence]:
    found = []
    for row in db.query(sql, parameters):
        row["extra"] = () if row["extra"] == "{}" else tuple(json.loads(row["extra"]).items())
        found.append(Sentence(**row))
    return found
