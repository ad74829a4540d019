"""What will raters judge, and how long will it take?"""

import streamlit as st

from annot.campaign import settings
from annot.rounds import pooling
from annot.task import submissions
from annot.web.desk import controls, parts
from annot.web.desk.visit import Visit
from db import releases, runs


def show(visit: Visit) -> None:
    t, grading = visit.t, visit.grading
    parts.heading(
        t("Pool", "Lot à noter"),
        t(
            "Raters judge every substitute of the gold and of the runs, without knowing where it came from.",
            "Les juges notent chaque substitut du gold et des runs, sans savoir d’où il vient.",
        ),
    )
    if grading.pairs:
        st.write(
            t(
                f"The pool holds **{len(grading.pool)}** pairs; **{grading.left}** ratings are still wanted.",
                f"Le lot compte **{len(grading.pool)}** paires ; **{grading.left}** notes sont encore attendues.",
            )
        )
        controls.round_state(visit, "ratings", grading.held)
    _rules(visit)
    if releases.every(visit.db):
        _plan(visit)
    else:
        parts.note(
            "info",
            t(
                "A pool starts from a release. Make one under Releases.",
                "Un lot part d’une version figée. Créez-en une (Versions).",
            ),
        )


def _rules(visit: Visit) -> None:
    t, now = visit.t, visit.settings
    with st.form("rules", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        raters = st.number_input(
            t("Raters per pair", "Juges par paire"), *settings.RANGES["raters"], now.raters, width=180
        )
        scale = st.text_input(
            t("Scale", "Échelle"), now.scale, disabled=bool(visit.grading.ratings), width=120
        )
        saved = st.form_submit_button(t("Apply", "Appliquer"))
    if saved:
        controls.save_settings(visit, raters=raters, scale=scale.strip())


def _plan(visit: Visit) -> None:
    t = visit.t
    parts.section(
        t("Add to the pool", "Compléter le lot")
        if visit.grading.pairs
        else t("Make the pool", "Constituer le lot")
    )
    stored = {run.name: run for run in runs.every(visit.db) if not run.withdrawn}
    with st.container(horizontal=True):
        release = parts.choose_release(visit, t("Release", "Version"), "pool-release", live=False)
        depth = st.number_input(t("Guesses from each run", "Propositions par run"), 1, 100, 10, width=200)
    chosen = st.multiselect(
        "Runs", list(stored), list(stored), placeholder=t("None: the gold alone", "Aucun : le gold seul")
    )

    def compute() -> pooling.Plan:
        pooled = [submissions.load(visit.db, stored[name]) for name in chosen]
        return pooling.plan(visit.db, visit.edition(release), pooled, depth)

    plan = visit.cached(("plan", release, depth, *chosen), compute, "ratings")
    with st.container(horizontal=True):
        st.metric(t("Pairs", "Paires"), visit.number(plan.pairs, 0), border=True)
        st.metric(
            t("Not yet in the pool", "Pas encore dans le lot"), visit.number(plan.new_pairs, 0), border=True
        )
        st.metric(t("Hours of rating", "Heures de notation"), visit.number(plan.hours, 1), border=True)
    seconds = visit.number(plan.seconds_each, 1)
    basis = (
        t("the median so far", "la médiane observée")
        if plan.measured
        else t("an assumption", "une hypothèse")
    )
    st.caption(
        t(
            f"All raters together, at {seconds} s a rating ({basis}). Opening this round closes the first one, "
            "because raters see other people’s substitutes. Annotators’ links then lead to rating.",
            f"Tous juges confondus, à {seconds} s par note ({basis}). Ouvrir ce tour clôt le premier, car les "
            "juges voient les substituts des autres. Les liens des annotateurs mènent alors à la notation.",
        )
    )
    if st.button(
        t("Add these pairs and open the round", "Ajouter ces paires et ouvrir le tour"),
        type="primary",
        disabled=not plan.new_pairs,
    ):
        pooling.open_round(visit.db, plan)
        parts.done(t(f"Pairs added: {plan.new_pairs}.", f"Paires ajoutées : {plan.new_pairs}."))
