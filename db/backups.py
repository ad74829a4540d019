"""Copying a campaign, and putting a copy back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from annot.errors import Refusal, StorageError
from db import drafts, enrolments, migrations, served, settings
from db.connection import explained, opened, peek, writing


class Restored(NamedTuple):
    former: Path | None  # Where the file that was replaced is kept.
    links_known: bool  # Whether that file could say which links were revoked since the backup.


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy, in the campaign's own format, even while others write."""
    with _source(path) as source:
        write_copy(source, copy)


def write_copy(source: sqlite3.Connection, copy: Path) -> None:
    with drafts.published(copy) as draft:
        _copy(source, draft)


def in_memory(path: Path) -> Database:
    """A copy in the current format. The file is neither written to nor migrated."""
    db = Database(sqlite3.connect(":memory:", isolation_level=None), execute_plugins=False, strict=True)
    with _source(path) as source:
        source.backup(db.conn)
        migrations.migrations.apply(db)
    return db


def restore(path: Path, backup: Path) -> Restored:
    """Make `path` a copy of the backup. The file that was there is kept under another name."""
    if path.exists() and path.samefile(backup):
        raise Refusal(
            "The campaign and the backup are the same file. Name the campaign first, then its backup."
        )
    path = path.resolve()
    with drafts.drafted(path.parent) as draft, served.claimed(path):
        with _source(backup) as source:
            _copy(source, draft)
            if source.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise StorageError("{path} is damaged. Use another backup.", path=backup)
        with opened(draft) as restored:
            links_known = _carry_links(path, restored)
        drafts.check_whole(draft)
        former = _set_aside(path)
        draft.replace(path)
    return Restored(former, links_known)


def dated(path: Path, word: str) -> Path:
    return path.with_stem(f"{path.stem}-{word}-{datetime.now():%Y%m%d-%H%M%S-%f}"[:-3])


@contextmanager
def _source(path: Path) -> Iterator[sqlite3.Connection]:
    """Reading usually writes an index beside the file. On a full or read-only disk, do without it."""
    with explained():
        try:
            source = peek(path)
        except sqlite3.OperationalError:
            log = drafts.log_of(path)
            waiting = log.exists() and log.stat().st_size > 0
            source = peek(path, "mode=rw" if waiting else "immutable=1", "EXCLUSIVE")
        with closing(source):
            yield source


def _copy(source: sqlite3.Connection, draft: Path) -> None:
    with explained(), closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)


def _carry_links(path: Path, restored: Database) -> bool:
    """Give the restored campaign the links as they stand now, if the present file can still be read."""
    try:
        with explained(), in_memory(path) as present:
            campaign, study = settings.load(present).id, enrolments.study(present)
            links = list(
                present.query("SELECT links.*, pseudonym FROM links JOIN people ON people.n = person")
            )
            (last_person,) = present.execute("SELECT n FROM last_person").fetchone()
    except StorageError:
        return False
    if campaign != settings.load(restored).id:
        raise Refusal(
            "This backup is of another campaign than {path}. Restore it under a new name.", path=path
        )
    with writing(restored):
        numbers = {row["pseudonym"]: row["n"] for row in restored.table("people").rows}
        restored.table("links").delete_where()
        for link in links:
            if person := numbers.get(link.pop("pseudonym")):
                restored.table("links").insert({**link, "person": person})
        restored.execute("UPDATE last_person SET n = max(n, ?)", [last_person])
        if (before := enrolments.study(restored)).token:
            enrolments.save_study(restored, replace(before, token=study.token, open=study.open))
    return True


def _set_aside(path: Path) -> Path | None:
    """Its log goes with it: left here, it would be replayed over the restored file."""
    former = dated(path, "before-restore")
    for suffix in ("", "-wal"):
        if Path(f"{path}{suffix}").exists():
            Path(f"{path}{suffix}").rename(f"{former}{suffix}")
    Path(f"{path}-shm").unlink(missing_ok=True)
    return former if former.exists() else None
