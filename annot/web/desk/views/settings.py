"""What are the campaign's rules, and what do annotators read?"""

from zoneinfo import available_timezones

import streamlit as st

from annot import languages
from annot.campaign import language
from annot.campaign.settings import NAMES
from annot.rounds import guidelines
from annot.web.desk import parts
from annot.web.desk.controls import SettingsForm
from annot.web.desk.visit import Visit

_ZONES = {zone: zone for zone in sorted(available_timezones())}


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Settings"), t("Answers already saved are kept whatever you change."))
    form = SettingsForm(visit, "settings")
    with st.form("settings", border=False):
        campaign, rules = st.columns(2, gap="large")
        with campaign:
            for name in ("title", "credit", "licence"):
                form.text(name, t(NAMES[name]))
            fixed = not language.can_change(visit.db)
            hint = t("The language and the forms can change until the first answer.")
            form.choice(
                "language", t(NAMES["language"]), languages.choices(visit.tongue), disabled=fixed, help=hint
            )
            form.choice("time_zone", t(NAMES["time_zone"]), _ZONES)
        with rules:
            form.number("max_words", t(NAMES["max_words"]))
            form.number("per_item", t(NAMES["per_item"]), zero=t("Everyone"))
            form.number("per_person", t(NAMES["per_person"]), zero=t("No limit"))
            forms = {"lemmas": t("Dictionary forms (lemmas)"), "typed": t("Inflected forms, as typed")}
            form.choice("forms", t(NAMES["forms"]), forms, disabled=fixed, help=hint)
            form.toggle("phrases", t(NAMES["phrases"]))
        _guidelines(visit, form)
        form.save(t("Save the settings"), type="primary")


def _guidelines(visit: Visit, form: SettingsForm) -> None:
    t = visit.t
    with st.expander(t("Guidelines")):
        st.text(
            t(
                "Annotators read the rules first, which follow the settings above, then your text. "
                "A line that starts with a dash is a list "
                "item, and [brackets] mark a word. If you change one language only, everyone reads that one. "
                "Empty a text to restore it."
            )
        )
        tabs = st.tabs([t("Annotating"), t("Rating")])
        for tab, round_name in zip(tabs, ("answers", "ratings"), strict=True):
            tab.text("\n".join(f"• {t(rule)}" for rule in guidelines.rules(visit.settings, round_name)))
            for column, (tongue, label) in zip(
                tab.columns(2), [("fr", "Français"), ("en", "English")], strict=True
            ):
                with column:
                    built_in = guidelines.built_in(visit.settings, round_name, tongue)
                    form.long_text(f"{round_name}_guidelines_{tongue}", label, built_in, height=300)
