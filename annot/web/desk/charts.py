"""The desk's charts. Fields have fixed names and text goes in as data, so no text can become a spec."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

# Each holds its contrast on a light and on a dark page.
BLUE, ORANGE, GREY, GREEN = "#3f83d1", "#e07b2a", "#8a929c", "#2aa07a"
_PALETTE = [BLUE, ORANGE, GREY, GREEN]
_ROW = 26
_LABELS = alt.Axis(labelLimit=260, labelOverlap=False, labelFlush=False)
_TICKS = alt.Axis(tickCount=8)

Rows = Sequence[Sequence[Any]]


def _chart(rows: Rows, *fields: str) -> alt.Chart:
    return alt.Chart(pd.DataFrame(rows, columns=list(fields)))


def _draw(chart: Any, height: int, title: str) -> None:
    st.altair_chart(chart.properties(height=height), width="stretch", alt=title)


def _series(names: Sequence[str]) -> alt.Color:
    legend = alt.Legend(orient="top", title=None, labelLimit=300) if len(names) > 1 else None
    return alt.Color("series:N", scale=alt.Scale(domain=list(names), range=_PALETTE), legend=legend)


def _tips(title: str, number_format: str = ".3~f") -> list[alt.Tooltip]:
    return [alt.Tooltip("label:N", title=" "), alt.Tooltip("value:Q", title=title, format=number_format)]


def bars(
    rows: Rows, title: str, series: Sequence[str] = ("",), *, counts: bool = False, grouped: bool = False
) -> None:
    """Rows of (label, value, series), one bar a label; series are stacked unless `grouped`."""
    axis = alt.Axis(tickMinStep=1, format="d") if counts else _TICKS
    chart = _chart(
        [(*row, series.index(row[2])) for row in rows], "label", "value", "series", "order"
    ).mark_bar()
    chart = chart.encode(
        alt.X("value:Q", title=title, axis=axis),
        alt.Y("label:N", sort=None, title=None, axis=_LABELS),
        _series(series),
        order="order:Q",
        tooltip=_tips(title),
    )
    if grouped:
        chart = chart.encode(alt.YOffset("series:N", sort=list(series)))
    frame = 130 if len(series) > 1 else 100  # The height includes the axis and the legend.
    _draw(chart, frame + _ROW * len({row[0] for row in rows}) * (1 + grouped), title)


def columns(rows: Rows, x_title: str, y_title: str) -> None:
    """Rows of (label, count), in order."""
    chart = _chart(rows, "label", "value").mark_bar(color=BLUE)
    x = alt.X("label:O", sort=None, title=x_title, axis=alt.Axis(labelAngle=0, labelOverlap=True))
    y = alt.Y("value:Q", title=y_title, axis=alt.Axis(tickMinStep=1, format="d"))
    _draw(chart.encode(x, y, tooltip=_tips(y_title)), 240, y_title)


def intervals(rows: Rows, title: str, series: Sequence[str] = ("",)) -> None:
    """Rows of (label, value, low, high, series): a dot, and a line where there is an interval."""
    y = alt.Y("label:N", scale=alt.Scale(domain=[row[0] for row in rows]), title=None, axis=_LABELS)
    base = _chart(rows, "label", "value", "low", "high", "series").encode(y, _series(series))
    lines = base.mark_rule(strokeWidth=2).encode(alt.X("low:Q", title=title, axis=_TICKS), x2="high:Q")
    dots = base.mark_circle(size=90, opacity=1).encode(
        alt.X("value:Q", title=title, axis=_TICKS), tooltip=_tips(title)
    )
    _draw(lines + dots, 90 + 40 * (len(series) > 1) + _ROW * len(rows), title)


def line(rows: Rows, x_title: str, y_title: str, *, time: bool = False) -> None:
    """Rows of (x, y), where x is a count or, with `time`, a stored time."""
    x = alt.X(
        "label:T" if time else "label:Q", title=x_title, scale=alt.Scale(zero=False) if not time else {}
    )
    x = x.axis(format="%d/%m %Hh") if time else x.axis(tickMinStep=1, format="d")
    chart = _chart(rows, "label", "value").mark_line(point=alt.OverlayMarkDef(color=BLUE), color=BLUE)
    _draw(chart.encode(x, alt.Y("value:Q", title=y_title), tooltip=_tips(y_title)[1:]), 240, y_title)


def scatter(rows: Rows, x_title: str, y_title: str) -> None:
    """Rows of (label, x, y)."""
    tips = [*_tips(y_title), alt.Tooltip("x:Q", title=x_title, format=".3~f")]
    chart = _chart(rows, "label", "x", "value").mark_circle(size=55, color=BLUE, opacity=0.6)
    _draw(
        chart.encode(alt.X("x:Q", title=x_title), alt.Y("value:Q", title=y_title), tooltip=tips), 300, y_title
    )


def heat_map(rows: Rows, down: Sequence[str], across: Sequence[str], title: str, number_format: str) -> None:
    """Rows of (row label, column label, value). A cell has its own colours, so it reads in either theme."""
    top = max((row[2] for row in rows), default=0) or 1
    x = alt.X("column:N", scale=alt.Scale(domain=list(across)), title=None)
    base = _chart(rows, "label", "column", "value").encode(
        x.axis(orient="top", labelAngle=-45, labelOverlap=False, labelFlush=False, labelLimit=120),
        alt.Y("label:N", scale=alt.Scale(domain=list(down)), title=None, axis=_LABELS),
        tooltip=[alt.Tooltip("column:N", title=title), *_tips("=", number_format)],
    )
    shades = alt.Scale(domain=[0, top], range=["#e3eefa", "#124a8c"], interpolate="rgb")
    cells = base.mark_rect().encode(alt.Color("value:Q", scale=shades, legend=None))
    ink = alt.when(alt.datum.value > 0.55 * top).then(alt.value("white")).otherwise(alt.value("#10233b"))
    numbers = base.mark_text(fontSize=11).encode(alt.Text("value:Q", format=number_format), color=ink)
    _draw(cells + numbers, 110 + 30 * len(down), title)
