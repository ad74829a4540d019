"""The rules of SemDis 2014 (Fabre et al.)."""

import math
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from annot.locale import Message
from annot.scoring.gap import GAP, gap_sum, ideal_gap_sum
from annot.scoring.rule_set import TEN, GoldSentence, Measure, RuleSet
from exports.benchmarks.records import Weights

TALLIES = (
    *("items", "answered", "best", "oot", "best_norm", "oot_norm"),
    *("items_with_mode", "answered_with_mode", "best_mode", "oot_mode"),
    *("gap_items", "gap"),
)
MEASURES = {
    "best": Measure(
        "best",
        "items",
        Message("best"),
        Message("The share of the gold’s weight that the first guess earns."),
    ),
    "oot": Measure(
        "oot",
        "items",
        Message("oot"),
        Message("The share of the gold’s weight that the first ten guesses earn."),
    ),
    "best_mode": Measure(
        "best_mode",
        "items_with_mode",
        Message("best, mode"),
        Message("How often the first guess is the heaviest substitute."),
    ),
    "oot_mode": Measure(
        "oot_mode",
        "items_with_mode",
        Message("oot, mode"),
        Message("How often the heaviest substitute is among the ten."),
    ),
    "best_norm": Measure(
        "best_norm",
        "items",
        Message("best, scaled"),
        Message("best, out of the most that one guess could earn."),
    ),
    "oot_norm": Measure(
        "oot_norm",
        "items",
        Message("oot, scaled"),
        Message("oot, out of the most that ten guesses could earn."),
    ),
    "gap": GAP,
    "best_precision": Measure("best", "answered"),
    "oot_precision": Measure("oot", "answered"),
    "best_mode_precision": Measure("best_mode", "answered_with_mode"),
    "oot_mode_precision": Measure("oot_mode", "answered_with_mode"),
}


class Credit(NamedTuple):
    """What best and oot can earn in one sentence."""

    weights: dict[str, float]
    total: float
    most_for_one: float
    most_for_ten: float
    mode: str | None

    def earned(self, guesses: Iterable[str]) -> float:
        """An exact sum, so that the order of the guesses cannot move the last digit."""
        return math.fsum([self.weights.get(guess, 0) for guess in guesses])

    def tally(self, guesses: Sequence[str], best: float) -> tuple[float, ...]:
        """All the TALLIES but GAP's. `best` is the weight that the rules credit for it."""
        ten, has_mode = guesses[:TEN], self.mode is not None
        oot = self.earned(ten)
        return (
            *(
                1,
                bool(ten),
                best / self.total,
                oot / self.total,
                best / self.most_for_one,
                oot / self.most_for_ten,
            ),
            *(has_mode, has_mode and bool(ten), self.mode in ten[:1], self.mode in ten),
        )


def credit(entries: Weights) -> Credit:
    weights = dict(entries)
    heaviest = sorted(weights.values(), reverse=True)
    top = max(entries, key=itemgetter(1))[1]
    modes = [word for word, weight in entries if weight == top]
    mode = modes[0] if len(modes) == 1 else None
    return Credit(weights, math.fsum(heaviest), heaviest[0], math.fsum(heaviest[:TEN]), mode)


def _prepare(sentence: GoldSentence) -> tuple[Credit, float] | None:
    if not sentence.weights:
        return None
    earns = credit(sentence.weights)
    return earns, ideal_gap_sum(earns.weights.values())


def _tally(prepared: tuple[Credit, float], guesses: Sequence[str]) -> tuple[float, ...]:
    earns, ideal = prepared
    return *earns.tally(guesses, earns.earned(guesses[:1])), 1, gap_sum(guesses, earns.weights) / ideal


RULES = RuleSet(
    "semdis",
    "SemDis",
    TALLIES,
    ("items", "answered", "items_with_mode", "gap_items"),
    MEASURES,
    _prepare,
    _tally,
)
