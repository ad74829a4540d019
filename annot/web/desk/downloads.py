"""Buttons that hand out an export, and the warnings that go with it."""

import streamlit as st

from annot.gold.releases import Release
from annot.reports import catalogue, cautions
from annot.reports.catalogue import Request
from annot.web.desk import parts
from annot.web.desk.visit import Visit


def button(
    visit: Visit, label: str, request: Request, stem: str | None = None, *, primary: bool = False
) -> None:
    """The file is made when the button is pressed, from the campaign as it then is."""

    def build() -> bytes:
        with visit.site.opened() as db:
            return catalogue.build(db, request._replace(spreadsheet=True, tongue=visit.tongue)).data

    name = request.file_name(stem)
    st.download_button(
        label,
        build,
        name,
        key=f"download-{name}-{hash(request)}",
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=":material/download:",
    )


def golds(visit: Visit, release: Release) -> None:
    """The files that the scorers need, of those that the release has."""
    t, name = visit.t, release.name
    if release.has("gold"):
        button(visit, t("Gold file"), Request("gold", release=name), primary=True)
    if release.has("graded"):
        button(visit, t("Graded gold file"), Request("graded", release=name))
    if release.has("mapping") or not name:
        button(visit, t("Mapping, to keep beside it"), Request("mapping", release=name))


def warn(visit: Visit, name: str | None, graded: bool | None = None) -> None:
    """What the command would say with this release's files. A download has no way to say it."""
    found = visit.cached(("cautions", name, graded), lambda: cautions.of(visit.release(name), graded))
    parts.warnings(visit, found)
