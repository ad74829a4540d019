"""Which golds have been frozen, and what changed between them?"""

from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from annot.gold import releases
from annot.reports import catalogue, releasing
from annot.reports.catalogue import Request
from annot.web.desk import parts
from annot.web.desk.visit import Visit
from db import releases as stored


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Releases"),
        t("A release freezes the gold, its settings and its agreement. It never changes."),
    )
    _freeze(visit)
    _import(visit)
    if not stored.every(visit.db):
        parts.note(
            "info",
            t("There is no release yet. Make one before you publish a figure."),
        )
        return
    parts.section(t("A release"))
    name = parts.choose_release(visit, t("Release"), f"release-{len(stored.every(visit.db))}", live=False)
    release = visit.edition(name)
    with st.container(horizontal=True):
        for part, label in (
            ("gold", t("Gold file")),
            ("graded", t("Graded gold file")),
            ("mapping", t("Mapping, to keep beside it")),
        ):
            if release.text(part):
                parts.download(visit, label, part, Request(part, release=name))
        parts.download(
            visit,
            t("Data sheet"),
            "datasheet",
            Request("sheet", release=name, tongue=visit.tongue),
        )
    with st.expander(t("Read the data sheet")):
        st.code(release.text(f"sheet_{visit.tongue}"), language=None, wrap_lines=True)
    _changes(visit, release)


def _freeze(visit: Visit) -> None:
    t = visit.t
    with st.form("freeze"):
        if visit.study.gold:
            parts.warnings(visit, catalogue.gold_warnings(visit.study, len(visit.doubts)))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input(
                t("Name of the new release"),
                placeholder="v1",
                key=parts.fresh_key("name"),
                width=280,
            )
            pressed = st.form_submit_button(t("Freeze the gold"), type="primary")
    if pressed:
        with parts.attempt(visit):
            name = releasing.freeze(visit.db, name)["name"]
            parts.clear("name")
            parts.done(t("Released {name}.", name=name))


def _import(visit: Visit) -> None:
    t = visit.t
    with st.expander(t("Import a published gold as a release")):
        gold = st.file_uploader(t("Gold file"), key=parts.fresh_key("gold"))
        mapping = st.file_uploader(
            t("Its mapping.txt, if it has one"),
            key=f"mapping-{parts.fresh_key('gold')}",
        )
        if gold is None:
            return
        name = st.text_input(t("Name"), PurePosixPath(gold.name).stem, width=280)
        if st.button(t("Import the gold")):
            with parts.attempt(visit):
                releasing.import_gold(
                    visit.db, parts.uploaded(gold), name, parts.uploaded(mapping) if mapping else None
                )
                parts.clear("gold")
                parts.done(t("Imported as the release {name}.", name=name))


def _changes(visit: Visit, before: releases.Release) -> None:
    t = visit.t
    parts.section(t("What changed since"))
    after = visit.edition(parts.choose_release(visit, t("Compare with"), "compared"))
    for graded, title in ((False, "Gold"), (True, t("Graded gold"))):
        if not before.gold(graded) and not after.gold(graded):
            continue
        changes = visit.cached(
            ("changes", before.name, after.name, graded), partial(releases.changes, before, after, graded)
        )
        added, removed = (sum(change[side] is None for change in changes) for side in (-2, -1))
        moved = len(changes) - added - removed
        st.write(
            t(
                "**{title}.** Entries added: {added}; removed: {removed}; with another weight: {moved}.",
                title=title,
                added=added,
                removed=removed,
                moved=moved,
            )
        )
        if changes:
            columns = [
                t("Sentence"),
                t("Target"),
                t("Substitute"),
                t("Before"),
                t("After"),
            ]
            parts.table(visit, "changes-graded" if graded else "changes", columns, changes)
