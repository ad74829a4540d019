"""Are there enough annotators? What the gold would be with only k of the answers to each sentence."""

import numpy as np
import pandas as pd

from annot.agreement.answer_sets import AnswerSets, encoded
from annot.agreement.arrays import ABSENT, Floats, Ints, combinations, ratio
from annot.gold.counted import Study
from annot.scoring.bootstrap import SEED

# A large campaign needs few orders of arrival: its many sentences do the averaging.
ANSWERS_DRAWN = 1_200_000
FEWEST_ORDERS, MOST_ORDERS = 4, 200


def saturation(study: Study) -> pd.DataFrame:
    """For each number of `annotators`, means over the `sentences` with that many answers, and at least two.

    `new_substitutes` is what the last of these annotators adds, on the same sentences.
    """
    sets = encoded(study)
    counted = sets.answers[sets.answers > 1]
    most = int(counted.max(initial=0))
    sentences = _at_least(counted, most)
    distinct, new = _substitutes(sets, most) / sentences
    return pd.DataFrame(
        {
            "annotators": np.arange(1, most + 1),
            "sentences": sentences,
            "substitutes": distinct,
            "new_substitutes": new,
            "mode_stability": _mode_stability(sets, most),
        }
    )


def _at_least(answers: Ints, most: int) -> Ints:
    """For k from 1 to `most`, how many sentences have k answers or more."""
    return np.cumsum(np.bincount(answers, minlength=most + 1)[:0:-1])[::-1]


def _substitutes(sets: AnswerSets, most: int) -> Floats:
    """Expected totals of distinct and of new substitutes for each k, by rarefaction: exact, without draws."""
    answers = sets.answers[sets.entries.sentence]
    answers, weight, kind = combinations(answers[answers > 1], sets.entries.weight[answers > 1])
    unseen = entries = np.bincount(kind).astype(np.float64)
    totals = np.zeros((2, most))
    for drawn in range(most):
        left = answers - drawn
        found = unseen * np.minimum(weight / np.maximum(left, 1), 1)
        unseen = unseen - found
        totals[:, drawn] = (entries - unseen)[left > 0].sum(), found[left > 0].sum()
    return totals


def _mode_stability(sets: AnswerSets, most: int) -> Floats:
    """Let the answers arrive in random orders, and see after each whether the final mode leads alone."""
    entries = sets.entries
    sentences = np.flatnonzero(entries.mode != ABSENT)
    first = np.cumsum(sets.answers) - sets.answers
    orders = int(np.clip(ANSWERS_DRAWN // max(len(sets.sentence), 1), FEWEST_ORDERS, MOST_ORDERS))
    keys = np.random.default_rng(SEED).random((orders, len(sets.sentence)))
    arrival = np.argsort(keys + 2 * sets.sentence, axis=1, kind="stable")
    order = np.arange(orders)[:, None]
    # The extra last column takes the padding, ABSENT.
    weight = np.zeros((orders, len(entries.weight) + 1), np.int32)
    rival = np.zeros((orders, len(sentences)), np.int32)
    leads = np.zeros(most)
    for drawn in range(most):
        remain = sets.answers[sentences] > drawn
        sentences, rival = sentences[remain], rival[:, remain]
        mode, answer = entries.mode[sentences], arrival[:, first[sentences] + drawn]
        for column in entries.of_answer.T:
            entry = column[answer]
            weight[order, entry] = raised = weight[order, entry] + (entry != ABSENT)
            rival = np.maximum(rival, raised * (entry != mode))
        leads[drawn] = (weight[:, mode] > rival).sum()
    return ratio(leads, orders * _at_least(sets.answers[entries.mode != ABSENT], most))
