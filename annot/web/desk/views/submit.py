"""A team's page: get the sentences, and send runs."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from annot.campaign import settings
from annot.task import leaderboard, submissions
from annot.web.desk import actions, parts, tables
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t, now = visit.t, visit.settings
    parts.heading(
        t("Submit a run"), t("A run is checked at once. Scores come when the results are published.")
    )
    mine = submissions.listing(visit.db, visit.person, visit.tongue)
    for name, reason in mine.loc[mine["withdrawn"], ["name", "reason"]].itertuples(index=False):
        told = t(
            "The organisers withdrew your run “{name}”. It no longer counts, and its place is free.",
            name=name,
        )
        parts.note("warning", f"{told}\n{reason}".strip())
    deadline = settings.deadline(now)
    when = f"{deadline:%Y-%m-%d %H:%M} {now.time_zone} (UTC{deadline:%z})" if deadline else t("none")
    valid = int((~mine["withdrawn"]).sum())
    st.text(
        t(
            "Valid runs: {count} of {max_runs}. Deadline: {when}.",
            count=valid,
            max_runs=now.max_runs,
            when=when,
        )
    )
    st.link_button(
        t("Download the sentences"), f"{visit.site.prefix}/sentences.xml", icon=":material/download:"
    )
    if now.credit or now.licence:
        st.text(f"{now.credit} {now.licence}".strip())
    if closed := submissions.closed_because(visit.db):
        parts.note("info", t(closed))
    else:
        form(visit, as_team=True)
    if len(mine):
        parts.section(t("Your runs"))
        labels = {"name": t("Run"), "at": t("Received"), "state": t("State"), "resources": t("Resources")}
        tables.show(visit, "runs", with_states(visit, mine), labels)
        for name, told_of in mine.loc[~mine["withdrawn"], ["name", "warnings"]].itertuples(index=False):
            warnings(name, told_of)


def form(visit: Visit, *, as_team: bool) -> None:
    t = visit.t
    with st.form("submit-runs"):
        if visit.settings.forms == "typed" or visit.settings.lemmatise_runs:
            st.caption(t("One line a sentence, with up to 10 words, best first. They may be inflected."))
        else:
            st.caption(t("One line a sentence, with up to 10 lemmas (dictionary forms), best first."))
        st.code(
            'mince.a 17 :: fin ; étroit ; léger\n{"id": "17", "substitutes": ["fin", "étroit", "léger"]}',
            language=None,
            wrap_lines=True,
        )
        st.caption(
            t(
                "Use either form, or the layout of TSAR or Swords. Several runs may come in a .zip or a .tar.gz."
            )
        )
        uploads = st.file_uploader(
            t("Runs"), accept_multiple_files=True, key=actions.key(visit, "submit", "files")
        )
        resources = st.text_area(t("Resources used"), key="resources", height=70)
        if actions.submit(visit, t("Submit"), "submit", type="primary"):
            with actions.attempt(visit):
                files = list(map(parts.uploaded, uploads))
                accepted = submissions.submit(visit.db, visit.person if as_team else None, files, resources)
                leaderboard.score_ahead(visit.db)
                told = [f"{run.name} — {t(warning)}" for run in accepted for warning in run.warnings]
                names = ", ".join(run.name for run in accepted)
                actions.done(visit, t("Accepted: {names}.", names=names), ["\n".join(told)] if told else [])


def with_states(visit: Visit, runs: pd.DataFrame) -> pd.DataFrame:
    words = {False: visit.t("counts", context="a run"), True: visit.t("withdrawn", context="a run")}
    return runs.assign(state=runs["withdrawn"].map(words), warned=runs["warnings"].map(len))


def warnings(run: str, told: Sequence[str]) -> None:
    if told:
        parts.note("warning", "\n".join(f"{run} — {warning}" for warning in told))
