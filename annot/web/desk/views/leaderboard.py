"""Which runs do best, and is the difference real?"""

import streamlit as st

from annot.campaign import sentences
from annot.reports import charts
from annot.task import leaderboard, publication
from annot.task.leaderboard import Basis, Board
from annot.web.desk import actions, parts, ranking, tables
from annot.web.desk.charts import draw
from annot.web.desk.choices import choice
from annot.web.desk.views import baselines, results
from annot.web.desk.visit import Visit

_CHARTED = 30


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Leaderboard"), t("Which runs do best, and is the difference real?"))
    baselines.keep_up(visit)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        release = parts.choose_release(visit, t("Release"), "ranked-release", latest=True)
        graded, basis = ranking.choose(visit, release)
    chosen = visit.release(release)
    if not chosen.gold(graded):
        parts.nothing_yet(visit)
        return
    board = ranking.board(visit, release, graded, basis.rules)
    views = {"ranking": t("Ranking"), "groups": t("By group of sentences"), "two": t("Two runs")}
    if chosen.has("gold") and chosen.has("graded") and basis.rules not in ("semeval", "swords"):
        views["golds"] = t("The two golds")
    kept = visit.session.kept
    view = kept["leaderboard view"] = st.segmented_control(
        t("View"),
        views,
        default=kept["leaderboard view"] if kept.get("leaderboard view") in views else "ranking",
        required=True,
        format_func=views.__getitem__,
        key=f"view-{visit.tongue}",
        label_visibility="collapsed",
    )
    if view == "ranking" or not board.entries:
        ranking.draw(visit, release, graded, basis)
        _publication(visit, board, basis)
    elif view == "groups":
        _breakdown(visit, board, basis)
    elif view == "two":
        _two_runs(visit, board, basis)
    else:
        _two_golds(visit, release, basis)


def _publication(visit: Visit, board: Board, basis: Basis) -> None:
    t, shown = visit.t, results.published(visit)
    parts.section(t("Results for the teams"))
    if shown:
        parts.note(
            "info", f"{t('The teams see the ranking as it was published.')} {results.terms(visit, shown)}"
        )
        if actions.button(visit, t("Hide the results"), "hide-results"):
            with actions.attempt(visit):
                publication.set_published(visit.db, "")
                actions.done(visit, t("The results are hidden. Submissions stay closed."))
        with st.expander(t("What the teams see")):
            labels = {
                "rank": t("Rank"),
                "run": t("Run"),
                shown.basis.measure: ranking.label(visit, shown.basis),
            }
            tables.show(visit, f"published-{shown.release}", ranking.named(visit, shown.ranking), labels)
        return
    st.caption(
        t(
            "Publishing closes submissions, and freezes the ranking above with its gold and its measure. Teams see "
            "that ranking, and never the gold. Withdraw your own trial runs first."
        )
    )
    live = board.release.name is None
    if live:
        st.caption(t("The live gold can still change. To publish, choose a release above."))
    seen = ranking.ranked(visit, board, basis.measure)
    if press := actions.button(
        visit, t("Publish the results"), "publish", shown=seen, type="primary", disabled=live
    ):
        with actions.attempt(visit):
            publication.publish(visit.db, press.shown)
            actions.done(visit, t("The results are published, and submissions are closed."))


def _breakdown(visit: Visit, board: Board, basis: Basis) -> None:
    t, title = visit.t, ranking.label(visit, basis)
    columns = visit.cached("columns to group scores by", lambda: list(sentences.extra_columns(visit.db)))
    groupings = {"pos": t("Part of speech"), "word": t("Target word"), **{f"column:{c}": c for c in columns}}
    by = choice(visit, t("Group by"), groupings, "group-by", width=240)
    frame = ranking.named(
        visit,
        visit.cached(("groups", board, by, basis), lambda: board.breakdown(visit.db, by, basis.measure)),
    )
    frame["group"] = [(visit.pos(group) if by == "pos" else group) or "—" for group in frame["group"]]
    runs, groups = (frame[column].unique().tolist()[:_CHARTED] for column in ("label", "group"))
    cells = frame[frame["label"].isin(runs) & frame["group"].isin(groups)][
        ["label", "group", "score"]
    ].dropna()
    if len(cells):
        draw(visit, charts.heat_map(cells, runs, groups, title, ".2f"), "scores-by-group")
    labels = {"run": t("Run"), "group": t("Group"), "score": title, "sentences": t("Sentences")}
    tables.show(visit, "scores-by-group", frame, labels)


def _two_runs(visit: Visit, board: Board, basis: Basis) -> None:
    t = visit.t
    entries = {(entry.kind, entry.score.run): entry for entry in board.entries if entry.kind != "human"}
    if len(entries) < 2:
        parts.note("info", t("There are not two runs to compare yet."))
        return
    names, (left, right) = {pair: ranking.name_of(visit, *pair) for pair in entries}, st.columns(2)
    with left:
        a = choice(visit, t("Run A"), names, "run-a")
    with right:
        b = choice(visit, t("Run B"), names, "run-b", list(names)[1])
    frame, p_value = visit.cached(
        ("two runs", board, a, b, basis),
        lambda: board.side_by_side(visit.db, entries[a], entries[b], basis.measure),
    )
    gaps = frame["difference"]
    outcomes = {t("A is better"): gaps > 0, t("Level"): gaps == 0, t("B is better"): gaps < 0}
    bars = [(outcome, int(found.sum()), "") for outcome, found in outcomes.items()]
    draw(visit, charts.bars(bars, t("Sentences"), counts=True), "two-runs")
    if p_value is not None:
        st.caption(t("Paired test over target words: p = {p:.4f}", p=p_value))
    labels = {"item": t("Sentence"), "target": t("Target"), "a": "A", "b": "B", "difference": "A − B"}
    tables.show(
        visit, "two-runs", frame, labels | {"guesses_a": t("A’s guesses"), "guesses_b": t("B’s guesses")}
    )


def _two_golds(visit: Visit, release: str | None, basis: Basis) -> None:
    t, title = visit.t, ranking.label(visit, basis)
    counted, graded = (
        ranking.ranked(visit, ranking.board(visit, release, flag, basis.rules), basis.measure).ranking
        for flag in (False, True)
    )
    both, tau = leaderboard.two_golds(counted, graded, basis.measure)
    frame = ranking.named(visit, both)
    st.metric(t("Kendall’s τ"), t("undefined") if tau is None else visit.number(tau))
    st.caption(t("1: both golds rank the runs and baselines alike; 0: the rankings are unrelated."))
    scores = {
        "score_counted": t("{measure}, gold", measure=title),
        "score_graded": t("{measure}, graded gold", measure=title),
    }
    draw(visit, charts.scatter(frame[["label", *scores]], *scores.values()), "two-golds")
    ranks = {"rank_counted": t("Rank, gold"), "rank_graded": t("Rank, graded gold")}
    tables.show(visit, "two-golds", frame, {"run": t("Run"), **scores, **ranks})
