"""The words of a corpus, and which of them would make good targets."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from annot.errors import Refusal
from annot.languages import Language, fold, tidy
from annot.locale import Message
from exports.corpora import POS_OF_TAG, WORD, Passage
from exports.problems import listed
from exports.sentences.records import part_of_speech

# In plain text, a form is looked up if it is among the commonest, or if it begins like a target.
_FORMS_LOOKED_UP = 3000
_STEM = 4
_SHORTEST_LEMMA = 3
# Per million words of the language. General words are proposed last, and those like "faire" never.
_GENERAL, _TOO_GENERAL = 400, 1500
_WITH_POS = re.compile(r"(.+?)[.,; ]+(\w+)")


class Target(NamedTuple):
    lemma: str
    pos: str

    def __str__(self) -> str:
        return f"{self.lemma}.{self.pos}" if self.pos else self.lemma


class Vocabulary:
    """Tagged text gives its lemmas. In plain text, they are those of the forms with a single reading."""

    def __init__(self, language: Language | None) -> None:
        self.language = language
        self.warnings: list[Message] = []
        self.forms_of: dict[Target, set[str]] = {}  # In plain text: all that may be the target,
        self.targets_of: dict[str, list[Target]] = {}  # and what each form can be marked as.
        self._tagged: Counter[tuple[str, str]] = Counter()
        self._forms: Counter[str] = Counter()
        self._readings: dict[str, list[Target]] = {}
        self._given = False

    def count(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            if passage.is_tagged:
                self._tagged.update(passage.tagged())
            else:
                self._forms.update(WORD.findall(passage.block))

    def proposed(self, quotas: Mapping[str, int], least: int) -> list[Target]:
        """Best first, and more than the quotas, since some will lack good sentences."""
        if self._forms and not (self.language and self.language.has_lemmas):
            raise Refusal("lexgold has no lemmas for this language. List the target words, or give CoNLL-U.")
        counts, found = self._counts(), []
        for pos, quota in quotas.items():
            usable = [t for t, n in counts.most_common() if t.pos == pos and n >= least and self._suits(t)]
            commonest = [t for t in usable if self._frequency(*t) < _GENERAL][: 3 * quota + 10]
            found += sorted(commonest, key=lambda t: -math.log(1 + counts[t]) * math.sqrt(self._senses(t)))
            found += [t for t in usable if _GENERAL <= self._frequency(*t) < _TOO_GENERAL][::-1][: 2 * quota]
        return found

    def named(self, words: Sequence[str]) -> list[Target]:
        """A word given without a part of speech takes its commonest."""
        self._given = True
        known: dict[tuple[str, str], Target] = {}
        for target, _ in reversed(self._counts().most_common()):
            known |= {(target.lemma.lower(), pos): target for pos in (target.pos, "")}
        found = []
        for word in map(tidy, words):
            parts = _WITH_POS.fullmatch(word)
            pos = part_of_speech(parts[2]) if parts else None
            lemma = parts[1] if parts and pos else word
            usual = next(
                (t for t in self._read(lemma) if t.lemma == lemma and not pos), Target(lemma, pos or "")
            )
            found.append(known.get((lemma.lower(), pos or ""), usual))
        return list(dict.fromkeys(found))

    def finder(self, wanted: Sequence[Target]) -> Callable[[Passage], Iterable[Target]]:
        """The function that tells which of these targets a sentence holds."""
        by_tag = {(t.lemma, tag): t for t in wanted for tag, pos in POS_OF_TAG.items() if pos == t.pos}
        self._find_forms(wanted)

        def targets_in(passage: Passage) -> Iterable[Target]:
            if passage.is_tagged:
                return [by_tag[key] for key in by_tag.keys() & passage.tagged()]
            forms = self.targets_of.keys() & WORD.findall(passage.block)
            return [t for form in forms for t in self.targets_of[form]]

        return targets_in

    def _find_forms(self, wanted: Sequence[Target]) -> None:
        stems = tuple({fold(t.lemma)[: max(_STEM, len(t.lemma) - _STEM)] for t in wanted})
        targets, spelt = set(wanted), {t.lemma.lower(): t for t in wanted if self._given}
        doubtful = set()
        for form in self._forms:
            if form not in self._readings and not fold(form).startswith(stems):
                continue
            readings = self._read(form) or [t for t in [spelt.get(form.lower())] if t]
            for target in targets.intersection(readings):
                self.forms_of.setdefault(target, set()).add(form)
                if len(readings) == 1 or self._given:
                    self.targets_of.setdefault(form, []).append(target)
                if len(readings) > 1 and self._given:
                    doubtful.add(str(target))
        if doubtful:
            self.warnings.append(
                Message(
                    "Plain text does not show parts of speech. Check them in the sentences of {words}.",
                    words=listed(sorted(doubtful), 30),
                )
            )

    def _counts(self) -> Counter[Target]:
        counts = Counter(
            {Target(w, POS_OF_TAG[tag]): n for (w, tag), n in self._tagged.items() if tag != "AUX"}
        )
        forms: dict[Target, set[str]] = {}
        for form, n in self._forms.most_common(_FORMS_LOOKED_UP):
            # A lexicon may take a very common form for a rare word: Portuguese "antes" for a form of "antar".
            if len(readings := self._read(form)) == 1 and self._frequency(form.lower(), "") < _GENERAL:
                counts[readings[0]] += n
                forms.setdefault(readings[0], set()).add(form.lower())
        for target, found in forms.items():
            if len(found) == 1 and target.pos == "v":  # A modal, such as "shall".
                del counts[target]
        return counts

    def _read(self, form: str) -> list[Target]:
        if form not in self._readings:
            found = self.language.readings(form) if self.language else []
            self._readings[form] = [Target(lemma, pos) for lemma, pos in found]
        return self._readings[form]

    def _suits(self, target: Target) -> bool:
        """Not a number, an abbreviation or an auxiliary."""
        letters = target.lemma.replace(" ", "").replace("-", "")
        if len(letters) < _SHORTEST_LEMMA or not letters.isalpha() or letters[1:] != letters[1:].lower():
            return False
        return (
            target.pos != "v" or 10 * self._tagged[target.lemma, "AUX"] <= self._tagged[target.lemma, "VERB"]
        )

    def _frequency(self, word: str, pos: str) -> float:
        return self.language.frequency(word, pos) if self.language else 0

    def _senses(self, target: Target) -> int:
        """How many of the word's synonyms can be picked so that none is a synonym of another."""
        if not self.language:
            return 1
        senses, covered = 0, set()
        for word in self.language.synonyms(*target):
            if word not in covered:
                senses += 1
                covered.update(self.language.synonyms(word, target.pos))
        return max(senses, 1)
