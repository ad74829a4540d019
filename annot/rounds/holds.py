"""Work that is stored but does not count: why, and how an organiser lets it count."""

from collections.abc import Collection
from typing import Any

import pandas as pd
from sqlite_utils import Database

from annot.locale import Message
from annot.rounds.round import ANSWERS, Round
from db import exercises, people, sentences, settings
from db.answers import SEPARATOR, Answer
from db.connection import reading, writing
from db.log import Entry
from db.settings import Settings

# As the annotator is told.
REASONS = {
    "late": Message("It came after the round closed. It counts only if the organiser admits it."),
    "unseen": Message("You had already answered this elsewhere, and that answer still counts."),
    "rules": Message("It does not follow the campaign’s rules. It counts only if the organiser admits it."),
    "quota": Message("You had already done your share. It counts only if the organiser admits it."),
    "practice": Message("The practice was not passed. It counts only if the organiser admits it."),
    "no_word": Message("It holds no word other than the target. Give another, or say that none fits."),
}

# As the organiser is told, of those that can be admitted.
CAUSES = {
    "late": Message("Given after the round closed"),
    "unseen": Message("Given on a page that did not show their other answer"),
    "rules": Message("Breaks the rules that were on screen"),
    "quota": Message("Beyond their quota"),
    "practice": Message("Given after failing the practice"),
}


def table(db: Database, round: Round) -> pd.DataFrame:
    """What could be admitted, beside what it would replace."""
    with reading(db):
        rules = settings.load(db)
        entries = [e for e in round.log.held(db) if _admissible(e, rules)]
        names = {person.n: person.name for person in people.everyone(db)}
        about = round.about(db, {entry.task for entry in entries})
        items = {s.n: s.id for s in sentences.numbered(db, [n for n, _ in about.values()])}
        rows = []
        for entry in entries:
            person, (sentence, substitute) = entry.record.person, about[entry.task]
            held, standing = _text(entry), _text(round.log.standing(db, person, entry.task))
            rows.append((entry.n, names[person], items[sentence], substitute, held, standing, entry.reason))
    columns = ["entry", "annotator", "item", "substitute", "held", "standing", "reason"]
    return pd.DataFrame(rows, columns=columns)


def admit(db: Database, round: Round, entries: Collection[int]) -> int:
    """Let these entries count, with the checks that were held beside them. Returns how many still waited."""
    wanted = set(entries)
    with writing(db):
        rules = settings.load(db)
        chosen = [e for e in round.log.held(db) if e.n in wanted and _admissible(e, rules)]
        round.log.admit(db, [entry.n for entry in chosen])
        if round is ANSWERS:
            cases = {(entry.record.person, entry.reason) for entry in chosen}
            checks = [e.n for e in exercises.log.held(db) if (e.record.person, e.reason) in cases]
            exercises.log.admit(db, checks)
    return len(chosen)


def _admissible(entry: Entry[Any], rules: Settings) -> bool:
    """A grade of a scale that has changed since would be misread."""
    if isinstance(entry.record, Answer):
        return entry.record.answered and entry.reason in CAUSES
    return entry.record.rating is None or entry.record.rating in rules.grades


def _text(entry: Entry[Any] | None) -> str:
    if entry is None:
        return ""
    if isinstance(entry.record, Answer):
        return (entry.record.typed.replace(SEPARATOR, ", ") or "—") if entry.record.answered else ""
    return "?" if entry.record.rating is None else str(entry.record.rating)
