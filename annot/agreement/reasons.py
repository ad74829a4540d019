"""Why a figure is undefined."""

from collections.abc import Mapping
from typing import Any

from annot.agreement.measures import FEWEST_UNITS
from annot.locale import Message

NO_INTERVAL = Message(
    "An interval needs a figure that varies over at least {fewest} target words, or over {fewest} "
    "sentences when there is only one target word.",
    fewest=FEWEST_UNITS,
)
_NO_PAIRS = Message("No sentence has answers from two annotators.")
_NO_TWO_OTHERS = Message("None of this annotator’s sentences has answers from two others.")
_REASONS = {
    "pairwise": Message("Nobody else answered the same sentences."),
    "mode_agreement": Message("In every sentence, several substitutes tie for first place."),
    "alpha_masi": Message("All answers are the same, so agreement cannot be told from chance."),
    "alpha_choice": Message(
        "Each target word always got the same answer, so agreement cannot be told from chance."
    ),
    "hit_rate": _NO_TWO_OTHERS,
    "others_hit_rate": _NO_TWO_OTHERS,
    "flagged": Message("Too few answers to judge this annotator."),
    "spearman": Message(
        "A correlation needs two raters whose ratings both vary over the substitutes they share."
    ),
    "severity": Message("Nobody else rated this rater’s substitutes."),
}


def undefined(measure: str, row: Mapping[Any, Any]) -> Message:
    """Why this row of a table of agreement has no value for the measure."""
    if row.get("items") == 0:
        return _NO_PAIRS
    if row.get("rated") == 0:
        return Message("No substitute has ratings from two raters.")
    if measure == "alpha_masi" and row["items"] == 1:
        return Message("It takes two sentences to tell agreement from chance.")
    if measure in ("alpha_ordinal", "alpha_interval"):
        if row["rated"] == 1:
            return Message("It takes two rated substitutes to tell agreement from chance.")
        return Message("All ratings are the same, so agreement cannot be told from chance.")
    return _REASONS[measure]
