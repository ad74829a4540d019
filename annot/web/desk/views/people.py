"""Who is in the campaign, and how do they get in?"""

from html import escape
from urllib.parse import urlsplit

import streamlit as st

from annot.campaign import people
from annot.campaign.people import Invitation
from annot.web.desk import parts
from annot.web.desk.visit import Visit
from db import people as stored
from db.people import Person


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("People"),
        t("Each person gets a link of their own. There are no passwords."),
    )
    roles = {
        "annotator": t("Annotator"),
        "organiser": t("Organiser"),
        "participant": t("Participant"),
    }
    _invite(visit, roles)
    _new_links(visit)
    parts.section(t("Everyone"))
    everyone, linked = stored.everyone(visit.db), stored.with_valid_link(visit.db)
    columns = [
        t("Name"),
        t("Role"),
        t("Valid link"),
        t("Pseudonym"),
    ]
    parts.table(
        visit, "people", columns, [(p.name, roles[p.role], p.n in linked, p.pseudonym) for p in everyone]
    )
    _manage(visit, {person.name: person for person in everyone if person.n != visit.person.n})


def _invite(visit: Visit, roles: dict[str, str]) -> None:
    t = visit.t
    with st.form("invite"):
        names = st.text_area(t("Names, one a line"), key=parts.fresh_key("names"), height=90)
        hint = t("A participant submits runs to the shared task.")
        role = st.radio(t("Role"), list(roles), format_func=roles.__getitem__, horizontal=True, help=hint)
        submitted = st.form_submit_button(t("Create links"), type="primary")
    if submitted:
        with parts.attempt(visit):
            listed = [line for line in names.splitlines() if line.strip()] or [""]
            invitations = people.invite(visit.db, listed, role, again=False)
            parts.clear("names")
            _announce(visit, invitations)


def _announce(visit: Visit, invitations: list[Invitation]) -> None:
    st.session_state["links"] = {**st.session_state.get("links", {}), **{i.person.n: i for i in invitations}}
    parts.done(visit.t("Copy the new links now: they are not stored, and cannot be shown again later."))


def _new_links(visit: Visit) -> None:
    t, base = visit.t, visit.settings.url
    links = [(i.person.name, i.link(base)) for i in st.session_state.get("links", {}).values()]
    if not links:
        return
    parts.section(t("New links"))
    if urlsplit(base).hostname in ("127.0.0.1", "localhost", "::1"):
        parts.note(
            "warning",
            t(
                "These links work on this computer only. For your local network, start lexgold with "
                "--host 0.0.0.0; for the internet, see docs/deployment.md. Only the start of the "
                "links changes."
            ),
        )
    for name, link in links[-10:]:
        st.html(f"<b>{escape(name)}</b>")
        st.code(link, language=None, wrap_lines=True)
    if len(links) > 1:
        parts.table(visit, "links", [t("Name"), t("Link")], links)


def _manage(visit: Visit, others: dict[str, Person]) -> None:
    t = visit.t
    if not others:
        return
    parts.section(t("A lost or leaked link"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(t("Person"), list(others), None, key="person", placeholder="…", width=320)
        reissue = st.button(t("Reissue the link"), disabled=not name)
        revoke = st.button(t("Revoke the link"), disabled=not name)
    st.caption(t("Either ends their old links. Their work is kept."))
    if name and reissue:
        _announce(visit, [people.reissue(visit.db, others[name])])
    if name and revoke:
        people.revoke(visit.db, others[name])
        st.session_state.get("links", {}).pop(others[name].n, None)
        parts.done(t("{name} no longer has a link.", name=name))
