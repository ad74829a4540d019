"""Taking and undoing decisions: on words, on sentences and on annotators."""

from collections.abc import Iterable, Sequence
from typing import Literal

from sqlite_utils import Database

from annot.campaign import free_text
from annot.errors import Refusal
from annot.locale import Message
from annot.sentence import Sentence
from db import answers, decisions
from db.connection import writing
from db.decisions import Decision
from db.people import Person

Scope = Literal["sentence", "target", "campaign"]


def about_word(
    action: str,
    word: str,
    sentences: Iterable[Sentence],
    scope: Scope,
    replacement: str | None = None,
    typed: str | None = None,
) -> list[Decision]:
    """For a word seen in these sentences: one decision each, one a target word, or one for the campaign."""
    return [
        Decision(
            action,
            word,
            typed,
            replacement,
            sentence=sentence.n if scope == "sentence" else None,
            target=sentence.target if scope == "target" else None,
        )
        for sentence in sentences
    ]


def about_sentence(db: Database, sentence: Sentence, *, withdraw: bool) -> Decision:
    """Withdraw it, or keep it in spite of the reports received so far."""
    if withdraw:
        return Decision("withdraw", sentence=sentence.n)
    last = max((report.n for report in answers.reports(db) if report.sentence == sentence.n), default=None)
    return Decision("keep", sentence=sentence.n, report=last)


def record(
    db: Database, author: Person, taken: Sequence[Decision], reason: str = "", sent_as: str | None = None
) -> int:
    """Store the decisions as one step, and return its number."""
    if not taken:
        raise Refusal("There is nothing to decide on. Choose something first.")
    reason = free_text.checked(reason, free_text.MAX_COMMENT)
    with writing(db):
        return decisions.add(db, list(dict.fromkeys(taken)), author.n, reason, sent_as)


def on_sentence(db: Database, author: Person, sentence: Sentence, *, withdraw: bool, reason: str = "") -> int:
    return record(db, author, [about_sentence(db, sentence, withdraw=withdraw)], reason)


def exclude(db: Database, author: Person, annotators: Person | list[Person], reason: str = "") -> int:
    listed = [annotators] if isinstance(annotators, Person) else annotators
    return record(db, author, [Decision("exclude", annotator=person.n) for person in listed], reason)


def restore(db: Database, author: Person, subjects: Person | Sentence | list[Person]) -> None:
    """Undo the exclusion of annotators, or the withdrawal of a sentence."""
    listed = subjects if isinstance(subjects, list) else [subjects]
    wanted = {("exclude" if isinstance(subject, Person) else "withdraw", subject.n) for subject in listed}
    with writing(db):
        undo(
            db, author, [d.n for d in decisions.every(db) if (d.action, d.annotator or d.sentence) in wanted]
        )


def undo(db: Database, author: Person, numbers: Iterable[int]) -> None:
    with writing(db):
        decisions.undo(db, numbers, author.n)


def summary(decision: Decision, subject: str) -> Message:
    """What was decided, in a few words. `subject` names the word, the sentence or the annotator."""
    match decision.action:
        case "accept":
            return Message("accepted “{word}”", word=subject)
        case "reject":
            return Message("rejected “{word}”", word=subject)
        case "keep":
            return Message("kept sentence {item}", item=subject)
        case "withdraw":
            return Message("withdrew sentence {item}", item=subject)
        case "exclude":
            return Message("excluded {name}", name=subject)
        case _:
            return Message("replaced “{word}” with “{other}”", word=subject, other=decision.replacement)
