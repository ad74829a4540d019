"""What the annotator's page receives, as JSON."""

from typing import Any

from sqlite_utils import Database

from annot.campaign import language as campaign_language
from annot.errors import Refusal
from annot.languages import Language
from annot.rounds import guidelines, holds, tasks
from annot.rounds.answer import lemmatise
from annot.rounds.round import RATINGS
from annot.rounds.saving import Receipt
from annot.rounds.tasks import Task, Work
from db.answers import SEPARATOR
from db.connection import now
from db.people import Person
from db.ratings import Rating
from db.sentences import Sentence

Json = dict[str, Any]


def work(db: Database, person: Person, found: Work, tongue: str) -> Json:
    rules, round_name = found.settings, found.round.name
    language = campaign_language.of(db, rules)
    shown = {task.item: task.sentence for task in found.tasks}
    return {
        "round": round_name,
        "state": found.round.state(rules),
        "stage": found.stage,
        "shared": bool(found.round is RATINGS or rules.per_item or rules.per_person),
        "title": rules.title,
        "language": language.code,
        "direction": language.direction,
        "forms": rules.forms,
        "rules": found.rules,
        "maxWords": rules.max_words,
        "phrases": rules.phrases,
        "grades": list(rules.grades),
        "guidelines": {
            "text": guidelines.text(rules, round_name, tongue),
            "rules": [rule.text(tongue) for rule in guidelines.rules(rules, round_name)],
            "stamp": guidelines.stamp(rules, round_name),
            "read": guidelines.last_read(db, person, round_name),
        },
        "done": found.done,
        "total": found.total,
        "sentences": {item: _sentence(sentence, language) for item, sentence in shown.items()},
        "tasks": [[task.item, task.substitute, _given(task, language)] for task in found.tasks],
        "held": [_held(held, language) for held in found.held],
        "reasons": {reason: message.text(tongue) for reason, message in holds.REASONS.items()},
        "pulse": found.pulse._asdict(),
        "now": now(),
    }


def receipt(received: Receipt) -> Json:
    return received._asdict() | {
        "refused": [{"id": sent_as, **why.message.by_tongue()} for sent_as, why in received.refused],
        "feedback": {sent_as: told._asdict() for sent_as, told in received.feedback.items()},
    }


def checks(db: Database, item: str, typed: list[str]) -> Json:
    """What each word would count as. Only the person's own words are looked at: no synonym, no completion."""
    sentence, language = tasks.sentence_named(db, item), campaign_language.of(db)
    return {word: _check(word, sentence, language) for word in typed} if sentence else {}


def _check(typed: str, sentence: Sentence, language: Language) -> Json:
    try:
        word = lemmatise(typed, sentence, language)
    except Refusal as refusal:
        return {"error": refusal.message.by_tongue()}
    suggestion = word.lemma != sentence.own and language.suggest_while_typing(typed, sentence.pos)
    return {
        "lemma": word.lemma,
        "flag": word.flag,
        "target": word.lemma == sentence.own,
        "kept": lemmatise(typed, sentence, language, keep=True).lemma,
        "others": language.analyse(typed, sentence.pos).alternatives,
        "suggestions": [suggestion] if suggestion else [],
    }


def _sentence(sentence: Sentence, language: Language) -> Json:
    neighbours = {"previous": sentence.previous, "next": sentence.next}
    return {
        "text": language.display(*sentence.parts),
        "lemma": sentence.lemma,
        "pos": sentence.pos,
        **{side: language.display(text)[0] for side, text in neighbours.items() if text},
    }


def _held(held: Task, language: Language) -> Json:
    return _sentence(held.sentence, language) | {
        "round": held.round.name,
        "item": held.item,
        "substitute": held.substitute,
        "given": _given(held, language),
        "reason": held.reason,
    }


def _given(task: Task, language: Language) -> Json | None:
    given, pos = task.given, task.sentence.pos
    if given is None:
        return None
    common = {"ref": task.ref, "at": given.at, "ms": given.ms}
    if isinstance(given, Rating):
        return common | {"rating": given.rating}
    words, lemmas = (field.split(SEPARATOR) if field else [] for field in (given.typed, given.lemmas))
    return common | {
        "kind": given.kind,
        "comment": given.comment,
        "pasted": given.pasted,
        "words": words,
        "lemmas": lemmas,
        # A word that is stored as typed was either kept so or already a lemma: keeping it serves both.
        "keep": [
            typed
            for typed, lemma in zip(words, lemmas, strict=True)
            if lemma == typed or lemma == language.normalise(typed, pos)
        ],
    }
