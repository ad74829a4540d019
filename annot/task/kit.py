"""The archive that participants get: before the task, without the gold; after it, with everything."""

from collections.abc import Collection

from sqlite_utils import Database

from annot.campaign.create import plain
from annot.errors import Refusal
from annot.gold.editions import Edition, Frozen
from annot.task import leaderboard
from db import sentences, settings
from db.settings import Settings
from exports.archives import write_zip
from exports.files import File
from exports.markdown import literal, write_markdown_table
from exports.runs import Run, write_run
from exports.sentences import write_sentences_xml

_FORMAT = """\
## Runs

Give up to 10 lemmas for each sentence of `sentences.xml`, best first, without repeats, in UTF-8:

    target.pos id :: first ; second ; third

The files in `baselines/` are examples. They come from lists of synonyms, and ignore the context."""
_SCORING = """\
## Scores

    lexgold score -g {name} your-run.txt

`mapping.txt` applies to runs before scoring. Ceilings were built from the gold, and are not systems."""


def sentences_xml(db: Database) -> str:
    return write_sentences_xml([plain(s) for s in sentences.active(db)], settings.load(db).language)


def limited(run: Run, items: Collection[str]) -> Run:
    """The official script stops at a sentence that its gold lacks."""
    return run._replace(lines=[line for line in run.lines if line.item in items])


def build(db: Database, edition: Edition | None) -> bytes:
    """Without an edition, nothing in the kit depends on the answers."""
    field = leaderboard.contestants(db, submitted=False)
    files = {"sentences.xml": sentences_xml(db)}
    readme = [_heading(settings.load(db)), _FORMAT]
    if edition:
        items = {line.item for line in edition.gold() or edition.gold(graded=True)}
        if not items:
            raise Refusal("There is no gold yet. Take the kit for the start of the task, which needs none.")
        field = [(kind, limited(run, items)) for kind, run in field]
        files["mapping.txt"] = edition.text("mapping")
        readme.append(_SCORING.format(name="gold.txt" if edition.gold() else "graded.txt"))
        for part in ("gold", "graded"):
            if entries := leaderboard.score_all(field, edition, part == "graded"):
                files[f"{part}.txt"] = edition.text(part)
                readme += [f"Against `{part}.txt` (`{entries[0].score.signature}`):", _scores(entries)]
    if isinstance(edition, Frozen):
        files["datasheet.md"] = edition.text("sheet_en")
    files |= {f"baselines/{run.name}.txt": write_run(run.lines) for _, run in field}
    files["README.md"] = "\n\n".join(readme) + "\n"
    return write_zip([File(name, content.encode()) for name, content in files.items()])


def _heading(current: Settings) -> str:
    credits = [("Sentences", current.credit), ("Licence", current.licence)]
    lines = [f"{label}: {literal(value)}" for label, value in credits if value]
    return "\n\n".join([f"# {literal(current.title or 'Lexical substitution task')}", *lines])


def _scores(entries: list[leaderboard.Entry]) -> str:
    rows = [
        (
            entry.run.name,
            entry.kind,
            *(f"{value:.4f}" for value in (entry.score.figures.best, entry.score.figures.oot)),
        )
        for entry in entries
    ]
    return write_markdown_table(["run", "kind", "best", "oot"], rows)
