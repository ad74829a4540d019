"""A gold made ready to score any number of runs under one rule set."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from annot import __version__
from annot.errors import Refusal
from annot.scoring import semdis
from annot.scoring.checks import Sentences
from annot.scoring.guesses import Replacements, Rewriter, has_space_or_hyphen
from annot.scoring.rule_set import GoldSentence, RuleSet
from annot.scoring.scores import Score
from exports.benchmarks.records import Context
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
        self.rules, self.mapping, self.language, self._single_words = (
            rules,
            mapping or {},
            language,
            single_words,
        )
        self._rewriter = Rewriter(mapping, language)
        lines = sorted(gold, key=lambda line: item_order(line.item))
        self.known = Sentences(
            [gold.contexts.get(line.item) or Context(line.item, line.target) for line in lines]
        )
        self.sentences: list[GoldSentence] = []
        self._prepared: list[tuple[int, object]] = []
        for position, line in enumerate(lines):
            sentence = self._sentence(gold, line)
            if (prepared := rules.prepare(sentence)) is not None:
                self.sentences.append(sentence)
                self._prepared.append((position, prepared))
        self.signature = self._signature()

    def score(self, run: Run) -> Score:
        """A missing sentence earns nothing, and an unknown one is passed over: `check_run` tells of both."""
        pairs = zip(self._prepared, self.guesses(run), strict=True)
        rows = (self.rules.tally(prepared, guesses) for (_, prepared), guesses in pairs)
        tallies = np.fromiter(rows, (float, len(self.rules.tallies)), len(self.sentences))
        return Score(run.name, self.rules, self.signature, self.sentences, tallies)

    def guesses(self, run: Run) -> Iterator[tuple[str, ...]]:
        """For each of `sentences`, the run's distinct guesses, as they meet the gold."""
        lines = self.known.first_lines(run)
        for (position, _), sentence in zip(self._prepared, self.sentences, strict=True):
            line = lines.get(position)
            given = () if line is None else (self.rules.as_written and line.written) or line.guesses
            settled = dict(sentence.weights) if self.language and self.rules.lemma_gold else ()
            words = self._rewriter.words(sentence.target, given, settled)
            yield (
                tuple(word for word in words if not has_space_or_hyphen(word))
                if self._single_words
                else words
            )

    def _sentence(self, gold: Gold, line: GoldLine) -> GoldSentence:
        entries = gold.written.get(f"{line.target} {line.item}") if self.rules.as_written else None
        weights = tuple([entry for entry in entries or line.weights if entry[1] > 0])
        lemma, pos = lemma_and_pos(line.target)
        form, votes = gold.forms.get(line.item, lemma), gold.votes.get(line.item, {})
        if self._single_words:
            weights = tuple(entry for entry in weights if not has_space_or_hyphen(entry[0]))
            votes = {word: pair for word, pair in votes.items() if not has_space_or_hyphen(word)}
        if (lemma_of := self._rewriter.lemma) and not self.rules.lemma_gold:
            weighed, yeses, judges = defaultdict[str, float](float), Counter[str](), Counter[str]()
            for word, weight in weights:
                weighed[lemma_of(word, pos)] += weight
            for word, (yes, out_of) in votes.items():
                yeses[lemma_of(word, pos)] += yes
                judges[lemma_of(word, pos)] += out_of
            form, weights = lemma_of(form, pos), tuple(weighed.items())
            votes = {word: (yeses[word], out_of) for word, out_of in judges.items()}
        return GoldSentence(line.item, line.target, form, weights, votes)

    def _signature(self) -> str:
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


def _digest(content: Iterable[object]) -> str:
    """Of the content and not of the file, so that a release and its export, however saved, sign alike."""
    return hashlib.sha256(f"[{', '.join(map(ascii, content))}]".encode()).hexdigest()[:12]
