"""Drawing the desk: which pages a visitor gets, and the frame around them."""

import importlib
from contextlib import closing
from functools import partial
from html import escape
from pathlib import Path

import streamlit as st
from babel import Locale

from annot import locale
from annot.campaign import people
from annot.errors import UserError
from annot.locale import Message
from annot.web.desk import actions, menu, session
from annot.web.desk.menu import Entry
from annot.web.desk.results import Results
from annot.web.desk.visit import Visit
from annot.web.site import Site
from db import sentences, settings
from exports.files import MAX_FILE_MB

_STYLE = Path(__file__).with_name("desk.css").read_text(encoding="utf-8")
_SCRIPT = Path(__file__).with_name("frame.js").read_text(encoding="utf-8")


def draw(site: Site) -> None:
    st.set_page_config(page_icon="🖋", layout="wide")
    tab, tongue = session.current(), locale.preferred(st.context.locale, locale.desk_tongues())
    try:
        # A tab that reconnects starts a new drawing, while the last may still be making its change.
        with tab.drawing, site.opened() as db, closing(Results(db, site.campaign)) as results:
            # Asked at every drawing: a link may have been revoked since this session connected.
            visitor = site.visitor(db, st.context.cookies)
            person = visitor.at_desk
            if person is None:
                st.text(Message("This link is no longer valid.").text(tongue))
                return
            tongue = person.language if person.language in locale.desk_tongues() else tongue
            _draw_page(Visit(site, db, person, tongue or locale.SOURCE, settings.load(db), tab, results))
            if visitor.organiser and visitor.organiser != person:  # They are trying a team's link.
                back = escape(Message("Back to my desk").text(tongue))
                st.sidebar.html(f'<a class="next" href="{site.prefix}/desk">{back}</a>')
    except UserError as error:
        st.text(error.message.text(tongue))


def _draw_page(visit: Visit) -> None:
    entries = _entries(visit)
    # A page that is left out here cannot be reached by its address.
    visit.pages.update(
        (name, st.Page(partial(_show, name, visit), title=visit.t(title), url_path=menu.address(name)))
        for entry in entries
        for name, title in entry.pages.items()
    )
    page = st.navigation(list(visit.pages.values()), position="hidden")
    here = next(name for name, other in visit.pages.items() if other is page)
    st.set_page_config(page_title=f"{page.title} · lexgold")
    _style(visit)
    with actions.reported(visit):
        _sidebar(visit, entries, here)
        siblings = next(entry.pages for entry in entries if here in entry.pages)
        if len(siblings) > 1:
            with st.container(horizontal=True, key="tabs"):
                for name in siblings:
                    st.page_link(visit.pages[name])
        page.run()


def _style(visit: Visit) -> None:
    upload, limit = visit.t("Choose a file"), visit.t("or drop it here, up to {size} MB", size=MAX_FILE_MB)
    words = f':root {{ --upload: "{upload}"; --upload-limit: "{limit}"; }}'
    with st.container(key="frame"):
        st.html(f"<style>{_STYLE}{words}</style><script>{_SCRIPT}</script>", unsafe_allow_javascript=True)


def _entries(visit: Visit) -> list[Entry]:
    if visit.person.role != "organiser":
        return menu.TEAM
    return menu.ORGANISER if sentences.count(visit.db) else menu.SETTING_UP


def _show(name: str, visit: Visit) -> None:
    importlib.import_module(f"annot.web.desk.views.{name}").show(visit)


def _choose_language(visit: Visit, tongue: str) -> None:
    with visit.site.opened() as db:
        people.choose_language(db, visit.person, tongue)


def _sidebar(visit: Visit, entries: list[Entry], here: str) -> None:
    with st.sidebar:
        title = visit.settings.title or visit.site.path.stem
        st.html(f'<p class="campaign"><b>{escape(title)}</b><span>{escape(visit.person.name)}</span></p>')
        work, aside = st.container(key="menu"), st.container(key="aside")
        for entry in entries:
            name = here if here in entry.pages else next(iter(entry.pages))
            (aside if entry.aside else work).page_link(
                visit.pages[name],
                label=visit.t(entry.title),
                icon=f":material/{entry.icon}:",
                width="stretch",
            )
        with st.container(horizontal=True, vertical_alignment="center"):
            for tongue in locale.desk_tongues():
                label = str(Locale(tongue).display_name).capitalize()
                if tongue != visit.tongue:
                    # A callback, since a drawing that is cut short forgets the choices further down the page.
                    st.button(label, on_click=_choose_language, args=(visit, tongue))
            leave = f'<a class="quiet" href="{visit.site.prefix}/leave">{escape(visit.t("Sign out"))}</a>'
            st.html(leave, width="content")
