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
        t("Sentences", "Phrases"),
        t("Where do annotators disagree most?", "Où les annotateurs divergent-ils le plus ?"),
    )
    found = visit.cached("by sentence", lambda: agreement.sentence_agreement(visit.sets))
    ranked = sorted(
        found, key=lambda s: (s.pairwise.value is None, s.pairwise.value, -(s.entropy.value or 0))
    )
    pairwise, entropy = t(*MEASURE_NAMES["pairwise"]), t("Entropy (bits)", "Entropie (bits)")
    points = [
        (f"{study.targets[s.sentence]} {s.sentence}", s.pairwise.value, s.entropy.value)
        for s in ranked
        if s.pairwise.value is not None
    ]
    if points:
        charts.scatter(points[:: 1 + (len(points) - 1) // _CHARTED], pairwise, entropy)
        st.caption(
            t(
                "Entropy is high when a sentence’s answers spread over many substitutes. Tick a row to open it.",
                "L’entropie est haute quand les réponses se dispersent sur beaucoup de substituts. "
                "Cochez une ligne pour l’ouvrir.",
            )
            + (
                t(" The chart shows an even sample.", " Le graphique montre un échantillon régulier.")
                if len(points) > _CHARTED
                else ""
            )
        )
    elif not study.answers:
        parts.nothing_yet(visit)
    columns = [
        t("Sentence", "Phrase"),
        t("Target", "Mot cible"),
        t("Answers", "Réponses"),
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
        item = st.text_input(t("Sentence id", "Identifiant de la phrase"), key="opened", width=200).strip()
        if item in study.active:
            _open(visit, study.active[item])
        else:
            parts.note(
                "info", t("No sentence in use has this id.", "Aucune phrase active n’a cet identifiant.")
            )
    _withdrawn(visit)


def _open(visit: Visit, sentence: Sentence) -> None:
    t, study = visit.t, visit.study
    with st.container(border=True):
        parts.sentences(visit, [sentence])
        kinds = {
            "none": t("none fits", "aucun ne convient"),
            "skip": t("skipped", "passée"),
            "report": t("reported", "signalée"),
        }
        rows = [
            (
                study.people[answer.person].name,
                ", ".join(study.lemmas(answer)),
                ", ".join(use.word.typed for use in study.uses(answer)),
                t("excluded", "exclu")
                if study.left_out(answer)
                else f"{kinds.get(answer.kind, '')} {answer.comment}".strip(),
            )
            for answer in study.answers
            if answer.sentence == sentence.n
        ]
        if rows:
            columns = [
                t("Annotator", "Annotateur"),
                t("Substitutes", "Substituts"),
                t("As typed", "Saisie"),
                t("Note", "Remarque"),
            ]
            parts.table(visit, "answers", columns, sorted(rows))
        controls.withdrawal(visit, sentence)


def _withdrawn(visit: Visit) -> None:
    t = visit.t
    if withdrawn := [sentence for sentence in visit.study.sentences.values() if sentence.withdrawn]:
        parts.section(t("Withdrawn sentences", "Phrases retirées"))
        sentence = controls.choose_sentence(visit, withdrawn, "withdrawn")
        if st.button(t("Put it back", "La remettre")):
            decisions.restore(visit.db, visit.person, sentence)
            controls.note_step(None)
            parts.done(
                t("The sentence is back, with its answers.", "La phrase est de retour, avec ses réponses.")
            )
