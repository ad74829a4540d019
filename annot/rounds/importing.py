"""Importing tables of answers and of ratings: all or nothing, and harmless when repeated."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from sqlite_utils import Database

from annot import languages
from annot.campaign import people
from annot.errors import FileError, Refusal
from annot.gold.counted import Study
from annot.locale import Joined, Message
from annot.rounds import answer as words
from db import answers, ratings, sentences, settings
from db.answers import SEPARATOR, Answer
from db.connection import now, writing
from db.ratings import Rating
from db.sentences import Sentence
from exports.answers import AnswerRow, read_answers
from exports.files import File
from exports.ratings import RatingRow, read_ratings

_STORED = ("new", "superseding")


class Imported(NamedTuple):
    new: int = 0
    superseding: int = 0
    unchanged: int = 0
    outdated: int = 0  # stored before, and changed since
    left_out: int = 0  # marked as rejected, excluded or withdrawn in an export
    newcomers: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()

    def message(self) -> Message:
        counts = [
            Message(
                "{new} new, {superseding} superseding an earlier one, {unchanged} unchanged",
                new=self.new,
                superseding=self.superseding,
                unchanged=self.unchanged,
            )
        ]
        if self.outdated:
            counts.append(
                Message(
                    ", {outdated} ignored because they were stored before and changed since",
                    outdated=self.outdated,
                )
            )
        if self.left_out:
            counts.append(
                Message(
                    ", {left_out} left out because the file marks them as not counting",
                    left_out=self.left_out,
                )
            )
        if self.newcomers:  # With a column an annotator, a stray column shows up here.
            names = _listed(self.newcomers)
            counts.append(Message(". New annotators: {names}", names=names))
        if self.unread:
            names = _listed(self.unread)
            counts.append(Message(". Columns not read (rename any that holds answers): {names}", names=names))
        return Joined([*counts, "."], "")


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(names[:30]) + "…" * (len(names) > 30)


def import_answers(db: Database, file: File, *, preview: bool = False) -> Imported:
    rows, unread = read_answers(file)
    kept = [row for row in rows if not row.left_out]
    # Lemmatising is the long part, and annotators must not wait for it: it comes before the lock.
    prepared, against_rules = _prepare_answers(db, file, kept)
    with writing(db, rehearsal=preview):
        persons, newcomers = _persons(db, file, [(row.annotator, row.item, "", row.line) for row in kept])
        at = now()
        incoming = [
            Answer(persons[row.annotator], *fields, at) for row, fields in zip(kept, prepared, strict=True)
        ]
        verdicts = _judge_answers(db, incoming, any(row.lemmatised for row in kept))
        # An answer that is already stored was given under the rules of its time.
        if problems := [problem for n, problem in against_rules.items() if verdicts[n] in _STORED]:
            raise FileError(file.name, problems)
        answers.add_imported(db, (a for a, v in zip(incoming, verdicts, strict=True) if v in _STORED))
    return _report(verdicts, len(rows) - len(kept), newcomers)._replace(unread=tuple(unread))


def import_ratings(db: Database, file: File, *, preview: bool = False) -> Imported:
    rows = read_ratings(file)
    kept = [row for row in rows if not row.left_out]
    with writing(db, rehearsal=preview):
        pairs = _prepare_pairs(db, file, kept)
        keys = [(row.annotator, row.item, word, row.line) for row, (_, word) in zip(kept, pairs, strict=True)]
        persons, newcomers = _persons(db, file, keys)
        ratings.add_pairs(db, pairs)
        numbers = {(pair.sentence, pair.substitute): pair.n for pair in ratings.pairs(db)}
        at = now()
        incoming = [
            Rating(persons[row.annotator], numbers[pair], row.rating, at)
            for row, pair in zip(kept, pairs, strict=True)
        ]
        standing = {(r.person, r.pair): r.rating for r in ratings.current(db)}
        past = {r[:3] for r in ratings.history(db)}
        verdicts = [
            _verdict(r[:2] in standing, standing.get(r[:2], -1) == r.rating, r[:3] in past) for r in incoming
        ]
        ratings.add_imported(db, (r for r, v in zip(incoming, verdicts, strict=True) if v in _STORED))
    return _report(verdicts, len(rows) - len(kept), newcomers)


def _report(verdicts: list[str], left_out: int, newcomers: tuple[str, ...]) -> Imported:
    n = Counter(verdicts)
    return Imported(n["new"], n["superseding"], n["unchanged"], n["outdated"], left_out, newcomers)


def _verdict(has_one: bool, same: bool, seen: bool) -> str:
    if not has_one:
        return "new"
    if same:
        return "unchanged"
    return "outdated" if seen else "superseding"


def _judge_answers(db: Database, incoming: list[Answer], lemmatised: bool) -> list[str]:
    study = Study.load(db)
    standing = {a[:2]: a for a in study.answers if a.kind in ("words", "none")}
    past: dict[tuple[int, int], list[Answer]] = defaultdict(list)
    for answer in answers.history(db):
        if answer.kind in ("words", "none"):
            past[answer[:2]].append(answer)

    def same(new: Answer, old: Answer) -> bool:
        if new.lemmas == old.lemmas:
            return True
        given = set(new.lemmas.split(SEPARATOR))
        return (
            given == set(old.lemmas.split(SEPARATOR))
            or (not lemmatised and set(new.typed.split(SEPARATOR)) == set(old.typed.split(SEPARATOR)))
            or given == {use.lemma for use in study.uses(old) if use.lemma}  # An export, made after review.
        )

    def verdict(new: Answer) -> str:
        old = standing.get(new[:2])
        if old is None or same(new, old):
            return _verdict(old is not None, True, True)
        return _verdict(True, False, any(same(new, earlier) for earlier in past[new[:2]]))

    return list(map(verdict, incoming))


def _prepare_answers(
    db: Database, file: File, rows: list[AnswerRow]
) -> tuple[list[tuple[int, str, str, str, str]], dict[int, Message]]:
    """Each row's fields and, by position, why a row breaks the campaign's rules."""
    rules, known = settings.load(db), {s.id: s for s in sentences.every(db)}

    @cache
    def lemmatise(typed: str, item: str, keep: bool) -> words.Word:
        return words.lemmatise(typed, known[item], rules.language, keep)

    prepared, problems = [], {}
    for n, row in enumerate(rows):
        try:
            sentence = _sentence(known, row.item)
            given = [lemmatise(typed, row.item, row.lemmatised) for typed in row.words]
            prepared.append((sentence.n, "words" if given else "none", *words.pack(given)))
            words.check_answer(given, sentence, rules)  # Last: a row that fails only here is still prepared.
        except Refusal as refusal:
            problems[n] = refusal.message.at(row.line)
    if len(prepared) < len(rows):
        raise FileError(file.name, list(problems.values()))
    return prepared, problems


def _prepare_pairs(db: Database, file: File, rows: list[RatingRow]) -> list[tuple[int, str]]:
    rules, known = settings.load(db), {s.id: s for s in sentences.every(db)}
    grades = rules.grades
    pairs, problems = [], []
    for row in rows:
        try:
            words.check_word(row.substitute)
            if not (word := languages.tidy(row.substitute)):
                raise Refusal("The substitute is empty.")
            if row.rating is not None and row.rating not in grades:
                raise Refusal(
                    "The rating {rating} is outside this campaign's scale, {scale}.",
                    rating=row.rating,
                    scale=rules.scale,
                )
            pairs.append((_sentence(known, row.item).n, word))
        except Refusal as refusal:
            problems.append(refusal.message.at(row.line))
    if problems:
        raise FileError(file.name, problems)
    return _spelt_alike(db, pairs, {s.n: s.pos for s in known.values()}, rules.language)


def _spelt_alike(
    db: Database, pairs: list[tuple[int, str]], pos: dict[int, str], language: str
) -> list[tuple[int, str]]:
    """A spreadsheet's `Limpide` must not split the ratings of `limpide`. The pool's spelling comes first."""
    pooled = {(pair.sentence, pair.substitute) for pair in ratings.pairs(db)}
    plain = {
        (n, word): (n, languages.written_form(word, pos[n], language)) for n, word in pooled.union(pairs)
    }
    chosen: dict[tuple[int, str], tuple[int, str]] = {}
    for pair in sorted(plain, key=lambda pair: (pair not in pooled, pair != plain[pair], pair)):
        chosen.setdefault(plain[pair], pair)
    return [pair if pair in pooled else chosen[plain[pair]] for pair in pairs]


def _sentence(known: dict[str, Sentence], item: str) -> Sentence:
    if item not in known:
        raise Refusal(
            "The campaign has no sentence with the id “{item}”. Check the id, or add the sentence first.",
            item=item[:50],
        )
    return known[item]


def _persons(
    db: Database, file: File, keys: list[tuple[str, str, str, int]]
) -> tuple[dict[str, int], tuple[str, ...]]:
    """The person behind each name, and who is new, from the (name, item, substitute, line) of each row."""
    before = people.by_name(db)
    try:
        found = people.annotators_named(db, dict.fromkeys(key[0] for key in keys))
    except Refusal as refusal:
        raise FileError(file.name, refusal.message) from refusal
    persons = {name: person.n for name, person in found.items()}
    lines: dict[tuple[int, str, str], int] = {}
    for name, item, word, line in keys:
        if (first := lines.setdefault((persons[name], item, word), line)) != line:
            message = Message(
                "“{name}” has already answered this on line {first}, under another spelling. Keep one.",
                name=name,
                first=first,
            ).at(line)
            raise FileError(file.name, message)
    return persons, tuple(person.name for key, person in people.by_name(db).items() if key not in before)
