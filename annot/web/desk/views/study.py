"""How does a crowd or a class get in, and who is to be paid?"""

import segno
import streamlit as st

from annot.campaign import groups, study_link
from annot.campaign.study_link import PLATFORMS, StudyLink
from annot.locale import Joined, Message
from annot.reports import people as roster
from annot.rounds import payment
from annot.rounds import round as rounds
from annot.web.desk import actions, parts, round_state, tables
from annot.web.desk.controls import SettingsForm
from annot.web.desk.views import people, people_groups
from annot.web.desk.visit import Visit

_OTHER = "?"  # No parameter is called so, so it is refused if left unnamed.
_STATES = {
    "not_started": Message("entered"),
    "started": Message("at work"),
    "completed": Message("finished"),
    "no_work": Message("found no work left"),
    "screened_out": Message("screened out"),
    "failed_practice": Message("failed the practice"),
    "abandoned": Message("abandoned"),
    "excluded": Message("excluded"),
    "no_link": Message("link revoked"),
}


def show(visit: Visit) -> None:
    t, study = visit.t, study_link.current(visit.db)
    parts.heading(t("Study link"), t("One link for a whole crowd or class, from consent to payment."))
    if not study.token:
        _setup(visit, t("Create the link"))
        return
    _link(visit, study)
    with st.expander(t("Change the study"), key="study-setup"):
        _setup(visit, t("Save"))
    _workers(visit)


def _link(visit: Visit, study: StudyLink) -> None:
    t, base, taken = visit.t, visit.settings.url, study_link.places_taken(visit.db)
    if people.is_local(base):
        parts.note("warning", t(people.LOCAL_ONLY))
    st.caption(t("Give the platform this address:") if study.param else t("Share this link:"))
    st.code(study_link.link_for_platform(study, base), language=None, wrap_lines=True)
    places = t("Places taken: {taken:,} of {places:,}.", taken=taken, places=study.places)
    st.progress(min(taken / study.places, 1.0), places)
    if not study.open:
        parts.note("warning", t("The link is closed to new people. Those who are in can go on."))
    round_state.people_note(visit, rounds.current(visit.db), study.places)
    parts.warnings(visit, study_link.cautions(visit.db))
    with st.container(horizontal=True):
        close = actions.button(visit, t("Close the link"), "close-study", disabled=not study.open)
        reopen = actions.button(visit, t("Open the link"), "open-study", disabled=study.open)
        with st.popover(t("Replace the link…")):
            st.caption(t("The present link stops working. Those who are in can go on."))
            replace = actions.button(visit, t("Make a new link"), f"replace-{study.token}")
    with actions.attempt(visit):
        if close or reopen:
            study_link.change(visit.db, open=bool(reopen))
            actions.done(visit, t("The link is open.") if reopen else t("The link is closed."))
        if replace:
            study_link.replace_link(visit.db)
            actions.done(visit, t("The link is replaced. The old one no longer works."))
    if not study.param:
        with st.expander(t("QR code, for a lecture hall"), key="qr"):
            code = segno.make(study_link.link(study, base), error="m")
            st.image(code.png_data_uri(scale=24), width=480)


def _setup(visit: Visit, label: str) -> None:
    t, form = visit.t, SettingsForm(visit, "study", study_link.setup(visit.db), study_link.change_setup)
    key, param = form.field("param")
    sources = {"": t("A class: people give their name"), **{code: p.name for code, p in PLATFORMS.items()}}
    sources[_OTHER] = t("Another platform")
    index = list(sources).index(param if param in sources else _OTHER)
    source = st.radio(t("Who takes part"), list(sources), index, sources.__getitem__, key, horizontal=True)
    with st.form("study", border=False):
        if source == _OTHER:
            named = "" if param in sources else param
            source = st.text_input(t("Parameter that names the worker"), named, key=f"{key}-other") or _OTHER
        form.values["param"] = source
        with st.container(horizontal=True):
            form.number("places", t("Places"), t("Required"), width=230)
            form.number("per_person", t("Sentences per annotator"), t("All sentences"), width=230)
            form.number("per_item", t("Annotators per sentence"), t("Everyone"), width=230)
        form.long_text(
            "consent", t("Consent text"), placeholder=t("Optional. People must accept it to enter.")
        )
        example = t("What is your first language?\n- French\n- Another language *")
        form.long_text("questions", t("Questions"), placeholder=example)
        st.caption(
            t(
                "Optional. Write a question on a line, then each choice after a dash. A choice that ends "
                "in a star screens people out. Without choices, people type their reply."
            )
        )
        _ending(visit, form, source)
        form.save(label, type="primary")


def _ending(visit: Visit, form: SettingsForm, source: str) -> None:
    t = visit.t
    hints = {
        "PROLIFIC_PID": t("Leave empty: Prolific’s address is filled in for you"),
        "survey_code": t("Paste SONA’s client-side completion URL"),
        "participantId": t("Paste the project’s redirect URL"),
    }
    with st.container(horizontal=True):
        form.text("completion_code", t("Completion code"), width=230)
        form.text("return_url", t("Return address"), placeholder=hints.get(source, t("Optional")))
    with st.expander(t("Other codes, group, idle places"), key="study-more"):
        with st.container(horizontal=True):
            form.text("no_consent_code", t("Code for no consent"), width=200)
            form.text("screened_out_code", t("Code for screened out"), width=200)
            form.text("failed_practice_code", t("Code for failed practice"), width=200)
            form.text("no_work_code", t("Code for no work left"), width=200)
        st.caption(
            t(
                "If left empty, a failed practice gets the code for screened out, "
                "and no work left gets the completion code."
            )
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            form.number("abandon_minutes", t("Free a place after this many idle minutes"), width=320)
            if groups.every(visit.db):
                group = people_groups.choose(visit, t("Group"), *form.field("group"))
                form.values["group"] = group.n if group else None


def _workers(visit: Visit) -> None:
    t, entered = visit.t, study_link.entered(visit.db)
    parts.section(t("Who has entered"))
    if not entered:
        parts.note("info", t("Nobody has entered yet."))
        return
    everyone = visit.cached("people table", lambda: roster.table(visit.db, visit.study))
    frame = everyone[everyone.index.isin(entered)]
    replies = study_link.replies(visit.db)
    shown = frame.join(replies.add_prefix("reply:")).assign(
        active_minutes=frame["active_minutes"].round().astype("Int64"),
        state=frame["state"].map(lambda state: t(_STATES[state])),
        flags=frame["flags"].map(lambda flags: t(Joined(flags))),
    )
    labels = {
        "id": t("Name or id"),
        "state": t("State"),
        "answers": t("Answers"),
        **({"ratings": t("Ratings")} if frame["ratings"].any() else {}),
        "active_minutes": t("Active minutes"),
        "checks_failed": t("Checks failed"),
        "flags": t("Flags"),
        **{f"reply:{question}": t("“{question}”", question=question) for question in replies.columns},
    }
    tables.show(visit, "workers", shown.sort_values("flags", key=lambda f: f == "", kind="stable"), labels)
    approve, look, pay = st.columns(3)
    with approve:
        _ids(visit, t("To approve"), t("They finished, and nothing is flagged."), payment.to_approve(frame))
    with look:
        _ids(visit, t("To look at first"), t("They finished, with a flag."), payment.to_look_at(frame))
        parts.link(visit, "annotators", t("Read their answers"))
    with pay:
        listed = st.container()
        price = st.text_input(
            t("Amount per answer"), key="price", placeholder=t("Optional"), persist_state="session"
        )
        with listed, actions.attempt(visit):
            _ids(visit, t("To pay"), t("They worked, and are not excluded."), payment.to_pay(frame, price))


def _ids(visit: Visit, title: str, meaning: str, lines: list[str]) -> None:
    parts.section(visit.t("{title} ({count:,})", title=title, count=len(lines)))
    st.caption(meaning)
    st.code("\n".join(lines) or " ", language=None, height=200 if len(lines) > 8 else "content")
