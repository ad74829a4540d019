"""Which runs have come in, and on what terms?"""

import pandas as pd
import streamlit as st

from annot.campaign import language, settings
from annot.task import publication, submissions
from annot.web.desk import actions, controls, parts, tables
from annot.web.desk.views import submit
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Runs"), t("A run is a system’s guesses. Invite teams under People, or add runs yourself.")
    )
    stored = submissions.listing(visit.db, tongue=visit.tongue)
    if len(stored):
        labels = {"name": t("Run"), "team": t("Team"), "at": t("Received"), "state": t("State")}
        labels |= {"warned": t("Warnings"), "resources": t("Resources")}
        tables.show(visit, "runs", submit.with_states(visit, stored), labels)
        _manage(visit, stored.set_index("n"))
    parts.section(t("Add runs"))
    submit.form(visit, as_team=False)
    _terms(visit)


def _manage(visit: Visit, stored: pd.DataFrame) -> None:
    t, site, by_number = visit.t, visit.site, stored.to_dict("index")
    numbers = stored.index.tolist()
    n = st.selectbox(
        t("Look at a run"), numbers, format_func=lambda n: by_number[n]["name"], key="run", width=360
    )
    run = by_number[n]

    def as_received() -> bytes:
        with site.opened() as db:
            return submissions.as_received(db, n)

    submit.warnings(run["name"], run["warnings"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = submissions.file_name(visit.db, n)
        st.download_button(
            t("The file as received"), as_received, name, "application/octet-stream", on_click="ignore"
        )
        # Each button keeps its place, or the second half of a double click would undo the first.
        why = st.text_input(
            t("Reason, shown to the team"), key=actions.key(visit, f"withdraw-run-{n}"), width=260
        )
        withdrawn = actions.button(visit, t("Withdraw it"), f"withdraw-run-{n}", disabled=run["withdrawn"])
        if withdrawn:
            with actions.attempt(visit):
                submissions.withdraw(visit.db, n, why)
                actions.done(visit, t("Withdrawn: {name}.", name=run["name"]))
        if actions.button(visit, t("Put it back"), f"restore-run-{n}", disabled=not run["withdrawn"]):
            with actions.attempt(visit):
                submissions.put_back(visit.db, n)
                actions.done(visit, t("Put back: {name}.", name=run["name"]))


def _terms(visit: Visit) -> None:
    t, form = visit.t, controls.SettingsForm(visit, "terms")
    parts.section(t("Terms for the teams"))
    if closed := submissions.closed_because(visit.db):
        parts.note("info", t(closed))
    if publication.can_reopen(visit.db) and actions.button(visit, t("Let the teams submit again"), "reopen"):
        with actions.attempt(visit):
            publication.reopen(visit.db)
            actions.done(visit, submissions.closed_because(visit.db) or t("The teams can submit again."))
    with st.form("terms"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            form.number("max_runs", t(settings.NAMES["max_runs"]), width=180)
            form.text("deadline", t(settings.NAMES["deadline"]), placeholder=t("YYYY-MM-DD 23:59"), width=240)
        st.caption(
            t(
                "The deadline is in the campaign’s time zone, {zone}, unless you add AoE.",
                zone=visit.settings.time_zone,
            )
        )
        if language.of(visit.db).has_lemmas:
            form.toggle(
                "lemmatise_runs", t("Count each guess as its lemma, for systems that give inflected words")
            )
        form.save(t("Save the terms"))
