"""What the languages that stand on simplemma's dictionary and wordfreq's frequencies share."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from annot.languages import libraries
from annot.languages.generic import SHORT_WORD, Language
from annot.languages.spelling import Speller, skeleton
from annot.languages.tables import loaded_once

# Corrections are sought among this many of the commonest forms, so that a search takes a few milliseconds.
_FORMS_SEARCHED = 100_000
# Per million words: below the first a form may be anything, and above the second it is no slip of a finger.
_RARE, _COMMON = 0.1, 10
# A spelling or a lemma is taken for another when that one is this many times commoner.
DOMINANCE = 10


class DictionaryLanguage(Language):
    has_lemmas = True
    forms_tried = 4
    lemmatiser = "simplemma, wordfreq"

    def listed(self, form: str) -> str:
        """The dictionary's one lemma for a form, of whatever part of speech; empty if it lacks the form."""
        return libraries.dictionary(self.code).get(form, "")

    def every_lemma(self, word: str) -> Iterable[str]:
        return [self.listed(word), *super().every_lemma(word)]

    def is_word(self, word: str) -> bool:
        """The dictionary has gaps, and both sources hold misspellings: each close to a far commoner word."""
        frequency, common = self.frequency(word), _common_forms(self.code)
        lemma, sound = self.listed(word), skeleton(word)
        alike = common.by_skeleton.get(sound, 0) if len(word) > SHORT_WORD + 1 else 0
        if lemma:
            # Inflected forms are left alone: `publico` is a verb, though `público` is far commoner.
            return not frequency or skeleton(lemma) != sound or alike < DOMINANCE * frequency
        if frequency < _RARE or alike > 2 * frequency:
            return "-" in word and all(map(self.is_word, word.split("-")))
        rivals = common.speller.near(word.lower(), int(len(word) > SHORT_WORD and frequency < _COMMON))
        return all(self.frequency(rival.form) < DOMINANCE * frequency for rival in rivals)

    def may_inflect(self, lemma: str, form: str) -> bool:
        listed = self.listed(form.capitalize() if lemma.istitle() else form)
        return bool(listed) and listed in (lemma, self.listed(lemma))

    def spellings(self) -> Iterable[str]:
        return islice(libraries.frequencies(self.code), _FORMS_SEARCHED)

    def commonest_first(self, lemmas: Iterable[str], favourite: str = "") -> list[str]:
        """Without those that are too rare to be rivals. The favourite yields only to a far commoner one."""
        weights = {each: self.frequency(each) * (DOMINANCE if each == favourite else 1) for each in lemmas}
        found = sorted(weights, key=lambda lemma: -weights[lemma])
        return found[:1] + [lemma for lemma in found[1:] if DOMINANCE * weights[lemma] > weights[found[0]]]


class _CommonForms(NamedTuple):
    speller: Speller
    by_skeleton: dict[str, float]


@loaded_once
def _common_forms(code: str) -> _CommonForms:
    """Those that can be the right spelling of a rarer one."""
    shares = libraries.frequencies(code).items()
    common = {form: share * 10**6 for form, share in shares if share * 10**6 >= DOMINANCE * _RARE}
    return _CommonForms(Speller(common), {skeleton(form): common[form] for form in reversed(common)})


def respelt(word: str, endings: str) -> Iterator[str]:
    """The word with each ending that it has replaced: `ces>z s>` makes `luz` and `luce` of `luces`."""
    for rule in endings.split():
        old, new = rule.split(">")
        if word.endswith(old):
            yield word.removesuffix(old) + new
