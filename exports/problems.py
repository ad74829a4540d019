"""The problems of one file, gathered so that they can all be mended at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ftfy.badness import is_bad

from annot.errors import FileError, UserError
from annot.locale import Message

MAX_PROBLEMS = 1000
_QUOTED_LENGTH = 40
# ftfy is slow, and finds nothing in ASCII with small accented letters.
_PLAIN = re.compile("[\x01-\x7fà-öø-ÿ]*")
# What ftfy lets through: a character already lost, binary data, and the é of DOS or of an old Mac.
_LOST_LETTER = re.compile("[\ufffd\0]|[a-z][‚Ž]|^[‚Ž][a-z]+[‚Ž]")


class Problems:
    """Problems refuse the file. Warnings do not. A line is None or 0 where the file has none to give."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.warnings: list[Message] = []
        self._found: list[Message] = []

    def add(self, line: int | None, message: Message) -> None:
        self._found.append(message.at(line or None))
        if len(self._found) >= MAX_PROBLEMS:
            raise self.fatal(None, Message("reading stopped after {count} problems.", count=MAX_PROBLEMS))

    def warn(self, line: int | None, message: Message) -> None:
        self.warnings.append(message.at(line or None))

    @contextmanager
    def at(self, line: int | None) -> Iterator[None]:
        """What the block refuses becomes a problem of this line, and reading goes on."""
        try:
            yield
        except FileError:
            raise
        except UserError as error:
            self.add(line, error.message)

    def refuse_garbled(self, line: int | None, words: Iterable[str]) -> bool:
        """Whether one of these words is garbled, which is then a problem of this line."""
        word = next(filter(is_garbled, words), None)
        if word is not None:
            self.add(line, garbled(word))
        return word is not None

    def fatal(self, line: int | None, message: Message) -> FileError:
        """The error to raise when reading cannot go on: the problems so far, then this one."""
        return FileError(self.name, [*self._by_line(), message.at(line)])

    def check(self) -> None:
        if self._found:
            raise FileError(self.name, self._by_line())

    def _by_line(self) -> list[Message]:
        return sorted(self._found, key=lambda problem: problem.line or 0)


def is_garbled(word: str) -> bool:
    """Whether a word went through the wrong encoding, as `fortunÃ©` did."""
    return not _PLAIN.fullmatch(word) and (is_bad(word) or bool(_LOST_LETTER.search(word)))


def garbled(word: str) -> Message:
    return Message(
        "“{word}” is garbled: the file was opened or saved in the wrong encoding. Go back to "
        "the original, and save it as UTF-8 or XLSX.",
        word=shown(word),
    )


def shown(value: str) -> str:
    """A value from a file, made fit for a message: short, on one line, harmless to a terminal."""
    start = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in value[:_QUOTED_LENGTH])
    return start + "…" * (len(value) > _QUOTED_LENGTH)


def listed(values: Iterable[object], most: int = 5) -> str:
    """The first few values, for a message."""
    every = list(values)
    return ", ".join(shown(str(value)) for value in every[:most]) + "…" * (len(every) > most)
