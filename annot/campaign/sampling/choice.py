"""Which sentences suit an annotator, and which of them differ most from each other."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from annot.campaign.sampling.targets import Target, Vocabulary
from annot.sentence import Sentence
from exports.corpora import POS_OF_TAG, WORD, Passage, Token
from exports.problems import is_garbled
from exports.sentences.records import NOT_IN_XML

SHORTEST, LONGEST = 7, 40  # In words.
_LONGEST_TEXT = 1000
_NEAR_DUPLICATE = 0.5
_WINDOW = 4

_OPENING = "\"'«»„“‘‚¿¡—– \u00a0\u202f「"
_ENDING = re.compile(r"(?<!\.\.)[.!?。！？؟۔।][\s\"'«»“”’」]*$")
_NOT_PROSE = re.compile(r"https?:|www\.|\w@\w|[<>|{}\t]")


class Candidate(NamedTuple):
    passage: Passage
    previous: str
    next: str


def is_whole(passage: Passage) -> bool:
    """Of a sensible length, with a beginning, an end and no quotation or bracket left open."""
    text = passage.text
    if len(text) > _LONGEST_TEXT or not _ENDING.search(text):
        return False
    words = len(text.split())
    if words == 1 and passage.is_tagged:  # A script without spaces.
        words = passage.block.count("\t") // 9
    first = text.lstrip(_OPENING)[:1]
    return (
        SHORTEST <= words <= LONGEST
        and first.isalpha()
        and not (first.islower() or text.isupper())
        and all(text.count(opening) == text.count(closing) for opening, closing in ("()", "[]", "«»"))
        and sum(map(text.count, '"„“”')) % 2 == 0
        and not (_NOT_PROSE.search(text) or NOT_IN_XML.search(text) or is_garbled(text))
    )


def sentence_for(target: Target, candidate: Candidate, vocabulary: Vocabulary) -> Sentence | None:
    """The sentence with its target marked, if the word is there once and only once."""
    passage = candidate.passage
    token = _tagged_token(target, passage) if passage.is_tagged else _plain_token(target, passage, vocabulary)
    if token is None or not token.markable:
        return None
    text = passage.text
    before, form, after = text[: token.start], text[token.start : token.end], text[token.end :]
    in_compound = before.endswith("-") or after.startswith("-")
    if in_compound or form.lower() in WORD.findall(f"{before} {after}".lower()):
        return None
    previous, following = (
        text if len(text) <= _LONGEST_TEXT else "" for text in (candidate.previous, candidate.next)
    )
    sentence = Sentence(
        0,
        "",
        str(target),
        *target,
        before,
        form,
        after,
        source=passage.source,
        previous=previous,
        next=following,
    )
    if token.particle:
        return sentence._replace(second=text[slice(*token.particle)], second_at=token.particle[0] - token.end)
    return sentence


def _tagged_token(target: Target, passage: Passage) -> Token | None:
    tokens = passage.tokens()
    found = [token for token in tokens if token.lemma.lower() == target.lemma.lower()]
    has_verb = any(token.tag in ("VERB", "AUX") for token in tokens)
    return found[0] if has_verb and len(found) == 1 and POS_OF_TAG.get(found[0].tag) == target.pos else None


def _plain_token(target: Target, passage: Passage, vocabulary: Vocabulary) -> Token | None:
    found = [word for word in WORD.finditer(passage.text) if word[0] in vocabulary.forms_of[target]]
    if len(found) != 1:
        return None
    word = found[0]
    is_name = word[0][0].isupper() and target.lemma.islower() and word.start() > 2
    return Token(
        target.lemma, "", *word.span(), None, not is_name and target in vocabulary.targets_of.get(word[0], ())
    )


class Chooser:
    """Remembers the sentences taken, for all targets, so that no near-duplicate joins them."""

    def __init__(self, taken: Iterable[Sentence] = ()) -> None:
        self._phrases: set[tuple[str, ...]] = set()
        self.take(taken)

    def take(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            self._phrases |= _phrases(sentence)

    def is_new(self, sentence: Sentence) -> bool:
        phrases = _phrases(sentence)
        return len(phrases & self._phrases) < _NEAR_DUPLICATE * len(phrases)

    def varied(self, pool: Sequence[Sentence], count: int) -> list[Sentence]:
        """One by one, the sentence whose target has the least familiar surroundings."""
        left = list(dict.fromkeys(filter(self.is_new, pool)))
        contexts = {sentence: _context(sentence) for sentence in left}
        words = {sentence: set(_words(sentence)) for sentence in left}
        chosen: list[Sentence] = []
        seen: set[tuple[int, str]] = set()
        while left and len(chosen) < count:
            best = min(left, key=lambda sentence: len(contexts[sentence] & seen))
            chosen.append(best)
            seen |= contexts[best]
            left = [s for s in left if _differ(words[s], words[best])]
        return chosen


def _differ(one: set[str], other: set[str]) -> bool:
    return len(one & other) < _NEAR_DUPLICATE * len(one | other)


def _words(sentence: Sentence) -> list[str]:
    return WORD.findall((sentence.before + sentence.form + sentence.after).lower())


def _phrases(sentence: Sentence) -> set[tuple[str, ...]]:
    words = _words(sentence)
    return {tuple(words[start : start + 3]) for start in range(max(1, len(words) - 2))}


def _context(sentence: Sentence) -> set[tuple[int, str]]:
    """The target's form and its two neighbours, each by its place, and the longer words near it."""
    left = WORD.findall(sentence.before.lower())[-_WINDOW:]
    right = WORD.findall(sentence.after.lower())[:_WINDOW]
    near = {(2, word) for word in left + right if len(word) > 3}
    return near | {(-1, "".join(left[-1:])), (0, sentence.form.lower()), (1, "".join(right[:1]))}
