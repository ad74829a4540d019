"""From the rows of a file to the campaign's sentences, people and words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache, cached_property

from sqlite_utils import Database

from annot.campaign import free_text, language, people
from annot.errors import Refusal
from annot.languages import fold, tidy
from annot.locale import Message
from annot.rounds.answer import Rules, Word, check_word, lemmatise, pack
from annot.rounds.importing.plan import STORED, Incoming, Options, Standing
from db import answers, decisions, ratings, sentences, settings
from db.answers import SEPARATOR, Answer
from db.people import Person
from db.ratings import Rating
from db.sentences import Sentence
from exports.problems import Problems, listed, shown
from exports.tables.rows import Number
from exports.work import AnswerRow, RatingRow

_NUMBER = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,15})?")


class Matcher:
    """Reads the campaign once. What it cannot match becomes one of `problems`."""

    def __init__(self, db: Database, problems: Problems) -> None:
        self._db, self._problems = db, problems
        self._settings = settings.load(db)
        self._language = language.of(db, self._settings)
        self._sentences = {sentence.id: sentence for sentence in sentences.every(db)}
        self._people = everyone(db)
        self._names: dict[str, str] = {}
        self._person = cache(self._find_person)
        self._first_lines: dict[tuple[str, int, str], int] = {}
        self._compared: set[tuple[str, str]] = set()

    def answers(self, rows: Iterable[AnswerRow], options: Options) -> Iterator[Incoming]:
        standing = {(a.person, a.sentence): a for a in answers.log.current(self._db) if a.answered}
        rules = Rules.of(self._settings)
        for row in rows:
            try:
                (name, person), sentence = self._person(row.annotator), self._sentence(row)
                words = self._words(row, sentence)
                self._claim(row, name, sentence.n)
            except Refusal as refusal:
                self._problems.add(row.line, refusal.message)
                continue
            new = Answer(0, sentence.n, "words" if words else "none", *pack(words), 0, row.ms)
            found = None
            if old := standing.get((person, sentence.n)):
                same = self._repeats(row, new, old)
                earlier = [] if same or old.imported else self._history[person, sentence.n]
                found = Standing(
                    old, same, not old.imported, any(self._repeats(row, new, a) for a in earlier)
                )
            blank = not words and not row.exported
            incoming = Incoming(row.line, name, sentence.n, sentence.id, "", blank, new, found)
            # An answer that is already stored was given under the rules of its time.
            if incoming.effect(options) in STORED and (breach := rules.breach(words, sentence)):
                self._problems.add(row.line, breach)
            yield incoming

    def ratings(self, rows: Sequence[RatingRow]) -> Iterator[Incoming]:
        pool = {(pair.sentence, pair.substitute): pair.n for pair in ratings.pairs(self._db)}
        standing = {(r.person, r.pair): r for r in ratings.log.current(self._db)}
        past = {(r.person, r.pair, r.rating) for r in ratings.log.history(self._db)}
        in_browser = ratings.log.typed_in_browser(self._db)
        for row, sentence, word in self.pairs(rows):
            try:
                name, person = self._person(row.annotator)
                self._claim(row, name, sentence.n, word)
            except Refusal as refusal:
                self._problems.add(row.line, refusal.message)
                continue
            key, found = (person, pool.get((sentence.n, word), 0)), None
            if old := standing.get(key):
                found = Standing(old, old.rating == row.rating, key in in_browser, (*key, row.rating) in past)
            new = Rating(0, 0, row.rating, 0, row.ms)
            yield Incoming(row.line, name, sentence.n, sentence.id, word, row.blank, new, found)

    def pairs(self, rows: Sequence[RatingRow]) -> Iterator[tuple[RatingRow, Sentence, str]]:
        """Each row with its sentence, and its word as the pool spells it or will."""
        matched = []
        for row in rows:
            with self._problems.at(row.line):
                matched.append((row, self._sentence(row), self._rated_word(row)))
        # A spreadsheet's `Limpide` must not split the ratings of `limpide`. The pool's spelling comes first.
        pool = {(pair.sentence, pair.substitute) for pair in ratings.pairs(self._db)}
        pos = {sentence.n: sentence.pos for sentence in self._sentences.values()}
        every = pool.union((sentence.n, word) for _, sentence, word in matched)
        plain = {(n, word): (n, self._language.normalise(word, pos[n])) for n, word in every}
        chosen: dict[tuple[int, str], str] = {}
        for n, word in sorted(plain, key=lambda pair: (pair not in pool, pair != plain[pair], pair)):
            chosen.setdefault(plain[n, word], word)
        for row, sentence, word in matched:
            yield row, sentence, word if (sentence.n, word) in pool else chosen[plain[sentence.n, word]]

    def _find_person(self, given: str) -> tuple[str, int]:
        """The name that the campaign has or will have, and the person's number, or 0 for a newcomer."""
        name = free_text.name(given)
        self._problems.refuse_garbled(None, [name])
        if (person := self._people.get(name.casefold())) is None:
            return self._names.setdefault(name.casefold(), name), 0
        if person.role == "participant":
            raise Refusal(
                "“{name}” takes part in the shared task and cannot also annotate. Use another name.",
                name=name,
            )
        return person.name, person.n

    def _sentence(self, row: AnswerRow | RatingRow) -> Sentence:
        is_exact = row.item in self._sentences and type(row.item) is not Number
        sentence = self._sentences[row.item if is_exact else self._id_with_value(row.item)]
        if row.target.strip() and (sentence.id, row.target) not in self._compared:
            self._compared.add((sentence.id, row.target))
            if fold(row.target) not in map(fold, (sentence.lemma, sentence.target, sentence.form)):
                message = Message(
                    "the file says “{lemma}”, but the target of sentence {item} is “{target}”. Check the ids.",
                    lemma=shown(row.target),
                    item=sentence.id,
                    target=sentence.lemma,
                )
                self._problems.warn(row.line, message)
        return sentence

    def _id_with_value(self, item: str) -> str:
        """A spreadsheet turns the id 007 into 7, and 1.10 into 1.1. A script turns 1 into 1.0."""
        found = self._ids_by_value.get(_value(item))
        if not found:
            raise Refusal(
                "The campaign has no sentence with the id “{item}”. Check the id, or add the sentence first.",
                item=shown(item),
            )
        if len(found) > 1:
            raise Refusal(
                "The number {number} could be any of the ids {ids}. Give the column the Text format, and type "
                "the id again.",
                number=item,
                ids=listed(found),
            )
        return found[0]

    @cached_property
    def _ids_by_value(self) -> dict[Decimal | str, list[str]]:
        found = defaultdict(list)
        for item in self._sentences:
            found[_value(item)].append(item)
        return found

    def _claim(self, row: AnswerRow | RatingRow, name: str, sentence: int, word: str = "") -> None:
        key = name, sentence, word
        if key in self._first_lines:
            raise Refusal(
                "“{name}” has already answered this on line {first}, under another spelling. Keep one.",
                name=shown(row.annotator),
                first=self._first_lines[key],
            )
        self._first_lines[key] = row.line

    def _words(self, row: AnswerRow, sentence: Sentence) -> list[Word]:
        words = []
        for place, given in enumerate(row.words):
            try:
                word = lemmatise(given, sentence, self._language, keep=row.exported)
                words.append(self._as_typed(word, row.typed[place], sentence) if row.exported else word)
            except Refusal as refusal:
                self._problems.add(row.line, refusal.message)
        return words

    def _as_typed(self, word: Word, typed: str, sentence: Sentence) -> Word:
        """An exported lemma gets back its typed form, and the doubt that this form raised."""
        check_word(typed)
        lemma, flag, _ = self._language.analyse(typed, sentence.pos)
        return Word(typed, word.lemma, flag if (lemma, flag) == (word.lemma, "ambiguous") else word.flag)

    def _repeats(self, row: AnswerRow, new: Answer, old: Answer) -> bool:
        """Whether a row only repeats a stored answer. An export shows it after review."""
        given, stored = _set(new.lemmas), _set(old.lemmas)
        if given == stored:
            return True
        if _set(new.typed).union(row.rejected) != _set(old.typed):
            return False
        if not row.exported:
            return True
        decided, replacements = self._reviewed
        return stored - given <= decided and given - stored <= replacements

    @cached_property
    def _reviewed(self) -> tuple[set[str | None], set[str | None]]:
        every = decisions.every(self._db)
        return {decision.word for decision in every}, {decision.replacement for decision in every}

    @cached_property
    def _history(self) -> dict[tuple[int, int], list[Answer]]:
        found = defaultdict(list)
        for answer in answers.log.history(self._db):
            if answer.answered:
                found[answer.person, answer.sentence].append(answer)
        return found

    def _rated_word(self, row: RatingRow) -> str:
        check_word(row.substitute)
        if not self._language.normalise(row.substitute, ""):
            raise Refusal("“{typed}” is not a word. Remove it.", typed=shown(row.substitute))
        if row.rating is not None and row.rating not in self._settings.grades:
            raise Refusal(
                "The rating {rating} is outside this campaign's scale, {scale}.",
                rating=row.rating,
                scale=self._settings.scale,
            )
        return tidy(row.substitute)


def everyone(db: Database) -> dict[str, Person]:
    """By case-folded name, and by pseudonym."""
    named = people.by_name(db)
    return {person.pseudonym: person for person in named.values()} | named


def _value(item: str) -> Decimal | str:
    return Decimal(item.replace(",", ".")) if _NUMBER.fullmatch(item) else item


def _set(packed: str) -> set[str]:
    return set(packed.split(SEPARATOR)) - {""}
