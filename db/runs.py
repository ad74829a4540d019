"""Systems' runs, the files they came in, and the rankings that were published."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from sqlite_utils import Database

from db.connection import now

# Names are unique, and no file can give a run a name that begins so.
_BASELINE = "\n"


class StoredRun(NamedTuple):
    n: int
    name: str
    participant: int | None
    resources: str
    at: int
    withdrawn: bool
    upload: int
    inputs: str | None
    warnings: str
    reason: str

    @property
    def kind(self) -> Literal["run", "baseline"]:
        return "run" if self.inputs is None else "baseline"


class Publication(NamedTuple):
    n: int
    release: str
    graded: bool | None
    rules: str | None
    measure: str | None
    signature: str | None
    at: int
    reopened: bool


def add_upload(db: Database, name: str, data: bytes) -> int:
    return int(db.table("uploads").insert({"name": name, "data": data}).last_rowid or 0)


def upload(db: Database, run: StoredRun, column: Literal["name", "data"]) -> Any:
    return next(db.table("uploads").rows_where("n = ?", [run.upload], select=column))[column]


def add(db: Database, **fields: object) -> None:
    db.table("runs").insert({"at": now(), **fields})


def keep_baseline(db: Database, name: str, **fields: Any) -> None:
    """In place of the earlier one of that name."""
    if earlier := next((run for run in every(db) if (run.kind, run.name) == ("baseline", name)), None):
        update(db, earlier, at=now(), **fields)
    else:
        add(db, name=_BASELINE + name, upload=add_upload(db, name, b""), **fields)


def update(db: Database, run: StoredRun, **fields: Any) -> None:
    db.table("runs").update(run.n, fields)


def every(db: Database) -> list[StoredRun]:
    rows = db.table("runs").rows_where(select=", ".join(StoredRun._fields), order_by="n")
    return [
        StoredRun(**row if row["inputs"] is None else row | {"name": row["name"].removeprefix(_BASELINE)})
        for row in rows
    ]


def content(db: Database, run: StoredRun) -> str:
    return str(db.table("runs").get(run.n)["content"])


def with_content(db: Database, participant: int | None, text: str) -> str | None:
    """The name of the same sender's run that has this content, if there is one."""
    same = "participant IS ? AND inputs IS NULL AND NOT withdrawn AND content = ?"
    return next(
        (row["name"] for row in db.table("runs").rows_where(same, [participant, text], select="name")), None
    )


def tallies(db: Database, signature: str, run: str) -> bytes | None:
    rows = db.table("tallies").rows_where("signature = ? AND run = ?", [signature, run])
    return next((row["packed"] for row in rows), None)


def keep_tallies(db: Database, signature: str, packed: Mapping[str, bytes]) -> None:
    db.table("tallies").delete_where()
    db.table("tallies").insert_all(
        {"signature": signature, "run": run, "packed": packed[run]} for run in packed
    )


def publish(db: Database, rows: Iterable[tuple[int | None, Mapping[str, object]]], **terms: object) -> None:
    """Each row comes with the number of its run, if it is a stored one."""
    n = db.table("publications").insert({"at": now(), **terms}).last_rowid
    db.table("published_rows").insert_all(
        {"publication": n, "run": run, "cells": json.dumps(cells)} for run, cells in rows
    )


def last_publication(db: Database) -> Publication | None:
    return next((Publication(**row) for row in db.table("publications").rows_where(order_by="n DESC")), None)


def published_rows(db: Database, publication: Publication) -> list[tuple[int | None, dict[str, Any]]]:
    rows = db.table("published_rows").rows_where("publication = ?", [publication.n], order_by="n")
    return [(row["run"], json.loads(row["cells"])) for row in rows]


def reopen(db: Database, publication: Publication) -> None:
    db.table("publications").update(publication.n, {"reopened": True})
