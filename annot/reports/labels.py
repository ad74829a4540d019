"""The names of parts of speech and of measures, and how a measure is written."""

import pandas as pd

from annot.locale import Message, Translator

POS_NAMES = {
    "n": Message("noun"),
    "v": Message("verb"),
    "a": Message("adjective"),
    "r": Message("adverb"),
}
MEASURE_NAMES = {
    "pairwise": Message("Pairwise agreement"),
    "mode_agreement": Message("Agreement with the commonest word"),
    "alpha_masi": Message("Krippendorff’s α, MASI"),
    "alpha_choice": Message("Krippendorff’s α, yes/no"),
    "alpha_ordinal": Message("Krippendorff’s α, ordinal"),
    "alpha_interval": Message("Krippendorff’s α, interval"),
    "spearman": Message("Spearman’s ρ"),
}


def pos_name(t: Translator, letter: str) -> str:
    return t(POS_NAMES[letter]) if letter in POS_NAMES else letter


def with_interval(
    t: Translator, value: float | None, low: float | None = None, high: float | None = None
) -> str:
    if pd.isna(value):
        return t("undefined")
    if pd.isna(low):
        return t.value(value, ".3f")
    return t("{value:.3f} ({low:.3f} to {high:.3f})", value=value, low=low, high=high)
