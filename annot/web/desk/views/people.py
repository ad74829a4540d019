"""Who is in the campaign, and how do they get in?"""

from html import escape
from urllib.parse import urlsplit

import pandas as pd
import streamlit as st

from annot.campaign import groups, people
from annot.campaign.people import Invitation
from annot.campaign.people_table import people_table
from annot.locale import Message
from annot.web.desk import actions, parts, tables
from annot.web.desk.views import people_groups, people_one
from annot.web.desk.visit import Visit

_LINKS_SHOWN = 10
LOCAL_ONLY = Message(
    "These links work on this computer only. For your local network, start lexgold with "
    "--host 0.0.0.0; for the internet, see docs/deployment.md. Only the start of the links changes."
)


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("People"), t("Each person gets a link of their own. There are no passwords."))
    _invite(visit)
    _new_links(visit)
    parts.section(t("Everyone"))
    _everyone(visit)
    people_one.show(visit)
    parts.section(t("For the whole campaign"))
    with st.expander(t("Groups"), key="groups"):
        people_groups.show(visit)
    with st.expander(t("Remove every name"), key="every-name"):
        people_one.every_name(visit)


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def _invite(visit: Visit) -> None:
    t = visit.t
    roles = {role: t(name) for role, name in people.ROLES.items()}
    with st.form("invite"):
        names = st.text_area(t("Names, one a line"), key=actions.key(visit, "invite", "names"), height=90)
        hint = t("A team submits runs to the shared task.")
        role = st.radio(t("Role"), list(roles), 0, roles.__getitem__, "role", hint, horizontal=True)
        group = people_groups.choose(visit, t("Group"), "invited-group") if groups.every(visit.db) else None
        press = actions.submit(visit, t("Create links"), "invite", type="primary")
    if press:
        with actions.attempt(visit):
            listed = [line for line in names.splitlines() if line.strip()] or [""]
            invitations = people.invite(visit.db, listed, role, again=False)
            if group:
                groups.put(visit.db, [invitation.person for invitation in invitations], group.name)
            visit.session.kept.setdefault("links", []).extend(invitations)
            told = t.plural(
                "{count:,} link created. Copy it now: it cannot be shown again later.",
                "{count:,} links created. Copy them now: they cannot be shown again later.",
                count=len(invitations),
            )
            actions.done(visit, told)


def _new_links(visit: Visit) -> None:
    """Those made in this tab that still work."""
    t, base = visit.t, visit.settings.url
    made: list[Invitation] = visit.session.kept.get("links", [])
    links = [(person.name, i.link(base)) for i in made if (person := people.holder(visit.db, i.token))]
    if not links:
        return
    parts.section(t("New links"))
    if is_local(base):
        parts.note("warning", t(LOCAL_ONLY))
    if len(links) > 1:
        frame = pd.DataFrame(links, columns=["name", "link"])
        tables.show(visit, "links", frame, {"name": t("Name"), "link": t("Link")})
    for name, link in links if len(links) <= _LINKS_SHOWN else []:
        st.html(f"<b>{escape(name)}</b>")
        st.code(link, language=None, wrap_lines=True)


def _everyone(visit: Visit) -> None:
    t, frame = visit.t, people_table(visit.db)
    named = {group.name: t(groups.label(group.name, group.models)) for group in groups.every(visit.db)}
    roles = {role: t(name) for role, name in people.ROLES.items()}
    labels = {
        "name": t("Name"),
        "role": t("Role"),
        **({"group": t("Group")} if named else {}),
        "valid_link": t("Valid link"),
        "pseudonym": t("Pseudonym"),
    }
    tables.show(
        visit, "people", frame.assign(role=frame.role.map(roles), group=frame.group.map(named)), labels
    )
