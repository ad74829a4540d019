"""From a typed word to its lemma, its flag and spelling suggestions. Tables load on first use."""

from annot.languages.analysis import Analysis, analyse
from annot.languages.spelling import suggest
from annot.languages.text import fold, tidy, written_form
from annot.languages.verbs import infinitives, is_pronominal, past_participle, pronominal

__all__ = [
    "Analysis",
    "analyse",
    "fold",
    "infinitives",
    "is_pronominal",
    "past_participle",
    "pronominal",
    "suggest",
    "tidy",
    "written_form",
]
