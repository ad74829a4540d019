"""What goes to a repository, and into the paper?"""

from functools import partial

import streamlit as st

from annot.gold import releases
from annot.gold.releases import Release
from annot.reports import cautions, dataset, statements
from annot.reports.catalogue import Request
from annot.web.desk import actions, controls, downloads, parts
from annot.web.desk.choices import choice
from annot.web.desk.visit import Visit

_DEV_SHARES = (0.1, 0.2, 0.3, 0.5)
_SEEDS = range(10)


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Publish"), t("From a release to a data set that others can load, and to its paper."))
    if not releases.names(visit.db):
        parts.note("info", t("There is no release yet. Make one before you publish a figure."))
        parts.link(visit, "releases", t("Releases"))
        return
    name = parts.choose_release(visit, t("Release"), "publish-release", live=False)
    release = visit.release(name)
    stated = statements.of(visit.db, release)
    parts.warnings(visit, cautions.before_publishing(release, stated))
    _dataset(visit, release)
    parts.section(t("For the paper"))
    st.caption(t("LaTeX tables, figures as PDF and SVG, and the references to cite."))
    downloads.button(visit, t("Tables and figures"), Request("paper", release=name))
    _statements(visit, release, stated)


def _dataset(visit: Visit, release: Release) -> None:
    t = visit.t
    parts.section(t("The data set"))
    st.caption(
        t(
            "For Hugging Face, Zenodo or Ortolang, with the data sheet. It holds no annotator’s name and no time."
        )
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = {share: t("{share:.0%} of target words in dev", share=share) for share in _DEV_SHARES}
        share = choice(visit, t("Splits"), {0: t("One test set"), **names}, "dev-share", width=280)
        seed = st.selectbox(t("Seed of the draw"), _SEEDS, key="seed", width=160) if share else 0
        with actions.attempt(visit):
            if share:  # A download cannot say why it failed.
                dataset.splits(dataset.sentences_of(visit.db, release), share, seed)
            request = Request("dataset", release=release.name, dev_share=share, seed=seed)
            downloads.button(visit, t("Data set"), request, primary=True)


def _statements(visit: Visit, release: Release, stated: dict[str, str]) -> None:
    t, name = visit.t, f"statements-{release.n}"
    parts.section(t("Complete the data sheet"))
    st.caption(
        t(
            "lexgold has filled in the guidelines, the counts, the agreement and any consent text. Reviewers will "
            "also ask the following. What you leave empty reads “Not stated”. Name no annotator here."
        )
    )
    form = controls.SettingsForm(visit, name, stated, partial(statements.change, release))
    with st.form(name, border=False):
        for topic in stated:
            label, question = statements.TOPICS[topic]
            field = form.text if topic.endswith("licence") else form.long_text
            field(topic, t(label), placeholder=t(question))
        if conflict := statements.licence_conflict(release, stated):
            parts.warnings(visit, [conflict])  # Here too, where the person who has just saved is looking.
        form.save(t("Save the data sheet"), type="primary")
