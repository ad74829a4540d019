"""Which golds have been frozen, and what changed between them?"""

from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from annot.gold import editions, releases
from annot.reports import catalogue
from annot.reports.catalogue import Request
from annot.web.desk import parts
from annot.web.desk.visit import Visit
from db import releases as stored


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Releases", "Versions"),
        t(
            "A release freezes the gold, its settings and its agreement. It never changes.",
            "Une version fige le gold, ses réglages et son accord. Elle ne change jamais.",
        ),
    )
    _freeze(visit)
    _import(visit)
    if not stored.every(visit.db):
        parts.note(
            "info",
            t(
                "There is no release yet. Make one before you publish a figure.",
                "Il n’y a pas encore de version. Créez-en une avant de publier un chiffre.",
            ),
        )
        return
    parts.section(t("A release", "Une version"))
    name = parts.choose_release(
        visit, t("Release", "Version"), f"release-{len(stored.every(visit.db))}", live=False
    )
    release = visit.edition(name)
    with st.container(horizontal=True):
        for part, label in (
            ("gold", t("Gold file", "Fichier gold")),
            ("graded", t("Graded gold file", "Fichier du gold gradué")),
            ("mapping", t("Mapping, to keep beside it", "Mapping, à garder à côté")),
        ):
            if release.text(part):
                parts.download(visit, label, part, Request(part, release=name))
        parts.download(
            visit,
            t("Data sheet", "Fiche descriptive"),
            "datasheet",
            Request("sheet", release=name, tongue=visit.tongue),
        )
    with st.expander(t("Read the data sheet", "Lire la fiche descriptive")):
        st.code(release.text(f"sheet_{visit.tongue}"), language=None, wrap_lines=True)
    _changes(visit, release)


def _freeze(visit: Visit) -> None:
    t = visit.t
    with st.form("freeze"):
        if visit.study.gold:
            parts.warnings(visit, catalogue.gold_warnings(visit.study, len(visit.doubts)))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input(
                t("Name of the new release", "Nom de la nouvelle version"),
                placeholder="v1",
                key=parts.fresh_key("name"),
                width=280,
            )
            pressed = st.form_submit_button(t("Freeze the gold", "Figer le gold"), type="primary")
    if pressed:
        with parts.attempt(visit):
            name = releases.freeze(visit.db, name)["name"]
            parts.clear("name")
            parts.done(t(f"Released {name}.", f"La version {name} est figée."))


def _import(visit: Visit) -> None:
    t = visit.t
    with st.expander(t("Import a published gold as a release", "Importer un gold publié comme version")):
        gold = st.file_uploader(t("Gold file", "Fichier gold"), key=parts.fresh_key("gold"))
        mapping = st.file_uploader(
            t("Its mapping.txt, if it has one", "Son mapping.txt, s’il en a un"),
            key=f"mapping-{parts.fresh_key('gold')}",
        )
        if gold is None:
            return
        name = st.text_input(t("Name", "Nom"), PurePosixPath(gold.name).stem, width=280)
        if st.button(t("Import the gold", "Importer le gold")):
            with parts.attempt(visit):
                releases.import_gold(
                    visit.db, parts.uploaded(gold), name, parts.uploaded(mapping) if mapping else None
                )
                parts.clear("gold")
                parts.done(t(f"Imported as the release {name}.", f"Importé comme version {name}."))


def _changes(visit: Visit, before: editions.Edition) -> None:
    t = visit.t
    parts.section(t("What changed since", "Ce qui a changé depuis"))
    after = visit.edition(parts.choose_release(visit, t("Compare with", "Comparer avec"), "compared"))
    for graded, title in ((False, "Gold"), (True, t("Graded gold", "Gold gradué"))):
        if not before.gold(graded) and not after.gold(graded):
            continue
        changes = visit.cached(
            ("changes", before.name, after.name, graded), partial(releases.changes, before, after, graded)
        )
        added, removed = (sum(change[side] is None for change in changes) for side in (-2, -1))
        moved = len(changes) - added - removed
        st.write(
            t(
                f"**{title}.** Entries added: {added}; removed: {removed}; with another weight: {moved}.",
                f"**{title}.** Entrées ajoutées : {added} ; retirées : {removed} ; de poids changé : {moved}.",
            )
        )
        if changes:
            columns = [
                t("Sentence", "Phrase"),
                t("Target", "Mot cible"),
                t("Substitute", "Substitut"),
                t("Before", "Avant"),
                t("After", "Après"),
            ]
            parts.table(visit, "changes-graded" if graded else "changes", columns, changes)
