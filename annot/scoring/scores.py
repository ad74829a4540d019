"""A run's scores: each sentence once, then means over all of them or over groups."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from annot.locale import Message
from annot.scoring.gap import gap_sum
from annot.scoring.rules import (
    OOT_GUESSES,
    Gold,
    GoldSentence,
    distinct_guesses,
    is_single_word,
    semeval_spelling,
)
from exports.problems import listed
from exports.runs import Run, RunLine

Measure = Literal["best", "oot", "best_mode", "oot_mode", "best_norm", "oot_norm", "gap"]
Grouping = Literal["pos", "word", "item"]


class SentenceScore(NamedTuple):
    """A score is None where it does not apply: no mode, or a sentence that SemEval's rules leave out."""

    item: str
    target: str
    guesses: tuple[str, ...]
    """The first ten distinct guesses, as they were compared with the gold."""
    gap: float
    best: float | None = None
    oot: float | None = None
    best_norm: float | None = None
    oot_norm: float | None = None
    best_mode: float | None = None
    oot_mode: float | None = None


class Figures(NamedTuple):
    """Means over every sentence where the measure applies; a precision is over those answered."""

    items: int
    answered: int
    best: float | None
    oot: float | None
    best_mode: float | None
    oot_mode: float | None
    best_norm: float | None
    oot_norm: float | None
    gap: float | None
    items_with_mode: int
    gap_items: int
    best_precision: float | None
    oot_precision: float | None
    best_mode_precision: float | None
    oot_mode_precision: float | None


class Score(NamedTuple):
    run: str
    figures: Figures
    signature: str
    sentences: list[SentenceScore]


def score_run(run: Run, gold: Gold) -> Score:
    """Score a run that `check_run` has accepted. Lines meet sentences by id; a missing one earns nothing."""
    lines = _first_lines(run)
    sentences = [_score_sentence(lines.get(sentence.item), sentence, gold) for sentence in gold.sentences]
    return Score(run.name, _summarise(sentences), gold.signature, sentences)


def breakdown(score: Score, by: Grouping) -> dict[str, Figures]:
    """The figures of each part of speech, target word or sentence, in the order of the gold."""
    groups: dict[str, list[SentenceScore]] = {}
    for sentence in score.sentences:
        keys = {"pos": sentence.target.rpartition(".")[2], "word": sentence.target, "item": sentence.item}
        groups.setdefault(keys[by], []).append(sentence)
    return {key: _summarise(sentences) for key, sentences in groups.items()}


def top_guesses(
    run: Run, replacements: Mapping[str, Mapping[str, str]], depth: int
) -> dict[str, tuple[str, ...]]:
    """By sentence id, the first `depth` distinct guesses after the `mapping_by_target`."""
    return {
        item: distinct_guesses(line.guesses, replacements.get(line.target.lower()))[:depth]
        for item, line in _first_lines(run).items()
    }


def _first_lines(run: Run) -> dict[str, RunLine]:
    lines: dict[str, RunLine] = {}
    for line in run.lines:
        lines.setdefault(line.item, line)
    return lines


def _score_sentence(line: RunLine | None, sentence: GoldSentence, gold: Gold) -> SentenceScore:
    item, target, weights, ideal_gap_sum, credit = sentence
    guesses = distinct_guesses(line.guesses, gold.mapping.get(target.lower())) if line else ()
    if gold.single_words:
        guesses = tuple(filter(is_single_word, guesses))
    gap = gap_sum(guesses, weights) / ideal_gap_sum
    semeval = gold.rules == "semeval"
    if semeval:
        guesses = tuple(dict.fromkeys(map(semeval_spelling, guesses)))
    ten = guesses[:OOT_GUESSES]
    if credit is None:
        return SentenceScore(item, target, ten, gap)
    earns, total, most_for_one, most_for_ten, mode = credit
    first = guesses[0] if guesses else ""
    best = _earned(guesses, earns) / len(guesses) if semeval and guesses else earns.get(first, 0)
    oot = _earned(ten, earns)
    modes = (None, None) if mode is None else (float(mode == first), float(mode in ten))
    return SentenceScore(
        item, target, ten, gap, best / total, oot / total, best / most_for_one, oot / most_for_ten, *modes
    )


def _earned(guesses: Iterable[str], weights: Mapping[str, float]) -> float:
    """An exact sum, so that the order of the guesses cannot move the last digit."""
    return math.fsum(map(weights.__getitem__, weights.keys() & guesses))


def _summarise(sentences: Sequence[SentenceScore]) -> Figures:
    scorable = [s for s in sentences if s.best is not None]
    answered = [s for s in scorable if s.guesses]
    return Figures(
        items=len(scorable),
        answered=len(answered),
        best=_mean([s.best for s in scorable]),
        oot=_mean([s.oot for s in scorable]),
        best_mode=_mean([s.best_mode for s in scorable]),
        oot_mode=_mean([s.oot_mode for s in scorable]),
        best_norm=_mean([s.best_norm for s in scorable]),
        oot_norm=_mean([s.oot_norm for s in scorable]),
        gap=_mean([s.gap for s in sentences]),
        items_with_mode=len([s for s in scorable if s.best_mode is not None]),
        gap_items=len(sentences),
        best_precision=_mean([s.best for s in answered]),
        oot_precision=_mean([s.oot for s in answered]),
        best_mode_precision=_mean([s.best_mode for s in answered]),
        oot_mode_precision=_mean([s.oot_mode for s in answered]),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return math.fsum(defined) / len(defined) if defined else None


def near_misses(run: Run, scored: Score, gold: Gold) -> list[Message]:
    """These warnings reveal part of the gold: never show them to a participant."""
    lines = _first_lines(run)
    misses: list[tuple[str, int]] = []
    for score, sentence in zip(scored.sentences, gold.sentences, strict=True):
        words = sentence.credit.weights if sentence.credit else {}
        everything = "".join((*score.guesses, *words))
        if _folded(everything) != everything:
            near = set(map(_folded, words))
            misses += [
                (g, lines[score.item].line) for g in score.guesses if g not in words and _folded(g) in near
            ]
    if not misses:
        return []
    examples = listed(list(dict.fromkeys(guess for guess, _ in misses)))
    return [
        Message(
            "guesses that would match the gold but for letter case or œ: {count} ({examples}). They "
            "earn nothing.",
            count=len(misses),
            examples=examples,
        ).at(misses[0][1] or None)
    ]


def _folded(word: str) -> str:
    return word.lower().replace("œ", "oe")
