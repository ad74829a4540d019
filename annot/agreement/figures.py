"""A campaign's agreement, as the command, the dashboard and a release all report it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from annot import agreement
from annot.agreement import Agreement, AnswerSets, Measure
from annot.gold.counted import Study
from db.people import Person
from db.sentences import Sentence

Grouping = Literal["pos", "word", "item"]
MEASURES = ("pairwise", "mode_agreement", "alpha_masi", "alpha_choice")
RATING_MEASURES = ("alpha_ordinal", "alpha_interval", "spearman")


class Outcome(NamedTuple):
    agreement: Agreement
    gold_sentences: int
    gold_entries: int


def encoded(study: Study) -> AnswerSets:
    return AnswerSets.of(study.sets, study.targets)


def groups(sentences: Iterable[Sentence], by: Grouping) -> dict[str, str]:
    field = {"pos": "pos", "word": "target", "item": "id"}[by]
    return {sentence.id: getattr(sentence, field) for sentence in sentences if not sentence.withdrawn}


def outcome(study: Study, sets: AnswerSets) -> Outcome:
    return Outcome(agreement.agreement(sets), len(study.gold), sum(len(line.weights) for line in study.gold))


def outcome_if_toggled(study: Study, person: Person) -> Outcome:
    """What excluding this annotator, or restoring them, would give."""
    other = replace(study, people={**study.people, person.n: person._replace(excluded=not person.excluded)})
    return outcome(other, encoded(other))


def as_json(record: NamedTuple) -> dict[str, Any]:
    """Plain values, with `intervals` for those that have one and `undefined` giving the reason for each null."""
    fields = record._asdict()
    measures = {name: value for name, value in fields.items() if isinstance(value, Measure)}
    return {
        **{name: value for name, value in fields.items() if not isinstance(value, tuple)},
        **{name: measure.value for name, measure in measures.items()},
        "intervals": {name: [m.low, m.high] for name, m in measures.items() if m.low is not None},
        "undefined": {name: m.reason.text() for name, m in measures.items() if m.reason},
    }
