"""The rules of SemEval-2007 task 10 (McCarthy and Navigli), with GAP as Melamud et al. 2015 compute it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from annot.locale import Message
from annot.scoring import semdis
from annot.scoring.gap import gap_sum, ideal_gap_sum
from annot.scoring.rule_set import GoldSentence
from exports.benchmarks.records import Weights

PROPER_NAME = "pn"
# The official scorer starts a gold word after its last symbol: `@card@ day` is `day`, and `,` is no word.
_UP_TO_LAST_SYMBOL = re.compile(r".*[!-&(-,/:-@\[-^`{-~][ '.-]*|[ '.-]+")
_NOTHING = (0,) * (semdis.TALLIES.index("gap_items") - 1)
_BEST = Message("The share of the gold’s weight that the guesses earn, divided by their number.")


class _Prepared(NamedTuple):
    credit: semdis.Credit | None
    counts: bool
    """Whether it counts in best and oot: it needs two responses, even if neither is a word."""
    gap_weights: dict[str, float]
    ideal_gap_sum: float


def _prepare(sentence: GoldSentence) -> _Prepared | None:
    """A word listed twice earns its last weight, though GAP's ideal ranking has both."""
    words = [(word, weight) for word, weight in sentence.weights if word]
    if not words:
        return None
    responses = [(word, weight) for word, weight in sentence.weights if word != PROPER_NAME]
    entries = tuple([(plain, weight) for word, weight in responses if (plain := _gold_spelling(word))])
    counts = len(responses) > 1 or any(weight > 1 for _, weight in entries)
    ideal = ideal_gap_sum([weight for _, weight in words])
    return _Prepared(_credit(entries) if entries and counts else None, counts, dict(words), ideal)


def _credit(entries: Weights) -> semdis.Credit:
    credit = semdis.credit(entries)
    # The spaced forms come after the total and the mode are fixed: they earn credit and nothing else.
    for word, weight in entries:
        if "-" in word:
            credit.weights.setdefault(word.replace("-", " "), weight)
    return credit


def _gold_spelling(word: str) -> str:
    if word.isalpha():
        return word
    skipped = _UP_TO_LAST_SYMBOL.match(word)
    return word[skipped.end() if skipped else 0 :].replace("'", "", 1)


def _spelling(guess: str) -> str:
    joined = f"non{guess[4:]}" if guess.startswith(("non-", "non ")) else guess
    return joined.rstrip().replace("-", " ").replace("'", "", 1)


def _tally(prepared: _Prepared, guesses: Sequence[str]) -> tuple[float, ...]:
    gap = gap_sum(guesses, prepared.gap_weights) / prepared.ideal_gap_sum
    if prepared.credit is None:
        return prepared.counts, *_NOTHING, 1, gap
    spelt = tuple(dict.fromkeys(map(_spelling, guesses)))
    return *prepared.credit.tally(spelt, prepared.credit.earned(spelt) / max(1, len(spelt))), 1, gap


RULES = semdis.RULES._replace(
    name="semeval",
    title="SemEval",
    measures={**semdis.MEASURES, "best": semdis.MEASURES["best"]._replace(meaning=_BEST)},
    prepare=_prepare,
    tally=_tally,
    as_written=True,
)
