"""Agreement between annotators and between raters, and the flags on careless work."""

from typing import Any

from annot.agreement.answer_sets import AnswerSets
from annot.agreement.measure import Measure

__all__ = ["AnswerSets", "Measure", "Ratings", "agreement", "rating_agreement"]


def agreement(sets: AnswerSets, intervals: bool) -> Any:
    from annot.agreement import tables

    return tables._overall(sets)


class Ratings:
    of = dict


def rating_agreement(given: Any) -> Any:
    from annot.agreement import tables

    return tables._overall_ratings(given)
