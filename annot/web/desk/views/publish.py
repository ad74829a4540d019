"""What goes to a repository, and into the paper?"""

import streamlit as st

from annot.gold import releases
from annot.reports import dataset, statements
from annot.reports.catalogue import Request
from annot.reports.publication import Publication
from annot.web.desk import actions, downloads, parts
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
    publication = Publication.load(visit.db, name)
    parts.warnings(visit, publication.cautions())
    _dataset(visit, publication)
    parts.section(t("For the paper"))
    st.caption(t("LaTeX tables, figures as PDF and SVG, and the references to cite."))
    downloads.button(visit, t("Tables and figures"), Request("paper", release=name))
    _statements(visit, publication)


def _dataset(visit: Visit, publication: Publication) -> None:
    t, release = visit.t, publication.release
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


def _statements(visit: Visit, publication: Publication) -> None:
    t, release = visit.t, publication.release
    name = f"statements-{release.n}"
    parts.section(t("Complete the data sheet"))
    st.caption(
        t(
            "lexgold has filled in the guidelines, the counts, the agreement and any consent text. Reviewers will "
            "also ask the following. What you leave empty reads “Not stated”. Name no annotator here."
        )
    )
    # Each field keeps the text that it first showed, whatever another organiser stores meanwhile.
    seen, typed = visit.session.kept.setdefault(name, {}), {}
    with st.form(name, border=False):
        for topic, stored in publication.stated.items():
            key, (label, question) = actions.key(visit, name, topic), statements.TOPICS[topic]
            if key not in st.session_state or topic not in seen:
                seen[topic] = stored
            field = st.text_input if topic.endswith("licence") else st.text_area
            typed[topic] = field(t(label), seen[topic], key=key, placeholder=t(question))
        if actions.submit(visit, t("Save the data sheet"), name, type="primary"):
            with actions.attempt(visit):
                stated = statements.change(visit.db, release, typed, seen)
                conflict = statements.licence_conflict(release, stated)
                actions.done(visit, t("Saved."), [conflict] if conflict else [])
