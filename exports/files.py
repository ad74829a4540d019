"""A file as every reader takes it, whether it came from a disk, an upload or an archive."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import ftfy.bad_codecs  # noqa: F401  Registers the "sloppy" code pages.
from bs4.dammit import UnicodeDammit

from annot.errors import FileError
from annot.locale import Message

MAX_FILE_MB = 50
MAX_FILE_BYTES = MAX_FILE_MB * 2**20
_MAX_JSON_LINES_MB = 250  # Every line repeats the columns' names.

# What Windows saves as "ANSI" text. A sloppy code page reads an unassigned byte as Windows does.
_WESTERN = "sloppy-cp1252"
_LANGUAGES_BY_CODE_PAGE = {
    "sloppy-cp1250": "bs cs hr hu pl ro sk sl sq",
    "sloppy-cp1251": "be bg kk ky mk mn ru sr tg tt uk",
    "sloppy-cp1253": "el",
    "sloppy-cp1254": "az tr",
    "sloppy-cp1255": "he yi",
    "sloppy-cp1256": "ar fa ur",
    "sloppy-cp1257": "et lt lv",
    "sloppy-cp1258": "vi",
    "sloppy-cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
}
_CODE_PAGES = {code: page for page, codes in _LANGUAGES_BY_CODE_PAGE.items() for code in codes.split()}


@dataclass(frozen=True)
class File:
    """`code_page` is the encoding of the file if it is neither UTF-8 nor UTF-16."""

    name: str
    data: bytes
    code_page: str = _WESTERN

    def in_language(self, language: str | None) -> Self:
        """The same file, for a campaign in this language."""
        return replace(self, code_page=_CODE_PAGES.get(language or "", _WESTERN))

    def text(self) -> str:
        """The content, without a byte-order mark. Line ends are left as they are."""
        return UnicodeDammit(self.data, user_encodings=["utf-8", self.code_page]).unicode_markup or ""


def read_file(path: Path) -> File:
    with path.open("rb") as stream:
        megabytes = _MAX_JSON_LINES_MB if stream.peek().startswith(b"{") else MAX_FILE_MB
        data = stream.read(megabytes * 2**20 + 1)
    if len(data) > megabytes * 2**20:
        message = Message("the file is larger than {megabytes} MB. Split it.", megabytes=megabytes)
        raise FileError(str(path), message)
    return File(str(path), data)
