"""Intervals and paired tests. The sentences of a target word are not independent, so they move together."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annot.scoring import bootstrap
from annot.scoring.bootstrap import Floats
from annot.scoring.scores import Score, ratio

RESAMPLES = 5000
# Runs share the drawing of resamples until their sums fill this many bytes.
_WAITING_BYTES = 2**24


class Interval(NamedTuple):
    low: float
    high: float


class Comparison(NamedTuple):
    """For one measure, in the order of the scores. All is None with fewer than two target words."""

    intervals: list[Interval | None]
    p_values: list[list[float | None]]

    def differ(self, first: int, second: int) -> bool:
        p_value = self.p_values[first][second]
        return p_value is not None and p_value < bootstrap.LEVEL


class _Resampled(NamedTuple):
    """One run, by measure. `total` and `halves` hold the numerator and the denominator."""

    low: Floats
    high: Floats
    total: Floats
    halves: Floats


def compare_runs(scores: Iterable[Score], measures: Sequence[str]) -> dict[str, Comparison]:
    """Each run's 95% bootstrap interval, and a two-sided paired randomisation test for each two runs.

    A run's figures do not depend on the other runs. No score is kept, so they may come one at a time.
    """
    runs: list[_Resampled] = []
    waiting: list[Floats] = []
    signatures = set()
    for score in scores:
        signatures.add(score.signature)
        if len(signatures) > 1:
            raise ValueError("only runs scored against the same gold, mapping and rules can be compared")
        ratios = [score.rules.measures[name].ratio for name in measures]
        names = list(dict.fromkeys(itertools.chain(*ratios)))
        places = np.array([[names.index(name) for name in pair] for pair in ratios])
        waiting.append(_by_target(score, names))
        if len(waiting) * waiting[0].nbytes > _WAITING_BYTES:
            runs += _resample(np.array(waiting), places)
            waiting.clear()
    if waiting:
        runs += _resample(np.array(waiting), places)
    return {name: _comparison(runs, index) for index, name in enumerate(measures)}


def _by_target(score: Score, names: Sequence[str]) -> Floats:
    """The sums by [tally, target word]."""
    numbers: dict[str, int] = {}
    targets = np.array([numbers.setdefault(s.target, len(numbers)) for s in score.sentences], dtype=np.intp)
    return np.array([np.bincount(targets, score.column(name), minlength=1) for name in names], dtype=float)


def _resample(sums: Floats, places: NDArray[np.intp]) -> list[_Resampled]:
    """`sums` is by [run, tally, target word], and `places` gives each measure's two tallies."""
    drawn, halves = bootstrap.resample(sums, RESAMPLES), bootstrap.random_halves(sums, RESAMPLES)
    found = []
    for own, own_drawn, own_halves in zip(sums, drawn, halves, strict=True):
        targets = np.count_nonzero(own, axis=1)[places[:, 1]]
        low, high = bootstrap.interval(ratio(own_drawn[places[:, 0]], own_drawn[places[:, 1]]), targets)
        found.append(_Resampled(low, high, own.sum(axis=1, keepdims=True)[places], own_halves[places]))
    return found


def _comparison(runs: Sequence[_Resampled], measure: int) -> Comparison:
    bounds = [Interval(float(run.low[measure]), float(run.high[measure])) for run in runs]
    intervals = [None if np.isnan(found.low) else found for found in bounds]
    p_values: list[list[float | None]] = [[None] * len(runs) for _ in runs]
    for a, b in itertools.combinations_with_replacement(range(len(runs)), 2):
        if intervals[a] and intervals[b]:
            p_values[a][b] = p_values[b][a] = _p_value(runs[a], runs[b], measure)
    return Comparison(intervals, p_values)


def _p_value(a: _Resampled, b: _Resampled, measure: int) -> float:
    """How often the gap between two runs is as wide when they swap a random half of the target words."""
    first, second, moved = a.total[measure], b.total[measure], b.halves[measure] - a.halves[measure]
    observed = abs(ratio(*first) - ratio(*second)) - 1e-12  # Rounding must not break a tie.
    narrower = np.count_nonzero(abs(ratio(*(first + moved)) - ratio(*(second - moved))) < observed)
    return (RESAMPLES - int(narrower) + 1) / (RESAMPLES + 1)
