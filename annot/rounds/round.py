"""Work that reached a closed round."""

from sqlite_utils import Database

from db import answers, ratings
from db.connection import writing


def admit_late(db: Database, round_name: str) -> None:
    """Count what was typed after the round closed, by someone who was offline and could not know."""
    with writing(db):
        (answers if round_name == "answers" else ratings).admit_held(db)
