"""The leaderboard as a chart and a table, for organisers and, once published, for participants."""

from functools import partial

import streamlit as st

from annot.locale import Message
from annot.scoring.scores import Measure
from annot.task import leaderboard
from annot.task.leaderboard import Entry, Standing
from annot.web.desk import charts, parts
from annot.web.desk.visit import Visit, edition_reads
from exports.runs import Run

MEASURES: tuple[Measure, ...] = ("best", "oot", "best_mode", "oot_mode", "best_norm", "oot_norm", "gap")
_MEANINGS = {
    "best": Message("The share of the gold’s weight that the first guess earns."),
    "oot": Message("The share of the gold’s weight that the first ten guesses earn."),
    "best_mode": Message("How often the first guess is the heaviest substitute."),
    "oot_mode": Message("How often the heaviest substitute is among the ten."),
    "best_norm": Message("best, out of the most that one guess could earn."),
    "oot_norm": Message("oot, out of the most that ten guesses could earn."),
    "gap": Message("How close the order of the guesses is to the gold’s own."),
}


def field(visit: Visit, *, submitted: bool) -> list[tuple[leaderboard.Kind, Run]]:
    compute = partial(leaderboard.contestants, visit.db, submitted=submitted)
    return visit.cached(("field", submitted), compute, "neither")


def entries(visit: Visit, release: str | None, graded: bool, *, submitted: bool = True) -> list[Entry]:
    return visit.cached(
        ("entries", release, graded, submitted),
        partial(leaderboard.score_all, field(visit, submitted=submitted), visit.edition(release), graded),
        edition_reads(release),
    )


def name_of(visit: Visit, entry: Entry) -> str:
    kind = kind_names(visit)[entry.kind]
    return entry.run.name if entry.kind == "run" else f"{entry.run.name} [{kind}]"


def kind_names(visit: Visit) -> dict[str, str]:
    return {"run": "run", "baseline": "baseline", "ceiling": visit.t("ceiling")}


def choose(visit: Visit, release: str | None) -> tuple[bool, Measure]:
    """Which gold, where the edition has two, and which measure."""
    edition = visit.edition(release)
    graded = bool(edition.gold(graded=True)) and (
        not edition.gold() or st.toggle(visit.t("Graded gold"), key="graded")
    )
    default = MEASURES.index("best_norm" if graded else "best")
    return graded, st.selectbox(visit.t("Measure"), MEASURES, default, key=f"ranked-by-{graded}", width=160)


def draw(
    visit: Visit, release: str | None, graded: bool, measure: Measure, *, submitted: bool = True
) -> None:
    t, kinds = visit.t, kind_names(visit)
    scored = entries(visit, release, graded, submitted=submitted)
    standings = visit.cached(
        ("standings", release, graded, submitted, measure),
        partial(leaderboard.standings, scored, measure),
        edition_reads(release),
    )
    st.caption(
        f"{t(_MEANINGS[measure])} "
        + t("Lines are 95% intervals. Ceilings were built from the gold: they are not systems.")
    )
    points = [
        (name_of(visit, s.entry), s.value, *(s.interval or (None, None)), kinds[s.entry.kind])
        for s in standings
    ]
    charts.intervals(points, measure, list(kinds.values()))
    columns = [
        t("Rank"),
        "Run",
        t("Kind"),
        measure,
        t("low"),
        t("high"),
        t("Level with"),
    ]
    others = [other for other in MEASURES if other != measure]
    rows = [_row(s, kinds[s.entry.kind], others) for s in standings]
    columns += others
    if graded:
        shares = visit.cached(
            ("rated", release, submitted, measure),
            lambda: leaderboard.rated_shares(visit.db, visit.edition(release), [s.entry for s in standings]),
            edition_reads(release),
        )
        columns.insert(7, t("Guesses rated"))
        rows = [[*row[:7], share, *row[7:]] for row, share in zip(rows, shares, strict=True)]
    parts.table(visit, "leaderboard", columns, rows, latex=True)
    st.caption(
        t(
            "“Level with” lists the ranks from which a run does not differ significantly (paired "
            "test over target words, p ≥ 0.05, uncorrected)."
        )
    )
    st.text(scored[0].score.signature)


def _row(standing: Standing, kind: str, others: list[Measure]) -> list[object]:
    level = None if standing.level_with is None else _spans(standing.level_with)
    figures = [getattr(standing.entry.score.figures, other) for other in others]
    return [
        standing.rank,
        standing.entry.run.name,
        kind,
        standing.value,
        *(standing.interval or (None, None)),
        level,
        *figures,
    ]


def _spans(ranks: list[int]) -> str:
    """`1–4, 7`"""
    spans: list[list[int]] = []
    for rank in sorted(set(ranks)):
        if spans and spans[-1][-1] == rank - 1:
            spans[-1][1:] = [rank]
        else:
            spans.append([rank])
    return ", ".join("–".join(map(str, span)) for span in spans)
