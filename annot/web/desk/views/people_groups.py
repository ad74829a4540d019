"""The part of People that makes groups, and says which of them count."""

import re

import streamlit as st

from annot.campaign import groups, people
from annot.campaign.groups import Group
from annot.web.desk import actions
from annot.web.desk.choices import choice
from annot.web.desk.visit import Visit


def show(visit: Visit) -> None:
    t = visit.t
    st.caption(
        t(
            "A group sets people apart: a pilot, experts, a crowd, or models. It counts in the gold or not, "
            "and agreement is shown within and between groups. Someone in no group counts."
        )
    )
    with st.form("new-group", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(t("New group"), key=actions.key(visit, "add-group", "name"), width=260)
        models = st.checkbox(t("Its members are models"), key=actions.key(visit, "add-group", "models"))
        press = actions.submit(visit, t("Add the group"), "add-group")
    if press:
        with actions.attempt(visit):
            actions.done(visit, groups.standing(groups.add(visit.db, name, models=models or None)))
    if groups.every(visit.db):
        _move(visit)
    for group in groups.every(visit.db):
        _edit(visit, group)


def choose(visit: Visit, label: str, key: str, chosen: int | None = None) -> Group | None:
    every = {group.n: group for group in groups.every(visit.db)}
    names = {0: visit.t("No group")} | {n: visit.t(groups.label(g.name, g.models)) for n, g in every.items()}
    return every.get(choice(visit, label, names, key, chosen, width=260))


def _move(visit: Visit) -> None:
    t = visit.t
    everyone = {person.n: person for person in people.everyone(visit.db) if person.role != "participant"}
    with st.form("move"), st.container(horizontal=True, vertical_alignment="bottom"):
        key = actions.key(visit, "move", "people")
        moved = st.multiselect(
            t("People to move"), list(everyone), None, lambda n: everyone[n].name, key, placeholder="…"
        )
        group = choose(visit, t("To the group"), "move-to")
        press = actions.submit(visit, t("Move"), "move")
    if press:
        with actions.attempt(visit):
            groups.put(visit.db, [everyone[n] for n in moved], group.name if group else None)
            told = t.plural("{count:,} person moved.", "{count:,} people moved.", count=len(moved))
            actions.done(visit, f"{told} {t(groups.standing(group))}" if group else told)


def _edit(visit: Visit, group: Group) -> None:
    t, action, limit = visit.t, f"group-{group.n}", ", ".join(groups.limited_to(visit.db, group))
    # With what is stored in their keys, the fields never show what another organiser has replaced.
    key = f"{action}-{hash((group, limit))}"
    with st.form(action):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input(t("Name"), group.name, key=f"{key}-name", width=260)
            counts = st.checkbox(t("Counts in the gold"), bool(group.counts), key=f"{key}-counts")
            models = st.checkbox(t("Its members are models"), bool(group.models), key=f"{key}-models")
        ids = st.text_input(
            t("Only these sentences (ids, with commas)"),
            limit,
            key=f"{key}-ids",
            placeholder=t("All sentences"),
        )
        with st.container(horizontal=True):
            save = actions.submit(visit, t("Save the group"), key)
            remove = actions.submit(visit, t("Remove the group"), f"remove-{action}", type="tertiary")
    with actions.attempt(visit):
        if save:
            changed = group._replace(name=name, counts=counts, models=models)
            groups.change(visit.db, changed, re.findall(r"[^,;\s]+", ids))
            actions.done(visit, groups.standing(changed))
        if remove:
            groups.remove(visit.db, group)
            actions.done(visit, t("The group “{name}” has been removed.", name=group.name))
