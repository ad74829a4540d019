"""What a file of answers or of ratings would do to the campaign, row by row."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Literal, NamedTuple

import pandas as pd

from annot.locale import Joined, Message, Plural
from annot.rounds.answer import unpack
from db.answers import Answer
from db.ratings import Rating
from exports.problems import listed
from exports.work import Membership

NONE_FITS = "∅"
# Annotators find no substitute for a few sentences in a hundred.
_MANY_BLANKS = 0.25

Effect = Literal["new", "superseding", "unchanged", "kept", "skipped"]
STORED: tuple[Effect, ...] = ("new", "superseding")


class Options(NamedTuple):
    """None leaves a question open, and the import is refused if the file raises it."""

    replace: bool | None = None  # Whether what was typed in the browser gives way.
    blanks: Literal["none", "skip"] | None = None
    group: str | None = None


class Standing(NamedTuple):
    """What the campaign has for a row's annotator and task."""

    record: Answer | Rating
    same: bool
    typed_in_browser: bool
    moved_on: bool  # The row was stored before, and they have changed it since.


class Incoming(NamedTuple):
    """A row that was read well. Its `record` lacks the person, the pair and the time."""

    line: int
    annotator: str
    sentence: int
    item: str
    substitute: str  # The one rated.
    blank: bool
    record: Answer | Rating
    old: Standing | None

    def effect(self, options: Options) -> Effect:
        if self.old and self.old.same:
            return "unchanged"
        if self.blank and (self.old or options.blanks == "skip"):
            return "skipped"
        if not self.old:
            return "new"
        if self.old.typed_in_browser and not options.replace:
            return "kept" if self.old.moved_on or options.replace is False else "superseding"
        return "superseding"


@dataclass(frozen=True)
class Plan:
    """`basis` is what the plan takes for granted. It is looked at again just before anything is stored."""

    kind: str
    file: str
    options: Options
    rows: Sequence[Incoming]
    left_out: int
    newcomers: Mapping[str, Membership | None]  # With the group that an export gives each.
    remarks: Sequence[Message]
    basis: object

    @cached_property
    def effects(self) -> list[Effect]:
        return [row.effect(self.options) for row in self.rows]

    @cached_property
    def counts(self) -> Counter[Effect]:
        return Counter(self.effects)

    def having(self, *effects: Effect) -> Iterator[Incoming]:
        return (row for row, effect in zip(self.rows, self.effects, strict=True) if effect in effects)

    def blanks_question(self) -> Message | None:
        """A sheet that was only half filled in looks like one of "none fits"."""
        rows = Counter(row.annotator for row in self.rows)
        blanks = Counter(row.annotator for row in self.rows if row.blank and not row.old)
        many = [
            f"{name} ({n}/{rows[name]})"
            for name, n in blanks.items()
            if n > max(1, _MANY_BLANKS * rows[name])
        ]
        if not many:
            return None
        if self.kind == "ratings":
            return Message(
                "Many ratings are empty: {names}. Do they mean “I don’t know this word”, or were they not done?",
                names=listed(many),
            )
        return Message(
            "Many answers are empty: {names}. Do they mean “none fits”, or were they not done?",
            names=listed(many),
        )

    def replace_question(self) -> Message | None:
        lines = [
            row.line
            for row in self.rows
            if row.old and row.old.typed_in_browser and row.effect(Options()) == "superseding"
        ]
        if not lines:
            return None
        return Plural(
            "{count} row differs from what its annotator typed in the browser (line {lines}).",
            "{count} rows differ from what their annotators typed in the browser (lines {lines}).",
            count=len(lines),
            lines=listed(lines),
        )

    def open_questions(self) -> list[Message]:
        found: list[Message] = []
        if self.options.blanks is None and (question := self.blanks_question()):
            found.append(Joined([question, Message("Say which, with --blanks none or --blanks skip.")]))
        if self.options.replace is None and (question := self.replace_question()):
            found.append(Joined([question, Message("Say which stands, with --replace or --keep.")]))
        return found

    def message(self) -> Message:
        parts = [
            Message(
                "{new} new, {superseding} superseding an earlier one, {unchanged} unchanged.",
                new=self.counts["new"],
                superseding=self.counts["superseding"],
                unchanged=self.counts["unchanged"],
            )
        ]
        if n := self.counts["kept"]:
            parts.append(
                Plural(
                    "{count} ignored, since what was typed in the browser stands.",
                    "{count} ignored, since what was typed in the browser stands.",
                    count=n,
                )
            )
        if n := self.counts["skipped"]:
            parts.append(Plural("{count} empty row skipped.", "{count} empty rows skipped.", count=n))
        if self.left_out:
            parts.append(
                Plural(
                    "{count} left out, since the file marks it as not counting.",
                    "{count} left out, since the file marks them as not counting.",
                    count=self.left_out,
                )
            )
        if self.newcomers:  # With a column an annotator, a stray column shows up here.
            count, names = len(self.newcomers), listed(self.newcomers, 30)
            parts.append(
                Plural("New annotator: {names}.", "New annotators: {names}.", count=count, names=names)
            )
        return Joined(parts)

    def table(self, most: int) -> pd.DataFrame:
        """Rows as they were read, beside what stands now: first those that replace something."""
        ordered = chain(self.having("superseding"), self.having("new", "unchanged", "kept", "skipped"))
        rows = []
        for row in islice(ordered, most):
            old, new = _as_read(row.old.record) if row.old else "", _as_read(row.record)
            rows.append(
                (row.line, row.annotator, row.item, row.substitute, row.effect(self.options), old, new)
            )
        frame = pd.DataFrame(
            rows, columns=["line", "annotator", "item", "substitute", "effect", "old", "new"]
        )
        return frame if self.kind == "ratings" else frame.drop(columns="substitute")


def _as_read(record: Answer | Rating) -> str:
    if isinstance(record, Rating):
        return "?" if record.rating is None else str(record.rating)
    read = (
        word.typed if word.typed == word.lemma else f"{word.typed} → {word.lemma}" for word in unpack(record)
    )
    return "; ".join(read) or NONE_FITS
