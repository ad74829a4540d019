"""The mapping that spares systems this campaign's own spelling conventions, as SemDis's does."""

from collections import defaultdict
from collections.abc import Iterable

from annot import languages
from exports.gold import GoldLine


def derive(gold: Iterable[GoldLine], language: str) -> dict[tuple[str, str], str]:
    """For a verb, `se baser` stands for `baser`; for an adjective, `abaisser` for `abaissé`."""
    substitutes: dict[str, set[str]] = defaultdict(set)
    for line in gold if language == "fr" else ():
        substitutes[line.target].update(word for word, _ in line.weights)
    mapping = {}
    for target, given in substitutes.items():
        for word in sorted(given):
            for guess in _other_forms(word, target.rpartition(".")[2]):
                if guess not in given:
                    mapping[target, guess] = word
    return mapping


def _other_forms(word: str, pos: str) -> Iterable[str]:
    if pos == "v":
        return [f"se {word}", languages.pronominal(word)]  # SemDis's own mapping writes `se appuyer`.
    return languages.infinitives(word) if pos == "a" else ()
