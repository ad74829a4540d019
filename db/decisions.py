"""Organisers' decisions on words, sentences and annotators, and their undoing."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from sqlite_utils import Database

from db.connection import now


@dataclass(frozen=True)
class Decision:
    """With neither `sentence` nor `target`, a decision on a word covers the campaign."""

    action: str
    word: str | None = None
    typed: str | None = None  # Narrows it to one typed form of the word.
    replacement: str | None = None
    sentence: int | None = None
    target: str | None = None
    annotator: int | None = None
    report: int | None = None
    # Set once it is stored.
    n: int = 0
    batch: int = 0
    author: int = 0
    reason: str = ""
    at: int = 0
    sent_as: str | None = None
    undone_by: int | None = None
    undone_at: int | None = None

    @property
    def stands(self) -> bool:
        return self.undone_at is None


def add(db: Database, decisions: Sequence[Decision], author: int, reason: str, sent_as: str | None) -> int:
    """Store them as one step, and return its number."""
    (batch,) = db.execute("SELECT coalesce(max(batch), 0) + 1 FROM decisions").fetchone()
    step = {"n": None, "batch": batch, "author": author, "reason": reason, "at": now(), "sent_as": sent_as}
    columns = db.table("decisions").columns_dict
    rows = ({name: value for name, value in (asdict(d) | step).items() if name in columns} for d in decisions)
    db.table("decisions").insert_all(rows)
    _update_marks(db)
    return int(batch)


def undo(db: Database, numbers: Iterable[int], author: int) -> None:
    rows = ({"decision": n, "author": author, "at": now()} for n in numbers)
    db.table("undoings").insert_all(rows, ignore=True)
    _update_marks(db)


def every(db: Database) -> list[Decision]:
    sql = """SELECT d.*, u.author AS undone_by, u.at AS undone_at
             FROM decisions d LEFT JOIN undoings u ON u.decision = d.n ORDER BY n"""
    return [Decision(**row) for row in db.query(sql)]


def _update_marks(db: Database) -> None:
    """`withdrawn` and `excluded` mirror the decisions, for the queries that hand out work."""
    standing = "FROM decisions WHERE n NOT IN (SELECT decision FROM undoings)"
    for table, mark, column, action in (
        ("sentences", "withdrawn", "sentence", "withdraw"),
        ("people", "excluded", "annotator", "exclude"),
    ):
        decided = f"(n IN (SELECT {column} {standing} AND action = '{action}'))"
        db.execute(f"UPDATE {table} SET {mark} = NOT {mark} WHERE {mark} != {decided}")
