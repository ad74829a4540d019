"""Sampling ten million words, as CoNLL-U and as plain text.

The corpus is the French treebank over and over, with a new number in each sentence so that no two are equal.
"""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks import corpus
from benchmarks.timing import DATA, Figure, seconds_and_megabytes

PUBLIC_DATA = True
WORDS = 10_000_000


def _write(folder: Path) -> tuple[Path, Path]:
    treebank = gzip.decompress((DATA / "ud" / "fr_sequoia-ud-train.conllu.gz").read_bytes()).decode()
    text = "\n".join(re.findall("# text = (.*)", treebank)) + "\n"
    tagged, plain = folder / "corpus.conllu.gz", folder / "corpus.txt"
    with gzip.open(tagged, "wt", 1, "utf-8") as one, plain.open("w", encoding="utf-8") as other:
        for turn in range(WORDS // len(text.split()) + 1):
            mark = f" {turn}."
            one.write(
                re.sub(r"(# text = .*)\.\n", rf"\1{mark}\n", treebank).replace(
                    "\t.\t.\t", f"\t{mark[1:]}\t.\t"
                )
            )
            other.write(text.replace(".\n", f"{mark}\n"))
    return tagged, plain


def figures() -> Iterator[Figure]:
    folder = corpus.scratch()
    for name, path in zip(("gzipped CoNLL-U", "plain text"), _write(folder), strict=True):
        seconds, megabytes = seconds_and_megabytes("sample", path, "-o", folder / "sample.csv")
        yield Figure(f"Sample ten million words of {name}", seconds, "s", at_most=60)
        yield Figure("Its peak memory", megabytes, "MB", at_most=500)
