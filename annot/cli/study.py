from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import warn


@click.command("study")
@arguments.campaign
@click.option("--places", type=int, metavar="N", help="How many people may enter. Needed the first time.")
@click.option(
    "--param",
    metavar="NAME",
    help="The parameter that names the worker, or prolific, cloudresearch or sona. Without one, a name is asked.",
)
@click.option("--consent", type=arguments.FILE, help="A text that people must accept first.")
@click.option("--group", metavar="NAME", help="The group that those who enter will join.")
@click.option(
    "--open/--close", "is_open", default=None, help="Let new people in, or not. Those who are in go on."
)
@click.option("--replace", is_flag=True, help="End the link, and make a new one.")
@click.option("--url", metavar="BASE", help="The server's address.  [default: where it last ran]")
def command(
    path: Path,
    places: int | None,
    param: str | None,
    consent: Path | None,
    group: str | None,
    is_open: bool | None,
    replace: bool,
    url: str | None,
) -> None:
    """Print the one link by which a crowd or a class enters, making it if need be.

    Example: lexgold study campaign.db --places 40 --param PROLIFIC_PID
    """
    from annot.campaign import groups, settings, study_link
    from db import settings as stored
    from db.connection import opened, writing
    from exports.files import File

    with opened(path) as db, writing(db):
        rules = stored.load(db)
        base = settings.check("url", url) if url else rules.url
        if places is None and not study_link.current(db).token:
            raise click.UsageError("Say how many people may enter, with --places.")
        values: dict[str, object] = {"places": places, "param": param, "open": is_open}
        if group:
            values["group"] = groups.ensure(db, group).n
        if consent:
            values["consent"] = File(consent.name, consent.read_bytes()).in_language(rules.language).text()
        study = study_link.change(db, **{name: value for name, value in values.items() if value is not None})
        if replace:
            study = study_link.replace_link(db)
        taken, cautions = study_link.places_taken(db), study_link.cautions(db)
    click.echo(f"Places taken: {taken} of {study.places}.", err=True)
    for caution in cautions:
        warn(caution)
    if not study.open:
        warn("The link is closed to new people. Open it with --open.")
    if (pasted := study_link.link_for_platform(study, base)) != study_link.link(study, base):
        click.echo(f"Give the platform this address: {pasted}", err=True)
    click.echo(study_link.link(study, base))
