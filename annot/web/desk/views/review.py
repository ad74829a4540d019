"""What needs a human eye?"""

from annot.reports import standing
from annot.web.desk import parts
from annot.web.desk.review import component
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Review"),
        t(
            "What people typed never changes. A decision applies on top of it, to later answers too, and can be undone."
        ),
    )
    if standing.has_answers(visit.db):
        component.draw(visit)
    else:
        parts.nothing_yet(visit)
