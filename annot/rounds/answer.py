"""From the words of one answer, as typed, to what is stored and what counts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from annot import languages
from annot.campaign import free_text
from annot.errors import Refusal
from annot.languages import Language
from annot.locale import Message
from db.answers import SEPARATOR, Answer
from db.sentences import Sentence
from db.settings import Settings

MAX_WORD = 100


class Word(NamedTuple):
    typed: str
    lemma: str
    flag: str


class Rules(NamedTuple):
    """What an answer must follow."""

    max_words: int
    phrases: bool

    @classmethod
    def of(cls, settings: Settings) -> "Rules":
        return cls(settings.max_words, settings.phrases)

    @classmethod
    def named(cls, name: str) -> "Rules":
        max_words, _, phrases = name.partition("-")
        return cls(int(max_words), phrases == "phrases")

    @property
    def name(self) -> str:
        return f"{self.max_words}-{'phrases' if self.phrases else 'words'}"

    def breach(self, words: Sequence[Word], sentence: Sentence) -> Message | None:
        """The target and repeats do not count towards the limit."""
        if len({word.lemma for word in words} - {sentence.own}) > self.max_words:
            return Message(
                "Too many substitutes: an answer has at most {max_words}. Remove some.",
                max_words=self.max_words,
            )
        if not self.phrases and (phrase := next((w for w in words if w.flag == "phrase"), None)):
            return Message(
                "“{typed}” is a phrase, and this campaign takes single words only.", typed=phrase.typed
            )
        return None


def lemmatise(typed: str, sentence: Sentence, language: Language, keep: bool = False) -> Word:
    """The one way a word gets its lemma, in the browser and in an import."""
    check_word(typed)
    analysis = language.analyse(typed, sentence.pos, keep)
    if not analysis.lemma:
        raise Refusal("“{typed}” is not a word. Remove it.", typed=typed)
    # A check that asks for its own target has no `own`.
    if sentence.own and language.is_target(typed, sentence.pos, sentence.own, "" if keep else sentence.form):
        return Word(typed, sentence.own, "")
    return Word(typed, analysis.lemma, analysis.flag)


def check_word(typed: str) -> None:
    if len(typed) <= MAX_WORD and typed.isalpha():
        return
    free_text.checked(typed, MAX_WORD)
    if SEPARATOR in typed or "::" in languages.tidy(typed) or SEPARATOR in languages.tidy(typed):
        raise Refusal("“{typed}” holds “;” or “::”, which a gold file cannot carry. Remove it.", typed=typed)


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
