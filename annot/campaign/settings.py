"""Which settings an organiser may change, and the values that each accepts."""

import re
import zoneinfo
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from sqlite_utils import Database

from annot.campaign import free_text
from annot.errors import Refusal
from db import ratings, releases, sentences, settings
from db.connection import now, writing
from db.settings import Settings

MAX_WORDS = 10
ROUND_STATES = ("open", "paused", "closed")
RANGES = {
    "max_words": (1, MAX_WORDS),
    "per_item": (0, 1000),
    "min_judges": (1, 1000),
    "max_runs": (1, 100),
    "raters": (1, 1000),
}
_TEXTS = {
    "title": free_text.MAX_NAME,
    "credit": free_text.MAX_COMMENT,
    "licence": free_text.MAX_COMMENT,
    **{
        f"{r}_guidelines_{tongue}": free_text.MAX_GUIDELINES
        for r in ("answers", "ratings")
        for tongue in ("en", "fr")
    },
}


def _is_scale(value: str) -> bool:
    return re.fullmatch("[0-9]-[0-9]", value) is not None and value[0] < value[2]


def _is_url(value: str) -> bool:
    return re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~-]+)*/?", value, re.ASCII) is not None and _has_port(
        value
    )


def _has_port(url: str) -> bool:
    try:
        return urlsplit(url).port != 0 and bool(urlsplit(url).hostname)
    except ValueError:
        return False


def _is_deadline(value: str) -> bool:
    try:
        return not value or (len(value) > len("2030-01-31") and 1 < datetime.fromisoformat(value).year < 9999)
    except ValueError:
        return False


_FORMS: dict[str, tuple[Callable[[str], object], str]] = {
    "language": (re.compile("[a-z]{2,3}").fullmatch, "fr, en, pt…"),
    "scale": (_is_scale, "0-3, 1-5…"),
    "url": (_is_url, "https://lab.example/lexgold"),
    "deadline": (_is_deadline, "2030-01-31 23:59"),
    "time_zone": (lambda value: value in zoneinfo.available_timezones(), "Europe/Paris, UTC…"),
    "answers_round": (ROUND_STATES.__contains__, ", ".join(ROUND_STATES)),
    "ratings_round": (ROUND_STATES.__contains__, ", ".join(ROUND_STATES)),
}
EDITABLE = (*_TEXTS, *RANGES, *_FORMS, "phrases", "single_words", "bundled_thesaurus", "published")


def change(db: Database, **values: Any) -> Settings:
    """Change some settings: all of them or, if one is refused, none."""
    with writing(db):
        old = settings.load(db)
        values = {name: check(name, value) for name, value in values.items() if value != getattr(old, name)}
        _check_against_campaign(db, values)
        # Raters see other people's substitutes, so the two rounds are never open together.
        if values.get("ratings_round") == "open" and old.answers_round != "closed":
            values["answers_round"] = "closed"
        elif values.get("answers_round", "closed") != "closed" and old.ratings_round == "open":
            values["ratings_round"] = "paused"
        for round_name in ("answers", "ratings"):
            if values.get(f"{round_name}_round") == "closed":
                values[f"{round_name}_closed_at"] = now()
        new = replace(old, **values)
        if new != old:
            settings.save(db, new)
    return new


def check(name: str, value: Any) -> Any:
    """The value as it would be stored."""
    if name in _TEXTS:
        return free_text.checked(value, _TEXTS[name])
    if name in RANGES and not RANGES[name][0] <= value <= RANGES[name][1]:
        low, high = RANGES[name]
        raise Refusal(
            "{name} must be between {low} and {high}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=value,
        )
    if name in _FORMS and not _FORMS[name][0](free_text.checked(value, free_text.MAX_COMMENT) and value):
        raise Refusal(
            "“{value}” is not a valid {name}. Write it like this: {forms}",
            value=value,
            name=name,
            forms=_FORMS[name][1],
        )
    return value


def deadline(current: Settings) -> datetime | None:
    """The end of submissions, in the campaign's time zone."""
    if not current.deadline:
        return None
    zone, moment = zoneinfo.ZoneInfo(current.time_zone), datetime.fromisoformat(current.deadline)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _check_against_campaign(db: Database, values: dict[str, Any]) -> None:
    if "language" in values and sentences.count(db):
        raise Refusal("The language cannot change once there are sentences. Start a new campaign.")
    if "scale" in values and ratings.exist(db):
        raise Refusal("The scale cannot change once there are ratings.")
    if values.get("ratings_round") == "open" and not ratings.has_pairs(db):
        raise Refusal("There is nothing to rate yet. Pool some substitutes first.")
    if values.get("published") and values["published"] not in [r.name for r in releases.every(db)]:
        raise Refusal(
            "There is no release called “{published}”. Make it first.", published=values["published"]
        )
