"""Importing tables of answers and of ratings: planned without a lock, stored whole, and undone whole."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd
from msgspec import structs
from sqlite_utils import Database

from annot.campaign import free_text, groups, people
from annot.errors import FileError, Refusal
from annot.locale import Message, Plural
from annot.rounds.importing.matching import Matcher, everyone
from annot.rounds.importing.plan import STORED, Incoming
from annot.rounds.importing.plan import Options as Options
from annot.rounds.importing.plan import Plan as Plan
from annot.rounds.importing.records import join
from annot.rounds.round import ROUNDS
from db import imports, ratings, releases, sentences, settings
from db.answers import Answer
from db.connection import now, reading, writing
from db.imports import Import
from db.people import Person
from db.ratings import Rating
from exports.answers import read_answers
from exports.files import File
from exports.problems import listed
from exports.ratings import read_pool, read_ratings
from exports.work import AnswerRow, RatingRow, WorkFile

_LOGS = {round.name: round.log for round in ROUNDS}
_UNANSWERED = Options()


def plan(db: Database, kind: str, file: File, options: Options = _UNANSWERED) -> Plan:
    """What a file of "answers" or of "ratings" would do. Annotators go on saving meanwhile."""
    content: WorkFile[AnswerRow] | WorkFile[RatingRow]
    with reading(db):
        file = file.in_language(settings.load(db).language)
        if kind == "answers":
            content = read_answers(file, sentences.ids(db), keep_blanks=options.blanks == "none")
            given = [row for row in content.rows if not row.left_out]
            rows = list(Matcher(db, content.problems).answers(given, options))
        else:
            content = read_ratings(file)
            rated = [row for row in content.rows if not row.left_out]
            rows = list(Matcher(db, content.problems).ratings(rated))
        content.problems.check()
        remarks, present = content.problems.warnings, everyone(db)
        if not content.rows:
            remarks.append(Message("the file holds nothing under its header."))
        if moved := [person.name for person in _to_move(db, rows, options.group)]:
            remarks.append(
                Message(
                    "{names} will move to the group “{group}”, with all their earlier work.",
                    names=listed(moved),
                    group=options.group,
                )
            )
        names = dict.fromkeys(row.annotator for row in rows if row.effect(options) in STORED)
        newcomers = {name: content.groups.get(name) for name in names if name.casefold() not in present}
        left_out = len(content.rows) - len(rows)
        return Plan(kind, file.name, options, rows, left_out, newcomers, remarks, _basis(db, kind, rows))


def apply(db: Database, planned: Plan) -> int | None:
    """Store what was planned, if it still holds. Returns the import's number, or None if it changes nothing."""
    if questions := planned.open_questions():
        raise FileError(planned.file, questions)
    rows, group = list(planned.having(*STORED)), planned.options.group
    with writing(db):
        if _basis(db, planned.kind, planned.rows) != planned.basis:
            raise Refusal("The campaign has changed since this file was read. Nothing was stored: try again.")
        moving = _to_move(db, planned.rows, group)
        if not rows and not moving:
            return None
        named = people.annotators_named(db, dict.fromkeys(row.annotator for row in rows))
        numbers = {found.name: found.n for found in groups.every(db)}
        record = Import(
            planned.kind,
            free_text.file_name(planned.file),
            planned.counts["new"],
            planned.counts["superseding"],
            added=_add_pairs(db, ((row.sentence, row.substitute) for row in rows if row.substitute)),
            moved=[(person.n, numbers.get(person.group or "")) for person in moving],
        )
        if group:
            groups.put(db, [*moving, *named.values()], group)
        for name, membership in planned.newcomers.items():
            if membership and not group:
                join(db, named[name], membership)
        number = imports.add(db, record)
        _LOGS[planned.kind].add_imported(db, _records(db, rows, named), number)
        return number


def import_answers(db: Database, file: File) -> None:
    apply(db, plan(db, "answers", file))


def import_pool(db: Database, file: File) -> int:
    """Add substitutes to those to rate, and count the new ones."""
    rows, problems, _ = read_pool(file)
    with reading(db):
        pairs = sorted({(sentence.n, word) for _, sentence, word in Matcher(db, problems).pairs(rows)})
    problems.check()
    with writing(db):
        if added := _add_pairs(db, pairs):
            imports.add(db, Import("pool", free_text.file_name(file.name), len(added), added=added))
    return len(added)


def listing(db: Database) -> pd.DataFrame:
    """The imports, in the order made."""
    rows = [
        (i.n, i.kind, i.file, i.new, i.superseding, i.at, i.undone_at is not None) for i in imports.every(db)
    ]
    frame = pd.DataFrame(rows, columns=["number", "kind", "file", "new", "superseding", "time", "undone"])
    return frame.assign(time=pd.to_datetime(frame["time"] // 1000, unit="s", utc=True))


def undo(db: Database, number: int) -> Message:
    """What the import displaced stands again. What came after it stays, and so do the releases."""
    with writing(db):
        record = next((found for found in imports.every(db) if found.n == number), None)
        if record is None:
            raise Refusal("There is no import {number}.", number=number)
        if record.undone_at is not None:
            raise Refusal("Import {number} is already undone.", number=number)
        if record.kind == "sentences":
            _remove_sentences(db, record)
        else:
            if record.kind in _LOGS:
                _LOGS[record.kind].retract(db, number)
            ratings.remove_unrated(db, record.added)
        remaining = {group.n for group in groups.every(db)}
        for person, group in record.moved:
            groups.place(db, person, group if group in remaining else None)
        imports.mark_undone(db, number)
    return Plural(
        "Import {number} ({file}) is undone: {count} row taken back.",
        "Import {number} ({file}) is undone: {count} rows taken back.",
        count=record.new + record.superseding,
        number=number,
        file=record.file,
    )


def _basis(db: Database, kind: str, rows: Sequence[Incoming]) -> object:
    """All that can change what these rows do: the rules, other imports, the people, and their own typing."""
    rules, present = settings.load(db), everyone(db)
    names = {row.annotator for row in rows}
    named = {name: present[name.casefold()].n for name in names if name.casefold() in present}
    typed = imports.typed_by(db, kind, named.values())
    touched = {(named.get(row.annotator), row.sentence) for row in rows} if typed else set()
    return (
        (rules.language, rules.forms, rules.max_words, rules.phrases, rules.scale),
        [(record.n, record.undone_at) for record in imports.every(db)],
        named,
        {n for person, sentence, n in typed if (person, sentence) in touched},
    )


def _to_move(db: Database, rows: Sequence[Incoming], group: str | None) -> list[Person]:
    if not group:
        return []
    names, wanted = {row.annotator for row in rows}, free_text.name(group).casefold()
    named = (person for person in people.by_name(db).values() if person.name in names)
    return [person for person in named if (person.group or "").casefold() != wanted]


def _add_pairs(db: Database, pairs: Iterable[tuple[int, str]]) -> list[int]:
    """Returns the numbers of those that were not in the pool."""
    if not (wanted := dict.fromkeys(pairs)):
        return []
    before = {pair.n for pair in ratings.pairs(db)}
    ratings.add_pairs(db, wanted)
    return [pair.n for pair in ratings.pairs(db) if pair.n not in before]


def _records(db: Database, rows: list[Incoming], named: dict[str, Person]) -> Iterator[Answer | Rating]:
    pool, moment = {(pair.sentence, pair.substitute): pair.n for pair in ratings.pairs(db)}, now()
    for row in rows:
        # The later entry stands, so an import must not be dated before the one that it replaces.
        person, at = named[row.annotator].n, max(moment, row.old.record.at) if row.old else moment
        if isinstance(row.record, Answer):
            yield structs.replace(row.record, person=person, at=at)
        else:
            yield structs.replace(row.record, person=person, at=at, pair=pool[row.sentence, row.substitute])


def _remove_sentences(db: Database, record: Import) -> None:
    in_use = Refusal(
        "These sentences cannot be taken back, since work, a release or other sentences have followed. "
        "Withdraw them under Sentences."
    )
    released = any(release.at >= record.at for release in releases.every(db))
    if released or sentences.count(db) != max(record.added):
        raise in_use
    try:
        db.table("sentences").delete_where("n >= ?", [min(record.added)])
    except sqlite3.IntegrityError as error:
        raise in_use from error
