"""The rules of SemEval-2007 task 10 (McCarthy and Navigli), with GAP as Melamud et al. 2015 compute it."""

import math
import re
from collections.abc import Sequence

from annot.locale import Message
from annot.scoring import semdis
from annot.scoring.gap import gap
from annot.scoring.rule_set import TEN, GoldSentence

PROPER_NAME = "pn"
# The official scorer starts a gold word after its last symbol: `@card@ day` is `day`, and `,` is no word.
_UP_TO_LAST_SYMBOL = re.compile(r".*[!-&(-,/:-@\[-^`{-~][ '.-]*|[ '.-]+")
_NOTHING = (0,) * (semdis.TALLIES.index("gap_items") - 1)
_BEST = Message("The share of the gold’s weight that the guesses earn, divided by their number.")


def _tally(sentence: GoldSentence, guesses: Sequence[str]) -> tuple[float, ...]:
    """A word listed twice earns its last weight, though GAP's ideal ranking has both."""
    ranked = map(dict(sentence.weights).get, guesses)
    ideal = (weight for word, weight in sentence.weights if word)
    responses = [entry for entry in sentence.weights if entry[0] != PROPER_NAME]
    return *_best_and_oot(responses, guesses), 1, gap(ranked, ideal)


def _best_and_oot(responses: Sequence[tuple[str, float]], guesses: Sequence[str]) -> tuple[float, ...]:
    """To count, a sentence needs two responses, even if neither is a word."""
    entries = [(plain, weight) for word, weight in responses if (plain := _gold_spelling(word))]
    counts = len(responses) > 1 or any(weight > 1 for _, weight in entries)
    if not (counts and entries):
        return counts, *_NOTHING
    weights = dict(entries)
    # A spaced form earns credit, but is neither in the total nor the mode.
    credited = {word.replace("-", " "): weight for word, weight in reversed(entries) if "-" in word} | weights
    spelt = tuple(dict.fromkeys([guess if guess.isalpha() else _spelling(guess) for guess in guesses]))
    earned = [credited.get(guess, 0) for guess in spelt]
    best, oot = math.fsum(earned) / max(1, len(earned)), math.fsum(earned[:TEN])
    return semdis.best_and_oot(best, oot, weights.values(), spelt, semdis.mode_of(entries))


def _gold_spelling(word: str) -> str:
    if word.isalpha():
        return word
    skipped = _UP_TO_LAST_SYMBOL.match(word)
    return word[skipped.end() if skipped else 0 :].replace("'", "", 1)


def _spelling(guess: str) -> str:
    joined = f"non{guess[4:]}" if guess.startswith(("non-", "non ")) else guess
    return joined.rstrip().replace("-", " ").replace("'", "", 1)


RULES = semdis.RULES._replace(
    name="semeval",
    title="SemEval",
    measures={**semdis.MEASURES, "best": semdis.MEASURES["best"]._replace(meaning=_BEST)},
    tally=_tally,
    as_written=True,
)
