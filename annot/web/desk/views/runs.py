"""Which runs have come in, and on what terms?"""

import zoneinfo

import streamlit as st

from annot.campaign import settings
from annot.task import submissions
from annot.web.desk import controls, parts
from annot.web.desk.views import submit
from annot.web.desk.visit import Visit
from db import people, runs
from db.connection import opened
from db.runs import StoredRun


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        "Runs",
        t("Invite participants under People, or add runs yourself."),
    )
    stored = runs.every(visit.db)
    if stored:
        names = {person.n: person.name for person in people.everyone(visit.db)}
        rows = [
            (
                run.name,
                names.get(run.participant or 0),
                parts.moment(visit, run.at),
                run.resources,
                bool(run.withdrawn),
            )
            for run in stored
        ]
        parts.table(
            visit,
            "runs",
            [
                "Run",
                "Participant",
                t("Received"),
                t("Resources"),
                t("Withdrawn"),
            ],
            rows,
        )
        _manage(visit, {run.name: run for run in stored})
    parts.section(t("Add runs"))
    submit.form(visit, None)
    _terms(visit)


def _manage(visit: Visit, stored: dict[str, StoredRun]) -> None:
    t, path = visit.t, visit.site.path
    with st.container(horizontal=True, vertical_alignment="bottom"):
        run = stored[st.selectbox("Run", list(stored), key="run", width=320)]

        def as_received() -> bytes:
            with opened(path) as db:
                return runs.upload_data(db, run)

        st.download_button(
            t("The file as received"),
            as_received,
            runs.upload_name(visit.db, run),
            "application/octet-stream",
            on_click="ignore",
        )
        if st.button(t("Put it back") if run.withdrawn else t("Withdraw it")):
            submissions.set_withdrawn(visit.db, run, not run.withdrawn)
            parts.done(t("Saved."))


def _terms(visit: Visit) -> None:
    t, now = visit.t, visit.settings
    parts.section(t("Terms for participants"))
    zones, current = sorted(zoneinfo.available_timezones()), settings.deadline(now)
    with st.form("terms"), st.container(horizontal=True, vertical_alignment="bottom"):
        most = st.number_input(t("Runs each"), *settings.RANGES["max_runs"], now.max_runs, width=180)
        typed = st.text_input(
            t("Deadline"),
            f"{current:%Y-%m-%d %H:%M}" if current else "",
            placeholder=t("YYYY-MM-DD 23:59"),
            width=220,
        )
        zone = st.selectbox(t("Time zone"), zones, zones.index(now.time_zone), width=240)
        saved = st.form_submit_button(t("Save the terms"))
    if saved:
        controls.save_settings(visit, max_runs=most, deadline=typed.strip(), time_zone=zone)
