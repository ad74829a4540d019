"""Releases. Each is stored as the very files it exports, so that no later version can change them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlite_utils import Database


class Record(NamedTuple):
    n: int
    name: str
    at: int


class WorkRow(NamedTuple):
    person: int
    exclusion: str | None
    content: str | None


def add(db: Database, name: str, at: int, files: Mapping[str, str], work: Iterable[WorkRow]) -> int:
    n = db.table("releases").count + 1  # None is ever deleted.
    db.table("releases").insert({"n": n, "name": name, "at": at})
    db.table("release_files").insert_all(
        {"release": n, "part": part, "content": files[part]} for part in files
    )
    # Someone may have been erased while the release was being worked out.
    present = {row["n"] for row in db.table("people").rows_where(select="n")}
    db.table("release_work").insert_all(
        {"release": n, **row._asdict()} for row in work if row.person in present
    )
    return n


def every(db: Database) -> list[Record]:
    return [Record(**row) for row in db.table("releases").rows_where(order_by="n")]


def files(db: Database, release: int) -> dict[str, str]:
    return {
        row["part"]: row["content"] for row in db.table("release_files").rows_where("release = ?", [release])
    }


def file(db: Database, release: int, part: str) -> str:
    return str(db.table("release_files").get((release, part))["content"])


def work(db: Database, release: int) -> list[WorkRow]:
    rows = db.table("release_work").rows_where("release = ?", [release], select=", ".join(WorkRow._fields))
    return [WorkRow(**row) for row in rows]


def with_work_of(db: Database, person: int) -> set[int]:
    rows = db.table("release_work").rows_where(
        "person = ? AND content IS NOT NULL", [person], select="release"
    )
    return {row["release"] for row in rows}


def statements(db: Database, release: int) -> dict[str, str]:
    return {row["topic"]: row["text"] for row in db.table("statements").rows_where("release = ?", [release])}


def state(db: Database, release: int, texts: Mapping[str, str]) -> None:
    rows = ({"release": release, "topic": topic, "text": text} for topic, text in texts.items())
    db.table("statements").insert_all(rows, replace=True)
