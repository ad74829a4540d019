"""How far do annotators agree, and are there enough of them?"""

import streamlit as st

from annot import agreement
from annot.agreement import Measure, figures
from annot.locale import Message
from annot.reports.labels import MEASURE_NAMES
from annot.web.desk import charts, parts
from annot.web.desk.visit import Visit

_CHARTED = 40
_MEANINGS = {
    "pairwise": Message(
        "Of all the words that two annotators gave for a sentence, the share that both gave."
    ),
    "mode_agreement": Message("The share of answers that hold their sentence’s most frequent substitute."),
    "alpha_masi": Message(
        "Agreement on whole answers, with partial credit: 0 is chance, 1 is identical answers."
    ),
    "alpha_choice": Message(
        "Agreement beyond chance on which of a target word’s substitutes suit each sentence."
    ),
}


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Agreement"),
        t("How far do annotators agree?"),
    )
    overall = visit.cached("agreement", lambda: agreement.agreement(visit.sets, intervals=True))
    for column, name in zip(st.columns(4), figures.MEASURES, strict=True):
        with column:
            parts.measure(visit, name, getattr(overall, name), t(_MEANINGS[name]))
    if not overall.items:
        parts.note(
            "info",
            t("Agreement needs two annotators on the same sentence. Invite more under People."),
        )
        return
    st.caption(
        t(
            "Over {items} sentences and {pairs} pairs of answers. Substitution has many right "
            "answers: eight careful annotators of English reach a pairwise agreement of 0.26 (data "
            "of Erk, McCarthy and Gaylord, 2013). The usual “α above 0.8” does not apply.",
            items=overall.items,
            pairs=overall.pairs,
        )
    )
    views = {
        "pos": t("By part of speech"),
        "word": t("By target word"),
        "enough": t("Do I have enough annotators?"),
    }
    view = st.segmented_control(
        t("Detail"),
        views,
        default="pos",
        required=True,
        format_func=views.__getitem__,
        key="detail",
        bind="query-params",
        label_visibility="collapsed",
    )
    if view == "enough":
        _enough(visit)
    else:
        _breakdown(visit, "pos" if view == "pos" else "word")


def _breakdown(visit: Visit, by: figures.Grouping) -> None:
    t = visit.t
    groups = figures.groups(visit.study.active.values(), by)
    found = visit.cached(
        ("agreement", by), lambda: agreement.agreement_by(visit.sets, groups, intervals=True)
    )
    named = {visit.pos(name) if by == "pos" else name: one for name, one in found.items()}
    titles = {name: t(MEASURE_NAMES[name]) for name in figures.MEASURES}
    chosen = st.selectbox(
        t("Measure"), list(titles), format_func=titles.__getitem__, key="measure", width=320
    )
    measures: list[tuple[str, Measure]] = [(label, getattr(one, chosen)) for label, one in named.items()]
    points = sorted(
        ((label, m.value, m.low, m.high, "") for label, m in measures if m.value is not None),
        key=lambda p: p[1],
    )
    if len(points) > _CHARTED:
        st.caption(t("The {charted} lowest; the table has them all.", charted=_CHARTED))
    if points:
        charts.intervals(points[:_CHARTED], f"{titles[chosen]} ({t('95% interval')})")
    columns = [t("Group"), t("Sentences"), *figures.MEASURES]
    columns += [f"{name} {end}" for name in figures.MEASURES for end in (t("low"), t("high"))]
    rows = []
    for label, one in named.items():
        four = [getattr(one, name) for name in figures.MEASURES]
        rows.append(
            [label, one.items, *(m.value for m in four), *(end for m in four for end in (m.low, m.high))]
        )
    parts.table(visit, f"agreement-by-{by}", columns, rows)
    st.caption(t("— is undefined: too few answers, or all the same."))


def _enough(visit: Visit) -> None:
    t = visit.t
    points = visit.cached("saturation", lambda: agreement.saturation(visit.sets))
    last, annotators = points[-1], t("Annotators")
    added = visit.number(last.new_substitutes, 2)
    st.write(
        t(
            "Annotator number {annotators} still adds **{added}** new substitutes per sentence. You "
            "have enough when the left curve flattens and the right one levels off before its last "
            "point, which is 1 by construction.",
            annotators=last.annotators,
            added=added,
        )
    )
    distinct, stable = (
        t("Distinct substitutes per sentence"),
        t("Mode already the final one"),
    )
    left, right = st.columns(2)
    with left:
        charts.line([(p.annotators, p.substitutes) for p in points], annotators, distinct)
    with right:
        charts.line([(p.annotators, p.mode_stability.value) for p in points], annotators, stable)
    columns = [
        annotators,
        t("Sentences"),
        distinct,
        t("Added by the last"),
        stable,
    ]
    parts.table(visit, "saturation", columns, [(*p[:4], p.mode_stability.value) for p in points])
