"""alpha_masi against nltk in the same run, every agreement function at scale, and the intervals' coverage."""

import csv
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from nltk.metrics import AnnotationTask, masi_distance

from annot.agreement import annotators, growth, tables
from annot.agreement.answer_sets import AnswerSets
from annot.agreement.measures import MEASURES, measured
from annot.agreement.ratings import Ratings
from annot.campaign.create import create
from annot.gold.counted import Study
from benchmarks.timing import DATA, Figure, call_seconds
from db.answers import SEPARATOR, Answer
from db.people import Person
from db.sentences import Sentence

Answers = dict[str, dict[str, frozenset[str]]]

VOCABULARY = 20_000
CANDIDATES = 40


@cache
def _empty() -> Study:
    with TemporaryDirectory() as folder, create(Path(folder) / "empty.db") as db:
        return Study.load(db)


def study_of(answers: Answers, targets: dict[str, str]) -> Study:
    """A first round made in memory, as if imported. An empty set stands for "none fits"."""
    names = sorted({name for given in answers.values() for name in given})
    people = {name: Person(n, name, "annotator", name, None, False) for n, name in enumerate(names, 1)}
    sentences = [
        Sentence(n, item, targets[item], targets[item], "n", "", "", "", targets[item], False)
        for n, item in enumerate(answers, 1)
    ]
    listed = []
    for sentence in sentences:
        for name, words in answers[sentence.id].items():
            text, flags = SEPARATOR.join(sorted(words)), SEPARATOR * (len(words) - 1)
            kind = "words" if words else "none"
            listed.append(Answer(people[name].n, sentence.n, kind, text, text, flags, 0, imported=True))
    return replace(
        _empty(),
        sentences={sentence.n: sentence for sentence in sentences},
        people={person.n: person for person in people.values()},
        answers=listed,
    )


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
    sets = AnswerSets(answers, target_of)
    campaign = {item: index // (targets * sentences) for index, item in enumerate(answers)}
    table = measured(sets, np.array([campaign[item] for item in sets.sentences]), campaigns)
    shares = {}
    for name in MEASURES:
        truth, bounded = table[name].mean(), table.dropna(subset=f"{name}_low")
        shares[name] = float(((bounded[f"{name}_low"] <= truth) & (truth <= bounded[f"{name}_high"])).mean())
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
    seconds = call_seconds(lambda: _alpha_masi(common, targets))
    yield Figure("Agreement, 30,000 × 7, one more word in every answer", seconds, "s", at_most=2)
    yield from _answers("300 × 500", *generate(random, 30, 500), limit=1.5)
    yield from _ratings(random, targets)
    for words, sentences in ((30, 10), (10, 10), (1, 10), (1, 5)):
        worst = min(coverage(words, sentences, 400).values())
        yield Figure(
            f"Worst coverage of the 95% intervals, {words} × {sentences} sentences", 100 * worst, "%"
        )


def _alpha_masi(answers: Answers, targets: dict[str, str]) -> float:
    """Encoding and the other three measures included."""
    whole = np.zeros(len(answers), np.int64)
    return float(measured(AnswerSets(answers, targets), whole, 1, intervals=False)["alpha_masi"].item())


def _against_nltk() -> Iterator[Figure]:
    answers = read_answers(DATA / "semdis2014/answers-dealt.csv")

    def ours() -> float:
        return _alpha_masi(answers, dict.fromkeys(answers, "word"))

    if not math.isclose(ours(), nltk_alpha(answers), abs_tol=1e-9):
        raise AssertionError("alpha_masi differs from nltk's")
    mine, theirs = call_seconds(ours, 15), call_seconds(lambda: nltk_alpha(answers))
    yield Figure("alpha_masi, 300 sentences", mine * 1000, "ms")
    yield Figure("alpha_masi, 300 sentences, by nltk", theirs * 1000, "ms")
    yield Figure("alpha_masi, speed over nltk", theirs / mine, "times", at_least=50)


def _answers(size: str, answers: Answers, targets: dict[str, str], limit: float) -> Iterator[Figure]:
    study = study_of(answers, targets)
    charted = [person.name for person in study.people.values()][:20]
    works: dict[str, Callable[[], object]] = {
        "Encoding and agreement with intervals": lambda: tables.of_answers(replace(study)),
        "Agreement by target word with intervals": lambda: tables.of_answers(study, "word"),
        "Annotator against annotator": lambda: annotators.annotator_pairs(study, charted),
        "Saturation": lambda: growth.saturation(study),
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
    part = {item: int(target) for item, target in targets.items()}
    works: dict[str, Callable[[], object]] = {
        "Rating agreement": lambda: Ratings(given).measured(),
        "Rating agreement by target word": lambda: Ratings(given, part).measured(max(part.values()) + 1),
        "Agreement of each rater": lambda: Ratings(given).by_rater(),
        "Pairs by dispute": lambda: Ratings(given).disputed(200),
    }
    for name, work in works.items():
        yield Figure(f"{name}, 150,000 pairs × 3", call_seconds(work), "s", at_most=1)
