import sys
from pathlib import Path
from typing import Any

import click

from annot.cli import arguments
from annot.cli.output import warn

KINDS = (
    "gold graded answers ratings items mapping baseline kit sheet facts pool history decisions "
    "people person dataset paper"
)
FORMATS = ["txt", "xml", "csv", "xlsx", "jsonl", "tsar", "swords"]


@click.command("export")
@click.argument("kind", type=click.Choice(KINDS.split()))
@arguments.campaign
@click.option("-o", "--output", type=arguments.PATH, help="The file to write.  [default: standard output]")
@click.option("--format", "form", type=click.Choice(FORMATS), help="[default: from the name given to -o]")
@click.option(
    "--release",
    metavar="NAME",
    help="Export from a release.  "
    "[default: the live campaign; for sheet, facts, dataset and paper, the latest]",
)
@click.option("--spreadsheet", is_flag=True, help="For a CSV: add the mark that Excel needs to read accents.")
@click.option(
    "--method",
    type=click.Choice(["random", "frequency", "walk", "context"]),
    default="frequency",
    show_default=True,
    help="For a baseline.",
)
@click.option(
    "--model",
    metavar="NAME_OR_FOLDER",
    help="For the context baseline: a masked language model, downloaded if need be.  "
    "[default: FacebookAI/xlm-roberta-base, if it is on this computer]",
)
@click.option("--gold-sentences", is_flag=True, help="For a baseline: only the sentences that the gold has.")
@click.option("--pseudonyms", is_flag=True, help="For answers and ratings to publish: no names, no times.")
@click.option("--name", "person", help="For a person: whose data to give, all of it.")
@click.option("--start", is_flag=True, help="For a kit: leave out everything that reveals the gold.")
@click.option(
    "--reveal-gold", "reveal", is_flag=True, help="For a kit: give the gold though teams can still submit."
)
@click.option(
    "--dev-share",
    type=click.FloatRange(0, 1, max_open=True),
    default=0,
    help="For a data set: the share of target words that go to a dev split, such as 0.3.",
)
@click.option("--seed", default=0, show_default=True, help="For a data set: which target words those are.")
@click.option("--french", is_flag=True, help="For a data sheet, a paper or people’s flags: write in French.")
def command(
    kind: str, path: Path, output: Path | None, form: str | None, french: bool, **options: Any
) -> None:
    """Write the gold, the answers, a data set or another part of a campaign.

    Example: lexgold export gold campaign.db -o gold.txt
    """
    from annot.reports import catalogue
    from db.connection import opened
    from exports.saving import write_file

    output = None if str(output) == "-" else output
    suffix = output.suffix[1:].lower() if output else ""
    # A name that promises a format gets that format, or a refusal.
    form = form or (suffix if suffix in ("csv", "xlsx", "jsonl", "tsv", "json", "xls", "ods") else None)
    request = catalogue.Request(kind, form, tongue="fr" if french else "en", **options)
    if not output and request.file_format in ("zip", "xlsx") and sys.stdout.isatty():
        raise click.UsageError(f"This is not text. Name a file, as in: -o {kind}.{request.file_format}")
    hidden = kind != "baseline" or request.method != "context" or not sys.stderr.isatty()
    with opened(path) as db, click.progressbar(length=100, file=sys.stderr, hidden=hidden) as bar:
        download = catalogue.build(db, request, lambda done, total: bar.update(100 * done // total - bar.pos))
    if output:
        write_file(output, download.data)
    else:
        click.echo(download.data, nl=False)
    for warning in download.warnings:
        warn(warning.text())
    if not download.data and kind != "mapping":
        warn(f"there is nothing to export as {kind} yet.")
