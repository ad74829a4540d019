"""Languages' codes, names and scripts, from the Unicode locale data that Babel holds."""

import re
from collections.abc import Iterable
from functools import cache

from babel import Locale, localedata
from babel.core import get_global

from annot.errors import Refusal
from annot.languages.text import fold
from annot.locale import SOURCE, Message

WITH_LEMMAS = ("fr", "en", "de", "es", "it", "pt")

_RIGHT_TO_LEFT = {"Adlm", "Arab", "Armi", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}


class Name(Message):
    """A language's name, in the reader's language."""

    def __init__(self, code: str) -> None:
        super().__init__(code)

    def text(self, tongue: str = SOURCE) -> str:
        return str(Locale(tongue).languages.get(self.template, self.template))


def choices(tongue: str) -> dict[str, str]:
    """The names to pick from, by code: first the languages that have lemmas, then the others by name."""
    names = {code: Name(code).text(tongue) for code in _usual_codes()}
    others = sorted(names.keys() - WITH_LEMMAS, key=lambda code: fold(names[code]))
    return {code: names[code][0].upper() + names[code][1:] for code in (*WITH_LEMMAS, *others)}


def code_of(typed: str) -> str:
    """`fr`, `FRA`, `fr-CA`, `French` and `français` are all `fr`."""
    from langcodes import tag_is_valid

    code = _shortest(re.split("[-_]", typed.strip().lower(), maxsplit=1)[0])
    if code in _usual_codes():
        return code
    if named := _names_in(WITH_LEMMAS).get(fold(typed)):
        return named
    if re.fullmatch("[a-z]{2,3}", code) and tag_is_valid(code):
        return code
    if named := _own_names().get(fold(typed)):
        return named
    raise Refusal(
        "“{typed}” is not a language that lexgold knows. Give its code, such as fr, de or nl.", typed=typed
    )


def direction(code: str) -> str:
    """`ltr` or `rtl`, as HTML writes them."""
    usual = get_global("likely_subtags").get(_shortest(code), "")
    return "ltr" if _RIGHT_TO_LEFT.isdisjoint(usual.split("_")) else "rtl"


def _shortest(code: str) -> str:
    """The two-letter code for a three-letter one, where there is one."""
    alias = str(get_global("language_aliases").get(code, code))
    return alias if len(alias) == 2 else code


@cache
def _usual_codes() -> list[str]:
    english = map(str, Locale(SOURCE).languages)
    usual = [code for code in english if len(code) == 2 or (len(code) == 3 and localedata.exists(code))]
    return [code for code in usual if _shortest(code) == code]


@cache
def _names_in(tongues: Iterable[str]) -> dict[str, str]:
    return {fold(Name(code).text(tongue)): code for tongue in tongues for code in _usual_codes()}


@cache
def _own_names() -> dict[str, str]:
    return {fold(Name(code).text(code)): code for code in _usual_codes() if localedata.exists(code)}
