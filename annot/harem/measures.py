"""Totals over alignments: identification (Ida2Id) and semantic classification (Emir and Ida2Sem)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from annot.harem.scenario import Scope
from exports.harem.records import Alignment, Entity, Pair


@dataclass(frozen=True)
class Measure:
    """What the system earned, out of what the gold and its own answers were worth."""

    gold: float
    system: float
    correct: float

    @property
    def precision(self) -> float | None:
        return _ratio(self.correct, self.system)

    @property
    def recall(self) -> float | None:
        return _ratio(self.correct, self.gold)

    @property
    def f(self) -> float | None:
        """2PR / (P + R), in the form that gives 0 when both are 0."""
        return 2 * self.correct / (self.gold + self.system) if self.gold and self.system else None


@dataclass(frozen=True)
class Counts(Measure):
    """A measure over entities. Weights count in `correct`, and never in `spurious` or `missing`."""

    spurious: int
    missing: int

    @property
    def over_generation(self) -> float | None:
        return _ratio(self.spurious, self.system)

    @property
    def under_generation(self) -> float | None:
        return _ratio(self.missing, self.gold)


@dataclass(frozen=True)
class Identification(Counts):
    """`muc` scores the same alignments with no partial credit."""

    exact_pairs: int
    partial_pairs: int
    muc: Counts

    @property
    def cases(self) -> int:
        return self.exact_pairs + self.partial_pairs + self.spurious + self.missing

    @property
    def combined_error(self) -> float | None:
        return _ratio(self.cases - self.correct, self.cases)


class Classification(NamedTuple):
    categories: Counts
    types: Counts
    combined: Measure
    flat: Counts


def identification(records: Sequence[Alignment]) -> Identification:
    weights = [pair.weight for record in records if record.gold for pair in record.pairs]
    exact = weights.count(1.0)
    return Identification(
        **vars(_count(records, lambda gold, pair: True)),
        exact_pairs=exact,
        partial_pairs=len(weights) - exact,
        muc=_count(records, lambda gold, pair: pair.weight == 1),
    )


def classification(records: Sequence[Alignment], scope: Scope) -> Classification:
    # A system entity without a category makes no claim about it, so it is neither right nor spurious.
    records = _with_pairs(records, lambda gold, pair: bool(pair.system.labels))
    right = [record for record in _with_pairs(records, _same_category) if record.pairs]
    return Classification(
        categories=_count(records, _same_category),
        types=_count(right, _same_label),
        combined=_combined(records, scope),
        flat=_count(records, _same_label),
    )


def csc(gold: Entity, system: Entity, scope: Scope) -> float:
    """The combined score of a pair before its weight: 0, 1 for the category, up to 2 − 1/n for the type."""
    best = 0.0
    for category in _shared_categories(gold, system):
        given = [label for label in system.labels if label.category == category]
        # Right and wrong types each cost 1/n. Types outside the inventory cannot take it below 1.
        any_right = any(label in gold.labels for label in given)
        best = max(best, 1.0, 2 - len(given) / scope.size(category) if any_right else 1.0)
    return best


_Test = Callable[[Entity | None, Pair], bool]


def _shared_categories(gold: Entity, system: Entity) -> set[str]:
    return {label.category for label in gold.labels} & {label.category for label in system.labels}


def _same_category(gold: Entity | None, pair: Pair) -> bool:
    return gold is not None and bool(_shared_categories(gold, pair.system))


def _same_label(gold: Entity | None, pair: Pair) -> bool:
    return gold is not None and not set(gold.labels).isdisjoint(pair.system.labels)


def _with_pairs(records: Sequence[Alignment], test: _Test) -> list[Alignment]:
    return [Alignment(gold, tuple(pair for pair in pairs if test(gold, pair))) for gold, pairs in records]


def _count(records: Sequence[Alignment], test: _Test) -> Counts:
    """An entity counts once, and is spurious or missing only if none of its pairs passes the test."""
    passing = [[pair for pair in pairs if test(gold, pair)] for gold, pairs in records if gold]
    system = {pair.system.key for record in records for pair in record.pairs}
    return Counts(
        gold=len(passing),
        system=len(system),
        correct=fsum(pair.weight for pairs in passing for pair in pairs),
        spurious=len(system - {pair.system.key for pairs in passing for pair in pairs}),
        missing=passing.count([]),
    )


def _combined(records: Sequence[Alignment], scope: Scope) -> Measure:
    def at_best(entity: Entity) -> float:
        return max((2 - 1 / scope.size(label.category) for label in entity.labels), default=0.0)

    system = {pair.system.key: pair.system for record in records for pair in record.pairs}
    earned = (csc(gold, one, scope) * weight for gold, pairs in records if gold for one, weight in pairs)
    return Measure(
        gold=fsum(at_best(record.gold) for record in records if record.gold),
        system=fsum(map(at_best, system.values())),
        correct=fsum(earned),
    )


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
