"""How does a run of named entities score against a HAREM golden collection?"""

import json

import pandas as pd
import streamlit as st

from annot import harem
from annot.harem import tables as figures
from annot.locale import Message
from annot.reports import charts
from annot.web.desk import parts, tables
from annot.web.desk.charts import draw
from annot.web.desk.choices import choice
from annot.web.desk.visit import Visit
from exports.harem.selection import read_selection

_INVENTORIES = {"first": Message("First HAREM"), "mini": Message("MiniHAREM")}
_MEASURES = {
    "identification": Message("Identification"),
    "categories": Message("Categories"),
    "types": Message("Types"),
    "combined": Message("Combined"),
    "flat": Message("Flat"),
}
_VERDICTS = {
    "Correcto": Message("right"),
    "Parcialmente_Correcto_por_Excesso": Message("partly right, too long"),
    "Parcialmente_Correcto_por_Defeito": Message("partly right, too short"),
    "Em_Falta": Message("missing", context="an entity"),
    "Espurio": Message("spurious"),
}
_TASKS = {
    "both": Message("both tasks"),
    "identification": Message("identification"),
    "classification": Message("classification"),
}


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("HAREM scorer"), t("Named entities, scored as in the First HAREM. The files are not stored.")
    )
    left, right = st.columns(2)
    gold = left.file_uploader(t("Golden collection, or a file of alignments"), key="collection")
    run = right.file_uploader(t("Run"), key="entities")
    scenario = _scenario(visit)
    if gold is None or (
        run is None and not st.toggle(t("It is a file of evaluated alignments"), key="aligned")
    ):
        parts.note("info", t("Drop a golden collection and a run."))
        return
    asked, kept = (gold.file_id, run and run.file_id, scenario), visit.session.kept
    if kept.get("harem", [None])[0] != asked:
        kept["harem"] = (
            asked,
            harem.evaluate(parts.uploaded(gold), parts.uploaded(run) if run else None, scenario),
        )
    evaluation = kept["harem"][1]
    parts.warnings(visit, evaluation.warnings)
    _results(visit, evaluation)
    with st.container(horizontal=True):
        st.download_button(t("Ida2Sem report"), harem.as_text(evaluation), "ida2sem.txt", on_click="ignore")
        st.download_button(
            "JSON", json.dumps(harem.as_json(evaluation), indent=2), "harem.json", on_click="ignore"
        )
    if st.toggle(t("List the alignments"), key="alignments"):
        _alignments(visit, evaluation)


def _scenario(visit: Visit) -> harem.Scenario:
    t = visit.t
    with st.container(horizontal=True, vertical_alignment="bottom"):
        inventories = {code: t(name) for code, name in _INVENTORIES.items()}
        inventory = choice(visit, t("Inventory"), inventories, "inventory", width=200)
        typed = st.text_input(
            t("Only these categories and types"),
            placeholder="PESSOA(CARGO;MEMBRO):LOCAL",
            key="selection",
            width=320,
        )
        relative = st.toggle(t("Relative scenario"), key="relative")
    return harem.Scenario(relative, read_selection(typed) if typed.strip() else None, inventory)


def _results(visit: Visit, evaluation: harem.Evaluation) -> None:
    t = visit.t
    scores = {"precision": t("Precision"), "recall": t("Recall"), "f": "F"}
    rates = {"over_generation": t("Over-generation"), "under_generation": t("Under-generation")}
    totals = _worded(visit, figures.totals(evaluation), measure=_MEASURES)
    tables.show(visit, "harem", totals, {"measure": t("Measure"), **scores, **rates})
    parts.section(t("By category"))
    frame = figures.by_category(evaluation)
    measures = {code: t(name) for code, name in _MEASURES.items() if code != "identification"}
    chosen = choice(visit, t("Measure"), measures, "harem-measure", width=200)
    bars = (
        frame[frame["measure"] == chosen]
        .rename(columns=scores)
        .melt("category", list(scores.values()))
        .dropna()
    )
    if len(bars):
        points, title = bars[["category", "value", "variable"]], t(_MEASURES[chosen])
        draw(visit, charts.bars(points, title, list(scores.values()), grouped=True), "harem-by-category")
    labels = {"category": t("Category"), "measure": t("Measure"), **scores}
    tables.show(visit, "harem-by-category", _worded(visit, frame, measure=_MEASURES), labels)


def _alignments(visit: Visit, evaluation: harem.Evaluation) -> None:
    t = visit.t
    labels = {
        "document": t("Document"),
        "gold": t("In the gold"),
        "gold_labels": t("Gold’s labels"),
        "gold_line": t("Gold’s line"),
        "system": t("In the run"),
        "system_labels": t("Run’s labels"),
        "system_line": t("Run’s line"),
        "verdict": t("Verdict"),
        "weight": t("Weight"),
        "csc": t("Combined score"),
        "task": t("Counts in"),
    }
    frame = _worded(visit, figures.alignments(evaluation), verdict=_VERDICTS, task=_TASKS)
    tables.show(visit, "alignments", frame, labels)


def _worded(visit: Visit, frame: pd.DataFrame, **columns: dict[str, Message]) -> pd.DataFrame:
    words = {
        column: {code: visit.t(name) for code, name in names.items()} for column, names in columns.items()
    }
    return frame.assign(**{column: frame[column].map(names) for column, names in words.items()})
