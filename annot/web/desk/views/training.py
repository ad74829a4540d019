"""How do newcomers learn the task, and how is their attention checked?"""

import pandas as pd
import streamlit as st

from annot.campaign import settings
from annot.locale import Message
from annot.rounds import training
from annot.web.desk import actions, controls, parts, tables
from annot.web.desk.choices import choice
from annot.web.desk.visit import Visit

_KINDS = {"attention": Message("Says what to type"), "known": Message("Known answers")}


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Practice and checks"),
        t("Both are optional. They belong to the first round, and stay out of the gold and the agreement."),
    )
    every = training.table(visit.db)
    practice, checks = every[every["kind"] == "practice"], every[every["kind"] != "practice"]

    parts.section(t("Practice"))
    st.caption(t("Newcomers answer these first, and are shown the accepted words after each one."))
    if len(practice):
        _listing(visit, "practice", practice, {"feedback": t("Feedback")})
        _pass_mark(visit)
    _adding(visit, "practice", first=practice.empty)

    parts.section(t("Checks"))
    st.caption(
        t(
            "These are mixed unmarked into each person’s work. Some say what to type; others are easy sentences "
            "whose answers you know. Prolific accepts a rejection only on the first kind, and on two failures."
        )
    )
    if len(checks):
        each = training.checks_each(visit.db, visit.settings)
        st.caption(
            t.plural("Each person gets {count} check.", "Each person gets {count} checks.", count=each)
        )
        named = checks.assign(kind=checks["kind"].map(lambda kind: t(_KINDS[kind])))
        _listing(visit, "checks", named, {"kind": t("Kind")})
        parts.link(visit, "annotators", t("See who failed them"))
    _adding(visit, "checks", first=checks.empty)


def _listing(visit: Visit, use: str, frame: pd.DataFrame, more: dict[str, str]) -> None:
    t = visit.t
    labels = {"sentence": t("Sentence"), "accepted": t("Accepted"), **more}
    labels |= {"answers": t("Answers"), "passed": t("Right answers")}
    ticked = tables.pick(visit, use, frame, labels, by="exercise", several=True)
    name = f"remove-{use}-{hash(tuple(ticked))}"
    if ticked and actions.button(visit, t("Remove the ticked sentences"), name):
        with actions.attempt(visit):
            training.remove(visit.db, ticked)
            actions.done(
                visit, t.plural("{count} sentence removed.", "{count} sentences removed.", count=len(ticked))
            )


def _pass_mark(visit: Visit) -> None:
    t, form = visit.t, controls.SettingsForm(visit, "pass-mark")
    meaning = t("Someone with a lower share of right answers, at their first try, is given no work.")
    with st.form("pass-mark", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        form.number(
            "pass_mark", t(settings.NAMES["pass_mark"]), zero=t("Everyone passes"), help=meaning, width=260
        )
        form.save(t("Save"))


def _adding(visit: Visit, use: str, *, first: bool) -> None:
    t, name = visit.t, f"add-{use}"
    if use == "practice":
        title, example = t("Add a practice sentence"), t("She [bought] a bicycle.")
    else:
        title, example = t("Add a check"), t("To show that you are [reading], type the word table.")

    def field(label: str, key: str, placeholder: str | None = None) -> str:
        return st.text_input(label, placeholder=placeholder, key=actions.key(visit, name, key))

    with st.expander(title, expanded=first, key=f"{name}-open"):
        with st.form(name, border=False):
            text = field(t("Sentence, with its target word in square brackets"), "text", example)
            with st.container(horizontal=True):
                names = {pos: visit.pos(pos) for pos in "nvar"}
                pos = choice(visit, t("Part of speech"), names, f"{name}-pos", width=180)
                accepted = field(t("Accepted words, separated by commas"), "accepted")
            note = field(t("Feedback (optional)"), "note") if use == "practice" else ""
            if actions.submit(visit, t("Add"), name):
                with actions.attempt(visit):
                    added = training.add_typed(visit.db, use, text, pos, accepted, note)
                    actions.done(visit, added.message(), added.warnings)
        label = t("Or bring a table with the columns id, lemma, pos, sentence and accepted")
        upload = st.file_uploader(label, key=actions.key(visit, f"{name}-file"))
        if upload and actions.button(visit, t("Add this file"), f"{name}-file", type="primary"):
            with actions.attempt(visit):
                added = training.add(visit.db, use, parts.uploaded(upload))
                actions.done(visit, added.message(), added.warnings)
