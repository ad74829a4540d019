"""The organiser's own lists of synonyms, frequencies and spellings, kept as received."""

from typing import NamedTuple

from sqlite_utils import Database


class WordList(NamedTuple):
    n: int
    kind: str
    name: str


def add(db: Database, kind: str, name: str, data: bytes) -> bool:
    """Store a list, unless the same one is there already."""
    if db.table("word_lists").count_where("kind = ? AND data = ?", [kind, data]):
        return False
    db.table("word_lists").insert({"kind": kind, "name": name, "data": data})
    return True


def every(db: Database, kind: str | None = None) -> list[WordList]:
    sql = "SELECT n, kind, name FROM word_lists WHERE kind = coalesce(?, kind) ORDER BY n"
    return [WordList(**row) for row in db.query(sql, [kind])]


def data(db: Database, word_list: WordList) -> bytes:
    return bytes(db.table("word_lists").get(word_list.n)["data"])


def remove(db: Database, word_list: WordList) -> None:
    db.table("word_lists").delete_where("n = ?", [word_list.n])
