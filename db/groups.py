"""Groups of people."""

from sqlite_utils import Database


def place(db: Database, person: int, group: int | None) -> None:
    db.execute("UPDATE people SET group_n = ? WHERE n = ?", (group, person))
