"""What do simple methods score, and how high can a score go?"""

import streamlit as st

from annot.campaign import language, settings
from annot.locale import Message
from annot.reports.catalogue import Request
from annot.task import baselines
from annot.task.baselines import CONTEXT, job
from annot.task.baselines.masked import DEFAULT_MODEL
from annot.task.leaderboard import OWN_NAMES
from annot.web.desk import actions, downloads, parts, ranking
from annot.web.desk.visit import Visit

_MEANINGS = {
    "random": Message("The target’s synonyms, in a fixed random order."),
    "frequency": Message("Its synonyms, most frequent first: SemDis’s recipe."),
    "walk": Message("Its synonyms, and theirs in turn, the best connected first."),
    CONTEXT: Message("What a language model would put in the sentence. The strongest, and the slowest."),
}
_KINDS = {
    "synonyms": Message("Synonyms"),
    "frequencies": Message("Frequencies"),
    "spelling": Message("Spellings"),
}


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Baselines"), t("What do simple methods score, and how high can a score go?"))
    keep_up(visit)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        release = parts.choose_release(visit, visit.t("Release"), "baseline-release", latest=True)
        graded, basis = ranking.choose(visit, release)
    has_gold = bool(visit.release(release).gold(graded))
    if has_gold:
        ranking.draw(visit, release, graded, basis, submitted=False)
    else:
        parts.nothing_yet(visit)
    _methods(visit, Request("baseline", release=release, gold_sentences=has_gold))
    _context(visit)
    _lists(visit)


def keep_up(visit: Visit) -> None:
    """Have the quick baselines made in the background when they are out of date, and show how far that is."""
    if not visit.cached("stale baselines", lambda: baselines.stale(visit.db)):
        return
    inputs, latest = _inputs(visit), job.latest(visit.site.path, context=False)
    if latest and latest.error and latest.inputs == inputs:
        parts.note("error", latest.error[visit.tongue])
        if actions.button(visit, visit.t("Try again"), "retry-baselines"):
            job.start(visit.site.path, inputs)
            actions.done(visit, visit.t("Started."))
    else:
        _progress(job.start(visit.site.path, inputs), visit.t("Computing the baselines…"))


@st.fragment(run_every=1)
def _progress(running: job.Job, label: str) -> None:
    if not running.running:
        st.rerun()
    st.progress(running.done / (running.total or 1), label)


def _inputs(visit: Visit) -> str:
    return visit.cached("inputs of baselines", lambda: baselines.fingerprint(visit.db))


def _methods(visit: Visit, request: Request) -> None:
    parts.section(visit.t("The runs"))
    made = visit.cached("baselines", lambda: {run.name: run for run in baselines.current(visit.db)})
    for column, (method, meaning) in zip(st.columns(len(_MEANINGS)), _MEANINGS.items(), strict=True):
        with column:
            name = visit.t(OWN_NAMES["baseline", method])
            if method in made:
                downloads.button(visit, name, request._replace(method=method), f"baseline-{method}")
            else:
                st.button(name, key=f"absent-{method}", disabled=True, icon=":material/download:")
            st.caption(visit.t(meaning))
    if CONTEXT in made:
        st.text(
            visit.t("The language model’s run was made with: {resources}", resources=made[CONTEXT].resources)
        )
    if missing := next(
        filter(None, (baselines.missing(visit.db, method) for method in baselines.QUICK)), None
    ):
        parts.note("info", visit.t(missing))


def _context(visit: Visit) -> None:
    t, latest = visit.t, job.latest(visit.site.path, context=True)
    parts.section(t("Read the sentences with a model"))
    if missing := baselines.missing(visit.db, CONTEXT):
        parts.note("info", t(missing))
    elif latest and latest.running:
        _progress(latest, t("Loading the model, then reading the sentences. You can leave this page."))
        if actions.button(visit, t("Stop"), "stop-context"):
            latest.stop()
            actions.done(visit, t("Stopped. Nothing was stored."))
    else:
        if latest and latest.error:
            parts.note("error", latest.error[visit.tongue])
        _start_context(visit)


def _start_context(visit: Visit) -> None:
    t = visit.t
    with st.form("context", border=False):
        model = st.text_input(
            t("Model: its name on Hugging Face, or a folder on the server"), DEFAULT_MODEL, key="model"
        )
        st.caption(
            t(
                "A model that is not on the server yet is downloaded: 1.1 GB for the one proposed. The sentences "
                "stay on the server. Allow a few minutes for 300 of them."
            )
        )
        if actions.submit(visit, t("Run the model"), "start-context"):
            with actions.attempt(visit):
                job.start_context(visit.site.path, model)
                actions.done(visit, t("Started."))


def _lists(visit: Visit) -> None:
    t = visit.t
    parts.section(t("Your own lists"))
    for found in language.lists(visit.db):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{t(_KINDS[found.kind])} · {found.name}")
            if actions.button(visit, t("Remove"), f"remove-list-{found.n}"):
                with actions.attempt(visit):
                    language.remove_list(visit.db, found)
                    actions.done(visit, t("Removed: {name}.", name=found.name))
    if language.of(visit.db).has_thesaurus:
        used = visit.settings.bundled_thesaurus
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(
                t("The bundled French thesaurus is in use.")
                if used
                else t("The bundled French thesaurus is left out.")
            )
            if actions.button(visit, t("Leave it out") if used else t("Use it"), f"thesaurus-{used}"):
                with actions.attempt(visit):
                    settings.change(visit.db, bundled_thesaurus=not used)
                    actions.done(visit, visit.t("Saved."))
    _add_list(visit)


def _add_list(visit: Visit) -> None:
    t = visit.t
    hint = t(
        "Synonyms: MyThes, Open Multilingual Wordnet, or two columns. Frequencies: a word and a number. "
        "Spellings: one correct word a line, to check what annotators type."
    )
    kind = st.radio(
        t("The list holds"),
        list(_KINDS),
        format_func=lambda k: t(_KINDS[k]),
        horizontal=True,
        key="list-kind",
    )
    st.caption(hint)
    upload = st.file_uploader(t("File"), key=actions.key(visit, "add-list", "file"))
    if upload and actions.button(visit, t("Add this list"), "add-list", type="primary"):
        with actions.attempt(visit):
            count = language.add_list(visit.db, kind, parts.uploaded(upload))
            added = t.plural("Added: {count:,} entry.", "Added: {count:,} entries.", count=count)
            actions.done(visit, added if count else t("This list was there already."))
