"""A campaign's records laid out as tables, for export."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from sqlite_utils import Database

from annot.gold.counted import Study
from annot.gold.graded import Graded, Grading
from annot.rounds.answer import Word, unpack
from db import answers, sentences
from db.decisions import Decision
from db.people import Person
from exports.gold import GoldLine, item_order
from exports.tables.rows import Value


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[Value]]


def of_answers(study: Study, pseudonyms: bool) -> Table:
    """The standing answers. `substitute` is the lemma after review; `status` says whether it counts."""

    def rows() -> Iterator[Sequence[Value]]:
        places = {
            s.n: n for n, s in enumerate(sorted(study.sentences.values(), key=lambda s: item_order(s.id)))
        }
        names = {n: _name(person, pseudonyms) for n, person in study.people.items()}
        for answer in sorted(study.answers, key=lambda a: (places[a.sentence], names[a.person])):
            who = (names[answer.person], study.sentences[answer.sentence].id)
            when = _when(answer.ms, answer.at, pseudonyms)
            if answer.kind == "none":
                yield (*who, "", "", study.left_out(answer) or "none", "", *when)
            for use in study.uses(answer):
                yield (*who, use.lemma or use.word.lemma, use.word.typed, use.status, use.word.flag, *when)

    return Table(["annotator", "item", "substitute", "typed", "status", "flag", "seconds", "time"], rows())


def of_history(db: Database, study: Study) -> Table:
    """Every entry ever received, replaced ones, skips and reports included, in order of arrival."""
    rows = (
        (
            study.people[a.person].name,
            study.sentences[a.sentence].id,
            a.kind,
            *word,
            a.comment,
            *_when(a.ms, a.at),
        )
        for a in list(answers.history(db))
        for word in unpack(a) or [Word("", "", "")]
    )
    return Table(["annotator", "item", "kind", "typed", "lemma", "flag", "comment", "seconds", "time"], rows)


def of_ratings(grading: Grading, pseudonyms: bool) -> Table:
    rows = []
    for rating in grading.ratings:
        pair, person = grading.pairs[rating.pair], grading.people[rating.person]
        sentence = grading.sentences[pair.sentence]
        status = "withdrawn" if sentence.withdrawn else "excluded" if person.excluded else "counted"
        when = _when(rating.ms, rating.at, pseudonyms)
        rows.append((_name(person, pseudonyms), sentence.id, pair.substitute, rating.rating, status, *when))
    rows.sort(key=lambda row: (item_order(row[1]), row[2], row[0]))
    return Table(["annotator", "item", "substitute", "rating", "status", "seconds", "time"], rows)


def of_gold(lines: Iterable[GoldLine]) -> Table:
    rows = (
        (line.item, line.target, word, weight)
        for line in sorted(lines, key=lambda line: item_order(line.item))
        for word, weight in sorted(line.weights, key=lambda entry: (-entry[1], entry[0]))
    )
    return Table(["item", "target", "substitute", "weight"], rows)


def of_pool(pool: Iterable[Graded]) -> Table:
    return Table(Graded._fields, sorted(pool, key=lambda pair: (item_order(pair.item), pair.substitute)))


def of_sentences(db: Database) -> Table:
    rows = (
        (s.id, s.lemma, s.pos, f"{s.before}<head>{s.form}</head>{s.after}", s.target)
        for s in sentences.active(db)
    )
    return Table(["id", "lemma", "pos", "sentence", "target"], rows)


def of_decisions(study: Study, decisions: Iterable[Decision]) -> Table:
    def name(n: int | None) -> str:
        return study.people[n].name if n else ""

    rows = (
        (
            d.n,
            *d.ruling[:4],
            study.sentences[d.ruling.sentence].id if d.ruling.sentence else "",
            d.ruling.target,
            name(d.ruling.annotator),
            name(d.author),
            timestamp(d.at),
            d.reason,
            name(d.undone_by),
            timestamp(d.undone_at) if d.undone_at else "",
        )
        for d in decisions
    )
    columns = (
        "decision action word typed replacement item target annotator author time reason undone_by undone_at"
    )
    return Table(columns.split(), rows)


@lru_cache(maxsize=1)  # The rows of an import share their time.
def timestamp(at: int) -> str:
    return f"{datetime.fromtimestamp(at // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _name(person: Person, pseudonyms: bool) -> str:
    return person.pseudonym if pseudonyms else person.name


def _when(ms: int | None, at: int, pseudonyms: bool = False) -> tuple[float | None, str]:
    # Who worked at what hour can tell who they are.
    return None if ms is None else ms / 1000, "" if pseudonyms else timestamp(at)
