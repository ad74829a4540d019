"""Who has done what, and how much is left?"""

from collections import Counter
from itertools import accumulate

import streamlit as st

from annot.rounds.progress import Progress, progress
from annot.web.desk import charts, controls, parts
from annot.web.desk.visit import Visit

_CHARTED = 40


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Progress", "Avancement"),
        t("Who has done what, and how much is left?", "Qui a fait quoi, et que reste-t-il ?"),
    )
    found = visit.cached("progress", lambda: progress(visit.study))
    _totals(visit, found)
    controls.round_state(visit, "answers", visit.study.held)
    if not found.contributions:
        parts.nothing_yet(visit)
        invite = t("Invite annotators", "Inviter des annotateurs")
        st.html(f'<a class="next" href="{visit.site.prefix}/people">{invite} →</a>')
        return
    _annotators(visit, found)
    left, right = st.columns(2)
    with left:
        _coverage(visit, found)
    with right:
        _pace(visit, found)


def _totals(visit: Visit, found: Progress) -> None:
    t = visit.t
    unknown = t(
        "It shows once answers have been timed in the browser.",
        "S’affiche dès que des réponses ont été chronométrées.",
    )
    hours = t("All annotators together, at the median pace.", "Tous annotateurs confondus, au rythme médian.")
    pace, left = found.median_seconds, found.hours_left
    figures = [
        (t("Sentences", "Phrases"), visit.number(found.sentences, 0), None),
        (t("Answers", "Réponses"), visit.number(found.answers, 0), None),
        (t("Answers to come", "Réponses attendues"), visit.number(found.left, 0), None),
        (t("Median time", "Temps médian"), "—" if pace is None else f"{visit.number(pace, 1)} s", unknown),
        (t("Work left", "Travail restant"), "—" if left is None else f"{visit.number(left, 1)} h", hours),
    ]
    with st.container(horizontal=True):
        for label, value, hint in figures:
            st.metric(label, value, help=hint, border=True)


def _annotators(visit: Visit, found: Progress) -> None:
    t = visit.t
    parts.section(t("By annotator", "Par annotateur"))
    ranked = sorted(found.contributions, key=lambda c: (-c.answered, c.person.name))
    kinds = [t("Answered", "Répondues"), t("Skipped", "Passées"), t("Reported", "Signalées")]
    bars = [
        (c.person.name, n, kind) for c in ranked[:_CHARTED] for n, kind in zip(c[1:4], kinds, strict=True)
    ]
    charts.bars(bars, t("Sentences", "Phrases"), kinds, counts=True)
    columns = [
        t("Annotator", "Annotateur"),
        *kinds,
        t("Median seconds", "Secondes (médiane)"),
        t("Last answer", "Dernière réponse"),
        t("Excluded", "Exclu"),
    ]
    rows = [
        (c.person.name, *c[1:4], c.median_seconds, parts.moment(visit, c.last_at), bool(c.person.excluded))
        for c in ranked
    ]
    parts.table(visit, "progress", columns, rows)


def _coverage(visit: Visit, found: Progress) -> None:
    t, targets = visit.t, visit.study.targets
    parts.section(t("Coverage", "Couverture"))
    counts = Counter(found.coverage.values())
    steps = [(n, counts[n]) for n in range(max(counts, default=0) + 1)]
    charts.columns(steps, t("Answers received", "Réponses reçues"), t("Sentences", "Phrases"))
    rows = [
        (item, targets[item], n) for item, n in sorted(found.coverage.items(), key=lambda entry: entry[1])
    ]
    parts.table(
        visit, "coverage", [t("Sentence", "Phrase"), t("Target", "Mot cible"), t("Answers", "Réponses")], rows
    )


def _pace(visit: Visit, found: Progress) -> None:
    t = visit.t
    parts.section(t("Pace", "Rythme"))
    if not found.by_hour:
        st.caption(
            t(
                "No answer has been given in a browser yet.",
                "Aucune réponse n’a encore été donnée dans un navigateur.",
            )
        )
        return
    hours, counts = zip(*sorted(found.by_hour.items()), strict=True)
    charts.line(
        list(zip(hours, accumulate(counts), strict=True)),
        "",
        t("Answers so far", "Réponses cumulées"),
        time=True,
    )
    rows = [(parts.moment(visit, hour), count) for hour, count in zip(hours, counts, strict=True)]
    parts.table(visit, "pace", [t("Hour", "Heure"), t("Answers", "Réponses")], rows)
