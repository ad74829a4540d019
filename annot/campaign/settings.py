"""Which settings an organiser may change, and the values that each accepts."""

import re
import zoneinfo
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from sqlite_utils import Database

from annot import languages
from annot.campaign import free_text, language
from annot.errors import Refusal
from annot.locale import Joined, Message
from db import ratings, settings
from db.connection import writing
from db.settings import Settings

MAX_WORDS = 10
_DEADLINE = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d)(?:[ ,T]+(?P<hour>\d\d?) ?[:h] ?(?P<minute>\d\d)?)?[ ,]*\(?(?P<zone>AoE|UTC|GMT)?\)?",
    re.IGNORECASE,
)
_PUBLIC_URL = r"(?a)https?://[\w.:\[\]-]+(/[\w.~-]+)*/?"
_OFFSETS = {"": "", "aoe": "-12:00", "utc": "+00:00", "gmt": "+00:00"}  # AoE: anywhere on Earth.
_GUIDELINES = [f"{round}_guidelines_{tongue}" for round in ("answers", "ratings") for tongue in ("en", "fr")]
_RANGES = {
    "max_words": (1, MAX_WORDS),
    "per_item": (0, 1000),
    "per_person": (0, 100_000),
    "min_judges": (1, 1000),
    "pool_depth": (1, 100),
    "pass_mark": (0, 100),
    "max_runs": (1, 100),
    "raters": (1, 1000),
}
NAMES = {
    "title": Message("Title"),
    "language": Message("Language of the sentences"),
    "forms": Message("Substitutes are counted as"),
    "credit": Message("Credit for the sentences"),
    "licence": Message("Licence of the sentences"),
    "max_words": Message("Substitutes per answer, at most"),
    "per_item": Message("Annotators per sentence"),
    "per_person": Message("Sentences per annotator"),
    "phrases": Message("Allow phrases, on a second Enter"),
    "pass_mark": Message("Pass mark, in percent"),
    "pool_depth": Message("Guesses rated per run"),
    "min_judges": Message("Lowest weight kept"),
    "max_runs": Message("Runs per team"),
    "deadline": Message("Deadline"),
    "time_zone": Message("Time zone"),
    "raters": Message("Raters per substitute"),
    "scale": Message("Scale"),
    "completion_code": Message("Completion code"),
    "return_url": Message("Return address"),
    **dict.fromkeys(_GUIDELINES, Message("Guidelines")),
}
_TEXTS = {
    "completion_code": free_text.MAX_NAME,
    "title": free_text.MAX_NAME,
    "credit": free_text.MAX_COMMENT,
    "licence": free_text.MAX_COMMENT,
    **dict.fromkeys(_GUIDELINES, free_text.MAX_GUIDELINES),
}


def _is_scale(value: str) -> bool:
    return re.fullmatch("[0-9]-[0-9]", value) is not None and value[0] < value[2]


def _is_address(pattern: str, url: str) -> bool:
    try:
        return bool(re.fullmatch(pattern, url) and urlsplit(url).hostname and urlsplit(url).port != 0)
    except ValueError:
        return False


def _deadline(typed: str) -> str:
    """`2030-01-31 9:00 AoE` in ISO form. What cannot be read is left as it is, to be refused."""
    match = _DEADLINE.fullmatch(typed.strip())
    if not match or not (match["hour"] or match["zone"]):
        return typed.strip()
    time = f"{int(match['hour']):02}:{match['minute'] or '00'}" if match["hour"] else "23:59"
    return f"{match['day']} {time}{_OFFSETS[(match['zone'] or '').lower()]}"


def _is_deadline(value: str) -> bool:
    try:
        return not value or (len(value) > len("2030-01-31") and 1 < datetime.fromisoformat(value).year < 9999)
    except ValueError:
        return False


_FORMS: dict[str, tuple[Callable[[str], object], str]] = {
    "scale": (_is_scale, "0-3, 1-5…"),
    "url": (lambda url: _is_address(_PUBLIC_URL, url), "https://lab.example/lexgold"),
    "deadline": (_is_deadline, "2030-01-31 23:59, 2030-01-31 23:59 AoE"),
    "forms": (("lemmas", "typed").__contains__, "lemmas, typed"),
    "return_url": (
        lambda url: not url or _is_address(r"https?://\S+", url),
        "https://platform.example/done?code=C1A2B3",
    ),
    "time_zone": (lambda value: value in zoneinfo.available_timezones(), "Europe/Paris, UTC…"),
}
_SWITCHES = ("phrases", "single_words", "bundled_thesaurus", "lemmatise_runs")
EDITABLE = (*_TEXTS, *_RANGES, *_FORMS, "language", *_SWITCHES, "published")


class Overtaken(Refusal):
    """Someone else changed the same settings first."""

    def __init__(self, stored: dict[str, Any], names: Mapping[str, Message]) -> None:
        self.stored = stored
        values = [
            Message("{name}: “{value:.80}”", name=names.get(k, k), value=str(v)) for k, v in stored.items()
        ]
        super().__init__(
            Message(
                "Not saved: another organiser has just changed this.\n{values}\n"
                "Your text is still in the form. Save again to replace theirs.",
                values=Joined(values, "\n"),
            )
        )


def change(db: Database, seen: Mapping[str, Any] | None = None, /, **values: Any) -> Settings:
    """Change some settings: all of them or, if one is refused, none.

    `seen` holds the values that the person had before them. One that has changed since is not replaced.
    """
    with writing(db):
        old = settings.load(db)
        values = {name: check(name, value) for name, value in values.items() if value != getattr(old, name)}
        values = {name: value for name, value in values.items() if value != getattr(old, name)}
        if seen:
            check_unmoved(vars(old), seen, values)
        if "scale" in values and ratings.log.exists(db):
            raise Refusal("The scale cannot change once there are ratings.")
        new = replace(old, **values)
        if values:
            settings.save(db, new)
        if "language" in values or "forms" in values:
            language.follow_change(db)
    return new


def check_unmoved(
    stored: Mapping[str, Any],
    seen: Mapping[str, Any],
    edits: Mapping[str, Any],
    names: Mapping[str, Message] = NAMES,
) -> None:
    if moved := {name: stored[name] for name in edits if stored[name] not in (seen[name], edits[name])}:
        raise Overtaken(moved, names)


def whole_number(label: Message | str, value: object, low: int, high: int) -> int:
    if isinstance(value, int) and low <= value <= high:
        return value
    raise Refusal(
        "{name}: give a whole number between {low} and {high}, not “{value}”.",
        name=label,
        low=low,
        high=high,
        value=value,
    )


def check(name: str, value: Any) -> Any:
    """The value as it would be stored."""
    label = NAMES.get(name, name.replace("_", "-"))
    if name in _TEXTS:
        return free_text.checked(value, _TEXTS[name])
    if name in _RANGES:
        return whole_number(label, value, *_RANGES[name])
    if name == "language":
        return languages.code_of(value)
    if name == "deadline":
        value = _deadline(value)
    if name in _FORMS and not _FORMS[name][0](free_text.checked(value, free_text.MAX_COMMENT) and value):
        raise Refusal(
            "{name}: “{value}” is not valid. Write it like this: {forms}",
            value=value,
            name=label,
            forms=_FORMS[name][1],
        )
    return value


def deadline(current: Settings) -> datetime | None:
    """The end of submissions, in the campaign's time zone."""
    if not current.deadline:
        return None
    zone, moment = zoneinfo.ZoneInfo(current.time_zone), datetime.fromisoformat(current.deadline)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
