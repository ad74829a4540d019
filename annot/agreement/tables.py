"""A campaign's tables of agreement, as the command, the pages, a release and a notebook all get them.

A figure that the data do not define is NaN, and `reasons.undefined` says why.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from sqlite_utils import Database

from annot.agreement import measures, ratings, reasons
from annot.agreement.annotators import between
from annot.agreement.answer_sets import AnswerSets, encoded
from annot.agreement.arrays import Ints, encode
from annot.agreement.flags import by_annotator
from annot.campaign import groups
from annot.errors import Refusal
from annot.gold.counted import Study
from annot.gold.graded import Grading
from annot.locale import SOURCE, Message
from db.people import Person
from db.sentences import Sentence

MEASURES = measures.MEASURES
RATING_MEASURES = ratings.MEASURES
NO_GROUP = ""

_FIELDS = {"pos": "pos", "word": "target", "item": "id"}
_EXPLAINED = (*MEASURES, *RATING_MEASURES, "hit_rate", "others_hit_rate", "flagged", "severity")

Place = TypeVar("Place")
Given = TypeVar("Given")


def load(db: Database, by: str | None = None, ratings: bool = False) -> pd.DataFrame:
    """Any of the tables, for whoever wants only one."""
    return of_ratings(Grading.load(db), by) if ratings else of_study(db, Study.load(db), by)


def of_study(db: Database, study: Study, by: str | None) -> pd.DataFrame:
    """As `of_answers`, or by annotator: those who are not excluded, by falling agreement."""
    if by != "annotator":
        return of_answers(study, by)
    table = by_annotator(db, study)
    worked = (table["answers"] + table["none_fits"] > 0) | table["flagged"].notna()
    table = table[worked & ~table.pop("excluded").astype(bool)]
    table["reasons"] = table["reasons"].map(lambda found: list(map(str, found)))
    return table.sort_values(["pairwise", "annotator"], ascending=[False, True], ignore_index=True)


def of_answers(study: Study, by: str | None = None) -> pd.DataFrame:
    """One row, or a row for each part of speech (pos), word, item, group of people, or value of an extra column."""
    if by == "group":
        by_group = _by_group(study.sets_of(study.comparable), study.people.values())
        found = {name: _overall(AnswerSets.of(sets, study.targets)) for name, sets in by_group.items()}
        return _with_groups(found, study.people.values(), _overall(AnswerSets.of({}, {})))
    sets = encoded(study)
    if by is None:
        return _overall(sets)
    names, part = _parts(study.active.values(), by, sets.sentences)
    return _named(measures.measured(sets, part, len(names), intervals=by != "item"), by, names)


def of_ratings(grading: Grading, by: str | None = None) -> pd.DataFrame:
    """The same for the second round. By annotator, it has a row for each rater."""
    if by == "group":
        by_group = _by_group(grading.comparable, grading.people.values())
        found = {name: _overall_ratings(given) for name, given in by_group.items()}
        return _with_groups(found, grading.people.values(), _overall_ratings({}))
    if by is None:
        return _overall_ratings(grading.given)
    listed = ratings.listed(grading.given)
    if by == "annotator":
        return ratings.by_rater(listed)
    names, part = _parts(grading.sentences.values(), by, listed["item"].tolist())
    return _named(ratings.measured(listed, part, len(names)), by, names)


def between_groups(study: Study) -> pd.DataFrame:
    """Pairwise agreement between each two groups, both ways round, and of each with itself."""
    sets = AnswerSets.of(study.sets_of(study.comparable), study.targets)
    present = set(sets.annotators)
    return between(sets, {p.name: p.group or NO_GROUP for p in study.people.values() if p.name in present})


def between_rater_groups(grading: Grading) -> pd.DataFrame:
    """For each two groups, the mean of Spearman's ρ over the `couples` of one rater from each."""
    group = {person.name: person.group or NO_GROUP for person in grading.people.values()}
    couples = ratings.correlations(ratings.listed(grading.comparable).assign(part=0))
    rows = [
        (*sorted([group[a], group[b]]), rho) for a, b, rho in couples[["first", "second", "rho"]].to_numpy()
    ]
    table = pd.DataFrame(rows, columns=["first", "second", "rho"]).astype({"rho": float})
    return table.groupby(["first", "second"])["rho"].agg(couples="size", spearman="mean").reset_index()


def if_excluded(study: Study, people: Iterable[Person], excluded: bool) -> pd.DataFrame:
    """Agreement and the gold's size: a row for now, and one for after these people are excluded or restored."""
    changed = {person.n: person._replace(excluded=excluded) for person in people}
    rows = [
        _overall(encoded(state), intervals=False).assign(
            gold_sentences=len(state.gold), gold_entries=sum(len(line.weights) for line in state.gold)
        )
        for state in (study, replace(study, people=study.people | changed))
    ]
    return pd.concat(rows, ignore_index=True)[[*MEASURES, "gold_sentences", "gold_entries"]]


def extra_columns(sentences: Iterable[Sentence]) -> list[str]:
    """The organiser's own columns, by which agreement can be broken down."""
    names = dict.fromkeys(name for sentence in sentences for name, _ in sentence.extra)
    return [name for name in names if name not in (*_FIELDS, "annotator", "group")]


def group_label(name: str | None, models: bool) -> Message:
    return groups.label(name, models) if name else Message("No group")


def labelled(table: pd.DataFrame, people: Iterable[Person], tongue: str = SOURCE) -> pd.DataFrame:
    """A table by annotator or by group for people to read: models are named so, and no group is no column."""
    labels = {p.group or NO_GROUP: group_label(p.group, p.model).text(tongue) for p in people}
    table = table.drop(columns=["model", "models"], errors="ignore")
    if list(labels) == [NO_GROUP] and "annotator" in table:
        return table.drop(columns="group")
    named = [column for column in ("group", "first", "second") if column in table]
    return table.assign(**{column: table[column].fillna(NO_GROUP).map(labels) for column in named})


def as_json(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Plain values, with `intervals` for those that have one and `undefined` giving the reason for each null."""
    found = []
    for row in table.astype(object).where(table.notna(), None).to_dict("records"):
        ends = {m: [row.pop(f"{m}_low"), row.pop(f"{m}_high")] for m in MEASURES if f"{m}_low" in row}
        undefined = {m: str(reasons.undefined(m, row)) for m in _EXPLAINED if m in row and row[m] is None}
        intervals = {measure: pair for measure, pair in ends.items() if None not in pair}
        found.append(
            {str(key): value for key, value in row.items()} | {"intervals": intervals, "undefined": undefined}
        )
    return found


def _overall(sets: AnswerSets, *, intervals: bool = True) -> pd.DataFrame:
    return measures.measured(sets, np.zeros(len(sets.sentences), np.int64), 1, intervals=intervals)


def _overall_ratings(given: ratings.Given) -> pd.DataFrame:
    listed = ratings.listed(given)
    return ratings.measured(listed, np.zeros(len(listed), np.int64), 1)


def _parts(sentences: Iterable[Sentence], by: str, items: Iterable[str]) -> tuple[tuple[str, ...], Ints]:
    """The parts' names, and the part of each of these sentence ids."""
    used = [sentence for sentence in sentences if not sentence.withdrawn]
    if by in _FIELDS:
        labels = [getattr(sentence, _FIELDS[by]) for sentence in used]
    elif by in (extra := extra_columns(used)):
        labels = [dict(sentence.extra).get(by, "") for sentence in used]
    else:
        raise Refusal(
            "Agreement cannot be broken down by “{by}”. Choose among: {choices}",
            by=by,
            choices=", ".join([*_FIELDS, "annotator", "group", *extra]),
        )
    names, codes = encode(labels)
    part = dict(zip((sentence.id for sentence in used), codes.tolist(), strict=True))
    return names, np.array([part[item] for item in items], np.int64)


def _named(table: pd.DataFrame, by: str, names: tuple[str, ...]) -> pd.DataFrame:
    table.insert(0, f"{by}_value" if by in (*table, "intervals", "undefined") else by, list(names))
    return table


def _by_group(
    given: Mapping[Place, Mapping[str, Given]], people: Iterable[Person]
) -> dict[str, dict[Place, dict[str, Given]]]:
    """Answers or ratings, by place and person, sorted into the people's groups."""
    group = {person.name: person.group or NO_GROUP for person in people}
    found: dict[str, dict[Place, dict[str, Given]]] = defaultdict(lambda: defaultdict(dict))
    for place, by_person in given.items():
        for name, one in by_person.items():
            found[group[name]][place][name] = one
    return dict(sorted(found.items()))


def _with_groups(
    found: dict[str, pd.DataFrame], people: Iterable[Person], like: pd.DataFrame
) -> pd.DataFrame:
    member = {person.group or NO_GROUP: person for person in people}
    about = pd.DataFrame(
        [(name, bool(member[name].model), bool(member[name].group_counts)) for name in found],
        columns=["group", "models", "in_gold"],
    )
    return about.join(pd.concat([like.head(0), *found.values()], ignore_index=True))
