"""What every language offers, and all that one without a lexicon gets."""

import bisect
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from annot.languages import libraries, names, typography
from annot.languages.spelling import Speller, skeleton
from annot.languages.tables import PARTS_OF_SPEECH, loaded_once
from annot.languages.text import fold, tidy, unwrapped

MAX_SUGGESTIONS = 3
# Two edits turn a word this short into almost any other.
SHORT_WORD = 4
LONGEST_WORD = 64
# Per million words. Few nouns, verbs or adjectives are commoner.
FUNCTION_WORD_FREQUENCY = 1000

_DOTTED_I = str.maketrans("İI", "iı")


class Analysis(NamedTuple):
    """`flag` is "", "unknown", "pos", "ambiguous" or "phrase"; `alternatives` are the other lemmas."""

    lemma: str
    flag: str = ""
    alternatives: tuple[str, ...] = ()


class Language:
    """A campaign's language. `pos` is n, v, a or r, or empty for a target without a part of speech.

    `forms` is "typed" where substitutes keep their inflection. `listed` are the organiser's own words.
    """

    has_lemmas = False
    has_thesaurus = False
    lemmatiser = ""  # The resources that a paper should credit.
    forms_tried: int | None = None  # For a suggestion, where looking one up is slow.
    conjunction = "/"  # “or”
    typography = typography.TIGHT

    def __init__(self, code: str, forms: str = "lemmas", listed: Iterable[str] = ()) -> None:
        self.code, self.forms = code, forms
        self.name = names.Name(code)
        self.direction = names.direction(code)
        self._listed = frozenset(self.normalise(word, "").lower() for word in listed)
        self.checks_spelling = self.has_lemmas or bool(self._listed)
        self._normalised = lru_cache(2**16)(self.normalise)
        self.lemmatise = lru_cache(2**16)(self._lemmatise)
        self._candidates = lru_cache(2**12)(self._rank_candidates)
        self.speller = loaded_once(self._load_speller)

    def normalise(self, typed: str, pos: str) -> str:
        """The word as a gold writes it, short of lemmatising it. Empty for what is no word."""
        word = unwrapped(tidy(typed))
        if self.code in ("tr", "az"):
            word = word.translate(_DOTTED_I)
        return unicodedata.normalize("NFC", word.lower())

    def analyse(self, typed: str, pos: str, keep: bool = False) -> Analysis:
        """What a substitute counts as in this campaign. With `keep`, it is checked but not lemmatised."""
        analysis = self.lemmatise(typed, pos)
        if keep or self.forms == "typed":
            return Analysis(self.normalise(typed, pos), "" if analysis.flag == "ambiguous" else analysis.flag)
        return analysis

    def _lemmatise(self, typed: str, pos: str) -> Analysis:
        word = self.bare(self.normalise(typed, pos), pos)
        if " " in word:
            return Analysis(word, "phrase")
        if not 0 < len(word) <= LONGEST_WORD:
            return Analysis(word, "unknown" if word and self.checks_spelling else "")
        if found := self.lemmas(word, pos) if pos else self._lemmas_of_any_kind(word):
            return Analysis(found[0], "ambiguous" if found[1:] else "", tuple(found[1:]))
        if not self.checks_spelling or word.lower() in self._listed:
            return Analysis(word)
        if self.is_word(word):
            return Analysis(word, "pos" if pos else "")
        return Analysis(word, "unknown")

    def _lemmas_of_any_kind(self, word: str) -> list[str]:
        found = {
            lemma: self.frequency(lemma, pos) for pos in PARTS_OF_SPEECH for lemma in self.lemmas(word, pos)
        }
        return [word] if word in found else sorted(found, key=lambda lemma: -found[lemma])

    def is_target(self, typed: str, pos: str, own: str, form: str = "") -> bool:
        """Whether a substitute is only the target again: `own` is its lemma, `form` its form in the sentence."""
        lemma, flag, _ = self.lemmatise(typed, pos)
        if not lemma:
            return False
        typed_form, own_form = self._normalised(typed, pos), self._normalised(form, pos)
        if self.same_word(lemma, own) or self.same_word(typed_form, own_form):
            return True
        if flag != "unknown":
            return False
        # Seeking corrections takes milliseconds, too long for each slip of a large import.
        near = self.speller().near(lemma.lower(), 0) if fold(lemma)[:3] == fold(own)[:3] else []
        return any(
            fold(meant) == fold(lemma) and self.same_word(self.lemmatise(meant, pos).lemma, own)
            for meant in (own, form, *(found.form for found in near))
        )

    def is_form_of(self, form: str, lemma: str, pos: str) -> bool:
        """On any reading, however rare. Lexicons have gaps, so looking much alike is enough too."""
        word, plain, wanted = self.normalise(form, pos), fold(form), fold(lemma)
        if not self.has_lemmas:
            return plain[:1] == wanted[:1] or wanted[1:4] in plain
        read = self.lemmatise(form, pos)
        found = set(map(fold, (read.lemma, *read.alternatives, *self.every_lemma(word))))
        alike = plain.startswith(wanted[: max(SHORT_WORD, len(wanted) - 3)])
        return alike or not found.isdisjoint((wanted, fold(self.lemmatise(lemma, pos).lemma)))

    def same_word(self, one: str, other: str) -> bool:
        """Whether two normalised words are spellings of one."""
        return one.lower() == other.lower()  # Not casefold: Maße is not Masse.

    def suggest(self, typed: str, pos: str) -> tuple[str, ...]:
        """Up to three words that may have been meant, best first. They are never applied unasked."""
        found = [candidate.word for candidate in self._candidates(typed, pos)]
        if not found and (lemma := self.likely_lemma(typed, pos)):
            return (lemma,)
        return tuple(dict.fromkeys(found))[:MAX_SUGGESTIONS]

    def suggest_while_typing(self, typed: str, pos: str) -> str | None:
        """The likeliest correction, unless it could complete a word still being typed, and so put it in mind."""
        word, forms = self.normalise(typed, pos).lower(), self._sorted_spellings
        at = bisect.bisect_right(forms, word)
        unfinished = at < len(forms) and forms[at].startswith(word)
        # Half the words checked are unfinished. Only their accents are looked at, which is far quicker.
        found = [c.word for c in self._candidates(typed, pos, 0)] if unfinished else self.suggest(typed, pos)
        return next(
            (w for w in found[:1] if fold(w) == fold(typed) or not fold(w).startswith(fold(typed))), None
        )

    def correction(self, typed: str, pos: str) -> str | None:
        """The suggestion that is safe to preselect: the word is unknown, and its likeliest alone sounds like it."""
        word, flag, _ = self.lemmatise(typed, pos)
        found = self._candidates(typed, pos) if flag == "unknown" else []
        alike = {each.word for each in found if skeleton(each.form) == skeleton(word)}
        return found[0].word if found and alike == {found[0].word} else None

    def _rank_candidates(self, typed: str, pos: str, edits: int = 2) -> list["_Candidate"]:
        word, flag, _ = self.lemmatise(typed, pos)
        if flag not in ("unknown", "pos") or len(word) > LONGEST_WORD:
            return []
        # A real word of another part of speech is a slip only if its accents alone are off.
        most = 0 if flag == "pos" else min(edits, 2 if len(word) > SHORT_WORD else 1)
        for _, near in groupby(self.speller().near(word.lower(), most), key=lambda found: found.edits):
            nearest = sorted(near, key=lambda found: (found.exact_edits, -self.frequency(found.form)))
            found = [
                _Candidate(exact_edits, -self.frequency(lemma, pos), self.analyse(form, pos).lemma, form)
                for _, exact_edits, form in nearest[: self.forms_tried]
                for lemma, doubt, _ in [self.lemmatise(form, pos)]
                if doubt in ("", "ambiguous")
            ]
            if found:
                return sorted(found)
        return []

    def _load_speller(self) -> Speller:
        return Speller([*self.spellings(), *self._listed])

    def inflections(self, lemma: str, pos: str) -> list[str]:
        """The forms in use that keep the lemma's stem."""
        forms, stem = self._sorted_spellings, lemma.lower()[: max(3, len(lemma) - (3 if pos == "v" else 1))]
        alike = forms[bisect.bisect_left(forms, stem) : bisect.bisect_left(forms, f"{stem}\uffff")]
        related = [form for form in alike if len(form) <= len(lemma) + 5 and self.may_inflect(lemma, form)]
        return [self.normalise(form, pos) for form in related if self.lemmatise(form, pos).lemma == lemma]

    @cached_property
    def _sorted_spellings(self) -> list[str]:
        return sorted(set(self.spellings()))

    def readings(self, form: str) -> list[tuple[str, str]]:
        """Each lemma and part of speech that an untagged form may have; none for a function word."""
        if self.is_function_word(self.normalise(form, "")):
            return []
        return [
            (lemma, pos) for pos in PARTS_OF_SPEECH for lemma in self.lemmas(self.normalise(form, pos), pos)
        ]

    def likely_lemma(self, typed: str, pos: str) -> str | None:
        """Where lemmas are wanted and there is no lexicon, a guess that ignores the part of speech."""
        if self.has_lemmas or self.forms == "typed":
            return None
        word, flag, _ = self.lemmatise(typed, pos)
        if flag or not 0 < len(word) <= LONGEST_WORD:
            return None
        lemma = self.normalise(libraries.dictionary(self.code).get(word, word), pos)
        return lemma if lemma and lemma != word else None

    def display(self, *pieces: str) -> tuple[str, ...]:
        """A tokenised sentence as it would be printed. Its pieces are in turn plain and marked."""
        return typography.display(pieces, self.typography)

    @property
    def has_frequencies(self) -> bool:
        return bool(libraries.frequencies(self.code))

    def frequency(self, word: str, pos: str = "") -> float:
        """Occurrences per million words."""
        return libraries.frequencies(self.code).get(word.casefold(), 0.0) * 10**6

    # A language with a lexicon fills in the rest. Words are normalised, and `lemmas` has a part of speech.

    def bare(self, word: str, pos: str) -> str:
        """Without a particle that dictionaries leave out, such as the pronoun of a reflexive verb."""
        return word

    def lemmas(self, word: str, pos: str) -> list[str]:
        """Likeliest first. A word that is itself a lemma has no other."""
        return []

    def every_lemma(self, word: str) -> Iterable[str]:
        """Of any part of speech, and even for a word that is itself a lemma."""
        return [lemma for pos in PARTS_OF_SPEECH for lemma in self.lemmas(word, pos)]

    def is_word(self, word: str) -> bool:
        return False

    def may_inflect(self, lemma: str, form: str) -> bool:
        """A first sieve, where lemmatising is slow."""
        return True

    def is_function_word(self, word: str) -> bool:
        return self.frequency(word) > FUNCTION_WORD_FREQUENCY

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        """From the bundled thesaurus."""
        return []

    def thesaurus(self, pos: str) -> Iterable[tuple[str, str]]:
        """Every pair of synonyms in the bundled thesaurus."""
        return ()

    def spellings(self) -> Iterable[str]:
        """The forms, in lower case, among which corrections are sought."""
        return ()

    def variants(self, lemma: str, pos: str) -> Iterable[str]:
        """How a system may write a lemma of the gold, by another convention."""
        return ()


class _Candidate(NamedTuple):
    """Sorts by edits, accents included, then by frequency."""

    exact_edits: int
    rarity: float
    word: str
    form: str
