"""A team's page: how did the runs do?"""

import streamlit as st

from annot.scoring.rules import RULES
from annot.task import publication
from annot.task.publication import Results
from annot.web.desk import parts, ranking
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Results"), t("How did the runs do?"))
    if results := published(visit):
        st.text(terms(visit, results))
        ranking.show(visit, results)
    else:
        parts.note("info", t("The results are not published yet."))


def published(visit: Visit) -> Results | None:
    return visit.cached("published results", lambda: publication.results(visit.db))


def terms(visit: Visit, results: Results) -> str:
    values = {
        "measure": ranking.label(visit, results.basis),
        "rules": RULES[results.basis.rules].title,
        "release": results.release,
    }
    if results.graded:
        return visit.t(
            "Ranked by “{measure}” ({rules} rules), against the graded gold of {release}.", **values
        )
    return visit.t("Ranked by “{measure}” ({rules} rules), against the gold of {release}.", **values)
