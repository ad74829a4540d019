"""The graph of synonyms, and the baselines that use it alone: blind to the sentence and to any gold."""

import hashlib
import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array, eye_array

from annot.languages import Language
from exports.synonyms import SynonymSet

MAX_GUESSES = 10

# Probabilities that agree this far are tied, in whatever order their terms were summed.
_DECIMALS = 12
_BREAKS_A_RUN = re.compile(";|::|^:|^$")


class Graph:
    """The words of one part of speech. An edge weighs the number of lists that give it, in either direction."""

    def __init__(self, lists: Iterable[Iterable[tuple[str, str]]]) -> None:
        self._nodes: dict[str, int] = {}
        ends = [np.fromiter(self._numbered(pairs), dtype=(np.int32, 2)).T for pairs in lists]
        self._words = np.array(list(self._nodes), dtype=object)
        self._weights: csr_array = csr_array((len(self._nodes), len(self._nodes)))
        for ones, others in ends:
            directed = coo_array((np.ones(len(ones)), (ones, others)), shape=self._weights.shape).tocsr()
            self._weights = self._weights + (directed + directed.T).sign()
        looped = self._weights + eye_array(len(self._nodes), format="csr")
        self._step = (diags_array(1 / looped.sum(axis=1)) @ looped).tocsr()

    def _numbered(self, pairs: Iterable[tuple[str, str]]) -> Iterator[list[int]]:
        return ([self._nodes.setdefault(word, len(self._nodes)) for word in pair] for pair in pairs)

    def synonyms(self, word: str) -> dict[str, float]:
        """Each with the weight of its edge."""
        return self._by_word(self._weights[[self._nodes[word]]]) if word in self._nodes else {}

    def walk(self, word: str) -> dict[str, float]:
        """The chance of being at each other word after three steps, every word having a loop of weight 1."""
        if word not in self._nodes:
            return {}
        chances = self._by_word(self._step[[self._nodes[word]]] @ self._step @ self._step)
        del chances[word]
        return chances

    def _by_word(self, row: csr_array) -> dict[str, float]:
        return dict(zip(self._words[row.indices], row.data.round(_DECIMALS).tolist(), strict=True))


class Thesaurus:
    """A campaign's synonyms and frequencies. `lists` add to the bundled ones; `counts` replace theirs."""

    def __init__(
        self,
        language: Language,
        targets: Iterable[tuple[str, str]],
        lists: Sequence[Sequence[SynonymSet]] = (),
        counts: Sequence[Mapping[str, float]] = (),
        bundled: bool = True,
    ) -> None:
        self.language, self._lists, self._counts, self._bundled = language, lists, counts, bundled
        self._targets = {(self.spelt(lemma, pos), pos) for lemma, pos in targets}
        self.graph, self._frequencies = cache(self._graph), cache(self._counted)

    def spelt(self, word: str, pos: str) -> str:
        written = self.language.normalise(word, pos)
        return written if self.language.forms == "typed" else self.language.bare(written, pos)

    def random(self, word: str, pos: str) -> list[str]:
        """By a draw that is the same in every process and every version of Python."""
        lots = {
            other: -int.from_bytes(hashlib.sha256(f"{word}\t{other}".encode()).digest()[:6])
            for other in self.graph(pos).synonyms(word)
        }
        return best(lots)

    def frequency(self, word: str, pos: str) -> list[str]:
        return best({other: self._frequency(other, pos) for other in self.graph(pos).synonyms(word)})

    def walk(self, word: str, pos: str) -> list[str]:
        return best(self.graph(pos).walk(word))

    def _frequency(self, word: str, pos: str) -> float:
        return self._frequencies(pos)[word] if self._counts else self.language.frequency(word, pos)

    def _counted(self, pos: str) -> Counter[str]:
        counted: Counter[str] = Counter()
        for counts in self._counts:
            for listed, count in counts.items():
                counted.update({self.language.normalise(listed, pos): count})
        return counted

    def _graph(self, pos: str) -> Graph:
        @cache
        def node(listed: str) -> str | None:
            word = self.spelt(listed, pos)
            # French has tables complete enough to weed the lists, which machines often made.
            sound = not self.language.has_thesaurus or self.language.lemmatise(word, pos) == (word, "", ())
            return (
                word if (sound or (word, pos) in self._targets) and not _BREAKS_A_RUN.search(word) else None
            )

        bundled = self.language.thesaurus(pos) if self._bundled else ()
        return Graph([bundled, *(_pairs(sets, pos, node) for sets in self._lists)])


def best(scores: Mapping[str, float], count: int = MAX_GUESSES) -> list[str]:
    """The highest first, and ties in code-point order."""
    return heapq.nsmallest(count, scores, key=lambda word: (-scores[word], word))


def _pairs(
    sets: Sequence[SynonymSet], pos: str, node: Callable[[str], str | None]
) -> Iterator[tuple[str, str]]:
    for words, allowed, headed in sets:
        if (allowed and pos not in allowed) or not words or (headed and node(words[0]) is None):
            continue
        members = list(dict.fromkeys(filter(None, map(node, words))))
        yield from ((members[0], other) for other in members[1:]) if headed else combinations(members, 2)
