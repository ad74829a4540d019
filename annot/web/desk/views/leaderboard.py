"""Which runs do best, and is the difference real?"""

import streamlit as st

from annot.scoring.scores import Grouping, Measure, breakdown
from annot.scoring.significance import compare_runs
from annot.task import leaderboard
from annot.task.leaderboard import Entry
from annot.web.desk import charts, controls, parts, ranking
from annot.web.desk.visit import Visit

_CHARTED = 30


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Leaderboard"),
        t("Which runs do best, and is the difference real?"),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        release = parts.choose_release(visit, t("Release"), "ranked-release", latest=True)
        graded, measure = ranking.choose(visit, release)
    entries = ranking.entries(visit, release, graded)
    if not entries:
        parts.nothing_yet(visit)
        return
    views = {
        "ranking": t("Ranking"),
        "pos": t("By part of speech"),
        "word": t("By target word"),
        "two": t("Two runs"),
    }
    if visit.edition(release).gold() and visit.edition(release).gold(graded=True):
        views["golds"] = t("The two golds")
    view = st.segmented_control(
        t("View"),
        views,
        default="ranking",
        required=True,
        format_func=views.__getitem__,
        key="view",
        label_visibility="collapsed",
    )
    if view == "ranking":
        ranking.draw(visit, release, graded, measure)
        _publication(visit, release)
    elif view == "two":
        _two_runs(visit, entries, measure)
    elif view == "golds":
        _two_golds(visit, release, measure)
    else:
        _breakdown(visit, entries, "pos" if view == "pos" else "word", measure)


def _publication(visit: Visit, release: str | None) -> None:
    t, published = visit.t, visit.settings.published
    parts.section(t("Results for participants"))
    if published:
        parts.note(
            "info",
            t("Participants see the ranking against {published}.", published=published),
        )
        if st.button(t("Hide the results")):
            controls.save_settings(visit, published="")
        return
    st.caption(
        t(
            "Publishing closes submissions and shows participants this ranking, not the gold. It "
            "needs a release."
        )
    )
    if st.button(t("Publish the results"), type="primary", disabled=release is None):
        controls.save_settings(visit, published=release)


def _breakdown(visit: Visit, entries: list[Entry], by: Grouping, measure: Measure) -> None:
    systems = sorted(
        (e for e in entries if e.kind != "ceiling"), key=lambda e: -(getattr(e.score.figures, measure) or 0)
    )
    rows = [
        (
            ranking.name_of(visit, entry),
            visit.pos(group) if by == "pos" else group,
            getattr(figures, measure),
            figures.items,
        )
        for entry in systems
        for group, figures in sorted(breakdown(entry.score, by).items())
    ]
    names, groups = (list(dict.fromkeys(str(row[side]) for row in rows))[:_CHARTED] for side in (0, 1))
    cells = [row[:3] for row in rows if row[0] in names and row[1] in groups and row[2] is not None]
    if cells:
        charts.heat_map(cells, names, groups, measure, ".2f")
    parts.table(
        visit,
        f"scores-by-{by}",
        ["Run", visit.t("Group"), measure, visit.t("Sentences")],
        rows,
    )


def _two_runs(visit: Visit, entries: list[Entry], measure: Measure) -> None:
    t, named = visit.t, {ranking.name_of(visit, entry): entry.score for entry in entries}
    left, right = st.columns(2)
    a, b = (
        named[left.selectbox("Run A", list(named), key="a")],
        named[right.selectbox("Run B", list(named), 1, key="b")],
    )
    pairs = [
        (x, y, getattr(x, measure), getattr(y, measure))
        for x, y in zip(a.sentences, b.sentences, strict=True)
    ]
    rows = [
        (x.item, x.target, p, q, p - q, " ; ".join(x.guesses[:10]), " ; ".join(y.guesses[:10]))
        for x, y, p, q in pairs
        if p is not None and q is not None
    ]
    outcomes = [
        (t("A is better"), sum(r[4] > 0 for r in rows), ""),
        (t("Level"), sum(r[4] == 0 for r in rows), ""),
        (t("B is better"), sum(r[4] < 0 for r in rows), ""),
    ]
    charts.bars(outcomes, t("Sentences"), counts=True)
    if (p_value := compare_runs([a, b], measure).p_values[0][1]) is not None:
        st.caption(t("Paired test over target words: p = ") + visit.number(p_value, 4))
    columns = [
        t("Sentence"),
        t("Target"),
        "A",
        "B",
        "A − B",
        t("A’s guesses"),
        t("B’s guesses"),
    ]
    parts.table(visit, "two-runs", columns, sorted(rows, key=lambda row: -abs(row[4])))


def _two_golds(visit: Visit, release: str | None, measure: Measure) -> None:
    t = visit.t
    counted, graded = (ranking.entries(visit, release, flag) for flag in (False, True))
    tau = leaderboard.ranking_change(counted, graded, measure)
    st.metric(t("Kendall’s τ"), t("undefined") if tau is None else visit.number(tau))
    st.caption(t("1: both golds rank the runs and baselines alike; 0: the rankings are unrelated."))
    first, second = (
        {ranking.name_of(visit, s.entry): s for s in leaderboard.standings(found, measure) if s.rank}
        for found in (counted, graded)
    )
    rows = [
        (name, s.value, second[name].value, s.rank, second[name].rank)
        for name, s in first.items()
        if name in second
    ]
    titles = [f"{measure}, gold", f"{measure}, {t('graded gold')}"]
    charts.scatter([row[:3] for row in rows], *titles)
    parts.table(
        visit,
        "two-golds",
        ["Run", *titles, t("Rank, gold"), t("Rank, graded gold")],
        rows,
    )
