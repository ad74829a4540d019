"""The individual answers and ratings that a release freezes, under pseudonyms and without times."""

import re
from collections.abc import Iterable

import msgspec

from annot.gold.counted import COMPARABLE, Study
from annot.gold.graded import Grading
from annot.languages import fold
from db.people import Person
from db.releases import WorkRow

_WORD = re.compile(r"[^\W_]+")


class Answered(msgspec.Struct, array_like=True):
    """The words that counted, after review, and how each was typed. None at all: nothing fitted."""

    item: str
    substitutes: tuple[str, ...]
    typed: tuple[str, ...]


class Rated(msgspec.Struct, array_like=True):
    item: str
    substitute: str
    rating: int | None


class Work(msgspec.Struct):
    annotator: str
    group: str | None
    model: bool
    counts: bool
    answers: list[Answered] = []
    ratings: list[Rated] = []


def of_people(study: Study, grading: Grading) -> dict[int, Work]:
    """Of those who did any, and are not excluded."""
    works = {
        n: Work(person.pseudonym, person.group, bool(person.model), person.counts)
        for n, person in study.people.items()
    }
    for answer in study.comparable:
        words = study.counted_words(answer)
        if words or answer.kind == "none":
            item = study.sentences[answer.sentence].id
            works[answer.person].answers.append(Answered(item, tuple(words), tuple(words.values())))
    for rating in grading.ratings:
        if grading.left_out(rating) in COMPARABLE:
            works[rating.person].ratings.append(Rated(*grading.keys[rating.pair], rating.rating))
    return {n: work for n, work in works.items() if work.answers or work.ratings}


def freeze(study: Study, grading: Grading) -> list[WorkRow]:
    works = of_people(study, grading).items()
    return [WorkRow(n, None, msgspec.json.encode(work).decode()) for n, work in works] + _exclusions(study)


def _exclusions(study: Study) -> list[WorkRow]:
    """The reason for each exclusion, with any name in it replaced."""
    reasons = {
        decision.annotator: decision.reason
        for decision in study.decisions
        if decision.annotator and decision.stands
    }
    return [WorkRow(n, _nameless(reason, study.people.values()), None) for n, reason in reasons.items()]


def read(rows: Iterable[WorkRow]) -> list[Work]:
    """By pseudonym, since the order of arrival could tell who is who."""
    works = [msgspec.json.decode(row.content, type=Work) for row in rows if row.content]
    return sorted(works, key=lambda work: work.annotator)


def _nameless(text: str, people: Iterable[Person]) -> str:
    names = {fold(part) for person in people for part in _WORD.findall(person.name)}
    return _WORD.sub(lambda word: "[…]" if fold(word[0]) in names else word[0], text)
