"""How far do raters agree, and on what do they not?"""

import streamlit as st

from annot.agreement import ratings
from annot.agreement import tables as agreement
from annot.agreement.reading import excerpt
from annot.gold import releases
from annot.locale import Message
from annot.reports import charts
from annot.reports.labels import MEASURE_NAMES
from annot.rounds.round import RATINGS
from annot.web.desk import parts, round_state, tables
from annot.web.desk.charts import choose_detail, draw, figures
from annot.web.desk.visit import Visit

_DISPUTED = 200
_FEW_RATINGS = 20
_MEANINGS = {
    "alpha_ordinal": Message("Agreement beyond chance, taking ratings as ranks: 0 is chance, 1 is perfect."),
    "alpha_interval": Message("The same, taking the steps of the scale as equal."),
    "spearman": Message("How alike two raters order the substitutes, whatever their severity."),
}


def show(visit: Visit) -> None:
    t, grading = visit.t, visit.grading
    parts.heading(t("Ratings"), t("How far do raters agree?"))
    if not grading.ratings:
        if grading.pairs and grading.settings.ratings_round == "open":
            parts.note("info", t("The second round is open, and nobody has given a rating yet."))
        else:
            parts.note("info", t("There are no ratings yet. Open the round under Pool, or import some."))
        return
    overall, tally = visit.cached("rating agreement", _ratings(visit).measured), ratings.tally(grading.given)
    figures(visit, overall, _MEANINGS)
    st.caption(
        t(
            "Substitutes to rate: {count:,}. Rated twice or more: {rated:,}. Rated 0 by all: {zero:,}. "
            "Never rated: {never:,}. Ratings still wanted: {left:,}.",
            count=tally["pairs"],
            rated=overall["rated"].item(),
            zero=tally["rated_zero"],
            never=tally["never_rated"],
            left=round_state.ahead(visit, RATINGS).left,
        )
    )
    details = {}
    if tally["ratings"]:
        parts.link(visit, "gold", t("See the graded gold"))
        details = {"raters": t("Raters"), "first": t("Against the first round")}
        details |= {"disputed": t("The most disputed substitutes")}
    else:
        parts.note("info", t("None of the ratings counts in the gold so far."))
    if any(grading.people[n].group for n in {rating.person for rating in grading.ratings}):
        details["group"] = t("By group of people")
    if details:
        views = {"raters": _raters, "first": _against_counts, "disputed": _disputed, "group": _groups}
        views[choose_detail(visit, details)](visit)


def _ratings(visit: Visit) -> ratings.Ratings:
    return visit.cached("ratings", lambda: ratings.Ratings(visit.grading.given))


def _raters(visit: Visit) -> None:
    t, raters, severity = visit.t, _ratings(visit).by_rater(), visit.t("Difference from the others")
    st.caption(t("A rater below 0 gives lower ratings than the others do to the same substitutes."))
    if raters["severity"].count():
        furthest = raters.loc[raters["severity"].abs().dropna().nlargest(charts.MOST_ROWS).index]
        rows = furthest.sort_values("severity")[["rater", "severity"]].assign(series="")
        draw(visit, charts.bars(rows, severity), "raters")
    few = raters.loc[(raters["ratings"] < _FEW_RATINGS) & raters["spearman"].notna(), "rater"]
    if len(few):
        parts.note(
            "warning",
            t(
                "Trust α rather than ρ for now: these raters gave fewer than {fewest} ratings, and weigh as much "
                "as anyone in ρ: {names}.",
                fewest=_FEW_RATINGS,
                names=", ".join(few.head(charts.MOST_ROWS)),
            ),
        )
    labels = {"rater": t("Rater"), "ratings": t("Ratings"), "severity": severity}
    tables.show(visit, "raters", raters, labels | {"spearman": t(MEASURE_NAMES["spearman"])})
    parts.link(visit, "annotators", t("Exclude or restore a rater"))


def _against_counts(visit: Visit) -> None:
    t = visit.t
    first = visit.cached("first gold", lambda: releases.counted_source(visit.db, visit.draft).name)
    if not (gold := visit.release(first).gold()):
        st.caption(
            t("There is no first gold to compare the ratings with. Collect answers, or import a gold.")
        )
        return
    if first:
        st.text(t("The counted gold is the imported one, from “{name}”.", name=first))
    table = visit.cached("ratings by count", lambda: ratings.by_count(visit.grading.pool, gold))
    if table.empty:
        st.caption(t("This gold has none of the rated sentences."))
        return
    labels = {"annotators": t("Annotators who gave the word"), "mean": t("Mean rating")}
    draw(visit, charts.line(table[list(labels)], labels["annotators"], labels["mean"]), "ratings-by-count")
    tables.show(visit, "ratings-by-count", table, labels | {"pairs": t("Substitutes")})


def _disputed(visit: Visit) -> None:
    t, grading = visit.t, visit.grading
    table = _ratings(visit).disputed(_DISPUTED)
    if table.empty:
        st.caption(t("No substitute has two different ratings."))
        return
    sentences = {sentence.id: sentence for sentence in grading.sentences.values()}
    labels = {
        "substitute": t("Substitute"),
        "item": t("Sentence"),
        "mean": t("Mean"),
        "spread": t("Standard deviation"),
        "given": t("Ratings"),
    }
    excerpts = [f"{item} · {excerpt(sentences[item], 40)}" for item in table["item"]]
    tables.show(visit, "disputed", table.assign(item=excerpts), labels)


def _groups(visit: Visit) -> None:
    t, people = visit.t, visit.grading.people.values()
    within = visit.cached("rater groups", lambda: agreement.of_ratings(visit.grading, "group"))
    within = agreement.labelled(within, people, visit.tongue)
    titles = {measure: t(MEASURE_NAMES[measure]) for measure in _MEANINGS}
    parts.section(t("Within each group"))
    tables.show(visit, "ratings-by-group", within, {"group": t("Group"), "rated": t("Substitutes")} | titles)
    if len(within) > 1:
        parts.section(t("Between groups"))
        between = visit.cached("between rater groups", lambda: agreement.between_groups(visit.grading))
        labels = {"first": t("Group"), "second": t("With"), "spearman": titles["spearman"]}
        between = agreement.labelled(between, people, visit.tongue)
        tables.show(visit, "ratings-between-groups", between, labels)
