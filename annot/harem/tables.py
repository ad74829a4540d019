"""An evaluation's tables, for the page and the command."""

import pandas as pd

from annot.harem.evaluation import Evaluation
from annot.harem.listing import Row
from annot.harem.measures import Classification

_SCORES = ["precision", "recall", "f"]
_RATES = ["over_generation", "under_generation"]


def totals(evaluation: Evaluation) -> pd.DataFrame:
    rows = [
        (name, *(getattr(getattr(evaluation, name), figure, None) for figure in _SCORES + _RATES))
        for name in ("identification", *Classification._fields)
    ]
    return pd.DataFrame(rows, columns=["measure", *_SCORES, *_RATES])


def by_category(evaluation: Evaluation) -> pd.DataFrame:
    rows = [
        (category, name, measure.precision, measure.recall, measure.f)
        for category, measures in evaluation.by_category().items()
        for name, measure in measures._asdict().items()
    ]
    return pd.DataFrame(rows, columns=["category", "measure", *_SCORES])


def alignments(evaluation: Evaluation) -> pd.DataFrame:
    frame = pd.DataFrame(evaluation.alignments(), columns=list(Row._fields))
    return frame.astype({"gold_line": "Int64", "system_line": "Int64"})
