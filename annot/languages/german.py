"""German, on simplemma's dictionary and the Hanover Tagger's model of word structure."""

from collections.abc import Iterable

from annot.languages import libraries, typography
from annot.languages.dictionary import DictionaryLanguage, respelt
from annot.languages.text import tidy, unwrapped

_TAGS = {"n": ("NN",), "v": ("VV", "VA", "VM"), "a": ("ADJ",), "r": ("ADV", "ADJ(D)", "PROAV", "PWAV")}
_SHORTEST_PART = 4
_UNLIKELY, _IMPOSSIBLE = 3, 15  # In the tagger's natural logarithms.


class German(DictionaryLanguage):
    lemmatiser = "HanTa, simplemma, wordfreq"
    conjunction = "oder"
    typography = typography.GERMAN

    def normalise(self, typed: str, pos: str) -> str:
        """Nouns have their capital, also inside a phrase: `Hilfe leisten`."""
        word = unwrapped(tidy(typed))
        if " " in word or not pos:
            return " ".join(map(self._cased, word.split(" ")))
        return self._as_noun(word) if pos == "n" else tidy(word.lower())

    def _cased(self, word: str) -> str:
        """The case that the dictionary knows, where it knows only one."""
        known = [form for form in (word.lower(), word.capitalize()) if self.listed(form)]
        return known[0] if len(known) == 1 else word

    def _as_noun(self, word: str) -> str:
        shouted = word.isupper() and not self.listed(word) and self.listed(word.capitalize())
        return word.capitalize() if shouted else tidy(word[:1].title() + word[1:])

    def bare(self, word: str, pos: str) -> str:
        """`sich freuen` as `freuen`, and `fängt an` as `anfangen`."""
        if pos != "v":
            return word
        word = word.removeprefix("sich ").removesuffix(" sich")
        verb, _, particle = word.lower().partition(" ")
        joined = particle + self.listed(verb)
        return joined if particle and self.listed(verb) and self._is_infinitive(joined) else word

    def variants(self, lemma: str, pos: str) -> Iterable[str]:
        return [f"sich {lemma}"] if pos == "v" else ()

    def readings(self, form: str) -> list[tuple[str, str]]:
        """Most words can serve as several parts of speech: only the likely ones are given."""
        found = super().readings(form)
        tags = libraries.hanover_tagger("ger").tag_word(form) if found else []
        likely = [tag for tag, score in tags if score > tags[0][1] - _UNLIKELY]
        return [(lemma, pos) for lemma, pos in found if any(t.startswith(_TAGS[pos][0]) for t in likely)]

    def is_word(self, word: str) -> bool:
        listed = self.listed(word.lower()) or self.listed(word.capitalize())
        return bool(listed or self._compound(word.lower())) or super().is_word(word)

    def spellings(self) -> Iterable[str]:
        """The frequency list is case-folded, and so has `ss` for `ß`."""
        libraries.hanover_tagger("ger")  # Loaded with the speller, so that no later check waits for it.
        for form in super().spellings():
            sharp = "ß".join(form.rsplit("ss", 1))
            yield sharp if sharp != form and (self.listed(sharp) or self.listed(sharp.capitalize())) else form

    def lemmas(self, word: str, pos: str) -> list[str]:
        if not self.is_word(word):
            return []
        lemma = self._noun(self._as_noun(word)) if pos == "n" else self._other(word.lower(), pos)
        return [lemma] if lemma else []

    def _noun(self, word: str) -> str:
        listed = self.listed(word)
        if listed == word and not word.endswith("n"):  # `Fragen` is listed as a lemma too.
            return word
        if listed[:1].isupper():
            # Where the two disagree, the commoner word is right: `Halle` is no plural of `Hall`.
            return max(
                filter(self.listed, (listed, self._tagged(word, "n"))), key=self.frequency, default=listed
            )
        if self.listed(word.lower()):
            return word if self._is_infinitive(word.lower()) or self._tagged(word, "n") == word else ""
        first, hyphen, last = word.rpartition("-")
        if first and last:
            return first + hyphen + (self._noun(self._as_noun(last)) or last)
        return self._compound(word.lower()).capitalize() or word

    def _compound(self, word: str) -> str:
        """The lemma of a noun that no list could foresee, made of a known word and a known noun."""
        for cut in range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 1):
            first, last = word[:cut], word[cut:].capitalize()
            known = any(
                self.listed(form) or self.listed(form.capitalize()) for form in respelt(first, "> s> >e >en")
            )
            if known and self.listed(last)[:1].isupper() and self.frequency(last) > 1:
                return first + self._noun(last).lower()
        return ""

    def _other(self, word: str, pos: str) -> str:
        listed = self.listed(word)
        if pos == "v" and self._is_infinitive(word):
            return word
        tagged = self._tagged(word, pos)
        if pos == "r":
            return word if tagged or listed == word else ""
        if pos == "v":
            found = [*filter(self._is_infinitive, (tagged, listed)), *filter(self.listed, [tagged])]
            return found[0] if found else ""
        if tagged and (tagged == word or self.listed(tagged) or not listed):
            return tagged
        if self._is_infinitive(listed) and word != listed:  # A participle stays one.
            return next(filter(self._is_participle, respelt(word, "> e> em> en> er> es>")), "")
        return "" if self._is_infinitive(listed) else listed

    def _is_participle(self, word: str) -> bool:
        tags = libraries.hanover_tagger("ger").tag_word(word, cutoff=_IMPOSSIBLE, casesensitive=False)
        return word.endswith("nd") or any(tag.endswith("(PP)") for tag, _ in tags)

    def _is_infinitive(self, word: str) -> bool:
        """`verloren` looks like one, but no conjugated form leads to it."""
        return word in map(self.listed, respelt(word, "en>st en>t en>est n>t n>te sein>ist"))

    def _tagged(self, word: str, pos: str) -> str:
        """The tagger's lemma, or nothing if the word cannot be of this part of speech."""
        tagger = libraries.hanover_tagger("ger")
        tags = tagger.tag_word(word, cutoff=_IMPOSSIBLE, casesensitive=False)
        tag = next((tag for tag, _ in tags if tag.startswith(_TAGS[pos])), None)
        return str(tagger.analyze(word, tag)[0]) if tag else ""
