"""Making a release, from the campaign's answers or from a published gold."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlite_utils import Database

from annot import __version__, agreement
from annot.agreement import figures
from annot.campaign import free_text
from annot.errors import FileError, Refusal
from annot.gold.releases import Draft
from annot.locale import Message
from annot.reports import datasheet
from annot.review import queue
from db import releases, sentences, settings
from db.connection import now, writing
from db.settings import Settings
from exports.files import File
from exports.gold import GoldLine, is_graded, read_gold
from exports.mapping import read_mapping

_CREDITS = ("title", "language", "credit", "licence")
_PROTOCOL = ("max_words", "phrases", "per_item", "min_judges", "single_words", "raters", "scale")


def freeze(db: Database, name: str) -> dict[str, Any]:
    """Freeze the golds as they now are, and return the release's facts."""
    name, live = _free_name(db, name), Draft.load(db)
    if not live.gold() and not live.gold(graded=True):
        raise Refusal("There is no gold to release yet: collect or import some answers first.")
    parts = {part: live.text(part) for part in ("gold", "graded", "mapping")}
    if live.pool():
        parts["pool"] = json.dumps(live.pool(), ensure_ascii=False)
    facts = {
        "settings": _settings(live.study.settings, _CREDITS + _PROTOCOL),
        "gold": _gold_facts(live.gold(), parts["gold"]),
        "graded": _gold_facts(live.gold(graded=True), parts["graded"]),
        "answers": _answer_facts(live),
        "ratings": _rating_facts(live),
    }
    return _store(db, name, parts, facts)


def import_gold(db: Database, file: File, name: str, mapping: File | None = None) -> dict[str, Any]:
    """Keep a published gold, as it is written, as a release."""
    name, lines = _free_name(db, name), read_gold(file)
    _check_sentences(db, file, lines)
    part = "graded" if is_graded(lines) else "gold"
    parts = {part: file.text()}
    if mapping and read_mapping(mapping):
        parts["mapping"] = mapping.text()
    facts = {"settings": _settings(settings.load(db), _CREDITS), part: _gold_facts(lines, parts[part])}
    return _store(db, name, parts, {**facts, "imported": True})


def _free_name(db: Database, name: str) -> str:
    name = free_text.name(name)
    if name.casefold() in (release.name.casefold() for release in releases.every(db)):
        raise Refusal(
            "A release called “{name}” exists, and a release never changes. Choose another name.", name=name
        )
    return name


def _store(db: Database, name: str, parts: dict[str, str], facts: dict[str, Any]) -> dict[str, Any]:
    at = now()
    facts = {"name": name, "at": at, "lexgold": __version__, **facts}
    parts |= {f"sheet_{tongue}": datasheet.write(facts, tongue) for tongue in ("en", "fr")}
    parts["facts"] = json.dumps(facts, ensure_ascii=False, indent=2) + "\n"
    with writing(db):
        releases.add(
            db, _free_name(db, name), at, {part: content for part, content in parts.items() if content}
        )
    return facts


def _check_sentences(db: Database, file: File, lines: list[GoldLine]) -> None:
    targets = {sentence.id: sentence.target for sentence in sentences.every(db)}
    problems = [
        Message(
            "the campaign has no sentence {item} for {target}. Is this the gold of other sentences?",
            item=line.item,
            target=line.target,
        )
        for line in lines
        if targets.get(line.item, "").lower() != line.target.lower()
    ]
    if problems:
        raise FileError(file.name, problems)


def _settings(current: Settings, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(current, name) for name in names}


def _gold_facts(lines: list[GoldLine], content: str) -> dict[str, Any] | None:
    if not lines:
        return None
    targets = {line.target for line in lines}
    return {
        "sentences": len(lines),
        "targets": dict(sorted(Counter(target.rpartition(".")[2] for target in targets).items())),
        "entries": sum(len(line.weights) for line in lines),
        "phrases": sum(" " in word for line in lines for word, _ in line.weights),
        "weight": sum(weight for line in lines for _, weight in line.weights),
        "sha256": hashlib.sha256(content.encode()).hexdigest(),
    }


def _answer_facts(live: Draft) -> dict[str, Any] | None:
    study = live.study
    answered = [answer for answer in study.counting if answer.kind in ("words", "none")]
    if not answered:
        return None
    standing = [d for d in study.decisions if d.undone_at is None and d.ruling.word is not None]
    coverage = Counter(answer.sentence for answer in answered)
    per_sentence = [coverage[sentence.n] for sentence in study.active.values()]
    return {
        "per_sentence": [min(per_sentence), max(per_sentence)],
        "most_words": max((len(given) for sets in study.sets.values() for given in sets.values()), default=0),
        "has_phrases": any("phrase" in answer.flags for answer in answered),
        "annotators": len({answer.person for answer in answered}),
        "excluded": len({a.person for a in study.answers if study.people[a.person].excluded}),
        "sentences": len(study.active),
        "withdrawn": len(study.sentences) - len(study.active),
        "answers": len(answered),
        "none_fits": sum(answer.kind == "none" for answer in answered),
        "decisions": len(standing),
        "unreviewed": len(queue.queue(study)),
        "held": study.held,
        "agreement": figures.as_json(agreement.agreement(figures.encoded(study), intervals=True)),
    }


def _rating_facts(live: Draft) -> dict[str, Any] | None:
    given, pool = live.grading.given, live.pool()
    if not any(given.values()):
        return None
    return {
        "raters": len({rater for ratings in given.values() for rater in ratings}),
        "pairs": len(pool),
        "ratings": sum(pair.ratings for pair in pool),
        "rated_zero": sum(pair.mean == 0 for pair in pool),
        "never_rated": sum(pair.mean is None for pair in pool),
        "agreement": figures.as_json(agreement.rating_agreement(agreement.Ratings.of(given))),
    }
