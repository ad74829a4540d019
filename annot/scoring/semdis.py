"""The rules of SemDis 2014 (Fabre et al.)."""

import math
from collections.abc import Iterable, Sequence
from operator import itemgetter

from annot.locale import Message
from annot.scoring.gap import GAP, gap
from annot.scoring.rule_set import TEN, GoldSentence, Measure, RuleSet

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


def mode_of(entries: Sequence[tuple[str, float]]) -> str | None:
    """The heaviest substitute, unless it is tied."""
    ranked = sorted(entries, key=itemgetter(1), reverse=True)
    return ranked[0][0] if len(ranked) == 1 or ranked[0][1] > ranked[1][1] else None


def best_and_oot(
    best: float, oot: float, gold: Iterable[float], guesses: Sequence[str], mode: str | None
) -> tuple[float, ...]:
    """All the TALLIES but GAP's, from the weights that the guesses earn and those that the gold has."""
    heaviest, ten, has_mode = sorted(gold, reverse=True), guesses[:TEN], mode is not None
    total = math.fsum(heaviest)  # An exact sum, so that no order can move the last digit.
    shares = best / total, oot / total, best / heaviest[0], oot / math.fsum(heaviest[:TEN])
    return 1, bool(ten), *shares, has_mode, has_mode and bool(ten), mode in ten[:1], mode in ten


def _tally(sentence: GoldSentence, guesses: Sequence[str]) -> tuple[float, ...]:
    weights = dict(sentence.weights)
    earned = [weights.get(guess, 0) for guess in guesses]
    best, oot = sum(earned[:1]), math.fsum(earned[:TEN])
    tallies = best_and_oot(best, oot, weights.values(), guesses, mode_of(sentence.weights))
    return *tallies, 1, gap(earned, weights.values())


_COUNTS = ("items", "answered", "items_with_mode", "gap_items")
RULES = RuleSet("semdis", "SemDis", TALLIES, _COUNTS, MEASURES, _tally)
