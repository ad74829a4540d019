"""The sentences: find one, read its answers, correct it or withdraw it."""

import pandas as pd
import streamlit as st

from annot.agreement import reading
from annot.agreement.sentences import by_sentence, search
from annot.campaign import sentences
from annot.reports import charts
from annot.reports.labels import MEASURE_NAMES
from annot.review import decisions
from annot.web.desk import actions, parts, tables
from annot.web.desk.charts import draw
from annot.web.desk.visit import Visit

_CHARTED = 2000


def show(visit: Visit) -> None:
    t = visit.t
    parts.heading(t("Sentences"), t("Those on which annotators disagree most come first."))
    every = visit.cached("by sentence", lambda: by_sentence(visit.db, visit.study))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input(t("Search by word or id"), key="query", icon=":material/search:", width=380)
        only_withdrawn = st.checkbox(t("Only withdrawn sentences"), key="only-withdrawn")
    found = every
    if query.strip():
        found = every[every["item"].isin(visit.cached(("search", query), lambda: search(visit.study, query)))]
    found = found[found["withdrawn"]] if only_withdrawn else found
    ticked = _listing(visit, found)
    if opened := ticked or (found["item"].tolist() if query.strip() and len(found) == 1 else []):
        with st.container(border=True):
            _open(visit, next(n for n, sentence in visit.study.sentences.items() if sentence.id == opened[0]))
    _spread(visit, every.dropna(subset="pairwise"))


def _listing(visit: Visit, found: pd.DataFrame) -> list[str]:
    t = visit.t
    if found.empty:
        parts.note("info", t("No sentence matches."))
        return []
    st.caption(
        t.plural(
            "{count:,} sentence. Tick it, then read its answers, correct it or withdraw it below the table.",
            "{count:,} sentences. Tick one, then read its answers, correct it or withdraw it below the table.",
            count=len(found),
        )
    )
    labels = {"item": t("Id"), "target": t("Target"), "excerpt": t("Sentence")}
    if found["withdrawn"].any() or found["corrected"].any():
        labels["status"] = t("Status")
    if visit.study.answers:
        labels |= {"answers": t("Answers"), "pairwise": t("Agreement"), "mode": t("Commonest word")}
    status = found["corrected"].map({True: t("corrected", context="sentence"), False: ""})
    status = status.mask(found["withdrawn"], t("withdrawn", context="sentence"))
    return tables.pick(visit, "sentences", found.assign(status=status), labels, "item")


def _open(visit: Visit, n: int) -> None:
    t = visit.t
    parts.sentences(visit, [visit.study.sentences[n]])
    _withdrawal(visit, n)
    with st.expander(t("Correct the text"), key=f"correction-{n}"):
        _correction(visit, n)
    answers = visit.cached(("answers to", n), lambda: reading.of_sentence(visit.study, n))
    if len(answers):
        labels = {"annotator": t("Annotator"), "substitutes": t("Substitutes"), "typed": t("As typed")}
        shown = answers.assign(note=answers["note"].map(t))
        tables.show(visit, "answers", shown, labels | {"note": t("Note")})


def _withdrawal(visit: Visit, n: int) -> None:
    t, sentence, name = visit.t, visit.study.sentences[n], f"withdraw-{n}"
    gone = bool(sentence.withdrawn)
    # Both buttons keep their places, or the second half of a double click would undo the first.
    with st.container(horizontal=True, vertical_alignment="bottom"):
        reason = st.text_input(t("Reason"), key=actions.key(visit, name, "reason"), width=320, disabled=gone)
        if actions.button(visit, t("Withdraw the sentence"), name, disabled=gone):
            with actions.attempt(visit):
                decisions.on_sentence(visit.db, visit.person, sentence, withdraw=True, reason=reason)
                actions.done(
                    visit, t("Sentence {item} is withdrawn. Its answers are kept.", item=sentence.id)
                )
        if actions.button(visit, t("Put it back", context="sentence"), f"put-back-{n}", disabled=not gone):
            with actions.attempt(visit):
                decisions.restore(visit.db, visit.person, sentence)
                actions.done(visit, t("Sentence {item} is back, with its answers.", item=sentence.id))


def _correction(visit: Visit, n: int) -> None:
    t, sentence, name = visit.t, visit.study.sentences[n], f"correct-{n}"
    key, kept, stored = actions.key(visit, name, "text"), visit.session.kept, sentences.marked(sentence)
    if key not in st.session_state:
        kept[name] = stored  # What the organiser starts from, whatever is stored meanwhile.
    with st.form(name, border=False):
        text = st.text_area(t("The text, with the target word in square brackets"), kept[name], key=key)
        st.caption(t("Its answers stay, the former text is kept, and releases do not change."))
        if actions.submit(visit, t("Save the correction"), name):
            with actions.attempt(visit):
                # If another organiser came first, their version is now on screen, and may be replaced.
                shown, kept[name] = kept[name], stored
                if sentences.correct(visit.db, sentence.id, text, shown=shown, author=visit.person):
                    actions.done(visit, t("Sentence {item} is corrected.", item=sentence.id))
                actions.done(visit, t("Nothing was changed."))
    former = visit.cached("corrections", lambda: sentences.corrections(visit.db))
    if len(former := former[former["item"] == sentence.id]):
        labels = {"former_sentence": t("Former text"), "author": t("Corrected by"), "time": t("Time")}
        tables.show(visit, "former-texts", former, labels)


def _spread(visit: Visit, measured: pd.DataFrame) -> None:
    t = visit.t
    if measured.empty:
        return
    parts.section(t("Where do annotators disagree?"))
    st.caption(
        t("Each dot is a sentence. Its entropy is high when the answers spread over many substitutes.")
    )
    if len(measured) > _CHARTED:
        st.caption(t("The chart shows an even sample of the sentences."))
    points = measured.iloc[:: 1 + (len(measured) - 1) // _CHARTED]
    points = points.assign(name=points["target"] + " " + points["item"])[["name", "pairwise", "entropy"]]
    draw(visit, charts.scatter(points, t(MEASURE_NAMES["pairwise"]), t("Entropy (bits)")), "sentences")
