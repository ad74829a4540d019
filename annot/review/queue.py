"""What needs a human eye: doubtful words, grouped, and reported sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple

from annot import languages
from annot.gold.counted import Study, Use
from annot.rounds import answer as words
from db.answers import SEPARATOR, Report

FLAGS = ("unknown", "pos", "ambiguous", "phrase", "near_duplicate", "inflected")


class Doubt(NamedTuple):
    """A word and all its unreviewed uses. An ambiguous form is a doubt of its own, named by `typed`."""

    word: str
    pos: str
    flag: str
    typed: str | None
    uses: int
    sentences: tuple[int, ...]
    twin: str | None  # The usual spelling of a near-duplicate.


def queue(study: Study) -> list[Doubt]:
    """The most frequent first."""
    twins, language = _twins(study), study.settings.language
    inflected = _inflected(study) if language != "fr" else set()
    watched = {word for word, _ in chain(twins, inflected)}
    reviewed = study.rulings.words
    found: dict[tuple[str, str, str, str | None], list[int]] = defaultdict(list)
    for answer in study.counting:
        if not answer.flags.strip(SEPARATOR) and watched.isdisjoint(answer.lemmas.split(SEPARATOR)):
            continue
        sentence = study.sentences[answer.sentence]
        for typed, lemma, flag in words.unpack(answer):
            key = (lemma, sentence.pos)
            flag = flag or ("near_duplicate" if key in twins else "inflected" if key in inflected else "")
            if not flag or lemma == sentence.own:
                continue
            if lemma not in reviewed or not study.rulings.outcome(lemma, typed, sentence).decisions:
                found[*key, flag, typed.strip().casefold() if flag == "ambiguous" else None].append(
                    sentence.n
                )
    doubts = [
        Doubt(*key, len(uses), tuple(sorted(set(uses))), twins.get(key[:2])) for key, uses in found.items()
    ]
    return sorted(
        doubts, key=lambda doubt: (-doubt.uses, doubt.word, doubt.pos, doubt.flag, doubt.typed or "")
    )


def suggestions(doubt: Doubt, language: str) -> list[str]:
    """What the word could be changed to, best first."""
    if doubt.typed:
        analysis = languages.analyse(doubt.typed, doubt.pos, language)
        offered = (analysis.lemma, *analysis.alternatives)
    else:
        flag = "" if doubt.flag in ("near_duplicate", "inflected") else doubt.flag
        offered = words.suggestions(words.Word(doubt.word, doubt.word, flag), doubt.pos, language)
    return [word for word in dict.fromkeys((doubt.twin, *offered)) if word and word != doubt.word]


def reported(study: Study) -> dict[int, list[Report]]:
    """By sentence, the reports received since an organiser last decided to keep it."""
    kept = {
        d.ruling.sentence: d.ruling.report for d in study.decisions if d.ruling.report and d.undone_at is None
    }
    waiting = defaultdict(list)
    for report in study.reports:
        if not study.sentences[report.sentence].withdrawn and report.n > kept.get(report.sentence, 0):
            waiting[report.sentence].append(report)
    return dict(waiting)


def uses_in(study: Study, sentences: Iterable[int]) -> list[Use]:
    """Every word given for these sentences, with what became of it: the trace of their gold."""
    wanted = set(sentences)
    return [use for answer in study.answers if answer.sentence in wanted for use in study.uses(answer)]


def _twins(study: Study) -> dict[tuple[str, str], str]:
    """For each spelling that differs from another only by accents, case or a hyphen, the one to prefer."""
    language, fold = study.settings.language, cache(languages.fold)
    twins = {}
    for pos, counts in study.vocabulary.items():
        groups = defaultdict(list)
        for word in counts:
            groups[fold(word)].append(word)
        for group in (group for group in groups.values() if len(group) > 1):
            usual = _usual(group, counts, pos, language)
            twins.update({(word, pos): usual for word in group if word != usual})
    return twins


def _usual(spellings: list[str], counts: Counter[str], pos: str, language: str) -> str:
    # On a tie the accented spelling wins: people drop accents more often than they add them.
    return max(
        spellings, key=lambda word: (not languages.analyse(word, pos, language).flag, counts[word], word)
    )


def _inflected(study: Study) -> set[tuple[str, str]]:
    language = study.settings.language
    return {
        (word, pos)
        for pos, counts in study.vocabulary.items()
        for word in counts
        if " " not in word and languages.suggest(word, pos, language)
    }
