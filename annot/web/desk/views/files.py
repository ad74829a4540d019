"""What would this file add, is anything wrong with it, and which import should be taken back?"""

import dataclasses
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from annot.campaign import aside, create, groups, sentences
from annot.locale import Message
from annot.rounds import importing
from annot.rounds.importing.plan import NONE_FITS
from annot.sentence import Sentence
from annot.web.desk import actions, parts, tables
from annot.web.desk.visit import Visit

T = TypeVar("T")

_ROWS_PREVIEWED = 1000
_WARNINGS_SHOWN = 20


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Import"), t("You see what a file would do before anything is stored, and can undo it later.")
    )
    kinds = {"answers": t("Answers"), "sentences": t("Sentences"), "ratings": t("Ratings")}
    kind = st.segmented_control(
        t("The file holds"),
        kinds,
        default="answers",
        required=True,
        format_func=kinds.__getitem__,
        key="kind",
    )
    with actions.attempt(visit):
        if kind == "sentences":
            add_sentences(visit)
        else:
            _add_rows(visit, kind)
    _earlier(visit, kinds | {"pool": t("Pool")})


def add_sentences(visit: Visit, language: str | None = None, forms: str | None = None) -> None:
    t = visit.t
    st.caption(
        t(
            "A table with the columns `id, lemma, pos, sentence` and the target in \\[brackets\\]; or the "
            "file of SemDis, SemEval, TSAR, MLSP, Swords or CoInCo as published."
        )
    )
    upload = st.file_uploader(t("File"), key=actions.key(visit, "import-sentences", "file"))
    if upload is None:
        return
    choices = upload.file_id, language, forms
    addition = _planned(
        visit, choices, lambda: create.plan(visit.db, parts.uploaded(upload), language, forms)
    )
    said = t("Nothing is stored yet. {effect}", effect=addition.message())
    parts.note("info", f"{said} {t('Language: {name}.', name=addition.language.name)}")
    warn(visit, addition.warnings)
    label = t("Add these sentences")
    if press := actions.button(
        visit, label, "import-sentences", shown=addition, type="primary", disabled=not addition.new
    ):
        with _storing(visit):
            create.apply(visit.db, press.shown)
            count = len(press.shown.new)
            actions.done(visit, t.plural("{count} sentence added.", "{count} sentences added.", count=count))
    sentence_table(visit, "preview", addition.new[:_ROWS_PREVIEWED])


def sentence_table(visit: Visit, name: str, new: list[Sentence]) -> None:
    t, frame = visit.t, sentences.as_read(new)
    labels = {
        "item": t("Id"),
        "lemma": t("Target word"),
        "pos": t("Part of speech"),
        "sentence": t("Sentence"),
    }
    own = {own: f"{own} *" if own in labels.values() else own for own in frame.columns if own not in labels}
    tables.show(visit, name, frame.assign(pos=frame["pos"].map(visit.pos)), labels | own)


def warn(visit: Visit, warnings: Sequence[Message]) -> None:
    more = [Message("… and {count} more.", count=len(warnings) - _WARNINGS_SHOWN)]
    parts.warnings(visit, [*warnings[:_WARNINGS_SHOWN], *more * (len(warnings) > _WARNINGS_SHOWN)])


def _planned(visit: Visit, choices: Hashable, plan: Callable[[], T]) -> T:
    """A file is read once, and not at each drawing of the page. Storing it checks that the plan still holds."""
    if visit.session.kept.get("import", [None])[0] != choices:
        with st.spinner(visit.t("Reading the file…")):
            visit.session.kept["import"] = choices, plan()
    planned: T = visit.session.kept["import"][1]
    return planned


@contextmanager
def _storing(visit: Visit) -> Iterator[None]:
    """Whether it is done or refused, the file is then previewed afresh."""
    visit.session.kept.pop("import", None)
    with actions.attempt(visit):
        yield
    st.rerun()


def _add_rows(visit: Visit, kind: str) -> None:
    t, action = visit.t, f"import-{kind}"
    st.caption(
        t("A table with the columns `annotator, item, substitute, rating`.")
        if kind == "ratings"
        else t(
            "A table with the columns `annotator, item, substitute`; or with a column for each annotator; "
            "or a form's export, with a column for each sentence."
        )
    )
    upload = st.file_uploader(t("File"), key=actions.key(visit, action, "file"))
    if upload is None:
        return
    keys = {
        name: actions.key(visit, action, f"{name}-{upload.file_id}") for name in importing.Options._fields
    }
    replace, blanks, group = (st.session_state.get(key) for key in keys.values())
    options = importing.Options(replace, blanks, (group or "").strip() or None)
    plan = _planned(
        visit,
        (upload.file_id, options),
        lambda: aside.run(visit.db, visit.site.path, importing.plan, kind, parts.uploaded(upload), options),
    )
    parts.note("info", t("Nothing is stored yet. {effect}", effect=plan.message()))
    warn(visit, plan.remarks)
    _ask(visit, plan, keys)
    idle = not (plan.counts["new"] or plan.counts["superseding"] or options.group)
    waiting = idle or bool(plan.open_questions())
    label = t("Import this file")
    if press := actions.button(visit, label, action, shown=plan.basis, type="primary", disabled=waiting):
        with _storing(visit):
            # A group typed just before the click has made a new plan, which must rest on what was shown.
            importing.apply(visit.db, dataclasses.replace(plan, basis=press.shown))
            joined = groups.find(visit.db, options.group) if options.group else None
            said = t("Imported. {effect}", effect=plan.message())
            actions.done(visit, f"{said} {t(groups.standing(joined))}" if joined else said)
    _preview(visit, plan)


def _ask(visit: Visit, plan: importing.Plan, keys: dict[str, str]) -> None:
    t = visit.t
    if plan.options.blanks is not None or plan.blanks_question():
        parts.warnings(visit, list(filter(None, [plan.blanks_question()])))
        meant = t("“I don’t know this word”") if plan.kind == "ratings" else t("“None fits”")
        meanings = {"none": meant, "skip": t("Not done: skip it")}
        label = t("An empty cell means")
        st.radio(
            label, meanings, index=None, format_func=meanings.__getitem__, key=keys["blanks"], horizontal=True
        )
    if question := plan.replace_question():
        parts.warnings(visit, [question])
        ways = {False: t("Keep what was typed"), True: t("Replace it with the file’s")}
        label = t("Where they differ")
        st.radio(label, ways, index=None, format_func=ways.__getitem__, key=keys["replace"], horizontal=True)
    with st.expander(t("Put these annotators in a group")):
        st.text_input(t("Group"), key=keys["group"], placeholder=t("pilot, experts, models…"), width=320)


def _preview(visit: Visit, plan: importing.Plan) -> None:
    t, frame = visit.t, plan.table(_ROWS_PREVIEWED)
    effects = {
        "new": t("new", context="row of an import"),
        "superseding": t("replaces"),
        "unchanged": t("unchanged"),
        "kept": t("ignored"),
        "skipped": t("skipped", context="row of an import"),
    }
    labels = {
        "line": t("Line"),
        "annotator": t("Annotator"),
        "item": t("Sentence"),
        "substitute": t("Substitute"),
        "effect": t("Effect"),
        "old": t("Stored now"),
        "new": t("In the file"),
    }
    frame = frame.assign(effect=frame["effect"].map(effects)).replace(NONE_FITS, t("none fits"))
    tables.show(visit, "preview", frame, {name: label for name, label in labels.items() if name in frame})
    if len(frame) < len(plan.rows):
        st.caption(t("The first {shown:,} rows of {total:,}.", shown=len(frame), total=len(plan.rows)))


def _earlier(visit: Visit, kinds: dict[str, str]) -> None:
    t, made = visit.t, importing.listing(visit.db)
    if made.empty:
        return
    parts.section(t("Earlier imports"))
    st.caption(t("Tick one to undo it. What it replaced stands again, and releases stay as they are."))
    labels = {
        "number": t("No."),
        "kind": t("Holds"),
        "file": t("File"),
        "new": t("New", context="rows of an import"),
        "superseding": t("Replacing"),
        "time": t("Time"),
        "undone": t("Undone", context="import"),
    }
    states = {True: t("yes"), False: ""}
    shown = made.assign(kind=made["kind"].map(kinds), undone=made["undone"].map(states)).iloc[::-1]
    for number in tables.pick(visit, "imports", shown, labels, by="number"):
        undone = bool(made.set_index("number").loc[number, "undone"])
        if actions.button(
            visit, t("Undo import {number}", number=number), f"undo-import-{number}", disabled=undone
        ):
            with _storing(visit):
                actions.done(visit, importing.undo(visit.db, number))
