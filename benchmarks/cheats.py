"""How many planted cheats and how many honest workers are flagged, when public answers are dealt to a crowd."""

import csv
import random
import string
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from annot.agreement.flags import by_annotator
from annot.campaign.create import create
from annot.gold.counted import Study
from benchmarks.alpha import Answers, read_answers, study_of
from benchmarks.timing import DATA, Figure

PUBLIC_DATA = True
WORKERS = 40
DEALS = ("scattered", "by annotator", "in blocks")
CHEATS = ("fast", "none fits", "one word", "mashing", "random", "frequent", "copying", "pasting")
_SEEDS = range(1000, 1020)


def public_answers(name: str) -> tuple[Answers, dict[str, str]]:
    """The answers of synbest or semdis2014, and the target word of each sentence."""
    if name == "synbest":
        with (DATA / "synbest/items.csv").open(encoding="utf-8", newline="") as file:
            targets = {row["id"]: f"{row['lemma']}.{row['pos']}" for row in csv.DictReader(file)}
        return read_answers(DATA / "synbest/answers.csv"), targets
    lines = (DATA / "semdis2014/semdis2014_lexsub_gold.txt").read_text(encoding="utf-8").splitlines()
    return read_answers(DATA / "semdis2014/answers-dealt.csv"), {s.split()[1]: s.split()[0] for s in lines}


def dealt(answers: Answers, deal: str, chance: random.Random, workers: int = WORKERS) -> Answers:
    """Each answer goes to any worker, or each annotator's are split among a few, at random or in blocks."""
    names = sorted({name for given in answers.values() for name in given})
    each = workers // len(names)
    crowd: Answers = {}
    for place, (item, given) in enumerate(answers.items()):
        if deal == "scattered":
            takers = chance.sample(range(workers), len(given))
        else:
            block = place * each // len(answers)
            takers = [
                names.index(name) * each + (block if deal == "in blocks" else chance.randrange(each))
                for name in given
            ]
        crowd[item] = {f"worker {n}": words for n, words in zip(takers, given.values(), strict=True)}
    return crowd


def with_cheats(crowd: Answers, targets: dict[str, str], size: int, chance: random.Random) -> Study:
    """One cheat of each kind, named after it, gives `size` answers. The copier comes after their source."""
    words = sorted(word for given in crowd.values() for answer in given.values() for word in answer)
    distinct, items = sorted(set(words)), list(crowd)
    source = chance.choice(sorted({name for given in crowd.values() for name in given}))
    copied = [item for item in items if source in crowd[item]]
    favourite, mixed = chance.choice(words), {item: dict(given) for item, given in crowd.items()}
    for cheat in CHEATS:
        start = chance.randrange(len(items) - size)
        places = chance.choice([chance.sample(items, size), items[start : start + size]])
        for item in copied[:size] if cheat == "copying" else places:
            mixed[item][cheat] = frozenset(
                {
                    "none fits": [],
                    "one word": [favourite],
                    "mashing": ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 8)))],
                    "random": chance.sample(distinct, chance.randint(1, 3)),
                    "frequent": [chance.choice(words)],
                    "copying": crowd[item].get(source, []),
                }.get(cheat, chance.choice([*crowd[item].values()]))
            )
    study = study_of(mixed, targets)
    typed = []
    for answer in study.answers:
        name = study.people[answer.person].name
        ms = chance.uniform(400, 2500) if name == "fast" else chance.lognormvariate(9.4, 0.7)
        pasted = chance.random() < (0.9 if name == "pasting" else 0.03)
        typed.append(
            structs.replace(answer, ms=int(ms), pasted=pasted, at=int(name == "copying"), imported=False)
        )
    return replace(study, answers=typed)


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, create(Path(folder) / "empty.db") as db:
        for name in ("synbest", "semdis2014"):
            answers, targets = public_answers(name)
            for size in (12, 40):
                caught: Counter[str] = Counter()
                honest = []
                for deal, seed in ((deal, seed) for deal in DEALS for seed in _SEEDS):
                    chance = random.Random(f"{seed} {deal} {size}")
                    study = with_cheats(dealt(answers, deal, chance), targets, size, chance)
                    flagged = set(by_annotator(db, study).query("flagged")["annotator"])
                    caught.update(flagged & set(CHEATS))
                    honest.append(len(flagged - set(CHEATS)))
                work = f"{name}, {len(honest)} crowds with cheats of {size} answers"
                planted = len(honest) * len(CHEATS)
                yield Figure(f"Cheats missed out of {planted}, {work}", planted - caught.total(), "people")
                yield Figure(f"Honest workers flagged in all, {work}", sum(honest), "people")
                yield Figure(f"Most honest workers flagged in one, {work}", max(honest), "people", at_most=1)
