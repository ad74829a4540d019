"""How a study ends for one person: what they are told, their code, and where they go back to."""

import re
from typing import NamedTuple
from urllib.parse import quote

from sqlite_utils import Database

from annot.campaign.study_link import PLATFORMS
from annot.locale import Message
from db import enrolments, settings
from db.connection import now, writing
from db.people import Person

TOLD = {
    "completed": Message("You have finished, and everything is saved. Thank you."),
    "no_work": Message("There is no work left for you. Thank you for coming."),
    "no_consent": Message("You have declined to take part. Nothing about you was stored."),
    "screened_out": Message(
        "This study is looking for people with another profile. Thank you for your time."
    ),
    "failed_practice": Message("The study ends here for you, after the practice. Thank you for your time."),
    "abandoned": Message(
        "You were away for a while, and your place went to someone else. Your answers are kept. "
        "Open the study link again to see whether a place is free."
    ),
}
TURNED_AWAY = ("screened_out", "failed_practice", "abandoned")
PAUSE_MINUTES = 5  # A shorter pause must not send a whole crowd home with its codes.


class Ending(NamedTuple):
    """`code` and `url` are empty where the organiser has set none."""

    outcome: str
    message: Message
    code: str
    url: str


def turned_away(db: Database, person: Person) -> Ending | None:
    """The ending of someone who must be given no more work."""
    enrolment = enrolments.of(db, person.n)
    if enrolment and enrolment.outcome and enrolment.outcome in TURNED_AWAY:
        return ending(db, enrolment.outcome, enrolment.platform_id)
    return None


def kept_waiting(db: Database, person: Person) -> bool:
    """In a pause: whether this worker has waited long enough to leave, and there is a code to leave with."""
    enrolment = enrolments.of(db, person.n)
    if enrolment is None or enrolments.last_seen(db, person.n) > now() - PAUSE_MINUTES * 60_000:
        return False
    end = ending(db, "no_work", enrolment.platform_id)
    return bool(end.code or end.url)


def finish(db: Database, person: Person, outcome: str) -> Ending:
    """Record that someone has `completed`, found `no_work` or `failed_practice`, and give their ending.

    Call it only once all their work is saved. Someone who has completed, or was turned away, stays so.
    """
    enrolment = enrolments.of(db, person.n)
    if enrolment is None:
        return ending(db, outcome, None)
    if enrolment.outcome not in (None, "no_work"):
        outcome = enrolment.outcome or outcome
    elif enrolment.outcome != outcome:
        with writing(db):
            enrolments.save(db, enrolment._replace(outcome=outcome, ended_at=now()))
    return ending(db, outcome, enrolment.platform_id)


def ending(db: Database, outcome: str, platform_id: str | None) -> Ending:
    rules, study = settings.load(db), enrolments.study(db)
    platform = PLATFORMS.get(study.param) if platform_id else None
    url = rules.return_url or (platform.return_url if platform else "")
    # An address pasted from Prolific has the code written out, and SONA's has XXXX for the id.
    pasted = re.search(r"[?&]cc=(\w+)", url)
    completed = rules.completion_code or (pasted[1] if pasted else "")
    if completed:
        url = re.sub(rf"(?<==){re.escape(quote(completed, safe=''))}(?=&|#|$)", "{code}", url)
    url = re.sub(r"(?<=survey_code=)(X*|%SURVEY_CODE%)(?=&|#|$)", "{id}", url)
    code = {
        "completed": completed,
        "no_work": study.no_work_code or completed,
        "no_consent": study.no_consent_code,
        "screened_out": study.screened_out_code,
        "failed_practice": study.failed_practice_code or study.screened_out_code,
        "abandoned": "",
    }[outcome]
    # Opening the address may be what earns the pay, so the others get it only with a code of their own.
    earned = outcome in ("completed", "no_work") or "{code}" in url
    if not earned or ("{code}" in url and not code) or ("{id}" in url and not platform_id):
        url = ""
    url = url.replace("{code}", quote(code, safe="")).replace("{id}", quote(platform_id or "", safe=""))
    return Ending(outcome, TOLD[outcome], code, url)
