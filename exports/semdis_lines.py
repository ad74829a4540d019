"""What golds, runs and mappings share: numbered lines, and the shape `target id :: word ; word`."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from annot.errors import FileError, UserError
from annot.locale import Message
from exports.files import File

MAX_LINES = 500_000
MAX_WORDS = 5_000_000
MAX_PROBLEMS = 1000
EXAMPLES_SHOWN = 5

# A target may hold spaces, and so may an id: the part of speech says where one ends.
_TARGET_END = re.compile(r"\.[A-Za-z](?=\s)")
_SEPARATOR = re.compile(r";|::|[\r\n]")

T = TypeVar("T")


class UnreadableLine(UserError):
    """The reader that catches it knows the file and the line."""


def refuse_oversized(name: str, files: Sequence[File]) -> None:
    """A parsed line or word takes far more memory than its bytes, so their number has its own limit."""
    lines = sum(max(data.count(b"\n"), data.count(b"\r")) for _, data in files)
    words = sum(data.count(b";") + data.count(b"\t") for _, data in files)
    if lines > MAX_LINES or words > MAX_WORDS:
        raise FileError(
            name,
            Message(
                "the file has more than {max_lines} lines or {max_words} words. Split it.",
                max_lines=MAX_LINES,
                max_words=MAX_WORDS,
            ),
        )


def numbered_lines(file: File) -> list[tuple[int, str]]:
    """The lines that hold something, trimmed and in NFC, numbered as an editor would."""
    refuse_oversized(file.name, [file])
    text = file.text().replace("\r\n", "\n").replace("\r", "\n")
    # Joining files with `cat` leaves byte-order marks inside, and a spreadsheet's empty row is `;;;`.
    lines = _in_nfc(file.name, text.replace("\ufeff", "")).split("\n")
    return [(number, line) for number, line in enumerate(map(str.strip, lines), 1) if line.strip(";, \t")]


def _in_nfc(name: str, text: str) -> str:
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


def parse_lines(name: str, lines: Sequence[tuple[int, str]], parse: Callable[[int, str], T]) -> list[T]:
    """Every line parsed, or an error that lists the lines that cannot be."""
    parsed: list[T] = []
    problems: list[Message] = []
    for number, line in lines:
        try:
            parsed.append(parse(number, line))
        except UnreadableLine as error:
            problems.append(error.message.at(number))
            if len(problems) == MAX_PROBLEMS:
                break
    if problems:
        raise FileError(name, problems)
    return parsed


def split_line(line: str, example: str) -> tuple[str, str, str]:
    """The id, the target, and what follows `::` or `:::`."""
    head, separator, words = line.partition("::")
    if not separator:
        raise UnreadableLine(
            "{line} has no “::”. Remove the line, or write it like “{example}”.",
            line=quoted(line),
            example=example,
        )
    if "::" in words:
        raise UnreadableLine("“::” appears twice. Put each sentence on a line of its own.")
    return *split_head(head), words.removeprefix(":")


def split_head(head: str) -> tuple[str, str]:
    """The id and the target of `aisé.a 2`."""
    parts = head.split()
    if len(parts) < 2:
        raise UnreadableLine(
            "{head} is not a target and an id. Write both, like “aisé.a 2”.", head=quoted(head)
        )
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
    """A piece of a file for a message: short, and without control characters."""
    shown = "".join(c if c.isprintable() else " " for c in text.strip()[:41])
    return f"“{shown[:40]}…”" if len(shown) > 40 else f"“{shown}”"


def first_few(values: Sequence[str] | Sequence[int]) -> str:
    shown = [quoted(value) if isinstance(value, str) else str(value) for value in values[:EXAMPLES_SHOWN]]
    return ", ".join(shown) + ("…" if len(values) > EXAMPLES_SHOWN else "")
