"""A campaign's first round at one moment, and the gold as a pure function of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sqlite_utils import Database

from annot.gold.rulings import Rulings
from annot.rounds import answer as words
from db import answers, decisions, people, sentences, settings
from db.answers import SEPARATOR, Answer, Report
from db.connection import Revision, reading, revision
from db.decisions import Decision
from db.people import Person
from db.sentences import Sentence
from db.settings import Settings
from exports.gold import GoldLine


class Use(NamedTuple):
    """One word of one answer, and what became of it."""

    answer: Answer
    word: words.Word
    lemma: str | None
    status: str  # counted, target, repeat, rejected, excluded or withdrawn
    decisions: tuple[Decision, ...]


@dataclass(frozen=True, eq=False)
class Study:
    settings: Settings
    sentences: dict[int, Sentence]
    people: dict[int, Person]
    answers: list[Answer]
    decisions: list[Decision]
    reports: list[Report]
    held: int
    revision: Revision

    @classmethod
    def load(cls, db: Database) -> "Study":
        with reading(db):
            return cls(
                settings.load(db),
                {sentence.n: sentence for sentence in sentences.every(db)},
                {person.n: person for person in people.everyone(db)},
                answers.current(db),
                decisions.every(db),
                answers.reports(db),
                answers.count_held(db),
                revision(db),
            )

    def refreshed(self, db: Database) -> "Study":
        """What `load` would give now. While only answers arrive, only their sentences are worked out again."""
        with reading(db):
            moment = revision(db)
            if moment.other != self.revision.other:
                return self.load(db)
            arrived = answers.current(db, self.revision.answers or 0)
            touched, displaced = {a.sentence for a in arrived}, {a[:2] for a in arrived}
            kept = [a for a in self.answers if a.sentence not in touched or a[:2] not in displaced]
            later = replace(
                self,
                answers=kept + arrived,
                reports=answers.reports(db),
                held=answers.count_held(db),
                revision=moment,
            )
        moved = later.sets_of(a for a in later.counting if a.sentence in touched)
        moved = {item: given for item, given in moved.items() if self.active[item].n in touched}
        vars(later).update(sets=self.sets | moved, _lines=self._lines | later._lines_of(moved))
        return later

    @cached_property
    def rulings(self) -> Rulings:
        return Rulings(self.decisions)

    @cached_property
    def active(self) -> dict[str, Sentence]:
        """The sentences that are not withdrawn, by id."""
        return {s.id: s for s in self.sentences.values() if not s.withdrawn}

    @cached_property
    def targets(self) -> dict[str, str]:
        return {item: sentence.target for item, sentence in self.active.items()}

    @cached_property
    def counting(self) -> list[Answer]:
        """The answers of people who are not excluded, to sentences that are not withdrawn."""
        out = {n for n, person in self.people.items() if person.excluded}
        gone = {n for n, sentence in self.sentences.items() if sentence.withdrawn}
        if not out and not gone:
            return self.answers
        return [a for a in self.answers if a.person not in out and a.sentence not in gone]

    @cached_property
    def sets(self) -> dict[str, dict[str, frozenset[str]]]:
        """By sentence id and annotator, the lemmas that count. Gold and agreement both start here."""
        return self.sets_of(self.counting)

    def sets_of(self, given: Iterable[Answer]) -> dict[str, dict[str, frozenset[str]]]:
        result: dict[str, dict[str, frozenset[str]]] = {item: {} for item in self.active}
        reviewed = self.rulings.words
        for answer in given:
            sentence = self.sentences[answer.sentence]
            if answer.kind != "words" or sentence.withdrawn:
                continue
            lemmas = frozenset(answer.lemmas.split(SEPARATOR))
            if sentence.own in lemmas or not reviewed.isdisjoint(lemmas):
                lemmas = frozenset(self.lemmas(answer))
            if lemmas:
                result[sentence.id][self.people[answer.person].name] = lemmas
        return result

    @cached_property
    def vocabulary(self) -> dict[str, Counter[str]]:
        """By part of speech, how often each lemma was given."""
        given: dict[str, list[frozenset[str]]] = defaultdict(list)
        for item, sets in self.sets.items():
            given[self.active[item].pos].extend(sets.values())
        return {pos: Counter(chain.from_iterable(sets)) for pos, sets in given.items()}

    def lemmas(self, answer: Answer) -> list[str]:
        """An answer's lemmas after review, in the order typed, without the target or repeats."""
        return [use.lemma for use in self._reviewed(answer) if use.lemma and use.status == "counted"]

    def uses(self, answer: Answer) -> list[Use]:
        reason = self.left_out(answer)
        return [use._replace(status=reason) if reason else use for use in self._reviewed(answer)]

    def left_out(self, answer: Answer) -> str | None:
        if self.sentences[answer.sentence].withdrawn:
            return "withdrawn"
        return "excluded" if self.people[answer.person].excluded else None

    def _reviewed(self, answer: Answer) -> Iterator[Use]:
        sentence = self.sentences[answer.sentence]
        earlier: list[str | None] = []
        for word in words.unpack(answer):
            lemma, applied = self.rulings.outcome(word.lemma, word.typed, sentence)
            yield Use(answer, word, lemma, words.status(lemma, sentence, earlier), applied)
            earlier.append(lemma)

    @cached_property
    def gold(self) -> list[GoldLine]:
        return [line for line in self._lines.values() if line.weights]

    @cached_property
    def _lines(self) -> dict[str, GoldLine]:
        return self._lines_of(self.sets)

    def _lines_of(self, sets: dict[str, dict[str, frozenset[str]]]) -> dict[str, GoldLine]:
        return {item: self.gold_line(item, given.values()) for item, given in sets.items()}

    def gold_line(self, item: str, given: Iterable[frozenset[str]]) -> GoldLine:
        least, single = self.settings.min_judges, self.settings.single_words
        counts: Iterable[tuple[str, int]] = Counter(chain.from_iterable(given)).items()
        if least > 1 or single:
            counts = ((word, n) for word, n in counts if n >= least and not (single and " " in word))
        return GoldLine(item, self.targets[item], tuple(counts))
