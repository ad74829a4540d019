"""The Streamlit pages: which ones a visitor gets, and the frame around them."""

import importlib
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import streamlit as st

from annot.campaign import people
from annot.errors import UserError
from annot.locale import Message
from annot.web.site import Site
from db import sentences, settings
from db.connection import opened, revision
from db.people import Person

if TYPE_CHECKING:
    from annot.web.desk.visit import Visit


class View(NamedTuple):
    """`name` is both the module in `views` and the page's address."""

    name: str
    title: Message
    icon: str


_HAREM = View("harem", Message("HAREM scorer"), "sell")
SETTING_UP = {Message(""): [View("setup", Message("Set up"), "flag"), _HAREM]}
PARTICIPANT = {
    Message(""): [
        View("submit", Message("Submit a run"), "upload"),
        View("results", Message("Results"), "leaderboard"),
    ]
}
ORGANISER = {
    Message("Campaign"): [
        View("progress", Message("Progress"), "monitoring"),
        View("people", Message("People"), "group"),
        View("files", Message("Import"), "upload"),
        View("export", Message("Export"), "download"),
        View("settings", Message("Settings"), "settings"),
    ],
    Message("Agreement"): [
        View("agreement", Message("Overview"), "handshake"),
        View("annotators", Message("Annotators"), "person_search"),
        View("sentences", Message("Sentences"), "notes"),
        View("senses", Message("Target words"), "grid_on"),
    ],
    Message("Gold standard"): [
        View("review", Message("Review"), "spellcheck"),
        View("gold", Message("Gold"), "workspace_premium"),
        View("releases", Message("Releases"), "inventory_2"),
    ],
    Message("Evaluation"): [
        View("baselines", Message("Baselines"), "straighten"),
        View("runs", Message("Runs"), "inbox"),
        View("leaderboard", Message("Leaderboard"), "leaderboard"),
        _HAREM,
    ],
    Message("Second round"): [
        View("pool", Message("Pool"), "playlist_add"),
        View("ratings", Message("Ratings"), "star_half"),
    ],
}


def draw(site: Site) -> None:
    warm_up()  # Waits for the thread that may be at it: two must not import pandas at once.
    from annot.web.desk import parts
    from annot.web.desk.visit import Visit, memos_for

    st.set_page_config(page_icon="🖋", layout="wide")
    try:
        with opened(site.path) as db:
            # Asked at every rerun: a link may have been revoked since this session connected.
            person = site.visitor(db, st.context.cookies).at_desk
            if person is None:
                st.text("Ce lien n’est plus valable. This link is no longer valid.")
                return
            memos = memos_for(site.campaign, revision(db))
            visit = Visit(site, db, person, _tongue(person), settings.load(db), memos)
            page = st.navigation(_pages(visit), expanded=True)
            st.set_page_config(page_title=f"{page.title} · lexgold")
            parts.frame()
            with parts.attempt(visit):
                _sidebar(visit)
                page.run()
    except UserError as error:
        st.text("\n".join(map(error.message.text, ("fr", "en"))))


def warm_up() -> None:
    """Load what the first page needs while the browser is still loading Streamlit."""
    importlib.import_module("annot.web.desk.views.progress")


def _tongue(person: Person) -> str:
    return person.language or ("fr" if (st.context.locale or "").startswith("fr") else "en")


def _pages(visit: "Visit") -> dict[str, list[st.Page]]:
    """A page that is left out here cannot be reached by its address."""
    if visit.person.role != "organiser":
        sections = PARTICIPANT
    else:
        sections = ORGANISER if sentences.count(visit.db) else SETTING_UP
    return {
        visit.t(section): [
            st.Page(
                partial(_show, view.name, visit),
                title=visit.t(view.title),
                icon=f":material/{view.icon}:",
                url_path=view.name,
            )
            for view in views
        ]
        for section, views in sections.items()
    }


def _show(name: str, visit: "Visit") -> None:
    importlib.import_module(f"annot.web.desk.views.{name}").show(visit)


def _sidebar(visit: "Visit") -> None:
    t, prefix = visit.t, visit.site.prefix
    with st.sidebar:
        st.text("\n".join(filter(None, [visit.settings.title, visit.person.name])))
        with st.container(horizontal=True):
            if visit.person.role == "organiser" and sentences.count(visit.db):
                st.link_button(t("Annotate"), f"{prefix}/annotate?own", icon=":material/edit:")
            if st.button("English" if visit.tongue == "fr" else "Français", key="tongue"):
                people.choose_language(visit.db, visit.person, "en" if visit.tongue == "fr" else "fr")
                st.rerun()
        st.html(f'<a class="quiet" href="{prefix}/leave">{t("Sign out")}</a>')
