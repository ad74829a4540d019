"""English, on LemmInflect's dictionary. The Hanover Tagger speaks for the words that it lacks."""

from collections.abc import Iterable
from itertools import chain

from annot.languages import libraries, typography
from annot.languages.dictionary import DictionaryLanguage

_UNIVERSAL_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
_TAGGERS_TAGS = {"n": "NN", "v": "V", "a": ("AJ", "ORD", "DT"), "r": ("AV", "ORD")}
# These make comparisons, and nobody looks them up under `much` or `little`.
_DEGREES = ("more", "most", "less", "least")


class English(DictionaryLanguage):
    lemmatiser = "LemmInflect, HanTa, simplemma, wordfreq"
    conjunction = "or"
    typography = typography.ENGLISH

    def bare(self, word: str, pos: str) -> str:
        return word.removeprefix("to ") if pos == "v" else word

    def lemmas(self, word: str, pos: str) -> list[str]:
        tag, listed = _UNIVERSAL_TAGS[pos], self.listed(word)
        found = libraries.lemminflect().getAllLemmas(word, tag).get(tag, ())
        if not found and self.is_word(word) and self._may_be(word, pos):
            guessed = libraries.lemminflect().getAllLemmasOOV(word, tag).get(tag, ())
            return [
                listed if listed in guessed and not (pos != "v" and word.endswith(("ed", "ing"))) else word
            ]
        if word not in found:
            return [word] if found and word in _DEGREES else self.commonest_first(found, listed)
        # It also gives `things` and `minutes` as lemmas, for the senses that only the plural has.
        return [listed if self._is_plural(word, listed, found) else word]

    def every_lemma(self, word: str) -> Iterable[str]:
        return chain(super().every_lemma(word), *libraries.lemminflect().getAllLemmas(word).values())

    def is_word(self, word: str) -> bool:
        return bool(libraries.lemminflect().getAllLemmas(word)) or super().is_word(word)

    def _is_plural(self, word: str, listed: str, found: tuple[str, ...]) -> bool:
        return word == f"{listed}s" and listed in found and 2 * self.frequency(listed) > self.frequency(word)

    def _may_be(self, word: str, pos: str) -> bool:
        tags = libraries.hanover_tagger("en").tag_word(word, casesensitive=False)
        return any(tag.startswith(_TAGGERS_TAGS[pos]) for tag, _ in tags) or (
            word.endswith({"n": ("ing",), "a": ("ed", "ing")}.get(pos, ()))
        )
