"""Baseline runs for a campaign's sentences, from the bundled thesaurus and the organiser's own lists."""

from collections import Counter
from functools import lru_cache

from sqlite_utils import Database

from annot.campaign import free_text
from annot.task.baselines import synonyms
from db import sentences, settings, word_lists
from db.connection import writing
from exports.files import File
from exports.runs import Run, RunLine
from exports.synonyms import read_frequencies, read_synonyms

Lists = tuple[tuple[str, File], ...]


def add_list(db: Database, kind: str, file: File) -> int:
    """Keep a list of synonyms or frequencies. Returns its number of entries, or 0 if it was there already."""
    entries = len(read_synonyms(file) if kind == "synonyms" else read_frequencies(file))
    with writing(db):
        return entries if word_lists.add(db, kind, free_text.file_name(file.name), file.data) else 0


def remove_list(db: Database, word_list: word_lists.WordList) -> None:
    with writing(db):
        word_lists.remove(db, word_list)


def baseline(db: Database, method: str) -> Run:
    rules, active = settings.load(db), sentences.active(db)
    lists = tuple(
        (found.kind, File(found.name, word_lists.data(db, found))) for found in word_lists.every(db)
    )
    targets = frozenset((sentence.lemma, sentence.pos) for sentence in active)
    ranked = _ranked(method, targets, rules.language, lists, rules.bundled_thesaurus)
    return Run(method, [RunLine(s.id, s.target, tuple(ranked[s.lemma, s.pos])) for s in active])


@lru_cache(maxsize=len(synonyms.METHODS))
def _ranked(
    method: str, targets: frozenset[tuple[str, str]], language: str, lists: Lists, bundled: bool
) -> dict[tuple[str, str], list[str]]:
    thesauri = [read_synonyms(file) for kind, file in lists if kind == "synonyms"]
    frequencies: Counter[str] = Counter()
    for kind, file in lists:
        if kind == "frequencies":
            frequencies.update(read_frequencies(file))
    return synonyms.rank_synonyms(method, sorted(targets), language, thesauri, frequencies or None, bundled)
