"""What the server remembers of each person's pages, to tell them cheaply when to catch up."""

from typing import NamedTuple

from sqlite_utils import Database

from db.connection import writing


class Pulse(NamedTuple):
    stamp: str  # Differs when everyone's work has changed.
    version: int  # Grows when this person's has.


def pulse(db: Database, person: int) -> Pulse:
    sql = """SELECT CAST(n AS TEXT) AS stamp, coalesce(version, 0) AS version
             FROM work_stamp LEFT JOIN workers ON person = ?"""
    [row] = db.query(sql, [person])
    return Pulse(**row)


def note_save(db: Database, person: int, at: int) -> None:
    sql = """INSERT INTO workers (person, active, version) VALUES (?, ?, 1)
             ON CONFLICT DO UPDATE SET active = excluded.active, version = version + 1"""
    db.execute(sql, [person, at])


def rules_shown(db: Database, person: int) -> list[str]:
    """The latest last."""
    rows = list(db.query("SELECT rules FROM workers WHERE person = ?", [person]))
    return str(rows[0]["rules"]).split() if rows else []


def note_rules(db: Database, person: int, rules: str) -> None:
    shown = rules_shown(db, person)
    if shown[-1:] != [rules]:
        sql = "INSERT INTO workers (person, rules) VALUES (?, ?) ON CONFLICT DO UPDATE SET rules = excluded.rules"
        with writing(db, routine=True):
            db.execute(sql, [person, " ".join([*(old for old in shown if old != rules), rules])])
