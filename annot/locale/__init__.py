"""Messages, and their translations: one gettext catalogue a language, in this folder."""

import gettext
import io
import string
from collections.abc import Iterable
from copy import copy
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import Any, Self

from babel import Locale, dates, numbers
from babel.messages import Catalog, mofile, pofile

FOLDER = Path(__file__).parent
SOURCE = "en"


class Message:
    """A text for people, put into a language only when it is shown.

    The template is in English, with `{name}` for each value. A value can be a message itself. A number
    with a format, such as `{share:.1%}` or `{count:,}`, and a date are written the reader's way.
    `context` tells apart two templates that are the same in English alone.
    """

    def __init__(self, template: str, /, *, context: str | None = None, **values: object) -> None:
        self.template, self.context, self.values = template, context, values
        self.line: int | None = None

    def at(self, line: int | None) -> Self:
        """The same message, about this line of a file."""
        placed = copy(self)
        placed.line = line
        return placed

    def text(self, tongue: str = SOURCE) -> str:
        if self.line is not None:
            return Message("line {line}: {problem}", line=self.line, problem=self.at(None)).text(tongue)
        return _Formatter(tongue).vformat(self._translated(_translations(tongue)), (), self.values)

    def by_tongue(self) -> dict[str, str]:
        """For a reader whose language is not known here."""
        return {tongue: self.text(tongue) for tongue in tongues()}

    def _translated(self, translations: gettext.NullTranslations) -> str:
        if self.context:
            return translations.pgettext(self.context, self.template)
        return translations.gettext(self.template) if self.template else ""

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Message({self.text()!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.template, self.line))


class Plural(Message):
    """A message whose wording depends on `count`."""

    def __init__(self, one: str, several: str, /, *, count: int, **values: object) -> None:
        super().__init__(one)
        self.several, self.count, self.values = several, int(count), {"count": count, **values}

    def _translated(self, translations: gettext.NullTranslations) -> str:
        return translations.ngettext(self.template, self.several, self.count)


class Joined(Message):
    """Several messages, or plain texts, one after the other."""

    def __init__(self, parts: Iterable[Message | str], separator: str = " ") -> None:
        named = {f"part{index}": part for index, part in enumerate(parts)}
        super().__init__(separator.join(f"{{{name}}}" for name in named))
        self.values = dict(named)


class Translator:
    """Gives texts in one reader's language, at once: `t("Saved.")`, `t(message)`, `t.plural(…)`."""

    def __init__(self, tongue: str) -> None:
        self.tongue = tongue

    def __call__(self, message: str | Message, /, **values: Any) -> str:
        return (Message(message, **values) if isinstance(message, str) else message).text(self.tongue)

    def plural(self, one: str, several: str, /, *, count: int, **values: object) -> str:
        return Plural(one, several, count=count, **values).text(self.tongue)

    def value(self, value: object, spec: str = "") -> str:
        """A number or a date alone, as it would be written in a message."""
        return _Formatter(self.tongue).format_field(value, spec)


@cache
def tongues() -> tuple[str, ...]:
    """The languages of the interface."""
    return (SOURCE, *sorted(path.stem for path in FOLDER.glob("*.po")))


@cache
def desk_tongues() -> tuple[str, ...]:
    """Those whose catalogue covers the organisers' pages as well as the annotator's."""
    marker = b'msgid "Settings"'  # Sought as bytes: parsing every catalogue would delay the first page.
    return (SOURCE, *(t for t in tongues()[1:] if marker in (FOLDER / f"{t}.po").read_bytes()))


def preferred(accepted: str | None, among: Iterable[str]) -> str:
    """The first language of a browser's list, such as `fr-CH,fr;q=0.9`, that is among these."""
    known = set(among)
    wanted = (part.strip()[:2].lower() for part in (accepted or "").split(","))
    return next((tongue for tongue in wanted if tongue in known), SOURCE)


def script_messages(tongue: str) -> dict[str, str | dict[str, str]]:
    """The translations that JavaScript needs. A plural has a text for each category of `Intl.PluralRules`."""
    if tongue == SOURCE:
        return {}
    translations, rule = _translations(tongue), _locale(tongue).plural_form
    samples = {rule(count): count for count in (10**6, *range(200))}
    found: dict[str, str | dict[str, str]] = {}
    for entry in catalogue(tongue):
        if not any(path.endswith(".js") for path, _ in entry.locations):
            continue
        if isinstance(entry.id, str):
            found[entry.id] = translations.gettext(entry.id)
        else:
            one, several = entry.id
            found[one] = {form: translations.ngettext(one, several, n) for form, n in samples.items()}
    return found


@cache
def catalogue(tongue: str) -> Catalog:
    with (FOLDER / f"{tongue}.po").open("rb") as stream:
        return pofile.read_po(stream)


@cache
def _translations(tongue: str) -> gettext.NullTranslations:
    if tongue == SOURCE or tongue not in tongues():
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue(tongue))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@cache
def _locale(tongue: str) -> Locale:
    return Locale("en", "GB") if tongue == SOURCE or tongue not in tongues() else Locale(tongue)


class _Formatter(string.Formatter):
    def __init__(self, tongue: str) -> None:
        self._tongue = tongue

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return value.text(self._tongue)
        if isinstance(value, date) and not format_spec:
            day = dates.format_date(value, "medium", _locale(self._tongue))
            return f"{day}, {value:%H:%M}" if isinstance(value, datetime) else day
        text = format(value, format_spec)
        if not format_spec or isinstance(value, str | date) or self._tongue == SOURCE:
            return text
        locale = _locale(self._tongue)
        marks = {
            ",": numbers.get_group_symbol(locale),
            ".": numbers.get_decimal_symbol(locale),
            "%": numbers.format_percent(0, locale=locale).removeprefix("0"),
        }
        return text.translate(str.maketrans(marks))
