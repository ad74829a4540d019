"""The baseline that reads the sentence: what would a masked language model put after “the target, or …”?"""

import math
import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annot.sentence import Sentence
from annot.task.baselines.masked import MaskedModel
from annot.task.baselines.synonyms import Thesaurus, best

_FROM_WALK, _FROM_MODEL, _TOKENS_TRIED = 100, 30, 120
_MOST_MASKS = 3
# The words kept on each side of the target. The limit in characters is for scripts without spaces.
_WORDS, _CHARACTERS = 14, 150
_UNREACHED = 1e-4


class Evidence(NamedTuple):
    """What speaks for a candidate."""

    walk: float  # The logarithm of its chance in the walk.
    lists: float  # How many give it as a synonym.
    after_or: float  # The mean log-probability of its tokens, after the target and “or”.
    unmasked: float  # The log-probability of its first token where the target stands,
    masked: float  # and there when the target is hidden.


# Fitted on SemEval-2007's trial set by scripts/fit_context.py.
WEIGHTS = Evidence(walk=0.34, lists=1.09, after_or=0.61, unmasked=0.05, masked=0.06)


class Reader:
    def __init__(self, model: MaskedModel, thesaurus: Thesaurus) -> None:
        self._model, self._thesaurus, self._language = model, thesaurus, thesaurus.language
        self._forms = cache(self._inflected)

    def guesses(self, sentence: Sentence, target: str) -> list[str]:
        found = self.evidence(sentence, target)
        return best({word: float(np.dot(WEIGHTS, evidence)) for word, evidence in found.items()})

    def evidence(self, sentence: Sentence, target: str) -> dict[str, Evidence]:
        """For each candidate, spelt as the campaign counts it."""
        unmasked, masked, *after_or = self._predictions(sentence)
        graph, pos = self._thesaurus.graph(sentence.pos), sentence.pos
        chances, synonyms = graph.walk(target), graph.synonyms(target)
        found = {}
        for word in {*best(chances, _FROM_WALK), *self._own_candidates(after_or[0][0], pos)}:
            forms = self._forms(word, pos)
            if not forms or self._language.is_target(word, pos, sentence.own, sentence.form):
                continue
            fits = {
                form: float(after_or[len(tokens) - 1][range(len(tokens)), tokens].mean())
                for form, tokens in forms.items()
            }
            firsts = [tokens[0] for tokens in forms.values()]
            found[best(fits, 1)[0] if self._language.forms == "typed" else word] = Evidence(
                walk=math.log(chances.get(word, 0) + _UNREACHED),
                lists=synonyms.get(word, 0),
                after_or=max(fits.values()),
                unmasked=unmasked[0, firsts].max(),
                masked=masked[0, firsts].max(),
            )
        return found

    def _predictions(self, sentence: Sentence) -> list[NDArray[np.float32]]:
        mask, conjunction = self._model.mask, self._language.conjunction
        pieces = self._language.display(sentence.before, sentence.form, sentence.after)
        before, form, after = (piece.replace("’", "'").replace(mask, "") for piece in pieces)
        before = " ".join([*before[-_CHARACTERS:].split()[-_WORDS:], ""])
        after = "".join(re.findall(r"\s*\S+", after[:_CHARACTERS])[:_WORDS])
        form = form[:_CHARACTERS]
        fillers = [form, mask, *(f"{form} {conjunction} {mask * (n + 1)}" for n in range(_MOST_MASKS))]
        return self._model.predict([before + filler + after for filler in fillers], len(before))

    def _own_candidates(self, scores: NDArray[np.float32], pos: str) -> list[str]:
        words = filter(None, map(self._model.whole_word, np.argsort(-scores)[:_TOKENS_TRIED].tolist()))
        read = [
            self._language.lemmatise(w, pos) for w in words if not self._language.is_function_word(w.lower())
        ]
        sound = [lemma for lemma, flag, _ in read if flag in ("", "ambiguous") and len(lemma) > 2]
        return list(dict.fromkeys(sound))[:_FROM_MODEL]

    def _inflected(self, lemma: str, pos: str) -> dict[str, list[int]]:
        """The first tokens of the lemma and of its forms, since the sentence may call for any of them."""
        forms = self._language.inflections(lemma, pos)
        return {
            form: tokens[:_MOST_MASKS] for form in (lemma, *forms) if (tokens := self._model.tokens(form))
        }
