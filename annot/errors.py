"""The errors that are a user's to mend. Each gives the cause and the fix."""

from collections.abc import Sequence
from typing import Any

from annot.locale import Joined, Message

PROBLEMS_SHOWN = 10


class UserError(Exception):
    """Takes a message, or its template and values."""

    def __init__(self, message: str | Message, /, **values: Any) -> None:
        self.message = Message(message, **values) if isinstance(message, str) else message
        super().__init__(self.message)


class Refusal(UserError):
    """The request breaks a rule of the campaign, and nothing was changed."""


class StorageError(UserError):
    """The campaign file cannot be read or written."""


class FileError(UserError):
    """A file cannot be used. It carries every problem found, so that all can be mended at once."""

    def __init__(self, name: str, problems: Message | Sequence[Message]) -> None:
        self.name = name
        self.problems = [problems] if isinstance(problems, Message) else list(problems)
        every = [Message("{file}: {problem}", file=name, problem=problem) for problem in self.problems]
        self.in_full = Joined(every, "\n")
        lines = every[:PROBLEMS_SHOWN]
        if more := len(self.problems) - len(lines):
            lines.append(Message("… and {count} more.", count=more))
        super().__init__(Joined(lines, "\n"))

    def __reduce__(self) -> tuple[Any, ...]:
        return FileError, (self.name, self.problems)
