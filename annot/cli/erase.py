from functools import partial
from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import printable, warn


@click.command("erase")
@arguments.campaign
@click.argument("name", required=False)
@click.option(
    "--keep-answers", is_flag=True, help="Erase only who they are. Their work stays, under a pseudonym."
)
@click.option(
    "--all-names", is_flag=True, help="Instead of NAME: remove everyone's name, and keep all the work."
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(path: Path, name: str | None, keep_answers: bool, all_names: bool, yes: bool) -> None:
    """Erase a person for good, with their answers. NAME can also be a pseudonym or a platform's id.

    Example: lexgold erase campaign.db annotator2 --keep-answers
    """
    from annot.campaign import erasure, people
    from db.connection import opened

    if (name is None) != all_names:
        raise click.UsageError("Give either a NAME or --all-names.")
    with opened(path) as db:
        if name is None:
            what, erase = "every name", partial(erasure.remove_every_name, db)
        else:
            person = people.named(db, name)
            what = f"the identity of {person.name}" if keep_answers else f"{person.name} and all their work"
            erase = partial(erasure.erase, db, person, keep_answers=keep_answers)
        if not yes:
            click.confirm(f"Erase {printable(what)}? This cannot be undone", abort=True, err=True)
        erased = erase()
    click.echo(printable(str(erased.told)), err=True)
    for reminder in erased.reminders:
        warn(reminder)
