"""What every page is built from. Streamlit reads labels as Markdown, so people's text goes through here."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st
from streamlit.typing import UploadedFile

from annot.campaign import language
from annot.gold import releases
from annot.locale import Message
from annot.reports import standing
from annot.sentence import Sentence
from annot.web.desk.choices import choice
from annot.web.desk.visit import Visit
from exports.files import File


def heading(title: str, question: str) -> None:
    st.title(title, anchor=False)
    st.caption(question)


def section(title: str) -> None:
    st.subheader(title, anchor=False)


def note(kind: str, text: str) -> None:
    """`kind` is info, success, warning or error."""
    st.html(note_html(kind, text))


def note_html(kind: str, text: str) -> str:
    return f'<div class="note {kind}" role="{"alert" if kind == "error" else "status"}">{escape(text)}</div>'


def link(visit: Visit, page: str, label: str) -> None:
    """To another page of the desk, by its name in the menu."""
    st.page_link(visit.pages[page], label=label, icon=":material/arrow_forward:", icon_position="right")


def nothing_yet(visit: Visit) -> None:
    """Why a page that needs answers has none."""
    if standing.has_answers(visit.db):
        text = visit.t(
            "No answer with a word counts yet. Those received are skips or “none fits”, or come from people "
            "who do not count in the gold, or are for withdrawn sentences."
        )
    else:
        text = visit.t(
            "There are no answers yet. Invite annotators under People, or bring answers in under Import."
        )
    note("info", text)


def warnings(visit: Visit, messages: Sequence[Message]) -> None:
    if messages:
        note("warning", "\n".join(text[:1].upper() + text[1:] for text in map(visit.t, messages)))


def uploaded(upload: UploadedFile) -> File:
    return File(upload.name, upload.getvalue())


def sentences(visit: Visit, shown: Iterable[Sentence]) -> None:
    spoken, blocks = language.of(visit.db, visit.settings), []
    for sentence in shown:
        pieces = map(escape, spoken.display(*sentence.parts))
        text = "".join(f"<mark>{piece}</mark>" if index % 2 else piece for index, piece in enumerate(pieces))
        marks = f'class="sentence" lang="{escape(spoken.code)}" dir="{spoken.direction}" translate="no"'
        blocks.append(f"<p {marks}><small>{escape(sentence.id)}</small> {text}</p>")
    st.html("".join(blocks))


def choose_release(
    visit: Visit, label: str, key: str, *, live: bool = True, latest: bool = False
) -> str | None:
    """A release's name; None for the live gold, or if there is no release. A new release resets the choice."""
    names: list[str | None] = [*reversed(releases.names(visit.db))]
    if live:
        names.insert(len(names) if latest else 0, None)
    current = visit.t("— The live gold —")
    return (
        choice(visit, label, {name: name or current for name in names}, f"{key}-{len(names)}", names[0])
        if names
        else None
    )
