"""Groups of people: a pilot, experts, a crowd, models. Someone in no group counts in the gold."""

import re
from collections.abc import Iterable

from sqlite_utils import Database

from annot.campaign import free_text
from annot.errors import Refusal
from annot.locale import Message
from db import enrolments, groups, people, sentences
from db.connection import writing
from db.groups import Group as Group
from db.people import Person

_NAMES_MODELS = re.compile(r"(?<![^\W\d_])(models?|mod[eè]les?|llms?)(?![^\W\d_])", re.IGNORECASE)


def every(db: Database) -> list[Group]:
    return groups.every(db)


def find(db: Database, name: str) -> Group | None:
    wanted = free_text.name(name).casefold()
    return next((group for group in every(db) if group.name.casefold() == wanted), None)


def ensure(db: Database, name: str, *, models: bool | None = None) -> Group:
    """The group of that name, made if it is new.

    Unless `models` says, a new group is of models if its name has the word "model" or "LLM".
    A new group counts in the gold unless it is of models.
    """
    with writing(db):
        if models is None:
            models = bool(_NAMES_MODELS.search(name))
        return find(db, name) or groups.add(db, free_text.name(name), not models, models)


def add(db: Database, name: str, *, models: bool | None = None) -> Group:
    with writing(db):
        if namesake := find(db, name):
            raise Refusal("There is already a group called “{name}”.", name=namesake.name)
        return ensure(db, name, models=models)


def put(db: Database, members: Iterable[Person], name: str | None) -> Group | None:
    """Move people to the group of that name, which is made if it is new, or out of any group."""
    with writing(db):
        group = ensure(db, name) if name else None
        for person in members:
            groups.place(db, person.n, group.n if group else None)
    return group


def change(db: Database, group: Group, sentence_ids: Iterable[str] | None = None) -> None:
    """Store a group's name and standing and, if given, the sentences it is limited to (none: all)."""
    with writing(db):
        namesake = find(db, group.name)
        if namesake and namesake.n != group.n:
            raise Refusal("There is already a group called “{name}”.", name=namesake.name)
        if group.n not in [known.n for known in every(db)]:
            raise Refusal("The group “{name}” has been removed.", name=group.name)
        groups.update(db, group._replace(name=free_text.name(group.name)))
        if sentence_ids is not None:
            groups.limit(db, group.n, [_sentence_number(db, given) for given in sentence_ids])


def remove(db: Database, group: Group) -> None:
    with writing(db):
        if any(person.group == group.name for person in people.everyone(db)):
            raise Refusal("The group “{name}” still has members. Move them first.", name=group.name)
        if enrolments.study(db).group == group.n:
            raise Refusal(
                "The study link puts people in the group “{name}”. Change that first.", name=group.name
            )
        groups.remove(db, group.n)


def limited_to(db: Database, group: Group) -> list[str]:
    return groups.sentence_ids(db, group.n)


def label(name: str, models: bool) -> Message:
    """A group's name wherever it is shown: models must never pass for people."""
    return Message("{group} (models)", group=name) if models else Message("{group}", group=name)


def standing(group: Group) -> Message:
    name = label(group.name, group.models)
    if group.counts:
        return Message("The group “{group}” counts in the gold.", group=name)
    return Message("The group “{group}” does not count in the gold.", group=name)


def _sentence_number(db: Database, sentence_id: str) -> int:
    sentence = sentences.find(db, sentence_id)
    if sentence is None:
        raise Refusal("No sentence has the id “{id}”.", id=sentence_id)
    return sentence.n
