"""Who has done what, and how much is left?"""

from collections import Counter
from itertools import accumulate

import streamlit as st

from annot.rounds.progress import Progress, progress
from annot.web.desk import charts, controls, parts
from annot.web.desk.visit import Visit

_CHARTED = 40


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Progress"),
        t("Who has done what, and how much is left?"),
    )
    found = visit.cached("progress", lambda: progress(visit.study))
    _totals(visit, found)
    controls.round_state(visit, "answers", visit.study.held)
    if not found.contributions:
        parts.nothing_yet(visit)
        invite = t("Invite annotators")
        st.html(f'<a class="next" href="{visit.site.prefix}/people">{invite} →</a>')
        return
    _annotators(visit, found)
    left, right = st.columns(2)
    with left:
        _coverage(visit, found)
    with right:
        _pace(visit, found)


def _totals(visit: Visit, found: Progress) -> None:
    t = visit.t
    unknown = t("It shows once answers have been timed in the browser.")
    hours = t("All annotators together, at the median pace.")
    pace, left = found.median_seconds, found.hours_left
    figures = [
        (t("Sentences"), visit.number(found.sentences, 0), None),
        (t("Answers"), visit.number(found.answers, 0), None),
        (t("Answers to come"), visit.number(found.left, 0), None),
        (t("Median time"), "—" if pace is None else f"{visit.number(pace, 1)} s", unknown),
        (t("Work left"), "—" if left is None else f"{visit.number(left, 1)} h", hours),
    ]
    with st.container(horizontal=True):
        for label, value, hint in figures:
            st.metric(label, value, help=hint, border=True)


def _annotators(visit: Visit, found: Progress) -> None:
    t = visit.t
    parts.section(t("By annotator"))
    ranked = sorted(found.contributions, key=lambda c: (-c.answered, c.person.name))
    kinds = [t("Answered"), t("Skipped"), t("Reported")]
    bars = [
        (c.person.name, n, kind) for c in ranked[:_CHARTED] for n, kind in zip(c[1:4], kinds, strict=True)
    ]
    charts.bars(bars, t("Sentences"), kinds, counts=True)
    columns = [
        t("Annotator"),
        *kinds,
        t("Median seconds"),
        t("Last answer"),
        t("Excluded"),
    ]
    rows = [
        (c.person.name, *c[1:4], c.median_seconds, parts.moment(visit, c.last_at), bool(c.person.excluded))
        for c in ranked
    ]
    parts.table(visit, "progress", columns, rows)


def _coverage(visit: Visit, found: Progress) -> None:
    t, targets = visit.t, visit.study.targets
    parts.section(t("Coverage"))
    counts = Counter(found.coverage.values())
    steps = [(n, counts[n]) for n in range(max(counts, default=0) + 1)]
    charts.columns(steps, t("Answers received"), t("Sentences"))
    rows = [
        (item, targets[item], n) for item, n in sorted(found.coverage.items(), key=lambda entry: entry[1])
    ]
    parts.table(visit, "coverage", [t("Sentence"), t("Target"), t("Answers")], rows)


def _pace(visit: Visit, found: Progress) -> None:
    t = visit.t
    parts.section(t("Pace"))
    if not found.by_hour:
        st.caption(t("No answer has been given in a browser yet."))
        return
    hours, counts = zip(*sorted(found.by_hour.items()), strict=True)
    charts.line(
        list(zip(hours, accumulate(counts), strict=True)),
        "",
        t("Answers so far"),
        time=True,
    )
    rows = [(parts.moment(visit, hour), count) for hour, count in zip(hours, counts, strict=True)]
    parts.table(visit, "pace", [t("Hour"), t("Answers")], rows)
