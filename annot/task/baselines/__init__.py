"""Baselines: runs that lexgold makes itself, and stores like any other until what they came from changes."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache

import msgspec
from sqlite_utils import Database

from annot import __version__
from annot.campaign import language
from annot.errors import Refusal
from annot.locale import Message
from annot.sentence import Sentence
from annot.task import submissions
from annot.task.baselines import masked
from annot.task.baselines.context import Reader
from annot.task.baselines.synonyms import Thesaurus
from db import runs, sentences, settings, word_lists
from db.connection import reading
from db.runs import StoredRun
from exports.runs import Run, RunLine
from exports.synonyms import read_frequencies, read_synonyms

CONTEXT = "context"
QUICK = {"random": Thesaurus.random, "frequency": Thesaurus.frequency, "walk": Thesaurus.walk}
METHODS = (*QUICK, CONTEXT)

Progress = Callable[[int, int], None]
# A sentence and its target, spelt as in the synonym lists, to guesses.
Baseline = Callable[[Sentence, str], list[str]]


def baseline(db: Database, method: str, model: str | None = None, progress: Progress | None = None) -> Run:
    """The run for every sentence, withdrawn or not. It is made and stored if there is none, or if a model is named."""
    if method not in METHODS:
        raise Refusal(
            "There is no baseline “{method}”. Choose from {methods}.",
            method=method,
            methods=", ".join(METHODS),
        )
    if model and method != CONTEXT:
        raise Refusal("Only the context baseline uses a model. Add --method context.")
    stored = next((run for run in current(db) if run.name == method), None)
    if stored is None or model:
        if reason := missing(db, method):
            raise Refusal(reason)
        return _make(db, [method], model, progress)[0]
    return submissions.load(db, stored)


def current(db: Database) -> list[StoredRun]:
    """The stored baselines that still match the campaign's sentences and lists."""
    inputs = fingerprint(db)
    return [run for run in runs.every(db) if run.inputs == inputs]


def stale(db: Database) -> list[str]:
    """The quick baselines that the campaign has the lists for, and no current run of."""
    made = {run.name for run in current(db)}
    return [method for method in QUICK if method not in made and not missing(db, method)]


def update(db: Database, progress: Progress | None = None) -> None:
    if methods := stale(db):
        _make(db, methods, None, progress)


def missing(db: Database, method: str) -> Message | None:
    """What a method needs and does not have."""
    if method == CONTEXT:
        return None if masked.installed() else masked.NOT_INSTALLED
    spoken, kinds = language.of(db), {found.kind for found in word_lists.every(db)}
    if "synonyms" not in kinds and not spoken.has_thesaurus:
        return Message("This baseline needs a synonym list. Add one (lexgold import synonyms DB FILE).")
    if "synonyms" not in kinds and not settings.load(db).bundled_thesaurus:
        return Message(
            "This baseline needs a synonym list. Add one (lexgold import synonyms DB FILE), or use the "
            "bundled thesaurus (lexgold set DB bundled-thesaurus yes)."
        )
    if method == "frequency" and "frequencies" not in kinds and not spoken.has_frequencies:
        return Message(
            "lexgold has no frequencies for this language. Add a list (lexgold import frequencies DB FILE), "
            "or choose walk."
        )
    return None


def fingerprint(db: Database) -> str:
    """Withdrawn sentences are guessed too, for the releases that hold them: a withdrawal changes nothing."""
    rules = settings.load(db)
    texts = db.execute("SELECT id, target, before, form, after FROM sentences ORDER BY n").fetchall()
    inputs = (__version__, rules.language, rules.forms, rules.bundled_thesaurus, _lists(db), texts)
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()


def _lists(db: Database) -> list[word_lists.WordList]:
    return [found for found in word_lists.every(db) if found.kind != "spelling"]


def _make(db: Database, methods: Sequence[str], model: str | None, progress: Progress | None) -> list[Run]:
    with reading(db):
        inputs, every, spoken = fingerprint(db), sentences.every(db), language.of(db)
        files = [(found.kind, language.file_of(db, found)) for found in _lists(db)]
        bundled = spoken.has_thesaurus and settings.load(db).bundled_thesaurus
    # Without a part of speech, a target's `lemma` is only its form.
    targets = [(s.lemma if s.pos else s.own, s.pos) for s in every]
    lists = [read_synonyms(file) for kind, file in files if kind == "synonyms"]
    counts = [read_frequencies(file) for kind, file in files if kind == "frequencies"]
    thesaurus = Thesaurus(spoken, targets, lists, counts, bundled)
    made: list[Run] = []
    for method in methods:
        guess, resources = _prepared(method, thesaurus, model)
        resources += ["Dicollecte thesaurus"] * bundled + [file.name for _, file in files]
        lines = []
        for sentence, target in zip(every, targets, strict=True):
            lines.append(
                RunLine(sentence.id, sentence.target, tuple(guess(sentence, thesaurus.spelt(*target))))
            )
            if progress:
                progress(len(made) * len(every) + len(lines), len(methods) * len(every))
        made.append(Run(method, lines))
        submissions.keep_baseline(db, made[-1], ", ".join(resources), inputs)
    return made


def _prepared(method: str, thesaurus: Thesaurus, model: str | None) -> tuple[Baseline, list[str]]:
    if method == CONTEXT:
        loaded = masked.MaskedModel(model)
        return Reader(loaded, thesaurus).guesses, [loaded.name]
    by_word = cache(QUICK[method])
    return lambda sentence, target: by_word(thesaurus, target, sentence.pos), []
