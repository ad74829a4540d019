"""The figures that a release freezes, from which its data sheet and its paper's tables are written."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from sqlite_utils import Database

from annot.agreement import tables as agreement
from annot.agreement.ratings import tally
from annot.campaign import language
from annot.gold.counted import Study, has_space
from annot.gold.graded import Grading
from annot.locale import desk_tongues, tongues
from annot.reports import cautions
from annot.rounds import guidelines
from db import enrolments, exercises
from db.people import Person
from db.settings import Settings
from exports.gold import Gold, lemma_and_pos

Facts = dict[str, Any]

CREDITS = ("title", "language", "credit", "licence")
PROTOCOL = (
    "max_words",
    "phrases",
    "per_item",
    "per_person",
    "pass_mark",
    "forms",
    "min_judges",
    "single_words",
    "raters",
    "scale",
)


def of_settings(current: Settings, names: Sequence[str]) -> Facts:
    return {name: getattr(current, name) for name in names}


def of_gold(lines: Gold, content: str) -> Facts | None:
    if not lines:
        return None
    targets = {line.target for line in lines}
    return {
        "sentences": len(lines),
        "targets": dict(sorted(Counter(lemma_and_pos(target)[1] for target in targets).items())),
        "entries": sum(len(line.weights) for line in lines),
        "phrases": sum(has_space(word) for line in lines for word, _ in line.weights),
        "weight": sum(weight for line in lines for _, weight in line.weights),
        "sha256": hashlib.sha256(content.encode()).hexdigest(),
    }


def of_answers(study: Study) -> Facts | None:
    answered = [answer for answer in study.counting if answer.answered]
    if not answered:
        return None
    coverage = Counter(answer.sentence for answer in answered)
    per_sentence = [coverage[sentence.n] for sentence in study.active.values()]
    annotators = {answer.person for answer in answered}
    return {
        "per_sentence": [min(per_sentence), max(per_sentence)],
        "most_words": max((len(given) for sets in study.sets.values() for given in sets.values()), default=0),
        "has_phrases": any("phrase" in answer.flags for answer in answered),
        "annotators": len(annotators),
        "models": sum(bool(study.people[n].model) for n in annotators),
        "excluded": len({a.person for a in study.answers if study.people[a.person].excluded}),
        "sentences": len(study.active),
        "withdrawn": len(study.sentences) - len(study.active),
        "answers": len(answered),
        "none_fits": sum(answer.kind == "none" for answer in answered),
        "decisions": sum(d.stands and d.word is not None for d in study.decisions),
        **cautions.unfinished_answers(study),
        "agreement": agreement.as_json(agreement.of_answers(study))[0],
    }


def of_ratings(grading: Grading) -> Facts | None:
    raters = {rater for ratings in grading.given.values() for rater in ratings}
    if not raters:
        return None
    return {
        "raters": len(raters),
        "models": sum(bool(person.model) for person in grading.people.values() if person.name in raters),
        **tally(grading.given),
        **cautions.unfinished_ratings(grading),
        "agreement": agreement.as_json(agreement.of_ratings(grading))[0],
    }


def of_procedure(db: Database, study: Study, workers: Sequence[Person], rounds: Sequence[str]) -> Facts:
    """How the work was run, in totals only. `workers` are those whose answers or ratings were frozen."""
    counted = {person.n for person in workers if person.counts}
    enrolled, kinds = enrolments.every(db), list(exercises.kinds(db).values())
    accepted = Counter(enrolment.consent for enrolment in enrolled if enrolment.person in counted)
    groups = Counter((p.group, bool(p.model), p.counts) for p in workers if p.group)
    return {
        "lemmatiser": language.of(db, study.settings).lemmatiser if study.settings.forms == "lemmas" else "",
        "guidelines": {name: _guidelines(study.settings, name) for name in rounds},
        "workers": len(workers),
        "people": len(counted),
        "practice": kinds.count("practice"),
        "checks": len(kinds) - kinds.count("practice"),
        "imported": sum(answer.imported for answer in study.counting) if "answers" in rounds else 0,
        "enrolled": len(enrolled),
        "enrolled_counted": accepted.total(),
        "outcomes": dict(Counter(enrolment.outcome for enrolment in enrolled if enrolment.outcome)),
        "consents": [
            {"text": c.text, "people": accepted[c.n]} for c in enrolments.consents(db) if accepted[c.n]
        ],
        "groups": [
            {"name": name, "models": models, "counts": counts, "size": size}
            for (name, models, counts), size in sorted(groups.items())
        ],
        "make_up": _make_up(db, counted),
    }


def _guidelines(current: Settings, round_name: str) -> dict[str, str]:
    rules = guidelines.rules(current, round_name)
    return {
        tongue: "\n\n".join(
            [guidelines.text(current, round_name, tongue), " ".join(rule.text(tongue) for rule in rules)]
        )
        for tongue in sorted({*desk_tongues(), *({current.language} & set(tongues()))})
    }


def _make_up(db: Database, counted: set[int]) -> dict[str, dict[str, int]]:
    """Questions with choices alone: a typed reply could name its author."""
    choices = {question.text: question.choices for question in enrolments.study(db).questions}
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for person, replies in enrolments.replies(db).items():
        for question, reply in replies.items():
            if person in counted and reply in choices.get(question, ()):
                totals[question][reply] += 1
    return {question: dict(sorted(replies.items())) for question, replies in sorted(totals.items())}
