from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.imports import warn_about


@click.command("new")
@arguments.campaign
@click.argument("file", metavar="[SENTENCES]", type=arguments.FILE, required=False)
@click.option("--semdis2014", is_flag=True, help="Download the 300 French sentences of SemDis 2014.")
@click.option("--demo", is_flag=True, help="30 French sentences with model-labelled answers, offline.")
@click.option("--language", help="The sentences' language: a code or a name.  [default: the XML's, else fr]")
@click.option(
    "--forms",
    type=click.Choice(["lemmas", "typed"]),
    help="Count substitutes as lemmas, or keep them inflected.  [default: lemmas; typed for TSAR and MLSP]",
)
@click.option("--per-item", type=int, default=0, metavar="N", help="Annotators a sentence.  [default: all]")
@click.option("--scale", default="0-3", show_default=True, help="The scale of the rating round.")
def command(
    path: Path,
    file: Path | None,
    semdis2014: bool,
    demo: bool,
    language: str | None,
    forms: str | None,
    per_item: int,
    scale: str,
) -> None:
    """Create a campaign. SENTENCES is a table, or the file of SemDis, SemEval, TSAR, MLSP, Swords or CoInCo.

    Example: lexgold new campaign.db sentences.xlsx --per-item 5
    """
    if bool(file) + semdis2014 + demo != 1:
        raise click.UsageError("Give one of: a file of sentences, --semdis2014, --demo.")

    from annot import languages
    from annot.campaign import create, settings, sources
    from annot.rounds.demo import load_demo
    from db import sentences
    from exports.files import read_file

    if not file and languages.code_of(language or "fr") != "fr":
        raise click.UsageError("These sentences are French: leave --language out.")
    with create.create(path) as db:
        settings.change(db, per_item=per_item, scale=scale, forms=forms or "lemmas")
        if demo:
            load_demo(db)
        else:
            source = read_file(file) if file else sources.download_semdis()
            added = create.add_sentences(db, source, language, forms)
            warn_about(added.file, added.warnings)
        count, current = sentences.count(db), settings.change(db)
    if current.credit:
        click.echo(f"{current.credit} Licence: {current.licence}", err=True)
    kept = ", substitutes kept as typed" * (current.forms == "typed")
    said = f"Created {path}: {count} sentences, language {current.language}{kept}. Next: lexgold serve {path}"
    click.echo(said, err=True)
