"""How far do annotators agree, and are there enough of them?"""

import pandas as pd
import streamlit as st

from annot.agreement import growth, reasons
from annot.agreement import tables as agreement
from annot.locale import Message
from annot.reports import charts
from annot.reports.labels import MEASURE_NAMES
from annot.web.desk import parts, tables
from annot.web.desk.charts import choose_detail, draw, figures
from annot.web.desk.choices import choice
from annot.web.desk.visit import Visit

_MEANINGS = {
    "pairwise": Message(
        "Of all the words that two annotators gave for a sentence, the share that both gave."
    ),
    "mode_agreement": Message("The share of answers that hold their sentence’s commonest substitute."),
    "alpha_masi": Message(
        "Agreement on whole answers, with partial credit: 0 is chance, 1 is identical answers."
    ),
    "alpha_choice": Message(
        "Agreement beyond chance on which of a target word’s substitutes suit each sentence."
    ),
}


def show(visit: Visit) -> None:
    t, study = visit.t, visit.study
    parts.heading(t("Agreement"), t("How far do annotators agree?"))
    if not study.answers:
        parts.nothing_yet(visit)
        return
    overall = _table(visit, None)
    figures(visit, overall, _MEANINGS)
    details = {}
    if items := overall["items"].item():
        _remarks(visit, overall, items)
        details = {"pos": t("By part of speech"), "word": t("By target word")}
        extras = visit.cached("extra columns", lambda: agreement.extra_columns(study.active.values()))
        details |= {"column": t("By your own columns")} if extras else {}
        details |= {"enough": t("Do I have enough annotators?")}
    else:
        parts.note(
            "info",
            t("Agreement needs two answers that count for the same sentence, and no sentence has them yet."),
        )
    if any(person.group for person in study.people.values()):
        details["group"] = t("By group of people")
    if not details:
        return
    detail = choose_detail(visit, details)
    if detail == "enough":
        _enough(visit)
    elif detail == "group":
        _groups(visit)
    elif detail == "column":
        found = _table(visit, st.selectbox(t("Column"), extras, key="column", width=320))
        _breakdown(visit, found, t("Value"), "column")
    elif detail == "word":
        _breakdown(visit, _table(visit, "word"), t("Target word"), "word")
    else:
        found = _table(visit, "pos")
        _breakdown(visit, found.assign(pos=found["pos"].map(visit.pos)), t("Part of speech"), "pos")


def _table(visit: Visit, by: str | None) -> pd.DataFrame:
    return visit.cached(("agreement", by), lambda: agreement.of_answers(visit.study, by))


def _remarks(visit: Visit, overall: pd.DataFrame, items: int) -> None:
    t = visit.t
    remarks = [
        t.plural("Measured on {count:,} sentence.", "Measured on {count:,} sentences.", count=items),
        t(
            "Substitution has many right answers: eight careful annotators of English reach a pairwise "
            "agreement of 0.26 (data of Erk, McCarthy and Gaylord, 2013). The usual “α above 0.8” does not "
            "apply."
        ),
    ]
    if overall["pairwise_low"].isna().all():
        remarks.append(t(reasons.NO_INTERVAL))
    st.caption(" ".join(remarks))


def _breakdown(visit: Visit, found: pd.DataFrame, heading: str, name: str) -> None:
    """The first column names the rows."""
    t = visit.t
    titles = {measure: t(MEASURE_NAMES[measure]) for measure in agreement.MEASURES}
    measure = choice(visit, t("Measure"), titles, "measure", width=320)
    named = found.rename(columns={found.columns[0]: "name"}).replace({"name": {"": t("(empty)")}})
    if named[measure].count() > charts.MOST_ROWS:
        st.caption(
            t("The chart shows the {charted} lowest; the table has them all.", charted=charts.MOST_ROWS)
        )
    if named[measure].count():
        draw(visit, charts.agreement(named, measure, t), f"agreement-by-{name}")
    labels = {"name": heading, "items": t("Sentences"), measure: titles[measure]}
    labels |= {f"{measure}_low": t("95%: from"), f"{measure}_high": t("95%: to"), **titles}
    tables.show(visit, f"agreement-by-{name}", named, labels, latex=True)
    if named.isna().any(axis=None):
        st.caption(t("A dash means that there are too few answers for a figure, or that all are the same."))


def _groups(visit: Visit) -> None:
    t, people = visit.t, visit.study.people.values()
    within = agreement.labelled(_table(visit, "group"), people, visit.tongue)
    if len(within) > 1:
        parts.section(t("Between groups"))
        st.caption(
            t("Each answer of one group is compared with each answer of the other to the same sentence.")
        )
        between = visit.cached("between groups", lambda: agreement.between_groups(visit.study))
        once = between["first"] <= between["second"]
        between = agreement.labelled(between, people, visit.tongue)
        order, title = within["group"].tolist(), t(MEASURE_NAMES["pairwise"])
        chart = charts.heat_map(between[["first", "second", "pairwise"]], order, order, title, ".2f")
        draw(visit, chart, "agreement-between-groups")
        labels = {"first": t("Group"), "second": t("With"), "items": t("Sentences"), "pairwise": title}
        tables.show(visit, "agreement-between-groups", between[once], labels, latex=True)
    parts.section(t("Within each group"))
    _breakdown(visit, within, t("Group"), "group")
    if outside := within.loc[~within["in_gold"].astype(bool), "group"].tolist():
        parts.note(
            "info",
            t(
                "Not in the gold, nor in the figures at the top of this page: {groups}.",
                groups=", ".join(outside),
            ),
        )


def _enough(visit: Visit) -> None:
    t = visit.t
    points = visit.cached("saturation", lambda: growth.saturation(visit.study))
    st.write(
        t(
            "Annotator number {annotators} still adds {added:.2f} new substitutes to a sentence, on average. "
            "You have enough annotators when both curves flatten. Ignore the last point of the second curve, "
            "which is always 1.",
            annotators=len(points),
            added=points["new_substitutes"].iloc[-1],
        )
    )
    labels = {
        "annotators": t("Annotators"),
        "sentences": t("Sentences"),
        "substitutes": t("Distinct substitutes per sentence"),
        "new_substitutes": t("Added by the last"),
        "mode_stability": t("Commonest word already found"),
    }
    left, right = st.columns(2)
    with left:
        draw(visit, charts.saturation(points, t), "substitutes-by-annotators")
    with right:
        stable = points[["annotators", "mode_stability"]]
        draw(
            visit,
            charts.line(stable, t("Annotators"), labels["mode_stability"]),
            "commonest-word-by-annotators",
        )
    tables.show(visit, "enough-annotators", points, labels)
