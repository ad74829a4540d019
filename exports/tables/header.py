"""A table's header, wherever it lies and whatever its columns are called, and the cells under it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from unicodedata import normalize

from annot.errors import FileError
from annot.locale import Message
from exports.problems import Problems, shown
from exports.tables.names import HEADER_SEARCH_ROWS, MAIN_ROLES, export_of, role_of
from exports.tables.rows import MAX_CELLS, NotText, Row, too_large

MAX_COLUMNS = 2000


def find_header(rows: Sequence[Row]) -> int | None:
    """The position of the first row that names the sentences' ids, or two other columns that readers need."""
    candidates = []
    for position, (_, cells) in enumerate(rows[:HEADER_SEARCH_ROWS]):
        roles = [role_of(cell) for cell in cells[:MAX_COLUMNS] if cell.strip()]
        has_id = len(roles) > 1 and not {"id", "item"}.isdisjoint(roles)
        if has_id and len(set(roles) - {None}) >= 3:
            return position
        if has_id or len(MAIN_ROLES.intersection(roles)) > 1:
            candidates.append(position)  # one column an annotator, or else a title such as "ID, 2024-A"
    return candidates[0] if candidates else None


class Table:
    """Readers ask for columns by role (see `names`), and add what they find wrong to `problems`."""

    def __init__(self, rows: Sequence[Row], header_at: int, problems: Problems) -> None:
        self.problems = problems
        if not rows:
            raise problems.fatal(None, Message("the file is empty."))
        self.start = rows[: header_at + 1]  # Any titles, then the header.
        (self.line, self._header), self.rows = rows[header_at], rows[header_at + 1 :]
        if any(self._header[MAX_COLUMNS:]):
            raise self.refusal(Message("the table has more than {most} columns. Split it.", most=MAX_COLUMNS))
        self.names = [cell.strip() for cell in self._header[:MAX_COLUMNS]]
        while self.names and not self.names[-1]:
            self.names.pop()
        if problems.refuse_garbled(self.line, self.names):
            problems.check()
        self.roles = [role_of(name) for name in self.names]
        self.export = export_of(self.names)
        self._read: set[int] = set()
        if len(self.rows) * len(self.names) > MAX_CELLS:  # short rows are about to be padded
            raise too_large(problems.name)

    def columns(self, role: str) -> list[int]:
        return [index for index, found in enumerate(self.roles) if found == role]

    def column(self, *roles: str) -> int | None:
        """The one column of the first of these roles that the table has."""
        found = next(filter(None, map(self.columns, roles)), [])
        if len(found) > 1:
            first, second = (shown(self.names[index]) for index in found[:2])
            raise self.refusal(
                Message(
                    "the columns “{first}” and “{second}” mean the same. Remove or rename one.",
                    first=first,
                    second=second,
                )
            )
        return found[0] if found else None

    def require(self, *roles: str, expected: str) -> int:
        """As `column`, for a column that must be there. `expected` is the header to advise."""
        index = self.column(*roles)
        if index is None:
            raise self.missing(roles[0], expected)
        return index

    def positions(self, *names: str) -> list[int]:
        """Those of columns that an export has under these very names."""
        found = [name.lower() for name in self.names]
        if absent := [name for name in names if name not in found]:
            raise self.missing(absent[0], ",".join(names))
        return [found.index(name) for name in names]

    def named(self, columns: Iterable[int]) -> dict[str, int]:
        """Those of these columns that have a name, by that name."""
        found: dict[str, int] = {}
        for index in columns:
            if (name := normalize("NFC", self.names[index])) and found.setdefault(name, index) != index:
                raise self.refusal(
                    Message("two columns are named “{name}”. Join them, or rename one.", name=shown(name))
                )
        return found

    def filled(self, column: int) -> list[str]:
        """The cells of a column that hold something."""
        return [cells[column] for _, cells in self.rows if column < len(cells) and cells[column].strip()]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        """Whether over half of a column's filled cells pass the test."""
        cells = self.filled(column)
        return 2 * sum(1 for cell in cells if test(cell)) > len(cells)

    def refusal(self, message: Message) -> FileError:
        """The error for a fault of the header."""
        return self.problems.fatal(self.line, message)

    def missing(self, role: str, expected: str) -> FileError:
        return self.refusal(
            Message(
                "there is no column “{role}” in “{found}”. Begin the table with the header {expected}.",
                role=role,
                found=shown(",".join(self.names)),
                expected=expected,
            )
        )

    def cells(
        self, columns: Sequence[int], as_shown: Sequence[int | None] = ()
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each row's line, its cells in `columns`, then those of `as_shown`: two or more in all.

        The latter need not have been stored as text, and are empty for None.
        """
        width = len(self.names)
        wanted = [*columns, *(width if column is None else column for column in as_shown)]
        self._read.update(wanted)
        pick = itemgetter(*wanted)
        # Unnamed columns on the left are a margin, or row numbers as pandas and R write them.
        unnamed = [index for index in range(min(columns, default=width), width) if not self.names[index]]
        for line, cells in self.rows:
            if cells == self._header:  # files joined end to end repeat it
                continue
            may_stray = columns and (len(cells) > width or unnamed)
            cells += ("",) * (width + 1 - len(cells))
            picked = pick(cells)
            if may_stray and (stray := "".join([*(cells[at] for at in unnamed), *cells[width:]]).strip()):
                self._report_stray(line, stray)
            elif NotText in map(type, picked[: len(columns)]):
                self._report_not_text(line, next(at for at in columns if type(cells[at]) is NotText), cells)
            else:
                yield line, picked

    def unread(self) -> list[str]:
        """The named columns that hold something, and that no call to `cells` asked for."""
        return [
            name for at, name in enumerate(self.names) if name and at not in self._read and self.filled(at)
        ]

    def report_empty(self, line: int, column: int) -> None:
        name = shown(self.names[column])
        self.problems.add(
            line, Message("the column “{name}” is empty. Fill it in, or delete the row.", name=name)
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

    def _report_not_text(self, line: int, column: int, cells: Sequence[str]) -> None:
        converted = Message(
            "“{cell}” is stored as a date, a truth value, an error or an object, not as text. Give "
            "the cell the Text format and type it again.",
            cell=shown(cells[column]),
        )
        unstored = Message(
            "the cell under “{name}” is merged with another, or is a formula with no stored result. "
            "Unmerge it and fill it in, or open the file in a spreadsheet and save it.",
            name=shown(self.names[column]),
        )
        self.problems.add(line, converted if cells[column] else unstored)
