"""From the guesses of a run to the words that meet the gold: the mapping, and lemmas on request."""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from exports.benchmarks.records import lemma_and_pos, target_key

if TYPE_CHECKING:
    from annot.languages import Language

Replacements = Mapping[tuple[str, str], str]


class Rewriter:
    def __init__(self, mapping: Replacements | None = None, language: "Language | None" = None) -> None:
        self._mapping: dict[str, dict[str, str]] = {}
        for (target, guess), replacement in (mapping or {}).items():
            self._mapping.setdefault(target_key(target), {})[guess] = replacement
        self.lemma = (
            cache(lambda word, pos: language.lemmatise(word, pos).lemma or word) if language else None
        )

    def words(self, target: str, guesses: Sequence[str], settled: Container[str] = ()) -> tuple[str, ...]:
        """Each word at its first place. A `settled` guess, one that the gold has as it is, keeps its form."""
        replacements = self._mapping.get(target_key(target), {})
        if replacements:
            guesses = [replacements.get(guess, guess) for guess in guesses]
        if self.lemma:
            pos = lemma_and_pos(target)[1]
            lemmas = (guess if guess in settled else self.lemma(guess, pos) for guess in guesses)
            guesses = [replacements.get(lemma, lemma) for lemma in lemmas]
        return tuple(dict.fromkeys(guesses))
