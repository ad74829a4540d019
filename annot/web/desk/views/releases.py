"""Which golds have been frozen, and what changed between them?"""

from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from annot.campaign import aside
from annot.errors import Refusal
from annot.gold import releases
from annot.reports import releasing, statements
from annot.reports.catalogue import Request
from annot.web.desk import actions, downloads, parts, tables
from annot.web.desk.choices import choice
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Releases"), t("A release freezes the gold, its answers and its agreement. It never changes.")
    )
    _freeze(visit)
    _import(visit)
    listing = releases.listing(visit.db)
    if listing.empty:
        parts.note("info", t("There is no release yet. Make one before you publish a figure."))
        return
    labels = {
        "release": t("Release"),
        "time": t("Time"),
        "sentences": t("Sentences"),
        "entries": t("Entries"),
    }
    if listing["graded_entries"].any():
        labels["graded_entries"] = t("Graded entries")
    tables.show(visit, "releases", listing[::-1], labels)
    parts.section(t("A release"))
    name = parts.choose_release(visit, t("Release"), "release", live=False)
    _files(visit, name)
    _changes(visit, name, listing["release"].tolist())


def _freeze(visit: Visit) -> None:
    t = visit.t
    quick = not aside.is_large(visit.db)
    example = f"v{len(releases.names(visit.db)) + 1}"
    with st.form("freeze"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            key = actions.key(visit, "freeze", "name")
            name = st.text_input(t("Name of the new release"), placeholder=example, key=key, width=280)
            pressed = actions.submit(visit, t("Freeze the gold"), "freeze", type="primary")
            check = not quick and st.form_submit_button(t("First list what is unfinished"))
        if pressed:
            with actions.attempt(visit):
                name, warnings = aside.run(visit.db, visit.site.path, releasing.freeze_and_tell, name)
                actions.done(visit, t("Released {name}.", name=name), warnings)
        if quick or check:
            downloads.warn(visit, None)
        if check:
            st.caption(t("Nothing else is unfinished."))


def _import(visit: Visit) -> None:
    t, key = visit.t, partial(actions.key, visit, "import-gold")
    with st.expander(t("Import a published gold as a release")), st.form("import-gold", border=False):
        gold = st.file_uploader(t("Gold file"), key=key("gold"))
        mapping = st.file_uploader(t("Its mapping.txt, if it has one"), key=key("mapping"))
        name = st.text_input(t("Name"), placeholder=t("That of the file"), key=key("name"), width=280)
        if actions.submit(visit, t("Import the gold"), "import-gold"):
            with actions.attempt(visit):
                if gold is None:
                    raise Refusal("Choose the gold’s file first.")
                release, warnings = releasing.from_file(
                    visit.db,
                    parts.uploaded(gold),
                    name.strip() or PurePosixPath(gold.name).stem,
                    parts.uploaded(mapping) if mapping else None,
                )
                actions.done(visit, t("Imported as the release {name}.", name=release.name), warnings)


def _files(visit: Visit, name: str | None) -> None:
    t, release = visit.t, visit.release(name)
    with st.container(horizontal=True):
        downloads.golds(visit, release)
        downloads.button(visit, t("Data sheet"), Request("sheet", release=name), "datasheet")
    downloads.warn(visit, name)
    with st.expander(t("Read the data sheet")):
        sheet = statements.sheet(visit.db, release, visit.tongue)
        st.markdown(f"\n{sheet}".replace("\n#", "\n###"), anchors=False)  # Its headings go under the page's.
    parts.link(visit, "publish", t("Complete the data sheet, and take the data set"))


def _changes(visit: Visit, name: str | None, names: list[str]) -> None:
    t = visit.t
    parts.section(t("What changed"))
    others: dict[str | None, str] = {other: other for other in reversed(names) if other != name}
    options: dict[str | None, str] = {"": t("Choose a release"), **others, None: t("— The live gold —")}
    chosen = choice(visit, t("Compare with"), options, f"compared-{name}", "")
    if chosen == "":
        return
    before, after = releases.in_order(visit.release(name), visit.release(chosen))
    older, newer = before.name, after.name or t("the live gold")
    for part, title in (("gold", t("Gold")), ("graded", t("Graded gold"))):
        if not before.has(part) and not after.has(part):
            continue
        compare = partial(releases.changes, before, after, part == "graded")
        changes = visit.cached(("changes", before.name, after.name, part), compare)
        summary = t(
            "{title}, from {older} to {newer}. Entries added: {added:,}; removed: {removed:,}; "
            "with another weight: {moved:,}.",
            title=title,
            older=older,
            newer=newer,
            **releases.tally(changes),
        )
        st.text(summary)
        labels = {"item": t("Sentence"), "target": t("Target"), "substitute": t("Substitute")}
        labels |= {"before": t("Before: {name}", name=older), "after": t("After: {name}", name=newer)}
        if len(changes):
            stem = Request(part, release=f"{older}-{after.name or 'live'}").stem(f"changes-{part}")
            tables.show(visit, stem, changes, labels)
