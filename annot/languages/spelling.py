"""Finding the forms that are a few keystrokes away from a word."""

from collections import defaultdict
from collections.abc import Iterable

from annot.languages.text import unaccented


class Speller:
    def __init__(self, forms: Iterable[str]) -> None:
        self._spelt: dict[int, list[str]] = defaultdict(list)
        for form in dict.fromkeys(forms):
            self._spelt[len(form)].append(form)
        self._plain = {size: unaccented("\n".join(forms)).split("\n") for size, forms in self._spelt.items()}

    def near(self, word: str, most: int) -> list[tuple[int, int, str]]:
        """Edits with accents ignored, edits with them, and the form: nearest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        plain = unaccented(word)
        return sorted(
            (int(edits), OSA.distance(word, self._spelt[size][index]), self._spelt[size][index])
            for size in self._plain.keys() & range(len(plain) - most, len(plain) + most + 1)
            for _, edits, index in process.extract(
                plain, self._plain[size], scorer=OSA.distance, score_cutoff=most, limit=None
            )
        )
