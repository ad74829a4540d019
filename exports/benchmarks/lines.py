"""What golds, runs and mappings share: numbered lines, and the shape `target id :: word ; word`."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from annot.errors import FileError, Refusal
from annot.locale import Message
from exports.files import File
from exports.problems import Problems, is_garbled, shown

MAX_LINES = 500_000
MAX_WORDS = 5_000_000

# A target may hold spaces, and so may an id: the part of speech says where one ends.
_TARGET_END = re.compile(r"\.[A-Za-z](?=\s)")
_SEPARATOR = re.compile(r";|::|[\r\n]")
_EMPTY_CELLS = ";, \t"  # A spreadsheet's empty row is `;;;`.

T = TypeVar("T")


def refuse_oversized(name: str, files: Sequence[File]) -> None:
    """A parsed line or word takes far more memory than its bytes, so their number has its own limit."""
    lines = sum(max(file.data.count(b"\n"), file.data.count(b"\r")) for file in files)
    words = sum(file.data.count(separator) for file in files for separator in (b";", b"\t", b'",'))
    if lines > MAX_LINES or words > MAX_WORDS:
        too_long = Message(
            "the file has more than {max_lines:,} lines or {max_words:,} words. Split it.",
            max_lines=MAX_LINES,
            max_words=MAX_WORDS,
        )
        raise FileError(name, too_long)


def first_lines(text: str, count: int = 20) -> list[str]:
    """Enough of a file to tell its layout."""
    lines = (found[0].strip() for found in re.finditer(r"[^\r\n]+", text))
    return list(itertools.islice((line for line in lines if line.strip(_EMPTY_CELLS)), count))


def in_nfc(name: str, text: str) -> str:
    if unicodedata.is_normalized("NFC", text):
        return text
    # Python orders the accents of one letter in quadratic time.
    if pile := re.search(r"[^\w\x00-\xff]{32}", text):
        line = text.count("\n", 0, pile.start()) + 1
        raise FileError(
            name, Message("there are more than 31 accents or symbols in a row. Remove them.").at(line)
        )
    return unicodedata.normalize("NFC", text)


def parse_lines(
    name: str, text: str, parse: Callable[[int, str], T], words: Callable[[T], Iterable[str]] | None
) -> list[T]:
    """Each line that holds something, trimmed and in NFC, goes to `parse` with its number.

    The error lists the lines that it refuses, and those whose `words` are garbled.
    """
    # Joining files with `cat` leaves byte-order marks inside.
    text = in_nfc(name, text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", ""))
    parsed: list[T] = []
    problems, garbled = Problems(name), cache(is_garbled)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line.strip(_EMPTY_CELLS):
            continue
        try:
            parsed.append(parse(number, line))
        except Refusal as refusal:
            problems.add(number, refusal.message)
            continue
        if words and (not line.isascii() or "\0" in line or "\\u" in line):  # JSON may escape its accents.
            problems.refuse_garbled(number, filter(garbled, words(parsed[-1])))
    problems.check()
    return parsed


def split_line(line: str, example: str) -> tuple[str, str, str]:
    """The id, the target, and what follows `::` or `:::`."""
    head, separator, words = line.partition("::")
    if not separator and "\t" in line:
        raise Refusal(
            "{line} has no “::”. In TSAR’s layout, a line is a sentence, its target and words, and there is no header.",
            line=quoted(line),
        )
    if not separator:
        raise Refusal(
            "{line} has no “::”. Remove the line, or write it like “{example}”.",
            line=quoted(line),
            example=example,
        )
    if "::" in words:
        raise Refusal("“::” appears twice. Put each sentence on a line of its own.")
    return *split_head(head), words.removeprefix(":")


def split_head(head: str) -> tuple[str, str]:
    """The id and the target of `aisé.a 2`."""
    parts = head.split()
    if len(parts) < 2:
        raise Refusal("{head} is not a target and an id. Write both, like “aisé.a 2”.", head=quoted(head))
    if len(parts) == 2:
        return parts[1], parts[0]
    head = head.strip()
    end = match.end() if (match := _TARGET_END.search(head)) else len(head) - len(parts[-1])
    return head[end:].strip(), head[:end].strip()


def write_head(name: str, item: str, target: str, words: Sequence[str]) -> str:
    """`aisé.a 2 ::`, once it is sure that the line will be read back as it was meant."""
    head = f"{target} {item}"
    if _SEPARATOR.search(" ".join(words)) or "::" in head or "\n" in head or "\r" in head:
        unwritable = Message(
            "in sentence {item}, {culprit} holds “;”, “::” or a line break, which this format "
            "cannot carry. Correct it.",
            item=quoted(item),
            culprit=quoted(next(filter(_SEPARATOR.search, words), head)),
        )
        raise FileError(name, unwritable)
    return f"{head} ::"


def quoted(text: str) -> str:
    return f"“{shown(text.strip())}”"
