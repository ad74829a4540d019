"""Receiving what a browser's outbox sends, for both rounds: once each, in order, and one by one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from annot import languages
from annot.campaign import free_text
from annot.campaign.settings import MAX_WORDS
from annot.errors import Refusal
from annot.rounds.answer import MAX_WORD, check_answer, lemmatise, pack
from db import answers, ratings, sentences, settings
from db.connection import now, writing
from db.people import Person
from db.settings import Settings

MAX_ENTRIES = 1000
MAX_ID = 100
MAX_TYPED_WORDS = 3 * MAX_WORDS  # Repeats and the target are stored too.
_MAX_MS = 3_600_000

Entry = Mapping[str, Any]


class Receipt(NamedTuple):
    saved: list[str]
    held: list[str]  # Saved, but typed after the round closed: they count if the organiser admits them.
    refused: list[tuple[str | None, Refusal]]
    state: str


class _Pending(NamedTuple):
    """A valid entry: its task, and how to store it given its time, its duration and whether it is held."""

    task: int
    store: Callable[[int, int | None, bool], None]


def receive(db: Database, round_name: str, person: Person, entries: Sequence[Any]) -> Receipt:
    """Store each entry that can be. A bad one is refused alone, and never blocks the others."""
    log, read = (answers, _answer) if round_name == "answers" else (ratings, _rating)
    with writing(db):
        rules = settings.load(db)
        receipt = Receipt([], [], [], getattr(rules, f"{round_name}_round"))
        for entry in entries:
            try:
                sent_as = _field(entry, "id", str)
                if not free_text.checked(sent_as, MAX_ID):
                    raise _malformed("id")
                held = log.was_held(db, person.n, sent_as)
                if held is None:
                    pending = read(db, rules, person, entry)
                    at = _time(entry, log.last_time(db, person.n, pending.task))
                    held = receipt.state == "closed" and at > getattr(rules, f"{round_name}_closed_at")
                    pending.store(at, _duration(entry), held)
            except Refusal as refusal:
                given = entry.get("id") if isinstance(entry, dict) else None
                receipt.refused.append((given if isinstance(given, str) else None, refusal))
                continue
            receipt.saved.append(sent_as)
            if held:
                receipt.held.append(sent_as)
    return receipt


def _answer(db: Database, rules: Settings, person: Person, entry: Entry) -> _Pending:
    sentence = sentences.find(db, _item(entry))
    if sentence is None:
        raise Refusal("The campaign has no such sentence.")
    typed, kept = _strings(entry, "words"), _strings(entry, "keep")
    given = [lemmatise(word, sentence, rules.language, word in kept) for word in typed if word.strip()]
    check_answer(given, sentence, rules)
    if entry.get("kind") is None and entry.get("words") is None:
        raise _malformed("words")
    kind = _field(entry, "kind", str, "words" if given else "none")
    if kind not in ("words", "none", "skip", "report") or (kind == "words") != bool(given):
        raise _malformed("kind")
    comment = free_text.checked(_field(entry, "comment", str, ""), free_text.MAX_COMMENT)

    def store(at: int, ms: int | None, held: bool) -> None:
        answer = answers.Answer(person.n, sentence.n, kind, *pack(given), at, ms, comment)
        answers.add(db, answer, entry["id"], held)

    return _Pending(sentence.n, store)


def _rating(db: Database, rules: Settings, person: Person, entry: Entry) -> _Pending:
    substitute = languages.tidy(free_text.checked(_field(entry, "substitute", str), MAX_WORD))
    pair = ratings.find_pair(db, _item(entry), substitute)
    if pair is None:
        raise Refusal("This substitute is not in the pool.")
    rating = entry.get("rating", "missing")
    if rating is not None and (type(rating) is not int or rating not in rules.grades):
        raise Refusal("A rating is on the scale {scale}.", scale=rules.scale)

    def store(at: int, ms: int | None, held: bool) -> None:
        ratings.add(db, ratings.Rating(person.n, pair, rating, at, ms), entry["id"], held)

    return _Pending(pair, store)


def _time(entry: Entry, previous: int) -> int:
    """When the entry was typed. No browser's clock may put it in the future, where nothing could follow it."""
    latest = max(now(), previous + 1)
    at = _field(entry, "at", (int, float), latest)
    return int(min(at, latest)) if at >= 0 else 0


def _duration(entry: Entry) -> int | None:
    ms = entry.get("ms")
    return int(ms) if isinstance(ms, int | float) and 0 <= ms <= _MAX_MS else None


def _item(entry: Entry) -> str:
    return free_text.checked(str(_field(entry, "item", (str, int))), free_text.MAX_COMMENT)


def _strings(entry: Entry, key: str) -> list[str]:
    values: list[str] = _field(entry, key, list, [])
    if len(values) > MAX_TYPED_WORDS or not all(isinstance(value, str) for value in values):
        raise _malformed(key)
    return values


def _field(entry: object, key: str, kind: type | tuple[type, ...], default: object = None) -> Any:
    value = entry.get(key) if isinstance(entry, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise _malformed(key)
    return value


def _malformed(key: str) -> Refusal:
    return Refusal("The entry's “{key}” is missing or invalid.", key=key)
