"""A campaign's first round at one moment, and the gold as a pure function of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from sys import intern
from typing import NamedTuple

from sqlite_utils import Database

from annot.gold.outcomes import Outcomes
from annot.rounds.answer import Word, status, unpack
from annot.sentence import Sentence
from db import answers, decisions, people, sentences, settings
from db.answers import SEPARATOR, Answer, Report
from db.connection import reading
from db.decisions import Decision
from db.people import Person
from db.settings import Settings
from exports.gold import Gold, GoldLine

Lemmas = tuple[str, ...]  # Those of one answer, distinct and sorted. Frozen sets would take twice the memory.


class Use(NamedTuple):
    """One word of one answer, and what became of it."""

    answer: Answer
    word: Word
    lemma: str | None
    status: str  # counted, target, repeat, rejected, or the reason that `left_out` gives
    decisions: tuple[Decision, ...]


def left_out(person: Person, sentence: Sentence) -> str | None:
    """Why this person's answer or rating for this sentence does not count; None if it does."""
    if sentence.withdrawn:
        return "withdrawn"
    if person.counts:
        return None
    return "excluded" if person.excluded else "group"


# Work that is sound, though its author's group may not enter the gold.
COMPARABLE = (None, "group")


@dataclass(frozen=True, eq=False)
class Study:
    settings: Settings
    sentences: dict[int, Sentence]
    people: dict[int, Person]
    answers: list[Answer]
    decisions: list[Decision]
    reports: list[Report]
    held: int

    @classmethod
    def load(cls, db: Database) -> "Study":
        with reading(db):
            return cls(
                settings.load(db),
                {sentence.n: sentence for sentence in sentences.every(db)},
                {person.n: person for person in people.everyone(db)},
                answers.log.current(db),
                decisions.every(db),
                answers.reports(db),
                answers.count_held(db),
            )

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes(self.decisions)

    @cached_property
    def active(self) -> dict[str, Sentence]:
        """The sentences that are not withdrawn, by id."""
        return {s.id: s for s in self.sentences.values() if not s.withdrawn}

    @cached_property
    def targets(self) -> dict[str, str]:
        return {item: sentence.target for item, sentence in self.active.items()}

    @cached_property
    def counting(self) -> list[Answer]:
        return [answer for answer in self.answers if self.left_out(answer) is None]

    @cached_property
    def comparable(self) -> list[Answer]:
        """The answers that count, and those of groups that stay out of the gold."""
        return [answer for answer in self.answers if self.left_out(answer) in COMPARABLE]

    @cached_property
    def sets(self) -> dict[str, dict[str, Lemmas]]:
        """By sentence id and annotator, the lemmas that count. Gold and agreement both start here."""
        return self.sets_of(self.counting)

    def sets_of(self, given: Iterable[Answer]) -> dict[str, dict[str, Lemmas]]:
        result: dict[str, dict[str, Lemmas]] = {item: {} for item in self.active}
        reviewed = self.outcomes.words
        # Many answers are the same, and many more share a word: keep one copy of each.
        as_set = cache(lambda lemmas: tuple(sorted(set(map(intern, lemmas.split(SEPARATOR))))))
        for answer in given:
            sentence = self.sentences[answer.sentence]
            if answer.kind != "words" or sentence.withdrawn:
                continue
            lemmas = as_set(answer.lemmas)
            if sentence.own in lemmas or not reviewed.isdisjoint(lemmas):
                lemmas = tuple(sorted(self.lemmas(answer)))
            if lemmas:
                result[sentence.id][self.people[answer.person].name] = lemmas
        return result

    @cached_property
    def vocabulary(self) -> dict[str, Counter[str]]:
        """By part of speech, how often each lemma was given."""
        given: dict[str, list[Lemmas]] = defaultdict(list)
        for item, sets in self.sets.items():
            given[self.active[item].pos].extend(sets.values())
        return {pos: Counter(chain.from_iterable(sets)) for pos, sets in given.items()}

    def lemmas(self, answer: Answer) -> list[str]:
        """An answer's lemmas after review, in the order typed, without the target or repeats."""
        return list(self.counted_words(answer))

    def counted_words(self, answer: Answer) -> dict[str, str]:
        """For each of `lemmas`, what was typed."""
        return {
            use.lemma: use.word.typed
            for use in self._reviewed(answer)
            if use.lemma and use.status == "counted"
        }

    def uses(self, answer: Answer) -> list[Use]:
        reason = self.left_out(answer)
        return [use._replace(status=reason) if reason else use for use in self._reviewed(answer)]

    def left_out(self, answer: Answer) -> str | None:
        return left_out(self.people[answer.person], self.sentences[answer.sentence])

    def _reviewed(self, answer: Answer) -> Iterator[Use]:
        sentence = self.sentences[answer.sentence]
        earlier: list[str | None] = []
        for word in unpack(answer):
            lemma, applied = self.outcomes.outcome(word.lemma, word.typed, sentence)
            yield Use(answer, word, lemma, status(lemma, sentence, earlier), applied)
            earlier.append(lemma)

    @cached_property
    def gold(self) -> Gold:
        lines = (self.gold_line(item, given.values()) for item, given in self.sets.items())
        return Gold("counted", [line for line in lines if line.weights])

    def gold_line(self, item: str, given: Iterable[Lemmas]) -> GoldLine:
        least, phrases = self.settings.min_judges, not self.settings.single_words
        counts = Counter(chain.from_iterable(given)).items()
        kept = [(word, n) for word, n in counts if n >= least and (phrases or not has_space(word))]
        return GoldLine(item, self.targets[item], tuple(kept))


def has_space(substitute: str) -> bool:
    """What makes a phrase in the gold. SemEval's scorer has its own rule, which also minds hyphens."""
    return " " in substitute
