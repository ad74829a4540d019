"""On which sentences do annotators disagree most?"""

import streamlit as st

from annot import agreement
from annot.reports.labels import MEASURE_NAMES
from annot.review import decisions
from annot.web.desk import charts, controls, parts
from annot.web.desk.visit import Visit
from db.sentences import Sentence

_CHARTED = 2000


def show(visit: Visit) -> None:
    t, study = visit.t, visit.study
    parts.heading(
        t("Sentences"),
        t("Where do annotators disagree most?"),
    )
    found = visit.cached("by sentence", lambda: agreement.sentence_agreement(visit.sets))
    ranked = sorted(
        found, key=lambda s: (s.pairwise.value is None, s.pairwise.value, -(s.entropy.value or 0))
    )
    pairwise, entropy = t(MEASURE_NAMES["pairwise"]), t("Entropy (bits)")
    points = [
        (f"{study.targets[s.sentence]} {s.sentence}", s.pairwise.value, s.entropy.value)
        for s in ranked
        if s.pairwise.value is not None
    ]
    if points:
        charts.scatter(points[:: 1 + (len(points) - 1) // _CHARTED], pairwise, entropy)
        st.caption(
            t(
                "Entropy is high when a sentence’s answers spread over many substitutes. Tick a row "
                "to open it."
            )
            + (t(" The chart shows an even sample.") if len(points) > _CHARTED else "")
        )
    elif not study.answers:
        parts.nothing_yet(visit)
    columns = [
        t("Sentence"),
        t("Target"),
        t("Answers"),
        pairwise,
        entropy,
        "Mode",
    ]
    rows = [
        (s.sentence, study.targets[s.sentence], s.answers, s.pairwise.value, s.entropy.value, s.mode)
        for s in ranked
    ]
    row = parts.table(visit, "sentences", columns, rows, pick=True)
    if ranked:
        # Ranks move as answers come in, so a tick opens a sentence once and the id then stays.
        if row != st.session_state.get("ticked") or "opened" not in st.session_state:
            st.session_state.update(ticked=row, opened=ranked[min(row or 0, len(ranked) - 1)].sentence)
        item = st.text_input(t("Sentence id"), key="opened", width=200).strip()
        if item in study.active:
            _open(visit, study.active[item])
        else:
            parts.note("info", t("No sentence in use has this id."))
    _withdrawn(visit)


def _open(visit: Visit, sentence: Sentence) -> None:
    t, study = visit.t, visit.study
    with st.container(border=True):
        parts.sentences(visit, [sentence])
        kinds = {
            "none": t("none fits"),
            "skip": t("skipped"),
            "report": t("reported"),
        }
        rows = [
            (
                study.people[answer.person].name,
                ", ".join(study.lemmas(answer)),
                ", ".join(use.word.typed for use in study.uses(answer)),
                t("excluded")
                if study.left_out(answer)
                else f"{kinds.get(answer.kind, '')} {answer.comment}".strip(),
            )
            for answer in study.answers
            if answer.sentence == sentence.n
        ]
        if rows:
            columns = [
                t("Annotator"),
                t("Substitutes"),
                t("As typed"),
                t("Note"),
            ]
            parts.table(visit, "answers", columns, sorted(rows))
        controls.withdrawal(visit, sentence)


def _withdrawn(visit: Visit) -> None:
    t = visit.t
    if withdrawn := [sentence for sentence in visit.study.sentences.values() if sentence.withdrawn]:
        parts.section(t("Withdrawn sentences"))
        sentence = controls.choose_sentence(visit, withdrawn, "withdrawn")
        if st.button(t("Put it back", context="sentence")):
            decisions.restore(visit.db, visit.person, sentence)
            controls.note_step(None)
            parts.done(t("The sentence is back, with its answers."))
