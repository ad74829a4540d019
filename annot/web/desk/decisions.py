"""To be deleted."""

from annot.review import log
from annot.web.desk.visit import Visit
from db.decisions import Decision


def describe(visit: Visit, decision: Decision) -> str:
    return visit.t(log.describe(visit.study, decision))
