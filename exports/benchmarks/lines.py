"""What golds, runs and mappings share: numbered lines, and the shape `target id :: word ; word`."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from annot.errors import FileError, Refusal
from annot.locale import Message
from exports.files import File
from exports.problems import Problems, shown

MAX_LINES = 500_000
MAX_WORDS = 5_000_000

# A target may hold spaces, and so may an id: the part of speech says where one ends.
_TARGET_END = re.compile(r"\.[A-Za-z](?=\s)")
_SEPARATOR = re.compile(r";|::|[\r\n]")

T = TypeVar("T")


def refuse_oversized(name: str, files: Sequence[File]) -> None:
    """A parsed line or word takes far more memory than its bytes, so their number has its own limit."""
    lines = sum(max(file.data.count(b"\n"), file.data.count(b"\r")) for file in files)
    words = sum(file.data.count(separator) for file in files for separator in (b";", b"\t", b'",'))
    if lines > MAX_LINES or words > MAX_WORDS:
        raise FileError(
            name,
            Message(
                "the file has more than {max_lines:,} lines or {max_words:,} words. Split it.",
                max_lines=MAX_LINES,
                max_words=MAX_WORDS,
            ),
        )


def first_lines(text: str, count: int = 20) -> list[str]:
    """Enough of a file to tell its layout."""
    lines = (found[0].strip() for found in re.finditer(r"[^\r\n]+", text))
    return list(itertools.islice((line for line in lines if line.strip(";, \t")), count))


def _numbered_lines(name: str, text: str) -> list[tuple[int, str]]:
    """The lines that hold something, trimmed and in NFC, numbered as an editor would."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Joining files with `cat` leaves byte-order marks inside, and a spreadsheet's empty row is `;;;`.
    lines = in_nfc(name, text.replace("\ufeff", "")).split("\n")
    return [(number, line) for number, line in enumerate(map(str.strip, lines), 1) if line.strip(";, \t")]


def in_nfc(name: str, text: str) -> str:
    if unicodedata.is_normalized("NFC", text):
        return text
    # Python orders the accents of one letter in quadratic time.
    if pile := re.search(r"[^\w\x00-\xff]{32}", text):
        raise FileError(
            name,
            Message("there are more than 31 accents or symbols in a row. Remove them.").at(
                text.count("\n", 0, pile.start()) + 1
            ),
        )
    return unicodedata.normalize("NFC", text)


def parse_lines(
    name: str, text: str, parse: Callable[[int, str], T], words: Callable[[T], Iterable[str]]
) -> list[T]:
    """Every line parsed, or an error that lists those that cannot be, or whose `words` are garbled."""
    parsed: list[T] = []
    problems = Problems(name)
    for number, line in _numbered_lines(name, text):
        with problems.at(number):
            parsed.append(parse(number, line))
            if not (line.isascii() and line.isprintable()) or "\\u" in line:  # JSON may escape its accents.
                problems.refuse_garbled(number, words(parsed[-1]))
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
        culprit = quoted(next(filter(_SEPARATOR.search, words), head))
        raise FileError(
            name,
            Message(
                "in sentence {item}, {culprit} holds “;”, “::” or a line break, which this format "
                "cannot carry. Correct it.",
                item=quoted(item),
                culprit=culprit,
            ),
        )
    return f"{head} ::"


def quoted(text: str) -> str:
    return f"“{shown(text.strip())}”"
