"""A campaign's language, with its choice of forms and the organiser's spelling lists."""

from collections.abc import Callable, Collection, Iterable

from sqlite_utils import Database

from annot import languages
from annot.campaign import free_text
from annot.errors import Refusal
from annot.languages import Language
from db import sentences, settings, word_lists
from db.connection import writing
from db.settings import Settings
from db.word_lists import WordList
from exports.files import File
from exports.problems import Problems, is_garbled
from exports.synonyms import SynonymSet, read_frequencies, read_spellings, read_synonyms

READERS: dict[str, Callable[[File], Collection[str | SynonymSet]]] = {
    "synonyms": read_synonyms,
    "frequencies": read_frequencies,
    "spelling": read_spellings,
}

_with_lists: dict[str, tuple[list[WordList], Language]] = {}


def of(db: Database, rules: Settings | None = None) -> Language:
    """Cheap enough for every save. Pass the settings if they are at hand."""
    rules = rules or settings.load(db)
    plain, spellings = languages.load(rules.language, rules.forms), word_lists.every(db, "spelling")
    if not spellings:
        return plain
    known, language = _with_lists.get(rules.id, ([], plain))
    if (known, language.code, language.forms) != (spellings, plain.code, plain.forms):
        words = [word for found in spellings for word in read_spellings(file_of(db, found))]
        language = type(plain)(plain.code, plain.forms, words)
        _with_lists[rules.id] = spellings, language
    return language


def can_change(db: Database) -> bool:
    """Stored words were read in one language and one kind of form, and a gold must not mix two."""
    sql = """SELECT EXISTS (SELECT 1 FROM current_answers WHERE answered)
                 OR EXISTS (SELECT 1 FROM answers WHERE held) OR EXISTS (SELECT 1 FROM pairs)"""
    return not db.execute(sql).fetchone()[0]


def follow_change(db: Database) -> None:
    """To call in the transaction that changed the language or the forms, which a refusal undoes."""
    if not can_change(db):
        raise Refusal(
            "The language and the forms cannot change once there are answers. Start a new campaign."
        )
    language = of(db)
    for sentence in sentences.every(db):
        if (own := language.lemmatise(sentence.lemma, sentence.pos).lemma) != sentence.own:
            db.table("sentences").update(sentence.n, {"own": own})


def lists(db: Database) -> list[WordList]:
    return word_lists.every(db)


def add_list(db: Database, kind: str, file: File) -> int:
    """Keep a list of one of the `READERS`' kinds. Returns its number of entries, or 0 if it was there already."""
    entries = READERS[kind](file.in_language(settings.load(db).language))
    _refuse_garbled(file, entries)
    with writing(db):
        return len(entries) if word_lists.add(db, kind, free_text.file_name(file.name), file.data) else 0


def _refuse_garbled(file: File, entries: Iterable[str | SynonymSet]) -> None:
    """Published lists have a few garbled words. One saved in the wrong encoding has many."""
    words = {word for entry in entries for word in ([entry] if isinstance(entry, str) else entry.words)}
    accented = sorted(word for word in words if not word.isascii())
    problems = Problems(file.name)
    if 20 * sum(map(is_garbled, accented)) > len(accented):
        problems.refuse_garbled(None, accented)
    problems.check()


def remove_list(db: Database, word_list: WordList) -> None:
    with writing(db):
        word_lists.remove(db, word_list)


def file_of(db: Database, word_list: WordList) -> File:
    return File(word_list.name, word_lists.data(db, word_list)).in_language(settings.load(db).language)
