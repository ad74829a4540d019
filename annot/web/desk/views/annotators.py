"""Does any annotator stand out?"""

import streamlit as st

from annot import agreement
from annot.agreement import AnnotatorAgreement, figures
from annot.reports.labels import MEASURE_NAMES
from annot.review import decisions
from annot.rounds.progress import progress
from annot.web.desk import charts, controls, parts
from annot.web.desk.visit import Visit
from db.people import Person

_CHARTED = 25


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Annotators"), t("Does anyone stand out?"))
    contributions = [
        c for c in visit.cached("progress", lambda: progress(visit.study)).contributions if c.answered
    ]
    if not contributions:
        parts.nothing_yet(visit)
        return
    ranked = visit.cached("annotators", lambda: agreement.annotator_agreement(visit.sets))
    for one in (one for one in ranked if one.flagged):
        _flag(visit, one)
    _charts(visit, [one for one in ranked if one.pairwise.value is not None][-_CHARTED:])
    found = {one.annotator: one for one in ranked}
    order = {name: place for place, name in enumerate(found)}
    rows = []
    for c in sorted(contributions, key=lambda c: order.get(c.person.name, len(order))):
        own = found.get(c.person.name)
        status = t("excluded") if c.person.excluded else t("stands out") if own and own.flagged else ""
        rows.append(
            (
                c.person.name,
                status,
                c.answered,
                own and own.pairwise.value,
                c.words_per_answer,
                c.none_rate,
                c.flagged_rate,
                c.median_seconds,
            )
        )
    columns = [
        *(
            t("Annotator"),
            t("Status"),
            t("Answers"),
            t("Agreement"),
        ),
        *(
            t("Words per answer"),
            t("“None fits”"),
            t("Flagged words"),
        ),
        t("Median seconds"),
    ]
    parts.table(visit, "annotators", columns, rows)
    st.caption(
        t(
            "Agreement is pairwise, with everyone else. “None fits” is a share of answers. Flagged "
            "words is the share of words that were unknown, ambiguous, phrases or of another part of "
            "speech."
        )
    )
    _exclusion(visit, {c.person.name: c.person for c in contributions})


def _flag(visit: Visit, one: AnnotatorAgreement) -> None:
    own, others = (visit.number(100 * (rate.value or 0), 0) for rate in (one.hit_rate, one.others_hit_rate))
    parts.note(
        "warning",
        visit.t(
            "{annotator} stands out: their answers share a word with another annotator’s {own}% of "
            "the time, against {others}% among the others on the same sentences.",
            annotator=one.annotator,
            own=own,
            others=others,
        ),
    )


def _charts(visit: Visit, shown: list[AnnotatorAgreement]) -> None:
    t = visit.t
    if not shown:
        st.caption(t("No two annotators have answered the same sentence yet."))
        return
    names, title = [one.annotator for one in shown], t(MEASURE_NAMES["pairwise"])
    pairs = visit.cached("annotator pairs", lambda: agreement.annotator_pairs(visit.sets))
    cells = [
        (a, b, pair.pairwise.value)
        for pair in pairs
        if pair.pairwise.value is not None and pair.first in names and pair.second in names
        for a, b in (pair[:2], pair[1::-1])
    ]
    if len(names) == _CHARTED:
        st.caption(t("The {charted} who agree least.", charted=_CHARTED))
    charts.heat_map(cells, names, names, title, ".2f")
    with st.expander(t("The heat map as a table"), key="pairs", on_change="rerun") as details:
        if details.open:
            columns = [t("Annotator"), t("With"), t("Sentences"), title]
            parts.table(
                visit, "annotator-pairs", columns, [(*pair[:3], pair.pairwise.value) for pair in pairs]
            )


def _exclusion(visit: Visit, people: dict[str, Person]) -> None:
    t = visit.t
    parts.section(t("Exclude or restore"))
    st.caption(t("An excluded annotator’s answers and ratings are kept, and count nowhere."))
    name = st.selectbox(t("Annotator"), list(people), None, key="annotator", placeholder="…", width=320)
    if name is None:
        return
    person = people[name]
    before = visit.cached("outcome", lambda: figures.outcome(visit.study, visit.sets))
    after = visit.cached(("outcome", person.n), lambda: figures.outcome_if_toggled(visit.study, person))
    rows: list[tuple[object, ...]] = [
        (t(MEASURE_NAMES[m]), *(getattr(o.agreement, m).value for o in (before, after)))
        for m in figures.MEASURES
    ]
    parts.table(visit, "effect", [t("Measure"), t("Now"), t("After")], rows)
    st.write(
        t(
            "The gold would go from {gold_entries} to {gold_entries2} entries, and from "
            "{gold_sentences} to {gold_sentences2} sentences.",
            gold_entries=before.gold_entries,
            gold_entries2=after.gold_entries,
            gold_sentences=before.gold_sentences,
            gold_sentences2=after.gold_sentences,
        )
    )
    if person.excluded:
        if st.button(t("Restore this annotator"), type="primary"):
            decisions.restore(visit.db, visit.person, person)
            controls.note_step(None)
            parts.done(t("{name} counts again.", name=name))
        return
    reason = st.text_input(t("Reason"), width=320)
    if st.button(t("Exclude this annotator"), type="primary"):
        controls.note_step(decisions.exclude(visit.db, visit.person, person, reason))
        parts.done(t("{name} no longer counts.", name=name))
