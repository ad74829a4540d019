"""The names of parts of speech and of measures, in English and in French."""

POS_NAMES = {
    "n": ("noun", "nom"),
    "v": ("verb", "verbe"),
    "a": ("adjective", "adjectif"),
    "r": ("adverb", "adverbe"),
}
MEASURE_NAMES = {
    "pairwise": ("Pairwise agreement", "Accord par paires"),
    "mode_agreement": ("Agreement with the mode", "Accord avec le mode"),
    "alpha_masi": ("Krippendorff’s α, MASI", "α de Krippendorff, MASI"),
    "alpha_choice": ("Krippendorff’s α, yes/no", "α de Krippendorff, oui/non"),
    "alpha_ordinal": ("Krippendorff’s α, ordinal", "α de Krippendorff, ordinal"),
    "alpha_interval": ("Krippendorff’s α, interval", "α de Krippendorff, intervalle"),
    "spearman": ("Spearman’s ρ", "ρ de Spearman"),
}
