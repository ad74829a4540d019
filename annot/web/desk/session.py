"""What the desk remembers of one browser tab between two drawings of a page."""

import threading
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(frozen=True)
class Press(Generic[T]):
    """A click on a button, with what the page showed when that button was drawn."""

    name: str
    turn: int
    shown: T


class Notice(NamedTuple):
    notes: list[tuple[str, str]]  # A kind, as in `parts.note`, and a text.
    at: float


@dataclass
class Session:
    """A plain object, because any use of `st.session_state` can end a drawing that a later click has overtaken:
    between a change and its message, that would leave the change unsaid.
    """

    drawing: threading.Lock = field(default_factory=threading.Lock)
    presses: dict[str, Press[Any]] = field(default_factory=dict)  # Received, and not yet acted on.
    acting: Press[Any] | None = None
    turns: Counter[str] = field(default_factory=Counter)  # How often each action was done.
    notice: Notice | None = None
    kept: dict[str, Any] = field(default_factory=dict)  # A page's own, such as links that show only once.


def current() -> Session:
    session: Session = st.session_state.setdefault("session", Session())
    return session
