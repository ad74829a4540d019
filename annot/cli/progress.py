from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import print_frame, print_json, print_table, warn


@click.command("progress")
@arguments.campaign
@arguments.as_json
def command(path: Path, as_json: bool) -> None:
    """Show who has done what, and how much is left.

    Example: lexgold progress campaign.db
    """
    from annot.rounds import holds
    from annot.rounds.outlook import people_needed
    from annot.rounds.progress import progress
    from annot.rounds.round import ANSWERS
    from db.connection import opened

    with opened(path) as db:
        found, held, needed = progress(db), len(holds.table(db, ANSWERS)), people_needed(db, ANSWERS)
    ahead, annotators = found.outlook, found.annotators.drop(columns="last_answer")
    totals = {
        "sentences": found.sentences,
        "answers": found.answers,
        "left": ahead.left,
        "hours_left": found.hours_left,
    }
    if needed:
        totals["people_needed"] = needed
    if held:
        warn(f"answers that are stored and do not count yet: {held}. The Progress page says why.")
    if ahead.more_people:
        warn(
            f"answers that only more people could give: {ahead.lacking} (at least {ahead.more_people} more)."
        )
    if as_json:
        rows = annotators.astype(object).where(annotators.notna(), None).to_dict("records")
        coverage = found.coverage.set_index("item")["answers"].to_dict()
        print_json(
            {**totals, "lacking": ahead.lacking, "held": held, "annotators": rows, "coverage": coverage}
        )
        return
    print_table(list(totals), [list(totals.values())], 1)
    if len(annotators):
        click.echo()
        print_frame(annotators, 2)
