"""The baselines on the 300 SemDis sentences, by command, with the Open Multilingual Wordnet's French lists."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from annot.task.baselines import masked
from benchmarks.timing import DATA, Figure, run
from tests.harness import LEXGOLD

SEMDIS = DATA / "semdis2014"
PUBLIC_DATA = True


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        campaign, output = Path(folder, "semdis.db"), Path(folder, "run.txt")
        run("new", campaign, SEMDIS / "lexsubfr_semdis2014_test.xml")
        for path in sorted((DATA / "synonyms").glob("*.tab")):
            run("import", "synonyms", campaign, path)
        export = ("export", "baseline", campaign, "-o", output, "--method")
        yield Figure("Baseline walk, 300 sentences", run(*export, "walk"), "s")
        if masked.installed():
            seconds = run(*export, "context", "--model", masked.DEFAULT_MODEL)
            yield Figure("Baseline context, 300 sentences", seconds, "s", at_most=180)
            gold = SEMDIS / "semdis2014_lexsub_gold.txt"
            (scores,) = json.loads(subprocess.check_output([LEXGOLD, "score", "-g", gold, output, "--json"]))
            yield Figure("Baseline context, best", 100 * scores["best"], "%", at_least=12)
            yield Figure("Baseline context, oot", 100 * scores["oot"], "%", at_least=34)
