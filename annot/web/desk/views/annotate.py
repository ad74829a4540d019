"""What do annotators see? Their own page, to try or to annotate with."""

import streamlit as st

from annot.web.annotator import trial
from annot.web.desk import parts
from annot.web.desk.visit import Visit

_HEIGHT = 640


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Annotate"), t("The annotators’ own screen. A trial stores nothing."))
    labels = {
        "practice": t("Try the practice"),
        "answers": t("Try annotating"),
        "ratings": t("Try rating"),
        "own": t("Annotate under my name"),
    }
    modes = [*trial.parts(visit.db), "own"]
    mode = st.radio(
        t("Mode"),
        modes,
        modes.index("answers"),
        format_func=labels.__getitem__,
        key="annotate-mode",
        horizontal=True,
        label_visibility="collapsed",
    )
    page = f"{visit.site.prefix}/annotate"
    if mode == "own":
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(t("Your answers are stored, and count like anyone else’s."))
            st.link_button(t("Open in its own tab"), f"{page}?own", icon=":material/open_in_new:")
    query = "own" if mode == "own" else f"trial={mode}"
    st.iframe(f"{page}?embedded&{query}", height=_HEIGHT, alt=t("The annotators’ screen"))
