"""How far do raters agree, and on what do they not?"""

from functools import partial

import streamlit as st

from annot import agreement
from annot.agreement import figures
from annot.gold import graded
from annot.locale import Message
from annot.reports.catalogue import Request
from annot.reports.labels import MEASURE_NAMES
from annot.web.desk import charts, parts
from annot.web.desk.visit import Visit

_DISPUTED = 200
_CHARTED = 40
_FEW_RATINGS = 20
_MEANINGS = {
    "alpha_ordinal": Message("Agreement beyond chance, taking ratings as ranks: 0 is chance, 1 is perfect."),
    "alpha_interval": Message("The same, taking the steps of the scale as equal."),
    "spearman": Message("How alike two raters order the substitutes, whatever their severity."),
}


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Ratings"), t("How far do raters agree?"))
    if not any(visit.grading.given.values()):
        parts.note(
            "info",
            t("There are no ratings yet. Open the round under Pool, or import some."),
        )
        return
    ratings = visit.cached("ratings", lambda: agreement.Ratings.of(visit.grading.given), "ratings")
    overall = visit.cached("rating agreement", partial(agreement.rating_agreement, ratings), "ratings")
    for column, name in zip(st.columns(3), figures.RATING_MEASURES, strict=True):
        with column:
            parts.measure(visit, name, getattr(overall, name), t(_MEANINGS[name]))
    pool = visit.grading.pool
    zero, never = sum(pair.mean == 0 for pair in pool), sum(pair.mean is None for pair in pool)
    st.caption(
        t(
            "Pairs: {count}. Rated twice or more: {rated}. Rated 0 by all: {zero}. Never rated: {never}.",
            count=len(pool),
            rated=overall.rated,
            zero=zero,
            never=never,
        )
    )
    if visit.grading.gold:
        parts.download(visit, t("Graded gold file"), "graded", Request("graded"), primary=True)
    _raters(visit, ratings)
    _against_counts(visit)
    _disputed(visit, ratings)


def _raters(visit: Visit, ratings: agreement.Ratings) -> None:
    t = visit.t
    parts.section(t("Raters"))
    raters = visit.cached("raters", partial(agreement.rater_agreement, ratings), "ratings")
    severity = t("Difference from the others")
    bars = sorted(
        ((r.rater, r.severity.value, "") for r in raters if r.severity.value is not None),
        key=lambda bar: bar[1],
    )
    if bars:
        charts.bars(bars[:_CHARTED], severity)
    st.caption(t("Severity: a rater below 0 gives lower ratings than the others, on the same pairs."))
    few = [r.rater for r in raters if r.ratings < _FEW_RATINGS and r.spearman.value is not None]
    if few:
        names = ", ".join(few[:_CHARTED])
        parts.note(
            "warning",
            t(
                "Every two raters weigh the same in ρ, however few pairs they share, so trust α for "
                "now. Under {few_ratings} ratings: {names}.",
                few_ratings=_FEW_RATINGS,
                names=names,
            ),
        )
    rows = [(r.rater, r.ratings, r.severity.value, r.spearman.value) for r in raters]
    parts.table(
        visit,
        "raters",
        [t("Rater"), t("Ratings"), severity, t(MEASURE_NAMES["spearman"])],
        rows,
    )


def _against_counts(visit: Visit) -> None:
    t = visit.t
    parts.section(t("Against the first round"))
    release = parts.choose_release(visit, t("First gold"), "counts-release", latest=True)
    rows = graded.by_count(visit.grading.pool, visit.edition(release).gold())
    count, mean = (
        t("Annotators who gave the word"),
        t("Mean rating"),
    )
    charts.line([row[:2] for row in rows], count, mean)
    parts.table(visit, "ratings-by-count", [count, mean, t("Pairs")], rows)


def _disputed(visit: Visit, ratings: agreement.Ratings) -> None:
    t, given = visit.t, visit.grading.given
    parts.section(t("The most disputed pairs"))
    sentences = {sentence.id: sentence for sentence in visit.grading.sentences.values()}
    rows = [
        (
            p.substitute,
            parts.excerpt(sentences[p.sentence]),
            p.mean,
            p.spread.value,
            ", ".join(f"{who} {n}" for who, n in sorted(given[p[:2]].items())),
        )
        for p in agreement.rated_pairs(ratings, _DISPUTED)
        if p.spread.value
    ]
    if not rows:
        st.caption(t("No pair has two different ratings."))
        return
    columns = [
        t("Substitute"),
        t("Sentence"),
        t("Mean"),
        t("Standard deviation"),
        t("Ratings"),
    ]
    parts.table(visit, "disputed", columns, rows)
