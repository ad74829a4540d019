"""alpha_masi against nltk in the same run, every agreement function at scale, and the intervals' coverage."""

import csv
import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from nltk.metrics import AnnotationTask, masi_distance

from annot import agreement as measure
from annot.agreement import AnswerSets, Ratings
from benchmarks.timing import DATA, Figure, call_seconds

Answers = dict[str, dict[str, frozenset[str]]]

VOCABULARY = 20_000
CANDIDATES = 40
MEASURES = ("pairwise", "mode_agreement", "alpha_masi", "alpha_choice")


def read_answers(path: Path) -> Answers:
    words: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if word := row["substitute"].strip():
                words[row["item"]][row["annotator"]].add(word)
    return {item: {name: frozenset(each) for name, each in given.items()} for item, given in words.items()}


def nltk_alpha(answers: Answers) -> float:
    rows = [(name, item, words) for item, given in answers.items() for name, words in given.items()]
    return float(AnnotationTask(rows, distance=masi_distance).alpha())


def generate(
    random: np.random.Generator, targets: int, annotators: int, sentences: int = 10, words: int = 3
) -> tuple[Answers, dict[str, str]]:
    """A Zipf-skewed campaign. Each target word has its own candidates, its own ease, and three senses."""
    frequency = 1 / np.arange(1, VOCABULARY + 1)
    pools = random.choice(VOCABULARY, (targets, CANDIDATES), p=frequency / frequency.sum())
    answers, target_of = {}, {}
    for target, pool in enumerate(pools):
        liking = np.arange(1, CANDIDATES + 1) ** -random.uniform(1, 2.2)
        picks = random.choice(CANDIDATES, (sentences, annotators, words), p=liking / liking.sum())
        picks = pool[(picks + 2 * random.integers(3, size=(sentences, 1, 1))) % CANDIDATES]
        lengths = np.minimum(random.integers(1, words + 2, (sentences, annotators)), words)
        for sentence, given in enumerate(picks.astype(str).tolist()):
            item = f"{target}.{sentence}"
            target_of[item] = str(target)
            cuts = enumerate(lengths[sentence].tolist())
            answers[item] = {f"a{name}": frozenset(given[name][:length]) for name, length in cuts}
    return answers, target_of


def coverage(targets: int, sentences: int, campaigns: int, annotators: int = 7) -> dict[str, float]:
    """By measure, the share of simulated campaigns whose interval holds the mean of them all."""
    drawn = (
        (targets * campaigns, annotators, sentences)
        if targets > 1
        else (1, annotators, sentences * campaigns)
    )
    answers, target_of = generate(np.random.default_rng(0), *drawn)
    groups = {item: str(index // (targets * sentences)) for index, item in enumerate(answers)}
    results = measure.agreement_by(AnswerSets.of(answers, target_of), groups, intervals=True).values()
    shares = {}
    for name in MEASURES:
        found = [figure for result in results if (figure := getattr(result, name)).value is not None]
        truth = statistics.fmean(figure.value for figure in found)
        shares[name] = statistics.fmean(f.low <= truth <= f.high for f in found if f.low is not None)
    return shares


PUBLIC_DATA = True


def figures() -> Iterator[Figure]:
    yield from _against_nltk()
    random = np.random.default_rng(0)
    yield from _answers("300 × 7", *generate(random, 30, 7), limit=0.25)
    answers, targets = generate(random, 3000, 7)
    yield from _answers("30,000 × 7", answers, targets, limit=1)
    common = {
        item: {name: words | {"same"} for name, words in given.items()} for item, given in answers.items()
    }
    seconds = call_seconds(lambda: measure.agreement(AnswerSets.of(common, targets)))
    yield Figure("Agreement, 30,000 × 7, one more word in every answer", seconds, "s", at_most=2)
    yield from _answers("300 × 500", *generate(random, 30, 500), limit=1.5)
    yield from _ratings(random, targets)
    for words, sentences in ((30, 10), (10, 10), (1, 10), (1, 5)):
        worst = min(coverage(words, sentences, 400).values())
        yield Figure(
            f"Worst coverage of the 95% intervals, {words} × {sentences} sentences", 100 * worst, "%"
        )


def _against_nltk() -> Iterator[Figure]:
    answers = read_answers(DATA / "semdis2014/answers-dealt.csv")

    def ours() -> float | None:
        """Encoding and the other three measures included; alpha_masi does not depend on the target words."""
        return measure.agreement(AnswerSets.of(answers, dict.fromkeys(answers, "word"))).alpha_masi.value

    if not math.isclose(ours() or math.nan, nltk_alpha(answers), abs_tol=1e-9):
        raise AssertionError("alpha_masi differs from nltk's")
    mine, theirs = call_seconds(ours, 15), call_seconds(lambda: nltk_alpha(answers))
    yield Figure("alpha_masi, 300 sentences", mine * 1000, "ms")
    yield Figure("alpha_masi, 300 sentences, by nltk", theirs * 1000, "ms")
    yield Figure("alpha_masi, speed over nltk", theirs / mine, "times", at_least=50)


def _answers(size: str, answers: Answers, targets: dict[str, str], limit: float) -> Iterator[Figure]:
    sets = AnswerSets.of(answers, targets)
    works: dict[str, Callable[[], object]] = {
        "Encoding and agreement with intervals": lambda: measure.agreement(
            AnswerSets.of(answers, targets), intervals=True
        ),
        "Agreement by target word with intervals": lambda: measure.agreement_by(
            sets, targets, intervals=True
        ),
        "Agreement of each sentence": lambda: measure.sentence_agreement(sets),
        "Agreement of each annotator": lambda: measure.annotator_agreement(sets),
        "Annotator against annotator": lambda: measure.annotator_pairs(sets),
        "Saturation": lambda: measure.saturation(sets),
    }
    for name, work in works.items():
        yield Figure(f"{name}, {size}", call_seconds(work), "s", at_most=limit)


def _ratings(random: np.random.Generator, targets: dict[str, str]) -> Iterator[Figure]:
    pairs = [(item, f"w{word}") for item in targets for word in range(5)]
    grades = random.binomial(3, random.random((len(pairs), 1)), (len(pairs), 3)).tolist()
    given = {
        pair: {f"r{(index + seat) % 7}": grade for seat, grade in enumerate(grades[index])}
        for index, pair in enumerate(pairs)
    }
    ratings = Ratings.of(given)
    works: dict[str, Callable[[], object]] = {
        "Encoding and rating agreement": lambda: measure.rating_agreement(Ratings.of(given)),
        "Rating agreement by target word": lambda: measure.rating_agreement_by(ratings, targets),
        "Agreement of each rater": lambda: measure.rater_agreement(ratings),
        "Pairs by dispute": lambda: measure.rated_pairs(ratings),
    }
    for name, work in works.items():
        yield Figure(f"{name}, 150,000 pairs × 3", call_seconds(work), "s", at_most=1)
