from pathlib import Path

import click

from annot.cli import arguments


@click.command("new")
@arguments.campaign
@click.argument("file", metavar="[SENTENCES]", type=arguments.FILE, required=False)
@click.option("--semdis2014", is_flag=True, help="Download the 300 French sentences of SemDis 2014.")
@click.option("--demo", is_flag=True, help="30 French sentences with model-labelled answers, offline.")
@click.option("--language", help="The sentences' language code.  [default: that of the XML, else fr]")
@click.option("--per-item", type=int, default=0, metavar="N", help="Annotators a sentence.  [default: all]")
@click.option("--scale", default="0-3", show_default=True, help="The scale of the rating round.")
def command(
    path: Path,
    file: Path | None,
    semdis2014: bool,
    demo: bool,
    language: str | None,
    per_item: int,
    scale: str,
) -> None:
    """Create a campaign. SENTENCES is SemDis or SemEval XML, CSV, TSV, XLSX or JSON Lines.

    Example: lexgold new campaign.db sentences.xlsx --per-item 5
    """
    if bool(file) + semdis2014 + demo != 1:
        raise click.UsageError("Give one of: a file of sentences, --semdis2014, --demo.")
    if not file and (language or "fr").lower() != "fr":
        raise click.UsageError("These sentences are French: leave --language out.")

    from annot.campaign import settings, sources
    from annot.campaign.create import create
    from db import sentences
    from exports.files import read_file

    with create(path) as db:
        settings.change(db, per_item=per_item, scale=scale)
        if demo:
            sources.load_demo(db)
        else:
            sources.load(
                db, read_file(file) if file else sources.download_semdis(), language and language.lower()
            )
        count, current = sentences.count(db), settings.change(db)
    if current.credit:
        click.echo(f"{current.credit} Licence: {current.licence}", err=True)
    click.echo(
        f"Created {path}: {count} sentences, language {current.language}. Next: lexgold serve {path}",
        err=True,
    )
