"""Lemmas, spelling and typography: one module a language, and a generic one. Tables load on first use."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice

from annot.languages.english import English
from annot.languages.french import French
from annot.languages.generic import Analysis, Language
from annot.languages.german import German
from annot.languages.italian import Italian
from annot.languages.names import choices, code_of
from annot.languages.portuguese import Portuguese
from annot.languages.spanish import Spanish
from annot.languages.text import fold, tidy

__all__ = [
    "Analysis",
    "Language",
    "choices",
    "code_of",
    "fold",
    "guess",
    "load",
    "plainly_not_french",
    "tidy",
]

_WITH_LEMMAS: dict[str, type[Language]] = {
    "fr": French,
    "en": English,
    "de": German,
    "es": Spanish,
    "it": Italian,
    "pt": Portuguese,
}
_TEXTS_SAMPLED = 200


@cache
def load(code: str, forms: str = "lemmas") -> Language:
    """The language with this stored code. For a campaign's own, see `annot.campaign.language`."""
    return _WITH_LEMMAS.get(code, Language)(code, forms)


def plainly_not_french(texts: Iterable[str]) -> bool:
    """Whether French lacks over a quarter of the words. It lacks about 2% of those of a French corpus."""
    found = re.findall(r"(?<![\w'’])[^\W\d_]{2,}(?![\w'’])", " ".join(islice(texts, _TEXTS_SAMPLED)))
    words = [word for word in found if not word[0].isupper()]  # Names belong to no language.
    foreign = [word for word in words if load("fr").lemmatise(word, "").flag == "unknown"]
    return len(foreign) > len(words) / 4


def guess(texts: Iterable[str]) -> str | None:
    """The language with lemmas that the texts are plainly in: its commonest words make up a third of theirs."""
    from wordfreq import top_n_list

    words = re.findall(r"\w+", " ".join(islice(texts, _TEXTS_SAMPLED)).lower())
    counts = {
        code: sum(map(set(top_n_list(code, 100, "small")).__contains__, words)) for code in _WITH_LEMMAS
    }
    first, second, *_ = sorted(counts, key=lambda code: -counts[code])
    return first if 3 * counts[first] > len(words) and 2 * counts[first] > 3 * counts[second] else None
