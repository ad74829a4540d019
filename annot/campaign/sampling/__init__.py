"""Choosing target words in a corpus, and drawing sentences for each.

The corpus is read twice, and never held: once to count its words, once to keep a few dozen sentences
for each word that may become a target.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise
from typing import Self

from annot import languages
from annot.campaign.sampling.choice import Candidate, Chooser, is_whole, sentence_for
from annot.campaign.sampling.targets import Target, Vocabulary
from annot.errors import Refusal
from annot.languages.names import WITH_LEMMAS
from annot.locale import Message, Plural
from annot.sentence import Sentence
from exports.corpora import Corpus, Passage, passages
from exports.problems import listed

__all__ = ["Request", "Sample", "Target", "draw"]

MAX_TARGETS = 2000
MAX_SENTENCES = 30_000
_SPARE_SENTENCES = 30


@dataclass(frozen=True)
class Request:
    """With `words`, such as `clair.a` or `clair`, the targets are those; else `targets` of them are proposed."""

    targets: int = 30
    sentences: int = 10
    words: Sequence[str] = ()
    parts_of_speech: str = "nva"
    seed: int = 0
    neighbours: bool = True


@dataclass(frozen=True)
class Sample:
    """By target, the sentences drawn and those that could take their place."""

    name: str
    language: str | None
    drawn: dict[Target, list[Sentence]] = field(default_factory=dict)
    spare: dict[Target, list[Sentence]] = field(default_factory=dict)
    warnings: list[Message] = field(default_factory=list)

    def sentences(self) -> list[Sentence]:
        every = chain.from_iterable(self.drawn.values())
        return [sentence._replace(id=str(n)) for n, sentence in enumerate(every, 1)]

    def summary(self) -> Message:
        return Message(
            "Target words: {targets:,}. Sentences: {sentences:,}.",
            targets=len(self.drawn),
            sentences=sum(map(len, self.drawn.values())),
        )

    def swapped(self, target: Target, old: Sentence) -> Self:
        """The sentence goes to the end of the spare ones, so that enough swaps bring it back."""
        chooser = Chooser(s for s in chain.from_iterable(self.drawn.values()) if s != old)
        new = next(filter(chooser.is_new, self.spare[target]), None)
        if new is None:
            raise Refusal("The corpus has no other suitable sentence for “{lemma}”.", lemma=target.lemma)
        spare = [*(s for s in self.spare[target] if s != new), old]
        drawn = [new if s == old else s for s in self.drawn[target]]
        return replace(self, drawn=self.drawn | {target: drawn}, spare=self.spare | {target: spare})

    def without(self, target: Target) -> Self:
        return replace(self, drawn={other: drawn for other, drawn in self.drawn.items() if other != target})


def draw(corpora: Sequence[Corpus], request: Request, advance: Callable[[int], None]) -> Sample:
    """The same sample for the same corpora and request. `advance` counts up to twice their size, in bytes."""
    if not corpora:
        raise Refusal("Choose a corpus first.")
    _check(request)
    code = _language_of(corpora[0])
    vocabulary = Vocabulary(languages.load(code) if code else None)
    for corpus in corpora:
        vocabulary.count(passages(corpus, advance))
    quotas = Counter(islice(request.parts_of_speech * request.targets, request.targets))
    wanted = (
        vocabulary.named(request.words) if request.words else vocabulary.proposed(quotas, request.sentences)
    )
    pools = _pools(corpora, vocabulary, wanted, request, advance)

    sample, chooser = Sample(corpora[0].name, code), Chooser()
    for target in wanted:
        if request.words or quotas[target.pos]:
            usable = filter(None, (sentence_for(target, found, vocabulary) for found in pools.pop(target)))
            pool = list(islice(usable, 2 * request.sentences + _SPARE_SENTENCES // 2))
            chosen = chooser.varied(pool, request.sentences)
            if len(chosen) == request.sentences or (chosen and request.words):
                chooser.take(chosen)
                quotas[target.pos] -= 1
                sample.drawn[target], sample.spare[target] = chosen, [s for s in pool if s not in chosen]
    if not sample.drawn:
        raise Refusal(
            "No word has enough whole sentences, which begin with a capital and end with a stop. Ask for "
            "fewer sentences, or give a larger corpus."
        )
    return replace(sample, warnings=[*_shortfalls(sample, wanted, request), *vocabulary.warnings])


def _check(request: Request) -> None:
    targets = len(request.words) or request.targets
    if not (0 < targets <= MAX_TARGETS and 0 < targets * request.sentences <= MAX_SENTENCES):
        raise Refusal(
            "Ask for 1 to {targets:,} target words, and 1 to {sentences:,} sentences in all.",
            targets=MAX_TARGETS,
            sentences=MAX_SENTENCES,
        )
    if not request.parts_of_speech or set(request.parts_of_speech) - set("nvar"):
        raise Refusal("Choose the parts of speech among n, v, a and r.")


def _language_of(corpus: Corpus) -> str | None:
    """A tagged corpus has its own lemmas, and can do without."""
    start = list(islice(passages(corpus, lambda _: None), 200))
    texts = [passage.text for passage in start]
    if corpus.language:
        if (seen := languages.guess(texts)) and seen != corpus.language and corpus.language in WITH_LEMMAS:
            raise Refusal(
                "This corpus seems to be in {seen}, not in {named}. Check the file and the language.",
                seen=languages.load(seen).name,
                named=languages.load(corpus.language).name,
            )
        return corpus.language
    code = languages.guess(texts) if languages.plainly_not_french(texts) else "fr"
    if code is None and not start[0].is_tagged:
        raise Refusal("This text is not in French. Name its language (in the command: --language).")
    return code


def _pools(
    corpora: Sequence[Corpus],
    vocabulary: Vocabulary,
    wanted: list[Target],
    request: Request,
    advance: Callable[[int], None],
) -> dict[Target, list[Candidate]]:
    """For each target, the sentences with the lowest seeded hashes: a fair draw in which copies count once."""
    size = 4 * request.sentences + _SPARE_SENTENCES
    pools: dict[Target, dict[bytes, Candidate]] = {target: {} for target in wanted}
    ceilings = dict.fromkeys(wanted, b"\xff" * 9)
    targets_in = vocabulary.finder(wanted)
    for corpus in corpora:
        for previous, passage, following in _with_neighbours(passages(corpus, advance)):
            for target in targets_in(passage):
                seeded = f"{request.seed} {target} {passage.text}"
                key = hashlib.blake2b(seeded.encode(), digest_size=8).digest()
                if key >= ceilings[target] or key in pools[target] or not is_whole(passage):
                    continue
                around = [p.text if p and request.neighbours else "" for p in (previous, following)]
                pools[target][key] = Candidate(passage, *around)
                if len(pools[target]) > size:
                    ceilings[target] = max(pools[target])
                    del pools[target][ceilings[target]]
    return {target: [pool[key] for key in sorted(pool)] for target, pool in pools.items()}


def _with_neighbours(stream: Iterator[Passage]) -> Iterator[tuple[Passage | None, Passage, Passage | None]]:
    previous = None
    for passage, following in pairwise(chain(stream, [None])):
        if passage:
            before = None if passage.opens_document else previous
            yield before, passage, None if following and following.opens_document else following
        previous = passage


def _shortfalls(sample: Sample, wanted: list[Target], request: Request) -> Iterator[Message]:
    if request.words:
        counts = {target: len(sample.drawn.get(target, ())) for target in wanted}
        if short := [f"{target} ({n})" for target, n in counts.items() if n < request.sentences]:
            yield Message(
                "These words have fewer sentences than you asked for: {words}.", words=listed(short, 30)
            )
    elif len(sample.drawn) < request.targets:
        yield Plural(
            "Only {count} target word of {asked} has enough sentences. Ask for fewer sentences each.",
            "Only {count} target words of {asked} have enough sentences. Ask for fewer sentences each.",
            count=len(sample.drawn),
            asked=request.targets,
        )
