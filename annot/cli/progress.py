from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import print_json, print_table, warn


@click.command("progress")
@arguments.campaign
@arguments.as_json
def command(path: Path, as_json: bool) -> None:
    """Show who has done what, and how much is left.

    Example: lexgold progress campaign.db
    """
    from annot.gold.counted import Study
    from annot.rounds.progress import progress
    from db.connection import opened

    with opened(path) as db:
        study = Study.load(db)
    found = progress(study)
    fields = (
        "answered",
        "skipped",
        "reported",
        "none_rate",
        "words_per_answer",
        "flagged_rate",
        "median_seconds",
    )
    rows = [
        {
            "annotator": c.person.name,
            **{f: getattr(c, f) for f in fields},
            "excluded": bool(c.person.excluded),
        }
        for c in found.contributions
    ]
    totals = {name: getattr(found, name) for name in ("sentences", "answers", "left", "hours_left")}
    if study.held:
        warn(f"answers typed after the round closed, not counted: {study.held}. See the Progress page.")
    if as_json:
        print_json({**totals, "held": study.held, "annotators": rows, "coverage": found.coverage})
        return
    print_table(list(totals), [list(totals.values())], 1)
    if rows:
        click.echo()
        print_table(list(rows[0]), [list(row.values()) for row in rows], 2)
