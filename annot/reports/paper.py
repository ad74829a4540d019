"""A release's tables, figures and references for a paper, with a LaTeX file that shows them all."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from importlib import resources
from typing import NamedTuple

import pandas as pd
from sqlite_utils import Database

from annot.agreement.tables import MEASURES, RATING_MEASURES
from annot.gold import releases
from annot.gold.releases import Release
from annot.locale import Message, Translator
from annot.reports import charts, datasheet, tables
from annot.reports.labels import MEASURE_NAMES, POS_NAMES, with_interval
from annot.scoring import rules as rule_sets
from annot.task import leaderboard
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
    exhibits = [*_corpus(db, release, t), *_agreement(release, t), *_leaderboards(db, release, t)]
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
    for graded in (False, True):
        if not release.gold(graded):
            continue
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
    by_pos = pd.DataFrame(json.loads(release.text("by_pos") or "[]"))
    if answers := release.facts.get("answers"):
        overall = answers["agreement"]
        lines = [
            [
                _pos(row["pos"], t),
                *(with_interval(t, row[m], row[f"{m}_low"], row[f"{m}_high"]) for m in MEASURES),
            ]
            for row in by_pos.to_dict("records")
            if row["pos"]
        ]
        lines.append(
            [t("All"), *(with_interval(t, overall[m], *overall["intervals"].get(m, ())) for m in MEASURES)]
        )
        table = pd.DataFrame(lines, columns=["", *(t(_HEADINGS[name]) for name in MEASURES)])
        caption = t("Agreement between annotators, with 95% intervals")
        cites = ("mccarthy2007", "krippendorff2004", "passonneau2006", "hesterberg2015")
        yield Exhibit("agreement", caption, table, cites)
    if len(by_pos) and by_pos["pos"].all() and by_pos["pairwise"].notna().any():
        chart = charts.agreement(by_pos, "pairwise", t)
        yield Exhibit("agreement", t("Pairwise agreement, by part of speech"), chart)
    if growth := json.loads(release.text("saturation") or "[]"):
        chart = charts.saturation(pd.DataFrame(growth), t)
        yield Exhibit("saturation", t("Distinct substitutes as annotators are added"), chart)
    if ratings := release.facts.get("ratings"):
        rows = [(t(MEASURE_NAMES[m]), with_interval(t, ratings["agreement"][m])) for m in RATING_MEASURES]
        table = pd.DataFrame(rows, columns=[t("Measure"), t("Value")])
        yield Exhibit("agreement-ratings", t("Agreement between raters"), table, ("krippendorff2004",))


def _leaderboards(db: Database, release: Release, t: Translator) -> Iterator[Exhibit]:
    for graded in (False, True):
        if not release.gold(graded):
            continue
        table = leaderboard.table(db, release, graded)
        rules, measure = rule_sets.named(table.attrs["rules"]), table.attrs["measure"]
        name = "leaderboard-graded" if graded else "leaderboard"
        shown = list(
            dict.fromkeys([measure, *rules.shown[:2], *(["gap"] if graded and "gap" in table else [])])
        )
        labels = [t(rules.measures[one].label or one) for one in shown]
        named = zip(table["kind"], table["run"], strict=True)
        table["run"] = [
            t(leaderboard.OWN_NAMES[key]) if key in leaderboard.OWN_NAMES else key[1] for key in named
        ]
        rows = [
            [
                None if pd.isna(row["rank"]) else row["rank"],
                row["run"],
                t(leaderboard.KINDS[row["kind"]]),
                with_interval(t, row[measure], row["low"], row["high"]),
                *(with_interval(t, row[other]) for other in shown[1:]),
            ]
            for row in table.to_dict("records")
        ]
        caption = t(
            "Scores, with 95% intervals ({signature})", signature=table.attrs["signature"].replace("|", " | ")
        )
        cites: tuple[str, ...] = ("mccarthy2007", "fabre2014") if rules.name == "semdis" else ()
        cites += ("kishida2005",) * ("gap" in shown)
        yield Exhibit(
            name,
            caption,
            pd.DataFrame(rows, columns=[t("Rank"), t("Run"), t("Kind"), *labels], dtype=object),
            cites,
        )
        dots = table.dropna(subset=measure).head(charts.MOST_ROWS)[["run", measure, "low", "high"]]
        yield Exhibit(
            name,
            t("The ranking by {measure}", measure=labels[0]),
            charts.intervals(dots.assign(series=""), labels[0]),
        )


def _pos(letter: str, t: Translator) -> str:
    return t(POS_NAMES[letter]) if letter in POS_NAMES else t("All")


def _references(keys: set[str]) -> str:
    entries = (
        resources.files("annot.reports").joinpath("references.bib").read_text("utf-8").strip().split("\n\n")
    )
    return "\n\n".join(entry for entry in entries if re.split("[{,]", entry)[1] in keys) + "\n"
