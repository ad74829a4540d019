"""A campaign's sentences as tables, and their correction."""

from typing import Any

import pandas as pd
from sqlite_utils import Database

from annot.errors import Refusal
from annot.languages import Language
from annot.locale import Message
from db import people, sentences
from db.connection import writing
from db.people import Person
from exports.sentences import Sentence
from exports.sentences.records import bracketed, checked_text, cut
from exports.sentences.table import sentence_table


def plain(stored: sentences.Sentence) -> Sentence:
    """A stored sentence, as files hold it."""
    return Sentence(**{field: getattr(stored, field) for field in Sentence._fields})


def row_of(sentence: Sentence, language: Language) -> dict[str, Any]:
    """The fields of a file's sentence once it is stored, but for `n` and `withdrawn`."""
    return sentence._asdict() | {"own": language.lemmatise(sentence.lemma, sentence.pos).lemma}


def marked(sentence: sentences.Sentence | Sentence) -> str:
    """The text with its target in brackets, as `correct` takes it."""
    return bracketed(sentence.parts)


def exported(chosen: list[sentences.Sentence]) -> pd.DataFrame:
    """The table that `lexgold new` reads back."""
    return sentence_table(list(map(plain, chosen)))


def listing(db: Database) -> pd.DataFrame:
    """Every sentence, withdrawn or not, followed by the organiser's own columns."""
    every = sentences.every(db)
    corrected = {correction.former.n for correction in sentences.corrections(db)}
    frame = pd.DataFrame(
        [
            (s.id, s.target, s.lemma, s.pos, marked(s), s.source, bool(s.withdrawn), s.n in corrected)
            for s in every
        ],
        columns=["item", "target", "lemma", "pos", "sentence", "source", "withdrawn", "corrected"],
    )
    own = pd.DataFrame([dict(s.extra) for s in every], index=frame.index).fillna("")
    return pd.concat(
        [frame, own.rename(columns=lambda name: f"{name}_own" if name in frame else name)], axis=1
    )


def as_read(new: list[Sentence]) -> pd.DataFrame:
    """Sentences that are not stored yet, for a preview."""
    frame = sentence_table(new).drop(columns=["target", "previous", "next", "item"], errors="ignore")
    return frame.rename(columns={"id": "item"}).assign(sentence=list(map(marked, new)))


def extra_columns(db: Database) -> dict[str, dict[str, str]]:
    """For each column of the organiser's own, its value by sentence id. Empty cells are left out."""
    columns: dict[str, dict[str, str]] = {}
    for sentence in sentences.every(db):
        for name, value in sentence.extra:
            columns.setdefault(name, {})[sentence.id] = value
    return columns


def correct(db: Database, item: str, text: str, *, shown: str, author: Person) -> bool:
    """Replace a sentence's text, unless it is no longer the one `shown`. Says whether anything changed."""
    with writing(db):
        if (old := sentences.find(db, item)) is None:
            raise Refusal("There is no sentence {item}.", item=item)
        if text == marked(old):
            return False
        if shown != marked(old):
            raise Refusal("Someone has just corrected sentence {item}. Read their version first.", item=item)
        try:
            new = checked_text(cut(text), old.lemma)
        except Refusal as refusal:
            raise Refusal(Message("Sentence {item}: {problem}", item=item, problem=refusal.message)) from None
        sentences.correct(db, old, new._asdict(), author.n)
    return True


def corrections(db: Database) -> pd.DataFrame:
    """The texts that corrections replaced, oldest first."""
    names = {person.n: person.name for person in people.everyone(db)}
    rows = [(c.former.id, marked(c.former), names[c.author], c.at) for c in sentences.corrections(db)]
    frame = pd.DataFrame(rows, columns=["item", "former_sentence", "author", "time"])
    return frame.assign(time=pd.to_datetime(frame["time"], unit="ms", utc=True))
