"""A gold made ready to score any number of runs under one rule set."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from annot import __version__
from annot.errors import Refusal
from annot.scoring import semdis
from annot.scoring.checks import Sentences
from annot.scoring.guesses import Replacements, Rewriter
from annot.scoring.rule_set import GoldSentence, RuleSet
from annot.scoring.scores import Score
from exports.benchmarks.records import Context, added_up
from exports.gold import Gold, GoldLine, item_order, lemma_and_pos
from exports.runs import Run

if TYPE_CHECKING:
    from annot.languages import Language


class Scorer:
    """With a `language`, guesses count as their lemmas. `single_words` drops phrases from gold and runs."""

    def __init__(
        self,
        gold: Gold,
        rules: RuleSet = semdis.RULES,
        mapping: Replacements | None = None,
        *,
        language: "Language | None" = None,
        single_words: bool = False,
    ) -> None:
        if gold.graded and rules.name == "swords" and not gold.votes:
            raise Refusal("The Swords rules need each judge’s label, and this gold has only mean ratings.")
        self.rules, self.mapping, self.language = rules, mapping or {}, language
        self._gold, self._single_words = gold, single_words
        self._lines = sorted(gold, key=lambda line: item_order(line.item))
        self._rewriter = Rewriter(mapping, language)
        self._scored = {
            position: sentence
            for position, sentence in enumerate(map(self._sentence, self._lines))
            if rules.keeps_empty or any(word for word, _ in sentence.weights)
        }
        self.sentences = list(self._scored.values())

    @cached_property
    def known(self) -> Sentences:
        """All the gold's sentences, even those that the rules leave out."""
        contexts = self._gold.contexts
        return Sentences([contexts.get(line.item) or Context(line.item, line.target) for line in self._lines])

    def score(self, run: Run) -> Score:
        """A missing sentence earns nothing, and an unknown one is passed over: `check_run` tells of both."""
        rows = map(self.rules.tally, self.sentences, self.guesses(run))
        tallies = np.fromiter(rows, (float, len(self.rules.tallies)), len(self.sentences))
        return Score(run.name, self.rules, self.signature, self.sentences, tallies)

    def guesses(self, run: Run) -> Iterator[tuple[str, ...]]:
        """For each of `sentences`, the run's distinct guesses, as they meet the gold."""
        lines = self.known.first_lines(run)
        for position, sentence in self._scored.items():
            line = lines.get(position)
            given = () if line is None else (self.rules.as_written and line.written) or line.guesses
            settled = dict(sentence.weights) if self.language and self.rules.lemma_gold else ()
            words = self._rewriter.words(sentence.target, given, settled)
            yield tuple(filter(_is_single, words)) if self._single_words else words

    def _sentence(self, line: GoldLine) -> GoldSentence:
        entries = self._gold.written.get(f"{line.target} {line.item}") if self.rules.as_written else None
        weights = tuple([entry for entry in entries or line.weights if entry[1] > 0])
        lemma, pos = lemma_and_pos(line.target)
        form, votes = self._gold.forms.get(line.item, lemma), self._gold.votes.get(line.item, {})
        if self._single_words:
            weights = tuple(entry for entry in weights if _is_single(entry[0]))
            votes = {word: vote for word, vote in votes.items() if _is_single(word)}
        if (lemma_of := self._rewriter.lemma) and not self.rules.lemma_gold:
            weighed: dict[str, float] = defaultdict(float)
            for word, weight in weights:
                weighed[lemma_of(word, pos)] += weight
            form, weights = lemma_of(form, pos), tuple(weighed.items())
            votes = added_up((lemma_of(word, pos), vote) for word, vote in votes.items())
        return GoldSentence(line.item, line.target, form, weights, votes)

    @cached_property
    def signature(self) -> str:
        content = ((s.item, s.target, sorted([(w, float(n)) for w, n in s.weights])) for s in self.sentences)
        votes = (sorted(s.votes.items()) for s in self.sentences if s.votes and self.rules.name == "swords")
        parts = [
            f"rules:{self.rules.name}{'+single-words' if self._single_words else ''}",
            f"gold:{_digest(chain(content, votes))}",
            f"mapping:{_digest(sorted(self.mapping.items())) if self.mapping else 'none'}",
            *([f"lemmatise:{self.language.code}"] if self.language else []),
            f"version:{__version__}",
        ]
        return "|".join(parts)


def _is_single(word: str) -> bool:
    """What `--single-words` keeps, as the GAP script does. A gold's own phrases are only those with a space."""
    return " " not in word and "-" not in word


def _digest(content: Iterable[object]) -> str:
    """Of the content and not of the file, so that a release and its export, however saved, sign alike."""
    return hashlib.sha256(f"[{', '.join(map(ascii, content))}]".encode()).hexdigest()[:12]
