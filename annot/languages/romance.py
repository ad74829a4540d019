"""Spanish, Italian and Portuguese.

The dictionary has no parts of speech and one lemma a form: `trabajo` is only the noun. So regular endings
propose lemmas of the wanted kind, and the dictionary confirms them.
"""

import re
from collections.abc import Iterable

from annot.languages.dictionary import DOMINANCE, DictionaryLanguage, respelt
from annot.languages.generic import FUNCTION_WORD_FREQUENCY, SHORT_WORD
from annot.languages.text import unaccented


class Romance(DictionaryLanguage):
    infinitive: re.Pattern[str]
    pronouns: re.Pattern[str]  # Those written on the end of a verb.
    # Each of these holds endings as `respelt` reads them, and leads from…
    singulars: str  # a plural to its singular;
    plurals: str  # a singular to its plural;
    masculines: str  # an adjective in the singular to its plain masculine;
    conjugations: str  # an infinitive to a few of its forms;
    siblings: str  # a verb's form that is also a noun to one that is not;
    agreements: str  # a participle to its masculine singular;
    participles: str  # a masculine participle to the infinitive;
    hosts: str  # a verb cut from its pronouns to a whole form;
    reflexives: str  # an infinitive to its reflexive.

    def lemmas(self, word: str, pos: str) -> list[str]:
        if pos == "v":
            return self._verbs(word) or self._verbs_with_pronouns(word)
        if pos == "r":
            return [word] if self._is_adverb(word) else []
        if not super().is_word(word):
            return []
        singular = self.singular(word)
        if self._is_conjugated(word) and not any(map(self._is_used, respelt(singular, self.plurals))):
            return []
        return [self._masculine(singular) if pos == "a" else singular]

    def is_word(self, word: str) -> bool:
        return self._is_adverb(word) or bool(self._verbs_with_pronouns(word))

    def readings(self, form: str) -> list[tuple[str, str]]:
        """Any word may stand for a noun, an adjective or an adverb, so its family must show which it is."""
        return [(lemma, pos) for lemma, pos in super().readings(form) if pos in "v" + self._kinds(lemma)]

    def variants(self, lemma: str, pos: str) -> Iterable[str]:
        return respelt(lemma, self.reflexives) if pos == "v" else ()

    def singular(self, word: str) -> str:
        """A noun keeps its gender, which the dictionary's lemma does not."""
        lemma, proposed = self.listed(word), list(respelt(word, self.singulars))
        proposed += [form for form in map(unaccented, proposed) if self.listed(form) == form]
        found = list(filter(self._may_be_nominal, proposed))
        if lemma in found:
            return self.commonest_first(found, favourite=lemma)[0]
        best = max(
            found, key=lambda form: (not self._is_conjugated(form), self.frequency(form)), default=word
        )
        # The dictionary gives some plurals as lemmas, for a sense that only they have.
        plural = (
            word.endswith(("as", "os"))
            and len(word) > SHORT_WORD
            and self.frequency(best) > self.frequency(word)
        )
        return best if lemma != word or plural else word

    def _masculine(self, word: str) -> str:
        found = self.commonest_first(filter(self._may_be_nominal, respelt(word, self.masculines)))
        # `indígena` has no masculine, though someone has written one.
        rare = found and DOMINANCE**2 * self.frequency(found[0]) < self.frequency(word)
        return word if not found or (rare and self.listed(word) != found[0]) else found[0]

    def _may_be_nominal(self, form: str) -> bool:
        """`doses` is no plural of `dos`."""
        return super().is_word(form) and self.frequency(form) < 5 * FUNCTION_WORD_FREQUENCY

    def _kinds(self, lemma: str) -> str:
        if lemma.endswith("mente"):
            return "r"
        if any(map(self.frequency, respelt(lemma, ">mente o>amente le>lmente re>rmente"))):
            return "a"
        if not any(map(self.frequency, respelt(lemma, self.plurals))) or self._is_verb(lemma):
            return ""
        feminine = sum(map(self.frequency, respelt(lemma, "o>a")))
        return "na" if DOMINANCE * feminine > self.frequency(lemma) else "n"

    def _is_used(self, form: str) -> bool:
        return bool(self.listed(form) or self.frequency(form))

    def _is_conjugated(self, word: str) -> bool:
        return self.listed(word) != word and bool(self.infinitive.fullmatch(self.listed(word)))

    def _is_adverb(self, word: str) -> bool:
        return super().is_word(word) or (
            word.endswith("mente") and bool(self.listed(word.removesuffix("mente")))
        )

    def _is_verb(self, word: str) -> bool:
        """`mujer` ends like one, but is not conjugated."""
        return bool(self.infinitive.fullmatch(word)) and any(
            map(self.listed, respelt(word, self.conjugations))
        )

    def _verbs(self, word: str) -> list[str]:
        if self._is_verb(word) and self.listed(word) and not self._is_conjugated(word):
            return [word]
        if not super().is_word(word):
            return []
        found = [self.listed(form) for form in (word, *respelt(word, self.siblings))]
        for masculine in respelt(word, self.agreements):
            found += [*respelt(masculine, self.participles)]
        verbs = self.commonest_first(filter(self._is_verb, found), favourite=found[0])
        return verbs or ([word] if self.infinitive.fullmatch(word) and not found[0] else [])

    def _verbs_with_pronouns(self, word: str) -> list[str]:
        for cut in range(len(word) - 2, 1, -1):
            if self.pronouns.fullmatch(word, cut):
                host = word[:cut]
                for form in (*respelt(host, self.hosts), host, unaccented(host)):
                    if self.listed(form) and (found := self._verbs(form)):
                        return found[:1]
        return []
