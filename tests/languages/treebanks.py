"""Lemmas measured on Universal Dependencies, for the tests and the benchmark."""

import gzip
from collections import Counter, defaultdict
from pathlib import Path

import conllu

from annot import languages

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def lemmas(data: Path, code: str) -> dict[tuple[str, str], str]:
    """The commonest lemma of each form and part of speech, in lower case, without typos or abbreviations."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with gzip.open(next((data / "ud").glob(f"{code}_*.gz")), "rt", encoding="utf-8") as stream:
        for sentence in conllu.parse_incr(stream):
            for word in sentence:
                if (
                    word["upos"] in POS
                    and word["form"].isalpha()
                    and not {"Typo", "Abbr"} & set(word["feats"] or ())
                ):
                    counts[word["form"].lower(), POS[word["upos"]]][word["lemma"].lower()] += 1
    return {pair: found.most_common(1)[0][0] for pair, found in counts.items()}


def accuracy(expected: dict[tuple[str, str], str], code: str) -> tuple[float, float]:
    """In percent: the forms that get their lemma, and the lemmas that come back unchanged."""

    def right(wanted: dict[tuple[str, str], str]) -> float:
        found = (
            languages.load(code).lemmatise(*pair).lemma.lower() == lemma for pair, lemma in wanted.items()
        )
        return 100 * sum(found) / len(wanted)

    return right(expected), right({(lemma, pos): lemma for (_, pos), lemma in expected.items()})
