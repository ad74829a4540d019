"""Taking and undoing decisions: on words, on sentences and on annotators."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from sqlite_utils import Database

from annot import languages
from annot.campaign import free_text
from annot.errors import Refusal
from annot.rounds.answer import check_word
from db import answers, decisions, settings
from db.connection import writing
from db.decisions import Ruling
from db.people import Person
from db.sentences import Sentence

Scope = Literal["sentence", "target", "campaign"]
SCOPES: tuple[Scope, ...] = ("sentence", "target", "campaign")


class Verdict(NamedTuple):
    """What to do with a word, as seen in these sentences. `typed` narrows it to one typed form."""

    action: str
    word: str
    sentences: Sequence[Sentence]
    replacement: str | None = None
    typed: str | None = None


def on_words(
    db: Database, author: Person, verdicts: Iterable[Verdict], scope: Scope, reason: str = ""
) -> int:
    """Record the verdicts as one step, for their sentences, their target words or the campaign."""
    language = settings.load(db).language
    rulings = [ruling for verdict in verdicts for ruling in _rulings(verdict, scope, language)]
    return _record(db, author, list(dict.fromkeys(rulings)), reason)


def on_sentence(db: Database, author: Person, sentence: Sentence, *, withdraw: bool, reason: str = "") -> int:
    last = max((report.n for report in answers.reports(db) if report.sentence == sentence.n), default=None)
    ruling = (
        Ruling("withdraw", sentence=sentence.n)
        if withdraw
        else Ruling("keep", sentence=sentence.n, report=last)
    )
    return _record(db, author, [ruling], reason)


def exclude(db: Database, author: Person, annotator: Person, reason: str = "") -> int:
    return _record(db, author, [Ruling("exclude", annotator=annotator.n)], reason)


def restore(db: Database, author: Person, subject: Person | Sentence) -> None:
    """Undo the exclusion of an annotator, or the withdrawal of a sentence."""
    person = isinstance(subject, Person)
    ruling = Ruling("exclude", annotator=subject.n) if person else Ruling("withdraw", sentence=subject.n)
    with writing(db):
        decisions.undo(db, [d.n for d in decisions.every(db) if d.ruling == ruling], author.n)


def undo(db: Database, author: Person, numbers: Iterable[int]) -> None:
    with writing(db):
        decisions.undo(db, numbers, author.n)


def undo_step(db: Database, author: Person, batch: int) -> None:
    undo(db, author, [decision.n for decision in decisions.every(db) if decision.batch == batch])


def _record(db: Database, author: Person, rulings: list[Ruling], reason: str) -> int:
    if not rulings:
        raise Refusal("Choose a word and a sentence first.")
    with writing(db):
        return decisions.add(db, rulings, author.n, free_text.checked(reason, free_text.MAX_COMMENT))


def _rulings(verdict: Verdict, scope: Scope, language: str) -> Iterable[Ruling]:
    for sentence in verdict.sentences:
        changes = verdict.action in ("correct", "merge")
        yield Ruling(
            verdict.action,
            verdict.word,
            verdict.typed,
            _replacement(verdict, sentence.pos, language) if changes else None,
            sentence.n if scope == "sentence" else None,
            sentence.target if scope == "target" else None,
        )


def _replacement(verdict: Verdict, pos: str, language: str) -> str:
    check_word(verdict.replacement or "")
    replacement = languages.analyse(verdict.replacement or "", pos, language, keep=True).lemma
    if not replacement or replacement == verdict.word:
        raise Refusal("Give another word in place of “{word}”, or accept it.", word=verdict.word)
    return replacement
