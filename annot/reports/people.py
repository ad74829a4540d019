"""Who did how much, and how well: the table from which workers are approved and paid."""

from collections import Counter

import pandas as pd
from sqlite_utils import Database

from annot.agreement.flags import flags
from annot.campaign import groups
from annot.gold.counted import Study
from annot.rounds import progress
from db import enrolments, people, ratings


def table(db: Database, study: Study) -> pd.DataFrame:
    """Annotators, and anyone else who worked, indexed by their number. `flags` holds messages."""
    enrolled = {enrolment.person: enrolment for enrolment in enrolments.every(db)}
    answered = Counter(answer.person for answer in study.answers if answer.answered)
    rated = Counter(rating.person for rating in ratings.log.current(db))
    linked, flagged, rows = people.with_valid_link(db), flags(db, study), {}
    for n, person in study.people.items():
        enrolment, worked = enrolled.get(n), answered[n] + rated[n]
        under_way = "no_link" if n not in linked else "started" if worked else "not_started"
        if person.role == "annotator" or worked:
            rows[n] = (
                (enrolment and enrolment.platform_id) or person.name,
                "excluded" if person.excluded else (enrolment and enrolment.outcome) or under_way,
                groups.label(person.group, person.model).text() if person.group else "",
                answered[n],
                rated[n],
            )
    frame = pd.DataFrame(rows.values(), pd.Index(rows, int), ["id", "state", "group", "answers", "ratings"])
    effort = progress.effort(db).reindex(frame.index, fill_value=0)
    failed = effort["attention_failed"] + effort["known_failed"]
    return frame.assign(
        active_minutes=effort["active_minutes"].round(1),
        checks=failed + effort["attention_passed"] + effort["known_passed"],
        checks_failed=failed,
        attention_checks_failed=effort["attention_failed"],
        flags=pd.Series([flagged.get(n, []) for n in rows], frame.index, object),
    )
