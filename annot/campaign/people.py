"""People and their personal links. A link's token is shown once; only its hash is stored."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from annot.campaign import free_text
from annot.errors import Refusal
from annot.locale import Message
from db import enrolments, leases, people
from db.connection import now, writing
from db.people import Person as Person
from db.people import everyone as everyone

MAX_PEOPLE = 10_000
HOST = "organiser"  # The name of whoever starts the server.
ROLES = {"annotator": Message("Annotator"), "participant": Message("Team"), "organiser": Message("Organiser")}


class Invitation(NamedTuple):
    person: Person
    token: str
    had_link: bool = False

    def link(self, base: str) -> str:
        return f"{base.rstrip('/')}/join/{self.token}"


def by_name(db: Database) -> dict[str, Person]:
    """Everyone, by case-folded name: `Alice` and `alice` are one person."""
    return {person.name.casefold(): person for person in everyone(db)}


def named(db: Database, name: str) -> Person:
    """By their name, or else by their pseudonym or their id on a platform."""
    wanted, known = free_text.name(name).casefold(), by_name(db)
    enrolment = enrolments.by_platform_id(db, name.strip())
    others = (p for p in known.values() if p.pseudonym == wanted or (enrolment and enrolment.person == p.n))
    person = known.get(wanted) or next(others, None)
    if person is None:
        raise Refusal("Nobody is called “{name}” in this campaign. Check the spelling.", name=name)
    return person


def invite(db: Database, names: Iterable[str], role: str, *, again: bool = True) -> list[Invitation]:
    """A new link for each name. With `again`, someone who has a link gets one more."""
    with writing(db):
        known, linked = by_name(db), people.with_valid_link(db)
        invitations: dict[int, Invitation] = {}
        for name in map(free_text.name, names):
            person = known.get(name.casefold()) or _add(db, known, name, role)
            if person.role != role:
                raise Refusal(
                    "“{name}” is already here with another role ({role}). Use another name.",
                    name=person.name,
                    role=ROLES[person.role],
                )
            if person.n in invitations or (person.n in linked and not again):
                raise Refusal(
                    "“{name}” is already invited. Two people need two names; for a lost link, reissue it.",
                    name=name,
                )
            invitations[person.n] = issue(db, person)._replace(had_link=person.n in linked)
    return list(invitations.values())


def host(db: Database) -> Person:
    """Whoever starts the server, or acts through the command."""
    known, name = by_name(db), HOST
    while name in known and known[name].role != "organiser":
        name += "+"
    return people.last_host(db) or known.get(name) or _add(db, known, name, "organiser")


def invite_host(db: Database) -> Invitation:
    """A link for whoever starts the server. It ends the one printed at the start before."""
    with writing(db):
        person = host(db)
        people.revoke(db, "at_start", True)
        return issue(db, person, at_start=True)


def revoke(db: Database, person: Person) -> int:
    """End all of a person's links, and return how many there were. Their work stays."""
    with writing(db):
        leases.release(db, person.n)
        return people.revoke(db, "person", person.n)


def reissue(db: Database, person: Person) -> Invitation:
    with writing(db):
        revoke(db, still_here(db, person))
        return issue(db, person)


def sign_out(db: Database, token: str) -> Invitation | None:
    """End one link, which a browser's history would keep, and give its holder another."""
    with writing(db):
        person = holder(db, token)
        if person is None:
            return None
        leases.release(db, person.n)
        people.revoke(db, "hash", _hash(token))
        return issue(db, person, resumed=person.resumed)


def rename(db: Database, person: Person, name: str) -> str:
    """Their links, their work and their pseudonym stay as they are."""
    with writing(db):
        name, known = free_text.name(name), by_name(db)
        if known.get(name.casefold(), person).n != person.n:
            raise Refusal("Someone else is already called “{name}”. Two people need two names.", name=name)
        db.table("people").update(still_here(db, person).n, {"name": name})
    return name


def still_here(db: Database, person: Person) -> Person:
    """The person as they now are: another organiser may have acted first."""
    found = people.find(db, person.n)
    if found is None:
        raise Refusal("“{name}” is no longer in the campaign.", name=person.name)
    return found


def add_stranger(db: Database, name: str) -> Person:
    """An annotator who is new whatever their name: a second Marie becomes "Marie (2)"."""
    name, taken = free_text.name(name), people.names_in_use(db)
    free, copies = name, 1
    while free.casefold() in taken:
        copies += 1
        free = f"{name[: free_text.MAX_NAME - 10]} ({copies})"
    return _add(db, {}, free, "annotator")


def holder(db: Database, token: str | None) -> Person | None:
    return people.holder_of(db, _hash(token)) if token else None


def choose_language(db: Database, person: Person, language: str) -> None:
    with writing(db):
        db.table("people").update(person.n, {"language": language})


def annotators_named(db: Database, names: Iterable[str]) -> dict[str, Person]:
    """The people that an imported file names, by name or by pseudonym, created where they are new."""
    known = {person.pseudonym: person for person in everyone(db)} | by_name(db)
    found = {}
    for given in names:
        name = free_text.name(given)
        found[given] = known.get(name.casefold()) or _add(db, known, name, "annotator")
        if found[given].role == "participant":
            raise Refusal(
                "“{name}” takes part in the shared task and cannot also annotate. Use another name.",
                name=name,
            )
    return found


def _add(db: Database, known: dict[str, Person], name: str, role: str) -> Person:
    # Random, so that a pseudonym tells nothing of the name or of the order of invitations.
    pseudonym = f"judge-{secrets.token_hex(6)}"
    person = known[name.casefold()] = people.add(db, name, role, pseudonym)
    if person.n > MAX_PEOPLE and db.table("people").count > MAX_PEOPLE:
        raise Refusal(
            "A campaign has at most {max_people:,} people. Check the column of names.", max_people=MAX_PEOPLE
        )
    return person


def issue(
    db: Database, person: Person, *, at_start: bool = False, resumed: str = "", token: str = ""
) -> Invitation:
    """A new link. A `token` that was ever used is not used again."""
    if not token or db.table("links").count_where("hash = ?", [_hash(token)]):
        token = new_token()
    sql = "INSERT INTO links (hash, person, created, at_start, resumed) VALUES (?, ?, ?, ?, ?)"
    db.execute(sql, (_hash(token), person.n, now(), at_start, resumed))
    return Invitation(person, token)


def new_token() -> str:
    return secrets.token_hex(20)  # Letters and digits only: mail programs cut links at a final dash.


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
