"""Who has done what, who holds what, and at what pace."""

import statistics
from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.rounds.outlook import Outlook, outlook
from annot.rounds.round import ANSWERS, Round
from db import answers, leases, people, sentences, settings
from db.answers import SEPARATOR, Answer
from db.connection import reading
from db.people import Person
from db.ratings import Rating


class Progress(NamedTuple):
    """The first round. `answers` are those that count, "none fits" included."""

    sentences: int
    answers: int
    outlook: Outlook
    median_seconds: float | None
    annotators: pd.DataFrame
    coverage: pd.DataFrame
    pace: pd.DataFrame

    @property
    def hours_left(self) -> float | None:
        """Hours of work, all annotators together, at the pace so far."""
        return None if self.median_seconds is None else self.outlook.left * self.median_seconds / 3600


def progress(db: Database) -> Progress:
    with reading(db):
        ahead, active, everyone = outlook(db, ANSWERS), sentences.active(db), people.everyone(db)
        given = [answer for answer in answers.current(db) if answer.sentence in ahead.coverage]
        zone = settings.load(db).time_zone
    counted = {person.n for person in everyone if person.counts}
    counting = [answer for answer in given if answer.answered and answer.person in counted]
    coverage = pd.DataFrame(
        [(s.id, s.target, ahead.coverage[s.n]) for s in active], columns=["item", "target", "answers"]
    )
    return Progress(
        len(active),
        len(counting),
        ahead,
        median_seconds(counting),
        _by_annotator(given, everyone),
        coverage,
        _pace(counting, zone),
    )


def _by_annotator(given: Iterable[Answer], everyone: Iterable[Person]) -> pd.DataFrame:
    """A row for each annotator, and for anyone else who answered. A rate is missing if it has nothing to go on."""
    own: dict[int, list[Answer]] = {}
    for answer in given:
        own.setdefault(answer.person, []).append(answer)
    rows = [_contribution(p, own.get(p.n, [])) for p in everyone if p.role == "annotator" or p.n in own]
    frame = pd.DataFrame(rows, columns=list(_Contribution._fields))
    rates = ["none_rate", "words_per_answer", "flagged_rate", "median_seconds"]
    return frame.astype(dict.fromkeys(rates, float)).assign(last_answer=_times(frame["last_answer"]))


def holdings(db: Database, round: Round) -> pd.DataFrame:
    """Who has tasks in hand, how many, and when they last worked."""
    with reading(db):
        names = {person.n: person.name for person in people.everyone(db)}
        rows = [(names[held.person], held.tasks, held.active) for held in leases.holdings(db, round.log)]
    frame = pd.DataFrame(rows, columns=["annotator", "in_hand", "last_active"])
    return frame.assign(last_active=_times(frame["last_active"])).sort_values("last_active")


def median_seconds(entries: Iterable[Answer | Rating]) -> float | None:
    times = [entry.ms for entry in entries if entry.ms is not None]
    return statistics.median(times) / 1000 if times else None


class _Contribution(NamedTuple):
    annotator: str
    answered: int
    skipped: int
    reported: int
    none_rate: float | None
    words_per_answer: float | None
    flagged_rate: float | None
    median_seconds: float | None
    excluded: bool
    last_answer: int | None


def _contribution(person: Person, given: list[Answer]) -> _Contribution:
    kinds = [answer.kind for answer in given]
    with_words, none = kinds.count("words"), kinds.count("none")
    flags = [flag for answer in given if answer.kind == "words" for flag in answer.flags.split(SEPARATOR)]
    return _Contribution(
        person.name,
        with_words + none,
        kinds.count("skip"),
        kinds.count("report"),
        none / (with_words + none) if with_words + none else None,
        len(flags) / with_words if with_words else None,
        1 - flags.count("") / len(flags) if with_words else None,
        median_seconds(answer for answer in given if answer.answered),
        bool(person.excluded),
        max((answer.at for answer in given), default=None),
    )


def _pace(counting: list[Answer], zone: str) -> pd.DataFrame:
    """Answers given in a browser, by the hour of the campaign's clock."""
    times = _times(pd.Series([answer.at for answer in counting if not answer.imported]))
    hours = times.dt.floor("min") - pd.to_timedelta(times.dt.tz_convert(zone).dt.minute, unit="min")
    frame = hours.value_counts().sort_index().rename_axis("hour").reset_index(name="answers")
    return frame.assign(so_far=frame["answers"].cumsum())


def _times(stored: "pd.Series[int]") -> "pd.Series[pd.Timestamp]":
    return pd.to_datetime(stored.astype("Int64"), unit="ms", utc=True)
