"""What do annotators see? Their own page, to try or to annotate with."""

import streamlit as st

from annot.web.annotator import trial
from annot.web.desk import parts
from annot.web.desk.choices import choice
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
    modes = {mode: labels[mode] for mode in (*trial.parts(visit.db), "own")}
    page = f"{visit.site.prefix}/annotate"
    with st.container(horizontal=True, vertical_alignment="center"):
        mode = choice(visit, t("Mode"), modes, "annotate", "answers", label_visibility="collapsed", width=280)
        if mode == "own":
            st.text(t("Your answers are stored, and count like anyone else’s."))
            st.link_button(t("Open in its own tab"), f"{page}?own", icon=":material/open_in_new:")
    query = "own" if mode == "own" else f"trial={mode}"
    # The language is in the address only so that the frame reloads when it changes.
    st.iframe(f"{page}?embedded={visit.tongue}&{query}", height=_HEIGHT, alt=t("The annotators’ screen"))
