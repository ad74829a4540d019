"""The files that were imported, and what it takes to undo each."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from db.connection import now


class Import(NamedTuple):
    kind: str
    file: str
    new: int
    superseding: int = 0
    added: Sequence[int] = ()  # The numbers of the sentences, or of the pairs, that it added.
    moved: Sequence[tuple[int, int | None]] = ()  # Each person whom it moved, and their former group.
    # Set once it is stored.
    n: int = 0
    at: int = 0
    undone_at: int | None = None


def add(db: Database, record: Import) -> int:
    row = record._asdict() | {"added": json.dumps(record.added), "moved": json.dumps(record.moved)}
    return int(db.table("imports").insert(row | {"n": None, "at": now()}).last_rowid or 0)


def every(db: Database) -> list[Import]:
    rows = db.table("imports").rows_where(order_by="n")
    return [Import(**row | {name: json.loads(row[name]) for name in ("added", "moved")}) for row in rows]


def mark_undone(db: Database, n: int) -> None:
    db.table("imports").update(n, {"undone_at": now()})


def typed_by(db: Database, kind: str, people: Collection[int]) -> list[list[int]]:
    """The person, the sentence and the number of each standing entry that these people sent from a browser."""
    standing = {
        "answers": "current_answers c JOIN answers e ON e.n = c.answer JOIN sentences s ON s.n = c.sentence",
        "ratings": "current_ratings c JOIN ratings e ON e.n = c.rating JOIN pairs p ON p.n = c.pair "
        "JOIN sentences s ON s.n = p.sentence",
    }[kind]
    # As one row, because this runs under the write lock, and each row fetched waits its turn among the threads.
    sql = f"""SELECT json_group_array(json_array(c.person, s.n, e.n)) FROM {standing}
              WHERE e.id IS NOT NULL AND c.person IN (SELECT value FROM json_each(?))"""
    return list(json.loads(db.execute(sql, [json.dumps(list(people))]).fetchone()[0]))
