"""Where does the campaign stand, and what is the next step?"""

import streamlit as st

from annot.reports import standing
from annot.reports.standing import Standing
from annot.web.desk import parts
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t, now = visit.t, standing.of(visit.db)
    parts.heading(
        t("Home"),
        t(
            "Annotators give substitutes for a word in a sentence. You review them, and release a gold standard."
        ),
    )
    next_step = st.container(border=True, key="next-step")
    for page, stage, state in _stages(visit, now):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.page_link(visit.pages[page], label=stage, width=170)
            st.text(state)
    page, label, why = _next_step(visit, now)
    with next_step:
        st.markdown(f"**{t('Next step')}**")
        st.text(why)
        parts.link(visit, page, label)


def _stages(visit: Visit, now: Standing) -> list[tuple[str, str, str]]:
    t = visit.t
    answers = t.plural(
        "{count:,} answer that counts, on {answered:,} of the sentences",
        "{count:,} answers that count, on {answered:,} of the sentences",
        count=now.answers,
        answered=now.answered,
    )
    stages = [
        (
            "sentences",
            t("Sentences"),
            t.plural("{count:,} sentence", "{count:,} sentences", count=now.sentences),
        ),
        (
            "people",
            t("People"),
            t.plural("{count:,} annotator", "{count:,} annotators", count=now.annotators),
        ),
        ("progress", t("Answers"), answers if now.answers else t("None yet")),
        ("review", t("Review"), t.plural("{count:,} decision", "{count:,} decisions", count=now.decisions)),
        (
            "releases",
            t("Releases"),
            t("The latest is “{name}”", name=now.release) if now.release else t("None yet"),
        ),
    ]
    if now.runs:
        stages.append(
            ("leaderboard", t("Shared task"), t.plural("{count:,} run", "{count:,} runs", count=now.runs))
        )
    if now.pairs:
        stages.append(
            (
                "ratings",
                t("Second round"),
                t.plural("{count:,} rating", "{count:,} ratings", count=now.ratings),
            )
        )
    return stages


def _next_step(visit: Visit, now: Standing) -> tuple[str, str, str]:
    """A page, the words of its link, and the reason to go there."""
    t = visit.t
    if now.rating:
        return "ratings", t("Follow the ratings"), t("The second round is open.")
    if now.collecting and now.annotators:
        return "progress", t("Follow the progress"), t("Some annotators still have sentences to answer.")
    if now.release and now.runs:
        return "leaderboard", t("See the leaderboard"), t("Runs can be scored against your release.")
    if now.release:
        return (
            "export",
            t("Download the gold"),
            t("Your gold is released. The baselines give it a first score."),
        )
    if not now.answers:
        return "people", t("Invite annotators"), t("The sentences are loaded. Each annotator needs a link.")
    if waiting := len(visit.doubts):
        why = t.plural("{count:,} word needs your eye.", "{count:,} words need your eye.", count=waiting)
        return "review", t("Review the answers"), why
    return (
        "releases",
        t("Freeze the gold"),
        t("No word waits for review. A release is a gold that no longer changes."),
    )
