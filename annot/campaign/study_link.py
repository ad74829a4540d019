"""Setting up the public study link: its places, its platform, its consent text and its questions."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.campaign import free_text, settings
from annot.campaign.people import MAX_PEOPLE
from annot.errors import Refusal
from annot.locale import Message
from db import enrolments
from db import settings as stored_settings
from db.connection import writing
from db.enrolments import Question
from db.enrolments import StudyLink as StudyLink
from db.enrolments import places_taken as places_taken

MAX_QUESTIONS = 12
MAX_CHOICES = 50
CODES = ("no_consent_code", "screened_out_code", "failed_practice_code", "no_work_code")
_SETTINGS = ("per_person", "per_item", "completion_code", "return_url")
_RANGES = {
    "places": (Message("Places"), 1, MAX_PEOPLE),
    "abandon_minutes": (Message("Free a place after this many idle minutes"), 5, 1_000_000),
}


class Platform(NamedTuple):
    name: str
    placeholder: str  # What the platform replaces with the worker's id, unless it adds the parameter itself.
    return_url: str  # Where it is the same for every study.


_PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc={code}"
PLATFORMS = {  # By the parameter that names the worker.
    "PROLIFIC_PID": Platform("Prolific", "{{%PROLIFIC_PID%}}", _PROLIFIC_RETURN),
    "participantId": Platform("CloudResearch", "", ""),
    "survey_code": Platform("SONA", "%SURVEY_CODE%", ""),
}


def current(db: Database) -> StudyLink:
    return enrolments.study(db)


def consent_text(db: Database) -> str:
    consent = enrolments.consent(db)
    return consent.text if consent else ""


def change(db: Database, **values: Any) -> StudyLink:
    """Change some of the study's fields, or its `consent` text. The first change makes the link."""
    with writing(db):
        if "consent" in values:
            text = free_text.checked(values.pop("consent"), free_text.MAX_GUIDELINES)
            if text != consent_text(db):
                enrolments.add_consent(db, text)
        study = replace(current(db), **values)
        checked = {name: _checked(name, getattr(study, name)) for name in ("param", *_RANGES, *CODES)}
        study = replace(study, **checked, token=study.token or _token())
        enrolments.save_study(db, study)
    return study


def setup(db: Database) -> dict[str, Any]:
    """All that an organiser sets for a study, as a form shows it."""
    study, rules = current(db), stored_settings.load(db)
    texts = {"consent": consent_text(db), "questions": write_questions(study.questions)}
    return asdict(study) | texts | {name: getattr(rules, name) for name in _SETTINGS}


def change_setup(db: Database, seen: Mapping[str, Any], /, **edits: Any) -> None:
    """Change part of the `setup` that the organiser has `seen`, unless another changed that part first."""
    with writing(db):
        settings.check_unmoved(setup(db), seen, edits)
        settings.change(db, **{name: edits.pop(name) for name in _SETTINGS if name in edits})
        if "questions" in edits:
            edits["questions"] = read_questions(edits["questions"])
        change(db, **edits)


def cautions(db: Database) -> list[Message]:
    """What a study on a platform usually needs, and this one lacks."""
    study, rules, found = current(db), stored_settings.load(db), []
    if study.param and not (rules.completion_code or rules.return_url):
        found.append(
            Message("There is no completion code or return address: workers cannot show that they finished.")
        )
    if study.param and not rules.per_person:
        found.append(Message("There is no limit on sentences per annotator: one worker can take them all."))
    return found


def entered(db: Database) -> set[int]:
    return {enrolment.person for enrolment in enrolments.every(db)}


def replies(db: Database) -> pd.DataFrame:
    """A row for each person's number, and a column for each question."""
    return pd.DataFrame.from_dict(enrolments.replies(db), orient="index")


def replace_link(db: Database) -> StudyLink:
    """The old link stops working. Those who are already in go on."""
    return change(db, token=_token())


def link(study: StudyLink, base: str) -> str:
    return f"{base.rstrip('/')}/enter/{study.token}"


def link_for_platform(study: StudyLink, base: str) -> str:
    """The address to paste into the platform, which fills in each worker's id."""
    platform = PLATFORMS.get(study.param)
    query = f"?{study.param}={platform.placeholder}" if platform and platform.placeholder else ""
    return link(study, base) + query


def read_questions(text: str) -> tuple[Question, ...]:
    """A question on a line, then its choices, each after a dash. A choice that ends in * screens people out."""
    questions: list[Question] = []
    for line in filter(None, map(str.strip, free_text.checked(text, free_text.MAX_GUIDELINES).splitlines())):
        if line[0] not in "-–—•":
            questions.append(Question(free_text.checked(line, free_text.MAX_COMMENT)))
            continue
        if not questions:
            raise Refusal("Write the question before its choices: “{line}”.", line=line)
        last, choice = questions[-1], free_text.name(line[1:].rstrip("*"))
        out = (choice,) if line.endswith("*") else ()
        questions[-1] = Question(last.text, (*last.choices, choice), (*last.screen_out, *out))
    for question in questions:
        _check_question(question, questions)
    return tuple(questions)


def write_questions(questions: tuple[Question, ...]) -> str:
    return "\n\n".join(
        "\n".join([q.text, *(f"- {choice}{' *' * (choice in q.screen_out)}" for choice in q.choices)])
        for q in questions
    )


def _check_question(question: Question, questions: list[Question]) -> None:
    if len(questions) > MAX_QUESTIONS or len(question.choices) > MAX_CHOICES:
        raise Refusal(
            "Ask at most {questions} questions, of {choices} choices each.",
            questions=MAX_QUESTIONS,
            choices=MAX_CHOICES,
        )
    asked = [other.text for other in questions]
    if asked.count(question.text) > 1 or len(set(question.choices)) < len(question.choices):
        raise Refusal("“{question}” or one of its choices is there twice.", question=question.text)
    if question.text.endswith("*"):
        raise Refusal("Only a choice can screen people out. Put a dash before “{line}”.", line=question.text)
    if question.choices and question.choices == question.screen_out:
        raise Refusal("Every choice of “{question}” screens people out. Remove a *.", question=question.text)


def _checked(name: str, value: Any) -> Any:
    if name in _RANGES:
        label, low, high = _RANGES[name]
        return settings.whole_number(label, value, low, high)
    value = free_text.checked(value, free_text.MAX_NAME)
    if name == "param":
        value = next((param for param, p in PLATFORMS.items() if p.name.lower() == value.lower()), value)
        if not re.fullmatch(r"[\w.-]*", value, re.ASCII):
            raise Refusal(
                "“{name}” cannot name a parameter. Use letters and digits, as in PROLIFIC_PID.", name=value
            )
    return value


def _token() -> str:
    return secrets.token_hex(8)  # Short enough for a QR code at the back of a hall.
