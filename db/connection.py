"""Creating, opening, writing to and copying a campaign file."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from annot.errors import StorageError
from annot.locale import Message
from db import migrations

LOCK_WAIT_SECONDS = 15.0

_CAUSES = {
    sqlite3.SQLITE_BUSY: Message(
        "The campaign is locked by another program. Close that program, then try again."
    ),
    sqlite3.SQLITE_FULL: Message(
        "The disk that holds the campaign is full. Free some space, then try again."
    ),
    sqlite3.SQLITE_IOERR: Message(
        "The disk that holds the campaign is full or failing. Check it, then try again."
    ),
    sqlite3.SQLITE_READONLY: Message("The campaign or its folder is read-only. Allow writing to both."),
    sqlite3.SQLITE_CANTOPEN: Message(
        "The campaign cannot be opened. Check that you may write to it and to its folder."
    ),
    sqlite3.SQLITE_CORRUPT: Message("The campaign file is damaged. Use a backup."),
}


class Revision(NamedTuple):
    """Numbers that move when an answer arrives, when a rating does, and at any other change."""

    answers: int | None
    ratings: int | None
    other: int


def now() -> int:
    """The time as the campaign stores it."""
    return time.time_ns() // 10**6


@contextmanager
def explained() -> Iterator[None]:
    """Turn the faults of a disk or a lock into a message. Any other error is a bug, and stays one."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        cause = _CAUSES.get(_code(error))
        if cause is None:
            raise
        raise StorageError(cause) from error


@contextmanager
def writing(db: Database, *, rehearsal: bool = False, routine: bool = False) -> Iterator[None]:
    """One transaction, on disk when the block ends. The outermost one decides.

    A rehearsal stores nothing. A routine write is an annotator's, and leaves `Revision.other` as it is.
    """
    if db.conn.in_transaction:
        yield
        return
    with explained():
        # A deferred transaction that reads first fails at once when another thread is writing.
        db.conn.execute("BEGIN IMMEDIATE")
        before = db.conn.total_changes
        with db.conn:
            yield
            if rehearsal:
                db.conn.rollback()
            elif not routine and db.conn.total_changes != before:
                db.conn.execute("UPDATE revision SET n = n + 1")


@contextmanager
def reading(db: Database) -> Iterator[None]:
    """Every query in the block sees the campaign at one moment."""
    with explained(), db.atomic():
        yield


def revision(db: Database) -> Revision:
    sql = "SELECT (SELECT max(n) FROM answers), (SELECT max(n) FROM ratings), n FROM revision"
    return Revision(*db.execute(sql).fetchone())


def connect(path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> Database:
    """Open a campaign, for one thread, and bring it to the current format."""
    with explained():
        version = _format_of(path)
        db = _connect(path, lock_wait)
        if version < migrations.FORMAT_VERSION:
            _migrate(db)
    return db


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    with explained(), connect(path) as db:
        yield db


@contextmanager
def created(path: Path) -> Iterator[Database]:
    """A new campaign, which appears at `path` only if the block ends well."""
    with _published(path) as draft, explained(), _connect(draft, LOCK_WAIT_SECONDS) as db:
        _migrate(db)
        yield db


def back_up(db: Database, path: Path) -> None:
    """Write a consistent copy, even while others write."""
    with _published(path) as draft, explained(), closing(sqlite3.connect(draft)) as copy:
        db.conn.backup(copy)


def _code(error: sqlite3.DatabaseError) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _format_of(path: Path) -> int:
    if not path.is_file():
        raise StorageError(
            "{path}: there is no such campaign. Create one with `lexgold new` or `lexgold serve`.", path=path
        )
    # On closing, a writer would fold a waiting log into a stranger's file, and a reader would leave a log.
    mode = "ro" if _log_of(path).exists() else "rw"
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    with closing(sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS)) as probe:
        try:
            application, version = (
                probe.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
        except sqlite3.DatabaseError as error:
            if _code(error) != sqlite3.SQLITE_NOTADB:
                raise
            application, version = None, 0
    if application != migrations.APPLICATION_ID:
        raise StorageError("{path} is not a lexgold campaign. Check the file name.", path=path)
    if version > migrations.FORMAT_VERSION:
        raise StorageError(
            "{path} was written by a newer lexgold (format {version}). Upgrade lexgold to open it.",
            path=path,
            version=version,
        )
    return int(version)


def _connect(path: Path, lock_wait: float) -> Database:
    connection = sqlite3.connect(path, timeout=lock_wait, isolation_level=None)
    db = Database(connection, execute_plugins=False, strict=True)
    db.enable_wal()
    for pragma in ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "cache_size = -32000"):
        db.execute(f"PRAGMA {pragma}")
    return db


def _migrate(db: Database) -> None:
    with writing(db):
        migrations.migrations.apply(db)


@contextmanager
def _published(path: Path) -> Iterator[Path]:
    """A draft beside `path` that takes its name at the end, and never replaces a file."""
    for taken in (path, _log_of(path)):
        if taken.exists():
            raise StorageError(
                "{taken} already exists, and lexgold never overwrites a campaign. Choose another name.",
                taken=taken,
            )
    if not path.parent.is_dir():
        raise StorageError("The folder {parent} does not exist. Create it first.", parent=path.parent)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        if _log_of(draft).exists():  # SQLite keeps the log when it could not fold it into the file.
            raise StorageError(_CAUSES[sqlite3.SQLITE_IOERR])
        path.touch(exist_ok=False)
        draft.replace(path)
    finally:
        for suffix in ("", "-wal", "-shm"):
            Path(name + suffix).unlink(missing_ok=True)
