"""What a word counts as, given the decisions that stand."""

from collections.abc import Iterable
from typing import NamedTuple

from annot.sentence import Sentence
from db.decisions import Decision


class Outcome(NamedTuple):
    lemma: str | None  # None: rejected
    decisions: tuple[Decision, ...]


class Outcomes:
    """The narrowest decision on a word applies, and the latest of those. Its result is looked up in turn."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        standing = [d for d in decisions if d.stands and d.word is not None]
        self._latest = {(d.word, d.typed, d.sentence, d.target): d for d in standing}
        self.words = frozenset(d.word for d in standing)

    def outcome(self, lemma: str, typed: str, sentence: Sentence) -> Outcome:
        if lemma not in self.words:
            return Outcome(lemma, ())
        path: list[Decision] = []
        form: str | None = typed.strip().casefold()
        while decision := self._on(lemma, form, sentence):
            if decision in path:
                # Words merged into each other: the latest merge says which one stays.
                latest = max(path[path.index(decision) :], key=lambda d: d.n)
                return Outcome(latest.replacement, tuple(path))
            path.append(decision)
            if decision.action == "reject":
                return Outcome(None, tuple(path))
            if decision.replacement is None:
                break
            lemma, form = decision.replacement, None
        return Outcome(lemma, tuple(path))

    def _on(self, lemma: str, form: str | None, sentence: Sentence) -> Decision | None:
        chosen = None
        for n, target in ((None, None), (None, sentence.target), (sentence.n, None)):
            found = [d for typed in (form, None) if (d := self._latest.get((lemma, typed, n, target)))]
            narrower = max(found, key=lambda d: d.n, default=None)
            # Accepting a word clears its flag; it does not shield it from a later, wider decision.
            if narrower and not (chosen and narrower.action == "accept" and chosen.n > narrower.n):
                chosen = narrower
        return chosen
