"""Starting a campaign, and giving it sentences."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from annot import languages
from annot.campaign import free_text, language, sources
from annot.campaign.sentences import with_own
from annot.campaign.settings import change
from annot.errors import Refusal
from annot.languages import Language
from annot.locale import Message, Plural
from annot.sentence import Sentence
from db import connection, imports, sentences, settings
from db.imports import Import
from db.settings import Settings
from exports.files import File
from exports.problems import Problems, listed, shown
from exports.sentences import SentenceFile, read_sentences


class Addition(NamedTuple):
    """What a file of sentences would add to a campaign that has `stored` of them."""

    file: str
    stored: int
    new: list[Sentence]
    known: int
    language: Language
    warnings: list[Message]
    credits: dict[str, str]

    def message(self) -> Message:
        return Message("Sentences: {new} new, {known} already there.", new=len(self.new), known=self.known)


@contextmanager
def create(path: Path) -> Iterator[Database]:
    """An empty campaign, which exists only if the block ends well."""
    with connection.created(path) as db, connection.writing(db):
        settings.save(db, Settings(id=secrets.token_hex(8)))
        yield db


def add_sentences(db: Database, file: File, named: str | None = None, forms: str | None = None) -> Addition:
    apply(db, addition := plan(db, file, named, forms))
    return addition


def plan(db: Database, file: File, named: str | None = None, forms: str | None = None) -> Addition:
    """The first file sets the forms, and the language if one is `named` here or in the file."""
    code = named and languages.code_of(named)
    content = read_sentences(file.in_language(code or settings.load(db).language))
    return _plan(db, file.name, content, code, forms)._replace(credits=sources.credits(file))


def add_drawn(db: Database, name: str, drawn: list[Sentence], code: str | None, forms: str | None) -> None:
    """For sentences without ids, which are numbered on from the campaign's."""
    last = max((int(item) for item in sentences.ids(db) if item.isdecimal()), default=0)
    numbered = [sentence._replace(id=str(n)) for n, sentence in enumerate(drawn, last + 1)]
    apply(db, _plan(db, name, SentenceFile(numbered, None, {}, []), code, forms))


def apply(db: Database, addition: Addition) -> None:
    spoken = addition.language
    new = [with_own(sentence, spoken) for sentence in addition.new]
    with connection.writing(db):
        if not addition.stored:
            change(db, language=spoken.code, forms=spoken.forms, **addition.credits)
        if (sentences.count(db), settings.load(db).language) != (addition.stored, spoken.code):
            raise Refusal("The campaign has changed since this file was read. Nothing was stored: try again.")
        sentences.add(db, new)
        if addition.stored and new:
            numbers = list(range(addition.stored + 1, sentences.count(db) + 1))
            imports.add(db, Import("sentences", free_text.file_name(addition.file), len(new), added=numbers))


def _plan(db: Database, name: str, content: SentenceFile, code: str | None, forms: str | None) -> Addition:
    problems = Problems(name)
    with connection.reading(db):
        stored = {sentence.id: sentence for sentence in sentences.every(db)}
        former = [correction.former for correction in sentences.corrections(db)]
        spoken = language.of(db)
    code = _language(content, code, spoken, bool(stored), problems)
    if not stored:
        # Sets without parts of speech are those of simplification, whose substitutes are inflected.
        has_pos = any(sentence.pos for sentence in content.sentences)
        spoken = languages.load(code, forms or (spoken.forms if has_pos else "typed"))
    _compare_known(content, stored, former, problems)
    problems.check()
    new = [sentence for sentence in content.sentences if sentence.id not in stored]
    for sentence, doubt in _doubts(new, list(stored.values()), spoken):
        problems.warn(content.lines.get(sentence.id), doubt)
    known = len(content.sentences) - len(new)
    return Addition(name, len(stored), new, known, spoken, content.warnings + problems.warnings, {})


def _language(
    content: SentenceFile, code: str | None, current: Language, settled: bool, problems: Problems
) -> str:
    if not code and content.language:
        with problems.at(None):
            code = languages.code_of(content.language)
        problems.check()
    if code and settled and code != current.code:
        message = Message(
            "these sentences are in {spoken}, and the campaign is in {current}. Start another campaign.",
            spoken=languages.load(code).name,
            current=current.name,
        )
        raise problems.fatal(None, message)
    texts = ("".join(sentence.parts) for sentence in content.sentences)
    if not code and current.code == "fr" and languages.plainly_not_french(texts):
        if not settled:
            message = Message(
                "these sentences are not in French. Name their language (in the command: --language)."
            )
            raise problems.fatal(None, message)
        problems.warn(None, Message("these sentences do not seem to be in French, as the campaign's are."))
    return code or current.code


def _compare_known(
    content: SentenceFile, stored: dict[str, Sentence], former: list[Sentence], problems: Problems
) -> None:
    versions = {(s.id, s.target, s.parts) for s in (*stored.values(), *former)}
    other_columns = []
    for s in content.sentences:
        if s.id not in stored:
            continue
        if (s.id, s.target, s.parts) not in versions:
            message = Message(
                "the campaign already has another sentence with the id {id}. Give this one a new id.", id=s.id
            )
            problems.add(content.lines.get(s.id), message)
        elif not set(s.extra) <= set(stored[s.id].extra):
            other_columns.append(s.id)
    if other_columns:
        message = Plural(
            "sentence {ids} is already there, and keeps the columns that it had.",
            "sentences {ids} are already there, and keep the columns that they had.",
            count=len(other_columns),
            ids=listed(other_columns),
        )
        problems.warn(None, message)


def _doubts(
    new: list[Sentence], stored: list[Sentence], spoken: Language
) -> Iterator[tuple[Sentence, Message]]:
    """A sentence given twice weighs double, and a spreadsheet's capital splits a target word in two."""
    is_form_of = cache(spoken.is_form_of)
    texts = {s.parts: s.id for s in reversed(stored)}
    spellings = {s.target.lower(): s for s in stored}
    targets = {s.target for s in stored}
    for s in new:
        if not (s.form == s.lemma or s.second or " " in s.lemma or is_form_of(s.form, s.lemma, s.pos)):
            yield (
                s,
                Message(
                    "“{form}” does not seem to be a form of “{lemma}”.", form=shown(s.form), lemma=s.lemma
                ),
            )
        if (first := texts.setdefault(s.parts, s.id)) != s.id:
            yield s, Message("sentence {id} repeats sentence {first}.", id=s.id, first=first)
        twin = spellings.setdefault(s.target.lower(), s)
        if twin.target != s.target and s.target not in targets:
            message = Message(
                "{target} differs from {twin} in sentence {id} by its capitals, and is another target word.",
                target=s.target,
                twin=twin.target,
                id=twin.id,
            )
            yield s, message
        targets.add(s.target)
