"""Runs made by looking at the gold, to show how high best and oot can go under the SemDis rules."""

from collections import defaultdict
from collections.abc import Mapping

from annot.scoring.rule_set import TEN
from exports.gold import Gold
from exports.runs import Run, RunLine


def perfect_run(gold: Gold) -> Run:
    """Each sentence's own substitutes, heaviest first."""
    lines = [RunLine(line.item, line.target, _heaviest_first(dict(line.weights))) for line in gold]
    return Run("perfect", lines, ranked=True)


def context_blind_run(gold: Gold) -> Run:
    """The best that one list for each target word can do: the words that earn most over its sentences."""
    earnings: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for line in gold:
        total = sum(weight for _, weight in line.weights)
        for word, weight in line.weights if total else ():
            earnings[line.target][word] += weight / total
    guesses = {target: _heaviest_first(words)[:TEN] for target, words in earnings.items()}
    return Run(
        "context-blind", [RunLine(line.item, line.target, guesses.get(line.target, ())) for line in gold]
    )


def _heaviest_first(weights: Mapping[str, float]) -> tuple[str, ...]:
    return tuple(sorted(weights, key=lambda word: (-weights[word], word)))
