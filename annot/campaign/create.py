"""Starting a campaign, and giving it sentences."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sqlite_utils import Database

from annot import languages
from annot.campaign import free_text, sources
from annot.campaign import language as campaign_language
from annot.campaign import settings as rules
from annot.campaign.sentences import plain, row_of
from annot.errors import Refusal
from annot.languages import Language
from annot.locale import Message, Plural
from db import connection, imports, sentences, settings
from db.imports import Import
from db.settings import Settings
from exports.files import File
from exports.problems import Problems, listed, shown
from exports.sentences import Sentence, SentenceFile, read_sentences


class Addition(NamedTuple):
    """What a file of sentences would add to a campaign that has `stored` of them."""

    file: str
    stored: int
    new: list[Sentence]
    known: int
    language: Language
    settings: dict[str, Any]  # Those that a first file brings.
    warnings: list[Message]

    def message(self) -> Message:
        return Message("Sentences: {new} new, {known} already there.", new=len(self.new), known=self.known)


@contextmanager
def create(path: Path) -> Iterator[Database]:
    """An empty campaign, which exists only if the block ends well."""
    with connection.created(path) as db, connection.writing(db):
        settings.save(db, Settings(id=secrets.token_hex(8)))
        yield db


def add_sentences(
    db: Database, file: File, language: str | None = None, forms: str | None = None
) -> Addition:
    apply(db, addition := plan(db, file, language, forms))
    return addition


def plan(db: Database, file: File, language: str | None = None, forms: str | None = None) -> Addition:
    """The first file sets the language, if it or the caller names one, and the forms."""
    code = language and languages.code_of(language)
    content = read_sentences(file.in_language(code or settings.load(db).language))
    addition = _plan(db, file.name, content, code, forms)
    return (
        addition if addition.stored else addition._replace(settings=addition.settings | sources.credits(file))
    )


def plan_drawn(
    db: Database, name: str, drawn: list[Sentence], language: str | None, forms: str | None
) -> Addition:
    """For sentences without ids, which are numbered on from the campaign's."""
    last = max((int(s.id) for s in sentences.every(db) if s.id.isdecimal()), default=0)
    numbered = [sentence._replace(id=str(n)) for n, sentence in enumerate(drawn, last + 1)]
    return _plan(db, name, SentenceFile(numbered, None, {}, []), language, forms)


def apply(db: Database, addition: Addition) -> None:
    rows = [row_of(sentence, addition.language) for sentence in addition.new]
    with connection.writing(db):
        rules.change(db, **addition.settings)
        if (sentences.count(db), settings.load(db).language) != (addition.stored, addition.language.code):
            raise Refusal("The campaign has changed since this file was read. Nothing was stored: try again.")
        sentences.add(db, rows)
        if addition.stored and rows:
            numbers = list(range(addition.stored + 1, sentences.count(db) + 1))
            imports.add(db, Import("sentences", free_text.file_name(addition.file), len(rows), added=numbers))


def _plan(db: Database, name: str, content: SentenceFile, code: str | None, forms: str | None) -> Addition:
    problems = Problems(name)
    with connection.reading(db):
        stored = {s.id: plain(s) for s in sentences.every(db)}
        former = {_essence(plain(correction.former)) for correction in sentences.corrections(db)}
        current = campaign_language.of(db)
    code = _language(content, code, current, bool(stored), problems)
    # Sets without parts of speech are those of simplification, whose substitutes are inflected.
    forms = forms or (current.forms if any(s.pos for s in content.sentences) else "typed")
    language = current if stored else languages.load(code, forms)
    _compare_known(content, stored, former, problems)
    problems.check()
    new = [s for s in content.sentences if s.id not in stored]
    doubts = [*_wrong_forms(new, language), *_repeats(new, list(stored.values()))]
    warnings = [
        *content.warnings,
        *problems.warnings,
        *(doubt.at(content.lines.get(s.id) or None) for s, doubt in doubts),
    ]
    first = {} if stored else {"language": code, "forms": forms}
    return Addition(name, len(stored), new, len(content.sentences) - len(new), language, first, warnings)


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


def _essence(sentence: Sentence) -> tuple[str, ...]:
    return sentence.id, sentence.target, *sentence.parts


def _compare_known(
    content: SentenceFile, stored: dict[str, Sentence], former: set[tuple[str, ...]], problems: Problems
) -> None:
    other_columns = []
    for sentence in content.sentences:
        if (known := stored.get(sentence.id)) is None:
            continue
        if _essence(sentence) != _essence(known) and _essence(sentence) not in former:
            message = Message(
                "the campaign already has another sentence with the id {id}. Give this one a new id.",
                id=known.id,
            )
            problems.add(content.lines.get(known.id), message)
        elif not set(sentence.extra) <= set(known.extra):
            other_columns.append(known.id)
    if other_columns:
        message = Plural(
            "sentence {ids} is already there, and keeps the columns that it had.",
            "sentences {ids} are already there, and keep the columns that they had.",
            count=len(other_columns),
            ids=listed(other_columns),
        )
        problems.warn(None, message)


def _wrong_forms(new: list[Sentence], language: Language) -> Iterator[tuple[Sentence, Message]]:
    is_form_of = cache(language.is_form_of)
    for s in new:
        if not (s.form == s.lemma or s.second or " " in s.lemma or is_form_of(s.form, s.lemma, s.pos)):
            yield (
                s,
                Message(
                    "“{form}” does not seem to be a form of “{lemma}”.", form=shown(s.form), lemma=s.lemma
                ),
            )


def _repeats(new: list[Sentence], stored: Sequence[Sentence]) -> Iterator[tuple[Sentence, Message]]:
    """A sentence given twice weighs double, and a spreadsheet's capital splits a target word in two."""
    texts = {sentence.parts: sentence.id for sentence in reversed(stored)}
    spellings = {sentence.target.lower(): sentence for sentence in stored}
    targets = {sentence.target for sentence in stored}
    for sentence in new:
        if (first := texts.setdefault(sentence.parts, sentence.id)) != sentence.id:
            yield sentence, Message("sentence {id} repeats sentence {first}.", id=sentence.id, first=first)
        twin = spellings.setdefault(sentence.target.lower(), sentence)
        if twin.target != sentence.target and sentence.target not in targets:
            yield (
                sentence,
                Message(
                    "{target} differs from {twin} in sentence {id} by its capitals, and is another target word.",
                    target=sentence.target,
                    twin=twin.target,
                    id=twin.id,
                ),
            )
        targets.add(sentence.target)
