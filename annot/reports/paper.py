"""A release's tables, figures and references for a paper, with a LaTeX file that shows them all."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.agreement.tables import MEASURES, RATING_MEASURES, as_json
from annot.gold import releases
from annot.gold.releases import Release
from annot.locale import Message, Translator
from annot.reports import charts, datasheet, tables
from annot.reports.labels import MEASURE_NAMES, pos_name, with_interval
from annot.scoring import rules as rule_sets
from annot.task import leaderboard
from annot.task.leaderboard import OWN_NAMES
from exports.archives import write_zip
from exports.files import File
from exports.latex import escaped, write_tabular

_LEMMATISERS = {
    "Lexique": "new2004",
    "Dicollecte": "dicollecte",
    "HanTa": "wartena2019",
    "LemmInflect": "lemminflect",
    "simplemma": "simplemma",
    "wordfreq": "speer2022",
}
_HEADINGS = {
    "pairwise": Message("Pairwise"),
    "mode_agreement": Message("Commonest word"),
    "alpha_masi": Message("α, MASI"),
    "alpha_choice": Message("α, yes/no"),
}
_OPENING = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{lmodern,booktabs,graphicx,url}
\begin{document}"""
_CLOSING = r"""\clearpage
\bibliographystyle{plain}
\bibliography{references}
\end{document}
"""


class Exhibit(NamedTuple):
    """A table, under its final headings, or a chart."""

    name: str
    caption: str
    content: pd.DataFrame | charts.Chart
    cites: tuple[str, ...] = ()


def build(db: Database, release: Release, tongue: str) -> bytes:
    t = Translator(tongue)
    exhibits = [*_corpus(db, release, t), *_agreement(release, t)]
    for graded in filter(release.gold, (False, True)):
        exhibits += _leaderboard(db, release, graded, t)
    files, blocks = {}, [_OPENING, rf"\section*{{{escaped(datasheet.title(release.facts, t))}}}"]
    for name, caption, content, cites in exhibits:
        if datasheet.has_models(release.facts):
            caption = t("{caption}. Model-labelled, in whole or in part", caption=caption)
        if isinstance(content, pd.DataFrame):
            files[f"tables/{name}.tex"] = write_tabular(content).encode()
            kind, body = "table", rf"\small\input{{tables/{name}}}"
        else:
            files |= {f"figures/{name}.{form}": charts.render(content, form, t) for form in ("pdf", "svg")}
            kind, body = "figure", rf"\includegraphics[width=0.7\linewidth]{{figures/{name}}}"
        cited = rf"~\cite{{{','.join(cites)}}}" if cites else ""
        blocks.append(
            f"\\begin{{{kind}}}[!ht]\\centering\n{body}\n\\caption{{{escaped(caption)}{cited}}}\n\\end{{{kind}}}"
        )
    files["paper.tex"] = "\n\n".join([*blocks, _CLOSING]).encode()
    files["references.bib"] = _references({key for exhibit in exhibits for key in exhibit.cites}).encode()
    return write_zip([File(name, content) for name, content in sorted(files.items())])


def _corpus(db: Database, release: Release, t: Translator) -> Iterator[Exhibit]:
    frozen, tools = releases.sentences(db, release), datasheet.lemmatiser(release.facts)
    cites = ["mccarthy2007", *(key for tool, key in _LEMMATISERS.items() if tool in tools)]
    if "SemDis" in release.facts["settings"]["credit"]:
        cites.append("fabre2014")
    labels = {
        "pos": t("Part of speech"),
        "targets": t("Target words"),
        "sentences": t("Sentences"),
        "entries": t("Entries"),
        "phrases": t("Phrases"),
        "weight": t("Responses"),
        "entries_per_sentence": t("Per sentence"),
    }
    for graded in filter(release.gold, (False, True)):
        table = tables.of_corpus(release.gold(graded), frozen).drop(columns=["weight"] if graded else [])
        table["pos"] = [_pos(letter, t) for letter in table["pos"]]
        table["entries_per_sentence"] = [t.value(mean, ".2f") for mean in table["entries_per_sentence"]]
        table = table.rename(columns=labels)
        if graded:
            yield Exhibit("corpus-graded", t("The graded gold, by part of speech"), table, ("mccarthy2007",))
        else:
            yield Exhibit("corpus", t("The gold, by part of speech"), table, tuple(cites))
    if weights := Counter(weight for line in release.gold() for _, weight in line.weights):
        chart = charts.columns(sorted(weights.items()), t("Annotators who gave the substitute"), t("Entries"))
        yield Exhibit("weights", t("The weights of the gold’s entries"), chart)


def _agreement(release: Release, t: Translator) -> Iterator[Exhibit]:
    by_pos = pd.DataFrame([row for row in json.loads(release.text("by_pos") or "[]") if row["pos"]])
    if answers := release.facts.get("answers"):
        lines = [
            [_pos(row["pos"], t), *(with_interval(t, row[m], *row["intervals"].get(m, ())) for m in MEASURES)]
            for row in [*as_json(by_pos), answers["agreement"] | {"pos": "all"}]
        ]
        table = pd.DataFrame(lines, columns=["", *(t(_HEADINGS[name]) for name in MEASURES)])
        caption = t("Agreement between annotators, with 95% intervals")
        cites = ("mccarthy2007", "krippendorff2004", "passonneau2006", "hesterberg2015")
        yield Exhibit("agreement", caption, table, cites)
    if len(by_pos) and by_pos["pairwise"].notna().any():
        chart = charts.agreement(by_pos.assign(pos=[_pos(pos, t) for pos in by_pos["pos"]]), "pairwise", t)
        yield Exhibit("agreement", t("Pairwise agreement, by part of speech"), chart)
    if growth := json.loads(release.text("saturation") or "[]"):
        chart = charts.saturation(pd.DataFrame(growth), t)
        yield Exhibit("saturation", t("Distinct substitutes as annotators are added"), chart)
    if ratings := release.facts.get("ratings"):
        rows = [(t(MEASURE_NAMES[m]), with_interval(t, ratings["agreement"][m])) for m in RATING_MEASURES]
        table = pd.DataFrame(rows, columns=[t("Measure"), t("Value")])
        yield Exhibit("agreement-ratings", t("Agreement between raters"), table, ("krippendorff2004",))


def _leaderboard(db: Database, release: Release, graded: bool, t: Translator) -> Iterator[Exhibit]:
    board, name = leaderboard.Board(db, release, graded), "leaderboard-graded" if graded else "leaderboard"
    ranking, rules, measure = board.ranking(), rule_sets.named(board.basis.rules), board.basis.measure
    shown = [measure, *rules.shown[:2], *(["gap"] if graded and "gap" in ranking else [])]
    labels = {one: t(rules.measures[one].label or one) for one in shown}
    named = zip(ranking["kind"], ranking["run"], strict=True)
    ranking["run"] = [t(OWN_NAMES[kind, run]) if (kind, run) in OWN_NAMES else run for kind, run in named]
    rows = [
        [
            row["rank"],
            row["run"],
            t(leaderboard.KINDS[row["kind"]]),
            with_interval(t, row[measure], row["low"], row["high"]),
            *(with_interval(t, row[other]) for other in labels if other != measure),
        ]
        for row in ranking.to_dict("records")
    ]
    table = pd.DataFrame(rows, columns=[t("Rank"), t("Run"), t("Kind"), *labels.values()], dtype=object)
    signature = board.scorer.signature.replace("|", " | ")
    cites = ("mccarthy2007", "fabre2014") * (rules.name == "semdis") + ("kishida2005",) * ("gap" in shown)
    yield Exhibit(name, t("Scores, with 95% intervals ({signature})", signature=signature), table, cites)
    dots = ranking.dropna(subset=measure).head(charts.MOST_ROWS)[["run", measure, "low", "high"]]
    chart = charts.intervals(dots.assign(series=""), labels[measure])
    yield Exhibit(name, t("The ranking by {measure}", measure=labels[measure]), chart)


def _pos(letter: str, t: Translator) -> str:
    return t("All") if letter == "all" else pos_name(t, letter)


def _references(keys: set[str]) -> str:
    entries = Path(__file__).with_name("references.bib").read_text("utf-8").strip().split("\n\n")
    return "\n\n".join(entry for entry in entries if re.split("[{,]", entry)[1] in keys) + "\n"
