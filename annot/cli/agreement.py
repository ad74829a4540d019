from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from annot.cli import arguments
from annot.cli.output import print_json, print_table

if TYPE_CHECKING:
    from sqlite_utils import Database

Json = dict[str, Any]


@click.command("agreement")
@arguments.campaign
@click.option("--ratings", is_flag=True, help="The second round's agreement.")
@click.option("--by", type=click.Choice(["pos", "word", "item", "annotator"]), help="Break it down.")
@arguments.as_json
def command(path: Path, ratings: bool, by: Any, as_json: bool) -> None:
    """Measure agreement between annotators, or between raters.

    Example: lexgold agreement campaign.db --by pos
    """
    from db.connection import opened

    with opened(path) as db:
        overall, parts = (_of_ratings if ratings else _of_answers)(db, by)
    if as_json:
        print_json({**overall, "by": parts} if by else overall)
        return
    if parts:
        columns = _plain_keys(parts[0])
        print_table(columns, [[part[name] for name in columns] for part in parts])
        click.echo()
    print_table(
        ["measure", "value", "note"], [(n, overall[n], _note(overall, n)) for n in _plain_keys(overall)]
    )


def _of_answers(db: Database, by: Any) -> tuple[Json, list[Json]]:
    from annot import agreement
    from annot.agreement import figures
    from annot.gold.counted import Study

    study = Study.load(db)
    sets, parts = figures.encoded(study), []
    if by == "annotator":
        parts = [figures.as_json(one) for one in agreement.annotator_agreement(sets)]
    elif by:
        found = agreement.agreement_by(
            sets, figures.groups(study.active.values(), by), intervals=by != "item"
        )
        parts = [{by: name, **figures.as_json(one)} for name, one in found.items()]
    return figures.as_json(agreement.agreement(sets, intervals=True)), parts


def _of_ratings(db: Database, by: Any) -> tuple[Json, list[Json]]:
    from annot import agreement
    from annot.agreement import figures
    from annot.gold.graded import Grading

    grading = Grading.load(db)
    given, parts = agreement.Ratings.of(grading.given), []
    if by == "annotator":
        parts = [figures.as_json(one) for one in agreement.rater_agreement(given)]
    elif by:
        found = agreement.rating_agreement_by(given, figures.groups(grading.sentences.values(), by))
        parts = [{by: name, **figures.as_json(one)} for name, one in found.items()]
    return figures.as_json(agreement.rating_agreement(given)), parts


def _plain_keys(record: Json) -> list[str]:
    return [name for name, value in record.items() if not isinstance(value, dict)]


def _note(record: Json, name: str) -> str:
    if interval := record["intervals"].get(name):
        return f"95% interval: {interval[0]:.4f} to {interval[1]:.4f}"
    return str(record["undefined"].get(name, ""))
