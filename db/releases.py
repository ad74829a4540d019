"""Releases. Each is stored as the very files it exports, so that no later version can change them."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlite_utils import Database


class Record(NamedTuple):
    n: int
    name: str
    at: int


def add(db: Database, name: str, at: int, files: Mapping[str, str]) -> int:
    n = db.table("releases").count + 1  # None is ever deleted.
    db.table("releases").insert({"n": n, "name": name, "at": at})
    db.table("release_files").insert_all(
        {"release": n, "part": part, "content": files[part]} for part in files
    )
    return n


def every(db: Database) -> list[Record]:
    return [Record(**row) for row in db.table("releases").rows_where(order_by="n")]


def files(db: Database, release: int) -> dict[str, str]:
    return {
        row["part"]: row["content"] for row in db.table("release_files").rows_where("release = ?", [release])
    }


def with_work_of(db: Database, person: int) -> set[int]:
    return {
        row["release"]
        for row in db.table("release_work").rows_where("person = ?", [person], select="release")
    }
