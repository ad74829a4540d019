"""How far the annotators agree on each sentence."""

from typing import NamedTuple

import numpy as np

from annot.agreement import reasons
from annot.agreement.answer_sets import AnswerSets
from annot.agreement.arrays import ABSENT, ratio, sums
from annot.agreement.measure import Measure, measures
from annot.agreement.overlaps import jaccard
from annot.locale import Message


class SentenceAgreement(NamedTuple):
    """`entropy` is in bits. Where `mode` is None, `no_mode` says why."""

    sentence: str
    answers: int
    pairwise: Measure
    entropy: Measure
    mode: str | None
    no_mode: Message | None


def sentence_agreement(sets: AnswerSets) -> list[SentenceAgreement]:
    """Every sentence, in order of id as text."""
    entries, size = sets.entries, len(sets.sentences)
    share = entries.weight / sums(entries.sentence, entries.weight, size)[entries.sentence]
    entropy = np.where(sets.answers > 1, sums(entries.sentence, -share * np.log2(share), size), np.nan)
    pairwise = ratio(sets.sentence_totals(jaccard), sets.answers * (sets.answers - 1))
    answers, word = sets.answers.tolist(), entries.word.tolist()
    modes = [None if entry == ABSENT else sets.words[word[entry]] for entry in entries.mode.tolist()]
    figures = measures(pairwise, reasons.FEW_ANSWERS), measures(entropy, reasons.FEW_ANSWERS)
    return list(
        map(SentenceAgreement, sets.sentences, answers, *figures, modes, map(_why_none, modes, answers))
    )


def _why_none(mode: str | None, answers: int) -> Message | None:
    if mode is not None:
        return None
    return reasons.TIED if answers > 1 else reasons.FEW_ANSWERS
