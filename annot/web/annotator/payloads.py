"""What the annotation page receives, as JSON."""

from typing import Any

from sqlite_utils import Database

from annot import languages
from annot.errors import Refusal
from annot.languages import typography
from annot.rounds import guidelines, tasks
from annot.rounds.answer import Word, lemmatise, suggestions, unpack
from db import sentences, settings
from db.answers import Answer
from db.connection import now
from db.people import Person
from db.ratings import Rating

Json = dict[str, Any]


def work_of(db: Database, person: Person, recent: int = tasks.RECENT) -> Json:
    round_name = tasks.current_round(db)
    found = (tasks.to_answer if round_name == "answers" else tasks.to_rate)(db, person, recent)
    rules = found.settings
    return {
        "round": round_name,
        "state": getattr(rules, f"{round_name}_round"),
        "title": rules.title,
        "language": rules.language,
        "maxWords": rules.max_words,
        "phrases": rules.phrases,
        "grades": list(rules.grades),
        "guidelines": {tongue: guidelines.text(rules, round_name, tongue) for tongue in ("en", "fr")},
        "done": found.done,
        "total": found.total,
        "sentences": {s.id: _sentence(s, rules.language) for s in {task.sentence for task in found.tasks}},
        "tasks": [[task.sentence.id, task.substitute, _given(task.given)] for task in found.tasks],
        "now": now(),
    }


def checks(db: Database, item: str, typed: list[str]) -> Json:
    """What each word would count as. Only the person's own words are looked at: no synonym, no completion."""
    sentence, language = sentences.find(db, item), settings.load(db).language
    return {word: _check(word, sentence, language) for word in typed} if sentence else {}


def _check(typed: str, sentence: sentences.Sentence, language: str) -> Json:
    try:
        word = lemmatise(typed, sentence, language)
    except Refusal as refusal:
        return {"error": refusal.message.by_tongue()}
    return {
        "lemma": word.lemma,
        "flag": word.flag,
        "target": word.lemma == sentence.own,
        "kept": lemmatise(typed, sentence, language, keep=True).lemma,
        "others": languages.analyse(typed, sentence.pos, language).alternatives
        if word.flag == "ambiguous"
        else [],
        "suggestions": _spelling(word, sentence, language),
    }


def _spelling(word: Word, sentence: sentences.Sentence, language: str) -> list[str]:
    """The likeliest correction, unless it would complete a word still being typed, and so put it in mind."""
    begun = languages.fold(word.typed)
    best = suggestions(word, sentence.pos, language)[:1]
    return [s for s in best if languages.fold(s) == begun or not languages.fold(s).startswith(begun)]


def _sentence(sentence: sentences.Sentence, language: str) -> Json:
    text = typography.display(sentence.before, sentence.form, sentence.after, language)
    return {"text": text, "lemma": sentence.lemma, "pos": sentence.pos}


def _given(given: Answer | Rating | None) -> Json | None:
    if given is None:
        return None
    if isinstance(given, Rating):
        return {"at": given.at, "rating": given.rating}
    typed = unpack(given)
    return {
        "at": given.at,
        "kind": given.kind,
        "comment": given.comment,
        "words": [word.typed for word in typed],
        "lemmas": [word.lemma for word in typed],
    }
