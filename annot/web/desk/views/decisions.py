"""Who decided what, and why?"""

import streamlit as st

from annot.review import decisions, log
from annot.web.desk import actions, parts, tables
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Decisions"), t("Who decided what, and why? Tick any decision to undo it."))
    every = visit.cached(("decisions", visit.tongue), lambda: log.table(visit.study, t))
    if every.empty:
        parts.note("info", t("No decision has been taken yet."))
        return
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    search = bar.text_input(t("Search"), key="search", type="search", live=True, width=280)
    labels = {
        "decision": t("Decision"),
        "scope": t("Where"),
        "author": t("Organiser"),
        "time": t("When"),
        "reason": t("Reason"),
        "undone_by": t("Undone by"),
    }
    found = log.matching(every, search)
    ticked = tables.pick(visit, "decisions", found, labels, "number", several=True)
    chosen = found[found["number"].isin(ticked) & (found["undone_by"] == "")]
    with bar:
        press = actions.button(visit, t("Undo the ticked decisions"), "undo", disabled=chosen.empty)
    if press:
        decisions.undo(visit.db, visit.person, chosen["number"].tolist())
        named = ", ".join(chosen["decision"].unique()[:5]) + "…" * (chosen["decision"].nunique() > 5)
        visit.session.kept.pop("decisions", None)
        actions.done(visit, t("Undone: {step}.", step=named))
