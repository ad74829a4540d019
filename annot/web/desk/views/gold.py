"""What is in the gold, and where does each entry come from?"""

import streamlit as st

from annot.campaign.settings import RANGES
from annot.reports import catalogue
from annot.review import queue
from annot.web.desk import charts, controls, decisions, parts
from annot.web.desk.visit import Visit
from db.sentences import Sentence
from exports.gold import GoldLine, item_order


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        "Gold",
        t("What is in it, and where does each entry come from?"),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        release = parts.choose_release(visit, t("Release"), "gold-release")
        edition = visit.edition(release)
        graded = bool(edition.gold(graded=True)) and (not edition.gold() or st.toggle(t("Graded gold")))
        lines = edition.gold(graded)
        if lines:
            part = "graded" if graded else "gold"
            parts.download(
                visit,
                t("Gold file"),
                part,
                catalogue.Request(part, release=release),
                primary=True,
            )
    traced = release is None and not graded
    if traced and visit.study.answers:
        _options(visit)
        parts.warnings(visit, catalogue.gold_warnings(visit.study, len(visit.doubts)))
    if not lines and not visit.study.answers:
        parts.nothing_yet(visit)
        return
    if sentences := controls.choose_target(visit):
        sentence = controls.choose_sentence(visit, sentences, f"sentence-{sentences[0].target}")
        with st.container(border=True):
            _entry(visit, sentence, next((line for line in lines if line.item == sentence.id), None), graded)
            if traced:
                _trace(visit, sentence)
    parts.section(t("The whole gold"))
    entries = sum(len(line.weights) for line in lines)
    st.caption(t("{count} sentences, {entries} entries.", count=len(lines), entries=entries))
    rows = visit.cached(
        ("gold rows", release, graded),
        lambda: [_row(line) for line in sorted(lines, key=lambda line: item_order(line.item))],
    )
    parts.table(
        visit,
        "gold-table",
        [t("Sentence"), t("Target"), t("Substitutes")],
        rows,
    )


def _heaviest_first(line: GoldLine) -> list[tuple[str, float]]:
    return sorted(line.weights, key=lambda entry: (-entry[1], entry[0]))


def _row(line: GoldLine) -> tuple[str, str, str]:
    return line.item, line.target, "; ".join([f"{word} {weight:g}" for word, weight in _heaviest_first(line)])


def _options(visit: Visit) -> None:
    t, now = visit.t, visit.settings
    with st.form("options", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        least = st.number_input(
            t("Annotators per entry, at least"),
            *RANGES["min_judges"],
            now.min_judges,
            width=240,
        )
        single = st.toggle(t("Single words only"), now.single_words)
        saved = st.form_submit_button(t("Apply"))
    if saved:
        controls.save_settings(visit, min_judges=least, single_words=single)


def _entry(visit: Visit, sentence: Sentence, line: GoldLine | None, graded: bool) -> None:
    t = visit.t
    parts.sentences(visit, [sentence])
    if line is None:
        st.caption(t("This gold has no substitute for this sentence."))
        return
    title = t("Mean rating") if graded else t("Annotators")
    charts.bars([(*entry, "") for entry in _heaviest_first(line)[:30]], title, counts=not graded)


def _trace(visit: Visit, sentence: Sentence) -> None:
    t, study = visit.t, visit.study
    in_gold = dict(study.gold_line(sentence.id, study.sets[sentence.id].values()).weights)
    statuses = {
        "counted": t("counted"),
        "target": t("the target itself"),
        "repeat": t("repeat"),
        "rejected": t("rejected"),
        "excluded": t("annotator excluded"),
    }
    filtered = t("left out by the options")
    uses = sorted(
        queue.uses_in(study, [sentence.n]),
        key=lambda use: (-in_gold.get(use.lemma or "", 0), use.lemma or ""),
    )
    rows = [
        (
            use.lemma,
            study.people[use.answer.person].name,
            use.word.typed,
            use.word.lemma,
            filtered if use.status == "counted" and use.lemma not in in_gold else statuses[use.status],
            " ; ".join(decisions.describe(visit, decision) for decision in use.decisions),
        )
        for use in uses
    ]
    if rows:
        columns = [
            t("Entry"),
            t("Annotator"),
            t("As typed"),
            t("Lemma when saved"),
            t("Status"),
            t("Decisions"),
        ]
        parts.table(visit, "trace", columns, rows)
