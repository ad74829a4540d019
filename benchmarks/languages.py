"""Each language: its lemmas on a treebank, the time to load it, and the time to check a word."""

import random
import time
from collections.abc import Iterator

from annot import languages
from annot.languages import Language
from benchmarks.timing import DATA, Figure
from tests.languages import treebanks

# The least share of forms that get their lemma, and of lemmas left unchanged, in percent.
AIMS = {
    "fr": (98, 99.5),
    "en": (98, 99.5),
    "de": (95.5, 98.5),
    "es": (95.5, 98.5),
    "it": (95.5, 98.5),
    "pt": (97, 99.5),
}
SLIPS = 300
PUBLIC_DATA = True


def figures() -> Iterator[Figure]:
    for code, (right, unharmed) in AIMS.items():
        language, expected = languages.load(code), treebanks.lemmas(DATA, code)
        yield Figure(f"{code}: loading", sum(_check(language, "zzzzz", pos) for pos in "nvar"), "s")
        draw = random.Random(0)
        words = draw.sample([pair for pair in expected if len(pair[0]) > 3], SLIPS)
        slips = [(_mistyped(word, draw), pos) for word, pos in words]
        slowest = max(_check(language, *slip) for slip in slips)
        yield Figure(f"{code}: slowest check of {SLIPS} misspellings", 1000 * slowest, "ms", at_most=10)
        flagged = sum(language.analyse(*slip).flag in ("unknown", "pos") for slip in slips)
        yield Figure(f"{code}: misspellings flagged", 100 * flagged / SLIPS, "%")
        doubted = sum(language.analyse(*pair).flag in ("unknown", "pos") for pair in expected)
        yield Figure(f"{code}: treebank forms flagged", 100 * doubted / len(expected), "%")
        found = treebanks.accuracy(expected, code)
        yield Figure(f"{code}: right lemmas of {len(expected):,} forms", found[0], "%", at_least=right)
        yield Figure(f"{code}: lemmas unharmed", found[1], "%", at_least=unharmed)


def _mistyped(word: str, draw: random.Random) -> str:
    """A letter dropped, doubled, swapped with the next or replaced."""
    at = draw.randrange(1, len(word) - 1)
    this, following = word[at], word[at + 1]
    slips = [following, this + this + following, following + this, draw.choice("aeinrst") + following]
    return word[:at] + draw.choice(slips) + word[at + 2 :]


def _check(language: Language, typed: str, pos: str) -> float:
    """The processor's time for all that the annotator's page asks about a word."""
    start = time.thread_time()
    language.analyse(typed, pos)
    language.is_target(typed, pos, "target")
    language.suggest(typed, pos)
    return time.thread_time() - start
