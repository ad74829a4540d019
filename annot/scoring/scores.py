"""A run's scores: each sentence tallied once, then figures over all of them or over groups."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annot.scoring.bootstrap import Floats
from annot.scoring.rule_set import GoldSentence, RuleSet
from exports.gold import lemma_and_pos

Figures = dict[str, float | None]
"""The counts and the measures of a rule set. A measure is None where it applies to no sentence."""

Grouping = Callable[[GoldSentence], str]
GROUPINGS: dict[str, Grouping] = {
    "pos": lambda sentence: lemma_and_pos(sentence.target)[1],
    "word": lambda sentence: sentence.target,
    "item": lambda sentence: sentence.item,
}


@dataclass(frozen=True, eq=False)
class Score:
    run: str
    rules: RuleSet
    signature: str
    sentences: Sequence[GoldSentence]
    tallies: Floats
    """By sentence and by the rule set's tally."""

    @cached_property
    def figures(self) -> Figures:
        return self._figures(self.tallies)

    def by_sentence(self) -> list[Figures]:
        return [self._figures(row[None]) for row in self.tallies]

    def column(self, tally: str) -> Floats:
        return self.tallies[:, self.rules.tallies.index(tally)]

    def of_each_sentence(self, measure: str) -> Floats:
        """NaN where the measure does not apply."""
        return ratio(*map(self.column, self.rules.measures[measure].ratio))

    def breakdown(self, group_of: Grouping) -> dict[str, Figures]:
        """The figures of each group, in the order of the gold."""
        rows: dict[str, list[int]] = {}
        for row, sentence in enumerate(self.sentences):
            rows.setdefault(group_of(sentence), []).append(row)
        return {group: self._figures(self.tallies[members]) for group, members in rows.items()}

    def _figures(self, tallies: Floats) -> Figures:
        totals = dict(zip(self.rules.tallies, map(math.fsum, tallies.T.tolist()), strict=True))
        figures: Figures = {name: round(totals[name]) for name in self.rules.counts}
        for name, measure in self.rules.measures.items():
            whole = totals[measure.denominator]
            figures[name] = totals[measure.numerator] / whole if whole else None
        return figures


def ratio(part: Floats, whole: Floats) -> Floats:
    """NaN where there is nothing to divide by, but for rounding."""
    found: Floats = np.divide(part, whole, out=np.full(part.shape, np.nan), where=whole > 1e-9)
    return found


def by_column(values: Mapping[str, str]) -> Grouping:
    """Groups by one of the organiser's columns, given its value for each sentence id."""
    return lambda sentence: values.get(sentence.item, "")
