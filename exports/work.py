"""What tables of answers and of ratings give, and the columns that they share."""

import re
from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeVar

from exports.problems import Problems
from exports.tables import Table
from exports.tables.rows import trimmed

LEFT_OUT = ("excluded", "withdrawn")
_MODELS = " (models)"
_SECONDS = re.compile(r"\d{1,6}(?:[.,]\d+)?")


@dataclass(slots=True)
class AnswerRow:
    """One annotator's answer to one sentence. No words means "none fits"."""

    line: int
    annotator: str
    item: str
    words: tuple[str, ...] = ()
    target: str = ""  # If the file names it too.
    ms: int | None = None
    left_out: bool = False
    exported: bool = False  # Then `words` are lemmas,
    typed: tuple[str, ...] = ()  # these are the same words as they were typed,
    rejected: tuple[str, ...] = ()  # and these were typed too.


class RatingRow(NamedTuple):
    """`rating` is None where the rater does not know the word. It is `blank` if the file does not say so."""

    line: int
    annotator: str
    item: str
    substitute: str
    rating: int | None
    blank: bool = False
    left_out: bool = False
    target: str = ""  # If the file names it too.
    ms: int | None = None


class Membership(NamedTuple):
    """An annotator's group, as an export gives it."""

    group: str
    models: bool
    counts: bool

    @classmethod
    def labelled(cls, label: str, counts: bool) -> Self:
        return cls(label.removesuffix(_MODELS), label.endswith(_MODELS), counts)


R = TypeVar("R", AnswerRow, RatingRow)


class WorkFile(NamedTuple, Generic[R]):
    """`problems` is not checked yet, so that those against the campaign can join them."""

    rows: list[R]
    problems: Problems
    groups: dict[str, Membership]


def memberships(table: Table) -> dict[str, Membership]:
    """By annotator. The status "group" marks a group that stays out of the gold; without statuses, models do."""
    annotator, group, status = map(table.column, ("annotator", "group", "status"))
    if annotator is None or group is None or (status is None and table.export != "history"):
        return {}
    rows = {cells for _, cells in table.cells([], [annotator, group, status]) if cells[1].strip()}
    aside = {label for _, label, cell in rows if cell == "group" or (status is None and _MODELS in label)}
    return {trimmed(name): Membership.labelled(label, label not in aside) for name, label, _ in sorted(rows)}


def milliseconds(seconds: str) -> int | None:
    return round(1000 * float(seconds.replace(",", "."))) if _SECONDS.fullmatch(seconds) else None


def target_column(table: Table) -> int | None:
    return next(iter(table.columns("lemma") or table.columns("target")), None)
