"""People and their links."""

from typing import Literal, NamedTuple

from sqlite_utils import Database

from db.connection import now


class Person(NamedTuple):
    n: int
    name: str
    role: str
    pseudonym: str
    language: str | None
    excluded: bool
    group: str | None = None
    group_counts: bool = True
    model: bool = False
    # A key for this browser, if it got in by a platform's id alone. That id is no secret,
    # so such a browser is shown, and can change, only what it typed itself.
    resumed: str = ""

    @property
    def counts(self) -> bool:
        """Whether their work enters the gold. In SQL, this is the view `counted_people`."""
        return bool(self.group_counts) and not self.excluded


_COLUMNS = """people.n, people.name, role, pseudonym, language, excluded, groups.name AS "group",
              coalesce(counts, 1) AS group_counts, coalesce(models, 0) AS model"""
_PEOPLE = "people LEFT JOIN groups ON groups.n = group_n"


def everyone(db: Database) -> list[Person]:
    return [Person(**row) for row in db.query(f"SELECT {_COLUMNS} FROM {_PEOPLE} ORDER BY people.n")]


def find(db: Database, n: int) -> Person | None:
    rows = db.query(f"SELECT {_COLUMNS} FROM {_PEOPLE} WHERE people.n = ?", [n])
    return next((Person(**row) for row in list(rows)), None)


def names_in_use(db: Database) -> set[str]:
    """Names and pseudonyms, case-folded. One row, since each person who enters a study asks for them."""
    (joined,) = db.execute(
        "SELECT group_concat(name || char(10) || pseudonym, char(10)) FROM people"
    ).fetchone()
    return set((joined or "").casefold().split("\n"))


def add(db: Database, name: str, role: str, pseudonym: str) -> Person:
    sql = "INSERT INTO people (n, name, role, pseudonym) SELECT n + 1, ?, ?, ? FROM last_person RETURNING n"
    [(n,)] = db.execute(sql, (name, role, pseudonym))
    return Person(n, name, role, pseudonym, None, False)


def awaited(db: Database) -> set[int]:
    """The annotators from whom work can still come."""
    return {row["n"] for row in db.view("awaited_people").rows}


def revoke(db: Database, column: Literal["person", "hash", "at_start"], value: object) -> int:
    """End the links that have this value, and count them."""
    sql = f"UPDATE links SET revoked = ? WHERE {column} = ? AND revoked IS NULL"
    return db.execute(sql, (now(), value)).rowcount


def last_host(db: Database) -> Person | None:
    """Who got the link printed at the last start, whatever they are called now."""
    links = list(db.table("links").rows_where("at_start", order_by="created"))
    return find(db, links[-1]["person"]) if links else None


def holder_of(db: Database, token_hash: str) -> Person | None:
    sql = f"""SELECT {_COLUMNS}, resumed FROM {_PEOPLE} JOIN links ON person = people.n
              WHERE hash = ? AND revoked IS NULL"""
    return next((Person(**row) for row in list(db.query(sql, [token_hash]))), None)


def with_valid_link(db: Database) -> set[int]:
    return {row["person"] for row in db.table("links").rows_where("revoked IS NULL", select="person")}
