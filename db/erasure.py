"""Finding, and deleting, all that the campaign holds of a person. Foreign keys show the way."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database
from sqlite_utils.db import ForeignKey

from db import served
from db.connection import explained, writing

# What an organiser decided shapes the gold, so it outlives their name.
_AUTHOR = "author"
_NOT_WORK = {"links", "leases", "workers", "guidelines_read", "enrolments", "replies"}
_FREE_TEXT = {
    "answers": ["comment"],
    "attempts": ["comment"],
    "decisions": ["reason"],
    "release_work": ["exclusion"],
    "imports": ["file"],
    "uploads": ["name"],
    "runs": ["name", "resources", "reason"],
}
_SHORTEST_NAME = 3  # Shorter ones are words too.


def rows_of(db: Database, person: int) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {}
    for key in _keys_to(db, "people"):
        found.setdefault(key.table, []).extend(db.table(key.table).rows_where(f"{key.column} = ?", [person]))
    return {table: rows for table, rows in found.items() if rows}


def has_worked(db: Database, person: int) -> bool:
    """What an undone import brought is not their work."""
    return any(
        _holds(db, key, person, "NOT retracted" if "retracted" in db.table(key.table).columns_dict else "1")
        for key in _keys_to(db, "people")
        if key.table not in _NOT_WORK
    )


@contextmanager
def erasing(db: Database) -> Iterator[None]:
    """A transaction in which the append-only tables can be changed."""
    # `delete` follows the keys itself. SQLite's own check would scan a whole table for each row.
    db.execute("PRAGMA foreign_keys = OFF")
    try:
        with writing(db):
            guards = [trigger for trigger in db.triggers if "RAISE(ABORT" in trigger.sql]
            for trigger in guards:
                db.execute(f"DROP TRIGGER {trigger.name}")
            yield
            for trigger in guards:
                db.execute(trigger.sql)
    finally:
        db.execute("PRAGMA foreign_keys = ON")


def delete(db: Database, person: int) -> None:
    """The person's work and, unless they authored something that stays, the person."""
    _unpin_reports(db, person)
    _delete_decisions_on_own_words(db, person)
    uploads = [row["upload"] for row in db.table("runs").rows_where("participant = ?", [person])]
    keys = _keys_to(db, "people")
    for key in keys:
        if key.column != _AUTHOR:
            _cascade(db, key.table, f"{key.column} = {person}")
    for upload in uploads:
        db.execute("DELETE FROM uploads WHERE n = ? AND n NOT IN (SELECT upload FROM runs)", [upload])
    if not any(_holds(db, key, person) for key in keys):
        db.table("people").delete(person)


def drop_identity(db: Database, person: int, *, keep_links: bool = False, keep_choices: bool = False) -> None:
    """`keep_choices` spares the replies that were picked from a list, which a data sheet gives in totals."""
    db.execute("UPDATE people SET name = pseudonym WHERE n = ?", [person])
    db.execute("UPDATE enrolments SET platform_id = NULL WHERE person = ?", [person])
    db.execute("DELETE FROM replies WHERE person = ? AND NOT (chosen AND ?)", [person, keep_choices])
    if not keep_links:
        db.execute("DELETE FROM links WHERE person = ?", [person])
        db.execute("DELETE FROM leases WHERE person = ?", [person])


def replace_names(db: Database, stand_ins: Mapping[str, str]) -> None:
    """In comments, reasons and the names of files, where people mention each other."""
    lowered = {name.lower(): other for name, other in stand_ins.items() if len(name) >= _SHORTEST_NAME}
    if not lowered:
        return
    names = "|".join(map(re.escape, sorted(lowered, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W_])(?:{names})(?![^\W_])", re.IGNORECASE)
    for name, columns in _FREE_TEXT.items():
        for column in columns:
            for row in list(db.query(f"SELECT rowid AS at, {column} FROM {name} WHERE {column} != ''")):
                text = pattern.sub(lambda found: lowered.get(found[0].lower(), "…"), row[column])
                if text != row[column]:
                    db.execute(f"UPDATE {name} SET {column} = ? WHERE rowid = ?", [text, row["at"]])


def wipe(db: Database) -> bool:
    """Rewrite the file, so that nothing deleted lingers in it. False if its log could not be emptied yet."""
    with explained():
        db.execute("VACUUM")
        (main,) = [row["file"] for row in db.query("PRAGMA database_list") if row["name"] == "main"]
        return served.empty_log(db, Path(main))


def _keys_to(db: Database, table: str) -> list[ForeignKey]:
    return [key for other in db.tables for key in other.foreign_keys if key.other_table == table]


def _holds(db: Database, key: ForeignKey, person: int, condition: str = "1") -> bool:
    rows = db.table(key.table).rows_where(f"{key.column} = ? AND {condition}", [person], select="1", limit=1)
    return bool(list(rows))


def _cascade(db: Database, table: str, condition: str) -> None:
    for key in _keys_to(db, table):
        _cascade(db, key.table, f"{key.column} IN (SELECT rowid FROM {table} WHERE {condition})")
    db.execute(f"DELETE FROM {table} WHERE {condition}")


def _unpin_reports(db: Database, person: int) -> None:
    """Keeping a sentence settled its reports up to one of theirs. It still settles the others before it."""
    earlier = """SELECT max(n) FROM answers WHERE kind = 'report' AND sentence = decisions.sentence
                 AND n < decisions.report AND person != ?1"""
    theirs = "report IN (SELECT n FROM answers WHERE kind = 'report' AND person = ?1)"
    db.execute(f"UPDATE decisions SET report = coalesce(({earlier}), report) WHERE {theirs}", [person])


def _delete_decisions_on_own_words(db: Database, person: int) -> None:
    """A decision quotes its word, which must go too if nobody else gave it."""

    def words(condition: str) -> set[str]:
        sql = f"SELECT group_concat(typed || ';' || lemmas, ';') FROM answers WHERE {condition}"
        return set((db.execute(sql, [person]).fetchone()[0] or "").split(";"))

    decisions = list(db.table("decisions").rows_where("word IS NOT NULL"))
    own = words("person = ?") - words("person != ?") - {row["replacement"] for row in decisions}
    _cascade(db, "decisions", f"n IN ({','.join(str(row['n']) for row in decisions if row['word'] in own)})")
