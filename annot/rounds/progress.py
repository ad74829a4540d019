"""Who has done what, who holds what, and at what pace."""

import statistics
from typing import Any, NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.rounds.outlook import Outlook, outlook
from annot.rounds.round import ANSWERS, Round
from db import counts, leases, people, settings
from db.answers import SEPARATOR
from db.connection import reading
from db.people import Person

_COUNTS = ["answered", "skipped", "reported"]
_RATES = ["none_rate", "words_per_answer", "flagged_rate", "median_seconds"]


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
        ahead, everyone = outlook(db, ANSWERS), people.everyone(db)
        totals = {row["person"]: row for row in counts.by_annotator(db)}
        active = db.table("sentences").rows_where("NOT withdrawn", select="n, id, target", order_by="n")
        coverage = [(row["id"], row["target"], ahead.coverage[row["n"]]) for row in active]
        pace = _pace(counts.by_quarter(db), settings.load(db).time_zone)
    times = [ms for p in everyone if p.counts and p.n in totals for ms in totals[p.n]["times"]]
    return Progress(
        len(coverage),
        sum(ahead.coverage.values()),
        ahead,
        _median_seconds(times),
        _by_annotator(everyone, totals),
        pd.DataFrame(coverage, columns=["item", "target", "answers"]),
        pace,
    )


def holdings(db: Database, round: Round) -> pd.DataFrame:
    """Who has tasks in hand, how many, and when they last worked."""
    frame = pd.DataFrame(leases.holdings(db, round.log), columns=["annotator", "in_hand", "last_active"])
    return frame.assign(last_active=_times(frame["last_active"]))


def _median_seconds(times: list[int]) -> float | None:
    return statistics.median(times) / 1000 if times else None


def _by_annotator(everyone: list[Person], totals: dict[int, dict[str, Any]]) -> pd.DataFrame:
    """A row for each annotator, and for anyone else who answered. A rate is missing if it has nothing to go on."""
    rows = []
    for person in everyone:
        row = {"annotator": person.name, "excluded": bool(person.excluded)}
        if own := totals.get(person.n):
            rows.append(row | own | _rates(own))
        elif person.role == "annotator":
            rows.append(row | dict.fromkeys(_COUNTS, 0))
    frame = pd.DataFrame(rows, columns=["annotator", *_COUNTS, *_RATES, "excluded", "last_answer"])
    return frame.astype(dict.fromkeys(_RATES, float)).assign(last_answer=_times(frame["last_answer"]))


def _rates(own: dict[str, Any]) -> dict[str, float | None]:
    rates = {"median_seconds": _median_seconds(own["times"])}
    if own["answered"]:
        rates["none_rate"] = own["none"] / own["answered"]
    if with_words := own["answered"] - own["none"]:
        flags = own["flags"].split(SEPARATOR)
        rates["words_per_answer"] = len(flags) / with_words
        rates["flagged_rate"] = 1 - flags.count("") / len(flags)
    return rates


def _pace(by_quarter: dict[int, int], zone: str) -> pd.DataFrame:
    """Answers given in a browser, by the hour of the campaign's clock."""
    starts = _times(pd.Series(list(by_quarter)))
    hours = starts - pd.to_timedelta(starts.dt.tz_convert(zone).dt.minute, unit="min")
    answers = pd.Series(list(by_quarter.values()), dtype=int).groupby(hours).sum()
    frame = answers.rename_axis("hour").reset_index(name="answers")
    return frame.assign(so_far=frame["answers"].cumsum())


def _times(stored: "pd.Series[int]") -> "pd.Series[pd.Timestamp]":
    return pd.to_datetime(stored.astype("Int64"), unit="ms", utc=True)
