"""Groups of people: a pilot, experts, a crowd, models. Someone in no group counts in the gold."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from annot.campaign import free_text
from annot.errors import Refusal
from annot.locale import Message
from db import enrolments, sentences
from db.connection import writing
from db.people import Person

_NAMES_MODELS = re.compile(r"(?<![^\W\d_])(models?|mod[eè]les?|llms?)(?![^\W\d_])", re.IGNORECASE)


class Group(NamedTuple):
    n: int
    name: str
    counts: bool
    models: bool


def every(db: Database) -> list[Group]:
    return [Group(**row) for row in db.table("groups").rows_where(order_by="n")]


def find(db: Database, name: str) -> Group | None:
    wanted = free_text.name(name).casefold()
    return next((group for group in every(db) if group.name.casefold() == wanted), None)


def ensure(db: Database, name: str) -> Group:
    """The group of that name, made if it is new."""
    with writing(db):
        return find(db, name) or add(db, name)


def add(db: Database, name: str, *, models: bool | None = None) -> Group:
    """It counts in the gold unless it is of models. Unless `models` says, its name does: "model" or "LLM"."""
    if models is None:
        models = bool(_NAMES_MODELS.search(name))
    with writing(db):
        db.table("groups").insert({"name": _free_name(db, name), "counts": not models, "models": models})
        return every(db)[-1]


def place(db: Database, person: int, group: int | None) -> None:
    db.execute("UPDATE people SET group_n = ? WHERE n = ?", (group, person))


def put(db: Database, members: Iterable[Person], name: str | None) -> Group | None:
    """Move people to the group of that name, which is made if it is new, or out of any group."""
    with writing(db):
        group = ensure(db, name) if name else None
        for person in members:
            place(db, person.n, group.n if group else None)
    return group


def change(db: Database, group: Group, sentence_ids: Iterable[str] | None = None) -> None:
    """Store a group's name and standing and, if given, the sentences it is limited to (none: all)."""
    with writing(db):
        name = _free_name(db, group.name, group.n)
        if group.n not in [known.n for known in every(db)]:
            raise Refusal("The group “{name}” has been removed.", name=group.name)
        db.table("groups").update(group.n, group._replace(name=name)._asdict())
        if sentence_ids is not None:
            _limit(db, group, sentence_ids)


def remove(db: Database, group: Group) -> None:
    with writing(db):
        if db.table("people").count_where("group_n = ?", [group.n]):
            raise Refusal("The group “{name}” still has members. Move them first.", name=group.name)
        if enrolments.study(db).group == group.n:
            raise Refusal(
                "The study link puts people in the group “{name}”. Change that first.", name=group.name
            )
        _limit(db, group, [])
        db.table("groups").delete_where("n = ?", [group.n])


def limited_to(db: Database, group: Group) -> list[str]:
    sql = "SELECT id FROM group_sentences JOIN sentences ON n = sentence WHERE group_n = ? ORDER BY n"
    return [row["id"] for row in db.query(sql, [group.n])]


def sentences_for(db: Database, person: int) -> set[int] | None:
    """The numbers of the sentences that this person's group is limited to, or None if it is not."""
    sql = "SELECT sentence FROM group_sentences JOIN people USING (group_n) WHERE people.n = ?"
    return {row["sentence"] for row in db.query(sql, [person])} or None


def label(name: str, models: bool) -> Message:
    """A group's name wherever it is shown: models must never pass for people."""
    return Message("{group} (models)", group=name) if models else Message("{group}", group=name)


def standing(group: Group) -> Message:
    name = label(group.name, group.models)
    if group.counts:
        return Message("The group “{group}” counts in the gold.", group=name)
    return Message("The group “{group}” does not count in the gold.", group=name)


def _free_name(db: Database, name: str, own: int | None = None) -> str:
    namesake = find(db, name)
    if namesake and namesake.n != own:
        raise Refusal("There is already a group called “{name}”.", name=namesake.name)
    return free_text.name(name)


def _limit(db: Database, group: Group, sentence_ids: Iterable[str]) -> None:
    db.table("group_sentences").delete_where("group_n = ?", [group.n])
    for sentence_id in sentence_ids:
        sentence = sentences.find(db, sentence_id)
        if sentence is None:
            raise Refusal("No sentence has the id “{id}”.", id=sentence_id)
        db.execute("INSERT OR IGNORE INTO group_sentences VALUES (?, ?)", (group.n, sentence.n))
