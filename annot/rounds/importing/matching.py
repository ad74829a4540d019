"""From the rows of a file to the campaign's sentences, people and words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache

from sqlite_utils import Database

from annot.campaign import free_text, people
from annot.campaign import language as campaign_language
from annot.errors import Refusal
from annot.languages import fold, tidy
from annot.locale import Message
from annot.rounds import answer as words
from annot.rounds.importing.plan import Incoming, Options, Standing
from db import answers, decisions, ratings, settings
from db.answers import SEPARATOR, Answer
from db.people import Person
from db.ratings import Rating
from db.sentences import Sentence
from exports.answers import AnswerRow
from exports.problems import Problems, listed, shown
from exports.ratings import RatingRow
from exports.tables.rows import Number

_NUMBER = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,15})?")


class Matcher:
    """Reads the campaign once. What it cannot match becomes one of `problems`."""

    def __init__(self, db: Database, known: Sequence[Sentence], problems: Problems, options: Options) -> None:
        self._db, self._problems, self._options = db, problems, options
        self._rules = settings.load(db)
        self._language = campaign_language.of(db, self._rules)
        self._sentences = {sentence.id: sentence for sentence in known}
        self._by_value: dict[Decimal | None, list[str]] = defaultdict(list)
        for item in filter(_NUMBER.fullmatch, self._sentences):
            self._by_value[_value(item)].append(item)
        self._people = everyone(db)
        self._names: dict[str, str] = {}
        self._person = cache(self._find_person)
        self._lemmatise = cache(self._lemmatise_for)
        self._first_lines: dict[tuple[str, int, str], int] = {}
        self._compared: set[tuple[str, str]] = set()

    def answers(self, rows: Iterable[AnswerRow], is_export: bool) -> Iterator[Incoming]:
        standing = {(a.person, a.sentence): a for a in answers.log.current(self._db) if a.answered}
        same = _Sameness(self._db, is_export)
        rules = words.Rules.of(self._rules)
        for row in rows:
            try:
                (name, person), sentence = self._person(row.annotator), self._sentence(row)
                given = self._words(row, sentence, is_export)
                self._claim(row, name, sentence.n)
            except Refusal as refusal:
                self._problems.add(row.line, refusal.message)
                continue
            new = Answer(0, sentence.n, "words" if given else "none", *words.pack(given), 0, row.ms)
            found = None
            if old := standing.get((person, sentence.n)):
                is_same = same(row, new, old)
                moved_on = not (is_same or old.imported) and any(same(row, new, a) for a in same.earlier(old))
                found = Standing(old, is_same, not old.imported, moved_on)
            blank = not given and not is_export
            incoming = Incoming(row.line, name, sentence.n, sentence.id, "", blank, new, found)
            # An answer that is already stored was given under the rules of its time.
            if incoming.effect(self._options) in ("new", "superseding") and (
                breach := rules.breach(given, sentence)
            ):
                self._problems.add(row.line, breach)
            yield incoming

    def ratings(self, rows: Sequence[RatingRow]) -> Iterator[Incoming]:
        pool = {(pair.sentence, pair.substitute): pair.n for pair in ratings.pairs(self._db)}
        standing = {(r.person, r.pair): r for r in ratings.log.current(self._db)}
        past = {(r.person, r.pair, r.rating) for r in ratings.log.history(self._db)}
        in_browser = ratings.log.typed_in_browser(self._db)
        matched = []
        for row in rows:
            with self._problems.at(row.line):
                matched.append(
                    (row, *self._person(row.annotator), self._sentence(row), self._rated_word(row))
                )
        spelling = self._spelt_alike(pool, [(sentence.n, word) for *_, sentence, word in matched])
        for row, name, person, sentence, typed in matched:
            word = spelling[sentence.n, typed]
            with self._problems.at(row.line):
                self._claim(row, name, sentence.n, word)
            key, found = (person, pool.get((sentence.n, word), 0)), None
            if old := standing.get(key):
                moved_on = (*key, row.rating) in past
                found = Standing(old, old.rating == row.rating, key in in_browser, moved_on)
            new = Rating(0, 0, row.rating, 0, row.ms)
            yield Incoming(row.line, name, sentence.n, sentence.id, word, row.blank, new, found)

    def pairs(self, rows: Sequence[RatingRow]) -> list[tuple[int, str]]:
        """Those that the pool lacks."""
        pool, matched = {(pair.sentence, pair.substitute) for pair in ratings.pairs(self._db)}, []
        for row in rows:
            with self._problems.at(row.line):
                matched.append((self._sentence(row).n, self._rated_word(row)))
        return sorted({(n, word) for (n, _), word in self._spelt_alike(pool, matched).items()} - pool)

    def _find_person(self, given: str) -> tuple[str, int]:
        """The name that the campaign has or will have, and the person's number, or 0 for a newcomer."""
        name = free_text.name(given)
        if (
            self._problems.refuse_garbled(None, [name])
            or (person := self._people.get(name.casefold())) is None
        ):
            return self._names.setdefault(name.casefold(), name), 0
        if person.role == "participant":
            raise Refusal(
                "“{name}” takes part in the shared task and cannot also annotate. Use another name.",
                name=name,
            )
        return person.name, person.n

    def _sentence(self, row: AnswerRow | RatingRow) -> Sentence:
        """A spreadsheet turns the id 007 into 7, and 1.10 into 1.1. A script turns 1 into 1.0."""
        if row.item in self._sentences and type(row.item) is not Number:
            found = [row.item]
        elif not (found := self._by_value.get(_value(row.item), [row.item] * (row.item in self._sentences))):
            raise Refusal(
                "The campaign has no sentence with the id “{item}”. Check the id, or add the sentence first.",
                item=shown(row.item),
            )
        if len(found) > 1:
            raise Refusal(
                "The number {number} could be any of the ids {ids}. Give the column the Text format, and type "
                "the id again.",
                number=row.item,
                ids=listed(found),
            )
        sentence = self._sentences[found[0]]
        if row.lemma.strip() and (sentence.id, row.lemma) not in self._compared:
            self._compared.add((sentence.id, row.lemma))
            if fold(row.lemma) not in map(fold, (sentence.lemma, sentence.target, sentence.form)):
                message = Message(
                    "the file says “{lemma}”, but the target of sentence {item} is “{target}”. Check the ids.",
                    lemma=shown(row.lemma),
                    item=sentence.id,
                    target=sentence.lemma,
                )
                self._problems.warn(row.line, message)
        return sentence

    def _claim(self, row: AnswerRow | RatingRow, name: str, sentence: int, word: str = "") -> None:
        key = name, sentence, word
        if key in self._first_lines:
            raise Refusal(
                "“{name}” has already answered this on line {first}, under another spelling. Keep one.",
                name=shown(row.annotator),
                first=self._first_lines[key],
            )
        self._first_lines[key] = row.line

    def _words(self, row: AnswerRow, sentence: Sentence, is_export: bool) -> list[words.Word]:
        given = []
        for typed in row.words:
            try:
                given.append(self._lemmatise(typed, sentence.id, is_export))
            except Refusal as refusal:
                self._problems.add(row.line, refusal.message)
        return given

    def _lemmatise_for(self, typed: str, item: str, keep: bool) -> words.Word:
        return words.lemmatise(typed, self._sentences[item], self._language, keep)

    def _rated_word(self, row: RatingRow) -> str:
        words.check_word(row.substitute)
        if not self._language.normalise(row.substitute, ""):
            raise Refusal("“{typed}” is not a word. Remove it.", typed=shown(row.substitute))
        if row.rating is not None and row.rating not in self._rules.grades:
            raise Refusal(
                "The rating {rating} is outside this campaign's scale, {scale}.",
                rating=row.rating,
                scale=self._rules.scale,
            )
        return tidy(row.substitute)

    def _spelt_alike(
        self, pool: Iterable[tuple[int, str]], pairs: list[tuple[int, str]]
    ) -> dict[tuple[int, str], str]:
        """A spreadsheet's `Limpide` must not split the ratings of `limpide`. The pool's spelling comes first."""
        pooled, pos = set(pool), {s.n: s.pos for s in self._sentences.values()}
        plain = {(n, word): (n, self._language.normalise(word, pos[n])) for n, word in pooled.union(pairs)}
        chosen: dict[tuple[int, str], str] = {}
        for n, word in sorted(plain, key=lambda pair: (pair not in pooled, pair != plain[pair], pair)):
            chosen.setdefault(plain[n, word], word)
        return {(n, word): word if (n, word) in pooled else chosen[plain[n, word]] for n, word in pairs}


class _Sameness:
    """Whether a row only repeats a stored answer."""

    def __init__(self, db: Database, is_export: bool) -> None:
        self._db, self._is_export = db, is_export
        every = decisions.every(db) if is_export else []
        self._decided, self._replacements = {d.word for d in every}, {d.replacement for d in every}
        self._history: dict[tuple[int, int], list[Answer]] = defaultdict(list)

    def __call__(self, row: AnswerRow, new: Answer, old: Answer) -> bool:
        given, stored = _set(new.lemmas), _set(old.lemmas)
        if given == stored:
            return True
        if not self._is_export:
            return _set(new.typed) == _set(old.typed)
        # An export shows the words after review.
        reviewed = stored - given <= self._decided and given - stored <= self._replacements
        return reviewed and set(row.typed) == _set(old.typed)

    def earlier(self, answer: Answer) -> list[Answer]:
        if not self._history:
            for past in filter(lambda entry: entry.answered, answers.log.history(self._db)):
                self._history[past.person, past.sentence].append(past)
        return self._history[answer.person, answer.sentence]


def everyone(db: Database) -> dict[str, Person]:
    """By case-folded name, and by pseudonym."""
    named = people.by_name(db)
    return {person.pseudonym: person for person in named.values()} | named


def _value(item: str) -> Decimal | None:
    return Decimal(item.replace(",", ".")) if _NUMBER.fullmatch(item) else None


def _set(packed: str) -> set[str]:
    return set(packed.split(SEPARATOR)) - {""}
