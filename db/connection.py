"""Opening a campaign file, and reading and writing in it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from sqlite_utils import Database

from annot.errors import StorageError
from annot.locale import Message
from db import drafts, migrations

LOCK_WAIT_SECONDS = 15.0
_FULL = 2  # As `PRAGMA synchronous` gives it.

_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "fullfsync = ON",
    "cache_size = -4000",  # In kB, for each connection. The system caches the file anyway.
    "wal_autocheckpoint = 0",  # The server folds the log into the file, or else the last connection to close.
)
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
def writing(db: Database, *, routine: bool = False) -> Iterator[None]:
    """One transaction, on disk when the block ends. The outermost one decides.

    A routine write is an annotator's, and leaves `Revision.other` as it is.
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
            if not routine and db.conn.total_changes != before:
                db.conn.execute("UPDATE revision SET n = n + 1")


@contextmanager
def synced(db: Database) -> Iterator[None]:
    """Commits in the block wait for the disk, even on a connection whose other commits do not."""
    usual = _pragma(db.conn, "synchronous")
    if usual >= _FULL or db.conn.in_transaction:
        yield
        return
    db.execute("PRAGMA synchronous = FULL")
    try:
        yield
    finally:
        db.execute(f"PRAGMA synchronous = {usual:d}")


@contextmanager
def reading(db: Database) -> Iterator[None]:
    """Every query in the block sees the campaign at one moment."""
    with explained(), db.atomic():
        yield


def revision(db: Database) -> Revision:
    sql = "SELECT (SELECT max(n) FROM answers), (SELECT max(n) FROM ratings), n FROM revision"
    return Revision(*db.execute(sql).fetchone())


def connect(path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> Database:
    """Open a campaign, for one thread at a time, and bring it to the current format."""
    with explained():
        peek(path).close()
        db = _connect(path, lock_wait)
        if _pragma(db.conn, "user_version") < migrations.FORMAT_VERSION:
            _migrate(db)
    return db


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    with explained(), connect(path) as db:
        yield db


@contextmanager
def created(path: Path) -> Iterator[Database]:
    """A new campaign, which appears at `path` only if the block ends well."""
    _check_system(path)
    with drafts.published(path) as draft, explained(), _connect(draft, LOCK_WAIT_SECONDS) as db:
        _migrate(db)
        yield db


def peek(path: Path, options: str = "", locking: str = "NORMAL") -> sqlite3.Connection:
    """A bare connection, if the file is a campaign that this lexgold can read. It is not migrated."""
    _check_system(path)
    if not path.is_file():
        raise StorageError(
            "{path}: there is no such campaign. Create one with `lexgold new` or `lexgold serve`.", path=path
        )
    # On closing, a writer would fold a waiting log into a stranger's file, and a reader would leave a log.
    options = options or ("mode=ro" if drafts.log_of(path).exists() else "mode=rw")
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True, timeout=LOCK_WAIT_SECONDS)
    try:
        _check_format(connection, path, locking)
    except (StorageError, sqlite3.DatabaseError):
        connection.close()
        raise
    return connection


def _check_format(connection: sqlite3.Connection, path: Path, locking: str) -> None:
    try:
        connection.execute(f"PRAGMA locking_mode = {locking}")
        application = _pragma(connection, "application_id")
    except sqlite3.DatabaseError as error:
        if _code(error) != sqlite3.SQLITE_NOTADB:
            raise
        application = None
    if application != migrations.APPLICATION_ID:
        raise StorageError("{path} is not a lexgold campaign. Check the file name.", path=path)
    if (version := _pragma(connection, "user_version")) > migrations.FORMAT_VERSION:
        raise StorageError(
            "{path} was written by a newer lexgold (format {version}). Upgrade lexgold to open it.",
            path=path,
            version=version,
        )


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _code(error: sqlite3.DatabaseError) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _check_system(path: Path) -> None:
    if sqlite3.sqlite_version_info < (3, 37):  # The first with strict tables.
        raise StorageError(
            "This Python has SQLite {version}, and lexgold needs 3.37 or later. Install a newer Python.",
            version=sqlite3.sqlite_version,
        )
    if PureWindowsPath(path.resolve()).drive.startswith("\\\\"):
        raise StorageError(
            "{path} is on a network share, where SQLite cannot keep a campaign safe. Use a local disk.",
            path=path,
        )


def _connect(path: Path, lock_wait: float) -> Database:
    connection = sqlite3.connect(path, timeout=lock_wait, isolation_level=None, check_same_thread=False)
    db = Database(connection, execute_plugins=False, strict=True)
    db.enable_wal()
    for pragma in _PRAGMAS:
        db.execute(f"PRAGMA {pragma}")
    return db


def _migrate(db: Database) -> None:
    with writing(db):
        migrations.migrations.apply(db)
