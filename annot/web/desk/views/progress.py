"""Who has done what, and how much is left?"""

import streamlit as st

from annot.reports import charts
from annot.rounds.progress import Progress
from annot.rounds.round import ANSWERS
from annot.web.desk import parts, round_state, tables
from annot.web.desk.charts import draw
from annot.web.desk.visit import Visit

_CHARTED = 25


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Progress"), t("Who has done what, and how much is left?"))
    found = round_state.first_round(visit)
    _totals(visit, found)
    round_state.show(visit, ANSWERS)
    if found.annotators.empty:
        parts.nothing_yet(visit)
        parts.link(visit, "people", t("Invite annotators"))
        return
    _annotators(visit, found)
    round_state.in_hand(visit, ANSWERS)
    left, right = st.columns(2)
    with left:
        _coverage(visit, found)
    with right:
        _pace(visit, found)


def _totals(visit: Visit, found: Progress) -> None:
    t = visit.t
    pace = "—" if found.median_seconds is None else f"{visit.number(found.median_seconds, 1)} s"
    hours = "—" if found.hours_left is None else f"{visit.number(found.hours_left, 1)} h"
    left = visit.number(found.outlook.left, 0)
    figures = [
        (t("Sentences"), visit.number(found.sentences, 0), None),
        (t("Answers"), visit.number(found.answers, 0), t("Those that count in the gold.")),
        (t("Answers to come"), left, t("From the people who can still answer.")),
        (t("Median time"), pace, t("It shows once answers have been timed in the browser.")),
        (t("Work left"), hours, t("All annotators together, at the median pace.")),
    ]
    with st.container(horizontal=True):
        for label, value, hint in figures:
            st.metric(label, value, help=hint, border=True)


def _annotators(visit: Visit, found: Progress) -> None:
    t = visit.t
    parts.section(t("By annotator"))
    ranked = found.annotators.sort_values(["answered", "annotator"], ascending=[False, True])
    kinds = {"answered": t("Answered"), "skipped": t("Skipped"), "reported": t("Reported")}
    bars = ranked.head(_CHARTED).rename(columns=kinds).melt("annotator", list(kinds.values()))
    chart = charts.bars(
        bars[["annotator", "value", "variable"]], t("Sentences"), list(kinds.values()), counts=True
    )
    draw(visit, chart, "progress")
    if len(ranked) > _CHARTED:
        st.caption(
            t("The chart shows the {count} who have answered most. The table has everyone.", count=_CHARTED)
        )
    labels = {
        "annotator": t("Annotator"),
        **kinds,
        "median_seconds": t("Median seconds"),
        "last_answer": t("Last answer ({zone})", zone=visit.settings.time_zone),
    }
    if ranked["excluded"].any():
        labels["excluded"] = t("Excluded")
    tables.show(visit, "progress", ranked, labels)


def _coverage(visit: Visit, found: Progress) -> None:
    t, received = visit.t, found.coverage["answers"]
    parts.section(t("Coverage"))
    steps = received.value_counts().reindex(range(max(received, default=0) + 1), fill_value=0)
    draw(visit, charts.columns(steps.reset_index(), t("Answers received"), t("Sentences")), "coverage")
    labels = {"item": t("Sentence"), "target": t("Target"), "answers": t("Answers")}
    tables.show(visit, "coverage", found.coverage.sort_values("answers", kind="stable"), labels)


def _pace(visit: Visit, found: Progress) -> None:
    t, zone = visit.t, visit.settings.time_zone
    parts.section(t("Pace"))
    if found.pace.empty:
        st.caption(t("No answer has been given in a browser yet."))
        return
    hour = t("Hour ({zone})", zone=zone)
    draw(visit, charts.line(found.pace[["hour", "so_far"]], hour, t("Answers so far"), zone=zone), "pace")
    tables.show(visit, "pace", found.pace, {"hour": hour, "answers": t("Answers")})
