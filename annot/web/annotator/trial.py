"""The annotator's page as an organiser tries it: real tasks and real feedback, and nothing stored."""

from contextlib import suppress
from typing import Literal

import msgspec
from sqlite_utils import Database

from annot.campaign import language
from annot.errors import Refusal
from annot.rounds import tasks, training
from annot.rounds.answer import lemmatise, pack
from annot.rounds.round import ANSWERS, RATINGS
from annot.rounds.saving import Receipt, Words
from annot.web.annotator import payloads
from db import exercises, ratings
from db.answers import Answer
from db.people import Person

Part = Literal["practice", "answers", "ratings"]


class Tried(msgspec.Struct):
    id: str
    item: str
    kind: Literal["words", "none", "skip", "report"] = "none"
    words: Words = msgspec.field(default_factory=list)


def parts(db: Database) -> list[Part]:
    """What this campaign has to try."""
    present: dict[Part, object] = {
        "practice": "practice" in exercises.kinds(db).values(),
        "answers": True,
        "ratings": ratings.has_pairs(db),
    }
    return [part for part, there in present.items() if there]


def work(db: Database, person: Person, part: Part, tongue: str) -> payloads.Json:
    found = tasks.trial(db, RATINGS if part == "ratings" else ANSWERS, practice=part == "practice")
    payload = payloads.work(db, person, found, tongue)
    payload["guidelines"]["read"] = None
    return payload | {"state": "open"}


def receipt(db: Database, entries: list[Tried]) -> Receipt:
    feedback = {entry.id: told for entry in entries if (told := _feedback(db, entry))}
    return Receipt([entry.id for entry in entries], [], [], "open", {}, feedback, 0)


def _feedback(db: Database, entry: Tried) -> training.Feedback | None:
    sentence = tasks.sentence_named(db, entry.item)
    if sentence is None or sentence.n > 0:
        return None
    words = []
    for typed in entry.words:
        with suppress(Refusal):  # What is no word passes no practice.
            words.append(lemmatise(typed, sentence, language.of(db)))
    return training.feedback(db, Answer(0, sentence.n, entry.kind, *pack(words), 0))
