"""What will raters judge, and how long will it take?"""

import streamlit as st

from annot.campaign import aside, settings
from annot.gold import releases
from annot.rounds.round import RATINGS
from annot.task import pooling
from annot.web.desk import actions, controls, parts, round_state, tables
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t, ahead = visit.t, round_state.ahead(visit, RATINGS)
    parts.heading(
        t("Pool"),
        t("Raters judge every substitute of the gold and of the runs, without knowing where it came from."),
    )
    if ahead.coverage:
        with st.container(horizontal=True):
            st.metric(t("Pairs in the pool"), visit.number(len(ahead.coverage), 0), border=True)
            st.metric(t("Ratings"), visit.number(sum(ahead.coverage.values()), 0), border=True)
            st.metric(t("Ratings still wanted"), visit.number(ahead.left, 0), border=True)
        round_state.show(visit, RATINGS)
    _rules(visit)
    if releases.names(visit.db):
        parts.section(t("Add to the pool") if ahead.coverage else t("Make the pool"))
        _plan(visit)
    else:
        parts.note("info", t("A pool starts from a release. Make one under Releases."))
        parts.link(visit, "releases", t("Releases"))
    round_state.in_hand(visit, RATINGS)
    _unrated(visit)


def _rules(visit: Visit) -> None:
    t, form = visit.t, controls.SettingsForm(visit, "rating-rules")
    with st.form("rating-rules", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        form.number("raters", t(settings.NAMES["raters"]), width=180)
        quota = t("The same quota holds in both rounds.")
        form.number("per_person", t("Pairs per rater"), zero=t("No limit"), help=quota, width=180)
        form.text("scale", t("Scale"), disabled=RATINGS.log.exists(visit.db), width=120)
        form.save(t("Apply"))


def _plan(visit: Visit) -> None:
    t, kept = visit.t, visit.session.kept
    names = pooling.run_names(visit.db)
    with st.container(horizontal=True):
        release = parts.choose_release(visit, t("Release"), "pool-release", live=False)
        depth = st.number_input(
            t("Guesses from each run"),
            value=kept.setdefault("pool-depth", visit.settings.pool_depth),
            step=1,
            key="pool-depth",
            persist_state="session",
            width=200,
        )
    chosen = st.multiselect(
        t("Runs"),
        names,
        names,
        key="pool-runs",
        placeholder=t("None: the gold alone"),
        persist_state="session",
    )
    label = t("Count the pairs (a few seconds on a campaign of this size)")
    if aside.is_large(visit.db) and not st.toggle(label, key="count-pairs"):
        return
    with actions.attempt(visit):
        settings.check("pool_depth", depth)
        choice = ("plan", release, depth, *chosen)
        plan = visit.cached(
            choice, lambda: aside.run(visit.db, visit.site.path, pooling.plan, release, chosen, depth)
        )
        _preview(visit, plan)
        # Named after the choice, so that a click on the way to another one adds nothing.
        label, name = t("Add these pairs and open the round"), f"pool-{hash(choice)}"
        if press := actions.button(
            visit, label, name, shown=plan, type="primary", disabled=not plan.new_pairs
        ):
            added = pooling.open_round(visit.db, press.shown)
            kept.pop("pool-depth")
            actions.done(
                visit,
                t.plural(
                    "{count:,} pair added. The round is open.",
                    "{count:,} pairs added. The round is open.",
                    count=added,
                ),
            )


def _preview(visit: Visit, plan: pooling.Plan) -> None:
    t = visit.t
    with st.container(horizontal=True):
        st.metric(t("Pairs"), visit.number(plan.pairs, 0), border=True)
        st.metric(t("Not yet in the pool"), visit.number(plan.new_pairs, 0), border=True)
        st.metric(t("Hours of rating"), visit.number(plan.hours, 1), border=True)
    pace = (
        t("All raters together, at the median so far of {seconds:.1f} s a rating.", seconds=plan.seconds_each)
        if plan.measured
        else t("All raters together, assuming {seconds:.1f} s a rating.", seconds=plan.seconds_each)
    )
    effect = t(
        "Opening this round closes the first one, because raters see other people’s substitutes. "
        "Annotators’ links then lead to rating."
    )
    st.caption(f"{pace} {effect}")


def _unrated(visit: Visit) -> None:
    t, frame = visit.t, visit.cached("unrated", lambda: pooling.unrated(visit.db))
    if frame.empty:
        return
    parts.section(t("Pairs that nobody has rated"))
    st.caption(t("Tick the ones to take out of the pool, or remove them all and add a smaller choice."))
    labels = {"item": t("Sentence"), "target": t("Target"), "substitute": t("Substitute")}
    ticked = tables.pick(visit, "unrated", frame, labels, by="pair", several=True)
    chosen = ticked or frame["pair"].tolist()
    label = t.plural("Remove {count:,} unrated pair", "Remove {count:,} unrated pairs", count=len(chosen))
    if press := actions.button(visit, label, f"unpool-{hash(tuple(ticked))}", shown=chosen):
        with actions.attempt(visit):
            removed = pooling.remove(visit.db, press.shown)
            actions.done(
                visit, t.plural("{count:,} pair removed.", "{count:,} pairs removed.", count=removed)
            )
