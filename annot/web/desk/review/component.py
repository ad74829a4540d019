"""The review screen as a Streamlit component."""

from pathlib import Path

import streamlit as st

from annot import locale
from annot.campaign import language
from annot.reports.labels import POS_NAMES
from annot.web.desk.visit import Visit

_STYLE = Path(__file__).with_name("screen.css").read_text(encoding="utf-8")
_LOADER = """export default function ({ data, parentElement }) {
    const address = `${location.origin}${data.base}/review-screen/screen.js`;
    import(address).then((screen) => screen.mount(parentElement, data));
}"""

# In the page's own tree: it shares the desk's styles, and Streamlit can tell typing from its own shortcuts.
_mount = st.components.v2.component("review", css=_STYLE, js=_LOADER, isolate_styles=False)


def draw(visit: Visit) -> None:
    spoken = language.of(visit.db, visit.settings)
    data = {
        "base": visit.site.prefix,
        "me": f"{visit.site.campaign}-{visit.person.n}",
        "tongue": visit.tongue,
        "messages": locale.script_messages(visit.tongue),
        "language": {"code": spoken.code, "direction": spoken.direction},
        "posNames": {pos: visit.pos(pos) for pos in POS_NAMES},
    }
    _mount(key="review", data=data)
