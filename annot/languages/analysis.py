"""The lemma that a typed word counts as, and what a human should check about it."""

from functools import lru_cache
from typing import NamedTuple

from annot.languages import french
from annot.languages.text import written_form
from annot.languages.verbs import without_pronoun


class Analysis(NamedTuple):
    """`flag` is "", "unknown", "pos", "ambiguous" or "phrase"; `alternatives` are the other lemmas."""

    lemma: str
    flag: str = ""
    alternatives: tuple[str, ...] = ()


@lru_cache(maxsize=2**16)
def analyse(typed: str, pos: str, language: str, keep: bool = False) -> Analysis:
    """Analyse a substitute for a target of this part of speech. The lemma is "" if no word was typed.

    With `keep`, the word is normalised and checked but not lemmatised.
    """
    word = written_form(typed, pos, language)
    if language != "fr" or not word:
        return Analysis(word, "phrase" if " " in word else "")
    analysis = _analyse_french(without_pronoun(word), pos)
    if keep:
        return Analysis(word, "" if analysis.flag == "ambiguous" else analysis.flag)
    return analysis


def _analyse_french(word: str, pos: str) -> Analysis:
    if " " in word:
        return Analysis(word, "phrase")
    if found := french.lemmas(word, pos):
        return Analysis(found[0], "ambiguous" if found[1:] else "", tuple(found[1:]))
    return Analysis(word, "pos" if french.is_word(word) else "unknown")
