"""What would this file add, and is anything wrong with it?"""

import streamlit as st

from annot.campaign import sources
from annot.rounds import importing
from annot.web.desk import parts
from annot.web.desk.visit import Visit
from exports.answers import read_answers
from exports.files import File
from exports.ratings import read_ratings

_PREVIEWED = 200


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(
        t("Import"),
        t("You see what a file would do before anything is stored. An import is all or nothing."),
    )
    kinds = {
        "answers": t("Answers"),
        "sentences": t("Sentences"),
        "ratings": t("Ratings"),
    }
    kind = st.segmented_control(
        t("The file holds"),
        kinds,
        default="answers",
        required=True,
        format_func=kinds.__getitem__,
        key="kind",
    )
    if kind == "sentences":
        sentences(visit, None)
    else:
        _judgements(visit, kind)


def sentences(visit: Visit, language: str | None) -> None:
    t = visit.t
    st.caption(
        t(
            "SemDis or SemEval XML, also in an archive; or CSV, TSV, XLSX or JSON Lines with the "
            "columns `id, lemma, pos, sentence` and the target in \\[brackets\\]."
        )
    )
    if (file := _upload(visit, "sentences")) is None:
        return
    with parts.attempt(visit):
        added = sources.load(visit.db, file, language, preview=True)
        parts.note(
            "info",
            t(
                "Nothing is stored yet. Sentences: {count} new, {known} already there.",
                count=len(added.new),
                known=added.known,
            ),
        )
        if st.button(t("Add these sentences"), type="primary", disabled=not added.new):
            count = len(sources.load(visit.db, file, language).new)
            parts.clear("sentences")
            parts.done(t("Sentences added: {count}.", count=count))
        rows = [
            (s.id, s.lemma, visit.pos(s.pos), f"{s.before}[{s.form}]{s.after}")
            for s in added.new[:_PREVIEWED]
        ]
        parts.table(visit, "preview", ["id", "lemma", "pos", "sentence"], rows)


def _judgements(visit: Visit, kind: str) -> None:
    t, rating = visit.t, kind == "ratings"
    columns = ["annotator", "item", "substitute", *["rating"] * rating]
    more = t(" Several words may share a cell, or each annotator may have a column.")
    listed = ", ".join(columns)
    st.caption(
        t("CSV, TSV, XLSX or JSON Lines with the columns `{listed}`.", listed=listed)
        + ("" if rating else more)
    )
    if (file := _upload(visit, kind)) is None:
        return
    bring_in = importing.import_ratings if rating else importing.import_answers
    with parts.attempt(visit):
        effect = bring_in(visit.db, file, preview=True)
        parts.note(
            "info",
            t("Nothing is stored yet. ") + visit.t(effect.message()),
        )
        if st.button(
            t("Import this file"),
            type="primary",
            disabled=not effect.new + effect.superseding,
        ):
            effect = bring_in(visit.db, file)
            parts.clear(kind)
            parts.done(t("Imported. ") + visit.t(effect.message()))
        parts.table(visit, "preview", [t("Line"), *columns], _first_rows(file, rating))


def _first_rows(file: File, rating: bool) -> list[tuple[object, ...]]:
    if rating:
        return [row[:5] for row in read_ratings(file)[:_PREVIEWED]]
    return [(*row[:3], " ; ".join(row.words)) for row in read_answers(file).rows[:_PREVIEWED]]


def _upload(visit: Visit, kind: str) -> File | None:
    upload = st.file_uploader(visit.t("File"), key=parts.fresh_key(kind))
    return parts.uploaded(upload) if upload else None
