"""Sentences. A correction keeps the text that it replaces; a faulty sentence is withdrawn by a decision."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from db.connection import now

TEXT_FIELDS = ("before", "form", "after", "second", "second_at")


class Sentence(NamedTuple):
    """`before + form + after` is the whole text. `pos` is "" where the file gave none."""

    n: int
    id: str
    target: str
    lemma: str
    pos: str
    before: str
    form: str
    after: str
    own: str
    withdrawn: bool
    second: str = ""  # The "an" of "fangen … an", which starts at `after[second_at]`.
    second_at: int = 0
    source: str = ""
    previous: str = ""
    next: str = ""
    extra: tuple[tuple[str, str], ...] = ()  # The organiser's own columns, as (name, value).

    @property
    def parts(self) -> tuple[str, ...]:
        """The text in three or five parts, of which the second and the fourth are the target."""
        if not self.second:
            return self.before, self.form, self.after
        between, rest = self.after[: self.second_at], self.after[self.second_at + len(self.second) :]
        return self.before, self.form, between, self.second, rest


class Correction(NamedTuple):
    former: Sentence
    author: int
    at: int


def add(db: Database, rows: Iterable[Mapping[str, Any]]) -> None:
    """Each row has the fields of a `Sentence`, but for `n` and `withdrawn`."""
    db.table("sentences").insert_all({**row, "extra": json.dumps(dict(row["extra"]))} for row in rows)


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


def correct(db: Database, old: Sentence, text: Mapping[str, Any], author: int) -> None:
    """`text` has the new value of each of TEXT_FIELDS."""
    former = {field: getattr(old, field) for field in TEXT_FIELDS}
    db.table("corrections").insert({"sentence": old.n, **former, "author": author, "at": now()})
    db.table("sentences").update(old.n, dict(text))


def corrections(db: Database) -> list[Correction]:
    """Oldest first."""
    rows = list(db.table("corrections").rows_where(order_by="n"))
    return [
        Correction(
            sentence._replace(**{field: row[field] for field in TEXT_FIELDS}), row["author"], row["at"]
        )
        for row, sentence in zip(rows, numbered(db, [row["sentence"] for row in rows]), strict=True)
    ]


def _select(db: Database, sql: str, *parameters: object) -> list[Sentence]:
    found = []
    for row in db.query(sql, parameters):
        row["extra"] = () if row["extra"] == "{}" else tuple(json.loads(row["extra"]).items())
        found.append(Sentence(**row))
    return found
