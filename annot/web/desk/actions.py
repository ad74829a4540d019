"""Buttons that change the campaign: each acts once, on what was on screen, and says so within view."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any, NoReturn, TypeVar, overload

import pandas as pd
import streamlit as st

from annot.errors import PROBLEMS_SHOWN, FileError, UserError
from annot.locale import Message
from annot.web.desk import parts, tables
from annot.web.desk.session import Notice, Press
from annot.web.desk.visit import Visit

T = TypeVar("T")

_NOTICE_SECONDS = 6


@overload
def button(visit: Visit, label: str, name: str, *, shown: T, **options: Any) -> Press[T] | None: ...
@overload
def button(visit: Visit, label: str, name: str, **options: Any) -> Press[None] | None: ...
def button(visit: Visit, label: str, name: str, *, shown: Any = None, **options: Any) -> Press[Any] | None:
    """The press, if there was one. `name` says what it acts on, such as `withdraw-12`.

    Streamlit keeps `shown` for the whole session, so it must not hold a whole campaign.
    Between the press and `done`, call nothing of Streamlit's: a later click could end the drawing there.
    """
    return _press(st.button, visit, label, name, shown, options)


@overload
def submit(visit: Visit, label: str, name: str, *, shown: T, **options: Any) -> Press[T] | None: ...
@overload
def submit(visit: Visit, label: str, name: str, **options: Any) -> Press[None] | None: ...
def submit(visit: Visit, label: str, name: str, *, shown: Any = None, **options: Any) -> Press[Any] | None:
    """As `button`, for a form."""
    return _press(st.form_submit_button, visit, label, name, shown, options)


def key(visit: Visit, name: str, field: str = "") -> str:
    """A key for a field or an uploader that is emptied once the action `name` is done."""
    return f"{name}-{field}-{visit.session.turns[name]}"


def done(visit: Visit, text: str | Message, warnings: Iterable[str | Message] = ()) -> NoReturn:
    """After a change: draw the page again from the campaign as it now is, and say what happened."""
    session = visit.session
    if session.acting:
        session.turns[session.acting.name] += 1
    notes = [("success", text), *(("warning", warning) for warning in warnings)]
    session.notice = Notice([(kind, _text(visit, note)) for kind, note in notes], time.monotonic())
    st.rerun()


@contextmanager
def attempt(visit: Visit) -> Iterator[None]:
    """Show a user's mistake, and carry on with the page: its fields keep what was typed."""
    try:
        yield
    except UserError as error:
        if visit.session.acting:
            visit.session.notice = Notice([("error", visit.t(error.message))], time.monotonic())
        else:
            parts.note("error", visit.t(error.message))
        if isinstance(error, FileError) and len(error.problems) > PROBLEMS_SHOWN:
            rows = [(problem.line, visit.t(problem.at(None))) for problem in error.problems]
            frame = pd.DataFrame(rows, columns=["line", "problem"]).convert_dtypes()
            labels = {"line": visit.t("Line"), "problem": visit.t("Problem")}
            tables.show(visit, f"problems-{error.name}", frame, labels)


@contextmanager
def reported(visit: Visit) -> Iterator[None]:
    """Round a whole page: shows how the last action ended, and owns up to a click that found no button."""
    session, slot = visit.session, st.container(key="notice").empty()
    session.acting = None
    if any(press.turn == session.turns[press.name] for press in session.presses.values()):
        session.notice = None
    waiting = list(session.presses.values())
    slot.html(_notice(visit))
    with attempt(visit):
        yield
    for press in waiting:
        if session.presses.pop(press.name, None) and press.turn == session.turns[press.name]:
            lost = visit.t(
                "Nothing was done: the page changed before your click arrived, perhaps through another "
                "organiser. Look at it again."
            )
            session.notice = Notice([("warning", lost)], time.monotonic())
    slot.html(_notice(visit))
    if session.notice and time.monotonic() - session.notice.at > _NOTICE_SECONDS:
        session.notice = None


def _press(
    draw: Callable[..., bool], visit: Visit, label: str, name: str, shown: T, options: dict[str, Any]
) -> Press[T] | None:
    session = visit.session
    turn = session.turns[name]
    # The callback is kept from this drawing, and runs before the next: it carries what the page showed.
    noted = (name, Press(name, turn, shown))
    draw(label, key=key(visit, name, "button"), on_click=session.presses.__setitem__, args=noted, **options)
    if options.get("disabled") or (press := session.presses.pop(name, None)) is None or press.turn != turn:
        return None
    session.acting, session.notice = press, None
    return press


def _text(visit: Visit, text: str | Message) -> str:
    return text if isinstance(text, str) else visit.t(text)


def _notice(visit: Visit) -> str:
    notice = visit.session.notice
    if notice is None:
        return "<span></span>"
    brief = "brief" if all(kind == "success" for kind, _ in notice.notes) else ""
    notes = "".join(parts.note_html(kind, text) for kind, text in notice.notes)
    close = f'<summary aria-label="{escape(visit.t("Close"))}">×</summary>'
    return f'<details open class="notice {brief}" data-at="{notice.at}">{close}{notes}</details>'
