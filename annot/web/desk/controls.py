"""Controls that more than one page has."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from annot.campaign import settings
from annot.web.desk import actions
from annot.web.desk.visit import Visit


class SettingsForm:
    """Fields for some settings, inside an `st.form`. Only what this organiser changed is stored."""

    def __init__(
        self,
        visit: Visit,
        name: str,
        stored: Mapping[str, Any] | None = None,
        change: Callable[..., object] = settings.change,
    ) -> None:
        """`stored` and `change` are for values that are kept beside the campaign's settings."""
        self._visit, self._name, self._change = visit, name, change
        self._stored = stored or vars(visit.settings)
        self._seen: dict[str, Any] = visit.session.kept.setdefault(f"settings-{name}", {})
        self.values: dict[str, Any] = {}

    def text(self, setting: str, label: str, **options: Any) -> None:
        key, value = self.field(setting)
        self.values[setting] = st.text_input(label, value, key=key, **options)

    def long_text(self, setting: str, label: str, default: str = "", **options: Any) -> None:
        """`default` is shown for an empty setting, and stored as one."""
        key, value = self.field(setting)
        shown = self._seen.setdefault(key, default)
        typed = st.text_area(label, value or shown, key=key, **options)
        self.values[setting] = "" if typed.strip() in (shown, default) else typed

    def number(self, setting: str, label: str, zero: str | None = None, **options: Any) -> None:
        """`zero` names what 0 means, and shows in the empty field."""
        key, value = self.field(setting)
        # Text, because a number field drops what it finds out of range, and then the form says "Saved".
        typed = st.text_input(
            label, "" if zero and not value else str(value), key=key, placeholder=zero, **options
        )
        self.values[setting] = (
            int(typed) if typed.strip().isdecimal() else typed.strip() or (0 if zero else "")
        )

    def toggle(self, setting: str, label: str, **options: Any) -> None:
        key, value = self.field(setting)
        self.values[setting] = st.checkbox(label, value, key=key, **options)

    def choice(self, setting: str, label: str, names: Mapping[Any, str], **options: Any) -> None:
        key, value = self.field(setting, self._visit.tongue)  # The browser holds the name, not the value.
        names = {value: str(value), **names} if value not in names else names
        index = list(names).index(value)
        self.values[setting] = st.selectbox(label, list(names), index, names.__getitem__, key=key, **options)

    def save(self, label: str, **options: Any) -> None:
        visit = self._visit
        if not actions.submit(visit, label, self._name, **options):
            return
        edits = {name: value for name, value in self.values.items() if value != self._seen[name]}
        with actions.attempt(visit):
            try:
                self._change(visit.db, self._seen, **edits)
            except settings.Overtaken as conflict:
                self._seen.update(conflict.stored)
                raise
            actions.done(visit, visit.t("Saved.") if edits else visit.t("Nothing was changed."))

    def field(self, setting: str, variant: str = "") -> tuple[str, Any]:
        """A field keeps the value that it first showed, whatever is stored meanwhile."""
        key = actions.key(self._visit, self._name, setting + variant)
        if key not in st.session_state or setting not in self._seen:
            self._seen[setting] = self._stored[setting]
        return key, self._seen[setting]
