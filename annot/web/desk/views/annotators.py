"""Does any annotator's work call for a closer look?"""

import pandas as pd
import streamlit as st

from annot.agreement import annotators, flags, reading
from annot.agreement import tables as agreement
from annot.reports import charts
from annot.reports.labels import MEASURE_NAMES
from annot.review import decisions
from annot.web.desk import actions, parts, tables
from annot.web.desk.charts import draw
from annot.web.desk.visit import Visit
from exports.problems import listed

_CHARTED = 20


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Annotators"), t("Does anyone’s work call for a closer look?"))
    everyone = visit.cached("annotators", lambda: flags.by_annotator(visit.db, visit.study))
    if not (visit.study.answers or everyone["flagged"].any() or visit.grading.ratings):
        parts.nothing_yet(visit)
        return
    shown = visit.cached(("annotators", visit.tongue), lambda: _in_words(visit, everyone))
    suspects_only = _choose_list(visit, int((shown["reasons"] != "").sum()))
    buttons = st.container()  # Above the table, where they stay in view.
    ticked = _pick(visit, shown, suspects_only)
    with buttons:
        _exclusion(visit, ticked)
    if ticked:
        with st.container(border=True):
            _answers(visit, shown.loc[ticked])
            _effect(visit, ticked)
    _pairs(visit, shown[~shown["excluded"]].nsmallest(_CHARTED, "pairwise").dropna(subset="pairwise"))


def _in_words(visit: Visit, everyone: pd.DataFrame) -> pd.DataFrame:
    t = visit.t
    status = everyone["flagged"].map({True: t("flagged"), False: ""}).fillna(t("too few answers"))
    return agreement.labelled(everyone, visit.study.people.values(), visit.tongue).assign(
        n=everyone.index,
        median_seconds=everyone["median_seconds"].round().astype("Int64"),
        status=status.mask(everyone["excluded"], t("excluded")),
        reasons=[" ".join(map(t, reasons)) for reasons in everyone["reasons"]],
    )


def _choose_list(visit: Visit, flagged: int) -> bool:
    t = visit.t
    if not flagged:
        parts.note("success", t("Nobody is flagged."))
        return False
    parts.note(
        "warning",
        t.plural(
            "{count:,} person is flagged. A flag excludes nobody: read the answers before you decide.",
            "{count:,} people are flagged. A flag excludes nobody: read the answers before you decide.",
            count=flagged,
        ),
    )
    return not st.toggle(t("Show everyone"), key="everyone")


def _pick(visit: Visit, shown: pd.DataFrame, suspects_only: bool) -> list[int]:
    t = visit.t
    labels = {"annotator": t("Annotator")} | ({"group": t("Group")} if "group" in shown else {})
    labels["status"] = t("Status")
    if suspects_only:
        shown, labels = shown[shown["reasons"] != ""], labels | {"reasons": t("Why")}
    else:
        labels |= {
            "answers": t("Answers"),
            "none_fits": t("“None fits”"),
            "pairwise": t("Agreement with the others"),
            "words_per_answer": t("Words per answer"),
            "median_seconds": t("Seconds per answer"),
        }
    return tables.pick(visit, "annotators", shown, labels, "n", several=True)


def _exclusion(visit: Visit, ticked: list[int]) -> None:
    t, people = visit.t, [visit.study.people[n] for n in ticked]
    counting, excluded = [p for p in people if not p.excluded], [p for p in people if p.excluded]
    st.caption(
        t(
            "Tick people to read their answers below the table, or to exclude them. An excluded person’s "
            "answers and ratings are kept, and count nowhere."
        )
    )
    # Both buttons keep their places, or the second half of a double click would undo the first.
    with st.container(horizontal=True, vertical_alignment="bottom"):
        reason = st.text_input(t("Reason"), key=actions.key(visit, "exclude", "reason"), width=320)
        label = t.plural("Exclude {count:,} person", "Exclude {count:,} people", count=len(counting))
        label = label if counting else t("Exclude")
        if press := actions.button(visit, label, "exclude", shown=counting, disabled=not counting, width=220):
            with actions.attempt(visit):
                decisions.exclude(visit.db, visit.person, press.shown, reason)
                actions.done(visit, t("Excluded: {names}.", names=listed([p.name for p in press.shown])))
        label = t.plural("Restore {count:,} person", "Restore {count:,} people", count=len(excluded))
        label = label if excluded else t("Restore", context="person")
        if press := actions.button(visit, label, "restore", shown=excluded, disabled=not excluded, width=220):
            with actions.attempt(visit):
                decisions.restore(visit.db, visit.person, press.shown)
                actions.done(
                    visit, t("No longer excluded: {names}.", names=listed([p.name for p in press.shown]))
                )


def _effect(visit: Visit, ticked: list[int]) -> None:
    t, people = visit.t, [visit.study.people[n] for n in ticked]
    excluding = not all(person.excluded for person in people)
    title = t("What would excluding change?") if excluding else t("What would restoring change?")
    with st.expander(title, key="effect", on_change="rerun") as details:
        if details.open:
            effect = visit.cached(
                ("effect", *ticked), lambda: agreement.if_excluded(visit.study, people, excluding)
            )
            labels = {"state": t("When"), "gold_sentences": t("Sentences in the gold")}
            labels |= {"gold_entries": t("Substitutes in the gold")}
            labels |= {measure: t(MEASURE_NAMES[measure]) for measure in agreement.MEASURES}
            tables.show(visit, "effect", effect.assign(state=[t("Now"), t("After")]), labels)


def _answers(visit: Visit, ticked: pd.DataFrame) -> None:
    t, names = visit.t, ticked["annotator"].to_dict()
    n = st.selectbox(t("Answers of"), ticked.index.tolist(), format_func=names.__getitem__, width=320)
    if reasons := ticked["reasons"][n]:
        parts.note("warning", reasons)
    answers = visit.cached(("answers of", n), lambda: reading.of_person(visit.study, n))
    labels = {
        "item": t("Id"),
        "excerpt": t("Sentence"),
        "typed": t("As typed"),
        "others": t("Others gave"),
        "seconds": t("Seconds"),
        "note": t("Note"),
    }
    tables.show(visit, "answers", answers.assign(note=answers["note"].map(t)), labels)


def _pairs(visit: Visit, charted: pd.DataFrame) -> None:
    t, title = visit.t, visit.t(MEASURE_NAMES["pairwise"])
    parts.section(t("Who agrees with whom?"))
    if charted.empty:
        st.caption(t("No two annotators have answered the same sentence yet."))
        return
    if len(charted) == _CHARTED:
        st.caption(t("The {charted} who agree least with the others.", charted=_CHARTED))
    names = {
        name: t("{name} (model)", name=name) if visit.study.people[n].model else name
        for n, name in zip(charted["n"], charted["annotator"], strict=True)
    }
    pairs = visit.cached("annotator pairs", lambda: annotators.annotator_pairs(visit.study, list(names)))
    pairs = pairs.assign(first=pairs["first"].map(names), second=pairs["second"].map(names))
    order = list(names.values())
    chart = charts.heat_map(pairs[["first", "second", "pairwise"]], order, order, title, ".2f")
    draw(visit, chart, "annotators")
    with st.expander(t("The heat map as a table")):
        labels = {"first": t("Annotator"), "second": t("With"), "items": t("Sentences"), "pairwise": title}
        tables.show(visit, "annotator-pairs", pairs, labels)
