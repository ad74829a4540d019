"""The part of People that acts on one person: their link, their name, their data."""

from collections.abc import Callable
from html import escape

import streamlit as st

from annot.campaign import erasure, people
from annot.campaign.people import Person
from annot.errors import Refusal
from annot.web.desk import actions, parts
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t, everyone = visit.t, {person.n: person for person in people.everyone(visit.db)}
    parts.section(t("One person"))
    chosen = st.selectbox(
        t("Person"),
        list(everyone),
        None,
        lambda n: everyone[n].name,
        key="person",
        placeholder=t("Reissue a link, rename, remove…"),
        width=400,
    )
    if chosen not in everyone:
        return
    person = everyone[chosen]
    with st.container(border=True):
        if person.n == visit.person.n:
            _own_link(visit)
        else:
            _link(visit, person)
        _name(visit, person)
        with st.expander(t("Personal data"), key="personal-data"):
            _data(visit, person)


def every_name(visit: Visit) -> None:
    t = visit.t
    st.caption(
        t(
            "For when the campaign is over and everyone is paid. Pseudonyms replace all names and platform ids, "
            "typed replies to your questions are deleted, and only organisers keep their links. The work stays."
        )
    )
    with st.form("every-name-form", border=False):
        _erase(visit, t("Remove the names"), "all-names", lambda: erasure.remove_every_name(visit.db))


def _own_link(visit: Visit) -> None:
    """A plain form, since only a route can put the new link in this browser's cookie."""
    t = visit.t
    button = f'<button class="plain">{escape(t("Reissue my link"))}</button>'
    look = "font: inherit; color: inherit; background: none; padding: .4rem .8rem; border: 1px solid #8886"
    style = f"<style>.plain {{ {look}; border-radius: .5rem; cursor: pointer }}</style>"
    st.html(f'{style}<form method="post" action="{visit.site.prefix}/reissue">{button}</form>')
    st.caption(t("This ends all your old links, on every device. You stay signed in here."))


def _link(visit: Visit, person: Person) -> None:
    t = visit.t
    with st.container(horizontal=True):
        reissue = actions.button(visit, t("Reissue the link"), f"reissue-{person.n}")
        revoke = actions.button(visit, t("Revoke the link"), f"revoke-{person.n}")
        idle = not erasure.has_worked(visit.db, person)
        remove = idle and actions.button(visit, t("Remove this person"), f"remove-{person.n}")
    with actions.attempt(visit):
        if reissue:
            invitation = people.reissue(visit.db, person)
            visit.session.kept.setdefault("links", []).append(invitation)
            visit.session.kept["reissued"] = invitation
            actions.done(visit, t("{name} has a new link. Copy it now.", name=person.name))
        if revoke:
            people.revoke(visit.db, person)
            actions.done(visit, t("{name} no longer has a link.", name=person.name))
        if remove:
            erasure.remove(visit.db, person)
            actions.done(visit, t("{name} is removed.", name=person.name))
    fresh = visit.session.kept.get("reissued")
    if fresh and fresh.person.n == person.n and people.holder(visit.db, fresh.token):
        st.code(fresh.link(visit.settings.url), language=None, wrap_lines=True)
    st.caption(t("Reissuing or revoking ends the old links. The work is kept."))


def _name(visit: Visit, person: Person) -> None:
    t, action = visit.t, f"rename-{person.n}"
    with st.form("rename", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(t("New name"), key=actions.key(visit, action, "name"), width=320)
        press = actions.submit(visit, t("Rename"), action)
    if press:
        with actions.attempt(visit):
            stored = people.rename(visit.db, person, name)
            actions.done(visit, t("{old} is now called {new}.", old=person.name, new=stored))


def _data(visit: Visit, person: Person) -> None:
    t, action = visit.t, f"erase-{person.n}"

    def build() -> bytes:
        with visit.site.opened() as db:
            return erasure.personal_data(db, person)

    label = t("Download all that is stored about this person")
    st.download_button(
        label, build, f"{person.pseudonym}.json", on_click="ignore", icon=":material/download:"
    )
    if person.n == visit.person.n:
        return
    extents = {
        True: t("Only who they are: the work stays, under a pseudonym"),
        False: t("The person and all their work"),
    }
    with st.form("erase", border=False):
        key = actions.key(visit, action, "keep")
        keep = st.radio(t("What to erase"), list(extents), 0, extents.__getitem__, key)
        _erase(visit, t("Erase"), action, lambda: erasure.erase(visit.db, person, keep_answers=keep))


def _erase(visit: Visit, label: str, action: str, erase: Callable[[], erasure.Erased]) -> None:
    warning = visit.t("I understand that this cannot be undone")
    sure = st.checkbox(warning, key=actions.key(visit, action, "sure"))
    if actions.submit(visit, label, action):
        with actions.attempt(visit):
            if not sure:
                raise Refusal("Nothing was erased. Tick the box first.")
            erased = erase()
            actions.done(visit, erased.told, erased.reminders)
