"""What needs a human eye?"""

import streamlit as st

from annot.review import decisions, log
from annot.web.desk import actions, parts, tables
from annot.web.desk.review import component
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Review"),
        t("What people typed never changes. A decision applies on top of it, to later answers too, and can be undone."),
    )
    if visit.standing.answers:
        component.draw(visit)
    else:
        parts.nothing_yet(visit)
