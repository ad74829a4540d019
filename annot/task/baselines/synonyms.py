"""Baselines: guesses for a target word from synonym lists alone, blind to its sentences and to any gold."""

import hashlib
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from annot.errors import Refusal
from annot.languages import french_tables as french
from annot.languages import written_form
from annot.languages.french_verbs import without_pronoun
from annot.languages.tables import loaded_once, table
from exports.synonyms import SynonymSet

if TYPE_CHECKING:
    from scipy.sparse import csr_array

METHODS = ("random", "frequency", "walk")
MAX_GUESSES = 10
WALK_STEPS = 3

# After three steps a walk has reached most of the graph, so targets set out in batches.
_WALKS_AT_ONCE = 64
# Probabilities that agree this far are tied, in whatever order their terms were summed.
_DECIMALS = 12
_BREAKS_A_RUN = re.compile(";|::|^:|^$")


class _Graph(NamedTuple):
    """Undirected. An edge weighs the number of lists that give it."""

    nodes: dict[str, int]
    weights: "csr_array"


class _Thesaurus(NamedTuple):
    """The bundled words of one part of speech, and the two ends of each edge."""

    nodes: dict[str, int]
    ones: Sequence[int]
    others: Sequence[int]


def rank_synonyms(
    method: str,
    targets: Iterable[tuple[str, str]],
    language: str,
    lists: Sequence[Sequence[SynonymSet]] = (),
    frequencies: Mapping[str, float] | None = None,
    bundled: bool = True,
) -> dict[tuple[str, str], list[str]]:
    """Up to ten guesses, best first, for each (lemma, part of speech); none for a target in no list.

    `lists` add to the French thesaurus, or replace it unless `bundled`. `frequencies` replace Lexique's.
    """
    bundled = bundled and language == "fr"
    _check_resources(method, language, bundled or any(lists), bool(frequencies))
    words = {(lemma, pos): _spelt(lemma, pos, language) for lemma, pos in targets}
    ranked: dict[tuple[str, str], list[str]] = {}
    for pos in {pos for _, pos in words}:
        wanted = {word for (_, other), word in words.items() if other == pos}
        graph = _graph(pos, language, lists, bundled, wanted)
        starts = sorted(wanted & graph.nodes.keys())
        if method == "walk":
            found = _walks(graph, starts)
        else:
            found = _neighbours(
                graph, starts, _lot if method == "random" else _rarity(pos, language, frequencies)
            )
        ranked.update(((start, pos), guesses) for start, guesses in zip(starts, found, strict=True))
    return {(lemma, pos): list(ranked.get((word, pos), ())) for (lemma, pos), word in words.items()}


def _check_resources(method: str, language: str, has_synonyms: bool, has_frequencies: bool) -> None:
    if method not in METHODS:
        raise Refusal(
            "There is no baseline “{method}”. Choose from {methods}.",
            method=method,
            methods=", ".join(METHODS),
        )
    if not has_synonyms:
        if language == "fr":
            raise Refusal(
                "A baseline needs a synonym list. Add one (lexgold import synonyms DB FILE), or use "
                "the bundled thesaurus (lexgold set DB bundled-thesaurus yes)."
            )
        raise Refusal("A baseline needs a synonym list. Add one (lexgold import synonyms DB FILE).")
    if method == "frequency" and language != "fr" and not has_frequencies:
        command = "lexgold import frequencies DB FILE"
        raise Refusal(
            "Frequencies are bundled for French only. Add a frequency list ({command}), or choose walk.",
            command=command,
        )


def _spelt(word: str, pos: str, language: str) -> str:
    written = written_form(word, pos, language)
    return without_pronoun(written) if language == "fr" else written


def _graph(
    pos: str, language: str, lists: Sequence[Sequence[SynonymSet]], bundled: bool, targets: set[str]
) -> _Graph:
    base = _thesaurus(pos) if bundled else _Thesaurus({}, [], [])
    nodes = dict(base.nodes)

    @cache
    def node(listed: str) -> int | None:
        word = _spelt(listed, pos, language)
        if word in nodes:
            return nodes[word]
        known = language != "fr" or word in targets or french.is_lemma(word, pos)
        return nodes.setdefault(word, len(nodes)) if known and not _BREAKS_A_RUN.search(word) else None

    edges = [_edges(sets, pos, node) for sets in lists]
    weights = _adjacency(base.ones, base.others, len(nodes))
    for ones, others in edges:
        weights = weights + _adjacency(ones, others, len(nodes))
    return _Graph(nodes, weights)


def _edges(
    sets: Sequence[SynonymSet], pos: str, node: Callable[[str], int | None]
) -> tuple[list[int], list[int]]:
    ones, others = [], []
    for words, allowed, headed in sets:
        if (allowed and pos not in allowed) or not words or (headed and node(words[0]) is None):
            continue
        members = [member for member in map(node, words) if member is not None]
        for one, other in (
            ((members[0], member) for member in members) if headed else combinations(members, 2)
        ):
            if one != other:
                ones.append(one)
                others.append(other)
    return ones, others


@loaded_once
def _thesaurus(pos: str) -> _Thesaurus:
    nodes: dict[str, int] = {}
    ones, others = [], []
    for line in str(table("thesaurus").section(pos), "utf-8").split("\n")[1:]:
        head, *synonyms = (nodes.setdefault(word, len(nodes)) for word in line.split("\t")[1:])
        ones += [head] * len(synonyms)
        others += synonyms
    return _Thesaurus(nodes, array("i", ones), array("i", others))


def _adjacency(ones: Sequence[int], others: Sequence[int], size: int) -> "csr_array":
    """One list's edges: each weighs 1, however often and in whichever direction the list gives it."""
    import numpy as np
    from scipy.sparse import csr_array

    ends = np.array(ones, dtype=np.int32), np.array(others, dtype=np.int32)
    directed = csr_array((np.ones(len(ones)), ends), shape=(size, size))
    undirected: csr_array = (directed + directed.T).sign()
    return undirected


def _neighbours(graph: _Graph, starts: list[str], order: Callable[[str, str], float]) -> Iterator[list[str]]:
    words, bounds = list(graph.nodes), graph.weights.indptr
    for start in starts:
        at = graph.nodes[start]
        synonyms = (words[index] for index in graph.weights.indices[bounds[at] : bounds[at + 1]])
        yield [word for _, word in sorted((order(start, word), word) for word in synonyms)[:MAX_GUESSES]]


def _lot(target: str, word: str) -> float:
    """A draw that is the same in every process and every version of Python."""
    return int.from_bytes(hashlib.sha256(f"{target}\t{word}".encode()).digest()[:6])


def _rarity(pos: str, language: str, frequencies: Mapping[str, float] | None) -> Callable[[str, str], float]:
    if not frequencies:
        return lambda _, word: -french.frequency(word, pos)
    counts: dict[str, float] = defaultdict(float)
    for listed, count in frequencies.items():
        counts[written_form(listed, pos, language)] += count
    # German nouns keep their capital, which many frequency lists drop.
    return lambda _, word: -counts.get(word, counts.get(word.lower(), 0))


def _walks(graph: _Graph, starts: list[str]) -> Iterator[list[str]]:
    """Words by their probability after three steps from the start, each word having a loop of weight 1."""
    import numpy as np
    from scipy.sparse import diags_array, eye_array

    words = list(graph.nodes)
    looped = graph.weights + eye_array(len(words), format="csr")
    step = (diags_array(1 / looped.sum(axis=1)) @ looped).tocsr()
    for first in range(0, len(starts), _WALKS_AT_ONCE):
        origins = [graph.nodes[start] for start in starts[first : first + _WALKS_AT_ONCE]]
        reached = step[np.array(origins)]
        for _ in range(WALK_STEPS - 1):
            reached = reached @ step
        for origin, low, high in zip(origins, reached.indptr[:-1], reached.indptr[1:], strict=True):
            places, chances = reached.indices[low:high], reached.data[low:high].round(_DECIMALS)
            # One more than is needed, since the start is among them.
            bar = (
                np.partition(chances, -MAX_GUESSES - 1)[-MAX_GUESSES - 1] if len(chances) > MAX_GUESSES else 0
            )
            kept = (chances >= bar) & (places != origin)
            likeliest = sorted(zip(-chances[kept], (words[place] for place in places[kept]), strict=True))
            yield [word for _, word in likeliest[:MAX_GUESSES]]
