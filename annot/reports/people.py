"""Who did how much, and how well: the table from which workers are approved and paid."""

from collections import Counter

import pandas as pd
from sqlite_utils import Database

from annot.agreement.flags import by_annotator
from annot.gold.counted import Study
from annot.reports.tables import group_of
from annot.rounds import training
from db import answers, enrolments, exercises, people, ratings
from db.connection import reading

LONGEST_TASK_MS = 300_000  # Beyond this, the person was away.
_COLUMNS = (
    "id state group answers ratings active_minutes checks checks_failed attention_checks_failed flags "
    "group_counts"
)


def table(db: Database, study: Study) -> pd.DataFrame:
    """Annotators, and anyone else who worked, indexed by their number. `flags` holds messages."""
    with reading(db):
        enrolled = {enrolment.person: enrolment for enrolment in enrolments.every(db)}
        answered = Counter(answer.person for answer in study.answers if answer.answered)
        rated = Counter(rating.person for rating in ratings.log.current(db))
        active: Counter[int] = Counter()
        for log in (answers.log, ratings.log, exercises.log):
            active.update(log.activity(db, LONGEST_TASK_MS))
        checks = training.results(db).query("kind != 'practice'")
    linked, flags = people.with_valid_link(db), by_annotator(db, study)["reasons"]
    failed = checks[~checks["passed"]]
    met, missed, inattentive = (
        Counter(rows["person"]) for rows in (checks, failed, failed[failed["kind"] == "attention"])
    )
    rows = {}
    for n, person in study.people.items():
        if person.role != "annotator" and not answered[n] + rated[n]:
            continue
        enrolment = enrolled.get(n)
        under_way = "no_link" if n not in linked else "started" if answered[n] + rated[n] else "not_started"
        rows[n] = (
            (enrolment and enrolment.platform_id) or person.name,
            "excluded" if person.excluded else (enrolment and enrolment.outcome) or under_way,
            group_of(person),
            answered[n],
            rated[n],
            round(active[n] / 60_000, 1) if n in active else None,
            met[n],
            missed[n],
            inattentive[n],
            flags.get(n, []),
            "yes" if person.group_counts else "no",
        )
    return pd.DataFrame(rows.values(), pd.Index(rows, int), _COLUMNS.split()).astype(
        {"active_minutes": float}
    )
