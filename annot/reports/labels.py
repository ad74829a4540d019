"""The names of parts of speech and of measures, in English and in French."""

from annot.locale import Message

POS_NAMES = {
    "n": Message("noun"),
    "v": Message("verb"),
    "a": Message("adjective"),
    "r": Message("adverb"),
}
MEASURE_NAMES = {
    "pairwise": Message("Pairwise agreement"),
    "mode_agreement": Message("Agreement with the mode"),
    "alpha_masi": Message("Krippendorff’s α, MASI"),
    "alpha_choice": Message("Krippendorff’s α, yes/no"),
    "alpha_ordinal": Message("Krippendorff’s α, ordinal"),
    "alpha_interval": Message("Krippendorff’s α, interval"),
    "spearman": Message("Spearman’s ρ"),
}
