"""The few sums behind the measures, which add up over sentences and so can be resampled."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from annot.agreement.answer_sets import AnswerSets
from annot.agreement.arrays import ABSENT, Floats, Ints, combinations, ratio, sums
from annot.agreement.overlaps import Overlaps, jaccard, masi

# Expected disagreement is either nil or at least about 1 / answers; below this it is rounding noise.
_NIL = 1e-11


def of_sentences(sets: AnswerSets, part: Ints) -> pd.DataFrame:
    """The `part` of each sentence that has two answers or more, and its share of the sums."""
    entries, answers, size = sets.entries, sets.answers, len(sets.sentences)
    is_mode = entries.mode[entries.sentence] == np.arange(len(entries.sentence))
    splits = entries.weight * (answers[entries.sentence] - entries.weight)
    alike_in_sentence = sets.by_sentence(sets.in_sentence.with_others(masi))
    columns = {
        "part": part,
        "items": 1,
        "pairs": answers * (answers - 1) // 2,
        "items_with_mode": (entries.mode != ABSENT).astype(int),
        "jaccard": sets.by_sentence(sets.in_sentence.with_others(jaccard)) / 2,
        "mode_share": ratio(sums(entries.sentence, entries.weight * is_mode, size), answers),
        "answers": answers,
        "masi_disagreement": answers - ratio(alike_in_sentence, answers - 1),
        "yes": sums(entries.sentence, entries.weight, size),
        "choices": answers * _candidates(sets, part),
        "choice_disagreement": ratio(sums(entries.sentence, splits, size), answers - 1),
    }
    table = pd.DataFrame(columns)[answers > 1]
    return table.assign(alike=alike_in_block(sets, table["part"]))


def measures(totals: Mapping[str, Floats]) -> dict[str, Floats]:
    """The three measures that no package gives, from those sums.

    For alpha_masi, the krippendorff package would need a table of every two distinct answers for each sentence.
    """
    expected = 1 - ratio(totals["alike"], totals["answers"] * (totals["answers"] - 1))
    # With one sentence, observed and expected disagreement are the same thing.
    expected[(expected < _NIL) | (totals["items"] < 2)] = np.nan
    return {
        "pairwise": ratio(totals["jaccard"], totals["pairs"]),
        "mode_agreement": ratio(totals["mode_share"], totals["items_with_mode"]),
        "alpha_masi": 1 - totals["masi_disagreement"] / (totals["answers"] * expected),
    }


def alike_in_block(sets: AnswerSets, blocks: "pd.Series[int]") -> Floats:
    """For each of these sentences, the MASI similarity of its answers to every other answer of its block."""
    block = blocks.reindex(sets.sentence, fill_value=ABSENT).to_numpy()
    kept = block != ABSENT
    alike = Overlaps(sets.members, sets.answer_set[kept], block[kept]).with_others(masi)
    return sums(sets.sentence[kept], alike)[blocks.index]


def _candidates(sets: AnswerSets, part: Ints) -> Ints:
    """By sentence, how many substitutes its target word was given anywhere in its part."""
    pools, _, pool = combinations(part, sets.target)
    pool_of_word = combinations(pool[sets.entries.sentence], sets.entries.word)[0]
    return np.bincount(pool_of_word, minlength=len(pools))[pool]
