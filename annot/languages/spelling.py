"""Lemmas to offer for a doubtful word. They are never applied unasked."""

import re
import threading
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from annot.languages import french
from annot.languages.analysis import analyse
from annot.languages.tables import loaded_once, table
from annot.languages.text import unaccented, written_form

MAX_SUGGESTIONS = 3
MAX_EDITS = 2
# Two edits turn a word this short into almost any other.
SHORT_WORD = 4
LONGEST_WORD = 64

_FORM = re.compile(rb"\n.\t([^\t]+)")
_LEMMA = re.compile(rb"\n.\t([^\t]+)\t(?![^\n])")
# simplemma would load a dictionary once per thread that finds it missing.
_SIMPLEMMA = threading.Lock()


class _Shelf(NamedTuple):
    """The forms of one length: a list without accents to search, and end to end with them."""

    plain: list[str]
    spelt: str


@lru_cache(maxsize=2**12)
def suggest(typed: str, pos: str, language: str) -> tuple[str, ...]:
    """Up to three lemmas that the annotator may have meant, best first."""
    word, flag, _ = analyse(typed, pos, language)
    if flag == "phrase" or not 0 < len(word) <= LONGEST_WORD:
        return ()
    if language != "fr":
        return _foreign_lemma(word, pos, language)
    if flag == "unknown":
        return _nearest(word, pos, MAX_EDITS if len(word) > SHORT_WORD else 1)
    # A real word of another part of speech is a slip only if its accents alone are off.
    return _nearest(word, pos, 0) if flag == "pos" else ()


def _nearest(word: str, pos: str, edits: int) -> tuple[str, ...]:
    """Ranked by edits without accents, then by edits with them, then by frequency."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    plain, shelves = unaccented(word), _shelves(pos)
    near = [
        (distance, shelves[size].spelt[index * size : (index + 1) * size])
        for size in range(len(plain) - edits, len(plain) + edits + 1)
        if size in shelves
        for _, distance, index in process.extract(
            plain, shelves[size].plain, scorer=OSA.distance, score_cutoff=edits, limit=None
        )
    ]
    ranked = sorted(
        (distance, OSA.distance(word, form), -french.frequency(lemma, pos), lemma)
        for distance, form in near
        for lemma in french.lemmas(form, pos)[:1]
    )
    return tuple(dict.fromkeys(lemma for *_, lemma in ranked))[:MAX_SUGGESTIONS]


@loaded_once
def _shelves(pos: str) -> dict[int, _Shelf]:
    """The forms that Lexique attests, and Dicollecte's lemmas: its rare forms would triple the search."""
    found = _FORM.findall(table("lexique").section(pos)) + _LEMMA.findall(table("dicollecte").section(pos))
    by_size = defaultdict(list)
    for form in b"\n".join(dict.fromkeys(found)).decode().split("\n"):
        by_size[len(form)].append(form)
    return {
        size: _Shelf(unaccented("\n".join(forms)).split("\n"), "".join(forms))
        for size, forms in by_size.items()
    }


def _foreign_lemma(word: str, pos: str, language: str) -> tuple[str, ...]:
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    # simplemma files these languages under other codes than ISO 639-1's.
    code = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}.get(language, language)
    if code not in SUPPORTED_LANGUAGES:
        return ()
    with _SIMPLEMMA:
        lemma = written_form(simplemma.lemmatize(word, code, low_memory=True), pos, language)
    return (lemma,) if lemma and lemma != word else ()
