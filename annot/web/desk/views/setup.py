"""Where do the sentences come from?"""

import streamlit as st

from annot.campaign import sources
from annot.web.desk import parts
from annot.web.desk.views import files
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Start a campaign"), t("Choose its sentences."))
    left, right = st.columns(2, border=True)
    with left:
        parts.section("SemDis 2014")
        st.write(t("The 300 French sentences: 30 target words, 10 sentences each."))
        st.caption(f"{sources.SEMDIS_CREDIT} Licence {sources.SEMDIS_LICENCE}. " + t("Fetched from GitHub."))
        if st.button(t("Download the SemDis 2014 sentences"), type="primary"):
            with parts.attempt(visit):
                sources.load(visit.db, sources.download_semdis())
                parts.done(t("The 300 sentences are in."))
    with right:
        parts.section(t("Demo"))
        st.write(t("30 French sentences, with answers, to try every page. It needs no network."))
        st.caption(t("Sentences and answers were written by a model, not by people."))
        if st.button(t("Load the demo")):
            sources.load_demo(visit.db)
            parts.done(
                t("The demo is loaded. For a real campaign, serve another file: lexgold serve real.db")
            )
    with st.container(border=True):
        parts.section(t("Your own sentences"))
        language = st.text_input(
            t("Language code"),
            placeholder=t("fr, unless the XML names another"),
            max_chars=3,
            width=320,
        )
        files.sentences(visit, language.strip().lower() or None)
