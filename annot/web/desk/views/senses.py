"""Which senses does a target word show?"""

import streamlit as st

from annot.agreement import senses
from annot.agreement.reading import excerpt
from annot.reports import charts
from annot.web.desk import parts, tables
from annot.web.desk.charts import draw
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t, study = visit.t, visit.study
    parts.heading(t("Target words"), t("Which senses does a target word show?"))
    if not study.answers:
        parts.nothing_yet(visit)
        return
    targets = sorted(set(study.targets.values()))
    target = st.selectbox(t("Target word"), targets, key="target", persist_state="session", width=320)
    table = senses.substitutes(study, [item for item, its in study.targets.items() if its == target])
    if table.empty:
        parts.note("info", t("No answer that counts has a substitute for this target word yet."))
        return
    st.caption(
        t(
            "A cell counts annotators. Sentences that share substitutes sit together, so each block is a sense."
        )
    )
    grid = senses.grid(table)
    names = {item: f"{item} · {excerpt(study.active[item], 12)}" for item in grid.index}
    cells = table[table["item"].isin(grid.index) & table["substitute"].isin(grid.columns)]
    rows = cells.assign(item=cells["item"].map(names))
    chart = charts.heat_map(rows, list(names.values()), list(grid.columns), t("Substitute"), "d")
    draw(visit, chart, "senses")
    if len(cells) < len(table):
        st.caption(
            t(
                "The chart has room for {sentences} sentences and the {substitutes} commonest substitutes; "
                "the table has them all.",
                sentences=senses.MAX_SENTENCES,
                substitutes=senses.MAX_SUBSTITUTES,
            )
        )
    parts.sentences(visit, (study.active[item] for item in names))
    labels = {"item": t("Sentence"), "substitute": t("Substitute"), "annotators": t("Annotators")}
    tables.show(visit, "senses", table, labels)
