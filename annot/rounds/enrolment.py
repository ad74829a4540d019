"""Coming in by the study link: who gets a place, and who finds theirs again."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from sqlite_utils import Database

from annot.campaign import free_text, groups, people
from annot.errors import Refusal
from annot.locale import Message
from db import enrolments, leases, sentences, settings
from db import people as stored_people
from db.connection import now, writing
from db.enrolments import Consent, Enrolment, StudyLink
from db.people import Person


class Closed(Refusal):
    """Nothing that the visitor could type would let them in."""


class Door(NamedTuple):
    """The study link, as one visitor finds it."""

    study: StudyLink
    consent: Consent | None
    platform_id: str | None
    enrolment: Enrolment | None  # Theirs, if they have been here before.
    recognised: bool  # By their browser, rather than by the platform's id alone.

    @property
    def version(self) -> str:
        """Changes with the consent text and the questions: nobody may accept what they were not shown."""
        return hashlib.sha256(repr((self.consent, self.study.questions)).encode()).hexdigest()[:12]


class Form(NamedTuple):
    name: str
    replies: list[str]
    version: str | None = None
    ticket: str = ""  # Becomes their link's token, so that a form sent twice takes one place.


def approach(db: Database, token: str, query: Mapping[str, str], member: Person | None) -> Door:
    """Changes nothing, so a link's preview takes no place. `member` is whose link the browser holds."""
    study = enrolments.study(db)
    if not study.token or token != study.token:
        raise Closed(Message("This study link is no longer valid. Ask the organiser for the new one."))
    given = next((value.strip() for name, value in query.items() if name.lower() == study.param.lower()), "")
    platform_id = given if study.param and re.fullmatch(r"[\w.@+=:-]{1,100}", given) else None
    own = enrolments.of(db, member.n) if member else None
    by_id = enrolments.by_platform_id(db, platform_id) if platform_id else None
    if own and (platform_id is None or own == by_id):
        return Door(study, None, own.platform_id, own, recognised=True)
    if study.param and platform_id is None:
        raise Closed(
            Message(
                "This link lacks your participant id. Open the study from the platform that recruited you."
            )
        )
    if by_id and not db.table("links").count_where("person = ? AND revoked IS NULL", [by_id.person]):
        raise Closed(Message("The organiser has ended your access to this study."))
    return Door(study, enrolments.consent(db), platform_id, by_id, recognised=False)


def check_room(db: Database, door: Door) -> Enrolment | None:
    """Refuse someone who needs a place if there is none. Returns whose abandoned place they would take."""
    if door.enrolment and door.enrolment.outcome != "abandoned":
        return None
    rules = settings.load(db)
    working = "open" in (rules.answers_round, rules.ratings_round)
    if not door.study.open or not (working or rules.answers_round == "paused") or not sentences.count(db):
        raise Closed(Message("This study is not taking new people. Thank you for your interest."))
    vacant = door.study.places - enrolments.places_taken(db)
    if vacant > 0:
        return None
    # During a pause, everyone is idle.
    idle = working and vacant == 0 and enrolments.idle_since(db, now() - door.study.abandon_minutes * 60_000)
    if not idle:
        raise Closed(Message("All the places in this study are taken. Thank you for your interest."))
    return idle


def enter(
    db: Database, token: str, query: Mapping[str, str], member: Person | None, form: Form
) -> str | None:
    """Take a place or find it again. Returns the token of a link, unless the browser already holds one."""
    with writing(db):
        ticket = form.ticket if re.fullmatch("[0-9a-f]{40}", form.ticket) else ""
        sent_before = people.holder(db, ticket)
        door = approach(db, token, query, sent_before or member)
        idle = check_room(db, door)
        enrolment = door.enrolment or _enrol(db, door, form)
        outcome = None if enrolment.outcome == "abandoned" else enrolment.outcome
        if idle and outcome is None:
            enrolments.save(db, idle._replace(outcome="abandoned", ended_at=now()))
            leases.release(db, idle.person)
        ended_at = enrolment.ended_at if outcome else None
        enrolments.save(db, enrolment._replace(seen_at=now(), outcome=outcome, ended_at=ended_at))
        if door.recognised:
            return ticket if sent_before else None
        person = stored_people.find(db, enrolment.person)
        assert person
        resumed = secrets.token_hex(8) if door.enrolment else ""
        return people.issue(db, person, token=ticket, resumed=resumed).token


def _enrol(db: Database, door: Door, form: Form) -> Enrolment:
    questions = door.study.questions
    if form.version not in (None, door.version):
        raise Refusal("This page has just changed. Please read it again.")
    if not (door.platform_id or form.name.strip()):
        raise Refusal("Please give your name.")
    replies = [" ".join(free_text.checked(reply, free_text.MAX_COMMENT).split()) for reply in form.replies]
    asked = list(zip(questions, replies, strict=False))
    if len(asked) < len(questions) or not all(r in q.choices if q.choices else r for q, r in asked):
        raise Refusal("Please answer every question.")
    person = people.add_stranger(db, door.platform_id or form.name)
    groups.place(db, person.n, door.study.group)
    enrolments.add_replies(db, person.n, asked)
    entered = Enrolment(person.n, door.platform_id, now(), door.consent.n if door.consent else None, now())
    if any(reply in question.screen_out for question, reply in asked):
        return entered._replace(outcome="screened_out", ended_at=now())
    return entered
