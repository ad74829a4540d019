"""A participant's page: get the sentences, and send runs."""

import streamlit as st

from annot.campaign import settings
from annot.task import submissions
from annot.web.desk import parts
from annot.web.desk.visit import Visit
from db.people import Person


def show(visit: Visit) -> None:
    t, now = visit.t, visit.settings
    parts.heading(
        t("Submit a run", "Déposer un run"),
        t(
            "A run is checked at once. Scores come when the results are published.",
            "Un run est vérifié aussitôt. Les scores viendront avec la publication des résultats.",
        ),
    )
    mine = submissions.of(visit.db, visit.person)
    deadline = settings.deadline(now)
    when = (
        f"{deadline:%Y-%m-%d %H:%M} {now.time_zone} (UTC{deadline:%z})" if deadline else t("none", "aucune")
    )
    st.text(
        t(
            f"Valid runs: {len(mine)} of {now.max_runs}. Deadline: {when}.",
            f"Runs valides : {len(mine)} sur {now.max_runs}. Date limite : {when}.",
        )
    )
    st.link_button(
        t("Download the sentences", "Télécharger les phrases"),
        f"{visit.site.prefix}/sentences.xml",
        icon=":material/download:",
    )
    if now.credit or now.licence:
        st.text(f"{now.credit} {now.licence}".strip())
    if closed := submissions.closed_because(visit.db):
        parts.note("info", t(closed.en, closed.fr))
    else:
        form(visit, visit.person)
    if mine:
        parts.section(t("Your runs", "Vos runs"))
        rows = [(run.name, parts.moment(visit, run.at), run.resources) for run in mine]
        parts.table(visit, "runs", ["Run", t("Received", "Reçu le"), t("Resources", "Ressources")], rows)


def form(visit: Visit, participant: Person | None) -> None:
    t = visit.t
    with st.container(border=True):
        st.caption(
            t(
                "One line a sentence, up to 10 lemmas, best first: `mince.a 17 :: fin ; étroit ; léger`. "
                "As .txt, .zip, .tar or .tar.gz.",
                "Une ligne par phrase, jusqu’à 10 lemmes, le meilleur d’abord : `mince.a 17 :: fin ; "
                "étroit ; léger`. En .txt, .zip, .tar ou .tar.gz.",
            )
        )
        uploads = st.file_uploader(t("Runs", "Runs"), accept_multiple_files=True, key=parts.fresh_key("runs"))
        resources = st.text_area(t("Resources used", "Ressources utilisées"), key="resources", height=70)
        if st.button(t("Submit", "Déposer"), type="primary", disabled=not uploads):
            with parts.attempt(visit):
                accepted = submissions.submit(
                    visit.db, participant, list(map(parts.uploaded, uploads)), resources
                )
                parts.clear("runs")
                names = ", ".join(run.name for run in accepted)
                warnings = [
                    f"{run.name} — {visit.say(warning)}" for run in accepted for warning in run.warnings
                ]
                parts.done(
                    t(f"Accepted: {names}.", f"Accepté : {names}."), ["\n".join(warnings)] if warnings else []
                )
