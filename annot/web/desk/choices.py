"""A choice among translated names that survives a change of language or of page."""

from collections.abc import Mapping
from typing import Any, TypeVar

import streamlit as st

from annot.web.desk.visit import Visit

T = TypeVar("T")


def choice(
    visit: Visit, label: str, names: Mapping[T, str], key: str, default: T | None = None, **options: Any
) -> T:
    """A select box. The browser holds the chosen name, not its value, so each language has its own box."""
    values, kept = list(names), visit.session.kept
    wanted = (
        at
        for sought in (kept.get(f"choice-{key}", default), default)
        for at, value in enumerate(values)
        if value == sought
    )
    chosen: T = st.selectbox(
        label, values, next(wanted, 0), format_func=names.__getitem__, key=f"{key}-{visit.tongue}", **options
    )
    kept[f"choice-{key}"] = chosen
    return chosen
