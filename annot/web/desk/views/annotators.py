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

_CHARTED = 20


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Annotators"), t("Does anyone’s work call for a closer look?"))
    everyone = visit.cached("annotators", lambda: flags.by_annotator(visit.db, visit.study))
    if everyone.empty:
        parts.nothing_yet(visit)
        return
    shown = visit.cached(("annotators", visit.tongue), lambda: _in_words(visit, everyone))
    if ticked := _choose(visit, shown):
        with st.container(border=True):
            _exclusion(visit, ticked)
            _answers(visit, shown.loc[ticked])
    _pairs(visit, shown[~shown["excluded"]].nsmallest(_CHARTED, "pairwise").dropna(subset="pairwise"))


def _in_words(visit: Visit, everyone: pd.DataFrame) -> pd.DataFrame:
    t = visit.t
    status = everyone["flagged"].map({True: t("flagged"), False: ""}).fillna(t("too few answers"))
    return agreement.labelled(everyone, visit.study.people.values(), visit.tongue).assign(
        n=everyone.index,
        status=status.mask(everyone["excluded"], t("excluded")),
        reasons=[" ".join(map(t, reasons)) for reasons in everyone["reasons"]],
    )


def _choose(visit: Visit, shown: pd.DataFrame) -> list[int]:
    t, suspects = visit.t, shown[shown["reasons"] != ""]
    labels = {"annotator": t("Annotator")} | ({"group": t("Group")} if "group" in shown else {})
    labels |= {"status": t("Status"), "answers": t("Answers")}
    if suspects.empty:
        parts.note("success", t("Nobody is flagged."))
    else:
        parts.note(
            "warning",
            t.plural(
                "{count:,} person is flagged. A flag excludes nobody: read the answers before you decide.",
                "{count:,} people are flagged. A flag excludes nobody: read the answers before you decide.",
                count=len(suspects),
            ),
        )
    lists = {"flagged": t("Flagged", context="people"), "everyone": t("Everyone")}
    listed = len(suspects) and st.pills(
        t("Show"),
        lists,
        default="flagged",
        required=True,
        format_func=lists.__getitem__,
        key="listed",
        label_visibility="collapsed",
    )
    st.caption(t("Tick people to read their answers, exclude them or restore them."))
    if listed == "flagged":
        return tables.pick(visit, "annotators", suspects, labels | {"reasons": t("Why")}, "n", several=True)
    labels |= {
        "none_fits": t("“None fits”"),
        "pairwise": t("Agreement with the others"),
        "words_per_answer": t("Words per answer"),
        "median_seconds": t("Seconds per answer"),
    }
    return tables.pick(visit, "annotators", shown, labels, "n", several=True)


def _exclusion(visit: Visit, ticked: list[int]) -> None:
    t, people = visit.t, [visit.study.people[n] for n in ticked]
    counting, excluded = [p for p in people if not p.excluded], [p for p in people if p.excluded]
    # Both buttons keep their places, or the second half of a double click would undo the first.
    with st.container(horizontal=True, vertical_alignment="bottom"):
        reason = st.text_input(t("Reason"), key=actions.key(visit, "exclude", "reason"), width=320)
        label = t.plural("Exclude {count:,} person", "Exclude {count:,} people", count=len(counting))
        exclude = actions.button(visit, label, "exclude", shown=counting, disabled=not counting, width=220)
        if exclude:
            with actions.attempt(visit):
                decisions.exclude(visit.db, visit.person, exclude.shown, reason)
                names = ", ".join(person.name for person in exclude.shown)
                actions.done(visit, t("Excluded: {names}.", names=names))
        label = t.plural("Restore {count:,} person", "Restore {count:,} people", count=len(excluded))
        if restore := actions.button(
            visit, label, "restore", shown=excluded, disabled=not excluded, width=220
        ):
            with actions.attempt(visit):
                for person in restore.shown:
                    decisions.restore(visit.db, visit.person, person)
                names = ", ".join(person.name for person in restore.shown)
                actions.done(visit, t("No longer excluded: {names}.", names=names))
    st.caption(t("An excluded person’s answers and ratings are kept, and count nowhere."))
    with st.expander(t("What would it change?"), key="effect", on_change="rerun") as details:
        if details.open:
            effect = visit.cached(
                ("effect", *ticked), lambda: agreement.if_excluded(visit.study, people, bool(counting))
            )
            labels = {"state": t("When"), "gold_sentences": t("Sentences in the gold")}
            labels |= {"gold_entries": t("Substitutes in the gold")}
            labels |= {measure: t(MEASURE_NAMES[measure]) for measure in agreement.MEASURES}
            states = [t("Now"), t("After excluding") if counting else t("After restoring")]
            tables.show(visit, "effect", effect.assign(state=states), labels)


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
    draw(
        visit,
        charts.heat_map(pairs[["first", "second", "pairwise"]], order, order, title, ".2f"),
        "annotators",
    )
    with st.expander(t("The heat map as a table")):
        labels = {"first": t("Annotator"), "second": t("With"), "items": t("Sentences"), "pairwise": title}
        tables.show(visit, "annotator-pairs", pairs, labels)
