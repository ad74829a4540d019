"""Finding the forms that are a few keystrokes away from a word."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from annot.languages.text import unaccented

_SILENT = re.compile(r"(?<![cspt])h|(.)(?=\1)")
_HISSED = re.compile("z|c(?=[ei])")


class Near(NamedTuple):
    edits: int  # With accents ignored.
    exact_edits: int
    form: str


def skeleton(word: str) -> str:
    """Without what spellers most often get wrong: accents, double letters, a silent h, and c or z for s."""
    return _SILENT.sub("", _HISSED.sub("s", unaccented(word.lower())))


class Speller:
    def __init__(self, forms: Iterable[str]) -> None:
        self._spelt: dict[int, list[str]] = defaultdict(list)
        for form in dict.fromkeys(forms):
            self._spelt[len(form)].append(form)
        self._plain = {size: unaccented("\n".join(forms)).split("\n") for size, forms in self._spelt.items()}

    def near(self, word: str, most: int) -> list[Near]:
        """The forms at most this many edits away, nearest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        plain = unaccented(word)
        return sorted(
            Near(int(edits), OSA.distance(word, self._spelt[size][index]), self._spelt[size][index])
            for size in self._plain.keys() & range(len(plain) - most, len(plain) + most + 1)
            for _, edits, index in process.extract(
                plain, self._plain[size], scorer=OSA.distance, score_cutoff=most, limit=None
            )
        )
