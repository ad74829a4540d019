"""A campaign's tables of agreement, as the command, the pages, a release and a notebook all get them.

A figure that the data do not define is NaN, and `reasons.undefined` says why.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sqlite_utils import Database

from annot.agreement import measures, ratings, reasons
from annot.agreement.annotators import between
from annot.agreement.answer_sets import AnswerSets, encoded
from annot.agreement.arrays import encode
from annot.agreement.flags import by_annotator
from annot.agreement.ratings import Ratings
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


def of(db: Database, work: Study | Grading, by: str | None = None) -> pd.DataFrame:
    """Any table of either round. Annotators are those who are not excluded, by falling agreement."""
    if isinstance(work, Grading):
        return of_ratings(work, by)
    if by != "annotator":
        return of_answers(work, by)
    table = by_annotator(db, work)
    worked = (table["answers"] + table["none_fits"] > 0) | table["flagged"].notna()
    table = table[worked & ~table.pop("excluded").astype(bool)]
    table["reasons"] = table["reasons"].map(lambda found: list(map(str, found)))
    return table.sort_values(["pairwise", "annotator"], ascending=[False, True], ignore_index=True)


def of_answers(study: Study, by: str | None = None) -> pd.DataFrame:
    """One row, or a row for each part of speech (pos), word, item, group of people, or value of an extra column."""
    if by == "group":
        given = study.sets_of(study.comparable)
        return _by_group(given, study.people.values(), lambda own: _overall(AnswerSets(own, study.targets)))
    sets = encoded(study)
    if by is None:
        return _overall(sets)
    names, part = _parts(study.active.values(), by)
    numbers = np.array([part[item] for item in sets.sentences], int)
    return _named(measures.measured(sets, numbers, len(names), intervals=by != "item"), by, names)


def of_ratings(grading: Grading, by: str | None = None) -> pd.DataFrame:
    """The same for the second round. By annotator, it has a row for each rater."""
    if by == "group":
        return _by_group(grading.comparable, grading.people.values(), lambda own: Ratings(own).measured())
    if by is None:
        return Ratings(grading.given).measured()
    if by == "annotator":
        return Ratings(grading.given).by_rater()
    names, part = _parts(grading.sentences.values(), by)
    return _named(Ratings(grading.given, part).measured(len(names)), by, names)


def between_groups(work: Study | Grading) -> pd.DataFrame:
    """For each two groups, and each with itself: pairwise agreement, both ways round or, for ratings, the mean
    of Spearman's ρ over the `couples` of one rater from each.
    """
    group = {person.name: person.group or NO_GROUP for person in work.people.values()}
    if isinstance(work, Study):
        sets = AnswerSets(work.sets_of(work.comparable), work.targets)
        return between(sets, {name: group[name] for name in sets.annotators})
    given = Ratings(work.comparable)
    sides = [group[name] for name in given.raters]
    rows = [
        (*sorted([sides[a], sides[b]]), rho) for _, a, b, rho in given.correlations.itertuples(index=False)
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


def labelled(table: pd.DataFrame, people: Iterable[Person], tongue: str = SOURCE) -> pd.DataFrame:
    """A table by annotator or by group for people to read: models are named so, and no group is no column."""
    labels = {p.group: groups.label(p.group, p.model).text(tongue) for p in people if p.group}
    table = table.drop(columns=["model", "models"], errors="ignore")
    if not labels and "annotator" in table:
        return table.drop(columns="group")
    labels[NO_GROUP] = Message("No group").text(tongue)
    named = [column for column in ("group", "first", "second") if column in table]
    return table.assign(**{column: table[column].fillna(NO_GROUP).map(labels) for column in named})


def as_json(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """Plain values, with `intervals` for those that have one and `undefined` giving the reason for each null."""
    found = []
    for row in table.astype(object).where(table.notna(), None).to_dict("records"):
        ends = {m: [row.pop(f"{m}_low"), row.pop(f"{m}_high")] for m in MEASURES if f"{m}_low" in row}
        undefined = {m: str(reasons.undefined(m, row)) for m in _EXPLAINED if m in row and row[m] is None}
        intervals = {measure: pair for measure, pair in ends.items() if None not in pair}
        found.append({**row, "intervals": intervals, "undefined": undefined})
    return found


def _overall(sets: AnswerSets, *, intervals: bool = True) -> pd.DataFrame:
    return measures.measured(sets, np.zeros(len(sets.sentences), np.int64), 1, intervals=intervals)


def _parts(sentences: Iterable[Sentence], by: str) -> tuple[list[str], dict[str, int]]:
    """The parts' names, and the number of each sentence's part, by its id."""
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
    return names, dict(zip((sentence.id for sentence in used), codes.tolist(), strict=True))


def _named(table: pd.DataFrame, by: str, names: list[str]) -> pd.DataFrame:
    table.insert(0, f"{by}_value" if by in (*table, "intervals", "undefined") else by, names)
    return table


def _by_group(
    given: Mapping[Any, Mapping[str, Any]], people: Collection[Person], measure: Callable[[Any], pd.DataFrame]
) -> pd.DataFrame:
    """A row for each group: the measure of its members' answers or ratings, which are by place and person."""
    group = {person.name: person.group or NO_GROUP for person in people}
    found: dict[str, dict[Any, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    for place, by_person in given.items():
        for name, one in by_person.items():
            found[group[name]][place][name] = one
    about = sorted(
        {(group[p.name], bool(p.model), bool(p.group_counts)) for p in people if group[p.name] in found}
    )
    figures = pd.concat(
        [measure({}).head(0), *(measure(found[name]) for name, _, _ in about)], ignore_index=True
    )
    return pd.DataFrame(about, columns=["group", "models", "in_gold"]).join(figures)
