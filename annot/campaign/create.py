"""Starting a campaign, and giving it sentences."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from annot import languages
from annot.campaign import settings as rules
from annot.campaign.sentences import plain as plain
from annot.errors import FileError
from annot.locale import Message
from db import connection, sentences, settings
from db.settings import Settings
from exports.files import File
from exports.sentences import Sentence, read_sentences


class Added(NamedTuple):
    new: list[Sentence]
    known: int


@contextmanager
def create(path: Path) -> Iterator[Database]:
    """An empty campaign, which exists only if the block ends well."""
    with connection.created(path) as db, connection.writing(db):
        settings.save(db, Settings(id=secrets.token_hex(8)))
        yield db


def add_sentences(db: Database, file: File, language: str | None = None) -> Added:
    """Add a file's sentences. The first file sets the language, if it or the caller names one."""
    content = read_sentences(file)
    with connection.writing(db):
        stored = {s.id: plain(s) for s in sentences.every(db)}
        spoken = language or content.language
        if spoken and not stored:
            rules.change(db, language=spoken)
        current = settings.load(db).language
        problems = [_clash(s) for s in content.sentences if stored.get(s.id, s) != s]
        problems += _case_twins([*stored.values(), *content.sentences])
        if spoken and spoken != current:
            problems = [_other_language(spoken, current)]
        if problems:
            raise FileError(file.name, problems)
        new = [s for s in content.sentences if s.id not in stored]
        sentences.add(
            db, [s._asdict() | {"own": languages.analyse(s.lemma, s.pos, current).lemma} for s in new]
        )
    return Added(new, len(content.sentences) - len(new))


def _clash(sentence: Sentence) -> Message:
    return Message(
        "the campaign already has another sentence with the id {id}. Give this one a new id.", id=sentence.id
    )


def _case_twins(every: list[Sentence]) -> list[Message]:
    """A spreadsheet's capital would split a target word in two, and so change agreement."""
    first: dict[str, Sentence] = {}
    pairs = {s.target: (first.setdefault(s.target.lower(), s), s) for s in every}
    return [
        Message(
            "the target is {target} in sentence {id} and {target2} in sentence {id2}. Spell it one way.",
            target=a.target,
            id=a.id,
            target2=b.target,
            id2=b.id,
        )
        for a, b in pairs.values()
        if a.target != b.target
    ]


def _other_language(spoken: str, current: str) -> Message:
    return Message(
        "these sentences are in “{spoken}” and the campaign is in “{current}”. Start another campaign.",
        spoken=spoken,
        current=current,
    )
