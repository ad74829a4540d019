"""What a rule set is: the tallies that it makes in each sentence, and its measures, which are ratios of their sums.

One shape serves a whole run, a part of it and a resample of it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from annot.locale import Message
from exports.benchmarks.records import Votes, Weights

TEN = 10


class GoldSentence(NamedTuple):
    item: str
    target: str
    form: str
    """The target as a guess would spell it."""
    weights: Weights
    votes: Votes


class Measure(NamedTuple):
    """Two tallies, by name. One with a label is shown in tables; the others are only in the JSON."""

    numerator: str
    denominator: str
    label: Message | None = None
    meaning: Message | None = None

    @property
    def ratio(self) -> tuple[str, str]:
        return self.numerator, self.denominator


class RuleSet(NamedTuple):
    name: str
    title: str
    tallies: tuple[str, ...]
    counts: tuple[str, ...]
    """The tallies that are reported themselves."""
    measures: Mapping[str, Measure]
    """The first ranks a leaderboard."""
    tally: Callable[[GoldSentence, Sequence[str]], tuple[float, ...]]
    """Given the distinct guesses, best first."""
    as_written: bool = False
    """Whether stray spaces and repeated entries are read as the official scripts read them."""
    lemma_gold: bool = True
    """Whether the gold holds lemmas already. If not, `--lemmatise` applies to it too."""
    keeps_empty: bool = False
    """Whether a sentence without a substitute is scored."""

    @property
    def shown(self) -> list[str]:
        return [name for name, measure in self.measures.items() if measure.label]
