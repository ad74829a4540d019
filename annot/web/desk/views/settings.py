"""What are the campaign's rules, and what do annotators read?"""

import streamlit as st

from annot.campaign.settings import RANGES
from annot.rounds import guidelines
from annot.web.desk import controls, parts
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t, now = visit.t, visit.settings
    parts.heading(
        t("Settings"),
        t("Answers already saved are kept whatever you change."),
    )
    with st.form("rules"):
        left, right = st.columns(2)
        everyone = t("0: everyone gets every sentence.")
        values = {
            "title": left.text_input(t("Title"), now.title),
            "credit": left.text_input(t("Credit for the sentences"), now.credit),
            "licence": left.text_input(t("Licence of the sentences"), now.licence),
            "max_words": right.number_input(
                t("Substitutes per answer, at most"),
                *RANGES["max_words"],
                now.max_words,
            ),
            "per_item": right.number_input(
                t("Annotators per sentence"),
                *RANGES["per_item"],
                now.per_item,
                help=everyone,
            ),
            "phrases": right.toggle(
                t("Allow phrases, on a second Enter"),
                now.phrases,
            ),
        }
        saved = st.form_submit_button(t("Save the settings"), type="primary")
    if saved:
        controls.save_settings(visit, **values)
    parts.section(t("Guidelines"))
    st.caption(
        t(
            "Plain text. A line that starts with `- ` is a list item, and \\[brackets\\] mark a word. "
            "If you change one language only, everyone reads that one. Empty a text to restore it."
        )
    )
    tabs = st.tabs([t("Annotating"), t("Rating")])
    for tab, round_name in zip(tabs, ("answers", "ratings"), strict=True):
        with tab:
            _guidelines(visit, round_name)


def _guidelines(visit: Visit, round_name: str) -> None:
    values = {}
    with st.form(f"guidelines-{round_name}", border=False):
        for column, (tongue, label) in zip(
            st.columns(2), [("fr", "Français"), ("en", "English")], strict=True
        ):
            name, built_in = (
                f"{round_name}_guidelines_{tongue}",
                guidelines.built_in(visit.settings, round_name, tongue),
            )
            typed = column.text_area(label, getattr(visit.settings, name) or built_in, height=330)
            values[name] = "" if typed.strip() == built_in else typed
        saved = st.form_submit_button(visit.t("Save the guidelines"))
    if saved:
        controls.save_settings(visit, **values)
