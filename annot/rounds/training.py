"""Practice sentences, which teach, and checks, which are mixed unmarked into the work."""

import json
import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.campaign import language as campaign_language
from annot.campaign.sentences import marked, with_own
from annot.errors import Refusal
from annot.languages import Language, fold
from annot.locale import Joined, Message, Plural
from annot.rounds.answer import check_word, unpack
from annot.rounds.assignment import chance
from db import answers, exercises, sentences
from db.answers import Answer
from db.connection import reading, writing
from db.exercises import Exercise
from db.people import Person
from db.sentences import Sentence
from db.settings import Settings
from exports.answers import split_words
from exports.files import File
from exports.problems import Problems, listed
from exports.sentences import read_sentences
from exports.sentences.records import cut

NONE_FITS = "-"  # As an accepted answer.
TASKS_PER_CHECK = 5  # A quota holds at most one check in this many tasks,
FEWEST_CHECKS = 2  # but platforms accept a rejection only on two failures.
_SPACING = 10  # Without a quota, a check comes about once in this many tasks.


class Added(NamedTuple):
    new: int
    changed: int
    unchanged: int
    warnings: list[Message]

    def message(self) -> Message:
        counts = [Plural("{count} sentence added.", "{count} sentences added.", count=self.new)]
        if self.changed:
            counts.append(Plural("{count} was changed.", "{count} were changed.", count=self.changed))
        if self.unchanged:
            counts.append(
                Plural("{count} was there already.", "{count} were there already.", count=self.unchanged)
            )
        return Joined(counts)


class Feedback(NamedTuple):
    passed: bool
    accepted: list[str]  # Empty if the right answer is that none fits.
    note: str


class Practice(NamedTuple):
    stage: Literal["practice", "passed", "failed"]
    to_do: list[int]
    total: int


def add(db: Database, use: str, file: File) -> Added:
    """Add a table of sentences for `use`, "practice" or "checks". A known id replaces its sentence."""
    language = campaign_language.of(db)
    incoming = _read(file.in_language(language.code), use, language)
    warnings = _giveaways(incoming, sentences.every(db)) if use == "checks" else []
    with writing(db):
        alike = [e for e in exercises.every(db).values() if (e.kind == "practice") == (use == "practice")]
        stored, to_add, changed = {e.sentence.id: e for e in alike}, [], 0
        for new in incoming:
            old = stored.get(new.sentence.id)
            if old is None:
                to_add.append(new)
            elif old.sentence.parts != new.sentence.parts:  # Earlier attempts say nothing of a new text,
                exercises.remove(db, [old.sentence.n])
                to_add.append(new)
                changed += 1
            elif old._replace(sentence=old.sentence._replace(n=0)) != new:  # but new words mark them again.
                exercises.update(db, old.sentence.n, new)
                changed += 1
        exercises.add(db, to_add)
    known = sum(new.sentence.id in stored for new in incoming)
    return Added(len(incoming) - known, changed, known - changed, warnings)


def add_typed(db: Database, use: str, text: str, pos: str, accepted: str, note: str = "") -> Added:
    """One sentence, with its target in brackets. Typing it again changes its accepted words."""
    text = text.strip()
    pieces, language = cut(text), campaign_language.of(db)
    if len(pieces) != 3 or not (lemma := language.lemmatise(pieces[1], pos).lemma):
        raise Refusal("Put one target word in square brackets, like [this].")
    if not split_words(accepted):
        raise Refusal("Give at least one accepted word, or “-” if none fits.")
    name = f"{use}-{zlib.crc32(text.encode()):08x}"
    row = {"id": name, "lemma": lemma, "pos": pos, "sentence": text, "accepted": accepted, "feedback": note}
    return add(db, use, File(f"{name}.jsonl", json.dumps(row).encode()))


def remove(db: Database, numbers: Collection[int]) -> None:
    with writing(db):
        exercises.remove(db, numbers)


def practice_of(db: Database, rules: Settings, person: Person) -> Practice:
    """Whoever has begun the work is past the practice, even one that was added since."""
    numbers = [n for n, kind in exercises.kinds(db).items() if kind == "practice"]
    if not numbers or answers.log.latest(db, person.n, 1):
        return Practice("passed", [], len(numbers))
    tried = {attempt.sentence: attempt for attempt in _first_attempts(db, person.n)}
    if to_do := [n for n in numbers if n not in tried]:
        return Practice("practice", to_do, len(numbers))
    language = campaign_language.of(db, rules)
    right = sum(_passes(exercises.find(db, n), tried[n], language) for n in numbers)
    return Practice("passed" if 100 * right >= rules.pass_mark * len(numbers) else "failed", [], len(numbers))


def feedback(db: Database, attempt: Answer) -> Feedback | None:
    """For a practice sentence alone: a check never tells."""
    if attempt.sentence > 0 or attempt.kind == "skip":
        return None
    exercise = exercises.find(db, attempt.sentence)
    if exercise.kind != "practice":
        return None
    accepted = [word for word in exercise.accepted if word != NONE_FITS]
    return Feedback(_passes(exercise, attempt, campaign_language.of(db)), accepted, exercise.feedback)


def checks_each(db: Database, rules: Settings) -> int:
    """How many checks a person gets. They are part of the quota, and never more than half of it."""
    count, quota = sum(kind != "practice" for kind in exercises.kinds(db).values()), rules.per_person
    return min(count, max(quota // TASKS_PER_CHECK, FEWEST_CHECKS), quota // 2) if quota else count


def checks_for(db: Database, rules: Settings, person: Person) -> dict[int, int]:
    """A person's checks, each with the number of tasks that come before it."""
    seed, kinds, count = f"{rules.id} {person.n}", exercises.kinds(db), checks_each(db, rules)
    drawn = sorted(kinds, key=lambda n: chance(seed, n))
    attention, known = ([n for n in drawn if kinds[n] == kind] for kind in ("attention", "known"))
    # Two explicit checks come first, then the known answers, so that neither kind crowds out the other.
    chosen = [*attention[:FEWEST_CHECKS], *known, *attention[FEWEST_CHECKS:]][:count]
    chosen.sort(key=lambda n: chance(seed, ("turn", n)))
    span = rules.per_person or min(_SPACING * count, sentences.count(db) + count)
    return {
        n: 1 + int((turn + chance(seed, ("place", n))) * (span - 1) / count) for turn, n in enumerate(chosen)
    }


def mixed(hand: Sequence[int], checks: Mapping[int, int], done: int, *, last: bool) -> list[int]:
    """The tasks in hand, with the checks that fall among them or, if they are the last, all that remain."""
    result = list(hand)
    for n, place in checks.items():
        if last or place - done <= len(result):
            result.insert(max(place - done, 0), n)
    return result


def results(db: Database) -> pd.DataFrame:
    """A row for each person and exercise: the first attempt at practice, and the standing answer to a check."""
    with reading(db):
        known, language = exercises.every(db), campaign_language.of(db)
        practice = {n for n, exercise in known.items() if exercise.kind == "practice"}
        checks = known.keys() - practice
        attempts = [a for a in _first_attempts(db) if a.sentence in practice]
        attempts += [a for a in exercises.log.current(db) if a.sentence in checks and a.answered]
    rows = [
        (a.person, a.sentence, known[a.sentence].kind, a.typed, _passes(known[a.sentence], a, language))
        for a in attempts
    ]
    frame = pd.DataFrame(rows, columns=["person", "exercise", "kind", "typed", "passed"])
    return frame.astype({"person": int, "exercise": int, "passed": bool})


def table(db: Database) -> pd.DataFrame:
    """Every practice sentence and check, and how people have done on it."""
    passed = results(db).groupby("exercise")["passed"]
    rows = [
        (n, e.kind, e.sentence.id, marked(e.sentence), ", ".join(e.accepted), e.feedback)
        for n, e in exercises.every(db).items()
    ]
    frame = pd.DataFrame(rows, columns=["exercise", "kind", "item", "sentence", "accepted", "feedback"])
    counts = pd.DataFrame({"answers": passed.size(), "passed": passed.sum()})
    return frame.join(counts.reindex(frame["exercise"], fill_value=0).astype(int), on="exercise")


def _first_attempts(db: Database, person: int | None = None) -> list[Answer]:
    """Feedback gives the accepted words away, so a second try proves nothing."""
    first: dict[tuple[int, int], Answer] = {}
    for attempt in exercises.log.unheld(db, person):
        if attempt.kind != "skip":
            first.setdefault((attempt.person, attempt.sentence), attempt)
    return list(first.values())


def _passes(exercise: Exercise, attempt: Answer, language: Language) -> bool:
    """One accepted word is enough, in any of its forms, and with or without its accents."""
    if attempt.kind != "words":
        return attempt.kind == "none" and NONE_FITS in exercise.accepted

    pos, typed = exercise.sentence.pos, [word.typed for word in unpack(attempt)]

    def forms(words: list[str]) -> set[str]:
        written = {fold(language.normalise(word, pos)) for word in words}
        return written | {fold(language.lemmatise(word, pos).lemma) for word in words}

    return bool(forms(typed) & forms(exercise.accepted) - {""})


def _read(file: File, use: str, language: Language) -> list[Exercise]:
    content, problems, found = read_sentences(file), Problems(file.name), []
    extras = [{fold(name).strip(): value for name, value in row.extra} for row in content.sentences]
    if not any("accepted" in extra for extra in extras):
        raise problems.fatal(
            None, Message("add a column “accepted”, with the right answers to each sentence.")
        )
    for row, extra in zip(content.sentences, extras, strict=True):
        line = content.lines.get(row.id)
        accepted = split_words(extra.get("accepted", ""))
        sentence = with_own(row._replace(extra=()), language)
        problems.refuse_garbled(line, accepted)
        with problems.at(line):
            for word in accepted:
                check_word(word)
        if not accepted:
            problems.add(
                line,
                Message("sentence {id} has no accepted answer. Give one, or “-” if none fits.", id=row.id),
            )
        kind = "practice" if use == "practice" else fold(extra.get("kind", "")) or _kind(sentence, accepted)
        if use != "practice" and kind not in ("attention", "known"):
            problems.add(
                line, Message("the kind of sentence {id} must be “attention” or “known”.", id=row.id)
            )
        if any(language.is_target(w, row.pos, sentence.own, row.form) for w in accepted):
            sentence = sentence._replace(own="")  # In "type the word [table]", the target is the answer.
        found.append(Exercise(kind, sentence, accepted, extra.get("feedback", "")))
    problems.check()
    return found


def _kind(sentence: Sentence, accepted: list[str]) -> str:
    """A check is explicit if it spells out its one answer."""
    written = {fold(word) for word in re.findall(r"\w+", "".join(sentence.parts))}
    return "attention" if len(accepted) == 1 and fold(accepted[0]) in written else "known"


def _giveaways(checks: list[Exercise], work: list[Sentence]) -> list[Message]:
    found, texts = [], {sentence.parts for sentence in work}
    if twins := [check.sentence.id for check in checks if check.sentence.parts in texts]:
        found.append(
            Message(
                "These checks are also among the sentences, so people may meet them twice: {ids}.",
                ids=listed(twins),
            )
        )
    if any(s.previous or s.next for s in work) and not all(
        c.sentence.previous or c.sentence.next for c in checks
    ):
        found.append(
            Message(
                "Some checks have no neighbouring sentences, which would give them away, so annotators are "
                "shown none at all. Fill the columns “previous” and “next” to show them again."
            )
        )
    return found
