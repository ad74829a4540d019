"""Which words and sentences of a corpus should the campaign take?"""

import io
from functools import partial
from html import escape

import streamlit as st

from annot.campaign import create, sampling
from annot.campaign.sampling import Sample, Target
from annot.sentence import Sentence
from annot.web.desk import actions, choices, parts
from annot.web.desk.views import files, setup
from annot.web.desk.visit import Visit
from exports.corpora import Corpus

_CONCORDANCE = """<style>
p.sentence.concordance { font-size: 1rem; margin: 0; padding-bottom: .6rem; border-bottom: 1px solid #8884 }
.concordance { display: grid; grid-template-columns: 1fr auto 1fr; gap: .4em; align-items: center }
.concordance span:first-child { text-align: end }
@media (max-width: 640px) { .concordance { display: block } }
</style>"""


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("From a corpus"), t("lexgold proposes target words, and draws varied sentences for each.")
    )
    is_first = "setup" in visit.pages
    language, forms = (
        setup.choose_language(visit, t("That of the corpus")) if is_first else (visit.settings.language, None)
    )
    with st.expander(t("The corpus"), expanded="sample" not in visit.session.kept), actions.attempt(visit):
        _draw(visit, language)
    if (sample := visit.session.kept.get("sample")) is None:
        return
    parts.note("info", t("Nothing is stored yet. {effect}", effect=sample.summary()))
    parts.warnings(visit, sample.warnings)
    if press := actions.button(visit, t("Add these sentences"), "add-sample", shown=sample, type="primary"):
        with actions.attempt(visit):
            drawn = press.shown.sentences()
            create.add_drawn(visit.db, sample.name, drawn, language or sample.language, forms)
            del visit.session.kept["sample"]
            actions.done(
                visit, t.plural("{count} sentence added.", "{count} sentences added.", count=len(drawn))
            )
    _concordance(visit, sample)
    with st.expander(t("All the sentences")):
        files.sentence_table(visit, "sample", sample.sentences())


def _draw(visit: Visit, language: str | None) -> None:
    t = visit.t
    with st.form("corpus", border=False):
        uploads = st.file_uploader(
            t("CoNLL-U, or plain text with a sentence a line; gzipped or not"),
            accept_multiple_files=True,
            key=actions.key(visit, "add-sample", "files"),
            help=t("For a corpus over 50 MB, gzip it or use the command lexgold sample."),
        )
        with st.container(horizontal=True):
            targets = st.number_input(t("Target words"), value=30, key="sample-targets")
            each = st.number_input(t("Sentences for each"), value=10, key="sample-sentences")
            seed = st.number_input(
                t("Seed"), value=0, key="sample-seed", help=t("Another seed draws other sentences.")
            )
        kinds = st.pills(
            t("Parts of speech"),
            list("nvar"),
            default=list("nva"),
            selection_mode="multi",
            format_func=visit.pos,
            key="sample-pos",
        )
        listed = st.text_area(
            t("Or your own target words, one a line"), placeholder="clair.a", key="sample-words"
        )
        neighbours = st.checkbox(
            t("Keep the sentences before and after each"), value=True, key="sample-neighbours"
        )
        # Drawing stores nothing, so a second click may simply start it again.
        if not st.form_submit_button(t("Draw sentences"), type="primary"):
            return
    corpora = [Corpus(u.name, u.size, partial(io.BytesIO, u.getvalue()), language) for u in uploads]
    words = [line for line in listed.splitlines() if line.strip()]
    request = sampling.Request(targets, each, words, "".join(kinds), seed, neighbours)
    bar, done, total = st.progress(0.0), 0, 2 * sum(corpus.size for corpus in corpora)

    def advance(size: int) -> None:
        nonlocal done
        done += size
        bar.progress(min(done / total, 1.0), t("Reading the corpus…"))

    visit.session.kept.pop("sample", None)
    try:
        visit.session.kept["sample"] = sampling.draw(corpora, request, advance)
    finally:
        bar.empty()
    st.rerun()


def _concordance(visit: Visit, sample: Sample) -> None:
    t, targets = visit.t, {str(target): target for target in sample.drawn}
    names = {name: f"{target.lemma} ({visit.pos(target.pos) or '–'})" for name, target in targets.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = choices.choice(visit, t("Target word"), names, "sample-target", width=360)
        target = targets[name]
        if actions.button(
            visit, t("Leave this word out"), "leave-out", shown=target, disabled=len(targets) == 1
        ):
            visit.session.kept["sample"] = sample.without(target)
            actions.done(visit, t("“{lemma}” is left out.", lemma=target.lemma))
    st.html(_CONCORDANCE)
    for place, sentence in enumerate(sample.drawn[target]):
        _line(visit, sample, target, place, sentence)


def _line(visit: Visit, sample: Sample, target: Target, place: int, sentence: Sentence) -> None:
    before, form, *rest = map(escape, sentence.parts)
    after = "".join(f"<mark>{part}</mark>" if n % 2 else part for n, part in enumerate(rest))
    text, button = st.columns([8, 1], vertical_alignment="center")
    text.html(
        f'<p class="sentence concordance" dir="auto" translate="no"><span>{before}</span><mark>{form}</mark>'
        f"<span>{after}</span></p>"
    )
    with button:
        name = f"swap-{target}-{place}"
        if actions.button(visit, visit.t("Swap"), name, icon=":material/swap_horiz:", type="tertiary"):
            with actions.attempt(visit):
                visit.session.kept["sample"] = sample.swapped(target, sentence)
                actions.done(visit, visit.t("Another sentence has taken its place."))
