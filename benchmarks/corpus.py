"""Generated campaigns of real French words, whose answers follow Zipf's law and hold the usual slips."""

import os
import random
import shutil
import tempfile
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from annot.languages.tables import table
from benchmarks.timing import run
from exports.archives import write_zip
from exports.files import File
from exports.runs import RunLine, write_run
from exports.tables import write_table

SEED = os.environ.get("LEXGOLD_SEED", "0")
SIZES = tuple(map(int, os.environ.get("LEXGOLD_SIZES", "300,3000,30000").split(",")))
ANNOTATORS = 7
RUNS = 5
RATED_SENTENCES = 0.1  # A share: nobody rates every candidate of a large campaign.

_CANDIDATES = 40
_scratch = tempfile.TemporaryDirectory(prefix="lexgold-bench-")


class Item(NamedTuple):
    id: str
    lemma: str
    pos: str
    candidates: list[str]  # The likeliest first.


def zipf(count: int, exponent: float = 1) -> list[float]:
    return list(accumulate(rank**-exponent for rank in range(1, count + 1)))


@cache
def words(source: str, pos: str) -> list[str]:
    return list(dict.fromkeys(word for word, *_ in table(source).entries(pos) if word.isalpha()))


@cache
def items(size: int) -> list[Item]:
    """Ten sentences a target word, over three senses."""
    chance = random.Random(f"{SEED} items")
    result: list[Item] = []
    for turn, pos in enumerate("nva"):
        vocabulary = chance.sample(words("thesaurus", pos), len(words("thesaurus", pos)))
        skew = zipf(len(vocabulary), 0.8)
        for lemma in chance.sample(vocabulary, (size // 10 + 2 - turn) // 3):
            drawn = chance.choices(vocabulary, cum_weights=skew, k=3 * _CANDIDATES)
            pool = [word for word in dict.fromkeys(drawn) if word != lemma][:_CANDIDATES]
            for shift in chance.choices((0, 2, 4), k=10):
                result.append(Item(str(len(result) + 1), lemma, pos, pool[shift:] + pool[:shift]))
    return result


def answer(chance: random.Random, item: Item) -> list[str]:
    """One to three words, of which 5% end in an added s and 2% lack a letter."""
    typed = []
    drawn = chance.choices(item.candidates, cum_weights=_liking(), k=chance.choice((1, 2, 2, 3, 3)))
    for word in dict.fromkeys(drawn):
        luck, at = chance.random(), chance.randrange(len(word))
        typed.append(f"{word}s" if luck < 0.05 else word[:at] + word[at + 1 :] if luck < 0.07 else word)
    return [word for word in typed if word] or item.candidates[:1]


@cache
def files(size: int) -> Path:
    """A folder with sentences.csv, answers.csv, ratings.csv, run.txt and runs.zip."""
    chance, folder = random.Random(f"{SEED} files"), scratch()
    filler = words("lexique", "n")[::50]

    def context() -> str:
        return " ".join(chance.choices(filler, k=chance.randrange(4, 16)))

    every = items(size)
    sentences = [(*item[:3], f"{context()} [{item.lemma}] {context()} .") for item in every]
    answers = [(f"a{n}", i.id, word) for i in every for n in range(ANNOTATORS) for word in answer(chance, i)]
    ratings = [
        (f"a{n}", item.id, word, min(3, max(0, round(chance.gauss(3 - rank / 8, 0.8)))))
        for item in every[: max(300, round(size * RATED_SENTENCES))]
        for rank, word in enumerate(item.candidates[:25])
        for n in chance.sample(range(ANNOTATORS), 3)
    ]
    for name, columns, rows in (
        ("sentences", "id lemma pos sentence", sentences),
        ("answers", "annotator item substitute", answers),
        ("ratings", "annotator item substitute rating", ratings),
    ):
        (folder / f"{name}.csv").write_bytes(write_table(pd.DataFrame(rows, columns=columns.split()), "csv"))
    runs = [
        write_run(RunLine(i.id, f"{i.lemma}.{i.pos}", tuple(chance.sample(i.candidates, 10))) for i in every)
        for _ in range(RUNS)
    ]
    (folder / "run.txt").write_text(runs[0], encoding="utf-8")
    (folder / "runs.zip").write_bytes(write_zip([File(f"{n}.txt", r.encode()) for n, r in enumerate(runs)]))
    return folder


def campaign(size: int, stage: str = "full") -> Path:
    """A fresh copy: with `sentences` only, with `answers` too, or `full` with a release, runs and ratings."""
    return Path(shutil.copy(_campaign(size, stage), scratch() / "campaign.db"))


def scratch() -> Path:
    return Path(tempfile.mkdtemp(dir=_scratch.name))


@cache
def _liking() -> list[float]:
    return zipf(_CANDIDATES, 1.4)


@cache
def _campaign(size: int, stage: str) -> Path:
    folder = files(size)
    if stage == "sentences":
        run("new", path := scratch() / "campaign.db", folder / "sentences.csv")
    elif stage == "answers":
        run("import", "answers", path := campaign(size, "sentences"), folder / "answers.csv")
    else:
        run("import", "run", path := campaign(size, "answers"), folder / "runs.zip")
        run("import", "ratings", path, folder / "ratings.csv")
        run("release", path, "v1")
    return path
