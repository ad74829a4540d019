"""The archive that teams get: before the task, without the gold; after it, with everything."""

from collections.abc import Collection

from sqlite_utils import Database

from annot.errors import Refusal
from annot.gold import releases
from annot.gold.releases import Release
from annot.task import baselines, submissions
from annot.task.leaderboard import Board
from db import sentences, settings
from db.settings import Settings
from exports.archives import write_zip
from exports.files import File
from exports.gold import LAYOUTS, write_layout
from exports.markdown import literal, write_markdown_table
from exports.runs import Run, write_run
from exports.sentences import write_sentences_xml

_FORMAT = """\
## Runs

Give up to 10 lemmas for each sentence of `sentences.xml`, best first, without repeats, in UTF-8:

    target.pos id :: first ; second ; third

The files in `baselines/` are examples. They come from lists of synonyms, and ignore the context."""
_MODEL = "`context.txt` differs: it reads the sentence, with {model}."
_SCORING = """\
## Scores

    lexgold score -g {name} your-run.txt{options}

`mapping.txt` applies to runs before scoring. Ceilings were built from the gold, and are not systems."""


def sentences_xml(db: Database, release: Release | None = None) -> str:
    chosen = releases.sentences(db, release) if release else sentences.active(db)
    return write_sentences_xml(chosen, settings.load(db).language)


def limited(run: Run, items: Collection[str]) -> Run:
    """The official script stops at a sentence that its gold lacks."""
    return run._replace(lines=[line for line in run.lines if line.item in items])


def build(db: Database, release: Release | None, reveal: bool = False, sheet: str = "") -> bytes:
    """Without a release, nothing in the kit depends on the answers. `reveal` allows the gold at any time."""
    field = baselines.current(db)
    items = {sentence.id for sentence in sentences.active(db)}
    files = {"sentences.xml": sentences_xml(db, release)}
    readme = [_heading(settings.load(db)), _FORMAT]
    readme += [_MODEL.format(model=literal(run.resources)) for run in field if run.name == baselines.CONTEXT]
    if release:
        parts = [part for part in ("gold", "graded") if release.gold(part == "graded")]
        _check_allowed(db, parts, reveal)
        boards = [Board(db, release, part == "graded", stored=[], with_humans=False) for part in parts]
        items = {line.item for line in release.gold(parts[0] == "graded")}
        files["mapping.txt"] = release.text("mapping")
        readme.append(_SCORING.format(name=_gold_name(boards[0]), options=_options(boards[0])))
        for board in boards:
            name = _gold_name(board)
            files[name] = _gold_text(db, board)
            readme += [f"Against `{name}` (`{board.scorer.signature}`):", _scores(board)]
        if release.name is not None:
            files["datasheet.md"] = sheet or release.text("sheet_en")
    for run in field:
        files[f"baselines/{run.name}.txt"] = write_run(limited(submissions.load(db, run), items).lines)
    files["README.md"] = "\n\n".join(readme) + "\n"
    return write_zip([File(name, content.encode()) for name, content in files.items()])


def _check_allowed(db: Database, golds: Collection[str], reveal: bool) -> None:
    if not golds:
        raise Refusal("There is no gold yet. Take the kit for the start of the task, which needs none.")
    if submissions.teams_can_submit(db) and not reveal:
        raise Refusal(
            "This kit holds the gold, and teams can still submit. Take the kit for the start of the task "
            "(--start), or say that the gold may be revealed (--reveal-gold)."
        )


def _layout(board: Board) -> str:
    """An imported benchmark keeps the layout that its rules need."""
    return {"tsar": "tsar", "mlsp": "tsar", "swords": "swords"}.get(board.basis.rules, "semdis")


def _gold_name(board: Board) -> str:
    return ("graded" if board.graded else "gold") + LAYOUTS[_layout(board)].suffix


def _gold_text(db: Database, board: Board) -> str:
    if _layout(board) == "semdis":
        return board.release.text("graded" if board.graded else "gold")
    return write_layout(board.release.gold(board.graded), _layout(board), sentences.every(db))


def _options(board: Board) -> str:
    rules = f" --rules {board.basis.rules}" if board.basis.rules != "semdis" else ""
    return rules + (f" --lemmatise {board.scorer.language.code}" if board.scorer.language else "")


def _heading(current: Settings) -> str:
    credits = [("Sentences", current.credit), ("Licence", current.licence)]
    lines = [f"{label}: {literal(value)}" for label, value in credits if value]
    return "\n\n".join([f"# {literal(current.title or 'Lexical substitution task')}", *lines])


def _scores(board: Board) -> str:
    measures = board.scorer.rules.shown[:2]
    rows = [
        (entry.score.run, entry.kind, *(f"{entry.score.figures[name] or 0:.4f}" for name in measures))
        for entry in board.entries
    ]
    return write_markdown_table(["run", "kind", *measures], rows)
