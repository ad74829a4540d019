"""Who has done what in the first round, and how much is left."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from annot.gold.counted import Study
from db.answers import SEPARATOR, Answer
from db.people import Person
from db.ratings import Rating

_HOUR_MS = 3_600_000


class Contribution(NamedTuple):
    """`answered` includes "none fits". A rate or a mean is None when it has nothing to go on."""

    person: Person
    answered: int
    skipped: int
    reported: int
    none_rate: float | None
    words_per_answer: float | None
    flagged_rate: float | None
    median_seconds: float | None
    last_at: int | None


class Progress(NamedTuple):
    sentences: int
    answers: int
    left: int
    coverage: dict[str, int]
    contributions: list[Contribution]
    median_seconds: float | None
    by_hour: dict[int, int]  # Answers given in a browser, by the start of their hour.

    @property
    def hours_left(self) -> float | None:
        """Hours of work, all annotators together, at the pace so far."""
        return None if self.median_seconds is None else self.left * self.median_seconds / 3600


def progress(study: Study) -> Progress:
    by_person = defaultdict(list)
    for answer in study.answers:
        if not study.sentences[answer.sentence].withdrawn:
            by_person[answer.person].append(answer)
    contributions = [
        _contribution(person, by_person[n])
        for n, person in study.people.items()
        if person.role == "annotator" or by_person[n]
    ]
    answered = _answered(study.counting)
    counts = Counter(answer.sentence for answer in answered)
    coverage = {item: counts[sentence.n] for item, sentence in study.active.items()}
    if quota := study.settings.per_item:
        left = sum(max(quota - count, 0) for count in coverage.values())
    else:  # An organiser who tries a few sentences does not owe the rest.
        expected = [c for c in contributions if c.person.role == "annotator" and not c.person.excluded]
        left = sum(len(coverage) - c.answered - c.reported for c in expected)
    hours = Counter(answer.at // _HOUR_MS * _HOUR_MS for answer in answered if answer.ms is not None)
    return Progress(
        len(coverage), len(answered), left, coverage, contributions, median_seconds(answered), hours
    )


def median_seconds(entries: Iterable[Answer | Rating]) -> float | None:
    times = [entry.ms for entry in entries if entry.ms is not None]
    return statistics.median(times) / 1000 if times else None


def _answered(answers: list[Answer]) -> list[Answer]:
    return [answer for answer in answers if answer.kind in ("words", "none")]


def _contribution(person: Person, answers: list[Answer]) -> Contribution:
    kinds = Counter(answer.kind for answer in answers)
    answered = kinds["words"] + kinds["none"]
    flags = SEPARATOR.join(a.flags for a in answers if a.kind == "words").split(SEPARATOR)
    given = kinds["words"] > 0
    return Contribution(
        person,
        answered,
        kinds["skip"],
        kinds["report"],
        kinds["none"] / answered if answered else None,
        len(flags) / kinds["words"] if given else None,
        1 - flags.count("") / len(flags) if given else None,
        median_seconds(_answered(answers)),
        max((answer.at for answer in answers), default=None),
    )
