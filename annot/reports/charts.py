"""Charts as Vega-Lite specifications, for the desk and for a paper.

Fields have fixed names and text goes in as data, so no text can become a specification.
"""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from annot.locale import Translator
from annot.reports.labels import MEASURE_NAMES

Chart = dict[str, Any]
Rows = Sequence[Sequence[Any]] | pd.DataFrame

FORMATS = ("svg", "pdf", "png")
MOST_ROWS = 40

# Each holds its contrast on a light and on a dark page.
BLUE, ORANGE, GREY, GREEN = "#3f83d1", "#e07b2a", "#8a929c", "#2aa07a"
_ROW_PIXELS = 26
_LABELS = {"labelLimit": 260, "labelOverlap": False, "labelFlush": False}
_TICKS = {"tickCount": 8}
_WHOLE = {"tickMinStep": 1, "format": "d"}


def render(chart: Chart, file_format: str, t: Translator) -> bytes:
    """The chart as a file in one of the `FORMATS`."""
    import vl_convert  # It would take 8 MB in every server, and few charts are saved.

    page = localised(chart, t) | {"width": 1000 if is_wide(chart) else 640, "autosize": {"type": "fit"}}
    if file_format == "svg":
        return str(vl_convert.vegalite_to_svg(page, allowed_base_urls=[])).encode()
    if file_format == "pdf":
        return bytes(vl_convert.vegalite_to_pdf(page, allowed_base_urls=[]))
    return bytes(vl_convert.vegalite_to_png(page, scale=3, allowed_base_urls=[]))


def localised(chart: Chart, t: Translator) -> Chart:
    """With numbers written the reader's way."""
    marks = {"decimal": t.value(0.5, ".1f")[1], "thousands": t.value(1000, ",")[1]}
    return chart | {"config": {"locale": {"number": marks | {"grouping": [3], "currency": ["", ""]}}}}


def is_wide(chart: Chart) -> bool:
    """Whether it has too many named columns to be squeezed into a narrow page."""
    return len(chart["encoding"].get("x", {}).get("scale", {}).get("domain", ())) > 8


def agreement(table: pd.DataFrame, measure: str, t: Translator) -> Chart:
    """One measure of a table of agreement whose first column names its rows: the lowest, with intervals."""
    lowest = table.dropna(subset=measure).nsmallest(MOST_ROWS, measure)
    rows = lowest[[table.columns[0], measure, f"{measure}_low", f"{measure}_high"]].assign(series="")
    return intervals(rows, t("{measure}, with its 95% interval", measure=MEASURE_NAMES[measure]))


def saturation(table: pd.DataFrame, t: Translator) -> Chart:
    """How the number of substitutes grows with the number of annotators."""
    return line(table[["annotators", "substitutes"]], t("Annotators"), t("Distinct substitutes per sentence"))


def bars(
    rows: Rows, title: str, series: Sequence[str] = ("",), *, counts: bool = False, grouped: bool = False
) -> Chart:
    """Rows of (label, value, series), one bar a label; series are stacked unless `grouped`."""
    data = [row | {"order": series.index(row["series"])} for row in _data(rows, "label", "value", "series")]
    encoding = {
        "x": _number("value", title, axis=_WHOLE if counts else _TICKS),
        "y": _name("label", sort=None, axis=_LABELS),
        "color": _colours(series),
        "order": _number("order", ""),
        "tooltip": _tips(title),
    }
    if grouped:
        encoding["yOffset"] = _name("series", sort=list(series))
    frame = 130 if len(series) > 1 else 100  # The height includes the axis and the legend.
    height = frame + _ROW_PIXELS * len({row["label"] for row in data}) * (1 + grouped)
    return _chart(data, title, height, mark="bar", encoding=encoding)


def columns(rows: Rows, x_title: str, y_title: str) -> Chart:
    """Rows of (label, count), in order."""
    x = _name("label", sort=None, title=x_title, axis={"labelAngle": 0, "labelOverlap": True})
    encoding = {"x": x, "y": _number("value", y_title, axis=_WHOLE), "tooltip": _tips(y_title)}
    mark = {"type": "bar", "color": BLUE}
    return _chart(_data(rows, "label", "value"), y_title, 240, mark=mark, encoding=encoding)


def intervals(rows: Rows, title: str, series: Sequence[str] = ("",)) -> Chart:
    """Rows of (label, value, low, high, series): a dot, and a line where there is an interval."""
    data = _data(rows, "label", "value", "low", "high", "series")
    y = _name("label", scale={"domain": [row["label"] for row in data]}, axis=_LABELS)
    lines = {
        "mark": {"type": "rule", "strokeWidth": 2},
        "encoding": {"x": _number("low", title, axis=_TICKS), "x2": {"field": "high"}},
    }
    dots = {
        "mark": {"type": "circle", "size": 90, "opacity": 1},
        "encoding": {"x": _number("value", title, axis=_TICKS), "tooltip": _tips(title)},
    }
    height = 90 + 40 * (len(series) > 1) + _ROW_PIXELS * len(data)
    return _chart(data, title, height, encoding={"y": y, "color": _colours(series)}, layer=[lines, dots])


def line(rows: pd.DataFrame, x_title: str, y_title: str, *, zone: str | None = None) -> Chart:
    """Rows of (x, y), where x is a count or, given the campaign's time `zone`, a time."""
    points, x = (
        rows.set_axis(["x", "y"], axis=1),
        _number("label", x_title, scale={"zero": False}, axis=_WHOLE),
    )
    if zone:
        # Vega knows only UTC and the browser's zone, so the campaign's clock is passed off as UTC.
        points["x"] = points["x"].dt.tz_convert(zone).dt.tz_localize(None).dt.as_unit("ms").astype("int64")
        x |= {"type": "temporal", "scale": {"type": "utc"}, "axis": {"format": "%d/%m %H:%M"}}
    encoding = {"x": x, "y": _number("value", y_title), "tooltip": _number("value", y_title, format=".3~f")}
    mark = {"type": "line", "color": BLUE, "point": {"color": BLUE}}
    return _chart(_data(points, "label", "value"), y_title, 300, mark=mark, encoding=encoding)


def scatter(rows: Rows, x_title: str, y_title: str) -> Chart:
    """Rows of (label, x, y)."""
    tips = [*_tips(y_title), _number("x", x_title, format=".3~f")]
    encoding = {"x": _number("x", x_title), "y": _number("value", y_title), "tooltip": tips}
    mark = {"type": "circle", "size": 55, "color": BLUE, "opacity": 0.6}
    return _chart(_data(rows, "label", "x", "value"), y_title, 300, mark=mark, encoding=encoding)


def heat_map(rows: Rows, down: Sequence[str], across: Sequence[str], title: str, number_format: str) -> Chart:
    """Rows of (row label, column label, value). A cell has its own colours, so it reads in either theme."""
    data = [row for row in _data(rows, "label", "column", "value") if row["value"] is not None]
    top = max((row["value"] for row in data), default=0) or 1
    slanted = _LABELS | {"orient": "top", "labelAngle": -45, "labelLimit": 120}
    encoding = {
        "x": _name("column", scale={"domain": list(across)}, axis=slanted),
        "y": _name("label", scale={"domain": list(down)}, axis=_LABELS),
        "tooltip": [_name("column", title=title), *_tips("=", number_format)],
    }
    shades = {"domain": [0, top], "range": ["#e3eefa", "#124a8c"], "interpolate": "rgb"}
    cells = {"mark": "rect", "encoding": {"color": _number("value", title, scale=shades, legend=None)}}
    ink = {"condition": {"test": {"field": "value", "gt": 0.55 * top}, "value": "white"}, "value": "#10233b"}
    numbers = {
        "mark": {"type": "text", "fontSize": 11},
        "encoding": {"text": _number("value", title, format=number_format), "color": ink},
    }
    return _chart(data, title, 110 + 30 * len(down), encoding=encoding, layer=[cells, numbers])


def _chart(data: list[dict[str, Any]], title: str, height: int, **drawing: Any) -> Chart:
    return {"description": title, "height": height, "data": {"values": data}, **drawing}


def _data(rows: Rows, *fields: str) -> list[dict[str, Any]]:
    listed = rows.itertuples(index=False) if isinstance(rows, pd.DataFrame) else rows
    return [
        {f: None if pd.isna(value) else value for f, value in zip(fields, row, strict=True)} for row in listed
    ]


def _number(field: str, title: str, **options: Any) -> dict[str, Any]:
    return {"field": field, "type": "quantitative", "title": title, **options}


def _name(field: str, **options: Any) -> dict[str, Any]:
    return {"field": field, "type": "nominal", "title": None, **options}


def _colours(series: Sequence[str]) -> dict[str, Any]:
    legend = {"orient": "top", "labelLimit": 300} if len(series) > 1 else None
    return _name(
        "series", scale={"domain": list(series), "range": [BLUE, ORANGE, GREY, GREEN]}, legend=legend
    )


def _tips(title: str, number_format: str = ".3~f") -> list[dict[str, Any]]:
    return [_name("label", title=" "), _number("value", title, format=number_format)]
