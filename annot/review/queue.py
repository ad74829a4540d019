"""What needs a human eye: doubtful words, grouped, and reported sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from annot import languages
from annot.gold.counted import Study
from annot.languages import Language
from annot.rounds.answer import unpack
from db.answers import SEPARATOR, Report

MAX_FOUND = 300


class Doubt(NamedTuple):
    """A word and all its unreviewed uses. An ambiguous form is a doubt of its own, named by `typed`."""

    word: str
    pos: str
    flag: str  # unknown, pos, ambiguous, phrase, near_duplicate or inflected
    typed: str | None
    uses: tuple[int, ...]  # The sentence of each.
    twin: str | None = None  # The usual spelling of a near-duplicate.


def doubts(study: Study) -> list[Doubt]:
    """Every flagged word that no decision covers, the most frequent first."""
    language = languages.load(study.settings.language, study.settings.forms)
    twins = _twins(study, language)
    inflected = {
        (word, pos)
        for pos, words in study.vocabulary.items()
        for word in words
        if language.likely_lemma(word, pos)
    }
    watched = {word for word, _ in chain(twins, inflected)}
    found: dict[tuple[str, str, str, str | None], list[int]] = defaultdict(list)
    for answer in study.counting:
        if not answer.flags.strip(SEPARATOR) and watched.isdisjoint(answer.lemmas.split(SEPARATOR)):
            continue
        sentence = study.sentences[answer.sentence]
        for word in unpack(answer):
            key, flag = (word.lemma, sentence.pos), word.flag
            if key in twins and flag in ("", "phrase"):
                flag = "near_duplicate"
            elif key in inflected and not flag:
                flag = "inflected"
            if not flag or word.lemma == sentence.own:
                continue
            if not study.outcomes.outcome(word.lemma, word.typed, sentence).decisions:
                typed = word.typed.strip().casefold() if flag == "ambiguous" else None
                found[*key, flag, typed].append(sentence.n)
    return _by_frequency(
        Doubt(word, pos, flag, typed, tuple(sorted(uses)), twins.get((word, pos)))
        for (word, pos, flag, typed), uses in found.items()
    )


def is_permitted(doubt: Doubt, study: Study) -> bool:
    """A phrase that the rules allow is there to glance over: nothing waits for it."""
    return doubt.flag == "phrase" and study.settings.phrases


def queue(study: Study) -> list[Doubt]:
    """The words that wait for a decision."""
    return [doubt for doubt in doubts(study) if not is_permitted(doubt, study)]


def search(study: Study, text: str) -> list[Doubt]:
    """The substitutes that count, flagged or not, which hold this text or were given for this target word."""
    wanted = languages.fold(text.strip())
    matching = {
        word for words in study.vocabulary.values() for word in words if wanted in languages.fold(word)
    }
    targets = {lemma for lemma in {s.lemma for s in study.active.values()} if languages.fold(lemma) == wanted}
    found: dict[tuple[str, str], list[int]] = defaultdict(list)
    for item, sets in study.sets.items():
        sentence = study.active[item]
        for word in chain.from_iterable(sets.values()):
            if word in matching or sentence.lemma in targets:
                found[word, sentence.pos].append(sentence.n)
    every = _by_frequency(Doubt(word, pos, "", None, tuple(uses)) for (word, pos), uses in found.items())
    return sorted(every, key=lambda doubt: languages.fold(doubt.word) != wanted)[:MAX_FOUND]


def suggestions(doubt: Doubt, language: Language) -> list[str]:
    """What the word could be changed to, best first."""
    if doubt.typed:
        analysis = language.analyse(doubt.typed, doubt.pos)
        offered: Iterable[str | None] = (analysis.lemma, *analysis.alternatives)
    else:
        offered = (language.likely_lemma(doubt.word, doubt.pos), *language.suggest(doubt.word, doubt.pos))
    every = dict.fromkeys((correction(doubt, language), doubt.twin, *offered))
    return [word for word in every if word and word != doubt.word][:3]


def correction(doubt: Doubt, language: Language) -> str | None:
    """The one replacement that is safe to preselect, if there is one."""
    if doubt.twin and language.same_word(doubt.word, doubt.twin):
        return doubt.twin
    return None if doubt.typed else language.correction(doubt.word, doubt.pos)


def reported(study: Study) -> dict[int, list[Report]]:
    """By sentence, the reports received since an organiser last decided to keep it."""
    kept = {d.sentence: d.report for d in study.decisions if d.report and d.stands}
    waiting = defaultdict(list)
    for report in study.reports:
        if not study.sentences[report.sentence].withdrawn and report.n > kept.get(report.sentence, 0):
            waiting[report.sentence].append(report)
    return dict(waiting)


def _by_frequency(found: Iterable[Doubt]) -> list[Doubt]:
    return sorted(found, key=lambda d: (-len(d.uses), d.word, d.pos, d.flag, d.typed or ""))


def _twins(study: Study, language: Language) -> dict[tuple[str, str], str]:
    """For each spelling that differs from another only by accents, case or a hyphen, the one to prefer."""
    twins = {}
    for pos, counts in study.vocabulary.items():
        groups = defaultdict(list)
        for word in counts:
            groups[languages.fold(word)].append(word)
        for group in (group for group in groups.values() if len(group) > 1):
            usual = _usual(group, counts, pos, language)
            twins.update({(word, pos): usual for word in group if word != usual})
    return twins


def _usual(spellings: list[str], counts: Counter[str], pos: str, language: Language) -> str:
    # On a tie the accented spelling wins: people drop accents more often than they add them.
    return max(spellings, key=lambda word: (not language.analyse(word, pos).flag, counts[word], word))
