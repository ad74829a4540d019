"""Sampling ten million words, as CoNLL-U and as plain text.

The corpus is the French treebank over and over, with a new number in each sentence so that no two are equal.
"""

import gzip
import os
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import corpus
from benchmarks.timing import DATA, Figure
from tests.harness import LEXGOLD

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
        begun = time.perf_counter()
        process = subprocess.Popen(
            [LEXGOLD, "sample", path, "-o", folder / "sample.csv"], stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"Sampling {name} failed.")
        yield Figure(f"Sample ten million words of {name}", time.perf_counter() - begun, "s", at_most=60)
        yield Figure("Its processor time", usage.ru_utime + usage.ru_stime, "s")
        yield Figure("Its peak memory", usage.ru_maxrss / 1024, "MB", at_most=500)
