"""The problems of one file, gathered so that they can all be mended at once."""

from annot.errors import FileError
from annot.locale import Message

MAX_PROBLEMS = 1000
_QUOTED_LENGTH = 40


class Problems:
    def __init__(self, name: str) -> None:
        self.name = name
        self._found: list[Message] = []

    def add(self, line: int | None, message: Message) -> None:
        self._found.append(message.at(line))
        if len(self._found) >= MAX_PROBLEMS:
            raise self.fatal(
                None,
                Message("reading stopped after {max_problems} problems.", max_problems=MAX_PROBLEMS),
            )

    def fatal(self, line: int | None, message: Message) -> FileError:
        """The error to raise when reading cannot go on: the problems so far, then this one."""
        return FileError(self.name, [*self._by_line(), message.at(line)])

    def check(self) -> None:
        if self._found:
            raise FileError(self.name, self._by_line())

    def _by_line(self) -> list[Message]:
        return sorted(self._found, key=lambda problem: problem.line or 0)


def shown(value: str) -> str:
    """A value from a file, made fit for a message: short, on one line, harmless to a terminal."""
    start = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in value[:_QUOTED_LENGTH])
    return start + "…" * (len(value) > _QUOTED_LENGTH)
