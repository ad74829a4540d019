"""Drawing a chart, a row of headline figures, and the choice of what to chart under them."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
import streamlit as st

from annot.agreement import reasons
from annot.locale import Message
from annot.reports import charts
from annot.reports.labels import MEASURE_NAMES
from annot.web.desk.visit import Visit


def draw(visit: Visit, chart: charts.Chart, name: str) -> None:
    """The chart, and a menu to save it under this name. A file is made only when it is asked for."""
    t = visit.t
    with st.container(key=f"{'wide' if charts.is_wide(chart) else 'narrow'}-chart-{name}"):
        st.vega_lite_chart(spec=charts.localised(chart, t), width="stretch")
    if visit.person.role != "organiser":  # The guard closes Streamlit's downloads to everyone else.
        return
    with st.popover(t("Save the chart"), type="tertiary", icon=":material/download:", key=f"chart-{name}"):
        for suffix in charts.FORMATS:
            st.download_button(
                suffix.upper(),
                partial(charts.render, chart, suffix, t),
                f"{name}.{suffix}",
                key=f"chart-{name}-{suffix}",
                on_click="ignore",
                type="tertiary",
            )


def figures(visit: Visit, table: pd.DataFrame, meanings: Mapping[str, Message]) -> None:
    """The measures of a table's only row, each with its meaning and its interval, or why it has none."""
    t, [row] = visit.t, table.to_dict("records")
    for column, (name, meaning) in zip(st.columns(len(meanings)), meanings.items(), strict=True):
        with column, st.container(border=True, height="stretch", gap="xsmall"):
            value, low, high = row[name], row.get(f"{name}_low"), row.get(f"{name}_high")
            shown = t("undefined") if pd.isna(value) else visit.number(value)
            st.metric(t(MEASURE_NAMES[name]), shown, label_visibility="collapsed")
            st.text(t(MEASURE_NAMES[name]))  # A metric's own label is cut short where it does not fit.
            if pd.isna(value):
                st.caption(t(reasons.undefined(name, row)))
            elif pd.notna(low):
                st.caption(t("95% interval: {low:.3f} to {high:.3f}", low=low, high=high))
            st.caption(t(meaning))


def choose_detail(visit: Visit, details: Mapping[str, str]) -> str:
    """One of these views, by its code. Only that one need be computed."""
    return st.pills(
        visit.t("Detail"),
        list(details),
        default=next(iter(details)),
        required=True,
        format_func=details.__getitem__,
        key="detail",
        bind="query-params",
        label_visibility="collapsed",
    )
