"""Groups of people, and the sentences that a group is limited to."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database


class Group(NamedTuple):
    n: int
    name: str
    counts: bool
    models: bool


def every(db: Database) -> list[Group]:
    return [Group(**row) for row in db.table("groups").rows_where(order_by="n")]


def add(db: Database, name: str, counts: bool, models: bool) -> Group:
    db.table("groups").insert({"name": name, "counts": counts, "models": models})
    return every(db)[-1]


def update(db: Database, group: Group) -> None:
    db.table("groups").update(group.n, group._asdict())


def remove(db: Database, group: int) -> None:
    limit(db, group, [])
    db.table("groups").delete(group)


def place(db: Database, person: int, group: int | None) -> None:
    db.execute("UPDATE people SET group_n = ? WHERE n = ?", (group, person))


def limit(db: Database, group: int, sentences: Iterable[int]) -> None:
    table = db.table("group_sentences")
    table.delete_where("group_n = ?", [group])
    table.insert_all({"group_n": group, "sentence": n} for n in set(sentences))


def sentence_ids(db: Database, group: int) -> list[str]:
    sql = "SELECT id FROM group_sentences JOIN sentences ON n = sentence WHERE group_n = ? ORDER BY n"
    return [row["id"] for row in db.query(sql, [group])]


def sentences_for(db: Database, person: int) -> set[int] | None:
    """The numbers of the sentences that this person's group is limited to, or None if it is not."""
    sql = "SELECT sentence FROM group_sentences JOIN people USING (group_n) WHERE people.n = ?"
    return {row["sentence"] for row in db.query(sql, [person])} or None
