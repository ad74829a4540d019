"""What every page is built from. Streamlit reads labels as Markdown, so people's text goes through here."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from html import escape
from typing import Any, NoReturn
from zoneinfo import ZoneInfo

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from annot.campaign import language
from annot.gold import releases
from annot.locale import Message
from annot.reports import standing
from annot.web.desk.visit import Visit
from db.sentences import Sentence
from exports.files import File

_TABLE_ROWS = 12


def frame() -> None:
    with st.container(key="old-notes"):
        for kind, text in st.session_state.pop("notes", ()):
            note(kind, text)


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


def done(text: str, warnings: Iterable[str] = ()) -> NoReturn:
    """After a change: draw the page again from the campaign as it now is, and say what happened."""
    st.session_state["notes"] = [("success", text), *(("warning", warning) for warning in warnings)]
    st.rerun()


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


def table(
    visit: Visit,
    name: str,
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    *,
    pick: bool = False,
    latex: bool = False,
) -> int | None:
    """A table and its CSV. With `pick`, returns the row that the reader chose."""
    frame = pd.DataFrame(rows, columns=list(columns))
    formats = {}
    for index, column in enumerate(columns):
        if frame[column].dtype == float:
            whole = not any(isinstance(row[index], float) for row in rows)
            formats[column] = st.column_config.NumberColumn(format="%d" if whole else "%.3f")
    options: dict[str, Any] = (
        {"on_select": "rerun", "selection_mode": "single-row", "key": name} if pick else {}
    )
    height: Any = "auto" if len(rows) > _TABLE_ROWS else "content"
    event: Any = st.dataframe(
        frame, hide_index=True, column_config=formats, placeholder="—", height=height, **options
    )
    return next(iter(event.selection.rows), None) if pick else None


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


def excerpt(sentence: Sentence, reach: int = 40) -> str:
    """The words around the target, on one line, after the id."""
    before = sentence.before if len(sentence.before) <= reach else f"…{sentence.before[-reach:]}"
    after = sentence.after if len(sentence.after) <= reach else f"{sentence.after[:reach]}…"
    return " ".join(f"{sentence.id} · {before}[{sentence.form.strip()}]{after}".split())


def choose_release(
    visit: Visit, label: str, key: str, *, live: bool = True, latest: bool = False
) -> str | None:
    """A release's name; None for the live gold, or if there is no release."""
    names: list[str | None] = [*reversed(releases.names(visit.db))]
    if live:
        names.insert(len(names) if latest else 0, None)
    current = visit.t("— The live gold —")
    return st.selectbox(label, names, format_func=lambda name: name or current, key=key)


def moment(visit: Visit, at: int | None) -> str | None:
    """A stored time, in the campaign's time zone."""
    zone = ZoneInfo(visit.settings.time_zone)
    return (
        None if at is None else f"{datetime.fromtimestamp(at / 1000, UTC).astimezone(zone):%Y-%m-%d %H:%M %Z}"
    )
