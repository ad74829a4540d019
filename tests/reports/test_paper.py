import json
import re
import shutil
import subprocess

import pandas as pd
import pytest

from exports.latex import write_tabular
from tests.conftest import ROOT, require

TRAP = r"50% of a_b & {c} #1 $x$ ~^\input"


def compile_in(folder, files):
    require(shutil.which("pdflatex") and shutil.which("bibtex"), "pdflatex and bibtex")
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper"]
    for command in (latex, ["bibtex", "paper"], latex, latex):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout
    assert not re.search("undefined|Overfull", done.stdout), done.stdout
    return (folder / "paper.bbl").read_text()


@pytest.mark.parametrize("options", [[], ["--french"]])
def test_the_tables_figures_and_references_compile(tmp_path, lexgold, unzipped, options):
    lexgold("new", path := tmp_path / "demo.db", "--demo")
    lexgold("set", path, "title", TRAP)
    lexgold("export", "baseline", path, "--method", "walk", "-o", run := tmp_path / "my_run & co.txt")
    lexgold("import", "run", path, run)
    (tmp_path / "r.csv").write_text("annotator,item,substitute,rating\na,1,x,3\nb,1,x,2\na,1,y,0\nb,1,y,1\n")
    lexgold("import", "ratings", path, tmp_path / "r.csv")
    lexgold("release", path, "v1")
    files = unzipped("paper", *options, path=path)
    assert {name for name in files if "/" in name} >= {
        *(
            f"tables/{name}.tex"
            for name in ("corpus", "corpus-graded", "agreement", "agreement-ratings", "leaderboard")
        ),
        *(
            f"figures/{name}.{form}"
            for name in ("agreement", "weights", "leaderboard")
            for form in ("pdf", "svg")
        ),
    }
    assert r"my\_run \& co" in files["tables/leaderboard.tex"]
    bibliography = compile_in(tmp_path / "paper", files)
    assert bibliography.count(r"\bibitem") == files["references.bib"].count("@") >= 6
    assert "Wartena" not in bibliography

    if not options:
        found = json.loads(lexgold("agreement", path, "--by", "pos", "--json").stdout)
        for row in (found, *found["by"]):
            low, _ = row["intervals"].get("pairwise", (None, None))
            assert f"{row['pairwise']:.3f}" + (f" ({low:.3f}" if low else "") in files["tables/agreement.tex"]


def test_every_reference_compiles(tmp_path):
    references = (ROOT / "annot" / "reports" / "references.bib").read_text()
    paper = r"""\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,url}\begin{document}\sloppy
        \nocite{*}\bibliographystyle{plain}\bibliography{references}\end{document}"""
    bibliography = compile_in(tmp_path, {"paper.tex": paper, "references.bib": references})
    assert bibliography.count(r"\bibitem") == references.count("@")


def test_the_corpus_table_gives_the_figures_published_for_semdis(semdis, data, lexgold, unzipped):
    lexgold("import", "gold", semdis, data / "semdis2014" / "semdis2014_lexsub_gold.txt")
    table = unzipped("paper", path=semdis)["tables/corpus.tex"]
    assert re.search(r"All & 30 & 300 & 2,?152 & \d+ & 3,?961 & 7\.17", table)
    assert table.count("& 10 & 100 &") == 3


def test_latex_keeps_text_as_text():
    rows = [[r"\input{x} & 5%_#$", 0.12345, 3], ["[a]--b\n~^", None, 4]]
    assert write_tabular(pd.DataFrame(rows, columns=["run", "best_mode", "n"])).splitlines()[1:] == [
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r"run & best\_mode & n \\",
        r"\midrule",
        r"\textbackslash{}input\{x\} \& 5\%\_\#\$ & 0.123 & 3 \\",
        r"{[}a{]}-{}-b \textasciitilde{}\textasciicircum{} & -- & 4 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]
