"""The few sums behind the measures, which add up over sentences and so can be resampled."""

from typing import NamedTuple

import numpy as np

from annot.agreement.answer_sets import AnswerSets
from annot.agreement.arrays import ABSENT, Floats, Ints, combinations, ratio, sums
from annot.agreement.overlaps import Overlaps, jaccard, masi

# Expected disagreement is either nil or at least about 1 / answers; below this it is rounding noise.
NIL = 1e-11


class Totals(NamedTuple):
    """Sums over the sentences that have two answers or more. Each field has one value for each block."""

    items: Floats
    pairs: Floats
    jaccard: Floats
    items_with_mode: Floats
    mode_share: Floats
    answers: Floats
    masi_disagreement: Floats
    yes: Floats
    choices: Floats
    choice_disagreement: Floats

    def pairwise(self) -> Floats:
        return ratio(self.jaccard, self.pairs)

    def mode_agreement(self) -> Floats:
        return ratio(self.mode_share, self.items_with_mode)

    def alpha_masi(self, alike: Floats) -> Floats:
        """`alike` is the MASI similarity summed over the ordered pairs of answers, in one sentence or not.

        The krippendorff package would need a table of every two distinct answers for each sentence.
        """
        expected = 1 - ratio(alike, self.answers * (self.answers - 1))
        # With one sentence, observed and expected disagreement are the same thing.
        expected[(expected < NIL) | (self.items < 2)] = np.nan
        return 1 - self.masi_disagreement / (self.answers * expected)


def sentence_totals(sets: AnswerSets, part: Ints) -> Totals:
    """Each sentence's share of the sums. Meaningless for a sentence with fewer than two answers."""
    entries, answers, size = sets.entries, sets.answers.astype(np.float64), len(sets.sentences)
    has_mode = entries.mode != ABSENT
    mode_share = np.zeros(size)
    mode_share[has_mode] = entries.weight[entries.mode[has_mode]] / answers[has_mode]
    splits = entries.weight * (answers[entries.sentence] - entries.weight)
    return Totals(
        items=np.ones(size),
        pairs=answers * (answers - 1) / 2,
        jaccard=sets.sentence_totals(jaccard) / 2,
        items_with_mode=has_mode.astype(np.float64),
        mode_share=mode_share,
        answers=answers,
        masi_disagreement=answers - ratio(sets.sentence_totals(masi), answers - 1),
        yes=sums(entries.sentence, entries.weight, size),
        choices=answers * _candidates(sets, part),
        choice_disagreement=ratio(sums(entries.sentence, splits, size), answers - 1),
    )


def add_up(totals: Totals, block: Ints, blocks: int) -> Totals:
    """Sum the sentences of each block, leaving out those whose block is ABSENT."""
    kept = block != ABSENT
    return Totals(*(sums(block[kept], column[kept], blocks) for column in totals))


def alike_in_block(sets: AnswerSets, block: Ints) -> Floats:
    """By sentence, the MASI similarity of its answers to every other answer of its block of sentences."""
    kept = block[sets.sentence] != ABSENT
    sentence = sets.sentence[kept]
    overlaps = Overlaps.of(sets.members, sets.answer_set[kept], block[sentence])
    return sums(sentence, overlaps.with_others(masi), len(block))


def _candidates(sets: AnswerSets, part: Ints) -> Ints:
    """By sentence, how many substitutes its target word was given anywhere in its part."""
    pools, _, pool = combinations(part, sets.target)
    pool_of_word = combinations(pool[sets.entries.sentence], sets.entries.word)[0]
    return np.bincount(pool_of_word, minlength=len(pools))[pool]
