"""A participant's page: how did the runs do?"""

import streamlit as st

from annot.web.desk import parts, ranking
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t, release = visit.t, visit.settings.published
    parts.heading(t("Results"), t("How did the runs do?"))
    if not release:
        parts.note("info", t("The results are not published yet."))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        graded, measure = ranking.choose(visit, release)
    ranking.draw(visit, release, graded, measure)
