"""Receiving what a browser's outbox sends, for both rounds: once each, in order, and one by one."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from sqlite_utils import Database

from annot import languages
from annot.campaign import free_text, language
from annot.campaign.settings import MAX_WORDS
from annot.errors import Refusal
from annot.rounds import tasks, training
from annot.rounds.answer import MAX_WORD, Rules, Word, lemmatise, pack
from annot.rounds.round import ANSWERS, Round
from db import exercises, ratings, settings, workers
from db.answers import Answer
from db.connection import now, writing
from db.log import Entry, Log
from db.people import Person
from db.ratings import Rating
from db.sentences import Sentence

MAX_ENTRIES = 1000
MAX_ID = 100
MAX_TYPED_WORDS = 3 * MAX_WORDS  # Repeats and the target are stored too.
_MAX_MS = 3_600_000

Words = Annotated[list[str], msgspec.Meta(max_length=MAX_TYPED_WORDS)]


class _Sent(msgspec.Struct, kw_only=True):
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_ID)]
    item: str | int
    at: float | None = None
    age: float | None = None  # How long ago it was typed, which a clock that was set back still tells.
    ms: float | None = None
    replaces: list[str] | None = None  # The entries for this task that the page knew of.


class _SentAnswer(_Sent, kw_only=True):
    words: Words | None = None
    keep: Words | None = None
    kind: Literal["words", "none", "skip", "report"] | None = None
    comment: str | None = None
    rules: str | None = None
    pasted: bool | None = None


class _SentRating(_Sent, kw_only=True):
    substitute: str
    rating: int | None


S = TypeVar("S", bound=_Sent)


class Receipt(NamedTuple):
    saved: list[str]
    held: list[str]  # Saved, but not counting.
    refused: list[tuple[str | None, Refusal]]
    state: str
    why: dict[str, str]  # For each held id, one of `holds.REASONS`.
    feedback: dict[str, training.Feedback]
    version: int


def receive(db: Database, round: Round, person: Person, entries: Sequence[Any]) -> Receipt:
    """Store each entry that can be. A bad one is refused alone, and never blocks the others."""
    saved, refused, why, feedback = [], [], {}, {}
    with writing(db, routine=True):
        inbox = _Inbox(db, round, person)
        for raw in entries:
            try:
                entry = inbox.answer(raw) if round is ANSWERS else inbox.rating(raw)
            except Refusal as refusal:
                sent_as = raw.get("id") if isinstance(raw, dict) else None
                refused.append((sent_as if isinstance(sent_as, str) else None, refusal))
                continue
            saved.append(entry.ref)
            if entry.reason:
                why[entry.ref] = entry.reason
            elif isinstance(entry.record, Answer) and (told := training.feedback(db, entry.record)):
                feedback[entry.ref] = told
        if saved:
            workers.note_save(db, person.n, now())
        version = workers.pulse(db, person.n).version
    return Receipt(saved, list(why), refused, round.state(inbox.settings), why, feedback, version)


class _Inbox:
    """One person's entries in one round. Each is returned as it is stored, now or by an earlier request."""

    def __init__(self, db: Database, round: Round, person: Person) -> None:
        self.db, self.round, self.person = db, round, person
        self.settings = settings.load(db)
        self._language = language.of(db, self.settings)
        self._done = tasks.done_by(db, round, person) if self.settings.per_person else set()

    def answer(self, raw: object) -> Entry[Answer]:
        sent = _shaped(raw, _SentAnswer)
        if stored := self._stored(sent):
            return stored
        sentence = self._sentence(sent)
        typed = [word for word in sent.words or () if word.strip()]
        kind = sent.kind or ("words" if typed else "none")
        if sent.kind is None and sent.words is None:
            raise _malformed("words")
        if kind in ("words", "none") and (kind == "words") != bool(typed):
            raise _malformed("kind")
        comment = free_text.checked(sent.comment or "", free_text.MAX_COMMENT)
        words, unusable = self._words(typed, sent, sentence)
        reason = self._fault(words, unusable, sent, sentence) if kind == "words" else ""
        if unusable:  # They cannot stand beside the lemmas, and are not dropped for that.
            comment = " ".join([comment, *unusable]).strip()
        if reason == "no_word" and not words:
            kind = "none"
        fields = (*pack(words), 0, _duration(sent), comment, bool(sent.pasted))
        log = exercises.log if sentence.n < 0 else self.round.log
        return self._store(log, sentence.n, Answer(self.person.n, sentence.n, kind, *fields), sent, reason)

    def rating(self, raw: object) -> Entry[Rating]:
        sent = _shaped(raw, _SentRating)
        if stored := self._stored(sent):
            return stored
        substitute = languages.tidy(free_text.checked(sent.substitute, MAX_WORD))
        pair = ratings.find_pair(self.db, self._sentence(sent).n, substitute)
        if pair is None:
            raise Refusal("This substitute is not in the pool.")
        off_scale = sent.rating is not None and sent.rating not in self.settings.grades
        if off_scale and (sent.replaces is None or sent.rating not in range(10)):
            raise Refusal("A rating is on the scale {scale}.", scale=self.settings.scale)
        rating = Rating(self.person.n, pair.n, sent.rating, 0, _duration(sent))
        return self._store(self.round.log, pair.n, rating, sent, "rules" if off_scale else "")

    def _stored(self, sent: _Sent) -> Entry[Any] | None:
        found = (log.sent(self.db, self.person.n, sent.id) for log in self.round.logs)
        return next(filter(None, found), None)

    def _sentence(self, sent: _Sent) -> Sentence:
        sentence = tasks.sentence_named(self.db, free_text.checked(str(sent.item), free_text.MAX_COMMENT))
        if sentence is None:
            raise Refusal("The campaign has no such sentence.")
        return sentence

    def _words(self, typed: list[str], sent: _SentAnswer, sentence: Sentence) -> tuple[list[Word], list[str]]:
        """The words, and whatever else was typed. Only a program, which names no rules, is refused for that."""
        words, unusable = [], []
        for text in typed:
            try:
                words.append(lemmatise(text, sentence, self._language, keep=text in (sent.keep or ())))
            except Refusal:
                if sent.rules is None:
                    raise
                kept = text[: free_text.MAX_COMMENT]
                unusable.append("".join(c if c.isprintable() else "\ufffd" for c in kept))
        return words, unusable

    def _fault(self, words: list[Word], unusable: list[str], sent: _SentAnswer, sentence: Sentence) -> str:
        """An answer is judged by the rules that its page showed, or by today's if those are kinder."""
        if all(word.lemma == sentence.own for word in words):
            return "no_word"
        breach = Rules.of(self.settings).breach(words, sentence)
        if breach:
            shown = workers.rules_shown(self.db, self.person.n)
            on_screen = shown[-1:] if sent.rules is None else [name for name in shown if name == sent.rules]
            if any(not Rules.named(name).breach(words, sentence) for name in on_screen):
                breach = None
        if breach and sent.rules is None:
            raise Refusal(breach)
        return "rules" if breach or unusable else ""

    def _store(
        self, log: Log[Any], task: int, record: Answer | Rating, sent: _Sent, reason: str
    ) -> Entry[Any]:
        standing = log.standing(self.db, self.person.n, task)
        # No browser's clock may put an entry in the future, where nothing could follow it.
        latest = max(now(), standing.record.at + 1 if standing else 0)
        at = latest if sent.at is None else int(min(sent.at, latest)) if sent.at >= 0 else 0
        unseen = standing is not None and self._unseen(standing, record, sent)
        reason = reason or self._obstacle(task, at, sent) or ("unseen" if unseen else "")
        # It follows what it replaces, now or once admitted, whatever the clocks say.
        earlier = [standing, *log.held(self.db, self.person.n)]
        known = [e for e in earlier if e and e.task == task and (unseen or e.ref in (sent.replaces or ()))]
        at = max([at, *(entry.record.at + 1 for entry in known)])
        if isinstance(record, Answer) and record.kind == "skip":
            reason = ""  # There is nothing in it to hold.
        elif not reason and not self._is_practice(task):
            self._done.add(task)
        log.add(self.db, msgspec.structs.replace(record, at=at), sent.id, reason, self.person.resumed)
        return Entry(record, 0, task, sent.id, reason, self.person.resumed)

    def _unseen(self, standing: Entry[Any], record: Answer | Rating, sent: _Sent) -> bool:
        """Whether this would displace an answer that its page did not show."""
        old = standing.record
        if isinstance(record, Answer) and not (record.answered and old.answered):
            return False
        if self.person.resumed not in ("", standing.link):
            return True  # Even if it is the same: a guess must not reveal an earlier answer.
        same = record.lemmas == old.lemmas if isinstance(record, Answer) else record.rating == old.rating
        return sent.replaces is not None and standing.ref not in sent.replaces and not same

    def _is_practice(self, task: int) -> bool:
        return task < 0 and task in exercises.practice_numbers(self.db)

    def _obstacle(self, task: int, at: int, sent: _Sent) -> str:
        rules = self.settings
        typed_at = at if sent.age is None else max(at, now() - sent.age)
        if self.round.state(rules) == "closed" and typed_at > self.round.closed_at(rules):
            return "late"
        if self._is_practice(task):
            return ""
        marked = self.round is ANSWERS and rules.pass_mark
        if marked and training.practice_of(self.db, rules, self.person).stage == "failed":
            return "practice"
        return "quota" if task not in self._done and 0 < rules.per_person <= len(self._done) else ""


def _shaped(raw: object, shape: type[S]) -> S:
    try:
        sent = msgspec.convert(raw, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        named = re.search(r"(?:\$\.|field `)(\w+)", str(error))
        raise _malformed(named[1] if named else "id") from error
    if not free_text.checked(sent.id, MAX_ID):
        raise _malformed("id")
    return sent


def _duration(sent: _Sent) -> int | None:
    return int(sent.ms) if sent.ms is not None and 0 <= sent.ms <= _MAX_MS else None


def _malformed(key: str) -> Refusal:
    return Refusal("The entry's “{key}” is missing or invalid.", key=key)
