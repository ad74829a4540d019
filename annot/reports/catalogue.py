"""Everything that can be exported, for the command and for the browser's buttons alike."""

from typing import NamedTuple

from sqlite_utils import Database

from annot.errors import Refusal
from annot.gold import releases
from annot.gold.counted import Study
from annot.gold.graded import Grading
from annot.gold.releases import Draft
from annot.locale import Message
from annot.reports import tables
from annot.review import queue
from db.connection import reading
from exports.gold import official_script_problems
from exports.runs import write_run
from exports.tables import FORMATS, write_table

# For each export, its formats, the default first.
KINDS = {
    "gold": ("txt", *FORMATS),
    "graded": ("txt", *FORMATS),
    "answers": FORMATS,
    "ratings": FORMATS,
    "items": ("xml", *FORMATS),
    "mapping": ("txt",),
    "baseline": ("txt",),
    "kit": ("zip",),
    "sheet": ("md",),
    "facts": ("json",),
    "pool": FORMATS,
    "history": FORMATS,
    "decisions": FORMATS,
}
_IN_A_RELEASE = ("gold", "graded", "mapping", "pool", "sheet", "facts", "kit", "baseline")


class Request(NamedTuple):
    kind: str
    format: str | None = None
    release: str | None = None
    method: str = "frequency"
    pseudonyms: bool = False
    start: bool = False  # The kit without the gold.
    gold_sentences: bool = False  # The baseline for the gold's sentences only.
    tongue: str = "en"

    @property
    def file_format(self) -> str:
        return self.format or KINDS[self.kind][0]


class Download(NamedTuple):
    data: bytes
    warnings: list[Message]


def build(db: Database, request: Request) -> Download:
    _check(request)
    warnings: list[Message] = []
    with reading(db):
        content = _content(db, request, warnings)
        if isinstance(content, tables.Table):
            content = write_table(*content, request.file_format)
    return Download(content.encode() if isinstance(content, str) else content, warnings)


def gold_warnings(study: Study, waiting: int) -> list[Message]:
    """What to know before using the live gold, `waiting` words being in the review queue."""
    missing = len(study.active) - len(study.gold)
    counts = [
        (waiting, Message("words still waiting for review")),
        (len(queue.reported(study)), Message("reported sentences still waiting")),
        (study.held, Message("answers typed after the round closed, not counted")),
        (missing, Message("sentences with no gold entry, left out")),
    ]
    found = [Message("{what}: {n}.", what=what, n=n) for n, what in counts if n]
    return found + official_script_problems(study.gold)


def _content(db: Database, request: Request, warnings: list[Message]) -> tables.Table | str | bytes:
    match request.kind:
        case "gold" | "graded":
            return _gold(db, request, warnings)
        case "answers":
            return tables.of_answers(Study.load(db), request.pseudonyms)
        case "ratings":
            return tables.of_ratings(Grading.load(db), request.pseudonyms)
        case "history":
            return tables.of_history(db, Study.load(db))
        case "decisions":
            study = Study.load(db)
            return tables.of_decisions(study, study.decisions)
        case "pool":
            return tables.of_pool(releases.load(db, request.release).pool())
        case "mapping":
            return releases.load(db, request.release).text("mapping")
        case "sheet" | "facts":
            part = f"sheet_{request.tongue}" if request.kind == "sheet" else "facts"
            return releases.find(db, request.release or "").text(part)
        case _:
            return _for_participants(db, request, warnings)


def _gold(db: Database, request: Request, warnings: list[Message]) -> tables.Table | str:
    edition, graded = releases.load(db, request.release), request.kind == "graded"
    if not isinstance(edition, Draft):
        if not edition.text(request.kind):
            if graded:
                raise Refusal("The release “{name}” has no graded gold.", name=edition.name)
            raise Refusal("The release “{name}” has no counted gold.", name=edition.name)
    elif graded:
        counts = [
            (edition.grading.left, Message("ratings still wanted")),
            (
                edition.grading.held,
                Message("ratings given after the round closed, not counted"),
            ),
        ]
        warnings += [Message("{what}: {n}.", what=what, n=n) for n, what in counts if n]
    else:
        warnings += gold_warnings(edition.study, len(queue.queue(edition.study)))
    return (
        edition.text(request.kind) if request.file_format == "txt" else tables.of_gold(edition.gold(graded))
    )


def _for_participants(db: Database, request: Request, warnings: list[Message]) -> tables.Table | str | bytes:
    from annot.task import baselines, kit

    if request.kind == "items":
        return kit.sentences_xml(db) if request.file_format == "xml" else tables.of_sentences(db)
    if request.kind == "kit":
        return kit.build(db, None if request.start else releases.load(db, request.release))
    run, edition = baselines.baseline(db, request.method), releases.load(db, request.release)
    items = {line.item for line in edition.gold() or edition.gold(graded=True)}
    if request.gold_sentences or request.release:
        run = kit.limited(run, items)
    elif items and len(items) < len(run.lines):
        warnings.append(
            Message(
                "the official script stops at a sentence that the gold lacks: for it, add --gold-sentences."
            )
        )
    return write_run(run.lines)


def _check(request: Request) -> None:
    kind = request.kind
    if request.file_format not in KINDS[kind]:
        formats = ", ".join(KINDS[kind])
        raise Refusal("{kind} exports as: {formats}.", kind=kind, formats=formats)
    if request.release and kind not in _IN_A_RELEASE:
        raise Refusal("A release does not hold {kind}. Export without naming one.", kind=kind)
    if not request.release and kind in ("sheet", "facts"):
        raise Refusal("Name a release, with --release.")
    if request.pseudonyms and kind in ("history", "decisions"):
        raise Refusal(
            "{kind} holds free comments, which pseudonyms cannot hide. Publish answers instead.", kind=kind
        )
