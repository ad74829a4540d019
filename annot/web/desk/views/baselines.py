"""What do simple methods score, and how high can a score go?"""

import streamlit as st

from annot.reports.catalogue import Request
from annot.task import baselines, leaderboard
from annot.web.desk import controls, parts, ranking
from annot.web.desk.visit import Visit
from db import word_lists


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        "Baselines",
        t("What do simple methods score, and how high can a score go?"),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        release = parts.choose_release(visit, t("Release"), "baseline-release", latest=True)
        graded, measure = ranking.choose(visit, release)
    has_gold = bool(visit.edition(release).gold(graded))
    _methods(visit, release, has_gold)
    if has_gold:
        ranking.draw(visit, release, graded, measure, submitted=False)
    else:
        parts.nothing_yet(visit)
    if visit.study.gold and st.toggle(t("Ceiling: each annotator against the others")):
        _annotators(visit)
    _lists(visit)


def _methods(visit: Visit, release: str | None, has_gold: bool) -> None:
    t = visit.t
    meanings = {
        "random": t("The target’s synonyms, in a fixed random order."),
        "frequency": t("Its synonyms, most frequent first: SemDis’s recipe."),
        "walk": t("A random walk over the graph of synonyms."),
    }
    available = {run.name for _, run in ranking.field(visit, submitted=False)}
    for column, (method, meaning) in zip(st.columns(3), meanings.items(), strict=True):
        with column, parts.attempt(visit):
            if method not in available:
                baselines.baseline(visit.db, method)  # Says what is missing.
            parts.download(
                visit,
                method,
                f"baseline-{method}",
                Request("baseline", release=release, method=method, gold_sentences=has_gold),
            )
            st.caption(meaning)


def _annotators(visit: Visit) -> None:
    t = visit.t
    scores = visit.cached("against others", lambda: list(leaderboard.annotators_against_others(visit.study)))
    rows = [(score.run, score.figures.items, score.figures.best, score.figures.oot) for score in scores]
    parts.table(
        visit,
        "annotator-ceilings",
        [t("Annotator"), t("Sentences"), "best", "oot"],
        rows,
    )
    st.caption(
        t(
            "Against the live gold without their own answers. People give one to three words and "
            "systems ten, so only best compares: oot rewards a long list."
        )
    )


def _lists(visit: Visit) -> None:
    t, now = visit.t, visit.settings
    parts.section(t("Your own lists"))
    kinds = {"synonyms": t("Synonyms"), "frequencies": t("Frequencies")}
    for found in word_lists.every(visit.db):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{kinds[found.kind]} · {found.name}")
            if st.button(t("Remove"), key=f"list-{found.n}"):
                baselines.remove_list(visit.db, found)
                parts.done(t("Removed."))
    if now.language == "fr":
        bundled = st.toggle(
            t("Use the bundled French thesaurus too"),
            now.bundled_thesaurus,
        )
        if bundled != now.bundled_thesaurus:
            controls.save_settings(visit, bundled_thesaurus=bundled)
    hint = t("Synonyms: MyThes, Open Multilingual Wordnet, or two columns. Frequencies: a word and a number.")
    kind = st.radio(
        t("The list holds"),
        list(kinds),
        format_func=kinds.__getitem__,
        horizontal=True,
        help=hint,
    )
    upload = st.file_uploader(t("File"), key=parts.fresh_key("list"))
    if upload and st.button(t("Add this list"), type="primary"):
        with parts.attempt(visit):
            count = baselines.add_list(visit.db, kind, parts.uploaded(upload))
            parts.clear("list")
            parts.done(t("Entries added: {count}.", count=count))
