"""Former names, until their callers move to `tables`."""

from typing import Any

from annot.agreement.answer_sets import encoded
from annot.agreement.tables import MEASURES, RATING_MEASURES
from annot.agreement.tables import as_json as rows

__all__ = ["MEASURES", "RATING_MEASURES", "as_json", "encoded"]


def as_json(table: Any) -> dict[str, Any]:
    return rows(table)[0]
