"""A campaign's sentences as tables, and their correction."""

import pandas as pd
from sqlite_utils import Database

from annot.errors import Refusal
from annot.languages import Language
from annot.locale import Message
from annot.sentence import Sentence
from db import people, sentences
from db.connection import writing
from db.people import Person
from exports.sentences.records import bracketed, cut, with_text
from exports.sentences.table import sentence_table


def with_own(sentence: Sentence, language: Language) -> Sentence:
    """A file's sentence, as a campaign in this language stores it."""
    return sentence._replace(own=language.lemmatise(sentence.lemma, sentence.pos).lemma)


def marked(sentence: Sentence) -> str:
    """The text with its target in brackets, as `correct` takes it."""
    return bracketed(sentence.parts)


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
            new = with_text(old, cut(text))
        except Refusal as refusal:
            raise Refusal(Message("Sentence {item}: {problem}", item=item, problem=refusal.message)) from None
        sentences.correct(db, old, new, author.n)
    return True


def corrections(db: Database) -> pd.DataFrame:
    """The texts that corrections replaced, oldest first."""
    names = {person.n: person.name for person in people.everyone(db)}
    rows = [(c.former.id, marked(c.former), names[c.author], c.at) for c in sentences.corrections(db)]
    frame = pd.DataFrame(rows, columns=["item", "former_sentence", "author", "time"])
    return frame.assign(time=pd.to_datetime(frame["time"], unit="ms", utc=True))
