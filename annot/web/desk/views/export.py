"""Which file do you need?"""

import streamlit as st

from annot.gold.releases import Release
from annot.reports import catalogue
from annot.reports.catalogue import Request
from annot.task import baselines, submissions
from annot.web.desk import downloads, parts
from annot.web.desk.visit import Visit
from exports.tables import FORMATS


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Export"), t("Files for the scorers, for a spreadsheet, and for safety."))
    release = visit.release(parts.choose_release(visit, t("Release"), "export-release", latest=True))
    downloads.warn(visit, release.name)
    scored = release.has("gold") or release.has("graded")
    _for_scorers(visit, release, scored)
    _kits(visit, release, scored)
    _tables(visit, release)
    parts.section(t("Backup"))
    st.caption(t("The whole campaign, names included, as one file that `lexgold serve` opens."))
    st.download_button(
        t("Backup"),
        lambda: catalogue.backup(visit.site.path),
        "backup.db",
        on_click="ignore",
        icon=":material/save:",
    )


def _for_scorers(visit: Visit, release: Release, scored: bool) -> None:
    t, name = visit.t, release.name
    parts.section(t("For the scorers"))
    if not scored:
        parts.nothing_yet(visit)
    with st.container(horizontal=True):
        if scored:
            downloads.golds(visit, release)
        if scored and not baselines.missing(visit.db, "frequency"):
            downloads.button(visit, t("Baseline run"), Request("baseline", release=name, gold_sentences=True))
        downloads.button(visit, t("Sentences (XML)"), Request("items", release=name), "sentences")
    if release.has("gold"):
        with st.expander(t("The gold in another benchmark’s layout")), st.container(horizontal=True):
            downloads.button(visit, "TSAR, MLSP", Request("gold", "tsar", name))
            downloads.button(visit, "Swords", Request("gold", "swords", name))


def _kits(visit: Visit, release: Release, scored: bool) -> None:
    t = visit.t
    parts.section(t("Kits for teams"))
    secret = scored and submissions.teams_can_submit(visit.db)
    reveal = secret and st.checkbox(t("Hand out the gold although teams can still submit"), key="reveal")
    with st.container(horizontal=True):
        downloads.button(visit, t("Starting kit, without the gold"), Request("kit", start=True), "kit-start")
        if scored and (reveal or not secret):
            request = Request("kit", release=release.name, reveal=reveal)
            downloads.button(visit, t("Full kit, with the gold"), request)


def _tables(visit: Visit, release: Release) -> None:
    t, name = visit.t, release.name
    parts.section(t("Tables"))
    form = st.segmented_control(
        t("Format"), FORMATS, default="xlsx", required=True, format_func=str.upper, key="format"
    )
    golds = {"gold": t("Gold"), "graded": t("Graded gold"), "pool": t("Pool, with mean ratings")}
    rounds = {"answers": t("First round, as released"), "ratings": t("Second round, as released")}
    with st.container(horizontal=True):
        for kind in filter(release.has, golds):
            downloads.button(visit, golds[kind], Request(kind, form, name))
        downloads.button(visit, t("Sentences"), Request("items", form, name), "sentences")
        for kind, label in rounds.items():
            if release.rows and release.facts.get(kind):
                downloads.button(visit, label, Request(kind, form, name))
    parts.section(t("People’s work, as it now stands"))
    hidden = st.toggle(t("For publication: pseudonyms, no times"), True, key="pseudonyms")
    with st.container(horizontal=True):
        downloads.button(visit, t("Answers"), Request("answers", form, pseudonyms=hidden))
        if catalogue.has_ratings(visit.db):
            downloads.button(visit, t("Ratings"), Request("ratings", form, pseudonyms=hidden))
        if not hidden:
            downloads.button(visit, t("Everything ever typed"), Request("history", form))
            downloads.button(visit, t("Decisions"), Request("decisions", form))
            downloads.button(visit, t("People"), Request("people", form))
