"""Everything that can be exported, for the command and for the browser's buttons alike.

What needs scipy is imported where it is used, which spares the other exports a second.
"""

import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.campaign import erasure
from annot.campaign.people import named
from annot.errors import Refusal
from annot.gold import releases
from annot.gold.counted import Study
from annot.gold.graded import Grading
from annot.gold.releases import Release
from annot.locale import SOURCE, Message
from annot.reports import cautions, dataset, statements, tables
from db import backups, ratings, sentences, settings
from exports.gold import LAYOUTS, write_layout
from exports.runs import write_run
from exports.sentences import write_sentences_xml
from exports.sentences.table import sentence_table
from exports.tables import FORMATS, write_table

Progress = Callable[[int, int], None]
Content = pd.DataFrame | str | bytes


class Request(NamedTuple):
    kind: str
    format: str | None = None
    release: str | None = None
    tongue: str = SOURCE
    spreadsheet: bool = False  # A CSV with a byte-order mark.
    pseudonyms: bool = False
    person: str | None = None
    method: str = "frequency"
    model: str | None = None
    gold_sentences: bool = False  # The baseline for the gold's sentences only.
    start: bool = False  # The kit without the gold.
    reveal: bool = False  # The kit with the gold, even while teams can submit.
    dev_share: float = 0
    seed: int = 0

    @property
    def file_format(self) -> str:
        return self.format or KINDS[self.kind].formats[0]

    def stem(self, start: str) -> str:
        """A file's name carries the release's."""
        return re.sub(r"[^\w.-]+", "-", f"{start}-{self.release}" if self.release else start)

    def file_name(self, start: str | None = None) -> str:
        stem, form = self.stem(start or self.kind), self.file_format
        return f"{stem}-{form}{LAYOUTS[form].suffix}" if form in LAYOUTS else f"{stem}.{form}"


class Download(NamedTuple):
    data: bytes
    warnings: list[Message]


@dataclass
class _Job:
    db: Database
    request: Request
    progress: Progress | None
    warnings: list[Message] = field(default_factory=list)

    @cached_property
    def release(self) -> Release:
        if self.request.kind == "gold" and self.request.release is None:
            return releases.Draft(self.db, Study.load(self.db), lambda: Grading.load(self.db))
        return releases.load(self.db, self.request.release)

    def published(self) -> Release:
        """The release that was named, or else the latest, or else what a release made now would hold."""
        from annot.reports import releasing

        if self.request.release:
            return self.release
        if name := releases.latest(self.db):
            self.warnings.append(Message("This comes from the latest release, “{name}”.", name=name))
            return releases.find(self.db, name)
        self.warnings.append(
            Message("There is no release, so this comes from the live gold, which can move.")
        )
        return releasing.prepare(self.db, None)


def build(db: Database, request: Request, progress: Progress | None = None) -> Download:
    _check(request)
    job = _Job(db, request, progress)
    content = KINDS[request.kind].make(job)
    if isinstance(content, pd.DataFrame):
        content = write_table(content, request.file_format, spreadsheet=request.spreadsheet)
    return Download(content.encode() if isinstance(content, str) else content, job.warnings)


def has_ratings(db: Database) -> bool:
    return ratings.log.exists(db)


def backup(path: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        backups.back_up(path, copy := Path(folder) / "backup.db")
        return copy.read_bytes()


def _check(request: Request) -> None:
    kind, allowed = request.kind, KINDS[request.kind]
    if request.file_format not in allowed.formats:
        raise Refusal("{kind} exports as: {formats}.", kind=kind, formats=", ".join(allowed.formats))
    if request.release and kind in ("history", "decisions", "person"):
        raise Refusal("A release does not hold {kind}. Export without naming one.", kind=kind)
    if request.pseudonyms and kind in ("history", "decisions", "people", "person"):
        raise Refusal(
            "{kind} holds free comments, which pseudonyms cannot hide. Publish answers instead.", kind=kind
        )


def _gold(job: _Job) -> Content:
    release, part, form = job.release, job.request.kind, job.request.file_format
    graded = part == "graded"
    if release.name and not release.has(part):
        if graded:
            raise Refusal("The release “{name}” has no graded gold.", name=release.name)
        raise Refusal("The release “{name}” has no counted gold.", name=release.name)
    job.warnings += cautions.of(release, graded)
    if form in LAYOUTS:
        return write_layout(release.gold(graded), form, releases.sentences(job.db, release))
    if form == "txt":
        return release.text(part)
    table = tables.of_gold(release.gold(graded))
    if graded and form != "jsonl" and len(table) and (table["weight"] % 1 == 0).all():
        # Written as whole numbers, these means would be read back as counts.
        return table.astype({"weight": str}) if form == "csv" else table.assign(mean=table["weight"])
    return table


def _answers(job: _Job) -> Content:
    if not job.request.release:
        return tables.of_answers(Study.load(job.db), job.request.pseudonyms)
    return tables.of_frozen_answers(_with_work(job).works)


def _ratings(job: _Job) -> Content:
    if not job.request.release:
        return tables.of_ratings(Grading.load(job.db), job.request.pseudonyms)
    return tables.of_frozen_ratings(_with_work(job).works)


def _with_work(job: _Job) -> Release:
    lacks = cautions.lacks(job.release)
    if "procedure" not in job.release.facts:
        raise Refusal(lacks[0])
    job.warnings += lacks
    return job.release


def _people(job: _Job) -> Content:
    from annot.reports import people

    table = people.table(job.db, Study.load(job.db))
    if job.request.release:
        table = table[table.index.isin([row.person for row in _with_work(job).rows])]
    return table.assign(
        flags=[" ".join(flag.text(job.request.tongue) for flag in found) for found in table["flags"]]
    )


def _person(job: _Job) -> Content:
    if not job.request.person:
        raise Refusal("Name the person, with --name.")
    return erasure.personal_data(job.db, named(job.db, job.request.person))


def _items(job: _Job) -> Content:
    chosen = releases.sentences(job.db, job.release) if job.request.release else sentences.active(job.db)
    if job.request.file_format == "xml":
        return write_sentences_xml(chosen, settings.load(job.db).language)
    return sentence_table(chosen)


def _baseline(job: _Job) -> Content:
    from annot.task import baselines, kit

    request = job.request
    items = {line.item for line in job.release.gold() or job.release.gold(graded=True)}
    run = baselines.baseline(job.db, request.method, request.model, job.progress)
    run = kit.limited(run, {sentence.id for sentence in releases.sentences(job.db, job.release)})
    if request.gold_sentences or request.release:
        run = kit.limited(run, items)
    elif items and len(items) < len(run.lines):
        job.warnings.append(
            Message(
                "the official script stops at a sentence that the gold lacks: for it, add --gold-sentences."
            )
        )
    return write_run(run.lines)


def _kit(job: _Job) -> Content:
    from annot.task import baselines, kit

    baselines.update(job.db)
    if job.request.start:
        return kit.build(job.db, None)
    job.warnings += cautions.of(job.release)
    sheet = statements.sheet(job.db, job.release, SOURCE) if job.request.release else ""
    return kit.build(job.db, job.release, job.request.reveal, sheet)


def _sheet(job: _Job) -> Content:
    release = job.published()
    job.warnings += statements.cautions(release, statements.of(job.db, release))
    return statements.sheet(job.db, release, job.request.tongue)


def _dataset(job: _Job) -> Content:
    release = job.published()
    job.warnings += cautions.before_publishing(release, statements.of(job.db, release))
    return dataset.build(job.db, release, job.request.dev_share, job.request.seed)


def _paper(job: _Job) -> Content:
    from annot.reports import paper
    from annot.task import baselines

    baselines.update(job.db)
    release = job.published()
    job.warnings += [*cautions.of(release), *cautions.lacks(release)]
    return paper.build(job.db, release, job.request.tongue)


class Kind(NamedTuple):
    formats: tuple[str, ...]  # The default first.
    make: Callable[[_Job], Content]


KINDS = {
    "gold": Kind(("txt", *FORMATS, "tsar", "swords"), _gold),
    "graded": Kind(("txt", *FORMATS, "swords"), _gold),
    "answers": Kind(FORMATS, _answers),
    "ratings": Kind(FORMATS, _ratings),
    "items": Kind(("xml", *FORMATS), _items),
    "mapping": Kind(("txt",), lambda job: job.release.text("mapping")),
    "baseline": Kind(("txt",), _baseline),
    "kit": Kind(("zip",), _kit),
    "sheet": Kind(("md",), _sheet),
    "facts": Kind(("json",), lambda job: job.published().text("facts")),
    "pool": Kind(FORMATS, lambda job: tables.of_pool(job.release.pool())),
    "history": Kind(FORMATS, lambda job: tables.of_history(job.db)),
    "decisions": Kind(FORMATS, lambda job: tables.of_decisions(Study.load(job.db))),
    "people": Kind(FORMATS, _people),
    "person": Kind(("json",), _person),
    "dataset": Kind(("zip",), _dataset),
    "paper": Kind(("zip",), _paper),
}
