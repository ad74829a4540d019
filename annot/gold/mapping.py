"""The mapping that spares systems this campaign's own spelling conventions, as SemDis's does."""

from collections import defaultdict
from collections.abc import Iterable

from annot import languages
from exports.gold import GoldLine


def derive(gold: Iterable[GoldLine], code: str, forms: str) -> dict[tuple[str, str], str]:
    """By target and guess, the word of the gold that the guess stands for. Typed forms follow no convention."""
    language = languages.load(code)
    substitutes: dict[str, set[str]] = defaultdict(set)
    for line in gold if forms == "lemmas" else ():
        substitutes[line.target].update(word for word, _ in line.weights)
    mapping = {}
    for target, given in substitutes.items():
        for word in sorted(given):
            for guess in language.variants(word, target.rpartition(".")[2]):
                if guess not in given:
                    mapping[target, guess] = word
    return mapping
