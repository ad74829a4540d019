"""What is in the gold, and where does each entry come from?"""

import streamlit as st

from annot.agreement.reading import excerpt
from annot.campaign import aside
from annot.gold import releases
from annot.gold.releases import Release
from annot.reports import charts, standing, tables
from annot.reports.catalogue import Request
from annot.review import log
from annot.web.desk import controls, downloads, parts
from annot.web.desk import tables as shown
from annot.web.desk.charts import draw
from annot.web.desk.visit import Visit

_BARS = 30


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Gold"), t("What is in it, and where does each entry come from?"))
    unanswered = not standing.has_answers(visit.db)  # Its gold, if it has one, was imported.
    # People pass through this page on their way to Releases, and must not wait for a large campaign to be read.
    large = aside.is_large(visit.db) and not unanswered
    label = t("Work out the live gold (a few seconds on a campaign of this size)")
    if large and not releases.latest(visit.db) and not st.toggle(label, key="live", persist_state="session"):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = parts.choose_release(visit, t("Release"), "gold-release", latest=unanswered or large)
        release = visit.release(name)
        graded = release.has("graded") and (
            not release.has("gold") or st.toggle(t("Graded gold"), key="graded")
        )
        _downloads(visit, release, "graded" if graded else "gold")
    traced = release.name is None and not graded
    if traced and not any(visit.study.sets.values()):
        parts.nothing_yet(visit)
        return
    if traced:
        _options(visit)
    downloads.warn(visit, release.name, graded)
    _sentence(visit, release, graded, traced)
    parts.section(t("The whole gold"))
    gold = release.gold(graded)
    entries = sum(len(line.weights) for line in gold)
    st.caption(t("Sentences: {sentences:,}. Entries: {entries:,}.", sentences=len(gold), entries=entries))
    table = visit.cached(("gold table", release.name, graded), lambda: tables.of_gold_by_sentence(gold))
    labels = {"item": t("Sentence"), "target": t("Target"), "substitutes": t("Substitutes")}
    shown.show(visit, Request("gold", release=release.name).stem("gold-table"), table, labels)


def _downloads(visit: Visit, release: Release, part: str) -> None:
    t = visit.t
    latest = None if release.name else releases.latest(visit.db)
    frozen = latest is not None and visit.release(latest).has(part)
    if frozen:
        downloads.button(
            visit, t("Gold file of the latest release"), Request(part, release=latest), primary=True
        )
    if release.has(part):
        label = t("Live gold file") if frozen else t("Gold file")
        downloads.button(visit, label, Request(part, release=release.name), primary=not frozen)


def _options(visit: Visit) -> None:
    t, form = visit.t, controls.SettingsForm(visit, "gold-options")
    with st.form("options", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        form.number("min_judges", t("Annotators per entry, at least"), width=240)
        form.toggle("single_words", t("Leave out phrases"), help=t("Words with a hyphen stay."))
        form.save(t("Apply"))


def _sentence(visit: Visit, release: Release, graded: bool, traced: bool) -> None:
    t = visit.t
    by_target = visit.cached(("by target", release.name), lambda: releases.by_target(visit.db, release))
    target = st.selectbox(t("Target word"), list(by_target), key="target", persist_state="session")
    shown_as = {f"{sentence.id} · {excerpt(sentence, 40)}": sentence for sentence in by_target[target]}
    sentence = shown_as[st.selectbox(t("Sentence"), list(shown_as), key=f"sentence-{target}")]
    line = next((line for line in release.gold(graded) if line.item == sentence.id), None)
    with st.container(border=True):
        parts.sentences(visit, [sentence])
        if line is None:
            st.caption(t("This gold has no substitute for this sentence."))
        else:
            bars = [(word, weight, "") for word, weight in tables.heaviest_first(line)[:_BARS]]
            title = t("Mean rating") if graded else t("Annotators")
            draw(visit, charts.bars(bars, title, counts=not graded), "substitutes")
        if traced:
            _trace(visit, sentence.n)


def _trace(visit: Visit, sentence: int) -> None:
    t, study = visit.t, visit.study
    table = tables.of_trace(study, study.sentences[sentence])
    if table.empty:
        return
    statuses = {
        "counted": t("counted"),
        "target": t("the target itself"),
        "repeat": t("repeat"),
        "rejected": t("rejected"),
        "excluded": t("annotator excluded"),
        "group": t("group outside the gold"),
        "filtered": t("left out by the options"),
    }
    table["status"] = table["status"].map(statuses)
    table["decisions"] = ["; ".join(t(log.describe(study, d)) for d in found) for found in table["decisions"]]
    labels = {
        "entry": t("Entry"),
        "annotator": t("Annotator"),
        "group": t("Group"),
        "typed": t("As typed"),
        "lemma": t("Lemma when saved"),
        "status": t("Status"),
        "decisions": t("Decisions"),
    }
    shown.show(visit, "trace", table, {name: label for name, label in labels.items() if name in table})
