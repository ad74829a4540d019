"""Annotator against annotator, each against the others, and the rule that flags a careless one."""

from typing import NamedTuple

import numpy as np

from annot.agreement import reasons
from annot.agreement.answer_sets import AnswerSets
from annot.agreement.arrays import Floats, Ints, means, ratio, sums
from annot.agreement.measure import Measure, measures
from annot.agreement.overlaps import hit, jaccard
from annot.agreement.student import t_quantile
from annot.locale import Message

# Flagged: less than this share of the others' hit rate, on this much evidence, at this risk for the campaign.
CARELESS_SHARE = 0.5
FEWEST_SENTENCES = 20
RISK = 0.01


class AnnotatorPair(NamedTuple):
    first: str
    second: str
    shared: int
    pairwise: Measure


class AnnotatorAgreement(NamedTuple):
    """`hit_rate` is how often their answer shares a word with another; `others_hit_rate`, how often the
    others' answers do among themselves on the same sentences. Where `flagged` is None, `no_verdict` says why.
    """

    annotator: str
    answers: int
    pairwise: Measure
    hit_rate: Measure
    others_hit_rate: Measure
    flagged: bool | None
    no_verdict: Message | None


def annotator_pairs(sets: AnswerSets) -> list[AnnotatorPair]:
    """Every two annotators once, in order of name."""
    from scipy import sparse  # Slow to import, and the four measures do without it.

    size = len(sets.annotators)
    cells = np.ones(len(sets.sentence), np.int64), (sets.annotator, sets.sentence)
    answered = sparse.csr_array(cells, shape=(size, len(sets.sentences)))
    upper = np.triu_indices(size, 1)
    shared = (answered @ answered.T).toarray()[upper]
    pairwise = ratio(sets.in_sentence.between(sets.annotator, size, jaccard)[upper], shared)
    first, second = np.array(sets.annotators, object)[np.array(upper)].tolist()
    return list(
        map(AnnotatorPair, first, second, shared.tolist(), measures(pairwise, reasons.NOTHING_SHARED))
    )


def annotator_agreement(sets: AnswerSets) -> list[AnnotatorAgreement]:
    """Every annotator, by falling pairwise agreement with the others; last, those who have no such figure."""
    size, others = len(sets.annotators), sets.answers[sets.sentence] - 1
    overlap = sums(sets.annotator, sets.in_sentence.with_others(jaccard), size)
    pairwise = ratio(overlap, sums(sets.annotator, others, size))
    annotator, own, peers = _hit_rates(sets)
    flagged = _verdicts(annotator, CARELESS_SHARE * peers - own, size)
    no_verdict = reasons.too_little_evidence(FEWEST_SENTENCES)
    rows = list(
        map(
            AnnotatorAgreement,
            sets.annotators,
            np.bincount(sets.annotator).tolist(),
            measures(pairwise, reasons.ALONE),
            measures(means(annotator, own, size), reasons.NO_TWO_OTHERS),
            measures(means(annotator, peers, size), reasons.NO_TWO_OTHERS),
            flagged,
            [no_verdict if verdict is None else None for verdict in flagged],
        )
    )
    return [rows[index] for index in np.argsort(-pairwise, kind="stable")]


def _hit_rates(sets: AnswerSets) -> tuple[Ints, Floats, Floats]:
    """For each answer with two others beside it: its author, its hit rate, and theirs among themselves.

    Hits rather than Jaccard, which would hold it against an annotator to give more words than the rest.
    """
    hits = sets.in_sentence.with_others(hit)
    among_others = sums(sets.sentence, hits, len(sets.sentences))[sets.sentence] - 2 * hits
    others = sets.answers[sets.sentence] - 1
    kept = others > 1
    return sets.annotator[kept], ratio(hits, others)[kept], ratio(among_others, others * (others - 1))[kept]


def _verdicts(annotator: Ints, shortfall: Floats, size: int) -> list[bool | None]:
    """A one-sided t test that the mean shortfall is positive, the risk shared among those tested."""
    count, mean = np.bincount(annotator, minlength=size), means(annotator, shortfall, size)
    error = np.sqrt(ratio(sums(annotator, (shortfall - mean[annotator]) ** 2, size), count * (count - 1)))
    tested = int((count >= FEWEST_SENTENCES).sum())
    return [
        average > margin * t_quantile(1 - RISK / tested, sentences - 1)
        if sentences >= FEWEST_SENTENCES
        else None
        for sentences, average, margin in zip(count.tolist(), mean.tolist(), error.tolist(), strict=True)
    ]
