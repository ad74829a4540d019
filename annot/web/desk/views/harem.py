"""How does a run of named entities score against a HAREM golden collection?"""

import json

import streamlit as st

from annot import harem
from annot.errors import Refusal
from annot.web.desk import charts, parts
from annot.web.desk.visit import Visit
from exports.harem.markup import BadMarkup
from exports.harem.selection import read_selection

_MEASURES = ("identification", "categories", "types", "combined", "flat")


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("HAREM scorer"),
        t("Named entities, scored as in the First HAREM. The files are not stored."),
    )
    left, right = st.columns(2)
    gold = left.file_uploader(
        t("Golden collection, or a file of alignments"),
        key="collection",
    )
    run = right.file_uploader("Run", key="entities")
    scenario = _scenario(visit)
    if gold is None or (run is None and not st.toggle(t("It is a file of evaluated alignments"))):
        parts.note("info", t("Drop a golden collection and a run."))
        return
    evaluation = harem.evaluate(parts.uploaded(gold), parts.uploaded(run) if run else None, scenario)
    parts.warnings(visit, evaluation.warnings)
    _results(visit, evaluation)
    with st.container(horizontal=True):
        st.download_button(
            t("Ida2Sem report"),
            harem.as_text(evaluation),
            "ida2sem.txt",
            on_click="ignore",
        )
        st.download_button(
            "JSON", json.dumps(harem.as_json(evaluation), indent=2), "harem.json", on_click="ignore"
        )
    if st.toggle(t("List the alignments")):
        parts.table(visit, "alignments", harem.Row._fields, evaluation.alignments())


def _scenario(visit: Visit) -> harem.Scenario:
    t = visit.t
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = {"first": t("First HAREM"), "mini": "MiniHAREM"}
        inventory = st.selectbox(t("Inventory"), list(names), format_func=names.__getitem__, width=200)
        typed = st.text_input(
            t("Only these categories and types"),
            placeholder="PESSOA(CARGO;MEMBRO):LOCAL",
            width=320,
        )
        relative = st.toggle(t("Relative scenario"))
    try:
        return harem.Scenario(relative, read_selection(typed) if typed.strip() else None, inventory)
    except BadMarkup as error:
        raise Refusal(error.message) from error


def _results(visit: Visit, evaluation: harem.Evaluation) -> None:
    t = visit.t
    names = dict(
        zip(
            _MEASURES,
            t("Identification,Categories,Types,Combined,Flat").split(","),
            strict=True,
        )
    )
    columns = [t("Measure"), t("Precision"), t("Recall"), "F"]
    rates = [t("Over-generation"), t("Under-generation")]
    fields = ("precision", "recall", "f", "over_generation", "under_generation")
    totals = harem.as_json(evaluation)
    parts.table(
        visit,
        "harem",
        columns + rates,
        [(label, *map(totals[name].get, fields)) for name, label in names.items()],
    )
    parts.section(t("By category"))
    rows = [
        (category, names[name], measure.precision, measure.recall, measure.f)
        for category, measures in evaluation.by_category().items()
        for name, measure in measures._asdict().items()
    ]
    chosen = st.selectbox(columns[0], [names[name] for name in _MEASURES[1:]], key="harem-measure", width=200)
    bars = [
        (row[0], value, label)
        for row in rows
        if row[1] == chosen
        for value, label in zip(row[2:], columns[1:], strict=True)
        if value is not None
    ]
    if bars:
        charts.bars(bars, chosen, columns[1:], grouped=True)
    parts.table(visit, "harem-by-category", [t("Category"), *columns], rows)
