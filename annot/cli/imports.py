from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from annot.cli import arguments
from annot.cli.output import print_frame, printable, warn

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sqlite_utils import Database

    from annot.locale import Message
    from annot.rounds.importing import Options
    from exports.files import File

_LOGGED = ("answers", "ratings")
_EXERCISES = ("practice", "checks")
_LISTS = ("synonyms", "frequencies", "spelling")
KINDS = [*_LOGGED, "gold", "run", "sentences", *_EXERCISES, "pool", "decisions", "people", *_LISTS]
_ROWS_PREVIEWED = 20
_WARNINGS_SHOWN = 50


@click.command("import")
@click.argument("kind", type=click.Choice(KINDS))
@arguments.campaign
@click.argument("source", metavar="FILE", type=arguments.FILE)
@click.option(
    "--preview", is_flag=True, help="For answers, ratings and sentences: report, and store nothing."
)
@click.option(
    "--replace/--keep", default=None, help="What to do where someone typed otherwise in the browser."
)
@click.option(
    "--blanks", type=click.Choice(["none", "skip"]), help="An empty cell is “none fits”, or not done."
)
@click.option("--group", metavar="NAME", help="For answers and ratings: put their annotators in this group.")
@click.option("--name", "--release", help="For a gold: the release's name.  [default: the file's]")
@click.option("--mapping", type=arguments.FILE, help="For a gold.  [default: mapping.txt beside it, if any]")
@click.option("--resources", default="", help="For a run: the resources that the system uses.")
def command(
    kind: str,
    path: Path,
    source: Path,
    preview: bool,
    replace: bool | None,
    blanks: Literal["none", "skip"] | None,
    group: str | None,
    name: str | None,
    mapping: Path | None,
    resources: str,
) -> None:
    """Bring a file into a campaign: all of it or, if anything is wrong, none of it.

    Practice and checks are tables of sentences with a column `accepted`. Spelling is a list of correctly
    spelt words, one a line: any other word is then flagged.

    Example: lexgold import answers campaign.db answers.csv
    """
    if preview and kind not in (*_LOGGED, "sentences"):
        raise click.UsageError("--preview is for answers, ratings and sentences.")
    if kind not in _LOGGED and (replace, blanks, group) != (None, None, None):
        raise click.UsageError("--replace, --keep, --blanks and --group are for answers and ratings.")

    from annot.campaign import language
    from annot.rounds import importing, training
    from annot.rounds.importing.records import import_decisions, import_people
    from db import settings
    from db.connection import opened
    from exports.files import read_file

    with opened(path) as db:
        file = read_file(source).in_language(settings.load(db).language)
        if kind in _LOGGED:
            report = _logged(db, kind, file, importing.Options(replace, blanks, group), preview)
        elif kind == "sentences":
            report = _sentences(db, file, preview)
        elif kind == "gold":
            report = _gold(db, file, name or source.stem, mapping)
        elif kind == "run":
            report = _runs(db, file, resources)
        elif kind == "pool":
            report = f"Substitutes added to the pool: {importing.import_pool(db, file)}."
        elif kind == "decisions":
            report = f"Decisions added: {import_decisions(db, file)}."
        elif kind == "people":
            report = f"People added, without links: {import_people(db, file)}."
        elif kind in _EXERCISES:
            added = training.add(db, kind, file)
            warn_about(file.name, added.warnings)
            report = added.message().text()
        else:
            entries = language.add_list(db, kind, file)
            report = f"Added {entries} entries." if entries else "This list was there already."
    click.echo(printable("Nothing was stored. " * preview + report), err=True)


def warn_about(file: str, warnings: "Sequence[Message]") -> None:
    for warning in warnings[:_WARNINGS_SHOWN]:
        warn(f"{file}: {warning}")
    if len(warnings) > _WARNINGS_SHOWN:
        warn(f"{file}: … and {len(warnings) - _WARNINGS_SHOWN} more.")


def _logged(db: "Database", kind: str, file: "File", options: "Options", preview: bool) -> str:
    from annot.campaign import groups
    from annot.rounds import importing

    plan = importing.plan(db, kind, file, options)
    warn_about(file.name, plan.remarks)
    report = f"{kind.capitalize()}: {plan.message()}"
    if preview:
        print_frame(plan.table(plan.counts["superseding"] + _ROWS_PREVIEWED))
        warn_about(file.name, plan.open_questions())
        return report
    if number := importing.apply(db, plan):
        report += f" This is import {number}, which `lexgold imports` can undo."
    if options.group and (group := groups.find(db, options.group)):
        report += f" {groups.standing(group)}"
    return report


def _sentences(db: "Database", file: "File", preview: bool) -> str:
    from annot.campaign import create, sentences

    addition = create.plan(db, file)
    warn_about(file.name, addition.warnings)
    if preview:
        print_frame(sentences.as_read(addition.new[:_ROWS_PREVIEWED]))
    else:
        create.apply(db, addition)
    return addition.message().text()


def _gold(db: "Database", file: "File", name: str, mapping: Path | None) -> str:
    from annot.reports import releasing
    from annot.scoring.report import mapping_beside
    from db import settings
    from exports.files import read_file

    mapping = mapping or mapping_beside(Path(file.name))
    beside = read_file(mapping).in_language(settings.load(db).language) if mapping else None
    release, warnings = releasing.from_file(db, file, name, beside)
    warn_about(file.name, warnings)
    return f"Imported as the release {release.name}" + (f", with {mapping}." if mapping else ".")


def _runs(db: "Database", file: "File", resources: str) -> str:
    from annot.task import leaderboard, submissions

    accepted = submissions.submit(db, None, [file], resources)
    leaderboard.score_ahead(db)
    for run in accepted:
        warn_about(run.name, run.warnings)
    return f"Runs added: {', '.join(run.name for run in accepted)}."
