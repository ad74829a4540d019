"""From the words of one answer, as typed, to what is stored and what counts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from annot import languages
from annot.campaign import free_text
from annot.errors import Refusal
from db.answers import SEPARATOR, Answer
from db.sentences import Sentence
from db.settings import Settings

MAX_WORD = 100


class Word(NamedTuple):
    typed: str
    lemma: str
    flag: str


def lemmatise(typed: str, sentence: Sentence, language: str, keep: bool = False) -> Word:
    """The one way a word gets its lemma, in the browser and in an import."""
    check_word(typed)
    analysis = languages.analyse(typed, sentence.pos, language)
    if not analysis.lemma:
        raise Refusal("“{typed}” is not a word. Remove it.", typed=typed)
    if analysis.lemma.lower() == sentence.own.lower():  # Not casefold: Maße is not Masse.
        return Word(typed, sentence.own, "")
    if keep:
        analysis = languages.analyse(typed, sentence.pos, language, keep=True)
    elif typed.strip().lower() == sentence.form.strip().lower():
        return Word(typed, sentence.own, "")  # The target as it stands in the sentence.
    return Word(typed, analysis.lemma, analysis.flag)


def check_word(typed: str) -> None:
    if len(typed) <= MAX_WORD and typed.isalpha():
        return
    free_text.checked(typed, MAX_WORD)
    if SEPARATOR in typed or "::" in languages.tidy(typed) or SEPARATOR in languages.tidy(typed):
        raise Refusal("“{typed}” holds “;” or “::”, which a gold file cannot carry. Remove it.", typed=typed)


def check_answer(words: Sequence[Word], sentence: Sentence, settings: Settings) -> None:
    """Apply the campaign's rules. The target and repeats do not count towards the limit."""
    if (
        len(words) > settings.max_words
        and len({w.lemma for w in words} - {sentence.own}) > settings.max_words
    ):
        raise Refusal(
            "Too many substitutes: an answer has at most {max_words}. Remove some.",
            max_words=settings.max_words,
        )
    if not settings.phrases and (phrase := next((w for w in words if w.flag == "phrase"), None)):
        raise Refusal("“{typed}” is a phrase, and this campaign takes single words only.", typed=phrase.typed)


def status(lemma: str | None, sentence: Sentence, earlier: Collection[str | None]) -> str:
    """Whether a lemma counts, after those that come earlier in the same answer."""
    if lemma is None:
        return "rejected"
    if lemma == sentence.own:
        return "target"
    return "repeat" if lemma in earlier else "counted"


def pack(words: Sequence[Word]) -> tuple[str, str, str]:
    """The `typed`, `lemmas` and `flags` of a stored answer."""
    if not words:
        return "", "", ""
    typed, lemmas, flags = map(SEPARATOR.join, zip(*words, strict=True))
    return typed, lemmas, flags


def unpack(answer: Answer) -> list[Word]:
    if answer.kind != "words":
        return []
    return list(map(Word, *(field.split(SEPARATOR) for field in (answer.typed, answer.lemmas, answer.flags))))


def suggestions(word: Word, pos: str, language: str) -> tuple[str, ...]:
    """What may have been meant. Without a lexicon no word is flagged, so any may have a lemma to offer."""
    doubtful = word.flag in ("unknown", "pos") if language == "fr" else not word.flag
    return languages.suggest(word.typed, pos, language) if doubtful else ()
