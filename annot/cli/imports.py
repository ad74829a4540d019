from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import printable, warn

KINDS = ["answers", "ratings", "gold", "run", "sentences", "synonyms", "frequencies"]


@click.command("import")
@click.argument("kind", type=click.Choice(KINDS))
@arguments.campaign
@click.argument("source", metavar="FILE", type=arguments.FILE)
@click.option("--name", "--release", help="For a gold: the release's name.  [default: the file's]")
@click.option("--mapping", type=arguments.FILE, help="For a gold.  [default: mapping.txt beside it, if any]")
@click.option("--resources", default="", help="For a run: the resources that the system uses.")
@click.option(
    "--preview", is_flag=True, help="For answers, ratings and sentences: report, and store nothing."
)
def command(
    kind: str, path: Path, source: Path, name: str | None, mapping: Path | None, resources: str, preview: bool
) -> None:
    """Bring a file into a campaign: all of it or, if anything is wrong, none of it.

    Example: lexgold import answers campaign.db answers.csv
    """
    if preview and kind not in ("answers", "ratings", "sentences"):
        raise click.UsageError("--preview is for answers, ratings and sentences.")

    from db.connection import opened
    from exports.files import read_file

    file = read_file(source)
    with opened(path) as db:
        if kind in ("answers", "ratings"):
            from annot.rounds import importing

            done = (importing.import_answers if kind == "answers" else importing.import_ratings)(
                db, file, preview=preview
            )
            report = f"{kind.capitalize()}: {done.message()}"
        elif kind == "sentences":
            from annot.campaign import sources

            added = sources.load(db, file, preview=preview)
            report = f"Sentences: {len(added.new)} new, {added.known} already there."
        elif kind == "gold":
            from annot.reports import releasing

            mapping = mapping or arguments.mapping_beside(source)
            facts = releasing.import_gold(
                db, file, name or source.stem, read_file(mapping) if mapping else None
            )
            report = f"Imported as the release {facts['name']}" + (f", with {mapping}." if mapping else ".")
        elif kind == "run":
            from annot.task import submissions

            accepted = submissions.submit(db, None, [file], resources)
            for run in accepted:
                for warning in run.warnings:
                    warn(f"{run.name}: {warning.text()}")
            report = f"Runs added: {', '.join(run.name for run in accepted)}."
        else:
            from annot.task import baselines

            entries = baselines.add_list(db, kind, file)
            report = f"Added {entries} entries." if entries else "This list was there already."
    click.echo(printable("Nothing was stored. " * preview + report), err=True)
