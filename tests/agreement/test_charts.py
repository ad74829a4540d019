import re

import pandas as pd
import pytest

from annot.agreement.growth import saturation
from annot.agreement.tables import of_answers
from annot.locale import Translator
from annot.reports import charts
from tests.agreement.strategies import campaign

ODD = "<b>{{x}}</b> & 'datum.value'"


def texts(chart, tongue="en"):
    return re.findall(r"<text[^>]*>([^<]*)", charts.render(chart, "svg", Translator(tongue)).decode())


@pytest.mark.parametrize(
    "chart",
    [
        charts.bars([(ODD, 2, "a"), (ODD, 1, "b")], "Title", ["a", "b"], grouped=True),
        charts.columns(pd.DataFrame({"name": [ODD], "count": [3]}), "x", "Title"),
        charts.intervals([(ODD, 0.5, None, None, "")], "Title"),
        charts.heat_map([(ODD, "b", 0.5), (ODD, "c", float("nan"))], [ODD], ["b", "c"], "Title", ".2f"),
    ],
)
def test_peoples_text_stays_text_in_a_saved_chart(chart):
    assert "&lt;b&gt;{{x}}&lt;/b&gt; &amp; 'datum.value'" in texts(chart)


def test_a_chart_is_saved_in_each_format_and_in_the_readers_language():
    study, t = campaign("a a b", "a ab c"), Translator("fr")
    chart = charts.agreement(of_answers(study, "pos").assign(pos="nom"), "pairwise", t)
    assert {"nom", "0,10"} <= set(texts(chart, "fr"))
    assert charts.render(charts.saturation(saturation(study), t), "pdf", t).startswith(b"%PDF")
    assert charts.render(chart, "png", t).startswith(b"\x89PNG")


def test_times_are_on_the_campaigns_clock():
    rows = pd.DataFrame([(pd.Timestamp(f"2026-07-01 {hour}:00Z"), hour) for hour in (10, 16)])
    ticks = [text for text in texts(charts.line(rows, "", "Answers", zone="Asia/Tokyo")) if "/" in text]
    assert (ticks[0], ticks[-1]) == ("01/07 19:00", "02/07 01:00")
