"""Where do the sentences come from?"""

import streamlit as st

from annot.campaign import sources
from annot.web.desk import parts
from annot.web.desk.views import files
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Start a campaign", "Démarrer une campagne"), t("Choose its sentences.", "Choisissez ses phrases.")
    )
    left, right = st.columns(2, border=True)
    with left:
        parts.section("SemDis 2014")
        st.write(
            t(
                "The 300 French sentences: 30 target words, 10 sentences each.",
                "Les 300 phrases françaises : 30 mots cibles, 10 phrases chacun.",
            )
        )
        st.caption(
            f"{sources.SEMDIS_CREDIT} Licence {sources.SEMDIS_LICENCE}. "
            + t("Fetched from GitHub.", "Téléchargées depuis GitHub.")
        )
        if st.button(
            t("Download the SemDis 2014 sentences", "Télécharger les phrases de SemDis 2014"), type="primary"
        ):
            with parts.attempt(visit):
                sources.load(visit.db, sources.download_semdis())
                parts.done(t("The 300 sentences are in.", "Les 300 phrases sont chargées."))
    with right:
        parts.section(t("Demo", "Démonstration"))
        st.write(
            t(
                "30 French sentences, with answers, to try every page. It needs no network.",
                "30 phrases françaises, avec des réponses, pour tout essayer. Sans réseau.",
            )
        )
        st.caption(
            t(
                "Sentences and answers were written by a model, not by people.",
                "Phrases et réponses ont été écrites par un modèle, non par des personnes.",
            )
        )
        if st.button(t("Load the demo", "Charger la démonstration")):
            sources.load_demo(visit.db)
            parts.done(
                t(
                    "The demo is loaded. For a real campaign, serve another file: lexgold serve real.db",
                    "La démonstration est chargée. Pour une vraie campagne, servez un autre fichier : "
                    "lexgold serve vraie.db",
                )
            )
    with st.container(border=True):
        parts.section(t("Your own sentences", "Vos propres phrases"))
        language = st.text_input(
            t("Language code", "Code de la langue"),
            placeholder=t("fr, unless the XML names another", "fr, sauf si le XML en indique une autre"),
            max_chars=3,
            width=320,
        )
        files.sentences(visit, language.strip().lower() or None)
