"""A table's header, wherever it lies and whatever its columns are called, and the cells under it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from unicodedata import normalize

from annot.errors import FileError
from annot.locale import Message
from exports.problems import Problems, shown
from exports.tables.names import HEADER_SEARCH_ROWS, role_of
from exports.tables.rows import MAX_CELLS, NotText, Row, too_large

MAX_COLUMNS = 2000


def find_header(rows: Sequence[Row]) -> int | None:
    """The position of the header. Every table names its sentences' ids, so the header is a row that does."""
    candidates = []
    for position, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        roles = [role_of(cell) for cell in row.cells[:MAX_COLUMNS] if cell.strip()]
        if len(roles) > 1 and {"id", "item"} & set(roles):
            if len(set(roles) - {None}) >= 3:
                return position
            candidates.append(position)  # one column an annotator, or else a title such as "ID, 2024-A"
    return candidates[0] if candidates else None


class Table:
    """Readers ask for columns by role (see `names`), and add what they find wrong to `problems`."""

    def __init__(self, name: str, rows: Sequence[Row]) -> None:
        self.problems = Problems(name)
        if not rows:
            raise self.problems.fatal(None, Message("the file is empty."))
        position = find_header(rows) or 0
        self.header = rows[position]
        if any(self.header.cells[MAX_COLUMNS:]):
            raise self.problems.fatal(
                self.header.line,
                Message("the table has more than {max_columns} columns. Split it.", max_columns=MAX_COLUMNS),
            )
        self.names = [cell.strip() for cell in self.header.cells[:MAX_COLUMNS]]
        while self.names and not self.names[-1]:
            self.names.pop()
        self.roles = [role_of(name) for name in self.names]
        self.rows = rows[position + 1 :]
        self._read: set[int] = set()
        if len(self.rows) * len(self.names) > MAX_CELLS:  # short rows are about to be padded
            raise too_large(name)

    def columns(self, role: str) -> list[int]:
        return [index for index, found in enumerate(self.roles) if found == role]

    def column(self, *roles: str) -> int | None:
        """The one column of the first of these roles that the table has."""
        found = next(filter(None, map(self.columns, roles)), [])
        if len(found) > 1:
            first, second = (shown(self.names[index]) for index in found[:2])
            raise self.problems.fatal(
                self.header.line,
                Message(
                    "the columns “{first}” and “{second}” mean the same. Remove or rename one.",
                    first=first,
                    second=second,
                ),
            )
        return found[0] if found else None

    def require(self, *roles: str, expected: str) -> int:
        """As `column`, for a column that must be there. `expected` is the header to advise."""
        index = self.column(*roles)
        if index is None:
            raise self.missing(roles[0], expected)
        return index

    def named_columns(self, besides: Iterable[int]) -> dict[str, int]:
        """The other columns that have a name, by that name."""
        taken = set(besides)
        found: dict[str, int] = {}
        for index, name in enumerate(self.names):
            if name and index not in taken and found.setdefault(normalize("NFC", name), index) != index:
                raise self.refusal(Message("two columns are named “{name}”. Keep one.", name=shown(name)))
        return found

    def refusal(self, message: Message) -> FileError:
        """The error for a fault of the header."""
        return self.problems.fatal(self.header.line, message)

    def missing(self, role: str, expected: str) -> FileError:
        found = shown(",".join(self.names))
        return self.problems.fatal(
            self.header.line,
            Message(
                "there is no column “{role}” in “{found}”. Begin the table with the header {expected}.",
                role=role,
                found=found,
                expected=expected,
            ),
        )

    def cells(
        self, columns: Sequence[int], as_shown: Sequence[int] = ()
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each row's line and its cells in these columns, of which there are two or more."""
        self._read.update(columns)
        pick = itemgetter(*columns, *as_shown)
        width = len(self.names)
        # Unnamed columns on the left are a margin, or row numbers as pandas and R write them.
        unnamed = [index for index in range(min(columns), width) if not self.names[index]]
        header = self.header.cells
        all_text = NotText not in set(map(type, chain.from_iterable(map(itemgetter(1), self.rows))))
        for line, cells in self.rows:
            if len(cells) != width or unnamed:
                cells += ("",) * (width - len(cells))
                if stray := "".join([*(cells[index] for index in unnamed), *cells[width:]]).strip():
                    self._report_stray(line, stray)
                    continue
            if cells == header:  # files joined end to end repeat it
                continue
            picked = pick(cells)
            if all_text or NotText not in map(type, picked[: len(columns)]):
                yield line, picked
            else:
                self._report_not_text(line, next(cell for cell in picked if type(cell) is NotText))

    def unread(self) -> list[str]:
        """The named columns that hold something, and that no call to `cells` asked for."""
        return [
            shown(name)
            for index, name in enumerate(self.names)
            if name and index not in self._read and any(index < len(c) and c[index] for _, c in self.rows)
        ]

    def report_empty(self, line: int, column: int) -> None:
        name = shown(self.names[column])
        self.problems.add(
            line,
            Message("the column “{name}” is empty. Fill it in, or delete the row.", name=name),
        )

    def _report_stray(self, line: int, text: str) -> None:
        self.problems.add(
            line,
            Message(
                "“{text}” is under no column name. Name its column or, if it belongs to the cell before, "
                'put that whole cell between ".',
                text=shown(text),
            ),
        )

    def _report_not_text(self, line: int, cell: str) -> None:
        self.problems.add(
            line,
            Message(
                "“{cell}” is stored as a date, a truth value, an error or an object, not as text. Give "
                "the cell the Text format and type it again.",
                cell=shown(cell),
            ),
        )
