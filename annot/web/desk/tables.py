"""A DataFrame on a page: under the reader's labels, with its downloads."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from annot.web.desk.visit import Visit
from exports.latex import write_tabular
from exports.tables import write_table

_ROWS_IN_VIEW = 12
_LONG_TEXT = 60
_WRAPPED_ROW_PIXELS = 70  # Streamlit wraps a cell's text only in rows above 4 rem.


def show(
    visit: Visit, name: str, frame: pd.DataFrame, labels: Mapping[str, str], *, latex: bool = False
) -> None:
    """The columns named in `labels`, in that order. Times are shown in the campaign's zone."""
    readable = _readable(visit, frame, labels)
    st.dataframe(**_looks(visit, readable))
    _downloads(visit, name, readable, latex)


def pick(
    visit: Visit, name: str, frame: pd.DataFrame, labels: Mapping[str, str], by: str, *, several: bool = False
) -> list[Any]:
    """As `show`, and returns the values of the column `by` in the rows that the reader ticked.

    A tick follows its row when the order changes, as it does while answers come in.
    """
    readable, names = _readable(visit, frame, labels), frame[by].tolist()
    key, kept = f"{name}-{hash(tuple(names))}", visit.session.kept

    def remember() -> None:
        kept[name] = {names[row] for row in st.session_state[key]["selection"]["rows"]}

    rows = [row for row, value in enumerate(names) if value in kept.get(name, ())]
    mode: Any = "multi-row" if several else "single-row"
    st.dataframe(
        key=key,
        on_select=remember,
        selection_mode=mode,
        selection_default={"selection": {"rows": rows}},
        **_looks(visit, readable),
    )
    _downloads(visit, name, readable, latex=False)
    return [names[row] for row in rows]


def _readable(visit: Visit, frame: pd.DataFrame, labels: Mapping[str, str]) -> pd.DataFrame:
    shown = frame[list(labels)].reset_index(drop=True)
    for column in shown.select_dtypes("datetimetz"):
        shown[column] = shown[column].dt.tz_convert(visit.settings.time_zone).dt.strftime("%Y-%m-%d %H:%M")
    return shown.rename(columns=dict(labels))


def _looks(visit: Visit, frame: pd.DataFrame) -> dict[str, Any]:
    decimals = "%.3f" if visit.tongue == "en" else "localized"
    config = {
        column: st.column_config.NumberColumn(format=decimals, step=0.001)
        for column in frame.select_dtypes(float)
    }
    texts = frame.head(200).select_dtypes(["object", "string"])
    long = [column for column in texts if texts[column].map(str).str.len().max() > _LONG_TEXT]
    config |= {column: st.column_config.TextColumn(width="large") for column in long}
    return {
        "data": frame.round(3),  # The grid would cut the digits off, not round them.
        "hide_index": True,
        "column_config": config,
        "placeholder": "—",
        "height": "auto" if len(frame) > _ROWS_IN_VIEW else "content",
        "row_height": _WRAPPED_ROW_PIXELS if long else None,
    }


def _downloads(visit: Visit, name: str, frame: pd.DataFrame, latex: bool) -> None:
    if visit.person.role != "organiser":  # The guard closes Streamlit's downloads to everyone else.
        return
    files: dict[str, tuple[str, Any]] = {"CSV": ("csv", lambda: write_table(frame, "csv", spreadsheet=True))}
    if latex:
        files["LaTeX"] = ("tex", lambda: write_tabular(frame))
    with st.container(horizontal=True):
        for label, (suffix, build) in files.items():
            st.download_button(
                visit.t("Download as {label}", label=label),
                build,
                f"{name}.{suffix}",
                key=f"{suffix}-{name}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )
