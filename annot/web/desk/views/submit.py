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
        t("Submit a run"),
        t("A run is checked at once. Scores come when the results are published."),
    )
    mine = submissions.of(visit.db, visit.person)
    deadline = settings.deadline(now)
    when = f"{deadline:%Y-%m-%d %H:%M} {now.time_zone} (UTC{deadline:%z})" if deadline else t("none")
    st.text(
        t(
            "Valid runs: {count} of {max_runs}. Deadline: {when}.",
            count=len(mine),
            max_runs=now.max_runs,
            when=when,
        )
    )
    st.link_button(
        t("Download the sentences"),
        f"{visit.site.prefix}/sentences.xml",
        icon=":material/download:",
    )
    if now.credit or now.licence:
        st.text(f"{now.credit} {now.licence}".strip())
    if closed := submissions.closed_because(visit.db):
        parts.note("info", t(closed.message))
    else:
        form(visit, visit.person)
    if mine:
        parts.section(t("Your runs"))
        rows = [(run.name, parts.moment(visit, run.at), run.resources) for run in mine]
        parts.table(visit, "runs", ["Run", t("Received"), t("Resources")], rows)


def form(visit: Visit, participant: Person | None) -> None:
    t = visit.t
    with st.container(border=True):
        st.caption(
            t(
                "One line a sentence, up to 10 lemmas, best first: `mince.a 17 :: fin ; étroit ; "
                "léger`. As .txt, .zip, .tar or .tar.gz."
            )
        )
        uploads = st.file_uploader(t("Runs"), accept_multiple_files=True, key=parts.fresh_key("runs"))
        resources = st.text_area(t("Resources used"), key="resources", height=70)
        if st.button(t("Submit"), type="primary", disabled=not uploads):
            with parts.attempt(visit):
                accepted = submissions.submit(
                    visit.db, participant, list(map(parts.uploaded, uploads)), resources
                )
                parts.clear("runs")
                names = ", ".join(run.name for run in accepted)
                warnings = [
                    f"{run.name} — {visit.t(warning)}" for run in accepted for warning in run.warnings
                ]
                parts.done(t("Accepted: {names}.", names=names), ["\n".join(warnings)] if warnings else [])
