"""The study link, its consent texts, and those who came in by it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from db.connection import now


@dataclass(frozen=True)
class Question:
    """Without choices, the reply is typed. A reply among `screen_out` ends the study for that person."""

    text: str
    choices: tuple[str, ...] = ()
    screen_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class StudyLink:
    """The completion code and the return address are among the campaign's settings."""

    token: str = ""  # Empty until there is a study link. It is public, so it is stored as it is.
    open: bool = True
    places: int = 0
    param: str = ""  # The parameter of the address that names the worker. Without one, a name is asked.
    group: int | None = None
    abandon_minutes: int = 60
    questions: tuple[Question, ...] = ()
    no_consent_code: str = ""
    screened_out_code: str = ""
    failed_practice_code: str = ""
    no_work_code: str = ""


class Consent(NamedTuple):
    n: int
    text: str
    at: int


class Enrolment(NamedTuple):
    person: int
    platform_id: str | None
    entered_at: int
    consent: int | None
    seen_at: int
    outcome: str | None = None
    ended_at: int | None = None


def study(db: Database) -> StudyLink:
    row = db.execute("SELECT json FROM study").fetchone()
    return msgspec.json.decode(row[0], type=StudyLink) if row else StudyLink()


def save_study(db: Database, changed: StudyLink) -> None:
    db.table("study").insert({"n": 1, "json": msgspec.json.encode(changed).decode()}, replace=True)


def consents(db: Database) -> list[Consent]:
    return [Consent(**row) for row in db.table("consents").rows_where(order_by="n")]


def consent(db: Database) -> Consent | None:
    """The text now in force, unless it is empty."""
    latest = [Consent(**row) for row in db.query("SELECT * FROM consents ORDER BY n DESC LIMIT 1")]
    return latest[0] if latest and latest[0].text else None


def add_consent(db: Database, text: str) -> None:
    db.table("consents").insert({"text": text, "at": now()})


def every(db: Database) -> list[Enrolment]:
    return [Enrolment(**row) for row in db.table("enrolments").rows]


def of(db: Database, person: int) -> Enrolment | None:
    return _first(db, "person = ?", person)


def by_platform_id(db: Database, platform_id: str) -> Enrolment | None:
    return _first(db, "platform_id = ?", platform_id)


def save(db: Database, enrolment: Enrolment) -> None:
    names = ", ".join(Enrolment._fields)
    db.execute(f"INSERT OR REPLACE INTO enrolments ({names}) VALUES (?, ?, ?, ?, ?, ?, ?)", enrolment)


def add_replies(db: Database, person: int, given: Iterable[tuple[Question, str]]) -> None:
    rows = [(person, question.text, reply, bool(question.choices)) for question, reply in given]
    db.conn.executemany("INSERT INTO replies (person, question, reply, chosen) VALUES (?, ?, ?, ?)", rows)


def replies(db: Database) -> dict[int, dict[str, str]]:
    """For each person, their reply to each question."""
    found: dict[int, dict[str, str]] = {}
    for row in db.table("replies").rows_where(order_by="rowid"):
        found.setdefault(row["person"], {})[row["question"]] = row["reply"]
    return found


def places_taken(db: Database) -> int:
    return db.table("enrolments").count_where("outcome IS NULL OR outcome IN ('completed', 'no_work')")


def last_seen(db: Database, person: int) -> int:
    """When they last opened the study link, were handed tasks or saved."""
    sql = """SELECT max(seen_at, coalesce(active, 0)) FROM enrolments LEFT JOIN workers USING (person)
             WHERE person = ?"""
    return int(db.execute(sql, [person]).fetchone()[0])


def idle_since(db: Database, moment: int) -> Enrolment | None:
    """Someone who has not finished, and has done nothing since that moment."""
    quiet = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {log} WHERE person = enrolments.person AND at >= ?1)"
        for log in ("current_answers", "current_ratings")
    )
    return _first(db, f"outcome IS NULL AND seen_at < ?1 AND {quiet} LIMIT 1", moment)


def _first(db: Database, condition: str, value: object) -> Enrolment | None:
    rows = list(db.query(f"SELECT * FROM enrolments WHERE {condition}", [value]))
    return Enrolment(**rows[0]) if rows else None
