"""A release with all that its data sheet, its data set and its paper are written from."""

from dataclasses import dataclass

from sqlite_utils import Database

from annot.gold import releases
from annot.gold.releases import Release
from annot.locale import Message, Translator
from annot.reports import cautions, datasheet, releasing, statements


@dataclass(frozen=True)
class Publication:
    release: Release
    stated: dict[str, str]

    @classmethod
    def load(cls, db: Database, name: str | None) -> "Publication":
        """Without a name, what a release made now would hold."""
        release = releasing.prepare(db, None) if name is None else releases.find(db, name)
        stated = statements.of(db, release) if name else statements.complete(release, statements.latest(db))
        return cls(release, stated)

    def sheet(self, tongue: str) -> str:
        """As it was frozen, then the authors' statements, where the release is new enough or has some."""
        frozen = self.release.text(f"sheet_{tongue}") or self.release.text("sheet_en")
        if "procedure" in self.release.facts or any(self.stated.values()):
            return "\n".join([frozen, self._statements(tongue)])
        return frozen

    def undated_sheet(self, tongue: str) -> str:
        return "\n".join([datasheet.write(self.release.facts, tongue, dated=False), self._statements(tongue)])

    def _statements(self, tongue: str) -> str:
        reasons = [row.exclusion for row in self.release.rows if row.exclusion is not None]
        return "\n\n".join(statements.blocks(self.stated, reasons, Translator(tongue))) + "\n"

    def cautions(self) -> list[Message]:
        return [
            *cautions.of(self.release),
            *cautions.lacks(self.release),
            *statements.cautions(self.release, self.stated),
        ]
