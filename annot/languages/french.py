"""French, on the bundled tables."""

import re
from collections.abc import Iterable
from functools import lru_cache

from annot.languages import french_tables, french_verbs, typography
from annot.languages.generic import Language
from annot.languages.tables import OTHER_POS, PARTS_OF_SPEECH, table
from annot.languages.text import french_form

# The 1990 reform drops these circumflexes and hyphens, and writes `évènement`.
_REFORMED = str.maketrans("îûè", "iué", "-")
_KEEPS_ITS_ACCENT = re.compile("(?:dû|mûre?|sûr|jeûne|près|dès)")


@lru_cache(2**17)
def _reformed(word: str) -> str:
    return word if _KEEPS_ITS_ACCENT.fullmatch(word) else word.translate(_REFORMED)


class French(Language):
    has_lemmas = has_thesaurus = has_frequencies = True
    lemmatiser = "Lexique 3.83, Dicollecte"
    conjunction = "ou"
    typography = typography.FRENCH

    def normalise(self, typed: str, pos: str) -> str:
        return french_form(typed)

    def bare(self, word: str, pos: str) -> str:
        return french_verbs.without_pronoun(word)

    def lemmas(self, word: str, pos: str) -> list[str]:
        return french_tables.lemmas(word, pos)

    def every_lemma(self, word: str) -> Iterable[str]:
        return [lemma for pos in PARTS_OF_SPEECH for lemma in french_tables.listed_lemmas(word, pos)]

    def is_word(self, word: str) -> bool:
        return french_tables.is_word(word)

    def is_function_word(self, word: str) -> bool:
        return bool(french_tables.form_frequencies(word, OTHER_POS))

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        return [word for row in table("thesaurus").rows(pos, lemma) for word in row]

    def thesaurus(self, pos: str) -> Iterable[tuple[str, str]]:
        for each in pos or PARTS_OF_SPEECH:
            for head, *synonyms in table("thesaurus").entries(each):
                yield from ((head, synonym) for synonym in synonyms)

    def same_word(self, one: str, other: str) -> bool:
        return _reformed(one) == _reformed(other)

    def frequency(self, word: str, pos: str = "") -> float:
        return sum(french_tables.frequency(word, each) for each in pos or PARTS_OF_SPEECH)

    def spellings(self) -> Iterable[str]:
        """The forms that Lexique attests, and Dicollecte's lemmas: its rare forms would triple the search."""
        for each in PARTS_OF_SPEECH:
            yield from (form for form, *_ in table("lexique").entries(each))
            yield from (form for form, lemma in table("dicollecte").entries(each) if not lemma)

    def variants(self, lemma: str, pos: str) -> Iterable[str]:
        """For a verb, `se baser` stands for `baser`; for an adjective, `abaisser` for `abaissé`."""
        if pos == "v":
            # SemDis's own mapping writes `se appuyer`.
            return [f"se {lemma}", french_verbs.pronominal(lemma)]
        return french_verbs.infinitives(lemma) if pos == "a" else ()
