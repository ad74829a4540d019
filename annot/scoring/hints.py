"""Why a run may score less than it deserves. These warnings reveal part of the gold: no team may see them."""

import itertools
from collections.abc import Iterator

from annot.locale import Message
from annot.scoring.rule_set import TEN
from annot.scoring.scorer import Scorer
from exports.problems import listed
from exports.runs import Run

_SENTENCES_SAMPLED = 500
_FEWEST_INFLECTED = 3
# Among lemmas, kindred words such as `nation` and `national` give a few such guesses too.
_INFLECTED_FOR_EACH_HIT = 0.25


def near_misses(run: Run, scorer: Scorer) -> Iterator[Message]:
    if not scorer.rules.lemma_gold:
        return
    misspelt, inflected, hits = [], [], 0
    step = 1 + len(scorer.sentences) // _SENTENCES_SAMPLED
    for number, sentence, guesses in zip(itertools.count(), scorer.sentences, scorer.guesses(run)):
        words, ten = dict(sentence.weights), guesses[:TEN]
        everything = "".join((*ten, *words))
        if _folded(everything) != everything:
            near = set(map(_folded, words))
            misspelt += [guess for guess in ten if guess not in words and _folded(guess) in near]
        if number % step == 0:
            misses = [guess for guess in ten if guess not in words]
            hits += len(ten) - len(misses)
            inflected += [guess for guess in misses if any(_could_inflect(word, guess) for word in words)]
    if misspelt:
        yield Message(
            "guesses that would match the gold but for letter case or œ: {count} ({examples}). They "
            "earn nothing.",
            count=len(misspelt),
            examples=listed(dict.fromkeys(misspelt)),
        )
    if not scorer.language and len(inflected) >= max(_FEWEST_INFLECTED, hits * _INFLECTED_FOR_EACH_HIT):
        yield Message(
            "many guesses look like inflected forms of the gold’s words ({examples}), and earn nothing. To "
            "score their lemmas, add --lemmatise and the language, as in --lemmatise fr.",
            examples=listed(dict.fromkeys(inflected)),
        )


def _folded(word: str) -> str:
    return word.lower().replace("œ", "oe")


def _could_inflect(lemma: str, form: str) -> bool:
    """A long stem in common and short endings. It needs no language, which `score` is not told."""
    if lemma[:3] != form[:3] or " " in form or " " in lemma:
        return False
    stem = sum(1 for _ in itertools.takewhile(bool, map(str.__eq__, lemma, form)))
    return len(lemma) - stem <= 2 and 0 < len(form) - stem <= 4 and (stem > 3 or stem == len(lemma))
