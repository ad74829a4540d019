"""Importing and exporting tables at a hundred times the size of SemDis."""

import subprocess
import time
from collections.abc import Iterator

from benchmarks import corpus
from benchmarks.timing import Figure, run
from tests.harness import LEXGOLD, Server

SIZE = max(corpus.SIZES)


def figures() -> Iterator[Figure]:
    path, folder = corpus.campaign(SIZE, "sentences"), corpus.scratch()
    answers, count = corpus.files(SIZE) / "answers.csv", f"{SIZE * corpus.ANNOTATORS:,}"
    with Server(path) as server:
        client = server.client("typist")
        begun = time.perf_counter()
        importing = subprocess.Popen([LEXGOLD, "import", "answers", path, answers], stderr=subprocess.DEVNULL)
        waits: list[float] = []
        failed = 0
        while importing.poll() is None:
            entry = {"id": f"e{len(waits)}", "item": str(len(waits) % SIZE + 1), "words": ["essai"]}
            sent = time.perf_counter()
            failed += client.post("/api/answers", json=[entry]).status_code != 200
            waits.append(time.perf_counter() - sent)
            time.sleep(0.1)
    if importing.returncode:
        raise RuntimeError("The import failed.")
    yield Figure(f"Import {count} answers while someone saves", time.perf_counter() - begun, "s")
    yield Figure("Longest save meanwhile", max(waits), "s")
    yield Figure("Saves that failed meanwhile", failed, "saves", at_most=0)

    for suffix in ("csv", "xlsx", "jsonl"):
        seconds = run("export", "answers", path, "-o", folder / f"answers.{suffix}")
        yield Figure(f"Export {count} answers as {suffix.upper()}", seconds, "s")
    seconds = run("import", "answers", path, folder / "answers.jsonl", "--preview")
    megabytes = (folder / "answers.jsonl").stat().st_size / 2**20
    yield Figure(f"Preview that JSON Lines export ({megabytes:.0f} MB)", seconds, "s")
