"""Which file do you need?"""

import tempfile
from pathlib import Path

import streamlit as st

from annot.reports import catalogue
from annot.reports.catalogue import Request
from annot.web.desk import parts
from annot.web.desk.visit import Visit
from db.connection import back_up, opened
from exports.tables import FORMATS


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Export"),
        t("Files for the scorers, for a spreadsheet, and for safety."),
    )
    release = parts.choose_release(visit, "Gold", "export-release")
    edition = visit.edition(release)
    golds = [part for part in ("gold", "graded") if edition.gold(part == "graded")]
    if release is None and "gold" in golds:
        parts.warnings(visit, catalogue.gold_warnings(visit.study, len(visit.doubts)))
    _for_scorers(visit, release, golds)
    _tables(visit, release, golds)
    parts.section(t("Backup"))
    st.caption(t("The whole campaign, names included, as one file that `lexgold serve` opens."))
    path = visit.site.path
    st.download_button(
        t("Backup"), lambda: _copy(path), "backup.db", on_click="ignore", icon=":material/save:"
    )


def _for_scorers(visit: Visit, release: str | None, golds: list[str]) -> None:
    t = visit.t
    parts.section(t("For the scorers"))
    if not golds:
        parts.nothing_yet(visit)
    with st.container(horizontal=True):
        if "gold" in golds:
            parts.download(visit, t("Gold file"), "gold", Request("gold", release=release), primary=True)
        if "graded" in golds:
            parts.download(
                visit,
                t("Graded gold file"),
                "graded",
                Request("graded", release=release),
            )
        if golds:
            parts.download(visit, "Mapping", "mapping", Request("mapping", release=release))
        if golds and visit.settings.language == "fr" and visit.settings.bundled_thesaurus:
            request = Request("baseline", release=release, gold_sentences=True)
            parts.download(visit, t("Baseline run"), "baseline", request)
        parts.download(visit, t("Sentences (XML)"), "sentences", Request("items"))
    parts.section(t("Kits for participants"))
    with st.container(horizontal=True):
        parts.download(
            visit,
            t("Starting kit, without the gold"),
            "kit-start",
            Request("kit", start=True),
        )
        if golds:
            parts.download(
                visit,
                t("Full kit, with the gold"),
                "kit",
                Request("kit", release=release),
            )


def _tables(visit: Visit, release: str | None, golds: list[str]) -> None:
    t = visit.t
    parts.section(t("Tables"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form = st.segmented_control(
            "Format", FORMATS, default="xlsx", required=True, format_func=str.upper, key="format"
        )
        hidden = st.toggle(
            t("For publication: pseudonyms, no times"),
            True,
            key="pseudonyms",
        )
    rated = bool(visit.grading.pairs)
    offered = [
        (True, t("Answers"), Request("answers", form, pseudonyms=hidden)),
        ("gold" in golds, "Gold", Request("gold", form, release)),
        (rated, t("Ratings"), Request("ratings", form, pseudonyms=hidden)),
        ("graded" in golds, t("Graded gold"), Request("graded", form, release)),
        (rated, t("Pool, with mean ratings"), Request("pool", form, release)),
        (True, t("Sentences"), Request("items", form)),
        (not hidden, t("Everything ever typed"), Request("history", form)),
    ]
    with st.container(horizontal=True):
        for available, label, request in offered:
            if available:
                parts.download(visit, label, request.kind, request)


def _copy(path: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder, opened(path) as db:
        back_up(db, Path(folder) / "backup.db")
        return (Path(folder) / "backup.db").read_bytes()
