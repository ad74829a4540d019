"""Personal data: handing someone theirs, and erasing it."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlite_utils import Database

from annot.campaign import people
from annot.errors import Refusal, StorageError
from annot.locale import Joined, Message, Plural
from db import enrolments, erasure, releases, sentences
from db import people as stored
from db.connection import reading
from db.people import Person

_BACKUPS = Message(
    "Backups and files exported earlier still hold this data. Delete them, or erase it there too."
)
_LINGERS = Message(
    "Another program is reading the campaign, so traces remain in its log. They go when that program closes."
)
_TIMES = ("at", "entered_at", "seen_at", "ended_at", "created", "revoked")
_INTERNAL = ("leases", "workers", "current_answers", "current_ratings", "current_attempts", "release_work")


class Erased(NamedTuple):
    told: Message
    reminders: list[Message]


def personal_data(db: Database, person: Person) -> bytes:
    """All that the campaign holds of one person, as JSON for them to read."""
    with reading(db):
        items = {sentence.n: sentence.id for sentence in sentences.every(db)}
        pairs = {row["n"]: row for row in db.table("pairs").rows}
        consents = {consent.n: consent.text for consent in enrolments.consents(db)}
        tables = erasure.rows_of(db, person.n)

    def readable(row: dict[str, Any]) -> dict[str, Any]:
        if "pair" in row:
            pair = pairs[row.pop("pair")]
            row |= {"sentence": pair["sentence"], "substitute": pair["substitute"]}
        if row.get("sentence") in items:
            row["sentence"] = items[row["sentence"]]
        if row.get("consent"):
            row["consent"] = {"version": row["consent"], "text": consents[row["consent"]]}
        row |= {k: datetime.fromtimestamp(row[k] / 1000, UTC).isoformat() for k in _TIMES if row.get(k)}
        return {name: value for name, value in row.items() if name not in ("person", "hash")}

    about = {name: getattr(person, name) for name in ("name", "role", "pseudonym", "language", "group")}
    held = {table: list(map(readable, rows)) for table, rows in tables.items() if table not in _INTERNAL}
    return json.dumps(about | held, ensure_ascii=False, indent=2).encode()


def has_worked(db: Database, person: Person) -> bool:
    return erasure.has_worked(db, person.n)


def remove(db: Database, person: Person) -> None:
    """Take out someone who did nothing, such as a mistyped name."""
    with erasure.erasing(db):
        if has_worked(db, people.still_here(db, person)):
            raise Refusal(
                "{name} has already done some work. Revoke their link, or erase them.", name=person.name
            )
        erasure.delete(db, person.n)


def erase(db: Database, person: Person, *, keep_answers: bool = False) -> Erased:
    """Remove a person with their work, or only their identity, down to the last byte in the file."""
    with erasure.erasing(db):
        person = people.still_here(db, person)
        holding = releases.with_work_of(db, person.n)
        worked = has_worked(db, person)
        # A release from before answers were frozen does not say whose it holds.
        names = [
            r.name for r in releases.every(db) if r.n in holding or (worked and not _froze_work(db, r.n))
        ]
        erasure.replace_names(db, _stand_ins(db, [person]))
        erasure.drop_identity(db, person.n)
        if not keep_answers:
            erasure.delete(db, person.n)
    if keep_answers:
        told = Message(
            "Their name and links are erased. Their work stays, under “{name}”.", name=person.pseudonym
        )
    else:
        told = Message("They are erased, with all their work.")
    frozen = Plural(
        "The gold of the release {names} stays as it is, and may count their words.",
        "The golds of the releases {names} stay as they are, and may count their words.",
        count=len(names),
        names=Joined(names, ", "),
    )
    return Erased(told, [*([frozen] if names else []), *_wipe(db)])


def remove_every_name(db: Database) -> Erased:
    """When a campaign ends. Pseudonyms take the place of names, and organisers alone keep their links."""
    with erasure.erasing(db):
        everyone = stored.everyone(db)
        erasure.replace_names(db, _stand_ins(db, everyone))
        for person in everyone:
            erasure.drop_identity(db, person.n, keep_links=person.role == "organiser", keep_choices=True)
        if (study := enrolments.study(db)).token:
            enrolments.save_study(db, replace(study, open=False))
    return Erased(Message("Every name is removed. All the work stays, under pseudonyms."), _wipe(db))


def _stand_ins(db: Database, leaving: list[Person]) -> dict[str, str]:
    ids = {enrolment.person: enrolment.platform_id for enrolment in enrolments.every(db)}
    names = {name: p.pseudonym for p in leaving for name in (p.name, ids.get(p.n)) if name}
    names.pop(people.HOST, None)  # A common word, and nobody's name.
    return names


def _froze_work(db: Database, release: int) -> bool:
    return db.table("release_work").count_where("release = ?", [release]) > 0


def _wipe(db: Database) -> list[Message]:
    try:
        return [_BACKUPS] if erasure.wipe(db) else [_LINGERS, _BACKUPS]
    except StorageError as error:
        traces = Message("Traces remain in the file, which could not be rewritten. {why}", why=error.message)
        return [traces, _BACKUPS]
