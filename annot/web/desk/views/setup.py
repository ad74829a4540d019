"""What is lexgold, and where do the sentences come from?"""

import streamlit as st

from annot import languages
from annot.campaign import create, sources
from annot.rounds import demo
from annot.web.desk import actions, choices, parts
from annot.web.desk.views import files
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Set up"),
        t(
            "lexgold runs a lexical substitution campaign. People suggest words that could replace a target word "
            "in a sentence; you review them, publish a gold standard, and score systems against it."
        ),
    )
    left, right = st.columns(2, border=True)
    with left:
        parts.section("SemDis 2014")
        st.write(t("The 300 French sentences: 30 target words, 10 sentences each."))
        if actions.button(visit, t("Download the SemDis 2014 sentences"), "semdis", type="primary"):
            with actions.attempt(visit):
                create.add_sentences(visit.db, sources.download_semdis())
                actions.done(visit, t("The 300 sentences are in."))
        credit, licence = sources.SEMDIS_CREDIT, sources.SEMDIS_LICENCE
        st.caption(t("{credit} Licence {licence}. Fetched from GitHub.", credit=credit, licence=licence))
    with right:
        parts.section(t("Demo"))
        st.write(t("30 French sentences, with answers, to try every page. It needs no network."))
        if actions.button(visit, t("Load the demo"), "demo"):
            with actions.attempt(visit):
                demo.load_demo(visit.db)
                actions.done(
                    visit,
                    t("The demo is loaded. For a real campaign, serve another file: lexgold serve real.db"),
                )
        st.caption(t("Sentences and answers were written by a model, not by people."))
    with st.container(border=True):
        parts.section(t("Your own sentences"))
        language, forms = choose_language(visit, t("French, unless the file names another"))
        with actions.attempt(visit):
            files.add_sentences(visit, language, forms)
        parts.link(visit, "sample", t("No sentences yet? Draw them from a corpus"))


def choose_language(visit: Visit, unnamed: str) -> tuple[str | None, str | None]:
    """The language and the forms of a new campaign, or None for each that is left open."""
    t, names = visit.t, languages.choices(visit.tongue)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        language = choices.choice(
            visit, t("Language of the sentences"), {"": unnamed} | names, "first-language", width=360
        )
        typed = st.toggle(
            t("Keep substitutes as typed"),
            help=t("For simplification: “eats” stays “eats”. Otherwise it counts as its lemma, “eat”."),
            key="first-forms",
            persist_state="session",
        )
    return language or None, "typed" if typed else None
