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
        t("Pool"),
        t("Raters judge every substitute of the gold and of the runs, without knowing where it came from."),
    )
    if grading.pairs:
        st.write(
            t(
                "The pool holds **{count}** pairs; **{left}** ratings are still wanted.",
                count=len(grading.pool),
                left=grading.left,
            )
        )
        controls.round_state(visit, "ratings", grading.held)
    _rules(visit)
    if releases.every(visit.db):
        _plan(visit)
    else:
        parts.note(
            "info",
            t("A pool starts from a release. Make one under Releases."),
        )


def _rules(visit: Visit) -> None:
    t, now = visit.t, visit.settings
    with st.form("rules", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        raters = st.number_input(t("Raters per pair"), *settings.RANGES["raters"], now.raters, width=180)
        scale = st.text_input(t("Scale"), now.scale, disabled=bool(visit.grading.ratings), width=120)
        saved = st.form_submit_button(t("Apply"))
    if saved:
        controls.save_settings(visit, raters=raters, scale=scale.strip())


def _plan(visit: Visit) -> None:
    t = visit.t
    parts.section(t("Add to the pool") if visit.grading.pairs else t("Make the pool"))
    stored = {run.name: run for run in runs.every(visit.db) if not run.withdrawn}
    with st.container(horizontal=True):
        release = parts.choose_release(visit, t("Release"), "pool-release", live=False)
        depth = st.number_input(t("Guesses from each run"), 1, 100, 10, width=200)
    chosen = st.multiselect("Runs", list(stored), list(stored), placeholder=t("None: the gold alone"))

    def compute() -> pooling.Plan:
        pooled = [submissions.load(visit.db, stored[name]) for name in chosen]
        return pooling.plan(visit.db, visit.edition(release), pooled, depth)

    plan = visit.cached(("plan", release, depth, *chosen), compute, "ratings")
    with st.container(horizontal=True):
        st.metric(t("Pairs"), visit.number(plan.pairs, 0), border=True)
        st.metric(t("Not yet in the pool"), visit.number(plan.new_pairs, 0), border=True)
        st.metric(t("Hours of rating"), visit.number(plan.hours, 1), border=True)
    seconds = visit.number(plan.seconds_each, 1)
    basis = t("the median so far") if plan.measured else t("an assumption")
    st.caption(
        t(
            "All raters together, at {seconds} s a rating ({basis}). Opening this round closes the "
            "first one, because raters see other people’s substitutes. Annotators’ links then lead "
            "to rating.",
            seconds=seconds,
            basis=basis,
        )
    )
    if st.button(
        t("Add these pairs and open the round"),
        type="primary",
        disabled=not plan.new_pairs,
    ):
        pooling.open_round(visit.db, plan)
        parts.done(t("Pairs added: {new_pairs}.", new_pairs=plan.new_pairs))
