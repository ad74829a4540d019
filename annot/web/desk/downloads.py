"""Buttons that hand out an export, and the choice of the release that it comes from."""

import streamlit as st

from annot.gold import releases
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


def choose_release(visit: Visit, key: str, *, live: bool = True, latest: bool = True) -> str | None:
    """A new release takes the place of whatever was chosen before it."""
    count = len(releases.names(visit.db))
    return parts.choose_release(visit, visit.t("Release"), f"{key}-{count}", live=live, latest=latest)


def warn(visit: Visit, name: str | None, graded: bool | None = None) -> None:
    """What the command would say with this release's files. A download has no way to say it."""
    found = visit.cached(("cautions", name, graded), lambda: cautions.of(visit.edition(name), graded))
    parts.warnings(visit, found)
